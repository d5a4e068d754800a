/* What a compiler says about a place in a source file. */
#pragma once

#include <glib.h>

typedef enum
{
  DS_SEVERITY_NOTE,
  DS_SEVERITY_WARNING,
  DS_SEVERITY_ERROR,
} DsSeverity;

typedef struct
{
  DsSeverity severity;
  char *file;   /* The request's path, as given, or a header. NULL if it is about no file. */
  guint line;   /* From 1, or 0. */
  guint column; /* In bytes, from 1, or 0. */
  char *message;
} DsDiagnostic;

/* Returns: (transfer full): an empty array that owns its DsDiagnostic. */
GPtrArray *ds_diagnostics_new (void);
/* Adds one for each line of @text that reads "file:line:column: error: message", or the like. */
void ds_diagnostics_parse (GPtrArray *self, const char *text);
/* Adds a warning about the file @name as a whole. */
void ds_diagnostics_warn (GPtrArray *self, const char *name, const char *format, ...)
    G_GNUC_PRINTF (3, 4);
/* Returns: (transfer full): a copy of the array and of all that it holds. */
GPtrArray *ds_diagnostics_copy (GPtrArray *self);
/* Returns: (transfer full): "file:line:column: warning: message". */
char *ds_diagnostic_to_string (const DsDiagnostic *self);
