/* A mask or an in-register extension tells a load how to fill its high bits. */
#include "core/combine/structural/memory/memory.h"

#define MAX_TREE_DEPTH 6

/* Each user is content with the new high bits of a load that left them open. */
static gboolean
refill (DsPlan *plan, const DsNode *load, DsExtension extension, const DsNode *absorbed)
{
  DsValue value = ds_node_value (load, 0);
  if (ds_access_memory (load)->extension != DS_EXTENSION_ANY && !ds_require_one_use (plan, value))
    return FALSE;
  gboolean can_undo = !plan->late && ds_access_is_simple (load)
                      && (extension == DS_EXTENSION_ZERO || ds_value_has_one_use (value));
  if (!can_undo
      && !ds_require_extending_load (plan, extension, ds_node_type (load),
                                     ds_node_memory_type (load)))
    return FALSE;
  const DsNode *filled = ds_access_reload (plan, load, extension, ds_node_type (load));
  if (absorbed)
    ds_plan_become (plan, absorbed, ds_node_value (filled, 0));
  return ds_plan_replace_node (plan, load, filled);
}

static gboolean
zero_extend_masked_load (DsPlan *plan, const DsNode *node)
{
  const DsNode *load = ds_access_get_load (ds_node_operand (node, 0));
  DsValue mask = ds_node_operand (node, 1);
  DsWord word = 0;
  if (!load || ds_access_is_whole (load) || ds_access_memory (load)->extension == DS_EXTENSION_ZERO)
    return FALSE;
  DsWord low = ds_word_mask (ds_type_lane_bits (ds_node_memory_type (load)));
  gboolean keeps_low = ds_value_get_splat (mask, &word) && (word & low) == low;
  gboolean is_open = ds_access_memory (load)->extension == DS_EXTENSION_ANY;
  REQUIRE ((keeps_low && is_open)
               || ds_known_zero (plan->target, mask, ds_word_mask (ds_value_bits (mask)) & ~low),
           "the mask may keep some of the bits that t%u fills in", load->id);
  return refill (plan, load, DS_EXTENSION_ZERO, keeps_low ? node : NULL);
}

static gboolean
sign_extend_load (DsPlan *plan, const DsNode *node)
{
  const DsNode *load = ds_access_get_load (ds_node_operand (node, 0));
  return load
         && ds_access_memory (load)->narrow_type
                == ds_value_get_named_type (ds_node_operand (node, 1))
         && ds_access_memory (load)->extension != DS_EXTENSION_SIGN
         && refill (plan, load, DS_EXTENSION_SIGN, node);
}

/* The leaves of a tree of and, or and xor under a mask of @bits low bits. */
typedef struct
{
  guint bits;
  guint n_loads;  /* That can take the mask in. */
  guint n_others; /* That need an and of their own. */
} Tree;

static gboolean
is_branch (DsValue value, guint depth)
{
  DsOpcode op = ds_value_op (value);
  return (op == DS_OP_AND || op == DS_OP_OR || op == DS_OP_XOR) && depth < MAX_TREE_DEPTH
         && ds_node_has_one_use (value.node);
}

static gboolean
fits_mask (const DsPlan *plan, const Tree *tree, DsValue value)
{
  return ds_known_zero (plan->target, value,
                        ds_word_mask (ds_value_bits (value)) & ~ds_word_mask (tree->bits));
}

static gboolean
takes_mask (const DsPlan *plan, const Tree *tree, DsValue value)
{
  const DsNode *load = ds_access_get_load (value);
  return load && ds_access_is_simple (load) && ds_value_has_one_use (value)
         && ds_access_bits (load) >= tree->bits
         && ds_access_can_extend (plan, DS_EXTENSION_ZERO, ds_node_type (load),
                                  ds_type_integer (tree->bits));
}

static void
count_leaves (const DsPlan *plan, Tree *tree, DsValue value, guint depth)
{
  if (is_branch (value, depth))
    for (guint i = 0; i < 2; i++)
      count_leaves (plan, tree, ds_value_operand (value, i), depth + 1);
  else if (ds_value_get_constant (value, NULL) || fits_mask (plan, tree, value))
    return;
  else if (takes_mask (plan, tree, value))
    tree->n_loads++;
  else
    tree->n_others += ds_value_has_one_use (value) ? 1 : 2;
}

static DsValue
mask_leaves (DsPlan *plan, const Tree *tree, DsValue value, guint depth)
{
  if (is_branch (value, depth))
    {
      DsValue left = mask_leaves (plan, tree, ds_value_operand (value, 0), depth + 1);
      return ds_plan_binary (plan, ds_value_op (value), left,
                             mask_leaves (plan, tree, ds_value_operand (value, 1), depth + 1));
    }
  if (fits_mask (plan, tree, value))
    return value;
  if (!takes_mask (plan, tree, value))
    return ds_plan_immediate (plan, DS_OP_AND, value, ds_word_mask (tree->bits));
  const DsNode *narrow =
      ds_access_load_part (plan, value.node, ds_access_locate (plan, value.node, 0, tree->bits),
                           ds_type_integer (tree->bits), DS_EXTENSION_ZERO, ds_value_type (value));
  ds_access_pass_chain (plan, value.node, narrow);
  return ds_node_value (narrow, 0);
}

static gboolean
push_mask_to_loads (DsPlan *plan, const DsNode *node)
{
  DsValue top = ds_node_operand (node, 0);
  DsWord mask = 0;
  if (!plan->late || !ds_value_get_constant (ds_node_operand (node, 1), &mask)
      || !ds_word_is_low_mask (mask) || !ds_access_is_round (ds_word_length (mask))
      || !is_branch (top, 0))
    return FALSE;
  Tree tree = { ds_word_length (mask), 0, 0 };
  count_leaves (plan, &tree, top, 0);
  if (tree.n_loads == 0)
    return FALSE;
  REQUIRE (tree.n_others <= 1, "the values that are not loads would need more masks than this one");
  return ds_plan_become (plan, node, mask_leaves (plan, &tree, top, 0));
}

static const DsCombine combines[] = {
  { "fold-mask-into-load",
    "The mask clears the bits that the load fills in, so the load fills them with zeros.",
    "visitAND", "and", zero_extend_masked_load, DS_ORDER_INTO_LOAD },
  { "fold-sign-into-load", "The load itself can fill its high bits with the sign.",
    "visitSIGN_EXTEND_INREG", "sign_extend_inreg", sign_extend_load, DS_ORDER_INTO_LOAD },
  { "push-mask-to-loads",
    "A mask on logic of loads moves down to the loads, which then read only the bytes that it "
    "keeps.",
    "visitAND BackwardsPropagateMask", "and", push_mask_to_loads, DS_ORDER_DEFAULT },
};

DS_DEFINE_FAMILY (masked_bits, "memory/masked-bits", "Masks on loads");
