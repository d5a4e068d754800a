/* Opens a command's input, and goes through the passes that its options choose. */
#include "app/input.h"

#include <stdio.h>

#include "app/command.h"
#include "core/base/error.h"

static void
print_note (const char *text)
{
  fflush (stdout);
  fprintf (stderr, "%s\n", text);
}

DsDocument *
ds_input_open_other (DsInput *self, const char *path, GError **error)
{
  g_autoptr (DsDocument) document = ds_document_new_for_path (path, &self->options);
  if (!ds_document_index (document, NULL, error))
    return NULL;
  g_auto (GStrv) warnings = ds_document_get_warnings (document);
  for (char **warning = warnings; *warning; warning++)
    print_note (*warning);
  return g_steal_pointer (&document);
}

static void
choose (DsInput *self, DsPassId id)
{
  const DsPassId *last =
      self->passes->len > 0 ? &g_array_index (self->passes, DsPassId, self->passes->len - 1) : NULL;
  if (!last || last->block != id.block || last->pass != id.pass)
    g_array_append_val (self->passes, id);
}

static void
choose_from_run (DsInput *self, guint run)
{
  DsPassId id = ds_document_get_run (self->document, run).id;
  if (self->has_pass && !ds_document_find_pass (self->document, run, self->pass, &id))
    return;
  choose (self, id);
  if (self->all_passes && !self->has_pass)
    for (guint n = ds_document_count_following (self->document, run); n > 0; n--)
      choose (self, (DsPassId){ id.block, ++id.pass });
}

static gboolean
choose_passes (DsInput *self, GError **error)
{
  g_autoptr (GArray) runs = NULL;
  if (self->run && !(runs = ds_document_find_runs (self->document, self->run, error)))
    return FALSE;
  self->passes = g_array_new (FALSE, FALSE, sizeof (DsPassId));
  for (guint i = 0, n = runs ? runs->len : ds_document_get_n_runs (self->document); i < n; i++)
    choose_from_run (self, runs ? g_array_index (runs, guint, i) : i);
  if (self->passes->len > 0)
    return TRUE;
  gboolean can_record = ds_document_get_kind (self->document) == DS_INPUT_SOURCE
                        && self->options.engine != DS_ENGINE_LLVM;
  g_set_error (error, DS_ERROR, DS_ERROR_USAGE, "%s: no %s pass %s; %s",
               ds_document_get_name (self->document), ds_pass_name (self->pass),
               runs ? "follows that run" : "is here",
               can_record ? "--engine llvm records every pass" : "'dagscope list' shows them");
  return FALSE;
}

gboolean
ds_input_index (DsInput *self, GError **error)
{
  self->document = ds_input_open_other (self, self->arguments[0], error);
  return self->document && choose_passes (self, error);
}

gboolean
ds_input_adopt (DsInput *self, DsDocument *document, GError **error)
{
  self->document = document;
  return ds_document_index (document, NULL, error) && choose_passes (self, error);
}

gboolean
ds_input_open (DsInput *self, GError **error)
{
  if (!ds_input_index (self, error))
    return FALSE;
  const char *how = NULL;
  ds_document_get_target (self->document, &how);
  if (how)
    print_note (how);
  if (!ds_document_get_run (self->document, 0).needs_combining
      && (self->rule_files || self->disabled))
    print_note ("These steps are not made now, so --rules and --disable do not change them.");
  return TRUE;
}

static DsTrace *
get_trace (DsInput *self, DsPassId id, DsDetail detail, GError **error)
{
  gboolean is_limited = self->step_help && self->step < G_MAXUINT - self->steps_ahead;
  DsTrace *trace = ds_document_get_first_steps (
      self->document, id, detail, is_limited ? self->step + self->steps_ahead : G_MAXUINT, NULL,
      error);
  const GPtrArray *warnings = trace ? ds_trace_get_warnings (trace) : NULL;
  for (guint i = 0; warnings && i < warnings->len; i++)
    print_note (warnings->pdata[i]);
  return trace;
}

int
ds_input_for_each (DsInput *self, DsDetail detail, DsPassFunc func, gpointer data)
{
  int status = DS_EXIT_SUCCESS;
  for (guint i = 0; i < self->passes->len && !ferror (stdout); i++)
    {
      DsPassEntry entry =
          ds_document_get_pass (self->document, g_array_index (self->passes, DsPassId, i));
      g_autoptr (GError) error = NULL;
      g_autoptr (DsTrace) trace = get_trace (self, entry.id, detail, &error);
      if (!trace || !func (self, &entry, trace, data, &error))
        status = ds_command_fail (error);
    }
  return status;
}

DsTrace *
ds_input_get_only_trace (DsInput *self, DsDetail detail, guint *position, GError **error)
{
  DsPassId first = g_array_index (self->passes, DsPassId, 0);
  if (self->all_passes)
    {
      ds_fail_usage (error, "this takes one pass, so --pass cannot be 'all'");
      return NULL;
    }
  if (self->passes->len > 1)
    {
      g_set_error (error, DS_ERROR, DS_ERROR_USAGE,
                   "%s: %u %s %s; pick one, as with --run %u ('dagscope list' shows them)",
                   ds_document_get_name (self->document), self->passes->len,
                   self->has_pass ? "such passes" : "runs",
                   self->run ? "have that name" : "are here",
                   ds_document_get_pass (self->document, first).run + 1);
      return NULL;
    }
  g_autoptr (DsTrace) trace = get_trace (self, first, detail, error);
  if (!trace || !ds_input_check_step (self, trace, error))
    return NULL;
  *position = MIN (self->step, ds_trace_get_n_steps (trace));
  return g_steal_pointer (&trace);
}

gboolean
ds_input_check_step (const DsInput *self, const DsTrace *trace, GError **error)
{
  guint n_steps = ds_trace_get_n_steps (trace);
  return self->step_choice != DS_STEP_NUMBER || self->step <= n_steps
         || ds_fail_usage (error, "--step takes 'last' or a number from 0 to %u, not '%u'", n_steps,
                           self->step);
}
