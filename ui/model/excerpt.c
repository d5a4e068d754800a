/* The lines of the log around the current step. The log itself may be gigabytes. */
#include "ui/model/buffer.h"
#include "ui/model/panes.h"

#define LINES_BEFORE 30
#define LINES_AFTER 120
#define MAX_LINE_LENGTH 1000

struct _DsLogExcerpt
{
  DsPart part;
  DsBuffer *buffer;
  gboolean has_log;
};

typedef struct
{
  DsDocument *document;
  guint64 first;
  guint64 wanted;
  char *text;
} Cutting;

static void
cut (Cutting *self)
{
  g_autofree char *text =
      ds_document_get_lines (self->document, self->first, LINES_BEFORE + LINES_AFTER);
  g_auto (GStrv) lines = g_strsplit (g_strchomp (text), "\n", -1);
  GString *numbered = g_string_new (NULL);
  int width = g_snprintf (NULL, 0, "%" G_GUINT64_FORMAT, self->wanted + LINES_AFTER);
  for (guint i = 0; lines[i]; i++)
    g_string_append_printf (numbered, "%*" G_GUINT64_FORMAT "  %.*s\n", width, self->first + i,
                            MAX_LINE_LENGTH, g_strchomp (lines[i]));
  self->text = g_string_free (numbered, FALSE);
}

static void
finish_cutting (DsLogExcerpt *self, Cutting *cutting)
{
  g_object_set (self->buffer, "text", cutting->text, "line",
                (guint) (cutting->wanted - cutting->first + 1), NULL);
}

static void
clear_cutting (Cutting *self)
{
  ds_document_unref (self->document);
  g_free (self->text);
}

static guint64
get_line (const DsSession *session)
{
  const DsStep *step = ds_session_get_step (session);
  if (step && step->line)
    return step->line;
  guint n_passes = ds_document_get_block (session->document, session->block).n_passes;
  DsPassId id = { session->block, MIN (session->place.moment.pass, n_passes - 1) };
  return MAX (ds_document_get_pass (session->document, id).line, 1);
}

static void
update (DsLogExcerpt *self)
{
  static const DsJobClass job = DS_JOB (cut, finish_cutting, clear_cutting);
  DsDocument *document = self->part.session->document;
  g_object_set (self, "has-log", document && ds_document_get_kind (document) == DS_INPUT_LOG, NULL);
  if (!self->has_log || !ds_panes_show_text (self->part.model->panes, "log"))
    {
      ds_part_cancel (self, &job);
      g_object_set (self->buffer, "text", NULL, NULL);
      return;
    }
  guint64 line = get_line (self->part.session);
  ds_part_start (self, &job,
                 DS_NEW (Cutting, ds_document_ref (document),
                         line > LINES_BEFORE ? line - LINES_BEFORE : 1, line));
}

static void
start (DsLogExcerpt *self)
{
  self->buffer = ds_buffer_new ();
  ds_part_follow (self, G_CALLBACK (update), self->part.session, "document position");
  ds_part_follow (self, G_CALLBACK (update), self->part.model->panes, "text-page show-text");
}

static const DsProperty properties[] = {
  DS_PROPERTY (DsLogExcerpt, buffer),
  DS_PROPERTY (DsLogExcerpt, has_log),
  { 0 },
};

static const DsAction actions[] = {
  DS_ACTION ("show-log", NULL, NULL, .text_page = "log", .needs = "has-log"),
  { 0 },
};

DS_DEFINE_PART (DsLogExcerpt, excerpt, properties, actions, start, NULL);
