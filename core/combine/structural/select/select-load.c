/* A choice between two loads. */
#include "core/combine/combine.h"

/* How many nodes are searched for a load that the condition must not depend on. */
#define MAX_SEARCH 256

/* Whether @node, which is not above the chain @start, may wait for @a or @b. */
static gboolean
may_wait_for (const DsNode *node, const DsNode *a, const DsNode *b, const DsNode *start,
              guint *budget)
{
  if (node == a || node == b || *budget == 0)
    return TRUE;
  (*budget)--;
  for (guint i = 0; i < node->n_operands && node != start; i++)
    if (may_wait_for (ds_node_operand (node, i).node, a, b, start, budget))
      return TRUE;
  return FALSE;
}

/* A load whose value has one user can be waited for only through its chain. */
static gboolean
is_independent (const DsNode *select, guint n_conditions, const DsNode *a, const DsNode *b)
{
  const DsNode *start = ds_node_chain_in (a).node;
  guint budget = MAX_SEARCH;
  if (ds_node_has_one_use (a) && ds_node_has_one_use (b))
    return TRUE;
  for (guint i = 0; i < n_conditions; i++)
    if (may_wait_for (ds_node_operand (select, i).node, a, b, start, &budget))
      return FALSE;
  return !may_wait_for (ds_node_pointer (a).node, a, b, start, &budget)
         && !may_wait_for (ds_node_pointer (b).node, a, b, start, &budget);
}

static gboolean
is_load (DsValue value)
{
  return ds_value_op (value) == DS_OP_LOAD && !value.node->form->memory->indexing
         && value.node->form->memory->address_space == 0;
}

/* What holds of an access that is either @a or @b. */
static DsMemory
describe_either (const DsMemory *a, const DsMemory *b)
{
  DsMemory either = *a;
  either.extension = MAX (a->extension, b->extension);
  either.base_align = MIN (ds_memory_align (a), ds_memory_align (b));
  either.pointer = NULL;
  either.offset = 0;
  either.metadata = NULL;
  either.is_invariant &= b->is_invariant;
  either.is_dereferenceable &= b->is_dereferenceable;
  return either;
}

static gboolean
select_the_address (DsPlan *plan, const DsNode *node)
{
  guint first = node->op == DS_OP_SELECT ? 1 : 2;
  DsValue yes = ds_node_operand (node, first);
  DsValue no = ds_node_operand (node, first + 1);
  if (!is_load (yes) || !is_load (no))
    return FALSE;
  const DsMemory *a = yes.node->form->memory;
  const DsMemory *b = no.node->form->memory;
  DsType pointer = ds_value_type (ds_node_pointer (yes.node));
  if (pointer != ds_value_type (ds_node_pointer (no.node))
      || !ds_target_supports (plan->target, node->op, pointer))
    return FALSE;
  REQUIRE (ds_value_has_one_use (yes) && ds_value_has_one_use (no),
           "a load has another user, so it would stay");
  REQUIRE (ds_memory_is_simple (a) && ds_memory_is_simple (b),
           "a load is volatile or atomic, so it must happen");
  REQUIRE (
      a->narrow_type == b->narrow_type
          && (a->extension == b->extension || MIN (a->extension, b->extension) == DS_EXTENSION_ANY),
      "the loads differ in size or in how they extend");
  REQUIRE (ds_value_equal (ds_node_chain_in (yes.node), ds_node_chain_in (no.node)),
           "the loads wait for different chains");
  REQUIRE (is_independent (node, first, yes.node, no.node),
           "the condition or an address may have to wait for one of the loads");

  /* A poison condition only spoils the select's result, but a load from a poison address is
   * undefined behaviour. */
  DsValue operands[5];
  for (guint i = 0; i < node->n_operands; i++)
    operands[i] =
        i < first ? ds_plan_unary (plan, DS_OP_FREEZE, ds_value_type (ds_node_operand (node, i)),
                                   ds_node_operand (node, i))
                  : ds_node_operand (node, i);
  operands[first] = ds_node_pointer (yes.node);
  operands[first + 1] = ds_node_pointer (no.node);
  DsValue address =
      ds_plan_node (plan, ds_form_get (node->op, pointer), 0, operands, node->n_operands);
  DsMemory either = describe_either (a, b);
  const DsNode *load =
      ds_plan_load (plan, ds_node_type (node), ds_node_chain_in (yes.node), address, &either);
  ds_plan_become (plan, node, ds_node_value (load, 0));
  ds_plan_replace (plan, ds_node_chain_out (yes.node), ds_node_chain_out (load));
  return ds_plan_replace (plan, ds_node_chain_out (no.node), ds_node_chain_out (load));
}

static const DsCombine combines[] = {
  { "select-the-address",
    "Instead of loading two values and choosing one, the address is chosen and one value is "
    "loaded.",
    "SimplifySelectOps visitSELECT visitSELECT_CC", "select select_cc", select_the_address, -1 },
};

DS_DEFINE_FAMILY (select_load, "select/select-load", "Selects of loads");
