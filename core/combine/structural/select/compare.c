/* Folds of a comparison that depend on its users, or on other nodes of the DAG. */
#include "core/combine/combine.h"

#include "core/combine/structural/select/comparison.h"

static gboolean
may_stop_comparing (DsPlan *plan, const DsNode *node)
{
  REQUIRE (!ds_node_has_one_use (node) || node->uses->user->op != DS_OP_BRCOND,
           "its only user is a branch, which works best on a comparison");
  return TRUE;
}

static gboolean
compare_like_subtraction (DsPlan *plan, const DsNode *node)
{
  DsComparison old = ds_comparison_of (node);
  if (!ds_type_is_integer (ds_value_type (old.a)) || ds_node_is_leaf (old.b.node)
      || ds_value_is_constant (old.a) || ds_value_is_constant (old.b))
    return FALSE;
  const DsForm *sub = ds_form_get (DS_OP_SUB, ds_value_type (old.a));
  if (!ds_dag_find (plan->dag, sub, (DsValue[]){ old.b, old.a }, 2))
    return FALSE;
  REQUIRE (!ds_dag_find (plan->dag, sub, (DsValue[]){ old.a, old.b }, 2),
           "the operands are subtracted in this order too");
  REQUIRE (ds_plan_allows_condition (plan, ds_condition_swap (old.code), ds_value_type (old.a)),
           "after legalization, the target cannot compare the other way round");
  return ds_comparison_replace (plan, node,
                                (DsComparison){ old.b, old.a, ds_condition_swap (old.code) });
}

static gboolean
bit_test_to_shift (DsPlan *plan, const DsNode *node)
{
  DsComparison test = ds_comparison_of (node);
  DsType type = ds_node_type (node);
  DsWord zero = 0;
  DsWord bit = 0;
  if (ds_value_op (test.a) != DS_OP_AND || test.code != DS_CC_NE
      || !ds_value_get_constant (test.b, &zero) || zero != 0
      || !ds_value_get_constant (ds_value_operand (test.a, 1), &bit)
      || !ds_word_is_power_of_2 (bit))
    return FALSE;
  REQUIRE (type == ds_value_type (test.a)
               || (ds_target_is_type_legal (plan->target, type)
                   && ds_type_bits (type) < ds_value_bits (test.a)),
           "the target has no register for an %s", ds_type_name (type));
  if ((type != DS_TYPE_I1
       && ds_target_get_booleans (plan->target, ds_value_type (test.a)) != DS_BOOLEANS_ZERO_OR_ONE)
      || !may_stop_comparing (plan, node))
    return FALSE;
  return ds_plan_become (
      plan, node,
      ds_plan_resize (plan, DS_OP_ZERO_EXTEND, type,
                      ds_plan_immediate (plan, DS_OP_SRL, test.a, ds_word_length (bit) - 1)));
}

/* As a signed number a set i1 is -1, so the signed codes order two bits the other way round. */
static DsValue
compare_as_logic (DsPlan *plan, DsComparison test)
{
  switch (test.code)
    {
    case DS_CC_EQ:
      return ds_plan_not (plan, ds_plan_binary (plan, DS_OP_XOR, test.a, test.b));
    case DS_CC_NE:
      return ds_plan_binary (plan, DS_OP_XOR, test.a, test.b);
    case DS_CC_GT:
    case DS_CC_ULT:
      return ds_plan_binary (plan, DS_OP_AND, test.b, ds_plan_not (plan, test.a));
    case DS_CC_LT:
    case DS_CC_UGT:
      return ds_plan_binary (plan, DS_OP_AND, test.a, ds_plan_not (plan, test.b));
    case DS_CC_GE:
    case DS_CC_ULE:
      return ds_plan_binary (plan, DS_OP_OR, test.b, ds_plan_not (plan, test.a));
    case DS_CC_LE:
    case DS_CC_UGE:
      return ds_plan_binary (plan, DS_OP_OR, test.a, ds_plan_not (plan, test.b));
    default:
      return DS_NO_VALUE;
    }
}

static gboolean
compare_single_bits (DsPlan *plan, const DsNode *node)
{
  DsComparison test = ds_comparison_of (node);
  DsType compared = ds_value_type (test.a);
  if (ds_type_element (compared) != DS_TYPE_I1 || !ds_plan_allows (plan, DS_OP_XOR, compared)
      || !may_stop_comparing (plan, node))
    return FALSE;
  DsValue logic = compare_as_logic (plan, test);
  gboolean all_ones =
      ds_target_get_booleans (plan->target, compared) == DS_BOOLEANS_ZERO_OR_ALL_ONES;
  return logic.node
         && ds_plan_become (plan, node,
                            ds_plan_resize (plan, all_ones ? DS_OP_SIGN_EXTEND : DS_OP_ZERO_EXTEND,
                                            ds_node_type (node), logic));
}

static const DsCombine combines[] = {
  { "compare-like-subtraction",
    "The operands are subtracted elsewhere, so they are compared in that order and one instruction "
    "may do both.",
    "SimplifySetCC visitSETCC", DS_COMPARING, compare_like_subtraction },
  { "bit-test-to-shift", "Whether one bit is set is that bit itself, moved to the bottom.",
    "SimplifySetCC visitSETCC", "setcc", bit_test_to_shift },
  { "compare-single-bits", "A comparison of two single bits is plain logic.",
    "SimplifySetCC visitSETCC", "setcc", compare_single_bits },
};

DS_DEFINE_FAMILY (compare, "select/compare", "Comparisons and their neighbours");
