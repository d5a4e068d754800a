/* Runs the real program. */
#pragma once

#include <glib.h>

typedef struct
{
  int status;
  char *out;
  char *err;
} Outcome;

/* A shell reads @arguments, so they may redirect. It runs in @folder, or if that is NULL in the
 * scratch folder. Returns: (transfer full) */
Outcome *run_dagscope (const char *folder, const char *arguments);
void outcome_free (Outcome *self);
/* The same in the scratch folder, for a command that must exit with @status.
 * Returns: (transfer full): its standard output. */
char *expect_dagscope (int status, const char *arguments);

void assert_matches (const char *text, const char *glob);
/* Returns: (transfer full): what the JSONPath @path finds in @json, as a list in compact JSON. */
char *query_json (const char *json, const char *path);

/* @out and @err are globs. */
typedef struct
{
  const char *path;
  const char *arguments;
  int status;
  const char *out;
  const char *err;
} CommandCase;

/* Adds a test under @prefix for each case. They run in the scratch folder. */
void add_command_cases (const char *prefix, const CommandCase *cases, guint n_cases);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Outcome, outcome_free)
