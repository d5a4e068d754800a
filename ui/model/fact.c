#include "ui/model/fact.h"

static void
free_fact (gpointer data)
{
  DsFact *self = data;
  g_free (self->title);
  g_free (self->text);
  g_clear_pointer (&self->parameter, g_variant_unref);
  g_free (self);
}

GPtrArray *
ds_facts_new (void)
{
  return g_ptr_array_new_with_free_func (free_fact);
}

DsFact *
ds_facts_add (GPtrArray *facts, DsFactStyle style, const char *title, const char *format, ...)
{
  va_list arguments;
  va_start (arguments, format);
  g_autofree char *text = g_strdup_vprintf (format, arguments);
  va_end (arguments);

  DsFact *fact = g_new0 (DsFact, 1);
  fact->style = style;
  fact->title = title ? g_utf8_make_valid (title, -1) : NULL;
  fact->text = g_utf8_make_valid (text, -1);
  g_ptr_array_add (facts, fact);
  return fact;
}

void
ds_facts_add_heading (GPtrArray *facts, const char *heading)
{
  ds_facts_add (facts, DS_FACT_HEADING, NULL, "%s", heading);
}

void
ds_fact_link (DsFact *self, const char *button, const char *action, GVariant *parameter)
{
  self->button = button;
  self->action = action;
  self->parameter = parameter ? g_variant_ref_sink (parameter) : NULL;
}
