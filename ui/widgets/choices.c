#include "ui/widgets/choices.h"

#include "ui/model/properties.h"

struct _DsChoices
{
  GtkBox parent_instance;
  char *action;
  char *choices;
};

G_DEFINE_FINAL_TYPE (DsChoices, ds_choices, GTK_TYPE_BOX)

static const DsProperty properties[] = { DS_PROPERTY (DsChoices, action),
                                         DS_PROPERTY (DsChoices, choices),
                                         { 0 } };

static void
fill (DsChoices *self)
{
  if (!self->action || !self->choices || gtk_widget_get_first_child (GTK_WIDGET (self)))
    return;
  g_auto (GStrv) choices = g_strsplit (self->choices, ", ", -1);
  for (GStrv choice = choices; *choice; choice++)
    {
      g_auto (GStrv) parts = g_strsplit (*choice, "=", 2);
      gtk_box_append (GTK_BOX (self),
                      g_object_new (GTK_TYPE_TOGGLE_BUTTON, "label", parts[1], "action-target",
                                    g_variant_new_string (parts[0]), "action-name", self->action,
                                    NULL));
    }
}

static void
finalize (GObject *self)
{
  ds_properties_clear (self, properties);
  G_OBJECT_CLASS (ds_choices_parent_class)->finalize (self);
}

static void
ds_choices_class_init (DsChoicesClass *class)
{
  G_OBJECT_CLASS (class)->finalize = finalize;
  ds_properties_install (class, properties);
}

static void
ds_choices_init (DsChoices *self)
{
  g_signal_connect (self, "notify", G_CALLBACK (fill), NULL);
}
