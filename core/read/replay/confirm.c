/* Tells whether the log bears out what a turn has guessed. */
#include "core/read/replay/replayer.h"

static guint
count_acts_through (const DsEvents *events, guint turn)
{
  return ds_events_get_turn (events, MIN (turn + 1, events->turns->len - 1))->n_acts_before;
}

/* Whether the node had to change in this step, since all that it gave up is gone. */
static gboolean
is_forced (const DsDelta *delta, const DsChange *change)
{
  if (!change->before || change->before->form != change->after->form
      || change->before->n_operands != change->after->n_operands)
    return FALSE;
  for (guint i = 0; i < change->before->n_operands; i++)
    {
      DsOperand old = change->before->operands[i];
      const DsChange *fate = old.leaf ? NULL : ds_delta_find (delta, old.id);
      if (!ds_operand_equal (old, change->after->operands[i]) && (!fate || fate->after))
        return FALSE;
    }
  return TRUE;
}

static gboolean
is_printed (const DsReplayer *self, const DsDelta *delta, const DsChange *change)
{
  guint time = ds_events_get_turn (self->events, self->turn)->first_event;
  for (; (time = ds_evidence_find_sighting (self->evidence, change->after->id, time)) != DS_NEVER;
       time++)
    {
      const DsEvent *event = ds_events_get (self->events, time);
      gboolean is_same = ds_record_equal (event->record, change->after);
      /* A visit is printed before its own rewrite. */
      guint turn = event->turn - (event->turn > self->turn && event->kind == DS_EVENT_VISIT);
      if (count_acts_through (self->events, turn) > count_acts_through (self->events, self->turn))
        return is_same && is_forced (delta, change);
      if (is_same || event->turn > self->turn)
        return is_same;
    }
  return FALSE;
}

gboolean
ds_replayer_confirms (const DsReplayer *self, const DsDelta *delta)
{
  for (const DsChange *change = delta->changes; change < delta->changes + delta->n_changes;
       change++)
    if (change->after && !ds_record_is_leaf (change->after) && !is_printed (self, delta, change))
      return FALSE;
  return TRUE;
}
