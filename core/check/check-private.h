/* Shared by the files of this folder. */
#pragma once

#include "core/check/check.h"
#include "core/dag/ranks.h"

/* Whether @after refines @before. */
typedef struct
{
  const DsDag *before;
  const DsDag *after;
  const DsTraceInfo *info;
  const DsCheckOptions *options;
  const DsTrace *trace; /* Or NULL. They are the DAGs around its step @index. */
  guint index;
  const DsRanks *ranks; /* Those of @after, if the step is to be tried on slices first. */
} DsQuestion;

DsCheck *ds_question_answer (DsQuestion question);
/* These three tell whether just one byte order makes the step, or the input's steps, right. */
gboolean ds_question_find_order (DsQuestion question, gboolean *is_big_endian);
gboolean ds_checker_find_order (DsChecker *self, guint index, const DsCheckOptions *options,
                                gboolean *is_big_endian);
gboolean ds_survey_find_order (DsSurvey *self, GCancellable *cancellable, gboolean *is_big_endian);
