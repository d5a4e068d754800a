/* Names a replayed step by finding a combine of ours that makes the same change. */
#include "core/combine/why.h"

#include "core/combine/plan-private.h"

/* How many new nodes one comparison looks at. */
#define BUDGET 512

typedef struct
{
  const DsDelta *delta;
  guint budget;
} Comparison;

static gboolean is_same_value (Comparison *comparison, DsValue ours, const DsOperand *theirs);

static gboolean
has_same_operands (Comparison *comparison, const DsNode *ours, const DsRecord *theirs, guint swap)
{
  for (guint i = 0; i < ours->n_operands; i++)
    if (!is_same_value (comparison, ds_node_operand (ours, i ^ swap), &theirs->operands[i]))
      return FALSE;
  return TRUE;
}

static gboolean
is_same_form (const DsForm *a, const DsForm *b)
{
  return a == b || (a->twin && a->twin == b->twin);
}

static gboolean
is_same_value (Comparison *comparison, DsValue ours, const DsOperand *theirs)
{
  const Draft *draft = ds_plan_get_draft (ours.node);
  const DsNode *node = draft && draft->twin ? draft->twin : ours.node;
  if (theirs->leaf || ds_node_is_leaf (node))
    return theirs->leaf == node->form;
  if (ours.result != theirs->result)
    return FALSE;
  if (node->id == theirs->id)
    return TRUE;

  /* LLVM changes some nodes in place where we make new ones. */
  const DsChange *change = ds_delta_find (comparison->delta, theirs->id);
  const DsRecord *record = change ? change->after : NULL;
  if (!record || comparison->budget == 0 || !is_same_form (record->form, node->form))
    return FALSE;
  comparison->budget--;
  if (node->op == DS_OP_TOKEN_FACTOR)
    return TRUE;
  return record->n_operands == node->n_operands
         && (has_same_operands (comparison, node, record, 0)
             || (ds_opcode_is (node->op, DS_TRAIT_COMMUTES)
                 && has_same_operands (comparison, node, record, 1)));
}

/* Whether the step gives some user of the replaced value what the plan would give it. */
static gboolean
is_made (const DsDag *before, const DsDelta *delta, const Replacement *replacement)
{
  Comparison comparison = { delta, BUDGET };
  if (ds_dag_is_root (before, replacement->from))
    return is_same_value (&comparison, replacement->to,
                          &(DsOperand){ NULL, delta->root_after, replacement->to.result });
  DS_FOR_EACH_USE (use, replacement->from.node)
    {
      const DsChange *change = use->value.result == replacement->from.result
                                   ? ds_delta_find (delta, use->user->id)
                                   : NULL;
      if (change && change->after && ds_use_index (use) < change->after->n_operands
          && is_same_value (&comparison, replacement->to,
                            &change->after->operands[ds_use_index (use)]))
        return TRUE;
    }
  return FALSE;
}

static gboolean
makes_the_change (const DsPlan *plan, const DsDelta *delta, const DsNode *node)
{
  const GArray *replacements = plan->state->replacements;
  for (guint i = 0; i < replacements->len; i++)
    {
      const Replacement *replacement = &g_array_index (replacements, Replacement, i);
      /* Many combines move a load's chain alike; its value tells them apart. */
      gboolean telling = ds_value_type (replacement->from) != DS_TYPE_CHAIN
                         || replacement->from.result == 0
                         || !ds_value_is_used (ds_node_value (node, 0));
      if (telling && is_made (plan->dag, delta, replacement))
        return TRUE;
    }
  return FALSE;
}

const DsEntry *
ds_looks_like (const DsDag *before, const DsStep *step, const DsTraceInfo *info,
               const DsCatalogue *catalogue)
{
  const DsNode *node = ds_dag_lookup (before, step->node);
  if (!node || !ds_plan_can_visit (node))
    return NULL;
  const GPtrArray *candidates = ds_catalogue_get_candidates (catalogue, node->op);
  g_auto (DsPlan) plan = { 0 };
  ds_plan_init (&plan, before, info);
  for (guint i = 0; i < candidates->len; i++)
    if (ds_plan_try (&plan, candidates->pdata[i], node)
        && makes_the_change (&plan, step->delta, node))
      return candidates->pdata[i];
  return NULL;
}
