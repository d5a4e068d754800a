#include "ui/model/tutor.h"

#include <errno.h>

#include "core/base/error.h"
#include "core/base/output.h"
#include "core/base/text.h"
#include "core/lesson/grade.h"
#include "core/lesson/program.h"
#include "core/lesson/prose.h"
#include "ui/model/editor.h"
#include "ui/model/opener.h"
#include "ui/model/panes.h"

#define PROGRESS "progress" DS_WORKBOOK_SUFFIX

/* The renderer escapes all that is not its own markup. */
static void
set_prose (DsTutor *self, const char *property, const char *prose)
{
  g_autofree char *markup = ds_prose_render (prose ? prose : "", DS_PROSE_LABEL);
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

/* Takes over @timeline. */
static void
show (DsTutor *self, DsTimeline *timeline, DsCatalogue *catalogue, DsMoment moment, gboolean hides)
{
  DsShowing *showing = ds_showing_new (DS_SHOWN_LESSON, catalogue);
  showing->timeline = timeline;
  showing->moment = moment;
  showing->limit = hides ? ds_timeline_count_steps (timeline, moment) : DS_NOWHERE;
  ds_session_show (self->part.session, showing);
}

/* Returns: (transfer full): the path of @name in the student's folder, which then exists. */
static char *
get_own_path (const char *name, GError **error)
{
  g_autofree char *folder = g_build_filename (g_get_user_data_dir (), "dagscope", NULL);
  if (g_mkdir_with_parents (folder, 0700) == 0)
    return g_build_filename (folder, name, NULL);
  ds_fail (error, "%s: %s", folder, g_strerror (errno));
  return NULL;
}

DsWorkbook *
ds_tutor_load_progress (GError **error)
{
  g_autofree char *path = g_build_filename (g_get_user_data_dir (), "dagscope", PROGRESS, NULL);
  return g_file_test (path, G_FILE_TEST_EXISTS) ? ds_workbook_load (path, error)
                                                : ds_workbook_new ();
}

/* A change to the progress, or a copy of it to hand in. */
typedef struct
{
  char *lesson;
  guint page;
  char *answer;
  gboolean is_revealed;
  char *copy;
  GError *error;
} Noting;

/* It is read each time, as another window may have written it. */
static void
note (Noting *self)
{
  g_autoptr (DsWorkbook) workbook = ds_tutor_load_progress (&self->error);
  if (!workbook)
    return;
  if (self->lesson)
    ds_workbook_set_place (workbook, self->lesson, self->page);
  if (self->answer)
    ds_workbook_set_answer (workbook, self->lesson, self->page, self->answer);
  if (self->is_revealed)
    ds_workbook_set_revealed (workbook, self->lesson, self->page);
  g_autofree char *json = ds_workbook_to_json (workbook);
  g_autofree char *path = self->copy ? NULL : get_own_path (PROGRESS, &self->error);
  if (self->copy)
    ds_output_write (self->copy, json, -1, &self->error);
  else if (path)
    ds_output_save (path, json, -1, &self->error);
}

static void
finish_noting (DsTutor *self, Noting *noting)
{
  if (noting->error)
    g_object_set (self->part.session, "problem", noting->error->message, NULL);
  else if (noting->copy)
    ds_part_say (self, "Your answers to all lessons are saved.");
}

static void
clear_noting (Noting *self)
{
  g_free (self->lesson);
  g_free (self->answer);
  g_free (self->copy);
  g_clear_error (&self->error);
}

static const DsJobClass note_job = DS_JOB (note, finish_noting, clear_noting, .writes = TRUE);

/* @answer: (nullable) */
static void
remember (DsTutor *self, const char *answer, gboolean is_revealed)
{
  ds_part_start (self, &note_job,
                 DS_NEW (Noting, g_strdup (self->play->lesson->title), self->page,
                         g_strdup (answer), is_revealed));
}

static void
save_answers (DsTutor *self, GVariant *path)
{
  ds_part_start (self, &note_job, DS_NEW (Noting, .copy = g_variant_dup_bytestring (path, NULL)));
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
  remember (self, grading->text, FALSE);
  if (result->trace)
    show (self, ds_timeline_new (result->trace), result->catalogue, (DsMoment){ 0, DS_NOWHERE },
          FALSE);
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
  guint index; /* Or DS_NOWHERE, for the student's place. */
  DsPlay *play;
  char *answer;
  gboolean is_revealed;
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
  g_autofree char *lesson = g_path_get_basename (self->lesson->name);
  g_autofree char *name = g_strdup_printf ("%s-%u.rules", lesson, self->index + 1);
  if ((self->path = get_own_path (name, &self->error))
      && (g_file_test (self->path, G_FILE_TEST_EXISTS)
          || ds_output_save (self->path, get_starter (self->play), -1, &self->error)))
    self->text = ds_text_load (self->path, &self->error);
}

static void
prepare_page (Turning *self, GCancellable *cancellable)
{
  if (!self->lesson)
    self->lesson = ds_lesson_load (self->name, &self->error);
  if (!self->lesson)
    return;
  const char *title = self->lesson->title;
  g_autoptr (DsWorkbook) workbook = ds_tutor_load_progress (NULL);
  if (self->index == DS_NOWHERE)
    self->index =
        MIN (workbook ? ds_workbook_get_place (workbook, title) : 0, self->lesson->pages->len - 1);
  self->answer = g_strdup (workbook ? ds_workbook_get_answer (workbook, title, self->index) : NULL);
  self->is_revealed = workbook && ds_workbook_is_revealed (workbook, title, self->index);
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
  else if (program && program->kind != DS_PROGRAM_DAG)
    ds_editor_set_file (model->editor, ds_program_get_file_name (program), NULL,
                        program->source.text, FALSE);
  else
    ds_editor_set_file (model->editor, NULL, NULL, NULL, FALSE);
  ds_panes_arrange (model->panes, "lesson", turning->text ? "file" : play->page->pane);

  g_ptr_array_set_size (model->session->undo, 0);
  if (play->trace)
    show (self, ds_timeline_ref (play->timeline), play->catalogue,
          (DsMoment){ play->pass, play->position }, play->hides_steps && self->is_open);
  else
    ds_session_show_nothing (model->session, model->opener->defaults.catalogue);
}

/* A question that was settled stays so. */
static void
restore_marking (DsTutor *self, const Turning *turning)
{
  DsQuestionKind kind = self->play->page->kind;
  gboolean is_typed = kind != DS_QUESTION_NONE && kind != DS_QUESTION_RULE;
  g_autofree char *reply = NULL;
  g_autofree char *truth = is_typed && turning->is_revealed ? ds_play_reveal (self->play) : NULL;
  g_object_set (self, "answer", is_typed && turning->answer ? turning->answer : "", NULL);
  if (truth)
    set_marking (self, DS_MARKING_REVEALED, truth);
  else if (is_typed && ds_play_check (self->play, self->answer, &reply))
    set_marking (self, DS_MARKING_RIGHT, reply);
  else
    set_marking (self, DS_MARKING_NONE, NULL);
}

/* Returns: (transfer full) (nullable): the built-in lesson after this one. */
static char *
find_next_lesson (const DsTutor *self)
{
  g_auto (GStrv) names = ds_lesson_list ();
  for (char **name = names; *name; name++)
    if (g_str_equal (*name, self->play->lesson->name))
      return g_strdup (name[1]);
  return NULL;
}

static gboolean
is_on_last_page (const DsTutor *self)
{
  return self->page + 1 == self->play->lesson->pages->len;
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
  /* The prose may name any node, so the picture folds none. */
  if (!self->play)
    self->was_whole = self->part.model->panes->whole;
  g_object_set (self->part.model->panes, "whole", TRUE, NULL);
  DS_REPLACE (self->play, ds_play_ref (turning->play), ds_play_unref);
  self->page = turning->index;
  g_object_set (self, "lesson", turning->lesson->title, "title", page->title, NULL);
  g_autofree char *next = find_next_lesson (self);
  const char *onward = next ? "Next Lesson" : "Finish";
  g_object_set (self, "next-label", is_on_last_page (self) ? onward : "Next", NULL);
  ds_properties_printf (self, "counter", "%u of %u", self->page + 1, turning->lesson->pages->len);
  set_prose (self, "prose", page->prose->str);
  set_prose (self, "question", page->question);
  restore_marking (self, turning);
  remember (self, NULL, FALSE);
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
  g_free (self->answer);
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
  turn_to (self, name_or_path, DS_NOWHERE);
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
  if (self->play)
    g_object_set (self->part.model->panes, "whole", self->was_whole, NULL);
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
  g_autofree char *next = find_next_lesson (self);
  if (!is_on_last_page (self))
    turn_to (self, NULL, self->page + 1);
  else if (next)
    ds_tutor_open (self, next);
  else
    ds_model_do (self->part.model, "home", NULL);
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
  if (session->timeline != self->play->timeline || !session->timeline || ds_is_unhidden (self))
    return;
  g_object_set (session, "limit", ds_timeline_get_n_steps (session->timeline), NULL);
  ds_model_do (self->part.model, "step-to", "u", hidden);
}

static void
check_answer (DsTutor *self)
{
  g_autofree char *explanation = NULL;
  remember (self, self->answer, FALSE);
  if (ds_play_check (self->play, self->answer, &explanation))
    unhide (self, DS_MARKING_RIGHT, explanation);
  else
    set_marking (self, DS_MARKING_WRONG, explanation);
}

static void
reveal (DsTutor *self)
{
  g_autofree char *explanation = ds_play_reveal (self->play);
  remember (self, NULL, TRUE);
  unhide (self, DS_MARKING_REVEALED, explanation);
}

static gboolean
is_playing (DsTutor *self)
{
  return self->play != NULL;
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
  DS_PROPERTY (DsTutor, play),          DS_PROPERTY (DsTutor, lesson),
  DS_PROPERTY (DsTutor, title),         DS_PROPERTY (DsTutor, prose),
  DS_PROPERTY (DsTutor, question),      DS_PROPERTY (DsTutor, counter),
  DS_PROPERTY (DsTutor, answer),        DS_PROPERTY (DsTutor, prompt),
  DS_PROPERTY (DsTutor, is_open),       DS_PROPERTY (DsTutor, verdict),
  DS_PROPERTY (DsTutor, verdict_style), DS_PROPERTY (DsTutor, feedback),
  DS_PROPERTY (DsTutor, next_label),    { 0 },
};

static const DsAction actions[] = {
  DS_ACTION ("open-lesson", open_lesson, NULL, "s", .discards_edits = TRUE),
  DS_ACTION ("next-page", next_page, is_playing, .discards_edits = TRUE),
  DS_ACTION ("previous-page", previous_page, has_previous_page, .discards_edits = TRUE),
  DS_ACTION ("check-answer", check_answer, takes_answer),
  DS_ACTION ("activate-node", activate_node, NULL, "u"),
  DS_ACTION ("save-answers", save_answers, NULL, "ay"),
  DS_ACTION ("reveal", reveal, is_unanswered),
  { 0 },
};

DS_DEFINE_PART (DsTutor, tutor, properties, actions, start, clear);
