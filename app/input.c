#include "app/input.h"

#include <stdio.h>

#include "app/command.h"
#include "core/base/error.h"
#include "core/base/text.h"

DsInput *
ds_input_new (void)
{
  return g_new0 (DsInput, 1);
}

void
ds_input_free (DsInput *self)
{
  g_clear_pointer (&self->runs, g_array_unref);
  g_clear_pointer (&self->document, ds_document_unref);
  g_clear_pointer (&self->options.catalogue, ds_catalogue_unref);
  g_strfreev ((GStrv) self->options.clang_flags);
  g_strfreev (self->arguments);
  g_strfreev (self->rule_files);
  g_strfreev (self->disabled);
  g_free (self->run);
  g_free (self);
}

static const char *
get_command_name (void)
{
  return g_get_prgname () ? g_get_prgname () : "dagscope";
}

static gboolean fail_usage (GError **error, const char *format, ...) G_GNUC_PRINTF (2, 3);

static gboolean
fail_usage (GError **error, const char *format, ...)
{
  va_list arguments;
  va_start (arguments, format);
  g_autofree char *cause = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  g_set_error (error, DS_ERROR, DS_ERROR_USAGE, "%s: %s", get_command_name (), cause);
  return FALSE;
}

static gboolean
check_arguments (const DsInput *self, const char *usage, GError **error)
{
  g_auto (GStrv) names = ds_text_split_words (usage);
  guint count = g_strv_length (self->arguments);
  if (count > g_strv_length (names))
    return fail_usage (error, "'%s' is one argument too many; see --help",
                       self->arguments[g_strv_length (names)]);
  if (names[count] && names[count][0] != '[')
    return fail_usage (error, "%s is missing; see --help", names[count]);
  return TRUE;
}

static gboolean
replace_catalogue (DsInput *self, DsCatalogue *catalogue)
{
  if (!catalogue)
    return FALSE;
  ds_catalogue_unref (self->options.catalogue);
  self->options.catalogue = catalogue;
  return TRUE;
}

static gboolean
load_catalogue (DsInput *self, GError **error)
{
  self->options.catalogue = ds_catalogue_ref (ds_catalogue_get_default ());
  for (char **path = self->rule_files; path && *path; path++)
    {
      g_autofree char *text = ds_text_load (*path, error);
      if (!text
          || !replace_catalogue (self, ds_catalogue_with_rules (self->options.catalogue, *path,
                                                                text, strlen (text), error)))
        return FALSE;
    }
  if (!self->disabled
      || replace_catalogue (self, ds_catalogue_with_disabled (self->options.catalogue,
                                                              (const char *const *) self->disabled,
                                                              error)))
    return TRUE;
  g_prefix_error (error, "%s: --disable: ", get_command_name ());
  return FALSE;
}

/* Returns: (transfer full): the arguments before any "--". Those after it are clang's. */
static GStrv
split_off_flags (DsInput *self, int argc, char **argv)
{
  g_autoptr (GStrvBuilder) ours = g_strv_builder_new ();
  g_autoptr (GStrvBuilder) flags = NULL;
  for (int i = 0; i < argc; i++)
    if (!flags && strcmp (argv[i], "--") == 0)
      flags = g_strv_builder_new ();
    else
      g_strv_builder_add (flags ? flags : ours, argv[i]);
  self->options.clang_flags = flags ? (const char *const *) g_strv_builder_end (flags) : NULL;
  return g_strv_builder_end (ours);
}

gboolean
ds_input_parse (DsInput *self, const char *usage, const char *summary, const GOptionEntry *entries,
                int argc, char **argv, GError **error)
{
  g_autofree char *target = NULL;
  g_autofree char *level = NULL;
  /* Titles are UTF-8 whatever the locale, so --run takes its bytes as they come, as a path does. */
  const GOptionEntry common[] = {
    { "target", 0, 0, G_OPTION_ARG_FILENAME, &target,
      "x86_64, aarch64, riscv64, powerpc64 or a target file", "NAME|FILE" },
    { "level", 0, 0, G_OPTION_ARG_STRING, &level, "Combine as before or after legalization",
      "early|late" },
    { "run", 0, 0, G_OPTION_ARG_FILENAME, &self->run, "Take just this run, or this function's runs",
      "N|NAME" },
    { "rules", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &self->rule_files, "Add the rules in this file",
      "FILE" },
    { "disable", 0, 0, G_OPTION_ARG_STRING_ARRAY, &self->disabled, "Switch a combine off", "RULE" },
    G_OPTION_ENTRY_NULL,
  };
  g_autoptr (GOptionContext) context = g_option_context_new (usage);
  g_option_context_set_summary (context, summary);
  if (strstr (usage, "FILE"))
    g_option_context_set_description (context,
                                      "FILE is a DAG dump, an llc -debug log, a saved trace, C or "
                                      "LLVM IR.\n- is standard input. Flags after -- go to clang.");
  if (entries)
    g_option_context_add_main_entries (context, entries, NULL);
  g_option_context_add_main_entries (context, common, NULL);

  g_auto (GStrv) arguments = split_off_flags (self, argc, argv);
  g_autoptr (GError) fault = NULL;
  if (!g_option_context_parse_strv (context, &arguments, &fault))
    return fail_usage (error, "%s; see --help", fault->message);
  self->arguments = g_strdupv (arguments + (arguments[0] != NULL));
  if (!check_arguments (self, usage, error))
    return FALSE;
  self->options.has_level = level != NULL;
  if (level && !ds_level_parse (level, &self->options.level))
    return fail_usage (error, "--level takes early or late, not '%s'", level);
  if (target && !(self->options.target = ds_target_load (target, error)))
    return FALSE;
  return load_catalogue (self, error);
}

static void
print_note (const char *text)
{
  fflush (stdout);
  fprintf (stderr, "%s\n", text);
}

static GArray *
list_all_runs (DsDocument *document)
{
  GArray *runs = g_array_new (FALSE, FALSE, sizeof (guint));
  for (guint i = 0, n_runs = ds_document_get_n_runs (document); i < n_runs; i++)
    g_array_append_val (runs, i);
  return runs;
}

gboolean
ds_input_index (DsInput *self, GError **error)
{
  self->document = ds_document_new_for_path (self->arguments[0], &self->options);
  if (!ds_document_index (self->document, NULL, error))
    return FALSE;
  g_auto (GStrv) warnings = ds_document_get_warnings (self->document);
  for (char **warning = warnings; *warning; warning++)
    print_note (*warning);
  self->runs = self->run ? ds_document_find_runs (self->document, self->run, error)
                         : list_all_runs (self->document);
  return self->runs != NULL;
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
  DsInputKind kind = ds_document_get_kind (self->document);
  if ((kind == DS_INPUT_LOG || kind == DS_INPUT_TRACE) && (self->rule_files || self->disabled))
    print_note ("These steps are replayed, so --rules and --disable do not change them.");
  return TRUE;
}

static DsTrace *
get_trace (DsInput *self, guint index, DsDetail detail, GError **error)
{
  DsTrace *trace = ds_document_get_trace (self->document, index, detail, NULL, error);
  const GPtrArray *warnings = trace ? ds_trace_get_warnings (trace) : NULL;
  for (guint i = 0; warnings && i < warnings->len; i++)
    print_note (warnings->pdata[i]);
  return trace;
}

int
ds_input_for_each (DsInput *self, DsDetail detail, DsRunFunc func, gpointer data)
{
  int status = DS_EXIT_SUCCESS;
  for (guint i = 0; i < self->runs->len && !ferror (stdout); i++)
    {
      guint index = g_array_index (self->runs, guint, i);
      g_autoptr (GError) error = NULL;
      g_autoptr (DsTrace) trace = get_trace (self, index, detail, &error);
      if (!trace || !func (self, index, trace, data, &error))
        status = ds_command_fail (error);
    }
  return status;
}

DsTrace *
ds_input_get_only_trace (DsInput *self, DsDetail detail, GError **error)
{
  guint first = g_array_index (self->runs, guint, 0);
  if (self->runs->len == 1)
    return get_trace (self, first, detail, error);
  g_set_error (error, DS_ERROR, DS_ERROR_USAGE,
               "%s: %u runs %s; pick one, as with --run %u ('dagscope list' shows them)",
               ds_document_get_name (self->document), self->runs->len,
               self->run ? "have that name" : "are here", first + 1);
  return NULL;
}

gboolean
ds_input_parse_step (const char *text, const DsTrace *trace, guint *position, GError **error)
{
  guint n_steps = ds_trace_get_n_steps (trace);
  guint64 number = text ? n_steps : 0;
  if (text && strcmp (text, "last") != 0
      && !g_ascii_string_to_unsigned (text, 10, 0, n_steps, &number, NULL))
    return fail_usage (error, "--step takes 'last' or a number from 0 to %u, not '%s'", n_steps,
                       text);
  *position = number;
  return TRUE;
}
