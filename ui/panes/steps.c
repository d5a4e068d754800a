/* The steps, with their verdicts. */
#include "ui/panes/panes.h"

#include "ui/widgets/row-list.h"
#include "ui/widgets/row.h"

struct _DsStepsPane
{
  DsPane parent_instance;
  GtkDropDown *filter;
  GtkLabel *summary;
  DsRowList *list;
};

G_DEFINE_FINAL_TYPE (DsStepsPane, ds_steps_pane, DS_TYPE_PANE)

static void
fill_loop (DsStepsPane *self, DsRow *row)
{
  const DsViewState *state = ds_pane_get_state (self);
  gboolean unfolded = ds_view_model_get_flag (ds_pane_get_model (self), "unfold-loop");
  g_autofree char *sentence = ds_describe_end (state->trace);
  ds_row_fill (row, &(DsRowContent){ .number = unfolded ? "▾" : "▸",
                                     .title = "A loop",
                                     .subtitle = sentence,
                                     .style = "loop" });
}

static void
fill_step (const DsViewState *state, DsRow *row, const DsStepRow *place)
{
  guint index = place->position - 1;
  const DsStep *step = ds_trace_get_step (state->trace, index);
  const char *sentence = g_array_index (state->outline, DsOutlineRow, index).sentence;
  const DsCheck *check = index < state->checks->len ? state->checks->pdata[index] : NULL;
  const char *verdict = check ? ds_verdict_name (check->verdict) : NULL;
  g_autofree char *number = g_strdup_printf ("%u", place->position);
  g_autoptr (GString) subtitle = g_string_new (step->inferred ? "Inferred. " : "");
  g_string_append (subtitle, sentence);
  if (step->looks_like)
    g_string_append_printf (subtitle, "\nLooks like %s.", step->looks_like);
  ds_row_fill (row, &(DsRowContent){
                        .group = place->position == state->parting ? "Differs from here on" : NULL,
                        .number = number,
                        .title = step->rule,
                        .subtitle = subtitle->str,
                        .badge = verdict,
                        .badge_style = verdict,
                        .style = place->in_loop ? "in-loop" : NULL,
                    });
}

static void
fill (gpointer data, GtkWidget *row, guint index)
{
  const DsViewState *state = ds_pane_get_state (data);
  const DsStepRow *place = &g_array_index (state->steps, DsStepRow, index);
  if (place->is_loop)
    fill_loop (data, DS_ROW (row));
  else if (place->position > 0)
    fill_step (state, DS_ROW (row), place);
  else
    ds_row_fill (DS_ROW (row), &(DsRowContent){ .number = "0", .title = "The first DAG" });
}

static void
choose (gpointer data, guint index)
{
  DsStepRow place = g_array_index (ds_pane_get_state (data)->steps, DsStepRow, index);
  if (place.is_loop)
    ds_pane_do (data, "unfold-loop", NULL);
  ds_pane_do (data, "go-to", "u", place.position);
}

static char *
summarize (const DsViewState *state, gboolean checking)
{
  if (checking && state->checks->len < state->n_to_check)
    return g_strdup_printf ("Checking %u of %u", state->checks->len + 1, state->n_to_check);
  return g_strdup_printf ("%u %s", state->limit, state->limit == 1 ? "step" : "steps");
}

static void
update (DsPane *pane, const DsViewState *state, DsChanges changes)
{
  DsStepsPane *self = DS_STEPS_PANE (pane);
  DsViewModel *model = ds_pane_get_model (self);
  if (changes & (DS_CHANGED_STEPS | DS_CHANGED_VERDICTS))
    {
      g_autofree char *summary = summarize (state, ds_view_model_get_flag (model, "check-steps"));
      gtk_label_set_text (self->summary, summary);
      ds_row_list_set_length (self->list, state->steps->len);
    }
  ds_row_list_select (self->list, ds_view_model_get_step_row (model));
}

static void
ds_steps_pane_class_init (DsStepsPaneClass *class)
{
  ds_pane_class_set_up (class, "panes/steps.ui",
                        DS_CHANGED_STEPS | DS_CHANGED_POSITION | DS_CHANGED_VERDICTS, update);
  DS_BIND (class, DsStepsPane, filter);
  DS_BIND (class, DsStepsPane, summary);
  DS_BIND (class, DsStepsPane, list);
}

static void
ds_steps_pane_init (DsStepsPane *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  static const DsRows rows = { "Steps", ds_row_new, fill, choose };
  static const char *const filters[] = { "all",         "folded-load", "merged-stores",
                                         "moved-chain", "inferred",    "wrong",
                                         NULL };
  ds_row_list_set_up (self->list, &rows, self);
  ds_pane_bind_choice (self, self->filter, "filter-steps", filters);
}
