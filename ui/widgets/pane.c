#include "ui/widgets/pane.h"

#include "core/base/text.h"

struct _DsPane
{
  AdwBin parent_instance;
  DsModel *model;
  char *template;
};

G_DEFINE_FINAL_TYPE (DsPane, ds_pane, ADW_TYPE_BIN)

static const struct
{
  const char *template;
  void (*set_up) (DsPane *self, DsModel *model);
} panes[] = {
  { "flow", ds_flow_pane_set_up },       { "frame", ds_frame_pane_set_up },
  { "lesson", ds_lesson_pane_set_up },   { "picture", ds_picture_pane_set_up },
  { "welcome", ds_welcome_pane_set_up },
};

gpointer
ds_widget_find (gpointer root, const char *id)
{
  if (g_strcmp0 (gtk_buildable_get_buildable_id (root), id) == 0)
    return root;
  gpointer found = NULL;
  for (GtkWidget *child = gtk_widget_get_first_child (root); child && !found;
       child = gtk_widget_get_next_sibling (child))
    found = ds_widget_find (child, id);
  return found;
}

void
ds_widget_do (gpointer widget, const char *action, GVariant *parameter)
{
  g_autofree char *name = g_strconcat ("dag.", action, NULL);
  g_autoptr (GVariant) held = parameter ? g_variant_ref_sink (parameter) : NULL;
  gtk_widget_activate_action_variant (widget, name, held);
}

/* An entry has no action of its own, so its name stands for one. */
static void
do_name (GtkWidget *entry)
{
  ds_widget_do (entry, gtk_widget_get_name (entry), NULL);
}

static void
close_popover (GtkWidget *button)
{
  gtk_popover_popdown (GTK_POPOVER (gtk_widget_get_ancestor (button, GTK_TYPE_POPOVER)));
}

static void
fill (DsPane *self)
{
  DsModel *model = self->model;
  if (!model || !self->template)
    return;
  g_autoptr (GtkBuilder) builder = gtk_builder_new ();
  gtk_builder_cscope_add_callback (gtk_builder_get_scope (builder), do_name);
  gtk_builder_cscope_add_callback (gtk_builder_get_scope (builder), close_popover);
  gtk_builder_set_current_object (builder, G_OBJECT (self));
  gtk_builder_expose_object (builder, "model", G_OBJECT (model));
  GHashTableIter parts;
  g_hash_table_iter_init (&parts, model->parts);
  for (gpointer name, part; g_hash_table_iter_next (&parts, &name, &part);)
    gtk_builder_expose_object (builder, name, part);

  g_autofree char *path = g_strdup_printf (DS_UI_PREFIX "panes/%s.ui", self->template);
  g_autoptr (GError) error = NULL;
  gtk_builder_add_from_resource (builder, path, &error);
  g_assert_no_error (error);
  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (gtk_builder_get_object (builder, "pane")));
  for (guint i = 0; i < G_N_ELEMENTS (panes); i++)
    if (g_str_equal (panes[i].template, self->template))
      panes[i].set_up (self, self->model);
}

static const DsProperty properties[] = {
  { "model", G_TYPE_OBJECT, offsetof (DsPane, model) },
  DS_PROPERTY (DsPane, template),
  { 0 },
};

static void
finalize (GObject *self)
{
  ds_properties_clear (self, properties);
  G_OBJECT_CLASS (ds_pane_parent_class)->finalize (self);
}

static void
holds_anything (const GValue *from, GValue *to)
{
  const char *pointer = g_value_peek_pointer (from);
  g_value_set_boolean (to, pointer && (!G_VALUE_HOLDS_STRING (from) || *pointer));
}

static void
split_words (const GValue *from, GValue *to)
{
  g_value_take_boxed (
      to, ds_text_split_words (g_value_get_string (from) ? g_value_get_string (from) : ""));
}

static void
ds_pane_class_init (DsPaneClass *class)
{
  G_OBJECT_CLASS (class)->finalize = finalize;
  ds_properties_install (class, properties);
  g_value_register_transform_func (G_TYPE_STRING, G_TYPE_BOOLEAN, holds_anything);
  g_value_register_transform_func (G_TYPE_OBJECT, G_TYPE_BOOLEAN, holds_anything);
  g_value_register_transform_func (G_TYPE_POINTER, G_TYPE_BOOLEAN, holds_anything);
  g_value_register_transform_func (G_TYPE_STRING, G_TYPE_STRV, split_words);
}

static void
ds_pane_init (DsPane *self)
{
  g_signal_connect (self, "notify::model", G_CALLBACK (fill), NULL);
  g_signal_connect (self, "notify::template", G_CALLBACK (fill), NULL);
}
