/* Reads the options that all commands share. */
#include "app/input.h"

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/meanings/example.h"

#define OPTION_WIDTH 21

DsInput *
ds_input_new (void)
{
  return g_new0 (DsInput, 1);
}

void
ds_input_free (DsInput *self)
{
  g_clear_pointer (&self->passes, g_array_unref);
  g_clear_pointer (&self->document, ds_document_unref);
  g_clear_pointer (&self->options.catalogue, ds_catalogue_unref);
  ds_options_clear (&self->options);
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

gboolean
ds_fail_usage (GError **error, const char *format, ...)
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
    return ds_fail_usage (error, "'%s' is one argument too many; see --help",
                          self->arguments[g_strv_length (names)]);
  if (names[count] && names[count][0] != '[')
    return ds_fail_usage (error, "%s is missing; see --help", names[count]);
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

static gboolean
load_meanings (char **paths, GError **error)
{
  for (char **path = paths; path && *path; path++)
    {
      g_autofree char *text = ds_text_load (*path, error);
      if (!text || !ds_definitions_add_checked (*path, text, error))
        return FALSE;
    }
  return TRUE;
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

/* The values that are looked at again after parsing. */
typedef struct
{
  char *target;
  char *level;
  char *engine;
  char *pass;
  char *step;
  GStrv meanings;
} Words;

static void
clear_words (Words *self)
{
  g_free (self->target);
  g_free (self->level);
  g_free (self->engine);
  g_free (self->pass);
  g_free (self->step);
  g_strfreev (self->meanings);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Words, clear_words)

/* Titles are UTF-8 whatever the locale, so --run takes its bytes as they come, as a path does.
 * Returns: (transfer full) */
static GOptionEntry *
new_common_entries (DsInput *self, Words *words)
{
  DsOptions *options = &self->options;
  const GOptionEntry entries[] = {
    { "run", 0, 0, G_OPTION_ARG_FILENAME, &self->run, "Take just this run, or this function's runs",
      "N|NAME" },
    { "pass", 0, 0, G_OPTION_ARG_STRING, &words->pass,
      "legalize-types, legalize-vectors, legalize, select or all", "NAME" },
    { "target", 0, 0, G_OPTION_ARG_FILENAME, &words->target,
      "A triple, its first part (aarch64) or a target file", "TRIPLE|FILE" },
    { "level", 0, 0, G_OPTION_ARG_STRING, &words->level, "Combine as before or after legalization",
      "early|late" },
    { "rules", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &self->rule_files, "Add the rules in this file",
      "FILE" },
    { "meanings", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &words->meanings,
      "Add the definitions of target nodes in this file", "FILE" },
    { "disable", 0, 0, G_OPTION_ARG_STRING_ARRAY, &self->disabled, "Switch a combine off", "RULE" },
    { "engine", 0, 0, G_OPTION_ARG_STRING, &words->engine,
      "Who compiles source: our combiner, or LLVM, recorded", "dagscope|llvm" },
    { "cpu", 0, 0, G_OPTION_ARG_STRING, &options->cpu, "The processor, as for llc's -mcpu",
      "NAME" },
    { "features", 0, 0, G_OPTION_ARG_STRING, &options->features,
      "Its features, as for llc's -mattr", "+A,-B" },
    { "skip", 0, 0, G_OPTION_ARG_STRING_ARRAY, &options->skips, "LLVM leaves this visit out",
      "COUNTER" },
    { "llc", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &options->llc_flags, "Give LLVM an option of llc's",
      "OPTION" },
    { "recorder", 0, 0, G_OPTION_ARG_FILENAME, &options->recorder,
      "Record with this build of dagscope-record", "FILE" },
    G_OPTION_ENTRY_NULL,
  };
  return g_memdup2 (entries, sizeof entries);
}

char *
ds_input_list_options (void)
{
  g_autofree GOptionEntry *entries = new_common_entries (&(DsInput){ 0 }, &(Words){ 0 });
  GString *out = g_string_new (NULL);
  for (const GOptionEntry *entry = entries; entry->long_name; entry++)
    g_string_append_printf (out, "  --%s %-*s%s\n", entry->long_name,
                            OPTION_WIDTH - (int) strlen (entry->long_name), entry->arg_description,
                            entry->description);
  return g_string_free (out, FALSE);
}

static gboolean
is_number (const char *text)
{
  return g_ascii_string_to_unsigned (text, 10, 0, G_MAXINT64, NULL, NULL);
}

static gboolean
read_step (DsInput *self, const char *text, GError **error)
{
  guint64 number = G_MAXUINT;
  if (!text)
    return TRUE;
  if (strcmp (text, "last") == 0)
    self->step_choice = DS_STEP_LAST;
  else if (strcmp (text, "all") == 0 && self->takes_all_steps)
    self->step_choice = DS_STEP_ALL;
  else if (g_ascii_string_to_unsigned (text, 10, 0, G_MAXUINT64, &number, NULL))
    self->step_choice = DS_STEP_NUMBER;
  else
    return ds_fail_usage (error, "--step takes a number%s or 'last', not '%s'",
                          self->takes_all_steps ? ", 'all'" : "", text);
  self->step = MIN (number, G_MAXUINT);
  return TRUE;
}

static gboolean
read_pass (DsInput *self, const char *text, GError **error)
{
  if (g_strcmp0 (text, "all") == 0)
    self->all_passes = TRUE;
  else if (text && !(self->has_pass = ds_pass_parse (text, &self->pass)))
    return ds_fail_usage (error,
                          "--pass takes combine, legalize-types, legalize-vectors, legalize, "
                          "select or all, not '%s'",
                          text);
  return TRUE;
}

static gboolean
read_engine (DsInput *self, const char *text, GError **error)
{
  DsOptions *options = &self->options;
  if (g_strcmp0 (text, "llvm") == 0)
    options->engine = DS_ENGINE_LLVM;
  else if (g_strcmp0 (text, "dagscope") == 0)
    options->engine = DS_ENGINE_DAGSCOPE;
  else if (text)
    return ds_fail_usage (error, "--engine takes dagscope or llvm, not '%s'", text);
  if (options->skips && options->engine != DS_ENGINE_LLVM)
    return ds_fail_usage (error, "--skip leaves out a visit of LLVM's, so it needs --engine llvm");
  for (const char *const *skip = options->skips; skip && *skip; skip++)
    if (!is_number (*skip))
      return ds_fail_usage (error, "--skip takes a step's counter, a number, not '%s'", *skip);
  return TRUE;
}

/* LLVM may know a triple that we don't. */
static gboolean
read_target (DsOptions *options, const char *text, GError **error)
{
  if (!text)
    return TRUE;
  gboolean is_ours = ds_target_get (text) || g_file_test (text, G_FILE_TEST_EXISTS);
  options->triple = is_ours ? NULL : g_strdup (text);
  if (!is_ours && !ds_architecture_find (text) && options->engine == DS_ENGINE_LLVM)
    return TRUE;
  if (!(options->target = ds_target_load (text, error)))
    return FALSE;
  if (!ds_options_have_target_file (options))
    return TRUE;
  /* Source is built for the processor that the file describes. */
  if (!options->cpu && *ds_target_get_cpu (options->target))
    options->cpu = g_strdup (ds_target_get_cpu (options->target));
  if (!options->features && *ds_target_get_features (options->target))
    options->features = g_strdup (ds_target_get_features (options->target));
  return TRUE;
}

static gboolean
read_words (DsInput *self, const Words *words, GError **error)
{
  self->options.has_level = words->level != NULL;
  if (words->level && !ds_level_parse (words->level, &self->options.level))
    return ds_fail_usage (error, "--level takes early or late, not '%s'", words->level);
  if (self->run && !is_number (self->run))
    self->options.function = g_strdup (self->run);
  return read_step (self, words->step, error) && read_pass (self, words->pass, error)
         && read_engine (self, words->engine, error)
         && read_target (&self->options, words->target, error);
}

gboolean
ds_input_parse (DsInput *self, const char *usage, const char *summary, const GOptionEntry *entries,
                int argc, char **argv, GError **error)
{
  g_auto (Words) words = { 0 };
  g_autofree GOptionEntry *common = new_common_entries (self, &words);
  const GOptionEntry step[] = {
    { "step", 0, 0, G_OPTION_ARG_STRING, &words.step, self->step_help,
      self->takes_all_steps ? "N|last|all" : "N|last" },
    G_OPTION_ENTRY_NULL,
  };
  g_autoptr (GOptionContext) context = g_option_context_new (usage);
  g_option_context_set_summary (context, summary);
  if (strstr (usage, "FILE"))
    g_option_context_set_description (
        context, "FILE is a DAG dump, an llc -debug log, a saved trace, C, C++ "
                 "or LLVM IR.\n- is standard input. Flags after -- go to clang.");
  if (self->step_help)
    g_option_context_add_main_entries (context, step, NULL);
  if (entries)
    g_option_context_add_main_entries (context, entries, NULL);
  g_option_context_add_main_entries (context, common, NULL);

  g_auto (GStrv) arguments = split_off_flags (self, argc, argv);
  g_autoptr (GError) fault = NULL;
  if (!g_option_context_parse_strv (context, &arguments, &fault))
    return ds_fail_usage (error, "%s; see --help", fault->message);
  self->arguments = g_strdupv (arguments + (arguments[0] != NULL));
  return check_arguments (self, usage, error) && read_words (self, &words, error)
         && load_catalogue (self, error) && load_meanings (words.meanings, error);
}
