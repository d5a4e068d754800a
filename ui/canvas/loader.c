#include "ui/canvas/loader.h"

typedef struct
{
  DsStage *stage;
  DsShot shot;
} Job;

struct _DsLoader
{
  DsStage *stage;
  Job *wish; /* It is yet to be started. Or NULL. */
  gboolean working;
  GCancellable *cancellable;
  DsSceneFunc func;
  gpointer data;
};

DsLoader *
ds_loader_new (DsStage *stage, DsSceneFunc func, gpointer data)
{
  DsLoader *self = g_new (DsLoader, 1);
  *self =
      (DsLoader){ .stage = stage, .cancellable = g_cancellable_new (), .func = func, .data = data };
  return self;
}

static void
free_job (gpointer data)
{
  Job *job = data;
  ds_stage_unref (job->stage);
  g_array_unref (job->shot.opened);
  g_array_unref (job->shot.expanded);
  g_free (job);
}

void
ds_loader_free (DsLoader *self)
{
  g_cancellable_cancel (self->cancellable);
  g_object_unref (self->cancellable);
  g_clear_pointer (&self->wish, free_job);
  ds_stage_unref (self->stage);
  g_free (self);
}

static void
run_job (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  const Job *job = data;
  g_task_return_pointer (task, ds_stage_get_scene (job->stage, &job->shot, cancellable, NULL),
                         NULL);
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
  if (self->working || !self->wish)
    return;
  self->working = TRUE;
  g_autoptr (GTask) task = g_task_new (NULL, self->cancellable, on_job_done, self);
  g_task_set_check_cancellable (task, FALSE);
  g_task_set_task_data (task, g_steal_pointer (&self->wish), free_job);
  g_task_run_in_thread (task, run_job);
}

void
ds_loader_ask (DsLoader *self, const DsShot *shot)
{
  g_clear_pointer (&self->wish, free_job);
  self->wish = g_new (Job, 1);
  *self->wish = (Job){ .stage = ds_stage_ref (self->stage), .shot = *shot };
  self->wish->shot.opened = g_array_copy (shot->opened);
  self->wish->shot.expanded = g_array_copy (shot->expanded);
  start (self);
}

gboolean
ds_loader_is_busy (const DsLoader *self)
{
  return self->working;
}
