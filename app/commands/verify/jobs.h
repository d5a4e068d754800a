/* Checks the steps of many passes on all cores, and hands the passes back in order. */
#pragma once

#include "core/check/check.h"

/* One pass's checks. */
typedef struct
{
  guint run; /* From 0: its own number, or that of the run before it. */
  DsTrace *trace;
  gboolean is_pair; /* Its one step is from the trace's first DAG to @against, */
  DsDag *against;   /* which is NULL if the other input has none to match. */
  guint n_steps;
  DsCheck **checks;
  double *milliseconds; /* The processor time of each. */
  guint n_waiting;      /* For jobs.c. */
} DsCheckedPass;

typedef struct _DsJobQueue DsJobQueue;
/* Called on the thread that adds passes. */
typedef void (*DsCheckedFunc) (const DsCheckedPass *pass, gpointer data);

/* @n_passes is for the progress that a terminal shows. */
DsJobQueue *ds_job_queue_new (const DsCheckOptions *options, guint n_passes, DsCheckedFunc func,
                              gpointer data);
/* These block while much is waiting. The second takes over @against, which may be NULL. */
void ds_job_queue_add (DsJobQueue *self, guint run, DsTrace *trace);
void ds_job_queue_add_pair (DsJobQueue *self, guint run, DsTrace *trace, DsDag *against);
/* Waits for all passes, and frees @self. */
void ds_job_queue_finish (DsJobQueue *self);

/* Both are (out) (transfer full). */
void ds_checked_pass_get_dags (const DsCheckedPass *self, guint step, DsDag **before,
                               DsDag **after);
