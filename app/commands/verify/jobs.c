#include "app/commands/verify/jobs.h"

#include <stdio.h>
#include <time.h>
#include <unistd.h>

/* A job copies its DAGs once and then seeks, so it takes several steps. */
#define STEPS_PER_JOB 8
/* Enough to keep the other cores busy while one step takes the solver's whole time. */
#define MAX_WAITING_RUNS 256
#define PROGRESS_INTERVAL (G_TIME_SPAN_SECOND / 5)

struct _DsVerifier
{
  const DsCheckOptions *options;
  DsCheckedFunc func;
  gpointer data;
  GThreadPool *pool;
  GQueue runs;
  GMutex lock;
  GCond progressed;
  guint n_steps_done;
  guint n_runs_done;
  guint n_runs;
  gint64 next_progress; /* G_MAXINT64 unless standard error is a terminal. */
  gboolean shows_progress;
};

typedef struct
{
  DsCheckedRun *run;
  guint first;
} Job;

void
ds_checked_run_get_dags (const DsCheckedRun *self, guint step, DsDag **before, DsDag **after)
{
  *before = ds_trace_get_dag (self->trace, step);
  *after = ds_dag_copy (self->against ? self->against : *before);
  if (!self->against)
    ds_trace_seek (self->trace, *after, step, step + 1);
}

static double
get_thread_milliseconds (void)
{
  struct timespec now;
  clock_gettime (CLOCK_THREAD_CPUTIME_ID, &now);
  return 1e3 * (double) now.tv_sec + 1e-6 * (double) now.tv_nsec;
}

static void
run_job (gpointer data, gpointer jobs)
{
  g_autofree Job *job = data;
  DsVerifier *self = jobs;
  DsCheckedRun *run = job->run;
  DsTraceInfo info = *ds_trace_get_info (run->trace);
  info.replayed = FALSE;
  g_autoptr (DsDag) before = NULL;
  g_autoptr (DsDag) after = NULL;
  ds_checked_run_get_dags (run, job->first, &before, &after);
  guint end = MIN (run->n_steps, job->first + STEPS_PER_JOB);
  for (guint step = job->first; step < end; step++)
    {
      double start = get_thread_milliseconds ();
      if (step > job->first)
        {
          ds_trace_seek (run->trace, before, step - 1, step);
          ds_trace_seek (run->trace, after, step, step + 1);
        }
      run->checks[step] =
          run->against ? ds_check_dags (before, after, &info, self->options)
                       : ds_check_step_between (run->trace, step, before, after, self->options);
      run->milliseconds[step] = get_thread_milliseconds () - start;
      g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
      self->n_steps_done++;
      if (--run->n_waiting == 0)
        g_cond_signal (&self->progressed);
    }
}

DsVerifier *
ds_verifier_new (const DsCheckOptions *options, guint n_runs, DsCheckedFunc func, gpointer data)
{
  DsVerifier *self = g_new (DsVerifier, 1);
  *self = (DsVerifier){ options, func, data, .n_runs = n_runs,
                        .next_progress = isatty (STDERR_FILENO)
                                             ? g_get_monotonic_time () + PROGRESS_INTERVAL
                                             : G_MAXINT64 };
  g_mutex_init (&self->lock);
  g_cond_init (&self->progressed);
  self->pool = g_thread_pool_new (run_job, self, (int) g_get_num_processors (), TRUE, NULL);
  return self;
}

static void
show_progress (DsVerifier *self)
{
  if (g_get_monotonic_time () < self->next_progress)
    return;
  fflush (stdout);
  fprintf (stderr, "\rChecking run %u of %u, %u steps done\033[K", self->n_runs_done + 1,
           self->n_runs, self->n_steps_done);
  self->next_progress = g_get_monotonic_time () + PROGRESS_INTERVAL;
  self->shows_progress = TRUE;
}

/* Returns: whether the oldest run is done. */
static gboolean
wait_for_oldest (DsVerifier *self, gboolean blocks)
{
  const DsCheckedRun *run = g_queue_peek_head (&self->runs);
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  while (blocks && run->n_waiting > 0)
    {
      show_progress (self);
      g_cond_wait_until (&self->progressed, &self->lock,
                         g_get_monotonic_time () + PROGRESS_INTERVAL);
    }
  return run->n_waiting == 0;
}

static void
free_run (DsCheckedRun *run)
{
  for (guint i = 0; i < run->n_steps; i++)
    ds_check_free (run->checks[i]);
  g_free (run->checks);
  g_free (run->milliseconds);
  g_clear_pointer (&run->against, ds_dag_free);
  ds_trace_unref (run->trace);
  g_free (run);
}

static void
hand_back (DsVerifier *self, guint max_waiting)
{
  while (self->runs.length > 0 && wait_for_oldest (self, self->runs.length > max_waiting))
    {
      DsCheckedRun *run = g_queue_pop_head (&self->runs);
      if (self->shows_progress)
        fputs ("\r\033[K", stderr);
      self->shows_progress = FALSE;
      self->func (run, self->data);
      self->n_runs_done++;
      free_run (run);
    }
}

void
ds_verifier_add (DsVerifier *self, guint index, DsTrace *trace, DsDag *against)
{
  guint n_steps = against ? 1 : ds_trace_get_n_steps (trace);
  DsCheckedRun *run = g_new (DsCheckedRun, 1);
  *run = (DsCheckedRun){ index,   ds_trace_ref (trace),        against,
                         n_steps, g_new0 (DsCheck *, n_steps), g_new0 (double, n_steps),
                         n_steps };
  g_queue_push_tail (&self->runs, run);
  for (guint first = 0; first < n_steps; first += STEPS_PER_JOB)
    g_thread_pool_push (self->pool, g_memdup2 (&(Job){ run, first }, sizeof (Job)), NULL);
  hand_back (self, MAX_WAITING_RUNS);
}

void
ds_verifier_finish (DsVerifier *self)
{
  hand_back (self, 0);
  g_thread_pool_free (self->pool, FALSE, TRUE);
  g_mutex_clear (&self->lock);
  g_cond_clear (&self->progressed);
  g_free (self);
}
