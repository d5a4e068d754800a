/* Shared by the files of this folder. */
#pragma once

#include "core/check/check.h"
#include "core/dag/ranks.h"
#include "core/check/run/premises.h"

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
} DsStepQuestion;

/* The first length at which scalable vectors are checked. */
#define DS_USUAL_VSCALE 2

/* A verdict under one architecture. */
typedef struct
{
  DsCheck *check;
  DsFactKinds needs; /* The facts of the target that it may depend on. */
} DsFinding;

void ds_finding_clear (DsFinding *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (DsFinding, ds_finding_clear)

static inline gboolean
ds_check_is_right (const DsCheck *self)
{
  return self->verdict == DS_VERDICT_PROVED || self->verdict == DS_VERDICT_TESTED;
}

DsFinding ds_question_judge (const DsStepQuestion *question, const DsPremises *premises);
DsCheck *ds_question_answer (DsStepQuestion question);
/* These three tell whether just one byte order makes the step, or the input's steps, right. */
gboolean ds_question_find_order (DsStepQuestion question, gboolean *is_big_endian);
gboolean ds_checker_find_order (DsChecker *self, guint index, const DsCheckOptions *options,
                                gboolean *is_big_endian);
gboolean ds_survey_find_order (DsSurvey *self, GCancellable *cancellable, gboolean *is_big_endian);
