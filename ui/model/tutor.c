#include "ui/model/tutor.h"

#include <errno.h>

#include "core/base/error.h"
#include "core/base/output.h"
#include "core/base/text.h"
#include "core/lesson/grade.h"
#include "core/lesson/prose.h"
#include "ui/model/editor.h"
#include "ui/model/opener.h"
#include "ui/model/panes.h"

/* The renderer escapes all that is not its own markup. */
static void
set_prose (DsTutor *self, const char *property, const char *prose)
{
  g_autofree char *markup = ds_prose_render (prose ? prose : "", DS_PROSE_PANGO);
  g_object_set (self, property, g_strchomp (markup), NULL);
}

static void
set_marking (DsTutor *self, DsMarking marking, const char *feedback)
{
  static const char *const words[] = { NULL, "Not yet", "Right", "The answer" };
  static const char *const styles[] = { "", "is-warning", "is-success", "is-info" };
  static const char *const prompts[] = {
    [DS_QUESTION_ASK] = "Your answer",
    [DS_QUESTION_NODE] = "Click a node, or type its id",
    [DS_QUESTION_RESULT] = "Your answer",
    [DS_QUESTION_RULE] = NULL,
  };
  DsQuestionKind kind = self->play ? self->play->page->kind : DS_QUESTION_NONE;
  gboolean is_open = kind != DS_QUESTION_NONE && marking <= DS_MARKING_WRONG;
  self->marking = marking;
  g_object_set (self, "verdict", words[marking], "is-open", is_open, "prompt",
                is_open ? prompts[kind] : NULL, NULL);
  ds_properties_printf (self, "verdict-style", "marking padded %s", styles[marking]);
  set_prose (self, "feedback", feedback);
}

static void
show_trace (DsTutor *self, DsTrace *trace, DsCatalogue *catalogue, guint position, guint limit)
{
  DsShowing *showing = ds_showing_new (DS_SHOWN_LESSON, catalogue);
  showing->timeline = ds_timeline_new (trace);
  showing->moment.position = position;
  showing->limit = limit;
  ds_session_show (self->part.session, showing);
}

typedef struct
{
  DsPlay *play;
  char *path;
  char *text; /* NULL to read the file. */
  guint n_edits;
  gboolean was_read;
  DsGrade *grade;
  GError *error;
} Grading;

static void
grade (Grading *self, GCancellable *cancellable)
{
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
  g_ptr_array_add (diagnostics,
                   DS_NEW (DsDiagnostic, DS_SEVERITY_ERROR, g_strdup (grading->path),
                           grading->grade->line, .message = g_strdup (grading->grade->headline)));
  return diagnostics;
}

static void
finish_grading (DsTutor *self, Grading *grading)
{
  DsEditor *editor = self->part.model->editor;
  const DsGrade *result = grading->grade;
  if (grading->error)
    g_object_set (self->part.session, "problem", grading->error->message, NULL);
  if (!result || grading->n_edits != editor->n_edits)
    return;
  if (grading->was_read)
    ds_editor_set_file (editor, grading->path, grading->path, grading->text, TRUE);
  ds_buffer_set_diagnostics (editor->file, diagnose (grading));
  g_autofree char *feedback = g_strjoin ("\n\n", result->headline, result->explanation, NULL);
  set_marking (self, result->kind == DS_GRADE_PASSED ? DS_MARKING_RIGHT : DS_MARKING_WRONG,
               feedback);
  if (result->trace)
    show_trace (self, result->trace, result->catalogue, DS_NOWHERE, DS_NOWHERE);
}

static void
clear_grading (Grading *self)
{
  ds_play_unref (self->play);
  g_free (self->path);
  g_free (self->text);
  g_clear_pointer (&self->grade, ds_grade_free);
  g_clear_error (&self->error);
}

static const DsJobClass grade_job = DS_JOB (grade, finish_grading, clear_grading);

void
ds_tutor_grade (DsTutor *self, const char *text)
{
  const DsEditor *editor = self->part.model->editor;
  ds_part_start (self, &grade_job,
                 DS_NEW (Grading, ds_play_ref (self->play), g_strdup (editor->path),
                         g_strdup (text), editor->n_edits));
}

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

static const char *
get_starter (const DsPlay *play)
{
  return play->page->starter.text ? play->page->starter.text : "";
}

/* The file outlives the window, and any editor may change it. */
static void
open_exercise (Turning *self)
{
  g_autofree char *folder = g_build_filename (g_get_user_data_dir (), "dagscope", NULL);
  g_autofree char *lesson = g_path_get_basename (self->lesson->name);
  self->path = g_strdup_printf ("%s/%s-%u.rules", folder, lesson, self->index + 1);
  if (g_mkdir_with_parents (folder, 0700) != 0)
    ds_fail (&self->error, "%s: %s", folder, g_strerror (errno));
  else if (g_file_test (self->path, G_FILE_TEST_EXISTS)
           || ds_output_save (self->path, get_starter (self->play), -1, &self->error))
    self->text = ds_text_load (self->path, &self->error);
}

static void
prepare_page (Turning *self, GCancellable *cancellable)
{
  if (!self->lesson)
    self->lesson = ds_lesson_load (self->name, &self->error);
  if (self->lesson)
    self->play = ds_play_new (self->lesson, self->index, cancellable, &self->error);
  if (self->play && self->play->page->kind == DS_QUESTION_RULE)
    open_exercise (self);
}

static void
show_program (DsTutor *self, const Turning *turning)
{
  DsModel *model = self->part.model;
  const DsPlay *play = turning->play;
  const DsProgram *program = play->page->program;
  if (turning->text)
    ds_editor_set_file (model->editor, turning->path, turning->path, turning->text, TRUE);
  else if (program && program->is_c)
    ds_editor_set_file (model->editor, "lesson.c", NULL, program->source.text, FALSE);
  else
    ds_editor_set_file (model->editor, NULL, NULL, NULL, FALSE);
  ds_panes_arrange (model->panes, "lesson", model->editor->file->text ? "file" : NULL);

  g_ptr_array_set_size (model->session->undo, 0);
  if (play->trace)
    show_trace (self, play->trace, play->catalogue, play->position, play->limit);
  else
    ds_session_show_nothing (model->session, model->opener->defaults.catalogue);
}

static void
finish_page (DsTutor *self, Turning *turning)
{
  if (turning->error)
    {
      g_object_set (self->part.session, "problem", turning->error->message, NULL);
      return;
    }
  const DsPage *page = turning->play->page;
  DS_REPLACE (self->play, ds_play_ref (turning->play), ds_play_unref);
  self->page = turning->index;
  g_object_set (self, "lesson", turning->lesson->title, "title", page->title, "answer", "", NULL);
  ds_properties_printf (self, "counter", "%u of %u", self->page + 1, turning->lesson->pages->len);
  set_prose (self, "prose", page->prose->str);
  set_prose (self, "question", page->question);
  set_marking (self, DS_MARKING_NONE, NULL);
  g_object_notify (G_OBJECT (self), "play");

  ds_opener_drop_document (self->part.model->opener);
  ds_model_do (self->part.model, "filter-steps", "s", "all");
  show_program (self, turning);
  if (turning->text && !g_str_equal (turning->text, get_starter (self->play)))
    ds_tutor_grade (self, turning->text);
}

static void
clear_turning (Turning *self)
{
  g_free (self->name);
  g_clear_pointer (&self->lesson, ds_lesson_unref);
  g_clear_pointer (&self->play, ds_play_unref);
  g_free (self->path);
  g_free (self->text);
  g_clear_error (&self->error);
}

static const DsJobClass turn_job = DS_JOB (prepare_page, finish_page, clear_turning);

void
ds_tutor_cancel (DsTutor *self)
{
  ds_part_cancel (self, &turn_job);
  ds_part_cancel (self, &grade_job);
}

static void
turn_to (DsTutor *self, const char *name, guint index)
{
  ds_editor_drop_pending (self->part.model->editor);
  ds_tutor_cancel (self);
  ds_part_start (
      self, &turn_job,
      DS_NEW (Turning, g_strdup (name), name ? NULL : ds_lesson_ref (self->play->lesson), index));
}

void
ds_tutor_open (DsTutor *self, const char *name_or_path)
{
  turn_to (self, name_or_path, 0);
}

static void
clear (DsTutor *self)
{
  g_clear_pointer (&self->play, ds_play_unref);
}

void
ds_tutor_leave (DsTutor *self)
{
  ds_tutor_cancel (self);
  clear (self);
  set_marking (self, DS_MARKING_NONE, NULL);
  g_object_notify (G_OBJECT (self), "play");
}

static void
open_lesson (DsTutor *self, GVariant *name)
{
  ds_tutor_open (self, g_variant_get_string (name, NULL));
}

static void
next_page (DsTutor *self)
{
  turn_to (self, NULL, self->page + 1);
}

static void
previous_page (DsTutor *self)
{
  turn_to (self, NULL, self->page - 1);
}

static void
unhide (DsTutor *self, DsMarking marking, const char *feedback)
{
  DsSession *session = self->part.session;
  guint hidden = session->limit + 1;
  set_marking (self, marking, feedback);
  if (session->trace != self->play->trace || !session->trace || ds_is_unhidden (self))
    return;
  g_object_set (session, "limit", ds_timeline_get_n_steps (session->timeline), NULL);
  ds_model_do (self->part.model, "step-to", "u", hidden);
}

static void
check_answer (DsTutor *self)
{
  g_autofree char *explanation = NULL;
  if (ds_play_check (self->play, self->answer, &explanation))
    unhide (self, DS_MARKING_RIGHT, explanation);
  else
    set_marking (self, DS_MARKING_WRONG, explanation);
}

static void
reveal (DsTutor *self)
{
  g_autofree char *explanation = ds_play_reveal (self->play);
  unhide (self, DS_MARKING_REVEALED, explanation);
}

static gboolean
has_next_page (DsTutor *self)
{
  return self->play && self->page + 1 < self->play->lesson->pages->len;
}

static gboolean
has_previous_page (DsTutor *self)
{
  return self->play && self->page > 0;
}

static gboolean
is_unanswered (DsTutor *self)
{
  return self->is_open && !self->part.session->working;
}

static gboolean
takes_answer (DsTutor *self)
{
  return is_unanswered (self) && self->prompt;
}

static gboolean
takes_node (DsTutor *self)
{
  return takes_answer (self) && self->play->page->kind == DS_QUESTION_NODE;
}

static void
on_chosen (DsTutor *self)
{
  if (takes_node (self) && self->part.session->chosen != DS_NO_ID)
    ds_properties_printf (self, "answer", "t%u", self->part.session->chosen);
}

/* The user has double-clicked it. */
static void
activate_node (DsTutor *self, GVariant *id)
{
  ds_session_select (self->part.session, g_variant_get_uint32 (id));
  on_chosen (self);
  if (takes_node (self))
    check_answer (self);
  else
    ds_model_do (self->part.model, "detail-page", "s", "node");
}

static void
start (DsTutor *self)
{
  g_object_set (self, "answer", "", NULL);
  g_signal_connect_swapped (self->part.session, "notify::chosen", G_CALLBACK (on_chosen), self);
}

static const DsProperty properties[] = {
  DS_PROPERTY (DsTutor, play),
  DS_PROPERTY (DsTutor, lesson),
  DS_PROPERTY (DsTutor, title),
  DS_PROPERTY (DsTutor, prose),
  DS_PROPERTY (DsTutor, question),
  DS_PROPERTY (DsTutor, counter),
  DS_PROPERTY (DsTutor, answer),
  DS_PROPERTY (DsTutor, prompt),
  DS_PROPERTY (DsTutor, is_open),
  DS_PROPERTY (DsTutor, verdict),
  DS_PROPERTY (DsTutor, verdict_style),
  DS_PROPERTY (DsTutor, feedback),
  { 0 },
};

static const DsAction actions[] = {
  DS_ACTION ("open-lesson", open_lesson, NULL, "s", .discards_edits = TRUE),
  DS_ACTION ("next-page", next_page, has_next_page, .discards_edits = TRUE),
  DS_ACTION ("previous-page", previous_page, has_previous_page, .discards_edits = TRUE),
  DS_ACTION ("check-answer", check_answer, takes_answer),
  DS_ACTION ("activate-node", activate_node, NULL, "u"),
  DS_ACTION ("reveal", reveal, is_unanswered),
  { 0 },
};

DS_DEFINE_PART (DsTutor, tutor, properties, actions, start, clear);
