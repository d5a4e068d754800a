/* Checks the steps of many runs on all cores, and hands the runs back in order. */
#pragma once

#include "core/check/check.h"

/* One run's checks. */
typedef struct
{
  guint index; /* Of the run, from 0. */
  DsTrace *trace;
  DsDag *against; /* If set, the one step is from the trace's first DAG to this. */
  guint n_steps;
  DsCheck **checks;
  double *milliseconds; /* The processor time of each. */
  guint n_waiting;      /* For jobs.c. */
} DsCheckedRun;

typedef struct _DsVerifier DsVerifier;
/* Called on the thread that adds runs. */
typedef void (*DsCheckedFunc) (const DsCheckedRun *run, gpointer data);

/* @n_runs is for the progress that a terminal shows. */
DsVerifier *ds_verifier_new (const DsCheckOptions *options, guint n_runs, DsCheckedFunc func,
                             gpointer data);
/* Takes over @against, which may be NULL. Blocks while much is waiting. */
void ds_verifier_add (DsVerifier *self, guint index, DsTrace *trace, DsDag *against);
/* Waits for all runs, and frees @self. */
void ds_verifier_finish (DsVerifier *self);

/* Both are (out) (transfer full). */
void ds_checked_run_get_dags (const DsCheckedRun *self, guint step, DsDag **before, DsDag **after);
