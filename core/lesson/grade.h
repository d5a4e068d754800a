/* Grades a student's rule file for a page of the kind DS_QUESTION_RULE. */
#pragma once

#include "core/lesson/play.h"

/* The first hurdle at which the file falls. */
typedef enum
{
  DS_GRADE_ERROR,    /* It does not read, has no rule, or one of its own examples fails. */
  DS_GRADE_REFUTED,  /* A rule is wrong. The explanation has the counterexample. */
  DS_GRADE_LOOPS,    /* With it the combiner never ends. The explanation names the loop. */
  DS_GRADE_OFF_TASK, /* It is sound, but does not do what the exercise asks. */
  DS_GRADE_PASSED,
} DsGradeKind;

typedef struct
{
  DsGradeKind kind;
  guint line;        /* Of the error, or of the rule at fault, in the student's file. Else 0. */
  char *headline;    /* One plain sentence. */
  char *explanation; /* Prose; may be empty. */
  /* The page's program run with the student's rules, and its catalogue. NULL if they do not read.
   */
  DsTrace *trace;
  DsCatalogue *catalogue;
} DsGrade;

/* "passed", "off-task" */
const char *ds_grade_kind_name (DsGradeKind kind);

/* @name is the file's, for messages. A new file starts as the page's `starter.text`, if any.
 * Returns: (transfer full): the grade, or NULL if it was cancelled. */
DsGrade *ds_grade_new (const DsPlay *play, const char *name, const char *text, gsize length,
                       GCancellable *cancellable);
void ds_grade_free (DsGrade *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DsGrade, ds_grade_free)
