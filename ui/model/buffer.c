#include "ui/model/buffer.h"

#include "core/base/intern.h"

G_DEFINE_FINAL_TYPE (DsBuffer, ds_buffer, G_TYPE_OBJECT)

static const DsProperty properties[] = {
  DS_PROPERTY (DsBuffer, name),
  DS_PROPERTY (DsBuffer, text),
  DS_PROPERTY (DsBuffer, line),
  DS_PROPERTY (DsBuffer, editable),
  DS_PROPERTY (DsBuffer, modified),
  DS_PROPERTY (DsBuffer, diagnostics),
  { 0 },
};

static void
finalize (GObject *object)
{
  g_clear_pointer (&DS_BUFFER (object)->diagnostics, g_ptr_array_unref);
  ds_properties_clear (object, properties);
  G_OBJECT_CLASS (ds_buffer_parent_class)->finalize (object);
}

static void
ds_buffer_class_init (DsBufferClass *class)
{
  G_OBJECT_CLASS (class)->finalize = finalize;
  ds_properties_install (class, properties);
}

static void
ds_buffer_init (DsBuffer *self)
{
}

DsBuffer *
ds_buffer_new (void)
{
  return g_object_new (ds_buffer_get_type (), NULL);
}

void
ds_buffer_set_name (DsBuffer *self, const char *name)
{
  self->name = name ? ds_intern (name) : NULL;
  g_object_notify (G_OBJECT (self), "name");
}

void
ds_buffer_set_diagnostics (DsBuffer *self, GPtrArray *diagnostics)
{
  DS_REPLACE (self->diagnostics, diagnostics, g_ptr_array_unref);
  g_object_notify (G_OBJECT (self), "diagnostics");
}

void
ds_buffer_set (DsBuffer *self, const char *name, const char *text)
{
  ds_buffer_set_name (self, name);
  g_object_set (self, "text", text, "modified", FALSE, NULL);
  ds_buffer_set_diagnostics (self, NULL);
}
