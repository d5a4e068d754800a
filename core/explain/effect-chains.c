/* Finds the nodes that wait for something else after a step. */
#include "core/explain/effect-private.h"

/* What @value of the DAG before is called after the step. */
static DsOperand
follow (const DsReading *self, DsOperand value)
{
  const DsReplacement *replacement = ds_effect_find_value (self->effect, value);
  return replacement ? replacement->to : value;
}

static gboolean
is_chained (const DsSide *side, const DsRecord *record)
{
  return record->form->op != DS_OP_TOKEN_FACTOR && record->n_operands > 0
         && ds_side_is_chain (side, record->operands[0]);
}

/* All that a node does, apart from its chain. */
static gpointer
hash_work (const DsReading *self, const DsRecord *record, gboolean is_old)
{
  const DsForm *form = record->form->twin ? record->form->twin : record->form;
  guint64 hash = ds_operand_hash ((DsOperand){ form });
  for (guint i = 1; i < record->n_operands; i++)
    hash = hash * 31
           + ds_operand_hash (is_old ? follow (self, record->operands[i]) : record->operands[i]);
  return GSIZE_TO_POINTER (hash);
}

static void
add_move (DsReading *self, const DsRecord *before, const DsRecord *after, guint operand)
{
  DsChainMove move = { before->id,
                       after->id,
                       operand,
                       operand,
                       before->operands[operand].id,
                       after->operands[operand].id };
  g_array_append_val (self->effect->chain_moves, move);
}

void
ds_reading_find_remade_nodes (DsReading *self)
{
  const DsDelta *delta = self->step->delta;
  const DsChange *end = delta->changes + delta->n_changes;
  g_autoptr (GHashTable) made = g_hash_table_new (NULL, NULL);
  for (const DsChange *change = delta->changes; change < end; change++)
    if (!change->before && is_chained (&self->after, change->after))
      g_hash_table_insert (made, hash_work (self, change->after, FALSE), change->after);

  for (const DsChange *change = delta->changes; change < end; change++)
    {
      const DsRecord *old = change->before;
      gpointer found = NULL;
      if (!old || change->after || !is_chained (&self->before, old)
          || !g_hash_table_steal_extended (made, hash_work (self, old, TRUE), NULL, &found))
        continue;
      const DsRecord *new = found;
      ds_ids_add (self->remade, old->id);
      ds_ids_add (self->remade, new->id);
      gboolean bypasses_factor =
          ds_side_get_form (&self->before, old->operands[0])->op == DS_OP_TOKEN_FACTOR;
      if (!ds_operand_equal (bypasses_factor ? old->operands[0] : follow (self, old->operands[0]),
                             new->operands[0]))
        add_move (self, old, new, 0);
    }
  ds_ids_sort (self->remade);
}

/* Users that follow a replaced load or store still wait for the same work. Those of a TokenFactor
 * do not, unless it only went because its accesses merged. */
static gboolean
is_move (const DsReading *self, DsOperand from, DsOperand to, gboolean count_factors)
{
  if (ds_operand_equal (from, to) || !ds_side_is_chain (&self->before, from)
      || !ds_side_is_chain (&self->after, to))
    return FALSE;
  if (ds_side_get_form (&self->before, from)->op == DS_OP_TOKEN_FACTOR)
    return count_factors;
  return !ds_effect_find_value (self->effect, from);
}

void
ds_reading_find_moved_edges (DsReading *self)
{
  const DsDelta *delta = self->step->delta;
  if (self->effect->loads->len > 0 || self->effect->stores->len > 0)
    return;
  gboolean count_factors = self->effect->chain_moves->len == 0;
  for (const DsChange *change = delta->changes; change < delta->changes + delta->n_changes;
       change++)
    if (change->before && change->after && change->before->n_operands == change->after->n_operands)
      for (guint i = 0; i < change->before->n_operands; i++)
        if (is_move (self, change->before->operands[i], change->after->operands[i], count_factors))
          add_move (self, change->before, change->after, i);
}
