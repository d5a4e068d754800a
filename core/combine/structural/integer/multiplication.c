/* Multiplications that the rule language cannot say. */
#include "core/combine/combine.h"

#define ORDER_MULTIPLY_OUT 5

/* Early, LLVM gives these amounts the type of the value. */
static DsValue
shift_left (DsPlan *plan, DsValue x, guint amount)
{
  if (plan->late)
    return ds_plan_immediate (plan, DS_OP_SHL, x, amount);
  return ds_plan_binary (plan, DS_OP_SHL, x, ds_plan_constant (plan, ds_value_type (x), amount));
}

static gboolean
multiply_by_shifts (DsPlan *plan, const DsNode *node)
{
  DsValue x = ds_node_operand (node, 0);
  DsWord word = 0;
  if (!ds_value_get_splat (ds_node_operand (node, 1), &word) || word == 0)
    return FALSE;
  const DsTarget *target = plan->target;
  guint bits = ds_value_bits (x);
  gboolean negative = (word & ds_word_sign_bit (bits)) != 0;
  DsWord magnitude = negative ? -word & ds_word_mask (bits) : word;
  guint zeros = ds_word_trailing_zeros (magnitude, bits);
  DsWord odd = ds_word_shr (magnitude, zeros);
  gboolean adds = ds_word_is_power_of_2 (odd - 1);
  if (odd == 1 || (!adds && !ds_word_is_power_of_2 (odd + 1)))
    return FALSE;
  gboolean even_pays =
      ds_target_prefers (target, DS_PREF_EVEN_FACTORS)
      && !ds_target_fits (target, DS_PREF_ADD_IMMEDIATES, ds_word_signed (word, bits));
  REQUIRE (ds_target_lists_type (target, DS_PREF_SHIFTED_MULTIPLIES, ds_node_type (node))
               && !ds_target_fits (target, DS_PREF_MULTIPLY_IMMEDIATES, (DsSignedWord) odd)
               && (zeros == 0 || even_pays)
               && ds_plan_allows (plan, DS_OP_SHL, ds_node_type (node)),
           "the target multiplies by this factor as fast as it shifts and adds");
  DsValue high = shift_left (plan, x, ds_word_length (adds ? odd - 1 : odd + 1) - 1 + zeros);
  DsValue sum =
      ds_plan_binary (plan, adds ? DS_OP_ADD : DS_OP_SUB, high, shift_left (plan, x, zeros));
  return ds_plan_become (plan, node, negative ? ds_plan_negate (plan, sum) : sum);
}

static gboolean
multiply_lanes_by_shifts (DsPlan *plan, const DsNode *node)
{
  const DsNode *factors = ds_node_operand (node, 1).node;
  if (factors->op != DS_OP_BUILD_VECTOR || plan->late
      || !ds_value_is_constant (ds_node_operand (node, 1)))
    return FALSE;
  g_autofree DsValue *amounts = g_new (DsValue, factors->n_operands);
  for (guint i = 0; i < factors->n_operands; i++)
    {
      DsValue lane = ds_node_operand (factors, i);
      DsWord factor =
          lane.node->form->value & ds_word_mask (ds_type_lane_bits (ds_node_type (node)));
      REQUIRE (ds_word_is_power_of_2 (factor), "lane %u is not a power of two", i);
      amounts[i] = ds_plan_constant (plan, ds_value_type (lane), ds_word_length (factor) - 1);
    }
  DsValue by = ds_plan_node (plan, factors->form, 0, amounts, factors->n_operands);
  return ds_plan_become (plan, node,
                         ds_plan_binary (plan, node->op == DS_OP_MUL ? DS_OP_SHL : DS_OP_SRL,
                                         ds_node_operand (node, 0), by));
}

static gboolean
reuse_full_product (DsPlan *plan, const DsNode *node)
{
  DsValue a = ds_node_operand (node, 0);
  guint seen = 0;
  for (const DsUse *use = a.node->uses; use && seen < 16; use = use->next, seen++)
    {
      const DsNode *full = use->user;
      if ((full->op == DS_OP_UMUL_LOHI || full->op == DS_OP_SMUL_LOHI)
          && use->value.result == a.result
          && ds_value_equal (ds_node_operand (full, !ds_use_index (use)), ds_node_operand (node, 1))
          && ds_value_is_used (ds_node_value (full, 1)))
        return ds_plan_become (plan, node, ds_node_value (full, 0));
    }
  return FALSE;
}

/* The top bit of a count of leading zeros is set only for zero. */
static gboolean
test_bit_without_count (DsPlan *plan, const DsNode *node)
{
  DsValue count = ds_node_operand (node, 0);
  guint bits = ds_value_bits (count);
  if (ds_value_op (count) != DS_OP_CTLZ || !ds_word_is_power_of_2 (bits)
      || !ds_value_is_splat_of (ds_node_operand (node, 1), ds_word_length (bits) - 1))
    return FALSE;
  DsValue x = ds_value_operand (count, 0);
  DsWord possible = ds_known_bits_max (ds_known_bits (plan->target, x));
  REQUIRE_OF (x.node, ds_word_is_power_of_2 (possible),
              "more than one bit of the counted value may be set");
  return ds_plan_become (
      plan, node,
      ds_plan_immediate (plan, DS_OP_XOR,
                         ds_plan_immediate (plan, DS_OP_SRL, x, ds_word_length (possible) - 1), 1));
}

/* (x + a) * m, where x * m is at hand. */
static gboolean
reuse_product (DsPlan *plan, const DsNode *node)
{
  DsValue sum = ds_node_operand (node, 0);
  DsValue factor = ds_node_operand (node, 1);
  if (ds_value_op (sum) != DS_OP_ADD || !ds_value_get_splat (factor, NULL)
      || !ds_value_get_splat (ds_value_operand (sum, 1), NULL))
    return FALSE;
  const DsNode *product =
      ds_dag_find (plan->dag, node->form, (DsValue[]){ ds_value_operand (sum, 0), factor }, 2);
  if (!product)
    return FALSE;
  /* The product now serves a sum that made none of its promises. */
  ds_plan_set_flags (plan, product, product->flags & ~DS_FLAGS_POISON);
  return ds_plan_become (
      plan, node,
      ds_plan_binary (plan, DS_OP_ADD, ds_node_value (product, 0),
                      ds_plan_binary (plan, DS_OP_MUL, ds_value_operand (sum, 1), factor)));
}

static const DsCombine combines[] = {
  { "lanes-by-powers-of-2",
    "Each lane is multiplied or divided by a power of two, so each is shifted.",
    "visitMUL visitUDIV", "mul udiv", multiply_lanes_by_shifts },
  { "reuse-full-product",
    "The product is computed with its high half already, so its low half is used.", "visitMUL",
    "mul", reuse_full_product },
  { "reuse-product",
    "The product without the constant term is computed already, so a constant is added to that.",
    "visitMUL isMulAddWithConstProfitable", "mul", reuse_product, ORDER_MULTIPLY_OUT },
  { "mul-by-shifts", "A factor next to a power of two is a shift and an add or a subtract.",
    "visitMUL", "mul", multiply_by_shifts },
  { "zero-test-of-one-bit",
    "The count only tells whether one bit is clear, so that bit is inverted.", "visitSRL", "srl",
    test_bit_without_count },
};

DS_DEFINE_FAMILY (multiplication, "integer/multiplication", "Multiplying by shifts");
