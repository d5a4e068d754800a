/* The options that all commands share, and the loop over the runs that they choose.
 *
 *   g_autoptr (DsInput) input = ds_input_new ();
 *   if (!ds_input_parse (input, "FILE", "Print ...", entries, argc, argv, &error)
 *       || !ds_input_open (input, &error))
 *     return ds_command_fail (error);
 *   return ds_input_for_each (input, DS_DETAIL_FULL, print_run, NULL);
 */
#pragma once

#include "core/document/document.h"

/* ds_input_parse() fills it in; commands only read it. */
typedef struct
{
  GStrv arguments;      /* Those that are no options, before any "--". Never NULL after parsing. */
  DsOptions options;    /* Its catalogue is never NULL. */
  char *run;            /* --run, or NULL. */
  GStrv rule_files;     /* --rules, or NULL. */
  GStrv disabled;       /* --disable, or NULL. */
  DsDocument *document; /* These two are set by ds_input_open(). */
  GArray *runs;         /* guint: the indexes of the chosen runs, at least one. */
} DsInput;

DsInput *ds_input_new (void);
void ds_input_free (DsInput *self);

/* @usage names the arguments, and so sets how many there may be: "FILE NODE", "[FILE]", "".
 * @entries: (nullable): the command's own options. On --help it prints and exits. */
gboolean ds_input_parse (DsInput *self, const char *usage, const char *summary,
                         const GOptionEntry *entries, int argc, char **argv, GError **error);
/* Opens and indexes the first argument, and chooses its runs. Warnings, and which target was
 * inferred, go to standard error. */
gboolean ds_input_open (DsInput *self, GError **error);
/* The same without a word on the target, for a command that uses none. */
gboolean ds_input_index (DsInput *self, GError **error);

/* @index is the run's, from 0. Returns: FALSE with @error set to report the run as bad. */
typedef gboolean (*DsRunFunc) (DsInput *input, guint index, DsTrace *trace, gpointer data,
                               GError **error);
/* Calls @func for each chosen run, after printing its trace's warnings. A bad run is reported on
 * standard error, and the others still follow. Returns: DS_EXIT_SUCCESS or DS_EXIT_BAD_INPUT. */
int ds_input_for_each (DsInput *self, DsDetail detail, DsRunFunc func, gpointer data);
/* For commands that work on one run: it is an error if the choice leaves more.
 * Returns: (transfer full): its trace, or NULL with @error set. */
DsTrace *ds_input_get_only_trace (DsInput *self, DsDetail detail, GError **error);

/* Reads the value of --step for @trace: a number up to its count of steps, or "last". NULL is 0. */
gboolean ds_input_parse_step (const char *text, const DsTrace *trace, guint *position,
                              GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DsInput, ds_input_free)
