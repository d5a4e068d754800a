/* The order of each position's whole picture follows from the one before. So that a jump need not
 * go through them all, the positions are cut into stretches, each of which starts afresh. */
#include "core/draw/stage.h"

#include "core/draw/framing.h"
#include "core/draw/scene/compose.h"
#include "core/draw/scene/marks.h"
#include "core/explain/side.h"

/* The nodes of all of a stretch's positions together. */
#define STRETCH_NODES 6000
/* A larger DAG starts afresh in each pass. */
#define MAX_FOLLOWED_NODES 150

/* One DAG that is moved along the trace. */
typedef struct
{
  DsDag *dag;
  guint position;
} Cursor;

typedef struct
{
  guint n_nodes;
  guint n_earlier; /* The nodes of the earlier positions of its stretch. */
  DsOrder *order;  /* NULL until it is laid out. */
  char *problem;
} Position;

struct _DsStage
{
  DsTrace *trace;
  DsStageScope scope;
  DsDirection direction;
  DsStage *previous;      /* Of the pass before, or NULL. */
  GArray *positions;      /* Position, as far as they have been asked for. */
  GHashTable *unselected; /* As in a draft. */
  Cursor before;
  Cursor after;
  DsScene *latest[2]; /* The last two plain pictures that were laid out, by position. */
  DsAct *act;         /* From the one to the other, or NULL. */
};

static void
clear_position (gpointer data)
{
  g_free (((Position *) data)->order);
  g_free (((Position *) data)->problem);
}

DsStage *
ds_stage_new (DsTrace *trace, DsStageScope scope, DsDirection direction)
{
  DsStage *self = g_atomic_rc_box_new0 (DsStage);
  self->trace = ds_trace_ref (trace);
  self->scope = scope;
  self->direction = direction;
  self->positions = g_array_new (FALSE, FALSE, sizeof (Position));
  g_array_set_clear_func (self->positions, clear_position);
  return self;
}

DsStage *
ds_stage_new_for_pass (DsTimeline *timeline, guint pass, DsStageScope scope, DsDirection direction)
{
  DsTrace *trace = ds_timeline_get_pass (timeline, pass);
  DsStage *self = ds_stage_new (trace, scope, direction);
  if (pass > 0 && ds_dag_get_n_nodes (ds_trace_get_initial (trace)) <= MAX_FOLLOWED_NODES)
    self->previous = ds_stage_new_for_pass (timeline, pass - 1, scope, direction);
  return self;
}

DsStage *
ds_stage_ref (DsStage *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_stage (gpointer data)
{
  DsStage *self = data;
  g_clear_pointer (&self->previous, ds_stage_unref);
  g_array_unref (self->positions);
  g_clear_pointer (&self->unselected, g_hash_table_unref);
  g_clear_pointer (&self->before.dag, ds_dag_free);
  g_clear_pointer (&self->after.dag, ds_dag_free);
  g_clear_pointer (&self->act, ds_act_free);
  for (guint i = 0; i < G_N_ELEMENTS (self->latest); i++)
    g_clear_pointer (&self->latest[i], ds_scene_unref);
  ds_trace_unref (self->trace);
}

void
ds_stage_unref (DsStage *self)
{
  g_atomic_rc_box_release_full (self, clear_stage);
}

static void
start (DsStage *self)
{
  const DsTraceInfo *info = ds_trace_get_info (self->trace);
  self->before.dag = ds_trace_get_dag (self->trace, 0);
  self->after.dag = ds_trace_get_dag (self->trace, 0);
  g_array_append_vals (self->positions,
                       &(Position){ .n_nodes = ds_dag_get_n_nodes (self->before.dag) }, 1);
  gboolean is_selected = info->phase && ds_phase_parse (info->phase) == DS_PHASE_SELECTED;
  if (info->pass == DS_PASS_SELECT || is_selected)
    self->unselected = g_hash_table_new (g_str_hash, g_str_equal);
  DS_FOR_EACH_NODE (node, self->before.dag)
    if (self->unselected && !is_selected)
      g_hash_table_add (self->unselected, (gpointer) node->form->name);
}

static gboolean
is_drawn_whole (const DsStage *self, const Position *position)
{
  return self->scope == DS_SCOPE_WHOLE || position->n_nodes <= DS_FOCUS_THRESHOLD;
}

static Position *
get_position (DsStage *self, guint index)
{
  if (self->positions->len == 0)
    start (self);
  while (self->positions->len <= index)
    {
      const DsDelta *delta = ds_trace_get_step (self->trace, self->positions->len - 1)->delta;
      const Position *last = &g_array_index (self->positions, Position, self->positions->len - 1);
      Position next = { .n_nodes = last->n_nodes, .n_earlier = last->n_earlier + last->n_nodes };
      for (guint i = 0; i < delta->n_changes; i++)
        next.n_nodes += !delta->changes[i].before - !delta->changes[i].after;
      if (next.n_earlier > STRETCH_NODES || !is_drawn_whole (self, last))
        next.n_earlier = 0;
      g_array_append_val (self->positions, next);
    }
  return &g_array_index (self->positions, Position, index);
}

static void
seek (const DsStage *self, Cursor *cursor, guint position)
{
  ds_trace_seek (self->trace, cursor->dag, cursor->position, position);
  cursor->position = position;
}

/* Puts the cursors around the step to @position, or at 0 around the first. */
static void
go_to (DsStage *self, guint position)
{
  position = MAX (position, 1);
  if (position == self->after.position || ds_trace_get_n_steps (self->trace) == 0)
    return;
  seek (self, &self->before, position - 1);
  seek (self, &self->after, position);
  g_clear_pointer (&self->act, ds_act_free);
  self->act =
      ds_act_new (self->before.dag, self->after.dag, ds_trace_get_step (self->trace, position - 1));
}

static GHashTable *
list_opened (const DsAct *act, const GArray *opened)
{
  GHashTable *ids = g_hash_table_new (NULL, NULL);
  for (guint i = 0; opened && i < opened->len; i++)
    g_hash_table_add (ids, GUINT_TO_POINTER (ds_ids_get (opened, i)));
  if (!act)
    return ids;
  g_hash_table_add (ids, GUINT_TO_POINTER (act->step->node));
  if (act->anchors[0] == act->step->node)
    g_hash_table_add (ids, GUINT_TO_POINTER (act->anchors[1]));
  return ids;
}

/* The cursors are at the position of @shot. */
static DsDraft
make_draft (const DsStage *self, const DsShot *shot, DsBeat beat)
{
  guint position = shot->position;
  DsDraft draft = { .trace = self->trace,
                    .position = position,
                    .beat = position > 0 ? beat : DS_BEAT_PLAIN,
                    .direction = self->direction,
                    .node_for_node = self->scope == DS_SCOPE_WHOLE,
                    .narrow = shot->narrow || self->direction == DS_DIRECTION_RIGHT,
                    .before = self->before.dag,
                    .act = self->act,
                    .unselected = self->unselected };
  const DsAct *act = draft.beat == DS_BEAT_PLAIN ? NULL : self->act;
  g_autoptr (GHashTable) ids = list_opened (act, shot->opened);
  draft.dag = ds_draft_is_after_step (&draft) ? self->after.dag : self->before.dag;
  draft.folds = ds_folds_new (draft.dag, &(DsFolding){ .node_for_node = draft.node_for_node,
                                                       .opened = ids,
                                                       .touched = act ? act->touched : NULL });
  return draft;
}

static gboolean settle (DsStage *self, guint position, GCancellable *cancellable, GError **error);

/* Finds the position whose order @index keeps, or NULL. Returns: FALSE if it was cancelled. */
static gboolean
find_forerunner (DsStage *self, guint index, const Position **found, GCancellable *cancellable,
                 GError **error)
{
  DsStage *previous = index == 0 ? self->previous : NULL;
  guint last = previous ? ds_trace_get_n_steps (previous->trace) : 0;
  *found = NULL;
  if (get_position (self, index)->n_earlier > 0)
    *found = get_position (self, index - 1);
  else if (previous && is_drawn_whole (previous, get_position (previous, last)))
    {
      if (!settle (previous, last, cancellable, error))
        return FALSE;
      *found = get_position (previous, last);
    }
  return !g_cancellable_set_error_if_cancelled (cancellable, error);
}

static gboolean
lay_out (DsStage *self, guint index, GCancellable *cancellable, GError **error)
{
  const Position *forerunner = NULL;
  if (!find_forerunner (self, index, &forerunner, cancellable, error))
    return FALSE;
  go_to (self, index);
  g_auto (DsDraft) draft = make_draft (self, &(DsShot){ .position = index }, DS_BEAT_PLAIN);
  g_autoptr (DsScene) scene = forerunner ? ds_scene_compose (&draft, NULL, forerunner->order)
                                         : ds_scene_compose_first (&draft, cancellable, error);
  if (!scene)
    return FALSE;
  Position *position = get_position (self, index);
  position->order = ds_order_copy (scene->order, NULL);
  position->problem = g_strdup (forerunner ? forerunner->problem : scene->problem);
  g_clear_pointer (&self->latest[index % 2], ds_scene_unref);
  self->latest[index % 2] = g_steal_pointer (&scene);
  return TRUE;
}

/* Gives @position its order, and so all before it in its stretch. */
static gboolean
settle (DsStage *self, guint position, GCancellable *cancellable, GError **error)
{
  guint first = position;
  while (!get_position (self, first)->order && get_position (self, first)->n_earlier > 0)
    first--;
  for (guint i = first; i <= position; i++)
    if (!get_position (self, i)->order && !lay_out (self, i, cancellable, error))
      return FALSE;
  return !g_cancellable_set_error_if_cancelled (cancellable, error);
}

DsScene *
ds_stage_get_scene (DsStage *self, const DsShot *shot, GCancellable *cancellable, GError **error)
{
  g_return_val_if_fail (shot->position <= ds_trace_get_n_steps (self->trace), NULL);
  guint after = shot->position;
  guint before = after - (after > 0);
  gboolean has_whole = self->scope != DS_SCOPE_FOCUS
                       && is_drawn_whole (self, get_position (self, after))
                       && is_drawn_whole (self, get_position (self, before));
  if (g_cancellable_set_error_if_cancelled (cancellable, error)
      || (has_whole
          && !(settle (self, before, cancellable, error)
               && settle (self, after, cancellable, error))))
    return NULL;

  const Position *last = get_position (self, after);
  guint side = shot->beat != DS_BEAT_MATCH;
  guint shown = side ? after : before;
  DsScene *plain = self->latest[shown % 2];
  DsWhole whole = { .plain = plain && plain->position == shown ? plain : NULL };
  for (guint i = 0; i < 2 && has_whole; i++)
    whole.orders[i] = get_position (self, i ? after : before)->order;
  go_to (self, after);
  DsDraft sides[] = {
    make_draft (self, shot, DS_BEAT_MATCH),
    make_draft (self, shot, shot->beat == DS_BEAT_PLAIN ? DS_BEAT_PLAIN : DS_BEAT_RESULT),
  };
  DsScene *scene = ds_frame_shot (shot, self->scope, sides, &whole, side);
  ds_scene_describe (scene, &sides[side]);
  scene->problem = g_strdup (last->problem);
  ds_draft_clear (&sides[0]);
  ds_draft_clear (&sides[1]);
  return scene;
}
