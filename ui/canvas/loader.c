#include "ui/canvas/loader.h"

typedef struct
{
  DsStage *stage;
  guint position;
  DsBeat beat;
  GArray *expansions; /* guint32 */
} Job;

struct _DsLoader
{
  Job wish;
  gboolean wished; /* @wish is yet to be started. */
  gboolean working;
  GCancellable *cancellable;
  DsSceneFunc func;
  gpointer data;
};

DsLoader *
ds_loader_new (DsTrace *trace, DsCutScope scope, DsSceneFunc func, gpointer data)
{
  DsLoader *self = g_new0 (DsLoader, 1);
  self->wish.stage = ds_stage_new (trace, scope);
  self->wish.expansions = g_array_new (FALSE, FALSE, sizeof (guint32));
  self->cancellable = g_cancellable_new ();
  self->func = func;
  self->data = data;
  return self;
}

static void
clear_job (Job *job)
{
  ds_stage_unref (job->stage);
  g_array_unref (job->expansions);
}

static void
free_job (gpointer job)
{
  clear_job (job);
  g_free (job);
}

void
ds_loader_free (DsLoader *self)
{
  g_cancellable_cancel (self->cancellable);
  g_object_unref (self->cancellable);
  clear_job (&self->wish);
  g_free (self);
}

static void
run_job (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  const Job *job = data;
  for (guint i = 0; i < job->expansions->len; i++)
    ds_stage_expand (job->stage, job->position, job->beat,
                     g_array_index (job->expansions, guint32, i));
  g_task_return_pointer (
      task, ds_stage_get_scene (job->stage, job->position, job->beat, cancellable, NULL), NULL);
}

static void start (DsLoader *self);

static void
on_job_done (GObject *source, GAsyncResult *result, gpointer data)
{
  g_autoptr (DsScene) scene = g_task_propagate_pointer (G_TASK (result), NULL);
  /* The loader has gone. */
  if (g_cancellable_is_cancelled (g_task_get_cancellable (G_TASK (result))))
    return;
  DsLoader *self = data;
  self->working = FALSE;
  start (self);
  self->func (scene, self->data);
}

static void
start (DsLoader *self)
{
  if (self->working || !self->wished)
    return;
  Job *job = g_memdup2 (&self->wish, sizeof *job);
  ds_stage_ref (job->stage);
  self->wish.expansions = g_array_new (FALSE, FALSE, sizeof (guint32));
  self->wished = FALSE;
  self->working = TRUE;

  g_autoptr (GTask) task = g_task_new (NULL, self->cancellable, on_job_done, self);
  g_task_set_check_cancellable (task, FALSE);
  g_task_set_task_data (task, job, free_job);
  g_task_run_in_thread (task, run_job);
}

void
ds_loader_ask (DsLoader *self, guint position, DsBeat beat)
{
  self->wish.position = position;
  self->wish.beat = beat;
  self->wished = TRUE;
  start (self);
}

void
ds_loader_expand (DsLoader *self, guint32 id)
{
  g_array_append_val (self->wish.expansions, id);
  self->wished = TRUE;
  start (self);
}

gboolean
ds_loader_is_busy (const DsLoader *self)
{
  return self->working;
}
