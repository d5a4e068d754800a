/* dagscope lesson: lists the lessons, or checks one, records it, exports it, or grades answers. */
#include <stdio.h>

#include "app/command.h"
#include "app/commands/lesson/class.h"
#include "app/commands/lesson/deck.h"
#include "app/commands/lesson/handout.h"
#include "core/base/error.h"
#include "core/base/output.h"
#include "core/base/text.h"
#include "core/lesson/grade.h"
#include "core/lesson/recording.h"
#include "core/lesson/rehearse.h"

static int
list_lessons (void)
{
  g_auto (GStrv) names = ds_lesson_list ();
  for (char **name = names; *name; name++)
    {
      g_autoptr (GError) error = NULL;
      g_autoptr (DsLesson) lesson = ds_lesson_load (*name, &error);
      if (!lesson)
        return ds_command_fail (error);
      printf ("%-22s %s\n", *name, lesson->title);
    }
  return DS_EXIT_SUCCESS;
}

static int
check_lesson (DsLesson *lesson)
{
  static const char *const kinds[] = { "text", "question", "prediction", "prediction", "exercise" };
  int status = DS_EXIT_SUCCESS;
  printf ("%s\n", lesson->title);
  for (guint i = 0; i < lesson->pages->len; i++)
    {
      const DsPage *page = lesson->pages->pdata[i];
      g_autoptr (GError) error = NULL;
      g_autoptr (DsPlay) play = ds_play_new (lesson, i, NULL, &error);
      gboolean sound = play && ds_play_rehearse (play, &error);
      printf ("%3u  %-6s %-10s  %s\n", i + 1, sound ? "ok" : "FAILED", kinds[page->kind],
              page->title);
      if (!sound)
        status = ds_command_fail (error);
      g_autofree char *doubt = play ? ds_play_doubt (play) : NULL;
      if (doubt)
        fprintf (stderr, "%s\n", doubt);
    }
  return status;
}

static gboolean
has_suffix (const char *path, const char *suffix)
{
  g_autofree char *lower = g_ascii_strdown (path, -1);
  return g_str_has_suffix (lower, suffix);
}

static int
export_lesson (DsLesson *lesson, const char *path, gboolean with_answers)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GBytes) bytes = NULL;
  char *html = NULL;
  if (has_suffix (path, ".pdf"))
    bytes = ds_deck_render (lesson, with_answers, &error);
  else if ((html = ds_handout_render (lesson, with_answers, &error)))
    bytes = g_bytes_new_take (html, strlen (html));
  return bytes
                 && ds_output_write (path, g_bytes_get_data (bytes, NULL),
                                     (gssize) g_bytes_get_size (bytes), &error)
             ? DS_EXIT_SUCCESS
             : ds_command_fail (error);
}

static int
record_lesson (const char *path)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *text = ds_text_load (path, &error);
  g_autoptr (DsLesson) old = text ? ds_lesson_parse (path, text, strlen (text), &error) : NULL;
  g_autofree char *recorded = old ? ds_lesson_record (old, text, &error) : NULL;
  g_autoptr (DsLesson) lesson =
      recorded ? ds_lesson_parse (path, recorded, strlen (recorded), &error) : NULL;
  return lesson && ds_output_save (path, recorded, -1, &error) ? check_lesson (lesson)
                                                               : ds_command_fail (error);
}

static int
grade_file (const DsPlay *play, const char *path)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *text = ds_text_load (path, &error);
  if (!text)
    return ds_command_fail (error);
  g_autoptr (DsGrade) grade = ds_grade_new (play, path, text, strlen (text), NULL);
  printf ("%s:%u: %s: %s\n", path, MAX (grade->line, 1), ds_grade_kind_name (grade->kind),
          grade->headline);
  if (grade->kind == DS_GRADE_PASSED)
    return DS_EXIT_SUCCESS;
  g_auto (GStrv) lines = g_strsplit (grade->explanation, "\n", -1);
  for (char **line = lines; *line; line++)
    if (**line && !g_str_has_prefix (*line, "```"))
      printf ("  %s\n", *line);
  return DS_EXIT_REFUTED;
}

static int
grade_files (DsLesson *lesson, int number, char **paths)
{
  g_autoptr (GError) error = NULL;
  const DsPage *page =
      number >= 1 && (guint) number <= lesson->pages->len ? lesson->pages->pdata[number - 1] : NULL;
  if (!page || page->kind != DS_QUESTION_RULE)
    {
      ds_fail_at (&error, lesson->name, page ? page->line : 1,
                  "page %d is no exercise; 'dagscope lesson %s' lists the pages", number,
                  lesson->name);
      return ds_command_fail (error);
    }
  g_autoptr (DsPlay) play = ds_play_new (lesson, number - 1, NULL, &error);
  if (!play)
    return ds_command_fail (error);
  int worst = DS_EXIT_SUCCESS;
  for (char **path = paths; *path; path++)
    {
      int status = grade_file (play, *path);
      worst = MAX (worst, status);
    }
  return worst;
}

typedef struct
{
  char *output;
  gboolean with_answers;
  gboolean grades;
  gboolean records;
  gboolean json;
  gboolean csv;
  char *page; /* What follows --grade, if that is a number. */
} Choices;

/* Returns: (nullable): what is wrong with them. */
static const char *
find_misuse (const Choices *self, int n_arguments)
{
  if ((self->json || self->csv) && (!self->grades || self->page || (self->json && self->csv)))
    return "choose one of --json and --csv, with --grade on files of answers";
  if (self->grades)
    return n_arguments >= 2 && !self->output && !self->with_answers && !self->records
               ? NULL
               : "--grade takes a lesson and files of answers, or a page and rule files";
  if (n_arguments > 1)
    return "name one lesson";
  if (self->records && (n_arguments == 0 || self->output))
    return "--record takes a lesson's file, and writes into it";
  if (self->output && n_arguments == 0)
    return "name the lesson to export";
  if (self->output && !has_suffix (self->output, ".html") && !has_suffix (self->output, ".pdf"))
    return "the name of a handout must end in .html, and that of a deck in .pdf";
  return self->with_answers && !self->output ? "--answers goes with -o" : NULL;
}

static int
run (const Choices *self, char **arguments)
{
  if (!arguments[0])
    return list_lessons ();
  if (self->records)
    return record_lesson (arguments[0]);
  g_autoptr (GError) error = NULL;
  g_autoptr (DsLesson) lesson = ds_lesson_load (arguments[0], &error);
  if (!lesson)
    return ds_command_fail (error);
  if (self->page)
    return grade_files (lesson, (int) CLAMP (g_ascii_strtoll (self->page, NULL, 10), 0, G_MAXINT),
                        arguments + 1);
  if (self->grades)
    return ds_grade_class (lesson, arguments + 1,
                           self->json  ? DS_MARKS_JSON
                           : self->csv ? DS_MARKS_CSV
                                       : DS_MARKS_TABLE);
  return self->output ? export_lesson (lesson, self->output, self->with_answers)
                      : check_lesson (lesson);
}

int
ds_command_lesson (int argc, char **argv)
{
  Choices self = { 0 };
  g_autofree char *output = NULL;
  g_autofree char *graded = NULL;
  const GOptionEntry entries[] = {
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, &output,
      "Write the lesson as a handout (.html) or as slides (.pdf)", "OUT" },
    { "answers", 0, 0, G_OPTION_ARG_NONE, &self.with_answers, "Put the answers into it", NULL },
    { "record", 0, 0, G_OPTION_ARG_NONE, &self.records,
      "Run LLVM on the pages' sources, and put the recordings into FILE", NULL },
    { "grade", 0, 0, G_OPTION_ARG_FILENAME, &graded,
      "Mark students' saved answers; or rule files as answers to one page", "FOLDER|PAGE" },
    { "json", 0, 0, G_OPTION_ARG_NONE, &self.json, "Print the marks as JSON", NULL },
    { "csv", 0, 0, G_OPTION_ARG_NONE, &self.csv, "Print the marks as CSV", NULL },
    G_OPTION_ENTRY_NULL,
  };
  g_autoptr (GOptionContext) context = g_option_context_new ("[NAME|FILE [ANSWERS...]]");
  g_autoptr (GError) error = NULL;
  g_option_context_set_summary (context,
                                "List the lessons, or check one by playing each of its pages.\nTo "
                                "take a lesson, open it in the window: dagscope --lesson NAME");
  g_option_context_add_main_entries (context, entries, NULL);
  if (!g_option_context_parse (context, &argc, &argv, &error))
    return ds_command_fail (error);
  self.output = output;
  self.grades = graded != NULL;
  self.page = graded && g_regex_match_simple ("^-?\\d+$", graded, 0, 0) ? graded : NULL;
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  for (int i = 1; i < argc; i++)
    g_strv_builder_add_many (builder, argv[i], i == 1 && !self.page ? graded : NULL, NULL);
  g_auto (GStrv) arguments = g_strv_builder_end (builder);
  const char *misuse = find_misuse (&self, (int) g_strv_length (arguments));
  if (!misuse)
    return run (&self, arguments);
  g_set_error (&error, DS_ERROR, DS_ERROR_USAGE, "dagscope lesson: %s", misuse);
  return ds_command_fail (error);
}
