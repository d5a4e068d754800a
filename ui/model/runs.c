/* The list of a document's runs, with the dumps between them, in the order of their lines. */
#include "ui/model/showing.h"

DsRun
ds_view_model_get_run (DsViewModel *self, DsRunRef run)
{
  return run.is_stage ? ds_document_get_stage (self->state.document, run.index)
                      : ds_document_get_run (self->state.document, run.index);
}

static gboolean
passes (DsRun run, GStrv words)
{
  for (; *words; words++)
    if (!strcasestr (run.title, *words) && !strcasestr (run.function, *words)
        && !strcasestr (run.block, *words) && !strcasestr (run.phase, *words))
      return FALSE;
  return TRUE;
}

void
ds_model_list_new_runs (DsViewModel *self)
{
  DsDocument *document = self->state.document;
  g_auto (GStrv) words = g_strsplit (ds_view_model_get_choice (self, "filter-runs"), " ", -1);
  guint n_runs = document ? ds_document_get_n_runs (document) : 0;
  guint n_stages = document ? ds_document_get_n_stages (document) : 0;
  while (self->n_runs_listed < n_runs || self->n_stages_listed < n_stages)
    {
      gboolean is_stage = self->n_runs_listed == n_runs
                          || (self->n_stages_listed < n_stages
                              && ds_document_get_stage (document, self->n_stages_listed).line
                                     <= ds_document_get_run (document, self->n_runs_listed).line);
      DsRunRef run = { is_stage ? self->n_stages_listed++ : self->n_runs_listed++, is_stage };
      if (passes (ds_view_model_get_run (self, run), words))
        g_array_append_val (self->state.runs, run);
    }
  ds_model_changed (self, DS_CHANGED_RUNS);
}

static void
list_again (DsViewModel *self, GVariant *unused)
{
  self->n_runs_listed = self->n_stages_listed = 0;
  self->state.runs_revision++;
  g_array_set_size (self->state.runs, 0);
  ds_model_list_new_runs (self);
}

guint
ds_view_model_get_run_row (DsViewModel *self)
{
  const DsViewState *state = &self->state;
  for (guint i = 0; i < state->runs->len; i++)
    {
      DsRunRef run = g_array_index (state->runs, DsRunRef, i);
      if (run.index == state->run.index && run.is_stage == state->run.is_stage)
        return i;
    }
  return DS_NOWHERE;
}

static void
show_row (DsViewModel *self, guint row)
{
  const DsViewState *state = &self->state;
  if (row >= state->runs->len)
    return;
  self->user_chose_run = TRUE;
  ds_model_show (
      self, ds_showing_new_for_run (state->document, g_array_index (state->runs, DsRunRef, row)));
}

static void
select_run (DsViewModel *self, GVariant *row)
{
  show_row (self, g_variant_get_uint32 (row));
}

static void
next_run (DsViewModel *self, GVariant *unused)
{
  guint row = ds_view_model_get_run_row (self);
  show_row (self, row == DS_NOWHERE ? 0 : row + 1);
}

static void
previous_run (DsViewModel *self, GVariant *unused)
{
  guint row = ds_view_model_get_run_row (self);
  if (row != DS_NOWHERE && row > 0)
    show_row (self, row - 1);
}

static gboolean
has_runs (DsViewModel *self)
{
  return self->state.runs->len > 0;
}

static void
react (DsViewModel *self, DsChanges changes)
{
  if (changes & DS_CHANGED_DOCUMENT)
    list_again (self, NULL);
}

static void
init (DsViewModel *self)
{
  self->state.runs = g_array_new (FALSE, FALSE, sizeof (DsRunRef));
}

static void
clear (DsViewModel *self)
{
  g_array_unref (self->state.runs);
}

static const DsCommand commands[] = {
  { "filter-runs", "s", "", list_again },
  { "select-run", "u", NULL, select_run }, /* By its row. */
  { "next-run", NULL, NULL, next_run, has_runs },
  { "previous-run", NULL, NULL, previous_run, has_runs },
  { 0 },
};

const DsFeature ds_runs_feature = { commands, react, init, clear };
