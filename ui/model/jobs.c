#include "ui/model/jobs.h"

/* One job that ignores its cancellation must not hold up the next, and a held key must not start a
 * thread for each repeat. */
#define MAX_RUNNING_PER_SLOT 2

typedef struct Slot Slot;

typedef struct
{
  Slot *slot;
  const DsJobClass *class;
  gpointer data;
  GCancellable *cancellable;
  gboolean dropped;
} Job;

struct Slot
{
  DsViewModel *model;
  guint capacity;
  GQueue running;
  GQueue waiting;
};

typedef struct
{
  DsViewModel *model;
  guint source;
  void (*func) (DsViewModel *model);
} Timer;

struct _DsJobs
{
  Slot slots[DS_N_SLOTS];
  Timer timers[DS_N_TIMERS];
};

DsJobs *
ds_jobs_new (DsViewModel *model)
{
  DsJobs *self = g_new0 (DsJobs, 1);
  for (guint i = 0; i < DS_N_SLOTS; i++)
    self->slots[i] = (Slot){ model, i == DS_SLOT_WRITE ? 1 : MAX_RUNNING_PER_SLOT };
  for (guint i = 0; i < DS_N_TIMERS; i++)
    self->timers[i].model = model;
  return self;
}

/* A running job holds the model, so none is left by now. */
void
ds_jobs_free (DsJobs *self)
{
  for (guint i = 0; i < DS_N_TIMERS; i++)
    ds_jobs_clear_timer (self, i);
  g_free (self);
}

static void
free_job (gpointer data)
{
  Job *job = data;
  job->class->clear (job->data);
  g_free (job->data);
  g_object_unref (job->cancellable);
  g_free (job);
}

static void
work (GTask *task, gpointer source, gpointer data, GCancellable *unused)
{
  Job *job = data;
  job->class->work (job->data, job->cancellable);
  g_task_return_boolean (task, TRUE);
}

static void run_waiting (Slot *slot);

static void
finish (GObject *source, GAsyncResult *result, gpointer data)
{
  Job *job = data;
  Slot *slot = job->slot;
  g_queue_remove (&slot->running, job);
  if (!job->dropped)
    job->class->finish (slot->model, job->data);
  free_job (job);
  run_waiting (slot);
  g_object_unref (slot->model);
}

static void
run_waiting (Slot *slot)
{
  if (slot->running.length >= slot->capacity || g_queue_is_empty (&slot->waiting))
    return;
  Job *job = g_queue_pop_head (&slot->waiting);
  g_queue_push_tail (&slot->running, job);
  /* Not the task's source object, which a worker thread might be the last to release. */
  g_object_ref (slot->model);
  g_autoptr (GTask) task = g_task_new (NULL, NULL, finish, job);
  g_task_set_task_data (task, job, NULL);
  g_task_run_in_thread (task, work);
}

void
ds_jobs_start (DsJobs *self, DsSlot slot, const DsJobClass *class, gpointer data)
{
  if (slot != DS_SLOT_WRITE)
    ds_jobs_cancel (self, slot);
  Job *job = g_new (Job, 1);
  *job = (Job){ &self->slots[slot], class, data, g_cancellable_new () };
  g_queue_push_tail (&job->slot->waiting, job);
  run_waiting (job->slot);
}

void
ds_jobs_cancel (DsJobs *self, DsSlot slot)
{
  g_queue_clear_full (&self->slots[slot].waiting, free_job);
  for (GList *link = self->slots[slot].running.head; link; link = link->next)
    ((Job *) link->data)->dropped = TRUE;
  ds_jobs_interrupt (self, slot);
}

static void
interrupt (gpointer job, gpointer unused)
{
  g_cancellable_cancel (((Job *) job)->cancellable);
}

void
ds_jobs_interrupt (DsJobs *self, DsSlot slot)
{
  g_queue_foreach (&self->slots[slot].running, interrupt, NULL);
  g_queue_foreach (&self->slots[slot].waiting, interrupt, NULL);
}

static void
ring (gpointer data)
{
  Timer *timer = data;
  timer->source = 0;
  timer->func (timer->model);
}

void
ds_jobs_set_timer (DsJobs *self, DsTimer timer, guint milliseconds,
                   void (*func) (DsViewModel *model))
{
  ds_jobs_clear_timer (self, timer);
  self->timers[timer].func = func;
  self->timers[timer].source = g_timeout_add_once (milliseconds, ring, &self->timers[timer]);
}

void
ds_jobs_clear_timer (DsJobs *self, DsTimer timer)
{
  g_clear_handle_id (&self->timers[timer].source, g_source_remove);
}

gboolean
ds_jobs_are_busy (DsJobs *self)
{
  for (guint i = 0; i < DS_N_SLOTS; i++)
    if (self->slots[i].running.length > 0)
      return TRUE;
  for (guint i = 0; i < DS_N_TIMERS; i++)
    if (self->timers[i].source)
      return TRUE;
  return FALSE;
}

void
ds_jobs_stop (DsJobs *self)
{
  while (self->slots[DS_SLOT_WRITE].running.length > 0)
    g_main_context_iteration (NULL, TRUE);
  for (guint i = 0; i < DS_N_SLOTS; i++)
    ds_jobs_cancel (self, i);
  for (guint i = 0; i < DS_N_TIMERS; i++)
    ds_jobs_clear_timer (self, i);
}
