/* Regroups chains of one operation, so that constants meet and common parts are shared. */
#include "core/combine/combine.h"

#include "core/analysis/address.h"

#define ORDER_REGROUP (-5)
#define MAX_ACCESSES 64

static gboolean
is_number (DsValue value)
{
  return ds_value_is_constant (value) || ds_value_op (value) == DS_OP_OPAQUE_CONSTANT;
}

/* An or of disjoint bits and an xor of the top bit add, too. */
static gboolean
adds (const DsPlan *plan, const DsNode *node)
{
  if (node->op == DS_OP_OR)
    return node->flags & DS_FLAG_DISJOINT
           || ds_known_disjoint (plan->target, ds_node_operand (node, 0),
                                 ds_node_operand (node, 1));
  if (node->op == DS_OP_XOR)
    return ds_value_is_splat_of (ds_node_operand (node, 1),
                                 ds_word_sign_bit (ds_type_lane_bits (ds_node_type (node))));
  return node->op == DS_OP_ADD;
}

/* Returns: the operation that @outer and its operand @inner both do, or DS_OP_UNKNOWN. */
static DsOpcode
find_common_operation (const DsPlan *plan, const DsNode *outer, const DsNode *inner)
{
  if (outer->op == inner->op)
    return outer->op;
  return outer->op != DS_OP_XOR && adds (plan, outer) && adds (plan, inner)
                 && ds_plan_allows (plan, DS_OP_ADD, ds_node_type (outer))
             ? DS_OP_ADD
             : DS_OP_UNKNOWN;
}

static gboolean
has_constant_term (DsValue value)
{
  return ds_opcode_is (ds_value_op (value), DS_TRAIT_ASSOCIATES)
         && is_number (ds_value_operand (value, 1));
}

/* Returns: (nullable): an access that can add @sum's own constant by itself, but not @joined. */
static const DsNode *
find_spoiled_access (const DsPlan *plan, const DsNode *sum, DsValue joined)
{
  DsWord offset = 0;
  guint seen = 0;
  if (!ds_value_get_constant (joined, &offset))
    return NULL;
  for (const DsUse *use = sum->uses; use && seen < MAX_ACCESSES; use = use->next, seen++)
    if (ds_address_folds_into (plan->target, sum, use->user)
        && !ds_address_offset_fits (plan->target, ds_node_memory_type (use->user),
                                    ds_word_signed (offset, ds_value_bits (joined))))
      return use->user;
  return NULL;
}

static DsFlags
get_shared_flags (const DsNode *outer, const DsNode *inner)
{
  return outer->op == inner->op && outer->op == DS_OP_ADD
             ? outer->flags & inner->flags & DS_FLAG_NUW
             : 0;
}

static gboolean
join_constants (DsPlan *plan, const DsNode *node)
{
  DsValue inner = ds_node_operand (node, 0);
  DsValue last = ds_node_operand (node, 1);
  if (!has_constant_term (inner) || !ds_value_is_constant (last)
      || !ds_value_is_constant (ds_value_operand (inner, 1)))
    return FALSE;
  DsOpcode op = find_common_operation (plan, node, inner.node);
  if (op == DS_OP_UNKNOWN)
    return FALSE;
  DsValue joined = ds_plan_binary (plan, op, ds_value_operand (inner, 1), last);
  const DsNode *access = op == DS_OP_ADD && !ds_value_has_one_use (inner)
                             ? find_spoiled_access (plan, node, joined)
                             : NULL;
  REQUIRE_OF (access, !access, "the joined offset would no longer fit the address of t%u",
              access->id);
  return ds_value_is_constant (joined)
         && ds_plan_become (plan, node,
                            ds_plan_flagged (plan, op, get_shared_flags (node, inner.node),
                                             ds_value_operand (inner, 0), joined));
}

/* A global's address counts as a constant where an offset can go into it. */
static gboolean
is_fixed (const DsPlan *plan, DsValue value)
{
  return is_number (value)
         || (ds_value_op (value) == DS_OP_GLOBAL_ADDRESS
             && ds_target_prefers (plan->target, DS_PREF_GLOBAL_OFFSETS));
}

static gboolean
hoist_from (DsPlan *plan, const DsNode *node, DsValue inner, DsValue other)
{
  if (!ds_opcode_is (ds_value_op (inner), DS_TRAIT_ASSOCIATES)
      || !is_fixed (plan, ds_value_operand (inner, 1)) || is_number (ds_value_operand (inner, 0))
      || is_number (other) || (!has_constant_term (inner) && is_fixed (plan, other)))
    return FALSE;
  DsOpcode op = find_common_operation (plan, node, inner.node);
  if (op == DS_OP_UNKNOWN)
    return FALSE;
  REQUIRE_OF (inner.node, ds_value_has_one_use (inner), "t%u has another user, so it would stay",
              inner.node->id);
  DsFlags flags = get_shared_flags (node, inner.node);
  DsValue rest = ds_plan_flagged (plan, op, flags, ds_value_operand (inner, 0), other);
  return ds_plan_become (plan, node,
                         ds_plan_flagged (plan, op, flags, rest, ds_value_operand (inner, 1)));
}

static gboolean
hoist_constant (DsPlan *plan, const DsNode *node)
{
  DsValue a = ds_node_operand (node, 0);
  DsValue b = ds_node_operand (node, 1);
  return hoist_from (plan, node, a, b) || hoist_from (plan, node, b, a);
}

/* Whether each user of @node is an access that adds its constant for free. */
static gboolean
is_only_an_address (const DsPlan *plan, const DsNode *node)
{
  guint seen = 0;
  for (const DsUse *use = node->uses; use && seen < MAX_ACCESSES; use = use->next, seen++)
    if (!ds_address_folds_into (plan->target, node, use->user))
      return FALSE;
  return node->op == DS_OP_ADD && ds_value_get_constant (ds_node_operand (node, 1), NULL);
}

static gboolean
reuse_in (DsPlan *plan, const DsNode *node, DsValue inner, DsValue other)
{
  if (ds_value_op (inner) != node->op || !ds_value_has_one_use (inner))
    return FALSE;
  for (guint i = 0; i < 2; i++)
    {
      DsValue rest = ds_value_operand (inner, !i);
      const DsNode *part =
          ds_dag_find (plan->dag, node->form, (DsValue[]){ ds_value_operand (inner, i), other }, 2);
      if (!part || part == inner.node || ds_value_equal (rest, other)
          || ds_dag_find (plan->dag, node->form, (DsValue[]){ ds_node_value (part, 0), rest }, 2))
        continue;
      REQUIRE (!is_only_an_address (plan, node),
               "the constant is an offset that its loads and stores add for free");
      /* The part now serves a sum that made none of its promises. */
      ds_plan_set_flags (plan, part, part->flags & ~DS_FLAGS_POISON);
      return ds_plan_become (plan, node,
                             ds_plan_binary (plan, node->op, ds_node_value (part, 0), rest));
    }
  return FALSE;
}

static gboolean
reuse_part (DsPlan *plan, const DsNode *node)
{
  DsValue a = ds_node_operand (node, 0);
  DsValue b = ds_node_operand (node, 1);
  return reuse_in (plan, node, a, b) || reuse_in (plan, node, b, a);
}

static gboolean
fold_global_offset (DsPlan *plan, const DsNode *node)
{
  DsValue base = ds_node_operand (node, 0);
  DsValue global = base;
  DsValue index = DS_NO_VALUE;
  DsWord offset = 0;
  if (ds_value_op (base) == DS_OP_ADD)
    {
      guint side = ds_value_op (ds_value_operand (base, 0)) != DS_OP_GLOBAL_ADDRESS;
      global = ds_value_operand (base, side);
      index = ds_value_operand (base, !side);
    }
  if (ds_value_op (global) != DS_OP_GLOBAL_ADDRESS
      || !ds_value_get_constant (ds_node_operand (node, 1), &offset))
    return FALSE;
  REQUIRE (ds_target_prefers (plan->target, DS_PREF_GLOBAL_OFFSETS),
           "the target cannot put an offset into a global's address");
  guint64 sum = (guint64) global.node->form->value
                + (guint64) ds_word_signed (offset, ds_value_bits (global));
  DsValue moved = ds_plan_leaf (plan, ds_form_with_value (global.node->form, sum));
  return ds_plan_become (plan, node,
                         index.node ? ds_plan_binary (plan, DS_OP_ADD, index, moved) : moved);
}

#define ASSOCIATIVE "add mul and or xor smin smax umin umax"

static const DsCombine combines[] = {
  { "offset-into-global", "The linker can add a constant to a global's address.",
    "visitADD FoldSymbolOffset", "add", fold_global_offset, ORDER_REGROUP },
  { "join-constants", "Two constants in a chain of one operation are folded into one.",
    "reassociateOps ReassociateOps visitADD", ASSOCIATIVE, join_constants, ORDER_REGROUP },
  { "hoist-constant",
    "A constant moves to the end of a chain of one operation, where it may meet another.",
    "reassociateOps ReassociateOps visitADD", ASSOCIATIVE, hoist_constant, ORDER_REGROUP },
  { "reuse-partial-result",
    "Two of the three operands are combined elsewhere already, so that result is used.",
    "reassociateOps ReassociateOps", ASSOCIATIVE, reuse_part, ORDER_REGROUP },
};

DS_DEFINE_FAMILY (reassociation, "integer/reassociation", "Regrouping");
