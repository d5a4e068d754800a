/* The folds that LLVM makes as it builds a node, for nodes whose operands have changed since. */
#include "core/combine/combine.h"

#include "core/combine/simplify.h"
#include "core/semantics/fold.h"

#define MAX_OPERANDS 3

static gboolean
simplify_with (DsPlan *plan, const DsNode *node, DsSimplifyFunc simplify)
{
  DsValue operands[MAX_OPERANDS];
  if (node->n_operands > MAX_OPERANDS)
    return FALSE;
  for (guint i = 0; i < node->n_operands; i++)
    operands[i] = ds_node_operand (node, i);
  DsValue simpler =
      simplify (plan, &(DsSketch){ node->form, node->flags, operands, node->n_operands });
  return simpler.node && ds_plan_become (plan, node, simpler);
}

static gboolean
fold_constants (DsPlan *plan, const DsNode *node)
{
  return ds_value_is_constant (ds_node_operand (node, 0))
         && simplify_with (plan, node, ds_simplify_constants);
}

static gboolean
fold_constant_pair (DsPlan *plan, const DsNode *node)
{
  DsValue a = ds_node_operand (node, 0);
  DsValue b = ds_node_operand (node, 1);
  DsWord results[2];
  if (!ds_value_get_constant (a, NULL) || !ds_value_get_constant (b, NULL)
      || !ds_fold (node->form, (const DsForm *[]){ a.node->form, b.node->form }, 2, results))
    return FALSE;
  for (guint i = 0; i < 2; i++)
    ds_plan_replace (plan, ds_node_value (node, i),
                     ds_plan_constant (plan, node->form->types[i], results[i]));
  return TRUE;
}

static gboolean
put_constant_right (DsPlan *plan, const DsNode *node)
{
  if (node->form->n_types == 1)
    return simplify_with (plan, node, ds_simplify_order);
  DsValue swapped[] = { ds_node_operand (node, 1), ds_node_operand (node, 0) };
  return ds_value_is_constant (swapped[1]) && !ds_value_is_constant (swapped[0])
         && ds_plan_replace_node (plan, node,
                                  ds_plan_exact (plan, node->form, node->flags, swapped, 2));
}

static gboolean
fold_undef (DsPlan *plan, const DsNode *node)
{
  return simplify_with (plan, node, ds_simplify_undef);
}

static gboolean
drop_identity (DsPlan *plan, const DsNode *node)
{
  return simplify_with (plan, node, ds_simplify_identity);
}

static gboolean
join_casts (DsPlan *plan, const DsNode *node)
{
  return simplify_with (plan, node, ds_simplify_casts);
}

static gboolean
unbundle (DsPlan *plan, const DsNode *node)
{
  for (guint i = 0; i < node->n_operands; i++)
    ds_plan_replace (plan, ds_node_value (node, i), ds_node_operand (node, i));
  return TRUE;
}

static gboolean
reuse_commuted (DsPlan *plan, const DsNode *node)
{
  DsValue swapped[] = { ds_node_operand (node, 1), ds_node_operand (node, 0) };
  const DsNode *twin =
      ds_value_is_constant (swapped[0]) ? NULL : ds_dag_find (plan->dag, node->form, swapped, 2);
  if (!twin || twin == node)
    return FALSE;
  ds_plan_set_flags (plan, twin, twin->flags & node->flags);
  return ds_plan_replace_node (plan, node, twin);
}

#define COMMUTING                                                                                  \
  "add mul mulhs mulhu smul_lohi umul_lohi saddo uaddo smulo umulo saddsat uaddsat smin smax "     \
  "umin umax abds abdu avgfloors avgflooru avgceils avgceilu and or xor fadd fmul fminnum fmaxnum"
#define CASTS "zero_extend sign_extend any_extend truncate bitcast"

static const DsCombine combines[] = {
  { "fold-constants", "An operation on constants is done now, not when the program runs.",
    "FoldConstantArithmetic",
    "add sub mul sdiv udiv srem urem mulhs mulhu saddsat uaddsat ssubsat usubsat smin smax umin "
    "umax abs abds abdu "
    "avgfloors avgflooru avgceils avgceilu and or xor shl srl sra rotl rotr fshl fshr bswap "
    "bitreverse ctpop ctlz cttz "
    "ctlz_zero_undef cttz_zero_undef setcc sign_extend_inreg build_pair extract_element fadd fsub "
    "fmul fdiv frem fma fneg "
    "fabs fcopysign ffloor fceil ftrunc fminnum fmaxnum fp_extend fp_round sint_to_fp uint_to_fp "
    "fp_to_sint fp_to_uint " CASTS,
    fold_constants, DS_ORDER_FOLD },
  { "fold-constant-pair", "An operation with two results, on constants, becomes two constants.",
    "FoldConstantArithmetic",
    "sdivrem udivrem smul_lohi umul_lohi saddo uaddo ssubo usubo smulo umulo", fold_constant_pair,
    DS_ORDER_FOLD },
  { "constant-to-the-right",
    "A constant goes on the right, so that other combines need look only there.",
    "visitADD visitAND visitOR", COMMUTING " addc", put_constant_right, DS_ORDER_FOLD },
  { "fold-undef", "An operand that may be anything lets the combiner pick the simplest result.",
    "visitADD visitAND visitOR",
    "add sub mul mulhs mulhu sdiv udiv srem urem and or xor shl srl sra abs bswap bitreverse fneg "
    "sign_extend_inreg "
    "scalar_to_vector extract_vector_elt extract_subvector " CASTS,
    fold_undef, DS_ORDER_FOLD },
  { "drop-identity", "The operation gives one of its operands back, so it is not needed.",
    "visitADD visitAND visitOR",
    "add sub and or xor shl srl sra rotl rotr sign_extend_inreg AssertSext AssertZext bitcast "
    "freeze fneg select vselect "
    "extract_vector_elt extract_element extract_subvector concat_vectors",
    drop_identity, DS_ORDER_FOLD },
  { "join-casts", "A cast of a cast is one cast, or none.",
    "visitANY_EXTEND visitZERO_EXTEND visitSIGN_EXTEND visitTRUNCATE", CASTS, join_casts,
    DS_ORDER_FOLD },
  { "unbundle-values", "The users of a bundle take its operands directly.", "visitMERGE_VALUES",
    "merge_values", unbundle, DS_ORDER_FOLD },
  { "reuse-commuted",
    "The same operation exists with its operands swapped, so that one serves both.", "combine",
    COMMUTING, reuse_commuted, DS_ORDER_PROMOTE + 1 },
};

DS_DEFINE_FAMILY (folding, "general/folding", "Constants and identities");
