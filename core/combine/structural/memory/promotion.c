/* After legalization, work in a type that the target dislikes moves to a wider one. */
#include "core/combine/structural/memory/memory.h"

/* Returns: the type that @node is better done in, or DS_TYPE_NONE. */
static DsType
get_promoted_type (const DsPlan *plan, const DsNode *node)
{
  DsType type = ds_node_type (node);
  gint64 bits = plan->late ? ds_target_get_number (plan->target, DS_PREF_PROMOTED_BITS) : 0;
  if (bits <= ds_type_bits (type) || bits > DS_WORD_BITS || !ds_type_is_scalar_integer (type)
      || !ds_target_is_type_legal (plan->target, type))
    return DS_TYPE_NONE;
  gboolean is_scaling = node->op == DS_OP_MUL
                        && ds_value_get_constant (ds_node_operand (node, 1), NULL)
                        && ds_target_lists_type (plan->target, DS_PREF_PROMOTED_MULTIPLIES, type);
  gboolean is_disliked = !ds_target_is_desirable (plan->target, node->op, type)
                         && !ds_target_lists_type (plan->target, DS_PREF_UNPROMOTED_TYPES, type);
  return is_scaling || is_disliked ? ds_type_integer ((guint) bits) : DS_TYPE_NONE;
}

static const DsNode *
promote_load (DsPlan *plan, const DsNode *load, DsType type)
{
  return ds_access_reload (plan, load, MAX (ds_access_memory (load)->extension, DS_EXTENSION_ANY),
                           type);
}

/* Returns: @value in @type, with its high bits as @extension says. A load is widened for all its
 * users. */
static DsValue
promote_operand (DsPlan *plan, DsValue value, DsExtension extension, DsType type)
{
  const DsNode *load = ds_access_get_load (value);
  DsValue wide;
  if (load)
    {
      wide = ds_node_value (promote_load (plan, load, type), 0);
      ds_access_pass_users (plan, load, wide.node);
    }
  else
    wide = ds_plan_unary (
        plan, ds_value_get_constant (value, NULL) ? DS_OP_SIGN_EXTEND : DS_OP_ANY_EXTEND, type,
        value);
  if (extension == DS_EXTENSION_SIGN)
    return ds_plan_sign_extend_inreg (plan, wide, ds_value_bits (value));
  return extension == DS_EXTENSION_ZERO
             ? ds_plan_immediate (plan, DS_OP_AND, wide, ds_word_mask (ds_value_bits (value)))
             : wide;
}

static const DsNode *
get_foldable_load (DsValue value)
{
  return ds_access_get_whole_load (value) && ds_value_has_one_use (value) ? value.node : NULL;
}

/* Whether one instruction can load @value, do @node and store the result back. */
static gboolean
check_not_in_place (DsPlan *plan, const DsNode *node, DsValue value)
{
  const DsNode *load = get_foldable_load (value);
  const DsNode *store = ds_node_has_one_use (node) ? node->uses->user : NULL;
  REQUIRE_OF (load,
              !load || !store || node->op == DS_OP_MUL || !ds_access_is_store (store)
                  || !ds_access_is_whole (store)
                  || !ds_value_equal (ds_node_pointer (load), ds_node_pointer (store)),
              "at this width, one instruction can update the value of t%u in memory", load->id);
  return TRUE;
}

static gboolean
promote_binary (DsPlan *plan, const DsNode *node)
{
  DsType type = get_promoted_type (plan, node);
  DsValue a = ds_node_operand (node, 0);
  DsValue b = ds_node_operand (node, 1);
  if (!type || !check_not_in_place (plan, node, a))
    return FALSE;
  const DsNode *folded = get_foldable_load (b);
  if (!folded && node->op != DS_OP_SUB && !ds_value_get_constant (b, NULL))
    folded = get_foldable_load (a);
  REQUIRE_OF (folded, !folded, "at this width, the instruction can read t%u straight from memory",
              folded->id);
  DsValue wide_a = promote_operand (plan, a, DS_EXTENSION_ANY, type);
  DsValue wide_b =
      ds_value_equal (a, b) ? wide_a : promote_operand (plan, b, DS_EXTENSION_ANY, type);
  return ds_plan_become (plan, node,
                         ds_plan_unary (plan, DS_OP_TRUNCATE, ds_node_type (node),
                                        ds_plan_binary (plan, node->op, wide_a, wide_b)));
}

static gboolean
promote_shift (DsPlan *plan, const DsNode *node)
{
  DsType type = get_promoted_type (plan, node);
  if (!type || !check_not_in_place (plan, node, ds_node_operand (node, 0)))
    return FALSE;
  DsExtension extension = node->op == DS_OP_SRA   ? DS_EXTENSION_SIGN
                          : node->op == DS_OP_SRL ? DS_EXTENSION_ZERO
                                                  : DS_EXTENSION_ANY;
  DsValue wide = ds_plan_binary (plan, node->op,
                                 promote_operand (plan, ds_node_operand (node, 0), extension, type),
                                 ds_node_operand (node, 1));
  return ds_plan_become (plan, node,
                         ds_plan_unary (plan, DS_OP_TRUNCATE, ds_node_type (node), wide));
}

/* A promoted operand leaves a cast under the extension. Building the extension anew joins the two.
 */
static gboolean
promote_extension (DsPlan *plan, const DsNode *node)
{
  DsValue operand = ds_node_operand (node, 0);
  DsOpcode op = ds_value_op (operand);
  if ((op != DS_OP_TRUNCATE && op != DS_OP_ZERO_EXTEND && op != DS_OP_SIGN_EXTEND
       && op != DS_OP_ANY_EXTEND)
      || !get_promoted_type (plan, node))
    return FALSE;
  DsValue joined = ds_plan_node (plan, node->form, node->flags, &operand, 1);
  return joined.node != node && ds_plan_become (plan, node, joined);
}

static gboolean
promote_lone_load (DsPlan *plan, const DsNode *node)
{
  DsType type = get_promoted_type (plan, node);
  if (!type || !ds_access_get_load (ds_node_value (node, 0)) || !ds_require_simple (plan, node))
    return FALSE;
  DS_FOR_EACH_USE (use, node)
    REQUIRE_OF (use->user, use->user->op == DS_OP_COPY_TO_REG,
                "t%u does more with the load than copy it to a register, and decides its width",
                use->user->id);
  const DsNode *wide = promote_load (plan, node, type);
  ds_plan_become (
      plan, node,
      ds_plan_unary (plan, DS_OP_TRUNCATE, ds_node_type (node), ds_node_value (wide, 0)));
  return ds_access_pass_chain (plan, node, wide);
}

static const DsCombine combines[] = {
  { "promote-operation",
    "The target is faster in a wider type, so the operation is done there and truncated.",
    "PromoteIntBinOp PromoteOperand ReplaceLoadWithPromotedLoad", "add sub mul and or xor",
    promote_binary, DS_ORDER_PROMOTE },
  { "promote-shift",
    "The target is faster in a wider type, so the value is extended, shifted there and truncated.",
    "PromoteIntShiftOp SExtPromoteOperand ZExtPromoteOperand PromoteOperand "
    "ReplaceLoadWithPromotedLoad",
    "shl srl sra", promote_shift, DS_ORDER_PROMOTE },
  { "promote-extension", "An extension to a type that the target dislikes joins the cast below it.",
    "PromoteExtend", "zero_extend sign_extend any_extend", promote_extension, DS_ORDER_FOLD - 1 },
  { "promote-load",
    "A load that only goes to a register fills all of a wider one, which is faster.", "PromoteLoad",
    "load", promote_lone_load, DS_ORDER_PROMOTE },
};

DS_DEFINE_FAMILY (promotion, "memory/promotion", "Promotion");
