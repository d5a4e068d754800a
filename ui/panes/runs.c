/* The document's runs, grouped by function and block. */
#include "ui/panes/panes.h"

#include "ui/widgets/row-list.h"
#include "ui/widgets/row.h"

struct _DsRunsPane
{
  DsPane parent_instance;
  GtkEditable *filter;
  DsRowList *list;
  guint revision;
};

G_DEFINE_FINAL_TYPE (DsRunsPane, ds_runs_pane, DS_TYPE_PANE)

static char *
get_group (DsRun run, gboolean has_phases)
{
  if (has_phases && *run.block)
    return g_strdup_printf ("%s · %s", run.function, run.block);
  return g_strdup (run.function);
}

static void
fill (gpointer data, GtkWidget *row, guint index)
{
  DsViewModel *model = ds_pane_get_model (data);
  const DsViewState *state = ds_view_model_get_state (model);
  gboolean has_phases = ds_document_get_kind (state->document) == DS_INPUT_LOG;
  DsRunRef ref = g_array_index (state->runs, DsRunRef, index);
  DsRun run = ds_view_model_get_run (model, ref);
  g_autofree char *group = get_group (run, has_phases);
  g_autofree char *above =
      index ? get_group (
          ds_view_model_get_run (model, g_array_index (state->runs, DsRunRef, index - 1)),
          has_phases)
            : NULL;
  g_autofree char *number = ref.is_stage ? g_strdup (" ") : g_strdup_printf ("%u", ref.index + 1);
  g_autofree char *size = run.n_nodes ? g_strdup_printf ("%u nodes", run.n_nodes) : NULL;
  const char *title = has_phases ? run.phase : run.block;
  ds_row_fill (DS_ROW (row), &(DsRowContent){
                                 .group = g_strcmp0 (group, above) != 0 ? group : NULL,
                                 .number = number,
                                 .title = *title       ? title
                                          : *run.title ? run.title
                                                       : "DAG",
                                 .badge = size,
                                 .style = ref.is_stage ? "stage" : "run",
                             });
}

static void
choose (gpointer data, guint index)
{
  ds_pane_do (data, "select-run", "u", index);
}

static void
on_filter_activated (DsRunsPane *self)
{
  choose (self, 0);
}

static void
update (DsPane *pane, const DsViewState *state, DsChanges changes)
{
  DsRunsPane *self = DS_RUNS_PANE (pane);
  if (state->runs_revision != self->revision)
    ds_row_list_scroll_to (self->list, 0);
  self->revision = state->runs_revision;
  ds_row_list_set_length (self->list, state->runs->len);
  ds_row_list_select (self->list, ds_view_model_get_run_row (ds_pane_get_model (self)));
}

static void
ds_runs_pane_class_init (DsRunsPaneClass *class)
{
  ds_pane_class_set_up (class, "panes/runs.ui", DS_CHANGED_RUNS, update);
  DS_BIND (class, DsRunsPane, filter);
  DS_BIND (class, DsRunsPane, list);
  DS_BIND_CALLBACK (class, on_filter_activated);
}

static void
ds_runs_pane_init (DsRunsPane *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  static const DsRows rows = { "Runs", ds_row_new, fill, choose };
  ds_row_list_set_up (self->list, &rows, self);
  ds_pane_bind_text (self, self->filter, "filter-runs");
}
