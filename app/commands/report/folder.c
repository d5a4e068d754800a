#include "app/commands/report/folder.h"

#include <errno.h>

#include "core/base/error.h"
#include "core/base/output.h"
#include "core/dag/dump.h"
#include "core/draw/export.h"
#include "core/explain/describe.h"
#include "core/trace/pass.h"

#define MODULE_NAME "reduced.ll"
/* Longer IR is only attached. */
#define MAX_QUOTED 8000
/* Above any counter, and within what -debug-counter takes. */
#define LAST_COUNTER "2000000000"

typedef struct
{
  const DsFault *fault;
  char *module;
  char *command;
  char *before;
  char *after;
  GString *counterexample;
} Parts;

static void
clear_parts (Parts *self)
{
  g_free (self->module);
  g_free (self->command);
  g_free (self->before);
  g_free (self->after);
  g_string_free (self->counterexample, TRUE);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Parts, clear_parts)

gboolean
ds_report_folder_check (const char *path, GError **error)
{
  if (!g_file_test (path, G_FILE_TEST_EXISTS))
    return TRUE;
  g_autoptr (GDir) folder = g_dir_open (path, 0, NULL);
  return (folder && !g_dir_read_name (folder))
         || ds_fail (error, "%s: this is there already; a report needs a new or empty folder",
                     path);
}

static void
append_argument (GString *out, const char *prefix, const char *value)
{
  if (!value)
    return;
  g_autofree char *argument = g_strconcat (prefix, value, NULL);
  g_autofree char *quoted = g_shell_quote (argument);
  gboolean is_plain = g_regex_match_simple ("^[-+=,.:/\\w]+\\z", argument, G_REGEX_RAW, 0);
  g_string_append_printf (out, " %s", is_plain ? argument : quoted);
}

/* The module names its triple. */
static char *
make_command (const DsOptions *options)
{
  gboolean has_level = FALSE;
  GString *out = g_string_new ("llc");
  append_argument (out, "-mcpu=", options->cpu);
  append_argument (out, "-mattr=", options->features);
  for (const char *const *flag = options->llc_flags; flag && *flag; flag++)
    {
      append_argument (out, "", *flag);
      has_level |= g_str_has_prefix (*flag, "-O");
    }
  g_string_append (out, has_level ? "" : " -O2");
  g_string_append (out, " " MODULE_NAME " -o -");
  return g_string_free (out, FALSE);
}

static void
reduce_dags (Parts *self, const DsCheckOptions *checking)
{
  const DsFault *fault = self->fault;
  const DsTraceInfo *info = ds_trace_get_info (fault->trace);
  g_autoptr (DsDag) before = ds_trace_get_dag (fault->trace, fault->step);
  g_autoptr (DsDag) after = ds_trace_get_dag (fault->trace, fault->step + 1);
  g_autoptr (DsDag) small_before = NULL;
  g_autoptr (DsDag) small_after = NULL;
  ds_check_reduce (before, after, info, checking, &small_before, &small_after);
  g_autoptr (DsCheck) check = ds_check_dags (small_before, small_after, info, checking);
  gboolean is_small = check->counterexample != NULL;
  if (!is_small)
    {
      ds_check_free (check);
      check = ds_check_step (fault->trace, fault->step, checking);
    }
  self->before = ds_dump_to_string (is_small ? small_before : before);
  self->after = ds_dump_to_string (is_small ? small_after : after);
  g_string_append_printf (self->counterexample, "%s\n", check->reason ? check->reason : "");
  if (check->counterexample)
    ds_counterexample_append (self->counterexample, check->counterexample,
                              is_small ? small_before : before, is_small ? small_after : after, "");
}

/* The fence outgrows any that the text holds. */
static void
append_block (GString *out, const char *heading, const char *language, const char *text)
{
  g_autoptr (GString) fence = g_string_new ("```");
  while (strstr (text, fence->str))
    g_string_append_c (fence, '`');
  g_string_append_printf (out, "\n%s\n\n%s%s\n%s%s%s\n", heading, fence->str, language, text,
                          g_str_has_suffix (text, "\n") ? "" : "\n", fence->str);
}

/* -debug-counter refuses a range that holds one number. */
static void
append_counter (GString *out, const Parts *self, guint64 counter)
{
  g_autoptr (GString) line = g_string_new (self->command);
  g_string_append (line, " -debug-counter=dagcombine=");
  if (counter == 1)
    g_string_append (line, "0:");
  else if (counter > 1)
    g_string_append_printf (line, "0-%" G_GUINT64_FORMAT ":", counter - 1);
  g_string_append_printf (line, "%" G_GUINT64_FORMAT "-" LAST_COUNTER, counter + 1);
  append_block (out, "This leaves out just that combine:", "sh", line->str);
}

static char *
make_origin (const DsStep *step)
{
  GString *out = g_string_new (NULL);
  for (guint i = 0; step->origin && i < step->origin->n_calls; i++)
    {
      const DsCall *call = &step->origin->calls[i];
      g_string_append_printf (out, "%s%s%s\n", call->function, call->location ? "  " : "",
                              call->location ? call->location : "");
    }
  return g_string_free (out, FALSE);
}

static char *
make_text (const Parts *self)
{
  const DsFault *fault = self->fault;
  const DsStep *step = ds_fault_get_step (fault);
  const DsTraceInfo *info = ds_trace_get_info (fault->trace);
  const char *triple = ds_facts_get_triple (info->facts);
  guint release = ds_facts_get_release (info->facts);
  GString *out = g_string_new (NULL);
  g_string_append_printf (out, "# [SelectionDAG] Wrong code from `%s`\n\n",
                          ds_fault_get_origin (fault));
  g_string_append_printf (out, "A step of the pass `%s` changes what its DAG computes",
                          ds_pass_name (info->pass));
  if (release)
    g_string_append_printf (out, ", in LLVM %u", release);
  if (triple)
    g_string_append_printf (out, ", for `%s`", triple);
  g_string_append (out, ".\n");

  if (self->module && strlen (self->module) <= MAX_QUOTED)
    append_block (out, "`" MODULE_NAME "`:", "llvm", self->module);
  if (self->module)
    append_block (out, "To reproduce:", "sh", self->command);
  if (self->module && step->has_counter)
    append_counter (out, self, step->counter);
  g_autofree char *origin = make_origin (step);
  if (*origin)
    append_block (out, "LLVM makes the step in these functions, innermost first:", "", origin);
  g_autoptr (DsDag) dag = ds_trace_get_dag (fault->trace, fault->step);
  g_autoptr (GString) text = g_string_new (NULL);
  ds_step_append_text (text, dag, step, fault->step + 1);
  append_block (out, "The step, which `step.svg` draws:", "", text->str);
  append_block (out, "Cut down to what matters, this DAG (`before.dag`)", "", self->before);
  append_block (out, "becomes this one (`after.dag`):", "", self->after);
  append_block (out, "They differ on this input:", "", self->counterexample->str);
  return g_string_free (out, FALSE);
}

gboolean
ds_report_folder_write (const char *path, const DsFault *fault, GBytes *module,
                        const DsOptions *options, const DsCheckOptions *checking, GError **error)
{
  g_auto (Parts) parts = {
    .fault = fault,
    .module =
        module ? g_strndup (g_bytes_get_data (module, NULL), g_bytes_get_size (module)) : NULL,
    .command = make_command (options),
    .counterexample = g_string_new (NULL),
  };
  reduce_dags (&parts, checking);
  g_autofree char *text = make_text (&parts);
  g_autofree char *origin = make_origin (ds_fault_get_step (fault));
  g_autofree char *script = g_strconcat (parts.command, "\n", NULL);
  const char *const files[][2] = {
    { "report.md", text },
    { MODULE_NAME, parts.module },
    { "command.sh", module ? script : NULL },
    { "before.dag", parts.before },
    { "after.dag", parts.after },
    { "counterexample.txt", parts.counterexample->str },
    { "origin.txt", *origin ? origin : NULL },
  };
  if (!ds_report_folder_check (path, error))
    return FALSE;
  if (g_mkdir_with_parents (path, 0777) != 0)
    return ds_fail (error, "%s: %s", path, g_strerror (errno));
  for (guint i = 0; i < G_N_ELEMENTS (files); i++)
    {
      g_autofree char *file = g_build_filename (path, files[i][0], NULL);
      if (files[i][1] && !ds_output_write (file, files[i][1], -1, error))
        return FALSE;
    }
  g_autofree char *picture = g_build_filename (path, "step.svg", NULL);
  DsExportOptions drawing = DS_EXPORT_OPTIONS_INIT;
  drawing.extent = DS_EXTENT_PAIR;
  drawing.position = fault->step + 1;
  return ds_export_to_file (fault->trace, &drawing, picture, NULL, error);
}
