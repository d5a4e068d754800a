#include "app/commands/verify/jobs.h"

#include <stdio.h>
#include <time.h>
#include <unistd.h>

/* A job copies its DAGs once and then seeks, so it takes several steps, and more of a long pass. */
#define MIN_STEPS_PER_JOB 8
#define JOBS_PER_CORE 4
/* Enough to keep the other cores busy while one step takes the solver's whole time. */
#define MAX_WAITING_PASSES 256
#define PROGRESS_INTERVAL (G_TIME_SPAN_SECOND / 5)

struct _DsJobQueue
{
  const DsCheckOptions *options;
  DsCheckedFunc func;
  gpointer data;
  GThreadPool *pool;
  GQueue passes;
  GMutex lock;
  GCond progressed;
  guint n_steps_done;
  guint n_passes_done;
  guint n_passes;
  gint64 next_progress; /* G_MAXINT64 unless standard error is a terminal. */
  gboolean shows_progress;
};

typedef struct
{
  DsCheckedPass *pass;
  guint first;
  guint end;
} Job;

void
ds_checked_pass_get_dags (const DsCheckedPass *self, guint step, DsDag **before, DsDag **after)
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

static DsCheck *
check_pair (const DsCheckedPass *pass, const DsCheckOptions *options)
{
  if (!pass->against)
    return ds_check_new (
        DS_VERDICT_UNKNOWN,
        g_strdup ("the blocks of its function do not match those in the other file"));
  return ds_check_dags (ds_trace_get_initial (pass->trace), pass->against,
                        ds_trace_get_info (pass->trace), options);
}

static void
run_job (gpointer data, gpointer jobs)
{
  g_autofree Job *job = data;
  DsJobQueue *self = jobs;
  DsCheckedPass *pass = job->pass;
  g_autoptr (DsChecker) checker = ds_checker_new (pass->trace);
  for (guint step = job->first; step < job->end; step++)
    {
      double start = get_thread_milliseconds ();
      pass->checks[step] = pass->is_pair ? check_pair (pass, self->options)
                                         : ds_checker_check (checker, step, self->options);
      pass->milliseconds[step] = get_thread_milliseconds () - start;
      g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
      self->n_steps_done++;
      if (--pass->n_waiting == 0)
        g_cond_signal (&self->progressed);
    }
}

DsJobQueue *
ds_job_queue_new (const DsCheckOptions *options, guint n_passes, DsCheckedFunc func, gpointer data)
{
  DsJobQueue *self = g_new (DsJobQueue, 1);
  *self = (DsJobQueue){ options, func, data, .n_passes = n_passes,
                        .next_progress = isatty (STDERR_FILENO)
                                             ? g_get_monotonic_time () + PROGRESS_INTERVAL
                                             : G_MAXINT64 };
  g_mutex_init (&self->lock);
  g_cond_init (&self->progressed);
  self->pool = g_thread_pool_new (run_job, self, (int) g_get_num_processors (), TRUE, NULL);
  return self;
}

static void
show_progress (DsJobQueue *self)
{
  if (g_get_monotonic_time () < self->next_progress)
    return;
  fflush (stdout);
  fprintf (stderr, "\rChecking pass %u of %u, %u steps done\033[K", self->n_passes_done + 1,
           self->n_passes, self->n_steps_done);
  self->next_progress = g_get_monotonic_time () + PROGRESS_INTERVAL;
  self->shows_progress = TRUE;
}

/* Returns: whether the oldest pass is done. */
static gboolean
wait_for_oldest (DsJobQueue *self, gboolean blocks)
{
  const DsCheckedPass *pass = g_queue_peek_head (&self->passes);
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  while (blocks && pass->n_waiting > 0)
    {
      show_progress (self);
      g_cond_wait_until (&self->progressed, &self->lock,
                         g_get_monotonic_time () + PROGRESS_INTERVAL);
    }
  return pass->n_waiting == 0;
}

static void
free_pass (DsCheckedPass *pass)
{
  for (guint i = 0; i < pass->n_steps; i++)
    ds_check_free (pass->checks[i]);
  g_free (pass->checks);
  g_free (pass->milliseconds);
  g_clear_pointer (&pass->against, ds_dag_free);
  ds_trace_unref (pass->trace);
  g_free (pass);
}

static void
hand_back (DsJobQueue *self, guint max_waiting)
{
  while (self->passes.length > 0 && wait_for_oldest (self, self->passes.length > max_waiting))
    {
      DsCheckedPass *pass = g_queue_pop_head (&self->passes);
      if (self->shows_progress)
        fputs ("\r\033[K", stderr);
      self->shows_progress = FALSE;
      self->func (pass, self->data);
      self->n_passes_done++;
      free_pass (pass);
    }
}

static void
add (DsJobQueue *self, DsCheckedPass model)
{
  guint n_steps = model.n_waiting = model.n_steps;
  DsCheckedPass *pass = g_memdup2 (&model, sizeof model);
  pass->checks = g_new0 (DsCheck *, n_steps);
  pass->milliseconds = g_new0 (double, n_steps);
  g_queue_push_tail (&self->passes, pass);
  guint each = MAX (MIN_STEPS_PER_JOB, n_steps / (JOBS_PER_CORE * g_get_num_processors ()));
  for (guint first = 0; first < n_steps; first += each)
    g_thread_pool_push (
        self->pool, g_memdup2 (&(Job){ pass, first, MIN (n_steps, first + each) }, sizeof (Job)),
        NULL);
  hand_back (self, MAX_WAITING_PASSES);
}

void
ds_job_queue_add (DsJobQueue *self, guint run, DsTrace *trace)
{
  add (self, (DsCheckedPass){ run, ds_trace_ref (trace), .n_steps = ds_trace_get_n_steps (trace) });
}

void
ds_job_queue_add_pair (DsJobQueue *self, guint run, DsTrace *trace, DsDag *against)
{
  add (self, (DsCheckedPass){ run, ds_trace_ref (trace), .is_pair = TRUE, .against = against,
                              .n_steps = 1 });
}

void
ds_job_queue_finish (DsJobQueue *self)
{
  hand_back (self, 0);
  g_thread_pool_free (self->pool, FALSE, TRUE);
  g_mutex_clear (&self->lock);
  g_cond_clear (&self->progressed);
  g_free (self);
}
