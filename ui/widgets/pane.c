#include "ui/widgets/pane.h"

typedef struct
{
  GtkWidget *widget;
  const char *action;
  const char *const *choices; /* NULL for an entry. */
} Binding;

typedef struct
{
  DsViewModel *model;
  DsChanges missed;
  gboolean updating;
  GArray *bindings;
} DsPanePrivate;

G_DEFINE_ABSTRACT_TYPE_WITH_PRIVATE (DsPane, ds_pane, GTK_TYPE_BOX)

static void
update_binding (const Binding *binding, const char *choice)
{
  for (guint i = 0; binding->choices && binding->choices[i]; i++)
    if (g_str_equal (binding->choices[i], choice))
      gtk_drop_down_set_selected (GTK_DROP_DOWN (binding->widget), i);
  if (!binding->choices
      && !g_str_equal (gtk_editable_get_text (GTK_EDITABLE (binding->widget)), choice))
    gtk_editable_set_text (GTK_EDITABLE (binding->widget), choice);
}

static void
on_changed (DsPane *self, DsChanges changes)
{
  DsPanePrivate *priv = ds_pane_get_instance_private (self);
  DsPaneClass *class = DS_PANE_GET_CLASS (self);
  priv->missed |= changes & class->watched;
  if (!gtk_widget_get_mapped (GTK_WIDGET (self)) || priv->updating)
    return;
  priv->updating = TRUE;
  for (guint i = 0; i < priv->bindings->len; i++)
    {
      const Binding *binding = &g_array_index (priv->bindings, Binding, i);
      update_binding (binding, ds_view_model_get_choice (priv->model, binding->action));
    }
  DsChanges missed = priv->missed;
  priv->missed = 0;
  if (missed)
    class->update (self, ds_view_model_get_state (priv->model), missed);
  priv->updating = FALSE;
}

static void
map (GtkWidget *widget)
{
  DsPane *self = DS_PANE (widget);
  DsPanePrivate *priv = ds_pane_get_instance_private (self);
  if (!priv->model)
    {
      priv->model = g_object_get_data (G_OBJECT (gtk_widget_get_root (widget)), "view-model");
      priv->missed = DS_PANE_GET_CLASS (self)->watched;
      g_signal_connect_object (priv->model, "changed", G_CALLBACK (on_changed), self,
                               G_CONNECT_SWAPPED);
    }
  GTK_WIDGET_CLASS (ds_pane_parent_class)->map (widget);
  on_changed (self, 0);
}

static void
finalize (GObject *object)
{
  DsPanePrivate *priv = ds_pane_get_instance_private (DS_PANE (object));
  g_array_unref (priv->bindings);
  G_OBJECT_CLASS (ds_pane_parent_class)->finalize (object);
}

static void
ds_pane_class_init (DsPaneClass *class)
{
  G_OBJECT_CLASS (class)->finalize = finalize;
  GTK_WIDGET_CLASS (class)->map = map;
}

static void
ds_pane_init (DsPane *self)
{
  DsPanePrivate *priv = ds_pane_get_instance_private (self);
  priv->bindings = g_array_new (FALSE, FALSE, sizeof (Binding));
  gtk_orientable_set_orientation (GTK_ORIENTABLE (self), GTK_ORIENTATION_VERTICAL);
}

void
ds_pane_class_set_up (gpointer class, const char *template, DsChanges watched,
                      void (*update) (DsPane *, const DsViewState *, DsChanges))
{
  g_autofree char *path = g_strconcat (DS_UI_PREFIX, template, NULL);
  gtk_widget_class_set_template_from_resource (GTK_WIDGET_CLASS (class), path);
  DS_PANE_CLASS (class)->watched = watched;
  DS_PANE_CLASS (class)->update = update;
}

void
ds_panes_use_model (GtkRoot *root, DsViewModel *model)
{
  g_object_set_data (G_OBJECT (root), "view-model", model);
}

DsViewModel *
ds_pane_get_model (gpointer self)
{
  return ((DsPanePrivate *) ds_pane_get_instance_private (self))->model;
}

const DsViewState *
ds_pane_get_state (gpointer self)
{
  return ds_view_model_get_state (ds_pane_get_model (self));
}

void
ds_pane_do (gpointer self, const char *action, const char *format, ...)
{
  DsPanePrivate *priv = ds_pane_get_instance_private (self);
  if (priv->updating || !gtk_widget_get_mapped (self))
    return;
  va_list arguments;
  va_start (arguments, format);
  GVariant *parameter = format ? g_variant_new_va (format, NULL, &arguments) : NULL;
  va_end (arguments);
  g_action_group_activate_action (ds_view_model_get_actions (priv->model), action, parameter);
}

static void
on_bound_widget_changed (GtkWidget *widget, GParamSpec *pspec, DsPane *self)
{
  DsPanePrivate *priv = ds_pane_get_instance_private (self);
  for (guint i = 0; i < priv->bindings->len; i++)
    {
      const Binding *binding = &g_array_index (priv->bindings, Binding, i);
      if (binding->widget == widget)
        ds_pane_do (self, binding->action, "s",
                    binding->choices
                        ? binding->choices[gtk_drop_down_get_selected (GTK_DROP_DOWN (widget))]
                        : gtk_editable_get_text (GTK_EDITABLE (widget)));
    }
}

static void
add_binding (DsPane *self, const char *signal, Binding binding)
{
  DsPanePrivate *priv = ds_pane_get_instance_private (self);
  g_array_append_val (priv->bindings, binding);
  g_signal_connect_object (binding.widget, signal, G_CALLBACK (on_bound_widget_changed), self, 0);
}

void
ds_pane_bind_choice (gpointer self, GtkDropDown *drop_down, const char *action,
                     const char *const *choices)
{
  add_binding (self, "notify::selected", (Binding){ GTK_WIDGET (drop_down), action, choices });
}

void
ds_pane_bind_text (gpointer self, GtkEditable *entry, const char *action)
{
  add_binding (self, "notify::text", (Binding){ GTK_WIDGET (entry), action });
}

void
ds_widget_set_style (gpointer widget, const char *style)
{
  const char *old = g_object_get_data (widget, "style");
  if (g_strcmp0 (old, style) == 0)
    return;
  if (old)
    gtk_widget_remove_css_class (widget, old);
  if (style)
    gtk_widget_add_css_class (widget, style);
  g_object_set_data (widget, "style", (gpointer) g_intern_string (style));
}

void
ds_label_show_text (GtkLabel *label, const char *text)
{
  g_autofree char *valid = g_utf8_make_valid (text ? text : "", -1);
  gtk_label_set_text (label, valid);
  gtk_widget_set_visible (GTK_WIDGET (label), *valid != '\0');
}
