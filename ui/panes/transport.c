/* The buttons and the slider that move through the steps. */
#include "ui/panes/panes.h"

struct _DsTransportPane
{
  DsPane parent_instance;
  GtkButton *play;
  GtkRange *slider;
  GtkLabel *counter;
  GtkMenuButton *breakpoints;
};

G_DEFINE_FINAL_TYPE (DsTransportPane, ds_transport_pane, DS_TYPE_PANE)

static void
on_slid (DsTransportPane *self)
{
  ds_pane_do (self, "go-to", "u", (guint) (gtk_range_get_value (self->slider) + 0.5));
}

static void
update (DsPane *pane, const DsViewState *state, DsChanges changes)
{
  DsTransportPane *self = DS_TRANSPORT_PANE (pane);
  g_autofree char *counter = g_strdup_printf ("%u / %u", state->position, state->limit);
  gtk_label_set_text (self->counter, counter);
  gtk_label_set_width_chars (self->counter, 2 * g_snprintf (NULL, 0, "%u", state->limit) + 3);
  gtk_range_set_range (self->slider, 0, MAX (state->limit, 1));
  gtk_range_set_value (self->slider, state->position);
  gtk_widget_set_sensitive (GTK_WIDGET (self->slider), state->limit > 0);
  gtk_button_set_icon_name (self->play, state->playing ? "media-playback-pause-symbolic"
                                                       : "media-playback-start-symbolic");
  ds_widget_set_style (self->breakpoints, state->breakpoints->len > 0 ? "armed" : NULL);
}

void
ds_transport_pane_show_breakpoints (DsTransportPane *self)
{
  gtk_menu_button_popup (self->breakpoints);
}

static void
ds_transport_pane_class_init (DsTransportPaneClass *class)
{
  ds_pane_class_set_up (class, "panes/transport.ui", DS_CHANGED_POSITION | DS_CHANGED_BREAKPOINTS,
                        update);
  DS_BIND (class, DsTransportPane, play);
  DS_BIND (class, DsTransportPane, slider);
  DS_BIND (class, DsTransportPane, counter);
  DS_BIND (class, DsTransportPane, breakpoints);
  DS_BIND_CALLBACK (class, on_slid);
}

static void
ds_transport_pane_init (DsTransportPane *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
