/* The lines of the log around the current step. The log itself may be gigabytes. */
#include "ui/model/private.h"

#define LINES_BEFORE 30
#define LINES_AFTER 120
#define MAX_LINE_LENGTH 1000

typedef struct
{
  DsDocument *document;
  guint64 first;
  guint64 wanted;
  char *text;
} Excerpt;

static void
cut_excerpt (gpointer data, GCancellable *cancellable)
{
  Excerpt *self = data;
  g_autofree char *text =
      ds_document_get_lines (self->document, self->first, LINES_BEFORE + LINES_AFTER);
  g_auto (GStrv) lines = g_strsplit (g_strchomp (text), "\n", -1);
  g_autoptr (GString) numbered = g_string_new (NULL);
  int width = g_snprintf (NULL, 0, "%" G_GUINT64_FORMAT, self->wanted + LINES_AFTER);
  for (guint i = 0; lines[i]; i++)
    g_string_append_printf (numbered, "%*" G_GUINT64_FORMAT "  %.*s\n", width, self->first + i,
                            MAX_LINE_LENGTH, g_strchomp (lines[i]));
  self->text = g_utf8_make_valid (numbered->str, -1);
}

static void
finish_excerpt (DsViewModel *self, gpointer data)
{
  Excerpt *excerpt = data;
  ds_text_set (&self->state.log, "excerpt.log", NULL, excerpt->text);
  self->state.log.line = excerpt->wanted - excerpt->first + 1;
  ds_model_changed (self, DS_CHANGED_TEXTS);
}

static void
clear_excerpt (gpointer data)
{
  Excerpt *self = data;
  ds_document_unref (self->document);
  g_free (self->text);
}

static guint64
get_line (DsViewModel *self)
{
  const DsViewState *state = &self->state;
  const DsStep *step = ds_model_get_step (self);
  if (step && step->line)
    return step->line;
  guint n_runs = state->run.is_stage ? ds_document_get_n_stages (state->document)
                                     : ds_document_get_n_runs (state->document);
  return state->run.index < n_runs ? MAX (ds_view_model_get_run (self, state->run).line, 1) : 1;
}

static void
react (DsViewModel *self, DsChanges changes)
{
  static const DsJobClass class = { cut_excerpt, finish_excerpt, clear_excerpt };
  DsDocument *document = self->state.document;
  if (changes & DS_CHANGED_DOCUMENT)
    {
      ds_jobs_cancel (self->jobs, DS_SLOT_LOG);
      ds_text_set (&self->state.log, NULL, NULL, NULL);
    }
  if (!(changes & (DS_CHANGED_POSITION | DS_CHANGED_PAGES)) || !document
      || !ds_model_chose (self, "text-page", "log")
      || ds_document_get_kind (document) != DS_INPUT_LOG)
    return;
  guint64 line = get_line (self);
  Excerpt *excerpt = g_new (Excerpt, 1);
  *excerpt =
      (Excerpt){ ds_document_ref (document), line > LINES_BEFORE ? line - LINES_BEFORE : 1, line };
  ds_jobs_start (self->jobs, DS_SLOT_LOG, &class, excerpt);
}

static void
clear (DsViewModel *self)
{
  ds_text_clear (&self->state.log);
}

static const DsCommand commands[] = { { 0 } };

const DsFeature ds_log_feature = { commands, react, NULL, clear };
