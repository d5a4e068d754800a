/* dagscope lesson: lists the lessons, or checks one, exports it, or grades answers to an exercise.
 */
#include <stdio.h>

#include "app/command.h"
#include "app/commands/lesson/handout.h"
#include "core/base/error.h"
#include "core/base/output.h"
#include "core/base/text.h"
#include "core/lesson/grade.h"
#include "core/lesson/rehearse.h"

static const char *const grade_names[] = { "error", "refuted", "loops", "off-task", "passed" };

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

static int
export_lesson (DsLesson *lesson, const char *path, gboolean with_answers)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *html = ds_handout_render (lesson, with_answers, &error);
  return html && ds_output_write (path, html, -1, &error) ? DS_EXIT_SUCCESS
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
  printf ("%s:%u: %s: %s\n", path, MAX (grade->line, 1), grade_names[grade->kind], grade->headline);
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

/* Returns: (nullable): what is wrong with this choice of options. */
static const char *
find_misuse (int n_arguments, const char *output, gboolean with_answers, gboolean grades)
{
  if (grades)
    return n_arguments >= 2 && !output && !with_answers
               ? NULL
               : "--grade takes a lesson and rule files, and no other option";
  if (n_arguments > 1)
    return "name one lesson";
  if (output && n_arguments == 0)
    return "name the lesson to export";
  if (output && !g_regex_match_simple ("\\.html$", output, G_REGEX_CASELESS, 0))
    return "the name of a handout must end in .html";
  return with_answers && !output ? "--answers goes with -o" : NULL;
}

int
ds_command_lesson (int argc, char **argv)
{
  g_autofree char *output = NULL;
  gboolean with_answers = FALSE;
  int page = G_MININT;
  const GOptionEntry entries[] = {
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, &output, "Write the lesson as an HTML handout",
      "OUT" },
    { "answers", 0, 0, G_OPTION_ARG_NONE, &with_answers, "Put the answers into the handout", NULL },
    { "grade", 0, 0, G_OPTION_ARG_INT, &page,
      "Grade the RULES files as answers to the exercise on this page", "PAGE" },
    G_OPTION_ENTRY_NULL,
  };
  g_autoptr (GOptionContext) context = g_option_context_new ("[NAME|FILE [RULES...]]");
  g_autoptr (GError) error = NULL;
  g_option_context_set_summary (context,
                                "List the lessons, or check one by playing each of its pages.\nTo "
                                "take a lesson, open it in the window: dagscope --lesson NAME");
  g_option_context_add_main_entries (context, entries, NULL);
  if (!g_option_context_parse (context, &argc, &argv, &error))
    return ds_command_fail (error);
  const char *misuse = find_misuse (argc - 1, output, with_answers, page != G_MININT);
  if (misuse)
    {
      g_set_error (&error, DS_ERROR, DS_ERROR_USAGE, "dagscope lesson: %s", misuse);
      return ds_command_fail (error);
    }
  if (argc == 1)
    return list_lessons ();

  g_autoptr (DsLesson) lesson = ds_lesson_load (argv[1], &error);
  if (!lesson)
    return ds_command_fail (error);
  return page != G_MININT ? grade_files (lesson, page, argv + 2)
         : output         ? export_lesson (lesson, output, with_answers)
                          : check_lesson (lesson);
}
