/* Sets dagscope's combiner against LLVM's, from the same DAGs.
 *
 * It records each program for each processor, and takes the first and the last combine of each
 * block that LLVM changed without running code of the target. The programs are stb's libraries and
 * kernels.c, unless files are named. Exits with 1 if a run does not end or a step is refuted. */
#include <stdio.h>

#include "tests/benchmarks/parity/parity.h"

static const Processor processors[] = {
  { "x86_64", "x86_64-linux-gnu" },     { "x86_64-avx2", "x86_64-linux-gnu", "haswell" },
  { "i686", "i686-linux-gnu" },         { "aarch64", "aarch64-linux-gnu" },
  { "armv7", "armv7-linux-gnueabihf" }, { "riscv64", "riscv64-linux-gnu" },
};

static const char *const usual_programs[] = { DS_KERNELS_PATH, "stb_image",   "stb_image_write",
                                              "stb_truetype",  "stb_sprintf", NULL };

static double
percent (guint part, guint whole)
{
  return whole ? 100.0 * part / whole : 100;
}

static void
print_score (const char *name, const char *level, const Score *score)
{
  printf ("%-12s %-5s %6u blocks  %5.1f%% the same  %5.1f%% no dearer\n", name, level,
          score->blocks, percent (score->same, score->blocks),
          percent (score->no_dearer, score->blocks));
  fflush (stdout);
}

static int
compare_counts (gconstpointer a, gconstpointer b, gpointer counts)
{
  int difference = GPOINTER_TO_INT (g_hash_table_lookup (counts, b))
                   - GPOINTER_TO_INT (g_hash_table_lookup (counts, a));
  return difference ? difference : strcmp (a, b);
}

static void
print_ranking (const char *title, GHashTable *counts, int length)
{
  g_autoptr (GList) keys =
      g_list_sort_with_data (g_hash_table_get_keys (counts), compare_counts, counts);
  printf ("\n%s\n", title);
  for (const GList *link = keys; link && length-- > 0; link = link->next)
    printf ("%6d  %s\n", GPOINTER_TO_INT (g_hash_table_lookup (counts, link->data)),
            (char *) link->data);
}

static void
measure (Tally *tally, const Processor *processor, const char *const *programs, const char *cache,
         Score *total)
{
  Score scores[2] = { 0 };
  for (; *programs; programs++)
    {
      g_autoptr (GPtrArray) runs = collect_runs (*programs, processor, cache);
      for (guint i = 0; i < runs->len; i++)
        compare_run (tally, runs->pdata[i], &scores[ds_trace_get_info (runs->pdata[i])->level]);
    }
  for (DsLevel level = DS_LEVEL_EARLY; level <= DS_LEVEL_LATE; level++)
    {
      print_score (processor->name, ds_level_name (level), &scores[level]);
      total->blocks += scores[level].blocks;
      total->same += scores[level].same;
      total->no_dearer += scores[level].no_dearer;
    }
}

int
main (int argc, char **argv)
{
  g_autofree char *cache = NULL;
  g_autofree char *only = NULL;
  g_autofree char *details = NULL;
  int length = 25;
  Tally tally = { .causes = g_hash_table_new (NULL, NULL),
                  .misnamed = g_hash_table_new (NULL, NULL) };
  const GOptionEntry entries[] = {
    { "cache", 0, 0, G_OPTION_ARG_FILENAME, &cache, "Keep the recordings here", "FOLDER" },
    { "only", 0, 0, G_OPTION_ARG_STRING, &only, "Take the processors that match", "PATTERN" },
    { "details", 0, 0, G_OPTION_ARG_FILENAME, &details, "Write how each miss differs", "FILE" },
    { "ranks", 0, 0, G_OPTION_ARG_INT, &length, "List so many causes", "N" },
    { "verify", 0, 0, G_OPTION_ARG_NONE, &tally.verifies, "Test each of dagscope's steps" },
    G_OPTION_ENTRY_NULL,
  };
  g_autoptr (GOptionContext) context = g_option_context_new ("[FILE|stb_NAME...]");
  g_autoptr (GError) error = NULL;
  g_option_context_add_main_entries (context, entries, NULL);
  g_option_context_parse (context, &argc, &argv, &error);
  exit_on (error);
  tally.details = details ? g_string_new (NULL) : NULL;

  Score total = { 0 };
  for (guint i = 0; i < G_N_ELEMENTS (processors); i++)
    if (!only || g_pattern_match_simple (only, processors[i].name))
      measure (&tally, &processors[i], argc > 1 ? (const char *const *) argv + 1 : usual_programs,
               cache, &total);
  print_score ("all", "", &total);
  printf ("%.1f%% of the %u steps that both make name a function in LLVM's origin\n",
          percent (tally.named, tally.shared), tally.shared);
  printf ("%u steps of dagscope's; %u runs do not end\n", tally.steps, tally.endless);
  if (tally.verifies)
    printf ("%u are refuted\n", tally.refuted);
  print_ranking ("Misses, by their cause:", tally.causes, length);
  print_ranking ("Steps that name another function:", tally.misnamed, length);
  if (details)
    g_file_set_contents (details, tally.details->str, -1, &error);
  exit_on (error);
  return tally.refuted > 0 || tally.endless > 0;
}
