/* Plays a lesson: its pages, its questions, and the grading of the student's rule file. */
#include <errno.h>

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/lesson/grade.h"
#include "ui/model/showing.h"

typedef struct
{
  char *name; /* Of the lesson to load, if @lesson is NULL. */
  DsLesson *lesson;
  guint index;
  DsPlay *play;
  char *path; /* These two are an exercise's. */
  char *text;
  GError *error;
} Turning;

static void
set_feedback (DsViewModel *self, DsMarking marking, char *feedback)
{
  self->state.marking = marking;
  DS_REPLACE_STRING (self->state.feedback, feedback);
  ds_model_changed (self, DS_CHANGED_LESSON);
}

/* The file outlives the window, and any editor may change it. */
static void
open_exercise (Turning *self)
{
  g_autofree char *folder = g_build_filename (g_get_user_data_dir (), "dagscope", NULL);
  g_autofree char *lesson = g_path_get_basename (self->lesson->name);
  const char *starter = self->play->page->starter.text;
  self->path = g_strdup_printf ("%s/%s-%u.rules", folder, lesson, self->index + 1);
  if (g_mkdir_with_parents (folder, 0700) != 0)
    ds_fail (&self->error, "%s: %s", folder, g_strerror (errno));
  else if (g_file_test (self->path, G_FILE_TEST_EXISTS)
           || g_file_set_contents (self->path, starter ? starter : "", -1, &self->error))
    self->text = ds_text_load (self->path, &self->error);
}

static void
prepare_page (gpointer data, GCancellable *cancellable)
{
  Turning *self = data;
  if (!self->lesson)
    self->lesson = ds_lesson_load (self->name, &self->error);
  if (self->lesson)
    self->play = ds_play_new (self->lesson, self->index, cancellable, &self->error);
  if (self->play && self->play->page->kind == DS_QUESTION_RULE)
    open_exercise (self);
}

static void
show_program (DsViewModel *self, const Turning *turning)
{
  const DsPlay *play = turning->play;
  const DsProgram *program = play->page->program;
  if (turning->text)
    ds_model_set_file (self, turning->path, turning->path, turning->text, TRUE);
  else if (program && program->is_c)
    ds_model_set_file (self, "lesson.c", NULL, program->source.text, FALSE);
  else
    ds_model_set_file (self, NULL, NULL, NULL, FALSE);
  ds_view_model_do (self, "text-page", "s", self->state.file.text ? "file" : "none");

  g_ptr_array_set_size (self->undo, 0);
  if (!play->trace)
    {
      ds_model_show_nothing (self);
      return;
    }
  DsShowing *showing = ds_showing_new (DS_ORIGIN_LESSON, play->trace, play->catalogue);
  showing->position = play->position;
  showing->limit = play->limit;
  ds_model_show (self, showing);
}

static void
finish_page (DsViewModel *self, gpointer data)
{
  Turning *turning = data;
  DsViewState *state = &self->state;
  if (turning->error)
    {
      ds_model_set_problem (self, turning->error->message);
      return;
    }
  DS_REPLACE (state->play, ds_play_ref (turning->play), ds_play_unref);
  state->page = turning->index;
  ds_model_drop_document (self);
  ds_model_set_choice (self, "side-page", "lesson");
  ds_model_set_choice (self, "detail-page", "step");
  ds_model_set_choice (self, "filter-steps", "all");
  set_feedback (self, DS_MARKING_NONE, NULL);
  show_program (self, turning);
  const char *starter = turning->play->page->starter.text;
  if (turning->text && !g_str_equal (turning->text, starter ? starter : ""))
    ds_model_grade (self);
}

static void
clear_turning (gpointer data)
{
  Turning *self = data;
  g_free (self->name);
  g_clear_pointer (&self->lesson, ds_lesson_unref);
  g_clear_pointer (&self->play, ds_play_unref);
  g_free (self->path);
  g_free (self->text);
  g_clear_error (&self->error);
}

static void
turn_to (DsViewModel *self, const char *name, guint index)
{
  static const DsJobClass class = { prepare_page, finish_page, clear_turning };
  Turning *turning = g_new (Turning, 1);
  *turning =
      (Turning){ g_strdup (name), name ? NULL : ds_lesson_ref (self->state.play->lesson), index };
  ds_jobs_clear_timer (self->jobs, DS_TIMER_EDIT);
  ds_jobs_start (self->jobs, DS_SLOT_LESSON, &class, turning);
}

void
ds_view_model_open_lesson (DsViewModel *self, const char *name_or_path)
{
  turn_to (self, name_or_path, 0);
}

void
ds_model_leave_lesson (DsViewModel *self)
{
  ds_jobs_cancel (self->jobs, DS_SLOT_LESSON);
  g_clear_pointer (&self->state.play, ds_play_unref);
  set_feedback (self, DS_MARKING_NONE, NULL);
}

static void
open_lesson (DsViewModel *self, GVariant *name)
{
  ds_view_model_open_lesson (self, g_variant_get_string (name, NULL));
}

static void
next_page (DsViewModel *self, GVariant *unused)
{
  turn_to (self, NULL, self->state.page + 1);
}

static void
previous_page (DsViewModel *self, GVariant *unused)
{
  turn_to (self, NULL, self->state.page - 1);
}

static void
unhide (DsViewModel *self, DsMarking marking, char *feedback)
{
  DsViewState *state = &self->state;
  guint hidden = state->limit + 1;
  if (state->trace && state->trace == state->play->trace)
    state->limit = ds_trace_get_n_steps (state->trace);
  set_feedback (self, marking, feedback);
  if (hidden <= state->limit)
    ds_model_step_to (self, hidden);
}

static void
answer (DsViewModel *self, GVariant *text)
{
  char *explanation = NULL;
  if (ds_play_check (self->state.play, g_variant_get_string (text, NULL), &explanation))
    unhide (self, DS_MARKING_RIGHT, explanation);
  else
    set_feedback (self, DS_MARKING_WRONG, explanation);
}

static void
reveal (DsViewModel *self, GVariant *unused)
{
  unhide (self, DS_MARKING_REVEALED, ds_play_reveal (self->state.play));
}

typedef struct
{
  DsPlay *play;
  char *path;
  char *text; /* NULL to read the file. */
  gboolean was_read;
  guint n_edits;
  DsGrade *grade;
  GError *error;
} Grading;

static void
grade (gpointer data, GCancellable *cancellable)
{
  Grading *self = data;
  self->was_read = !self->text;
  if (!self->text)
    self->text = ds_text_load (self->path, &self->error);
  if (self->text)
    self->grade =
        ds_grade_new (self->play, self->path, self->text, strlen (self->text), cancellable);
}

static GPtrArray *
diagnose (const Grading *grading)
{
  if (grading->grade->kind == DS_GRADE_PASSED || grading->grade->line == 0)
    return NULL;
  GPtrArray *diagnostics = ds_diagnostics_new ();
  DsDiagnostic *diagnostic = g_new (DsDiagnostic, 1);
  *diagnostic = (DsDiagnostic){ DS_SEVERITY_ERROR, g_strdup (grading->path), grading->grade->line,
                                0, g_strdup (grading->grade->headline) };
  g_ptr_array_add (diagnostics, diagnostic);
  return diagnostics;
}

static void
finish_grading (DsViewModel *self, gpointer data)
{
  Grading *grading = data;
  const DsGrade *result = grading->grade;
  if (grading->error)
    ds_model_set_problem (self, grading->error->message);
  if (!result || grading->n_edits != self->n_edits)
    return;
  if (grading->was_read)
    ds_model_set_file (self, grading->path, grading->path, grading->text, TRUE);
  ds_model_set_diagnostics (self, diagnose (grading));
  set_feedback (self, result->kind == DS_GRADE_PASSED ? DS_MARKING_RIGHT : DS_MARKING_WRONG,
                g_strjoin ("\n\n", result->headline, result->explanation, NULL));
  if (result->trace)
    ds_model_show (self, ds_showing_new (DS_ORIGIN_LESSON, result->trace, result->catalogue));
}

static void
clear_grading (gpointer data)
{
  Grading *self = data;
  ds_play_unref (self->play);
  g_free (self->path);
  g_free (self->text);
  g_clear_pointer (&self->grade, ds_grade_free);
  g_clear_error (&self->error);
}

static void
start_grading (DsViewModel *self, const char *text)
{
  static const DsJobClass class = { grade, finish_grading, clear_grading };
  Grading *grading = g_new (Grading, 1);
  *grading = (Grading){ ds_play_ref (self->state.play), g_strdup (self->state.file.path),
                        g_strdup (text), .n_edits = self->n_edits };
  ds_jobs_start (self->jobs, DS_SLOT_LESSON, &class, grading);
}

void
ds_model_grade (DsViewModel *self)
{
  start_grading (self, self->state.file.text);
}

void
ds_model_reload_exercise (DsViewModel *self)
{
  start_grading (self, NULL);
}

static gboolean
has_next_page (DsViewModel *self)
{
  return self->state.play && self->state.page + 1 < self->state.play->lesson->pages->len;
}

static gboolean
has_previous_page (DsViewModel *self)
{
  return self->state.play && self->state.page > 0;
}

static gboolean
is_unanswered (DsViewModel *self)
{
  return self->state.play && self->state.play->page->kind != DS_QUESTION_NONE
         && self->state.marking <= DS_MARKING_WRONG && !self->state.working;
}

static gboolean
takes_answer (DsViewModel *self)
{
  return is_unanswered (self) && self->state.play->page->kind != DS_QUESTION_RULE;
}

static void
clear (DsViewModel *self)
{
  g_clear_pointer (&self->state.play, ds_play_unref);
  g_free (self->state.feedback);
}

static const DsCommand commands[] = {
  { "open-lesson", "s", NULL, open_lesson, NULL, TRUE },
  { "next-page", NULL, NULL, next_page, has_next_page, TRUE },
  { "previous-page", NULL, NULL, previous_page, has_previous_page, TRUE },
  { "answer", "s", NULL, answer, takes_answer },
  { "reveal", NULL, NULL, reveal, is_unanswered },
  { 0 },
};

const DsFeature ds_lessons_feature = { commands, .clear = clear };
