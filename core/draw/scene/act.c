#include "core/draw/scene/act.h"

#include "core/explain/side.h"

static void
pair (DsAct *self, GHashTable *taken, guint32 old, guint32 new)
{
  if (ds_ids_contain (self->effect->removed, old) && ds_ids_contain (self->effect->made, new)
      && !g_hash_table_contains (self->origins, GUINT_TO_POINTER (new))
      && g_hash_table_add (taken, GUINT_TO_POINTER (old)))
    g_hash_table_insert (self->origins, GUINT_TO_POINTER (new), GUINT_TO_POINTER (old));
}

static void
pair_by_opcode (DsAct *self, GHashTable *taken, const DsDag *before, const DsDag *after)
{
  const DsEffect *effect = self->effect;
  g_autoptr (GHashTable) spare = g_hash_table_new (g_str_hash, g_str_equal);
  for (guint i = 0; i < effect->removed->len; i++)
    {
      const DsNode *old = ds_dag_lookup (before, ds_ids_get (effect->removed, i));
      if (!g_hash_table_contains (taken, GUINT_TO_POINTER (old->id)))
        g_hash_table_insert (spare, (gpointer) old->form->name, (gpointer) old);
    }
  for (guint i = 0; i < effect->made->len; i++)
    {
      const DsNode *new = ds_dag_lookup (after, ds_ids_get (effect->made, i));
      const DsNode *old = g_hash_table_lookup (spare, new->form->name);
      if (old)
        pair (self, taken, old->id, new->id);
    }
}

static void
find_origins (DsAct *self, const DsDag *before, const DsDag *after)
{
  const DsStep *step = self->step;
  const GArray *replacements = self->effect->replacements;
  g_autoptr (GHashTable) taken = g_hash_table_new (NULL, NULL);
  pair (self, taken, step->node, step->replacement);
  for (guint i = 0; i < step->n_pairs; i++)
    pair (self, taken, step->pairs[i].before, step->pairs[i].after);
  for (guint i = 0; i < replacements->len; i++)
    {
      const DsReplacement *replacement = &g_array_index (replacements, DsReplacement, i);
      if (!replacement->to.leaf)
        pair (self, taken, replacement->from, replacement->to.id);
    }
  pair_by_opcode (self, taken, before, after);
}

/* Returns: a node that stays, next to one that goes, or DS_NO_ID. */
static guint32
find_remainder (const DsAct *self, const DsDag *before, const DsDag *after)
{
  const DsEffect *effect = self->effect;
  if (effect->changed->len > 0)
    return ds_ids_get (effect->changed, 0);
  for (guint i = 0; i < effect->removed->len; i++)
    {
      const DsNode *node = ds_dag_lookup (before, ds_ids_get (effect->removed, i));
      for (guint k = node->n_operands; k-- > 0;)
        if (ds_dag_lookup (after, ds_node_operand (node, k).node->id))
          return ds_node_operand (node, k).node->id;
    }
  return DS_NO_ID;
}

static void
find_anchors (DsAct *self, const DsDag *before, const DsDag *after)
{
  const GArray *made = self->effect->made;
  guint32 visited = self->step->node;
  for (guint i = 0; i < made->len; i++)
    if (visited != DS_NO_ID && ds_act_get_origin (self, ds_ids_get (made, i)) == visited)
      {
        self->anchors[0] = visited;
        self->anchors[1] = ds_ids_get (made, i);
        return;
      }
  gboolean stays = ds_dag_lookup (before, visited) && ds_dag_lookup (after, visited);
  self->anchors[0] = self->anchors[1] = stays ? visited : find_remainder (self, before, after);
  if (self->anchors[0] != DS_NO_ID)
    return;
  self->anchors[0] = ds_dag_get_root (before)->id;
  self->anchors[1] = ds_dag_get_root (after)->id;
}

static gboolean
has_hex_constant (const DsDag *dag, const GArray *ids)
{
  for (guint i = 0; i < ids->len; i++)
    {
      const DsNode *node = ds_dag_lookup (dag, ds_ids_get (ids, i));
      for (guint k = 0; node && k < node->n_operands; k++)
        if (ds_label_prefers_hex (ds_node_operand (node, k).node->form))
          return TRUE;
    }
  return FALSE;
}

/* One mask puts them all in hex, unless the step is about a divisor. */
static DsBase
choose_base (const DsAct *self, const DsDag *before, const DsDag *after)
{
  const DsNode *visited = ds_dag_lookup (before, self->step->node);
  if (self->effect->stores->len > 0)
    return DS_BASE_BYTES;
  if (!visited
      || !(has_hex_constant (before, self->effect->matched)
           || has_hex_constant (after, self->effect->results)))
    return DS_BASE_ANY;
  return ds_opcode_is (visited->op, DS_TRAIT_DIVIDES) ? DS_BASE_DECIMAL : DS_BASE_HEX;
}

static void
add_ids (GHashTable *set, const GArray *ids)
{
  for (guint i = 0; i < ids->len; i++)
    g_hash_table_add (set, GUINT_TO_POINTER (ds_ids_get (ids, i)));
}

DsAct *
ds_act_new (const DsDag *before, const DsDag *after, const DsStep *step)
{
  DsAct *self = g_new0 (DsAct, 1);
  self->step = step;
  self->effect = ds_effect_new (before, step);
  self->origins = g_hash_table_new (NULL, NULL);
  self->touched = g_hash_table_new (NULL, NULL);
  add_ids (self->touched, self->effect->matched);
  add_ids (self->touched, self->effect->made);
  find_origins (self, before, after);
  find_anchors (self, before, after);
  self->base = choose_base (self, before, after);
  return self;
}

void
ds_act_free (DsAct *self)
{
  ds_effect_free (self->effect);
  g_hash_table_unref (self->origins);
  g_hash_table_unref (self->touched);
  g_free (self);
}

guint32
ds_act_get_origin (const DsAct *self, guint32 id)
{
  gpointer origin = NULL;
  return self && g_hash_table_lookup_extended (self->origins, GUINT_TO_POINTER (id), NULL, &origin)
             ? GPOINTER_TO_UINT (origin)
             : DS_NO_ID;
}

const GArray *
ds_act_get_nodes (const DsAct *self, gboolean after)
{
  if (!after)
    return self->effect->matched;
  /* A step that makes nothing shows in the users that it leaves with other operands. */
  return self->effect->results->len ? self->effect->results : self->effect->changed;
}
