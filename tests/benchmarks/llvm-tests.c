/* benchmark-llvm-tests LLC FOLDER [COUNT]
 *
 * Records the .ll files under FOLDER, such as LLVM's test/CodeGen, smallest first, until LLC has
 * compiled COUNT. Each is for the target of its first RUN line. The assembly of the recorded
 * compilation must be LLC's, and every pass must open: it starts where the one before ended, its
 * DAG is sound after each step, and its nodes read back. Exits with 1 if a file is faulty. */
#include <glib/gstdio.h>
#include <stdio.h>

#include "core/base/error.h"
#include "core/dag/verify.h"
#include "core/read/llvm/recorder.h"

#define LLC_SECONDS 60

typedef struct
{
  char *path;
  goffset size;
} TestFile;

typedef struct
{
  GArray *passes; /* DsPassEntry, of one file. */
  guint n_blocks;
  guint n_passes;
  guint n_steps;
  guint n_catching_up;
} Tally;

static void
find_files (const char *folder, GArray *files)
{
  g_autoptr (GDir) entries = g_dir_open (folder, 0, NULL);
  for (const char *name; entries && (name = g_dir_read_name (entries));)
    {
      g_autofree char *path = g_build_filename (folder, name, NULL);
      GStatBuf status;
      if (!g_str_has_suffix (name, ".ll"))
        find_files (path, files);
      else if (g_stat (path, &status) == 0)
        g_array_append_vals (files, &(TestFile){ g_steal_pointer (&path), status.st_size }, 1);
    }
}

static int
compare_sizes (gconstpointer a, gconstpointer b)
{
  const TestFile *first = a;
  const TestFile *second = b;
  return first->size != second->size ? (first->size > second->size) * 2 - 1
                                     : strcmp (first->path, second->path);
}

static GStrv
find_flags (const char *text)
{
  g_autoptr (GRegex) command = g_regex_new ("RUN:.*\\bllc\\b.*", G_REGEX_RAW, 0, NULL);
  g_autoptr (GRegex) flag =
      g_regex_new ("\\s--?(mtriple|march|mcpu|mattr)[= ]([\\w+,.-]+)", G_REGEX_RAW, 0, NULL);
  g_autoptr (GMatchInfo) found = NULL;
  g_autofree char *line =
      g_regex_match (command, text, 0, &found) ? g_match_info_fetch (found, 0) : g_strdup ("");
  g_autoptr (GMatchInfo) match = NULL;
  g_autoptr (GStrvBuilder) flags = g_strv_builder_new ();
  for (g_regex_match (flag, line, 0, &match); g_match_info_matches (match);
       g_match_info_next (match, NULL))
    {
      g_autofree char *one = g_match_info_expand_references (match, "-\\1=\\2", NULL);
      g_strv_builder_add (flags, one);
    }
  return g_strv_builder_end (flags);
}

/* Returns: (transfer full) (nullable): the assembly. */
static GBytes *
run_llc (const char *llc, const char *path, GStrv flags)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_strv_builder_add_many (builder, llc, "-O2", path, "-o", "-", NULL);
  g_strv_builder_addv (builder, (const char **) flags);
  g_auto (GStrv) argv = g_strv_builder_end (builder);
  g_autoptr (DsProcess) process = ds_process_start (
      &(DsLaunch){ .argv = (const char *const *) argv, .time_limit = LLC_SECONDS }, NULL);
  g_autoptr (GBytes) assembly = process ? ds_process_finish (process, NULL, NULL) : NULL;
  return assembly && ds_process_get_status (process) == 0 ? g_steal_pointer (&assembly) : NULL;
}

static void
list_block (const DsPassEntry *passes, guint n_passes, gpointer data)
{
  Tally *tally = data;
  for (guint i = 0; i < n_passes; i++)
    {
      DsPassEntry entry = { .pass = passes[i].pass,
                            .key = passes[i].key,
                            .id = { tally->n_blocks, i } };
      g_array_append_val (tally->passes, entry);
    }
  tally->n_blocks++;
}

static gboolean
check_text (const DsRecord *record, GError **error)
{
  g_autoptr (GString) line = g_string_new (NULL);
  ds_record_append (line, record);
  g_autoptr (DsRecord) again = ds_record_parse (line->str, line->len, NULL, NULL);
  return (again && ds_record_equal (record, again) && !strstr (line->str, ".unread<#")
          && !strstr (line->str, "<badref>"))
         || ds_fail (error, "this does not read back: %.300s", line->str);
}

static gboolean
check_pass (const DsTrace *trace, DsDag *dag, Tally *tally, GError **error)
{
  if (!ds_dag_equal (dag, ds_trace_get_initial (trace)))
    return ds_fail (error, "a pass does not start where the one before ended");
  DS_FOR_EACH_NODE (node, dag)
    {
      g_autoptr (DsRecord) record = ds_record_new_from_node (node);
      if (!check_text (record, error))
        return FALSE;
    }
  tally->n_passes++;
  for (guint i = 0; i < ds_trace_get_n_steps (trace); i++, tally->n_steps++)
    {
      const DsStep *step = ds_trace_get_step (trace, i);
      tally->n_catching_up += strcmp (step->rule, "catch-up") == 0;
      ds_dag_apply (dag, step->delta);
      for (const DsChange *change = step->delta->changes;
           change < step->delta->changes + step->delta->n_changes; change++)
        if (change->after && !check_text (change->after, error))
          return FALSE;
      if (!ds_dag_verify (dag, NULL, error))
        return FALSE;
    }
  return TRUE;
}

static gboolean
check_passes (DsRecording *recording, Tally *tally, GError **error)
{
  g_autoptr (DsDag) dag = NULL;
  for (guint i = 0; i < tally->passes->len; i++)
    {
      const DsPassEntry *entry = &g_array_index (tally->passes, DsPassEntry, i);
      g_autoptr (DsTrace) trace = ds_recording_read_pass (
          recording, entry, &(DsTraceInfo){ .pass = entry->pass }, TRUE, error);
      if (!trace)
        return FALSE;
      if (entry->id.pass == 0)
        {
          g_clear_pointer (&dag, ds_dag_free);
          dag = ds_trace_get_dag (trace, 0);
          ds_listing_unref (ds_recording_read_listing (recording, entry->id.block));
          if (!ds_facts_know (ds_recording_get_facts (recording, entry->id.block),
                              DS_FACTS_OF_FUNCTION))
            return ds_fail (error, "the facts do not read");
        }
      if (!check_pass (trace, dag, tally, error))
        return FALSE;
    }
  return TRUE;
}

static gboolean
check_file (const char *path, GBytes *code, GStrv flags, GBytes *theirs, Tally *tally,
            GError **error)
{
  g_autoptr (GPtrArray) said = ds_diagnostics_new ();
  DsOptions options = { .llc_flags = (const char *const *) flags };
  g_auto (DsWorkshop)
      workshop = { .path = path, .code = code, .options = &options, .diagnostics = said };
  g_array_set_size (tally->passes, tally->n_blocks = 0);
  g_autoptr (DsRecording) recording = ds_recording_new (DS_RECORD_STEPS, list_block, tally);
  g_autoptr (DsProcess) recorder = ds_recorder_start (&workshop, DS_RECORD_STEPS, error);
  if (!recorder || !ds_recorder_run (&workshop, recorder, recording, error))
    return FALSE;
  if (ds_recording_get_failure (recording))
    return ds_fail (error, "%s", ds_recording_get_failure (recording));
  g_autoptr (GBytes) ours = ds_recording_get_assembly (recording);
  return g_bytes_equal (ours, theirs) ? check_passes (recording, tally, error)
                                      : ds_fail (error, "the assembly differs");
}

int
main (int argc, char **argv)
{
  if (argc != 3 && argc != 4)
    {
      fprintf (stderr, "usage: DAGSCOPE_HELPERS=build benchmark-llvm-tests LLC FOLDER [COUNT]\n");
      return 2;
    }
  guint64 wanted = argc == 4 ? g_ascii_strtoull (argv[3], NULL, 10) : G_MAXUINT64;
  g_autoptr (GArray) files = g_array_new (FALSE, FALSE, sizeof (TestFile));
  g_autoptr (GArray) passes = g_array_new (FALSE, FALSE, sizeof (DsPassEntry));
  find_files (argv[2], files);
  g_array_sort (files, compare_sizes);
  Tally tally = { .passes = passes };
  guint n_compiled = 0;
  guint n_faulty = 0;
  for (guint i = 0; i < files->len; i++)
    {
      g_autofree char *path = g_array_index (files, TestFile, i).path;
      char *text = NULL;
      gsize length = 0;
      if (n_compiled == wanted || !g_file_get_contents (path, &text, &length, NULL))
        continue;
      g_autoptr (GBytes) code = g_bytes_new_take (text, length);
      g_auto (GStrv) flags = find_flags (text);
      g_autoptr (GBytes) theirs = run_llc (argv[1], path, flags);
      g_autoptr (GError) error = NULL;
      guint n_catching_up = tally.n_catching_up;
      n_compiled += theirs != NULL;
      n_faulty += theirs && !check_file (path, code, flags, theirs, &tally, &error);
      g_autofree char *said = g_strjoinv (" ", flags);
      if (error || tally.n_catching_up > n_catching_up)
        printf ("%s %s: %s\n", path, said, error ? error->message : "a step catches up");
      if (theirs && n_compiled % 100 == 0)
        fprintf (stderr, "%u compiled, %u faulty\n", n_compiled, n_faulty);
      fflush (stdout);
    }
  printf ("llc compiles %u; %u faulty; %u passes with %u steps, of which %u catch up\n", n_compiled,
          n_faulty, tally.n_passes, tally.n_steps, tally.n_catching_up);
  return n_faulty > 0 || n_compiled == 0;
}
