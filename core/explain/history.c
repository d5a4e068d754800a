#include "core/explain/history.h"

#include "core/explain/effect.h"
#include "core/explain/side.h"

typedef struct
{
  GArray *events;
  guint32 id;
  guint position;
  const DsStep *step;
  const DsEffect *effect;
} Recorder;

static void
clear_event (gpointer data)
{
  DsHistoryEntry *event = data;
  g_array_unref (event->others);
  g_free (event->sentence);
}

/* Takes over @others. The sentence is "<verb> by <rule><link> t1 and t2." */
static void
add_event (const Recorder *self, DsEventKind kind, const char *verb, const char *link,
           GArray *others)
{
  GString *sentence = g_string_new (verb);
  g_string_append_printf (sentence, " by %s", self->step->rule);
  ds_ids_sort (others);
  if (others->len > 0)
    ds_ids_append_words (g_string_append (sentence, link), others);
  DsHistoryEntry event = { kind, self->position, others,
                           g_string_free (g_string_append_c (sentence, '.'), FALSE) };
  g_array_append_val (self->events, event);
}

/* Of @groups, adds the parts of the one that made @id, or the results of those that @id went into.
 */
static void
add_group_members (GArray *ids, const GArray *groups, guint32 id, gboolean is_made)
{
  for (guint i = 0; i < groups->len; i++)
    {
      const DsAccessGroup *group = &g_array_index (groups, DsAccessGroup, i);
      g_autoptr (GArray) parts = g_array_copy (group->absorbed);
      for (guint k = 0; k < group->pieces->len; k++)
        ds_ids_add (parts, g_array_index (group->pieces, DsPiece, k).node);
      ds_ids_sort (parts);
      if (is_made && group->node == id)
        g_array_append_vals (ids, parts->data, parts->len);
      else if (!is_made && group->node != DS_NO_ID && ds_ids_contain (parts, id))
        ds_ids_add (ids, group->node);
    }
}

/* The nodes that a merge, a fold or a move ties to this one. That is closer than a replacement. */
static GArray *
find_relatives (const Recorder *self, gboolean is_made)
{
  GArray *ids = ds_ids_new_list ();
  add_group_members (ids, self->effect->loads, self->id, is_made);
  add_group_members (ids, self->effect->stores, self->id, is_made);
  for (guint i = 0; i < self->effect->chain_moves->len; i++)
    {
      const DsChainMove *move = &g_array_index (self->effect->chain_moves, DsChainMove, i);
      if ((is_made ? move->user_after : move->user_before) == self->id)
        ds_ids_add (ids, is_made ? move->user_before : move->user_after);
    }
  return ids;
}

/* Only a node's first replacement counts: a load's chain says nothing of what the load became. */
static void
add_predecessors (const Recorder *self, GArray *ids)
{
  for (guint i = 0; i < self->effect->replacements->len; i++)
    {
      const DsReplacement *replacement =
          &g_array_index (self->effect->replacements, DsReplacement, i);
      if (!replacement->to.leaf && replacement->to.id == self->id
          && ds_effect_find_replacement (self->effect, replacement->from) == replacement)
        ds_ids_add (ids, replacement->from);
    }
}

static void
record_birth (const Recorder *self)
{
  GArray *sources = find_relatives (self, TRUE);
  if (sources->len == 0)
    g_array_append_vals (sources, self->effect->matched->data, self->effect->matched->len);
  add_event (self, DS_EVENT_MADE, "Made", ", from ", sources);
}

static void
record_death (const Recorder *self)
{
  GArray *heirs = find_relatives (self, FALSE);
  const DsReplacement *replacement = ds_effect_find_replacement (self->effect, self->id);
  if (heirs->len == 0 && replacement && !replacement->to.leaf)
    ds_ids_add (heirs, replacement->to.id);
  if (heirs->len > 0)
    add_event (self, DS_EVENT_REPLACED, "Replaced", ", with ", heirs);
  else if (replacement)
    {
      g_autoptr (GString) verb = g_string_new ("Replaced with ");
      ds_form_append_leaf (verb, replacement->to.leaf);
      add_event (self, DS_EVENT_REPLACED, verb->str, "", heirs);
    }
  else
    add_event (self, DS_EVENT_REMOVED, "Left without a use", "", heirs);
}

static void
record_change (const Recorder *self, const DsRecord *before, const DsRecord *after)
{
  GArray *operands = ds_ids_new_list ();
  for (guint i = 0; i < after->n_operands; i++)
    if (!after->operands[i].leaf
        && (i >= before->n_operands || !ds_operand_equal (before->operands[i], after->operands[i])))
      ds_ids_add (operands, after->operands[i].id);
  add_event (self, DS_EVENT_CHANGED, "Changed", ", to use ", operands);
}

static void
record_step (const Recorder *self)
{
  const DsChange *change = ds_delta_find (self->step->delta, self->id);
  if (change && !change->before)
    record_birth (self);
  else if (change && !change->after)
    record_death (self);
  else
    {
      g_autoptr (GArray) predecessors = ds_ids_new_list ();
      add_predecessors (self, predecessors);
      if (change)
        record_change (self, change->before, change->after);
      if (predecessors->len > 0)
        add_event (self, DS_EVENT_TOOK_OVER, "Used again", ", in place of ",
                   g_steal_pointer (&predecessors));
    }
}

static gboolean
is_mentioned (const DsStep *step, guint32 id)
{
  const DsDelta *delta = step->delta;
  for (const DsChange *change = delta->changes; change < delta->changes + delta->n_changes;
       change++)
    for (guint i = 0; change->after && i < change->after->n_operands; i++)
      if (change->after->operands[i].id == id)
        return TRUE;
  return step->replacement == id || (delta->root_after == id && delta->root_before != id)
         || ds_delta_find (delta, id);
}

GArray *
ds_trace_get_history (const DsTrace *trace, guint32 id)
{
  GArray *events = g_array_new (FALSE, FALSE, sizeof (DsHistoryEntry));
  g_array_set_clear_func (events, clear_event);
  g_autoptr (DsDag) dag = ds_trace_get_dag (trace, 0);
  if (ds_dag_lookup (dag, id))
    g_array_append_vals (events,
                         &(DsHistoryEntry){ DS_EVENT_INITIAL, 0, ds_ids_new_list (),
                                            g_strdup ("In the first DAG.") },
                         1);
  guint position = 0;
  for (guint i = 0; i < ds_trace_get_n_steps (trace) && id != DS_NO_ID; i++)
    {
      const DsStep *step = ds_trace_get_step (trace, i);
      if (!is_mentioned (step, id))
        continue;
      ds_trace_seek (trace, dag, position, i);
      position = i;
      g_autoptr (DsEffect) effect = ds_effect_new (dag, step);
      record_step (&(Recorder){ events, id, i + 1, step, effect });
    }
  return events;
}
