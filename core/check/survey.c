#include "core/check/survey.h"

#include "core/check/check-private.h"

/* A step does not bear itself out, and a few wrong ones must not outvote the rest. */
#define MIN_WITNESSES 2
#define MAJORITY 2
#define ENOUGH_WITNESSES 8
#define MAX_STEPS 20000

struct _DsSurvey
{
  DsDocument *document;
  GMutex lock;
  DsPassId next;
  guint n_steps;
  guint witnesses[2]; /* The steps that are right only if it is little-endian, and only if big. */
};

DsSurvey *
ds_survey_new (DsDocument *document)
{
  DsSurvey *self = g_atomic_rc_box_new0 (DsSurvey);
  self->document = ds_document_ref (document);
  g_mutex_init (&self->lock);
  return self;
}

DsSurvey *
ds_survey_ref (DsSurvey *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_survey (gpointer data)
{
  DsSurvey *self = data;
  ds_document_unref (self->document);
  g_mutex_clear (&self->lock);
}

void
ds_survey_unref (DsSurvey *self)
{
  g_atomic_rc_box_release_full (self, clear_survey);
}

static gboolean
has_heard_enough (const guint *witnesses)
{
  return witnesses[0] + witnesses[1] >= ENOUGH_WITNESSES;
}

/* Returns: FALSE if it is cancelled. */
static gboolean
hear_pass (DsSurvey *self, GCancellable *cancellable)
{
  DsCheckOptions options = { .quick = TRUE, .cancellable = cancellable };
  DsPassEntry entry = ds_document_get_pass (self->document, self->next);
  g_autoptr (DsTrace) trace = entry.engine == DS_ENGINE_LLVM && entry.pass != DS_PASS_SELECT
                                  ? ds_document_get_pass_trace (self->document, self->next,
                                                                DS_DETAIL_STEPS, cancellable, NULL)
                                  : NULL;
  g_autoptr (DsChecker) checker = trace ? ds_checker_new (trace) : NULL;
  guint n_steps = trace ? ds_trace_get_n_steps (trace) : 0;
  guint witnesses[] = { self->witnesses[0], self->witnesses[1] };
  for (guint i = 0; i < n_steps && !has_heard_enough (witnesses); i++)
    {
      gboolean is_big_endian;
      if (ds_checker_find_order (checker, i, &options, &is_big_endian))
        witnesses[is_big_endian != FALSE]++;
    }
  if (g_cancellable_is_cancelled (cancellable))
    return FALSE;
  memcpy (self->witnesses, witnesses, sizeof witnesses);
  self->n_steps += n_steps;
  return TRUE;
}

/* The document may still grow, so the survey stays in its last block. */
static gboolean
find_next_pass (DsSurvey *self)
{
  if (self->next.pass < ds_document_get_block (self->document, self->next.block).n_passes)
    return TRUE;
  if (self->next.block + 1 >= ds_document_get_n_blocks (self->document))
    return FALSE;
  self->next = (DsPassId){ .block = self->next.block + 1 };
  return TRUE;
}

gboolean
ds_survey_find_order (DsSurvey *self, GCancellable *cancellable, gboolean *is_big_endian)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  while (!has_heard_enough (self->witnesses) && self->n_steps < MAX_STEPS && find_next_pass (self)
         && hear_pass (self, cancellable))
    self->next.pass++;
  *is_big_endian = self->witnesses[1] > self->witnesses[0];
  guint n_for = self->witnesses[*is_big_endian];
  return n_for >= MIN_WITNESSES && n_for >= MAJORITY * self->witnesses[!*is_big_endian];
}
