/* A delta does not say what replaced what. The operands that its users changed do. */
#include "core/explain/effect-private.h"

static void
add_candidate (GArray *candidates, DsOperand from, DsOperand to)
{
  if (!from.leaf && !ds_operand_equal (from, to))
    g_array_append_vals (candidates, &(DsReplacement){ from.id, from.result, to }, 1);
}

/* The value by which @id is a root: its chain, or else its first result. */
static DsOperand
get_root_value (const DsSide *side, guint32 id)
{
  int chain = ds_form_find_chain (ds_side_get_form (side, ds_operand_for_id (id)));
  return (DsOperand){ NULL, id, MAX (chain, 0) };
}

gboolean
ds_reading_exists_after (const DsReading *self, guint32 id)
{
  const DsChange *change = ds_delta_find (self->step->delta, id);
  return change ? change->after != NULL : ds_dag_lookup (self->before.before, id) != NULL;
}

static int
compare_replacements (gconstpointer a, gconstpointer b)
{
  const DsReplacement *left = a;
  const DsReplacement *right = b;
  if (left->from != right->from)
    return left->from < right->from ? -1 : 1;
  return (left->result > right->result) - (left->result < right->result);
}

/* An instruction has its operands in an order of its own. */
static gboolean
keeps_operands_in_place (const DsStep *step, const DsChange *change)
{
  return change->before && change->after && change->before->n_operands == change->after->n_operands
         && (step->pass != DS_PASS_SELECT || change->before->form == change->after->form);
}

static GArray *
list_candidates (const DsReading *self)
{
  const DsStep *step = self->step;
  const DsDelta *delta = step->delta;
  GArray *candidates = g_array_new (FALSE, FALSE, sizeof (DsReplacement));
  for (const DsChange *change = delta->changes; change < delta->changes + delta->n_changes;
       change++)
    if (keeps_operands_in_place (step, change))
      for (guint i = 0; i < change->before->n_operands; i++)
        add_candidate (candidates, change->before->operands[i], change->after->operands[i]);
  if (delta->root_before != delta->root_after && delta->root_before != DS_NO_ID
      && delta->root_after != DS_NO_ID)
    add_candidate (candidates, get_root_value (&self->before, delta->root_before),
                   get_root_value (&self->after, delta->root_after));
  /* Its users may all have merged into their twins. The sort is stable, so they come first. */
  if (ds_ids_contain (self->effect->removed, step->node)
      && ds_reading_exists_after (self, step->replacement))
    add_candidate (candidates, ds_operand_for_id (step->node),
                   ds_operand_for_id (step->replacement));
  for (const DsNodePair *pair = step->pairs; pair < step->pairs + step->n_pairs; pair++)
    if (ds_ids_contain (self->effect->removed, pair->before)
        && ds_reading_exists_after (self, pair->after))
      add_candidate (candidates, ds_operand_for_id (pair->before), ds_operand_for_id (pair->after));
  g_array_sort (candidates, compare_replacements);
  return candidates;
}

/* The nodes that the step's new and changed nodes use. */
static GArray *
list_used_nodes (const DsDelta *delta)
{
  GArray *used = ds_ids_new_list ();
  for (const DsChange *change = delta->changes; change < delta->changes + delta->n_changes;
       change++)
    for (guint i = 0; change->after && i < change->after->n_operands; i++)
      if (!change->after->operands[i].leaf)
        ds_ids_add (used, change->after->operands[i].id);
  ds_ids_sort (used);
  return used;
}

/* A node that stays was replaced only if it lost all its users. If it gained others it was just
 * bypassed, unless it is the visited node, which a new one may wrap. */
static gboolean
is_replaced (const DsReading *self, const DsReplacement *candidate, const GArray *used)
{
  if (ds_ids_contain (self->effect->removed, candidate->from))
    return TRUE;
  if (candidate->from != self->step->node && ds_ids_contain (used, candidate->from))
    return FALSE;
  DS_FOR_EACH_USE (use, ds_dag_lookup (self->before.before, candidate->from))
    if (use->value.result == candidate->result && !ds_delta_find (self->step->delta, use->user->id))
      return FALSE;
  return TRUE;
}

/* Operands that only swap places replace nothing, and each is still used by the node itself. */
void
ds_reading_find_replacements (DsReading *self)
{
  g_autoptr (GArray) candidates = list_candidates (self);
  g_autoptr (GArray) used = list_used_nodes (self->step->delta);
  for (guint i = 0; i < candidates->len; i++)
    {
      const DsReplacement *candidate = &g_array_index (candidates, DsReplacement, i);
      if ((i == 0 || compare_replacements (candidate - 1, candidate) != 0)
          && is_replaced (self, candidate, used))
        g_array_append_vals (self->effect->replacements, candidate, 1);
    }
}
