#include "tests/ui/driver.h"

void
spin (gint64 limit, const char *awaited)
{
  if (g_get_monotonic_time () > limit)
    g_error ("gave up on %s", awaited);
  if (!g_main_context_iteration (NULL, FALSE))
    g_usleep (1000);
}

void
settle (Driver *self)
{
  do
    WAIT_FOR (!ds_model_is_busy (self->model));
  while (g_main_context_iteration (NULL, FALSE));
}

static void
on_message (Driver *self, const char *text)
{
  g_string_append_printf (self->said, "%s\n", text);
}

static void
on_confirm (Driver *self)
{
  on_message (self, "confirm");
}

static void
on_conflict (Driver *self)
{
  on_message (self, "conflict");
}

static void
on_closed (Driver *self)
{
  on_message (self, "closed");
}

static void
on_copied (Driver *self, const char *mime_type, GBytes *bytes)
{
  g_bytes_unref (self->copied);
  self->copied = g_bytes_ref (bytes);
}

static void
set_up (Driver *self, gconstpointer unused)
{
  self->model = ds_model_new (NULL);
  self->session = self->model->session;
  self->said = g_string_new (NULL);
  g_object_set (self->model->stepper, "pace", 0, NULL);
  g_signal_connect_swapped (self->model, "message", G_CALLBACK (on_message), self);
  g_signal_connect_swapped (self->model, "confirm", G_CALLBACK (on_confirm), self);
  g_signal_connect_swapped (self->model, "conflict", G_CALLBACK (on_conflict), self);
  g_signal_connect_swapped (self->model, "closed", G_CALLBACK (on_closed), self);
  g_signal_connect_swapped (self->model, "copied", G_CALLBACK (on_copied), self);
}

static void
tear_down (Driver *self, gconstpointer unused)
{
  settle (self);
  ds_model_stop (self->model);
  g_signal_handlers_disconnect_by_data (self->model, self);
  g_object_unref (self->model);
  g_string_free (self->said, TRUE);
  g_bytes_unref (self->copied);
}

void
add_driven_test (const char *path, void (*test) (Driver *self, gconstpointer unused))
{
  g_test_add (path, Driver, NULL, set_up, test, tear_down);
}

guint
count_steps (const Driver *self)
{
  return ds_timeline_get_n_steps (self->session->timeline);
}

gpointer
get_object (const Driver *self, const char *name, const char *property)
{
  g_autoptr (GObject) object = NULL;
  g_object_get (g_hash_table_lookup (self->model->parts, name), property, &object, NULL);
  return object;
}

DsRows *
get_rows (const Driver *self, const char *name)
{
  return get_object (self, name, "rows");
}

gboolean
tells (const Driver *self, const char *name, const char *property, const char *part)
{
  g_autofree char *text = NULL;
  g_object_get (g_hash_table_lookup (self->model->parts, name), property, &text, NULL);
  return text && strstr (text, part);
}

guint
find_row (DsRows *rows, const char *part)
{
  g_autoptr (GString) all = g_string_new (NULL);
  for (guint i = 0; i < rows->length; i++)
    {
      g_autoptr (DsRow) row = g_list_model_get_item (G_LIST_MODEL (rows), i);
      const char *const words[] = { row->group, row->title, row->badge, row->text, row->code };
      for (guint k = 0; k < G_N_ELEMENTS (words); k++)
        if (words[k])
          g_string_append_printf (all, "%s; ", words[k]);
      g_string_append_c (all, '\n');
      if (strstr (all->str, part))
        return i;
    }
  g_error ("'%s' is not among these rows:\n%s", part, all->str);
}

void
follow (Driver *self, DsRows *rows, guint index)
{
  g_autoptr (DsRow) row = g_list_model_get_item (G_LIST_MODEL (rows), index);
  g_assert_nonnull (row->action);
  g_autoptr (GVariant) parameter = row->parameter ? g_variant_ref (row->parameter) : NULL;
  g_action_group_activate_action (self->model->actions, row->action, parameter);
  settle (self);
}
