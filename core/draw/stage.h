/* Makes the scenes of a trace. Each is as tight as it can be, and keeps the left-to-right order of
 * the one before. A position looks the same however the user got there.
 *
 * Any thread may use a stage, but one at a time. */
#pragma once

#include <gio/gio.h>

#include "core/draw/scene/scene.h"
#include "core/trace/timeline.h"

/* A DAG with more nodes is shown in part, unless the user asks for all of it. */
#define DS_FOCUS_THRESHOLD 300

typedef enum
{
  DS_SCOPE_AUTO,
  DS_SCOPE_FOCUS, /* One step's nodes and their neighbours, in a DAG of any size. */
  DS_SCOPE_WHOLE, /* Every node, with nothing folded. */
} DsStageScope;

/* Which scene is wanted. All but the position and the beat may be left zero. */
typedef struct
{
  guint position;
  DsBeat beat;
  /* The size in view. Where the whole picture shows the step badly in it, the scene has a focus. */
  DsRect room;
  double map_width;     /* What a focus leaves free of it, beside the picture, for its overview. */
  gboolean must_fit;    /* Nothing may be outside the room, even if it is part of the step. */
  gboolean narrow;      /* Cards are narrower and taller, as they always are from left to right. */
  GArray *opened;       /* guint32: nodes whose folds are open. */
  GArray *expanded;     /* guint32: nodes that a focus takes in, with their neighbours. */
  const DsOrder *order; /* For the DAG before the step, in place of the trace's own. */
} DsShot;

typedef struct _DsStage DsStage;

/* Cheap: the work starts with the first scene. Keeps a reference to @trace. */
DsStage *ds_stage_new (DsTrace *trace, DsStageScope scope, DsDirection direction);
/* The same for a pass of @timeline, whose first picture follows on from the pass before. */
DsStage *ds_stage_new_for_pass (DsTimeline *timeline, guint pass, DsStageScope scope,
                                DsDirection direction);
DsStage *ds_stage_ref (DsStage *self);
void ds_stage_unref (DsStage *self);

/* It may block, for Graphviz or for the positions before.
 * Returns: (transfer full): NULL only if it was cancelled. */
DsScene *ds_stage_get_scene (DsStage *self, const DsShot *shot, GCancellable *cancellable,
                             GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DsStage, ds_stage_unref)
