#include "ui/widgets/row.h"

#include "ui/widgets/pane.h"

struct _DsRow
{
  GtkBox parent_instance;
  GtkBox *body;
  GtkLabel *group;
  GtkLabel *number;
  GtkLabel *title;
  GtkLabel *subtitle;
  GtkLabel *badge;
};

G_DEFINE_FINAL_TYPE (DsRow, ds_row, GTK_TYPE_BOX)

GtkWidget *
ds_row_new (gpointer unused)
{
  return g_object_new (DS_TYPE_ROW, NULL);
}

void
ds_row_prepend (DsRow *self, GtkWidget *widget)
{
  gtk_box_prepend (self->body, widget);
}

void
ds_row_fill (DsRow *self, const DsRowContent *content)
{
  ds_label_show_text (self->group, content->group);
  ds_label_show_text (self->number, content->number);
  ds_label_show_text (self->title, content->title);
  ds_label_show_text (self->subtitle, content->subtitle);
  ds_label_show_text (self->badge, content->badge);
  ds_widget_set_style (self->badge, content->badge_style);
  ds_widget_set_style (self->body, content->style);
}

/* Either may be cut short. */
static gboolean
on_query_tooltip (DsRow *self, int x, int y, gboolean by_keyboard, GtkTooltip *tooltip)
{
  GtkLabel *const labels[] = { self->group, self->title, self->subtitle };
  g_autoptr (GString) text = g_string_new (NULL);
  for (guint i = 0; i < G_N_ELEMENTS (labels); i++)
    if (pango_layout_is_ellipsized (gtk_label_get_layout (labels[i])))
      g_string_append_printf (text, "%s\n", gtk_label_get_text (labels[i]));
  gtk_tooltip_set_text (tooltip, g_strchomp (text->str));
  return text->len > 0;
}

static void
ds_row_class_init (DsRowClass *class)
{
  gtk_widget_class_set_template_from_resource (GTK_WIDGET_CLASS (class),
                                               DS_UI_PREFIX "widgets/row.ui");
  DS_BIND (class, DsRow, body);
  DS_BIND (class, DsRow, group);
  DS_BIND (class, DsRow, number);
  DS_BIND (class, DsRow, title);
  DS_BIND (class, DsRow, subtitle);
  DS_BIND (class, DsRow, badge);
  DS_BIND_CALLBACK (class, on_query_tooltip);
}

static void
ds_row_init (DsRow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
