/* The bars above the picture. */
#include "ui/panes/panes.h"

#include "ui/widgets/facts.h"

struct _DsNoticesPane
{
  DsPane parent_instance;
  GtkBox *bars;
  GPtrArray *shown;
};

G_DEFINE_FINAL_TYPE (DsNoticesPane, ds_notices_pane, DS_TYPE_PANE)

static void
update (DsPane *pane, const DsViewState *state, DsChanges changes)
{
  DsNoticesPane *self = DS_NOTICES_PANE (pane);
  if (state->notices == self->shown)
    return;
  g_clear_pointer (&self->shown, g_ptr_array_unref);
  self->shown = g_ptr_array_ref (state->notices);
  for (GtkWidget *bar; (bar = gtk_widget_get_first_child (GTK_WIDGET (self->bars)));)
    gtk_box_remove (self->bars, bar);
  for (guint i = 0; i < state->notices->len; i++)
    gtk_box_append (self->bars, ds_notice_new (state->notices->pdata[i]));
}

static void
finalize (GObject *object)
{
  g_clear_pointer (&DS_NOTICES_PANE (object)->shown, g_ptr_array_unref);
  G_OBJECT_CLASS (ds_notices_pane_parent_class)->finalize (object);
}

static void
ds_notices_pane_class_init (DsNoticesPaneClass *class)
{
  G_OBJECT_CLASS (class)->finalize = finalize;
  ds_pane_class_set_up (class, "panes/notices.ui", DS_CHANGED_NOTICES, update);
  DS_BIND (class, DsNoticesPane, bars);
}

static void
ds_notices_pane_init (DsNoticesPane *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
