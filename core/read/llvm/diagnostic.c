#include "core/read/llvm/diagnostic.h"

static const char *const severity_names[] = { "note", "warning", "error" };

static void
free_diagnostic (gpointer data)
{
  DsDiagnostic *self = data;
  g_free (self->file);
  g_free (self->message);
  g_free (self);
}

GPtrArray *
ds_diagnostics_new (void)
{
  return g_ptr_array_new_with_free_func (free_diagnostic);
}

static gpointer
copy_diagnostic (gconstpointer source, gpointer data)
{
  DsDiagnostic *self = g_memdup2 (source, sizeof *self);
  self->file = g_strdup (self->file);
  self->message = g_strdup (self->message);
  return self;
}

GPtrArray *
ds_diagnostics_copy (GPtrArray *self)
{
  return g_ptr_array_copy (self, copy_diagnostic, NULL);
}

void
ds_diagnostics_warn (GPtrArray *self, const char *name, const char *format, ...)
{
  va_list arguments;
  va_start (arguments, format);
  DsDiagnostic *warning = g_new (DsDiagnostic, 1);
  *warning = (DsDiagnostic){ .severity = DS_SEVERITY_WARNING,
                             .file = g_strdup (name),
                             .line = 1,
                             .message = g_strdup_vprintf (format, arguments) };
  va_end (arguments);
  g_ptr_array_add (self, warning);
}

static guint
fetch_number (const GMatchInfo *match, const char *name)
{
  g_autofree char *digits = g_match_info_fetch_named (match, name);
  return (guint) g_ascii_strtoull (digits, NULL, 10);
}

static DsDiagnostic *
read_match (const GMatchInfo *match)
{
  g_autofree char *severity = g_match_info_fetch_named (match, "severity");
  DsDiagnostic *self = g_new0 (DsDiagnostic, 1);
  while (self->severity < DS_SEVERITY_ERROR
         && !g_str_has_suffix (severity, severity_names[self->severity]))
    self->severity++;
  self->line = fetch_number (match, "line");
  self->column = fetch_number (match, "column");
  self->file = self->line > 0 ? g_match_info_fetch_named (match, "file") : NULL;
  self->message = g_match_info_fetch_named (match, "message");
  return self;
}

void
ds_diagnostics_parse (GPtrArray *self, const char *text)
{
  g_autoptr (GRegex) pattern =
      g_regex_new ("^(?:(?<file>.{1,4096}?)(?::(?<line>\\d{1,9})(?::(?<column>\\d{1,9}))?)?: )?"
                   "(?<severity>note|warning|error|fatal error): (?<message>.*)$",
                   G_REGEX_MULTILINE, 0, NULL);
  g_autofree char *valid = g_utf8_make_valid (text, -1);
  g_autoptr (GMatchInfo) match = NULL;
  for (g_regex_match (pattern, valid, 0, &match); g_match_info_matches (match);
       g_match_info_next (match, NULL))
    g_ptr_array_add (self, read_match (match));
}

char *
ds_diagnostic_to_string (const DsDiagnostic *self)
{
  GString *out = g_string_new (NULL);
  if (self->file)
    g_string_append_printf (out, "%s:%u:", self->file, self->line);
  if (self->column > 0)
    g_string_append_printf (out, "%u:", self->column);
  g_string_append_printf (out, "%s%s: %s", out->len > 0 ? " " : "", severity_names[self->severity],
                          self->message);
  return g_string_free (out, FALSE);
}
