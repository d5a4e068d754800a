/* The parts' work in threads, and their timers. */
#include "ui/model/part.h"

/* One job that ignores its cancellation must not hold up the next, and a held key must not start a
 * thread for each repeat. */
#define MAX_RUNNING_PER_CLASS 2

typedef struct
{
  DsPart *part;
  const DsJobClass *class;
  gpointer data;
  GCancellable *cancellable;
  gboolean running;
  gboolean dropped;
} Job;

typedef struct
{
  DsPart *part;
  GCallback func;
  guint source;
} Timer;

static void
remove_job (Job *job)
{
  g_queue_remove (&job->part->model->jobs, job);
  ((GDestroyNotify) job->class->clear) (job->data);
  g_free (job->data);
  g_object_unref (job->cancellable);
  g_free (job);
}

static void
work (GTask *task, gpointer source, gpointer data, GCancellable *unused)
{
  Job *job = data;
  ((void (*) (gpointer, GCancellable *)) job->class->work) (job->data, job->cancellable);
  g_task_return_boolean (task, TRUE);
}

static void run_waiting (DsModel *model);

static void
finish (GObject *source, GAsyncResult *result, gpointer data)
{
  Job *job = data;
  g_autoptr (DsModel) model = job->part->model;
  if (!job->dropped)
    ((GFunc) job->class->finish) (job->part, job->data);
  remove_job (job);
  run_waiting (model);
}

static gboolean
must_wait (const GList *link)
{
  const DsJobClass *class = ((Job *) link->data)->class;
  guint n_ahead = 0;
  for (link = link->prev; link; link = link->prev)
    {
      const DsJobClass *other = ((Job *) link->data)->class;
      if (class->writes && other->writes)
        return TRUE;
      n_ahead += class == other;
    }
  return n_ahead >= MAX_RUNNING_PER_CLASS;
}

static void
run_waiting (DsModel *model)
{
  for (GList *link = model->jobs.head; link; link = link->next)
    {
      Job *job = link->data;
      if (job->running || must_wait (link))
        continue;
      job->running = TRUE;
      /* Not the task's source object, which a worker thread might be the last to release. */
      g_object_ref (model);
      g_autoptr (GTask) task = g_task_new (NULL, NULL, finish, job);
      g_task_set_task_data (task, job, NULL);
      g_task_run_in_thread (task, work);
    }
}

void
ds_part_start (gpointer self, const DsJobClass *class, gpointer data)
{
  DsModel *model = ((DsPart *) self)->model;
  if (!class->writes)
    ds_part_cancel (self, class);
  g_queue_push_tail (&model->jobs, DS_NEW (Job, self, class, data, g_cancellable_new ()));
  run_waiting (model);
}

/* A NULL @class stands for all. */
static void
drop (gpointer data, gpointer class)
{
  Job *job = data;
  if (class && job->class != class)
    return;
  job->dropped = TRUE;
  g_cancellable_cancel (job->cancellable);
  if (!job->running)
    remove_job (job);
}

void
ds_part_cancel (gpointer self, const DsJobClass *class)
{
  g_queue_foreach (&((DsPart *) self)->model->jobs, drop, (gpointer) class);
}

void
ds_part_interrupt (gpointer self, const DsJobClass *class)
{
  for (GList *link = ((DsPart *) self)->model->jobs.head; link; link = link->next)
    if (((Job *) link->data)->class == class)
      g_cancellable_cancel (((Job *) link->data)->cancellable);
}

static gboolean
ring (gpointer data)
{
  g_autofree Timer *timer = data;
  g_queue_remove (&timer->part->model->timers, timer);
  ((GDestroyNotify) timer->func) (timer->part);
  return G_SOURCE_REMOVE;
}

static void
free_timer (gpointer timer)
{
  g_source_remove (((Timer *) timer)->source);
  g_free (timer);
}

void
ds_part_stop_waiting (gpointer self, GCallback func)
{
  GQueue *timers = &((DsPart *) self)->model->timers;
  for (GList *link = timers->head; link; link = link->next)
    {
      Timer *timer = link->data;
      if (timer->part != self || timer->func != func)
        continue;
      g_queue_delete_link (timers, link);
      free_timer (timer);
      return;
    }
}

static void
set_timer (DsPart *self, GCallback func, guint milliseconds, int priority)
{
  ds_part_stop_waiting (self, func);
  Timer *timer = DS_NEW (Timer, self, func);
  timer->source = g_timeout_add_full (priority, milliseconds, ring, timer, NULL);
  g_queue_push_tail (&self->model->timers, timer);
}

void
ds_part_wait (gpointer self, GCallback func, guint milliseconds)
{
  set_timer (self, func, milliseconds, G_PRIORITY_DEFAULT);
}

static void
on_notified (const Timer *follower)
{
  set_timer (follower->part, follower->func, 0, G_PRIORITY_HIGH);
}

static void
free_follower (gpointer follower, GClosure *closure)
{
  g_free (follower);
}

void
ds_part_follow (gpointer self, GCallback func, gpointer object, const char *properties)
{
  g_auto (GStrv) names = g_strsplit (properties ? properties : "*", " ", -1);
  for (GStrv name = names; *name; name++)
    {
      g_assert (!properties || g_object_class_find_property (G_OBJECT_GET_CLASS (object), *name));
      g_autofree char *signal = g_strconcat ("notify", properties ? "::" : NULL, *name, NULL);
      g_signal_connect_data (object, signal, G_CALLBACK (on_notified), DS_NEW (Timer, self, func),
                             free_follower, G_CONNECT_SWAPPED);
    }
  on_notified (&(Timer){ self, func });
}

gboolean
ds_model_is_busy (DsModel *self)
{
  return self->jobs.length + self->timers.length > 0;
}

static int
compare_writing (gconstpointer job, gconstpointer unused)
{
  return !((const Job *) job)->class->writes;
}

void
ds_model_stop (DsModel *self)
{
  while (g_queue_find_custom (&self->jobs, NULL, compare_writing))
    g_main_context_iteration (NULL, TRUE);
  g_queue_foreach (&self->jobs, drop, NULL);
  g_queue_clear_full (&self->timers, free_timer);
}
