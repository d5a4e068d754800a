#include "core/lesson/rehearse.h"

#include "core/base/error.h"
#include "core/dag/dump.h"
#include "core/lesson/grade.h"
#include "core/lesson/recording.h"

#define FAIL(line, ...) ds_fail_at (error, play->lesson->name, line, __VA_ARGS__)

static gboolean
check_shown (const DsPlay *play, GError **error)
{
  const DsPage *page = play->page;
  if (page->shown->len == 0)
    return TRUE;
  g_autoptr (DsDag) dag = ds_trace_get_dag (play->trace, play->position);
  g_autofree char *dump = ds_dump_to_string (dag);
  for (guint i = 0; i < page->shown->len; i++)
    if (!strstr (dump, page->shown->pdata[i]))
      return FAIL (page->line, "the DAG at this page's stop does not show '%s':\n%s",
                   (const char *) page->shown->pdata[i], g_strchomp (dump));
  return TRUE;
}

static gboolean
is_right (const DsPlay *play, const char *answer)
{
  g_autofree char *explanation = NULL;
  return ds_play_check (play, answer, &explanation);
}

static gboolean
check_answers (const DsPlay *play, GError **error)
{
  const DsPage *page = play->page;
  g_autofree char *truth = ds_play_reveal (play);
  for (guint i = 0; i < page->answers->len; i++)
    if (!is_right (play, page->answers->pdata[i]))
      return FAIL (page->line, "'%s' is marked as wrong. %s",
                   (const char *) page->answers->pdata[i], truth);
  for (guint i = 0; i < page->mistakes->len; i++)
    if (is_right (play, g_array_index (page->mistakes, DsMistake, i).answer))
      return FAIL (page->line, "the mistake '%s' is marked as right",
                   g_array_index (page->mistakes, DsMistake, i).answer);
  return TRUE;
}

static DsGrade *
grade_block (const DsPlay *play, const DsProseBlock *block)
{
  return ds_grade_new (play, "answer.rules", block->text, strlen (block->text), NULL);
}

static gboolean
check_exercise (const DsPlay *play, GError **error)
{
  const DsPage *page = play->page;
  g_autoptr (DsGrade) solved = grade_block (play, &page->solution);
  if (solved->kind != DS_GRADE_PASSED)
    return FAIL (page->solution.line + MAX (solved->line, 1) - 1,
                 "the solution does not pass: %s %s", solved->headline, solved->explanation);

  gboolean is_needed = FALSE;
  for (guint i = 0; i < ds_trace_get_n_steps (solved->trace); i++)
    {
      const DsEntry *entry =
          ds_catalogue_lookup (solved->catalogue, ds_trace_get_step (solved->trace, i)->rule);
      is_needed = is_needed || (entry && !entry->is_builtin);
    }
  if (!is_needed)
    return FAIL (page->solution.line, "the solution never fires on this page's DAG; 'Disable:' or "
                                      "'Only:' keeps the built-in combines away");
  g_autoptr (DsGrade) started = page->starter.text ? grade_block (play, &page->starter) : NULL;
  return !started || started->kind != DS_GRADE_PASSED
         || FAIL (page->starter.line, "the starter passes as it is");
}

static gboolean
is_pinned (const DsPage *page, const char *id)
{
  g_autofree char *start = g_strconcat (id, ": ", NULL);
  for (guint i = 0; i < page->shown->len; i++)
    if (g_str_has_prefix (page->shown->pdata[i], start))
      return TRUE;
  return FALSE;
}

char *
ds_play_doubt (const DsPlay *play)
{
  const DsPage *page = play->page;
  if (page->kind != DS_QUESTION_ASK || !page->program || page->program->kind == DS_PROGRAM_DAG
      || ds_program_is_recorded (page->program))
    return NULL;
  g_autoptr (DsDag) dag = ds_trace_get_dag (play->trace, play->position);
  g_autoptr (GRegex) pattern = g_regex_new ("\\bt\\d{1,9}\\b", 0, 0, NULL);
  for (guint i = 0; i < page->answers->len; i++)
    {
      g_autoptr (GMatchInfo) match = NULL;
      g_autofree char *id = g_regex_match (pattern, page->answers->pdata[i], 0, &match)
                                ? g_match_info_fetch (match, 0)
                                : NULL;
      if (!id || is_pinned (page, id))
        continue;
      const DsNode *node = ds_dag_lookup (dag, g_ascii_strtoull (id + 1, NULL, 10));
      g_autoptr (GString) line = g_string_new (node ? NULL : "no node");
      if (node)
        ds_node_append (line, node);
      return g_strdup_printf (
          "%s:%u: the answer names %s, and the ids of C change with LLVM. It is now %s. "
          "Correct the answer if need be, and pin its node with 'Shows: tN: ...'",
          play->lesson->name, page->line, id, line->str);
    }
  return NULL;
}

gboolean
ds_play_rehearse (const DsPlay *play, GError **error)
{
  const DsProgram *program = play->page->program;
  if (program && ds_program_is_recorded (program)
      && !ds_lesson_find_recording (play->lesson, program))
    return FAIL (play->page->line, "the lesson has no recording for this page's source and target; "
                                   "'dagscope lesson FILE --record' makes it");
  return check_shown (play, error)
         && (play->page->kind == DS_QUESTION_RULE ? check_exercise (play, error)
                                                  : check_answers (play, error));
}
