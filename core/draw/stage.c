#include "core/draw/stage.h"

#include "core/draw/scene/compose.h"

typedef struct
{
  DsCut cut;
  DsStretch *stretch; /* NULL until it is laid out. */
  guint number;
} Part;

struct _DsStage
{
  DsCursor cursor;
  DsCutScope scope;
  GArray *parts; /* Part: the stretches that have been cut so far. */
  guint n_layouts;
};

static void
clear_part (gpointer data)
{
  Part *part = data;
  g_clear_pointer (&part->cut.focus, g_hash_table_unref);
  g_clear_pointer (&part->stretch, ds_stretch_free);
}

DsStage *
ds_stage_new (DsTrace *trace, DsCutScope scope)
{
  DsStage *self = g_atomic_rc_box_new0 (DsStage);
  self->cursor.trace = ds_trace_ref (trace);
  self->scope = scope;
  self->parts = g_array_new (FALSE, FALSE, sizeof (Part));
  g_array_set_clear_func (self->parts, clear_part);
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
  g_array_unref (self->parts);
  g_clear_pointer (&self->cursor.dag, ds_dag_free);
  ds_trace_unref (self->cursor.trace);
}

void
ds_stage_unref (DsStage *self)
{
  g_atomic_rc_box_release_full (self, clear_stage);
}

/* Returns: the stretch that holds the step to @position. */
static Part *
find_part (DsStage *self, guint position)
{
  if (!self->cursor.dag)
    self->cursor.dag = ds_trace_get_dag (self->cursor.trace, 0);
  for (guint i = 0;; i++)
    {
      if (i == self->parts->len)
        {
          guint first = i > 0 ? g_array_index (self->parts, Part, i - 1).cut.last : 0;
          Part part = { ds_cut_next (&self->cursor, first, self->scope) };
          g_array_append_val (self->parts, part);
        }
      if (position <= g_array_index (self->parts, Part, i).cut.last)
        return &g_array_index (self->parts, Part, i);
    }
}

DsScene *
ds_stage_get_scene (DsStage *self, guint position, DsBeat beat, GCancellable *cancellable,
                    GError **error)
{
  g_return_val_if_fail (position <= ds_trace_get_n_steps (self->cursor.trace), NULL);
  if (g_cancellable_set_error_if_cancelled (cancellable, error))
    return NULL;
  Part *part = find_part (self, position);
  if (!part->stretch)
    {
      part->stretch = ds_stretch_new (&self->cursor, &part->cut, cancellable, error);
      part->number = ++self->n_layouts;
    }
  if (!part->stretch)
    return NULL;
  DsScene *scene = ds_scene_compose (&self->cursor, part->stretch, position, beat);
  scene->stretch = part->number;
  return scene;
}

void
ds_stage_expand (DsStage *self, guint position, DsBeat beat, guint32 id)
{
  Part *part = find_part (self, position);
  if (!part->cut.focus)
    return;
  guint size = g_hash_table_size (part->cut.focus);
  ds_focus_expand (
      part->cut.focus,
      ds_cursor_seek (&self->cursor, position - (position > 0 && beat == DS_BEAT_MATCH)), id);
  if (g_hash_table_size (part->cut.focus) > size)
    g_clear_pointer (&part->stretch, ds_stretch_free);
}
