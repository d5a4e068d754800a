#include "core/draw/formats/parting.h"

#include "core/dag/shape.h"
#include "core/explain/side.h"

#define MAX_DEVIATIONS 12

static DsMoment
get_shared_moment (const DsAlignment *alignment, guint side)
{
  return ds_alignment_get_row (alignment, alignment->shared)->at[side];
}

DsTrace *
ds_parting_find_shot (const DsAlignment *alignment, guint side, DsBeat beat, DsShot *shot)
{
  DsMoment moment;
  if (alignment->parting != DS_PARTING_AT_STEP || !ds_alignment_get_next (alignment, side, &moment))
    {
      moment = get_shared_moment (alignment, side);
      beat = DS_BEAT_PLAIN;
    }
  *shot = (DsShot){ .position = moment.position, .beat = beat };
  return ds_timeline_get_pass (alignment->timelines[side], moment.pass);
}

static DsDag *
get_shared_dag (const DsAlignment *alignment, guint side)
{
  DsMoment moment = get_shared_moment (alignment, side);
  return ds_trace_get_dag (ds_timeline_get_pass (alignment->timelines[side], moment.pass),
                           moment.position);
}

/* Returns: the id in @from → that of a node of the same shape in @to. */
static GHashTable *
pair_nodes (const DsDag *from, const DsDag *to)
{
  g_autoptr (DsShapes) from_shapes = ds_shapes_new (from, DS_LIKENESS_LOOSE);
  g_autoptr (DsShapes) to_shapes = ds_shapes_new (to, DS_LIKENESS_LOOSE);
  g_autoptr (GHashTable) by_shape = g_hash_table_new (NULL, NULL);
  GHashTable *pairs = g_hash_table_new (NULL, NULL);
  DS_FOR_EACH_NODE (node, to)
    g_hash_table_insert (by_shape, GSIZE_TO_POINTER (ds_shapes_get (to_shapes, node)),
                         (gpointer) node);
  DS_FOR_EACH_NODE (node, from)
    {
      const DsNode *twin =
          g_hash_table_lookup (by_shape, GSIZE_TO_POINTER (ds_shapes_get (from_shapes, node)));
      if (twin)
        g_hash_table_insert (pairs, GUINT_TO_POINTER (node->id), GUINT_TO_POINTER (twin->id));
    }
  return pairs;
}

DsOrder *
ds_parting_carry_order (const DsAlignment *alignment, DsStage *first, GCancellable *cancellable)
{
  DsShot shot = { .position = get_shared_moment (alignment, 0).position, .beat = DS_BEAT_PLAIN };
  g_autoptr (DsScene) scene = ds_stage_get_scene (first, &shot, cancellable, NULL);
  if (!scene)
    return NULL;
  g_autoptr (DsDag) from = get_shared_dag (alignment, 0);
  g_autoptr (DsDag) to = get_shared_dag (alignment, 1);
  g_autoptr (GHashTable) pairs = pair_nodes (from, to);
  return ds_order_copy (scene->order, pairs);
}

GArray *
ds_parting_list_deviations (const DsAlignment *alignment, guint side)
{
  GArray *ids = ds_ids_new_list ();
  if (alignment->parting != DS_PARTING_AT_START)
    return ids;
  g_autoptr (DsDag) own = get_shared_dag (alignment, side);
  g_autoptr (DsDag) other = get_shared_dag (alignment, !side);
  g_autoptr (GPtrArray) nodes = ds_dag_list_deviations (own, other);
  for (guint i = 0; i < MIN (nodes->len, MAX_DEVIATIONS); i++)
    ds_ids_add (ids, ((const DsNode *) nodes->pdata[i])->id);
  return ids;
}

void
ds_parting_describe (const DsAlignment *alignment, DsSheet *sheet)
{
  g_autofree char *where = ds_alignment_describe (alignment);
  g_autoptr (GString) text = g_string_new (where);
  for (guint side = 0; side < 2; side++)
    if (sheet->panels[side].scene->sentence)
      g_string_append_printf (text, " %s: %s", sheet->panels[side].label,
                              sheet->panels[side].scene->sentence);
  sheet->heading = g_strdup (alignment->parting == DS_PARTING_NEVER ? "The two do not part"
                                                                    : "Where the two part");
  sheet->text = ds_label_clean (text->str, G_MAXUINT);
}
