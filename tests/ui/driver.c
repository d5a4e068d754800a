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
    WAIT_FOR (!ds_view_model_is_busy (self->model));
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
  self->model = ds_view_model_new (NULL);
  self->state = ds_view_model_get_state (self->model);
  self->said = g_string_new (NULL);
  ds_view_model_set_pace (self->model, 0);
  g_signal_connect_swapped (self->model, "message", G_CALLBACK (on_message), self);
  g_signal_connect_swapped (self->model, "confirm", G_CALLBACK (on_confirm), self);
  g_signal_connect_swapped (self->model, "closed", G_CALLBACK (on_closed), self);
  g_signal_connect_swapped (self->model, "copied", G_CALLBACK (on_copied), self);
}

static void
tear_down (Driver *self, gconstpointer unused)
{
  settle (self);
  ds_view_model_stop (self->model);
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
  return ds_trace_get_n_steps (self->state->trace);
}

const DsFact *
find_fact (const GPtrArray *facts, const char *part)
{
  g_autoptr (GString) all = g_string_new (NULL);
  for (guint i = 0; i < facts->len; i++)
    {
      const DsFact *fact = facts->pdata[i];
      g_string_append_printf (all, "%s: %s\n", fact->title ? fact->title : "", fact->text);
      if (strstr (all->str, part))
        return fact;
    }
  g_error ("'%s' is not among these facts:\n%s", part, all->str);
}
