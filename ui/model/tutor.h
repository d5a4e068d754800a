/* Plays a lesson: its pages, its questions, and the grading of the student's rule file. */
#pragma once

#include "core/lesson/play.h"
#include "core/lesson/workbook.h"
#include "ui/model/session.h"

typedef enum
{
  DS_MARKING_NONE,
  DS_MARKING_WRONG,
  DS_MARKING_RIGHT,
  DS_MARKING_REVEALED,
} DsMarking;

struct _DsTutor
{
  DsPart part;
  /* Properties. The prose, the question and the feedback are markup for a label. */
  DsPlay *play; /* NULL outside a lesson. */
  char *lesson;
  char *title;
  char *prose;
  char *question;
  char *counter;
  char *answer; /* What stands in the field. */
  char *prompt; /* For the field, or NULL if there is none. */
  gboolean is_open;
  char *verdict;
  char *verdict_style;
  char *feedback;
  char *next_label;

  guint page;
  DsMarking marking;
  gboolean was_whole; /* The picture, before the lesson. */
};

/* Returns: (transfer full): the student's places and answers, or NULL with @error set. */
DsWorkbook *ds_tutor_load_progress (GError **error);

/* It opens where the student left it. */
void ds_tutor_open (DsTutor *self, const char *name_or_path);
/* Stops the making of a page or a grade. */
void ds_tutor_cancel (DsTutor *self);
void ds_tutor_leave (DsTutor *self);
/* @text: (nullable): the student's rules. NULL reads their file. */
void ds_tutor_grade (DsTutor *self, const char *text);
