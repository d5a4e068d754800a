/* Runs a round turn by turn, and makes a step of each turn that changed the mirror. */
#include "core/read/replay/replayer.h"

#include "core/base/error.h"
#include "core/base/intern.h"
#include "core/dag/verify.h"

#define TURNS_PER_CANCEL_CHECK 256

static const struct
{
  const char *rule;
  const char *summary;
} acts[] = {
  [DS_TURN_NONE] = { "update", "LLVM changed the DAG without printing it; later lines show this." },
  [DS_TURN_DEMAND] = { "simplify-demanded",
                       "A value is replaced by a simpler one that agrees on the bits in use." },
  [DS_TURN_COMBINE_TO] = { "combine-to", "The visit replaces the results of one or more nodes." },
  [DS_TURN_REPLACE_LOAD] = { "replace-load", "A memory access is replaced, and its chain moves." },
  [DS_TURN_REPLACE] = { "replace", "The visited node is replaced." },
  [DS_TURN_PROMOTE] = { "promote",
                        "The operation is done in a wider type that the target prefers." },
  [DS_TURN_LEGALIZE] = { "legalize", "Between two visits, a node is replaced by legal ones." },
};

typedef struct
{
  DsReplayer *replayer;
  const char *name;
  DsTrace *trace;
  DsRanks *ranks;
  DsDelta *unused_leaves; /* The deletion of unused leaves, which waits to join the first step. */
  guint n_refused;
} Runner;

GHashTable *
ds_replayer_new_hints (void)
{
  return g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_array_unref);
}

/* Takes over both. */
static DsDelta *
join_deltas (DsDelta *removals, DsDelta *delta)
{
  g_autoptr (GArray) changes = g_array_new (FALSE, FALSE, sizeof (DsChange));
  for (guint i = 0; i < removals->n_changes; i++)
    {
      DsChange *later = (DsChange *) ds_delta_find (delta, removals->changes[i].before->id);
      if (later)
        later->before = removals->changes[i].before;
      else
        g_array_append_val (changes, removals->changes[i]);
    }
  g_array_append_vals (changes, delta->changes, delta->n_changes);
  DsDelta *joined = ds_delta_new ((const DsChange *) (gpointer) changes->data, changes->len,
                                  delta->root_before, delta->root_after);
  g_free (removals);
  g_free (delta);
  return joined;
}

/* Takes over @step's delta. */
static void
add_step (Runner *self, DsStep step)
{
  if (self->unused_leaves)
    step.delta = join_deltas (g_steal_pointer (&self->unused_leaves), step.delta);
  step.rule = ds_intern (step.rule);
  step.summary = ds_intern (step.summary);
  ds_trace_add_step (self->trace, &step);
}

static void
add_deletion (Runner *self, DsDelta *delta)
{
  add_step (self, (DsStep){ "delete-dead-nodes",
                            "Nodes that nothing uses are deleted before the first visit.",
                            .llvm = ds_intern ("recursivelyDeleteUnusedNodes"), .node = DS_NO_ID,
                            .replacement = DS_NO_ID,
                            .line = ds_events_get_turn (self->replayer->events, 0)->line,
                            .delta = delta });
}

static void
delete_dead_nodes (Runner *self)
{
  DsReplayer *replayer = self->replayer;
  DS_FOR_EACH_NODE (node, replayer->dag)
    if (!node->uses)
      g_array_append_val (replayer->maybe_dead, node->id);
  ds_replayer_delete_dead (replayer);
  g_autoptr (DsDelta) delta = ds_dag_take_delta (replayer->dag);
  gboolean notable = FALSE;
  for (guint i = 0; i < delta->n_changes; i++)
    notable |= !ds_record_is_leaf (delta->changes[i].before);
  if (notable)
    add_deletion (self, g_steal_pointer (&delta));
  else if (delta->n_changes > 0)
    self->unused_leaves = g_steal_pointer (&delta);
}

static void
refuse (Runner *self, const DsTurn *turn, const DsDelta *delta, const GError *fault)
{
  ds_dag_undo (self->replayer->dag, delta);
  ds_ranks_reset (self->ranks);
  if (self->n_refused++ > 0)
    return;
  g_autofree char *warning = g_strdup_printf (
      "%s:%" G_GUINT64_FORMAT ": this visit cannot be replayed, and is left out: %s", self->name,
      turn->line, fault->message);
  ds_trace_add_warning (self->trace, warning);
}

static gboolean
involves_placeholder (const DsDelta *delta)
{
  for (const DsChange *change = delta->changes; change < delta->changes + delta->n_changes;
       change++)
    if ((change->before ? change->before : change->after)->form->op == DS_OP_PLACEHOLDER)
      return TRUE;
  return FALSE;
}

static void
finish_turn (Runner *self, const DsTurn *turn)
{
  DsReplayer *replayer = self->replayer;
  ds_replayer_delete_dead (replayer);
  g_autoptr (DsDelta) delta = ds_dag_take_delta (replayer->dag);
  g_autoptr (GError) fault = NULL;
  if (ds_delta_is_empty (delta))
    return;
  if (!ds_ranks_check (self->ranks, delta, &fault))
    {
      refuse (self, turn, delta, fault);
      return;
    }
  gboolean has_node = turn->subject && !ds_record_is_leaf (turn->subject);
  gboolean has_replacement =
      replayer->replacement != DS_NO_ID && ds_dag_lookup (replayer->dag, replayer->replacement);
  gboolean inferred = turn->act == DS_TURN_NONE || involves_placeholder (delta)
                      || (replayer->inferred && !ds_replayer_confirms (replayer, delta));
  replayer->last_change = replayer->turn;
  add_step (self, (DsStep){ acts[turn->act].rule, acts[turn->act].summary, .visit = turn->visit,
                            .node = has_node ? turn->subject->id : DS_NO_ID,
                            .replacement = has_replacement ? replayer->replacement : DS_NO_ID,
                            .inferred = inferred, .line = turn->line,
                            .delta = g_steal_pointer (&delta) });
}

static void
play_event (DsReplayer *self, guint time)
{
  const DsEvent *event = ds_events_get (self->events, time);
  self->time = time;
  ds_replayer_observe (self, event);
  if (event->kind == DS_EVENT_REPLACE)
    ds_replayer_replace (self, event);
}

static void
play_turn (DsReplayer *self, guint index)
{
  const DsTurn *turn = ds_events_get_turn (self->events, index);
  guint end = ds_events_get_turn_end (self->events, index);
  guint time = turn->first_event;
  self->turn = index;
  self->inferred = FALSE;
  self->replacement = DS_NO_ID;
  g_ptr_array_set_size (self->made, 0);
  g_array_set_size (self->lost_users, 0);
  if (turn->subject)
    ds_replayer_get_memo (self, turn->subject->id)->visited = index;

  for (; time < end && ds_events_get (self->events, time)->kind != DS_EVENT_VISIT; time++)
    play_event (self, time);
  if (turn->line == 0)
    return;
  ds_replayer_complete_turn (self);
  if (time < end)
    play_event (self, time);
}

/* The nodes that were there before the first visit, as far as the visits show them. */
static gboolean
piece_together (DsReplayer *self)
{
  const DsNode *root = NULL;
  for (guint time = 0; time < self->events->events->len; time++)
    {
      const DsEvent *event = ds_events_get (self->events, time);
      const DsNodeEvidence *known = ds_evidence_get (self->evidence, event->record->id);
      if (event->kind != DS_EVENT_VISIT || ds_record_is_leaf (event->record)
          || (root && (known->is_replacement || known->is_used || known->first_birth > 0)))
        continue;
      const DsNode *node = ds_replayer_find_or_add (self, (DsOperand){ NULL, known->id, 0 }).node;
      if (!root || root->uses)
        root = node;
    }
  ds_dag_set_root (self->dag, root);
  ds_dag_forget_changes (self->dag);
  g_array_set_size (self->maybe_dead, 0);
  return root != NULL;
}

static void
end_at (Runner *self, const DsDag *last, DsDag *mirror)
{
  const DsEvents *events = self->replayer->events;
  g_autoptr (DsDelta) delta = ds_dag_diff (mirror, last);
  if (!ds_delta_is_empty (delta))
    add_step (self, (DsStep){ "unlogged-changes", "Changes that the log does not show.",
                              .visit = events->n_visits, .node = DS_NO_ID, .replacement = DS_NO_ID,
                              .inferred = TRUE,
                              .line = ds_events_get_turn (events, events->turns->len - 2)->line,
                              .delta = g_steal_pointer (&delta) });
}

static gboolean
play (Runner *self, const DsDag *last, GCancellable *cancellable, GError **error)
{
  DsReplayer *replayer = self->replayer;
  guint n_turns = replayer->events->turns->len - (last != NULL);
  for (guint i = 0; i < n_turns; i++)
    {
      const DsTurn *turn = ds_events_get_turn (replayer->events, i);
      if (i % TURNS_PER_CANCEL_CHECK == 0
          && g_cancellable_set_error_if_cancelled (cancellable, error))
        return FALSE;
      if (turn->is_visit)
        ds_trace_add_visit (self->trace, turn->subject && !ds_record_is_leaf (turn->subject)
                                             ? turn->subject->id
                                             : DS_NO_ID);
      play_turn (replayer, i);
      finish_turn (self, turn);
    }
  if (last)
    {
      end_at (self, last, replayer->dag);
      play_turn (replayer, n_turns);
      if (!ds_evidence_has (replayer->evidence, ds_dag_get_root (last)->id))
        return TRUE;
      ds_replayer_observe_root (replayer, ds_dag_get_root (last)->id);
    }
  return TRUE;
}

static void
clear_round (DsReplayer *self)
{
  for (guint i = 0; i < ds_evidence_get_size (self->evidence); i++)
    {
      g_clear_pointer (&self->memos[i].moves, g_array_unref);
      g_clear_pointer (&self->memos[i].touches, g_array_unref);
      g_free (self->memos[i].last_state);
    }
  g_free (self->memos);
  g_array_unref (self->maybe_dead);
  g_array_unref (self->lost_users);
  g_ptr_array_unref (self->made);
  ds_dag_free (self->dag);
}

static gboolean
start_without_dump (DsReplayer *self, GError **error)
{
  if (!piece_together (self))
    return ds_fail (error, "this run has no dump, and shows no node with operands; add isel to "
                           "-debug-only");
  return ds_dag_verify (self->dag, NULL, error);
}

DsTrace *
ds_replayer_run (DsReplayer *self, const char *name, const DsTraceInfo *info, const DsDag *first,
                 const DsDag *last, GCancellable *cancellable, GError **error)
{
  self->dag = first ? ds_dag_copy (first) : ds_dag_new ();
  self->memos = g_new0 (DsMemo, ds_evidence_get_size (self->evidence) + 1);
  self->maybe_dead = g_array_new (FALSE, FALSE, sizeof (guint32));
  self->lost_users = g_array_new (FALSE, FALSE, sizeof (guint32));
  self->made = g_ptr_array_new ();
  if (!first && !start_without_dump (self, error))
    {
      ds_error_locate (error, name, ds_events_get_turn (self->events, 0)->line);
      clear_round (self);
      return NULL;
    }

  Runner runner = { self, name, ds_trace_new (info, ds_dag_copy (self->dag)) };
  if (first)
    delete_dead_nodes (&runner);
  runner.ranks = ds_ranks_new (self->dag);
  if (!play (&runner, last, cancellable, error))
    g_clear_pointer (&runner.trace, ds_trace_unref);
  else if (runner.unused_leaves)
    add_deletion (&runner, g_steal_pointer (&runner.unused_leaves));
  g_clear_pointer (&runner.unused_leaves, ds_delta_free);
  ds_ranks_free (runner.ranks);
  clear_round (self);
  return runner.trace;
}
