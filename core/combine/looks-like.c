/* Names a replayed step by finding a combine of ours that makes the same change. */
#include "core/combine/why.h"

#include "core/combine/plan-private.h"
#include "core/dag/shape.h"

/* How many new nodes the shape of one value takes in. */
#define BUDGET 512

/* A node that the step leaves alone stands for itself. So does a TokenFactor, of any operands. */
static guint64
shape_of_theirs (const DsDelta *delta, const DsOperand *value, guint *budget)
{
  if (value->leaf)
    return ds_shape_start (DS_LIKENESS_LOOSE, value->leaf, 0);
  const DsChange *change = ds_delta_find (delta, value->id);
  const DsRecord *record = change ? change->after : NULL;
  if (!record || *budget == 0)
    return value->id;
  --*budget;
  guint64 shape = ds_shape_start (DS_LIKENESS_LOOSE, record->form, 0);
  for (guint i = 0; i < record->n_operands && record->form->op != DS_OP_TOKEN_FACTOR; i++)
    shape = ds_shape_add (DS_LIKENESS_LOOSE, record->form, shape, i,
                          shape_of_theirs (delta, &record->operands[i], budget),
                          record->operands[i].result);
  return shape;
}

static guint64
shape_of_ours (const DsDelta *delta, const DsNode *node, guint *budget)
{
  const Draft *draft = ds_plan_get_draft (node);
  node = draft && draft->twin ? draft->twin : node;
  guint64 shape = ds_shape_start (DS_LIKENESS_LOOSE, node->form, 0);
  if (ds_node_is_leaf (node) || *budget == 0)
    return shape;
  if (!draft || draft->twin)
    return shape_of_theirs (delta, &(DsOperand){ .id = node->id }, budget);
  --*budget;
  for (guint i = 0; i < node->n_operands && node->op != DS_OP_TOKEN_FACTOR; i++)
    shape = ds_shape_add (DS_LIKENESS_LOOSE, node->form, shape, i,
                          shape_of_ours (delta, ds_node_operand (node, i).node, budget),
                          ds_node_operand (node, i).result);
  return shape;
}

static gboolean
is_same_value (const DsDelta *delta, DsValue ours, const DsOperand *theirs)
{
  return ours.result == theirs->result
         && ((ours.node->id == theirs->id && !theirs->leaf)
             || shape_of_ours (delta, ours.node, &(guint){ BUDGET })
                    == shape_of_theirs (delta, theirs, &(guint){ BUDGET }));
}

/* Whether the step gives some user of the replaced value what the plan would give it. */
static gboolean
is_made (const DsDag *before, const DsDelta *delta, const Replacement *replacement)
{
  if (ds_dag_is_root (before, replacement->from))
    return is_same_value (delta, replacement->to,
                          &(DsOperand){ NULL, delta->root_after, replacement->to.result });
  DS_FOR_EACH_USE (use, replacement->from.node)
    {
      const DsChange *change = use->value.result == replacement->from.result
                                   ? ds_delta_find (delta, use->user->id)
                                   : NULL;
      if (change && change->after && ds_use_index (use) < change->after->n_operands
          && is_same_value (delta, replacement->to, &change->after->operands[ds_use_index (use)]))
        return TRUE;
    }
  return FALSE;
}

static gboolean
makes_the_change (const DsPlan *plan, const DsDelta *delta, const DsNode *node)
{
  for (guint i = 0; i < plan->state->replacements.length; i++)
    {
      const Replacement *replacement = &plan->state->replacements.items[i];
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
