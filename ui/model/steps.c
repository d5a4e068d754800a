/* The list of steps, filtered and with a loop folded, and the words for the current one. */
#include "ui/model/private.h"

static gboolean
passes (DsViewModel *self, guint index, const char *filter)
{
  const DsViewState *state = &self->state;
  if (g_str_equal (filter, "all"))
    return TRUE;
  if (g_str_equal (filter, "inferred"))
    return ds_trace_get_step (state->trace, index)->inferred;
  if (g_str_equal (filter, "wrong"))
    return index < state->checks->len
           && ((DsCheck *) state->checks->pdata[index])->verdict == DS_VERDICT_REFUTED;
  return (g_array_index (state->outline, DsOutlineRow, index).kinds
          & ds_effect_kind_from_name (filter))
         != 0;
}

/* Returns: (nullable) */
static const DsEnd *
get_loop (DsViewModel *self)
{
  const DsEnd *end = ds_model_is_unhidden (self) ? ds_trace_get_end (self->state.trace) : NULL;
  return end && end->kind == DS_END_LOOP && end->length > 0 ? end : NULL;
}

static void
list_steps (DsViewModel *self, GVariant *unused)
{
  DsViewState *state = &self->state;
  const char *filter = ds_view_model_get_choice (self, "filter-steps");
  const DsEnd *loop = get_loop (self);
  guint end = state->limit;
  if (loop && !ds_view_model_get_flag (self, "unfold-loop"))
    end = MIN (end, loop->first_step + loop->length);

  g_array_set_size (state->steps, 0);
  if (state->trace)
    g_array_append_vals (state->steps, &(DsStepRow){ 0 }, 1);
  for (guint i = 0; i < end; i++)
    {
      DsStepRow row = { i + 1, FALSE, loop && i >= loop->first_step };
      DsStepRow group = { i + 1, TRUE };
      if (loop && i == loop->first_step)
        g_array_append_val (state->steps, group);
      if (passes (self, i, filter))
        g_array_append_val (state->steps, row);
    }
  ds_model_changed (self, DS_CHANGED_STEPS);
}

guint
ds_view_model_get_step_row (DsViewModel *self)
{
  const DsViewState *state = &self->state;
  const DsEnd *loop = get_loop (self);
  guint position = state->position;
  if (loop && position > loop->first_step && !ds_view_model_get_flag (self, "unfold-loop"))
    position = loop->first_step + 1 + (position - 1 - loop->first_step) % loop->length;
  for (guint i = 0; i < state->steps->len; i++)
    {
      const DsStepRow *row = &g_array_index (state->steps, DsStepRow, i);
      if (row->position == position && !row->is_loop)
        return i;
    }
  return DS_NOWHERE;
}

static char *
describe_start (DsViewModel *self)
{
  guint n_steps = ds_trace_get_n_steps (self->state.trace);
  if (!ds_model_is_unhidden (self))
    return g_strdup ("Operands are above, and their users below.");
  if (n_steps == 0)
    return g_strdup ("No combine changes it.");
  return g_strdup_printf ("%u %s to come. Press → to step.", n_steps,
                          n_steps == 1 ? "rewrite" : "rewrites");
}

static char *
describe_idle_visit (DsViewModel *self)
{
  const DsViewState *state = &self->state;
  gsize n_visits;
  guint32 id = ds_trace_get_visits (state->trace, &n_visits)[state->visit - 1];
  const DsNode *node = id == DS_NO_ID ? NULL : ds_dag_lookup (state->dag, id);
  g_autofree char *name =
      node ? g_strdup_printf ("t%u (%s)", id, node->form->name) : g_strdup ("a leaf");
  gboolean crashed =
      state->visit == n_visits && ds_trace_get_end (state->trace)->kind == DS_END_CRASHED;
  return g_strdup_printf ("The combiner looks at %s, and %s.", name,
                          crashed ? "the log ends" : "leaves it as it is");
}

void
ds_view_model_describe (DsViewModel *self, char **heading, char **sentence)
{
  const DsViewState *state = &self->state;
  const DsStep *step = ds_model_get_step (self);
  if (state->trace && state->beat == DS_BEAT_PLAIN)
    {
      *heading = g_strdup_printf ("Visit %" G_GUINT64_FORMAT, state->visit);
      *sentence = describe_idle_visit (self);
    }
  else if (step)
    {
      *heading = g_strdup (step->rule);
      *sentence =
          g_strdup (g_array_index (state->outline, DsOutlineRow, state->position - 1).sentence);
    }
  else
    {
      *heading = g_strdup (state->trace ? "The first DAG" : "");
      *sentence = state->trace ? describe_start (self) : g_strdup ("");
    }
}

static void
react (DsViewModel *self, DsChanges changes)
{
  if (changes & DS_CHANGED_TRACE)
    ds_model_set_flag (self, "unfold-loop", FALSE);
  if (changes & (DS_CHANGED_TRACE | DS_CHANGED_LESSON)
      || (changes & DS_CHANGED_VERDICTS && ds_model_chose (self, "filter-steps", "wrong")))
    list_steps (self, NULL);
}

static gboolean
has_loop (DsViewModel *self)
{
  return get_loop (self) != NULL;
}

static void
init (DsViewModel *self)
{
  self->state.steps = g_array_new (FALSE, FALSE, sizeof (DsStepRow));
}

static void
clear (DsViewModel *self)
{
  g_array_unref (self->state.steps);
}

static const DsCommand commands[] = {
  /* all, inferred, wrong, or the name of a kind of effect */
  { "filter-steps", "s", "all", list_steps },
  { "unfold-loop", NULL, "false", list_steps, has_loop },
  { 0 },
};

const DsFeature ds_steps_feature = { commands, react, init, clear };
