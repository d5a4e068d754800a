#include "app/commands/lesson/handout.h"

#include "app/commands/lesson/figure.h"
#include "core/base/resource.h"
#include "core/dag/dump.h"
#include "core/draw/export.h"
#include "core/lesson/play.h"
#include "core/lesson/prose.h"

G_GNUC_PRINTF (2, 3)
static void
append_markup (GString *out, const char *format, ...)
{
  va_list arguments;
  va_start (arguments, format);
  g_autofree char *text = g_markup_vprintf_escaped (format, arguments);
  va_end (arguments);
  g_string_append (out, text);
}

static void
append_prose (GString *out, const char *prose)
{
  g_autofree char *html = ds_prose_render (prose, DS_PROSE_HTML);
  g_string_append_printf (out, "%s\n", html);
}

/* As an image, so that the ids in one SVG cannot clash with those in the next. */
static gboolean
append_picture (GString *out, const DsPlay *play, GError **error)
{
  DsExportOptions options = ds_figure_get_options (play);
  g_autoptr (GBytes) svg = ds_export_to_bytes (play->trace, &options, NULL, error);
  if (!svg)
    return FALSE;
  g_autofree char *encoded = g_base64_encode (g_bytes_get_data (svg, NULL), g_bytes_get_size (svg));
  g_autoptr (DsDag) dag = ds_trace_get_dag (play->trace, play->position);
  g_autofree char *dump = ds_dump_to_string (dag);
  g_autofree char *caption = ds_figure_describe (play);
  append_markup (out,
                 "<figure><img alt=\"%s\" src=\"data:image/svg+xml;base64,%s\">\n"
                 "<figcaption>%s</figcaption></figure>\n",
                 dump, encoded, caption);
  return TRUE;
}

static void
append_question (GString *out, const DsPlay *play, gboolean with_answers)
{
  const DsPage *page = play->page;
  append_markup (out, "<div class=\"question\"><h3>%s</h3>\n",
                 ds_figure_label_question (page->kind));
  append_prose (out, page->question);
  if (page->starter.text)
    append_markup (out, "<pre>%s</pre>\n", page->starter.text);
  g_autofree char *answer = with_answers ? ds_figure_get_answer (play) : NULL;
  g_string_append_printf (out, "<div class=\"%s\">", answer ? "answer" : "blank");
  append_prose (out, answer ? answer : "");
  g_string_append (out, "</div></div>\n");
}

static gboolean
append_pages (GString *out, DsLesson *lesson, gboolean with_answers, GError **error)
{
  g_autoptr (DsPlay) previous = NULL;
  for (guint i = 0; i < lesson->pages->len; i++)
    {
      g_autoptr (DsPlay) play = ds_play_new (lesson, i, NULL, error);
      if (!play)
        return FALSE;
      gboolean is_new = !previous || previous->page->program != play->page->program
                        || previous->position != play->position || previous->pass != play->pass
                        || g_strcmp0 (previous->page->block, play->page->block) != 0;
      g_autofree char *prose = ds_figure_get_prose (play);
      append_markup (out, "<section><h2>%u. %s</h2>\n", i + 1, play->page->title);
      append_prose (out, prose);
      gboolean asks = play->page->kind != DS_QUESTION_NONE;
      if (play->trace && (is_new || asks) && !append_picture (out, play, error))
        return FALSE;
      if (asks)
        append_question (out, play, with_answers);
      g_string_append (out, "</section>\n");
      g_clear_pointer (&previous, ds_play_unref);
      previous = g_steal_pointer (&play);
    }
  return TRUE;
}

char *
ds_handout_render (DsLesson *lesson, gboolean with_answers, GError **error)
{
  g_autoptr (GBytes) style = ds_resource_get ("handout.css");
  g_autoptr (GString) out =
      g_string_new ("<!DOCTYPE html>\n<html><head><meta charset=\"utf-8\">\n"
                    "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n");
  g_string_append_printf (out, "<style>\n%s</style>\n",
                          (const char *) g_bytes_get_data (style, NULL));
  append_markup (out, "<title>%s</title></head>\n<body><header><h1>%s</h1>\n", lesson->title,
                 lesson->title);
  append_prose (out, lesson->summary->str);
  g_string_append (out, "</header>\n");
  if (!append_pages (out, lesson, with_answers, error))
    return NULL;
  g_string_append (out, "</body></html>\n");
  return g_string_free (g_steal_pointer (&out), FALSE);
}
