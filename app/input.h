/* The options that all commands share, and the loop over the passes that they choose.
 *
 *   g_autoptr (DsInput) input = ds_input_new ();
 *   if (!ds_input_parse (input, "FILE", "Print ...", entries, argc, argv, &error)
 *       || !ds_input_open (input, &error))
 *     return ds_command_fail (error);
 *   return ds_input_for_each (input, DS_DETAIL_FULL, print_pass, NULL);
 */
#pragma once

#include "core/document/document.h"

typedef enum
{
  DS_STEP_UNSAID,
  DS_STEP_NUMBER,
  DS_STEP_LAST,
  DS_STEP_ALL,
} DsStepChoice;

typedef struct
{
  /* A command may set these before it parses. */
  const char *step_help; /* It takes --step, which this describes. */
  gboolean takes_all_steps;
  guint steps_ahead; /* It looks this far past the chosen step. */

  /* ds_input_parse() sets these. */
  GStrv arguments;   /* Those that are no options, before any "--". Never NULL. */
  DsOptions options; /* Its catalogue is never NULL. */
  char *run;         /* --run, or NULL. */
  gboolean has_pass; /* --pass names one kind, */
  DsPass pass;
  gboolean all_passes; /* or else all. A command may set this, to take all unless one is named. */
  DsStepChoice step_choice;
  guint step;       /* 0 if it is unsaid, and G_MAXUINT for the last or all. */
  GStrv rule_files; /* --rules, or NULL. */
  GStrv disabled;   /* --disable, or NULL. */

  /* ds_input_open() sets these. */
  DsDocument *document;
  GArray *passes; /* DsPassId: those that are chosen, at least one. */
} DsInput;

DsInput *ds_input_new (void);
void ds_input_free (DsInput *self);

/* @usage names the arguments, and so sets how many there may be: "FILE NODE", "[FILE]", "".
 * @entries: (nullable): the command's own options. On --help it prints and exits. */
gboolean ds_input_parse (DsInput *self, const char *usage, const char *summary,
                         const GOptionEntry *entries, int argc, char **argv, GError **error);
/* Returns: (transfer full): a line for each option that all commands share. */
char *ds_input_list_options (void);
/* Sets a DS_ERROR_USAGE that starts with the command's name. Returns: FALSE. */
gboolean ds_fail_usage (GError **error, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* Opens and indexes the first argument, and chooses its passes. Warnings, and which target was
 * inferred, go to standard error. */
gboolean ds_input_open (DsInput *self, GError **error);
/* The same without a word on the target, for a command that uses none. */
gboolean ds_input_index (DsInput *self, GError **error);
/* The same, silently, for @document, which it takes over. It needs no ds_input_parse(). */
gboolean ds_input_adopt (DsInput *self, DsDocument *document, GError **error);
/* Opens and indexes another input under the same options, and prints its warnings.
 * Returns: (transfer full) */
DsDocument *ds_input_open_other (DsInput *self, const char *path, GError **error);

/* Returns: FALSE with @error set to report the pass as bad. */
typedef gboolean (*DsPassFunc) (DsInput *input, const DsPassEntry *entry, DsTrace *trace,
                                gpointer data, GError **error);
/* Calls @func for each chosen pass, after printing its trace's warnings. With --step N, a trace may
 * stop there. A bad pass is reported on standard error, and the others still follow.
 * Returns: DS_EXIT_SUCCESS or DS_EXIT_BAD_INPUT. */
int ds_input_for_each (DsInput *self, DsDetail detail, DsPassFunc func, gpointer data);
/* For commands that work on one pass: it is an error if the choice leaves more, or if the pass
 * lacks the chosen step. @position is set to that step.
 * Returns: (transfer full): its trace, or NULL with @error set. */
DsTrace *ds_input_get_only_trace (DsInput *self, DsDetail detail, guint *position, GError **error);
/* Fails if --step names a step that @trace lacks. */
gboolean ds_input_check_step (const DsInput *self, const DsTrace *trace, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DsInput, ds_input_free)
