/* Progress, and a way to cancel, for work that takes long enough to notice. */
#include "ui/panes/panes.h"

struct _DsProgressPane
{
  DsPane parent_instance;
  GtkWidget *card;
  GtkLabel *label;
  GtkProgressBar *bar;
  guint ticker;
  guint n_ticks;
};

G_DEFINE_FINAL_TYPE (DsProgressPane, ds_progress_pane, DS_TYPE_PANE)

#define TICK 150
#define TICKS_BEFORE_SHOWING 3

static gboolean
tick (gpointer data)
{
  DsProgressPane *self = data;
  const DsViewState *state = ds_pane_get_state (self);
  gboolean is_reading = state->loading && state->progress < 1;
  gtk_label_set_text (self->label, is_reading ? "Reading…" : "Making the steps…");
  if (is_reading && state->progress >= 0)
    gtk_progress_bar_set_fraction (self->bar, state->progress);
  else
    gtk_progress_bar_pulse (self->bar);
  gtk_widget_set_visible (self->card, ++self->n_ticks >= TICKS_BEFORE_SHOWING);
  return G_SOURCE_CONTINUE;
}

static void
update (DsPane *pane, const DsViewState *state, DsChanges changes)
{
  DsProgressPane *self = DS_PROGRESS_PANE (pane);
  if (!state->loading && !state->working)
    {
      g_clear_handle_id (&self->ticker, g_source_remove);
      gtk_widget_set_visible (self->card, FALSE);
      self->n_ticks = 0;
    }
  else if (!self->ticker)
    self->ticker = g_timeout_add (TICK, tick, self);
}

static void
unmap (GtkWidget *widget)
{
  g_clear_handle_id (&DS_PROGRESS_PANE (widget)->ticker, g_source_remove);
  GTK_WIDGET_CLASS (ds_progress_pane_parent_class)->unmap (widget);
}

static void
ds_progress_pane_class_init (DsProgressPaneClass *class)
{
  GTK_WIDGET_CLASS (class)->unmap = unmap;
  ds_pane_class_set_up (class, "panes/progress.ui", DS_CHANGED_PROGRESS, update);
  DS_BIND (class, DsProgressPane, card);
  DS_BIND (class, DsProgressPane, label);
  DS_BIND (class, DsProgressPane, bar);
}

static void
ds_progress_pane_init (DsProgressPane *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
