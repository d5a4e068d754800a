#include "core/draw/view.h"

/* Each table is replaced whole and never edited, so copies share them. */
struct _DsOverlay
{
  guint32 selected;
  gboolean chains_only;
  GHashTable *nodes[DS_N_MARKS];
  GHashTable *edges[DS_N_MARKS];
  GHashTable *values;
};

static guint64
pair_key (guint32 id, guint index)
{
  return (guint64) index << 32 | id;
}

static GHashTable *
new_pair_table (GDestroyNotify free_value)
{
  return g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, free_value);
}

static void
replace (GHashTable **place, GHashTable *table)
{
  g_clear_pointer (place, g_hash_table_unref);
  *place = table;
}

DsOverlay *
ds_overlay_new (void)
{
  DsOverlay *self = g_new0 (DsOverlay, 1);
  self->selected = DS_NO_ID;
  return self;
}

void
ds_overlay_free (DsOverlay *self)
{
  for (guint kind = 0; kind < DS_N_MARKS; kind++)
    {
      replace (&self->nodes[kind], NULL);
      replace (&self->edges[kind], NULL);
    }
  replace (&self->values, NULL);
  g_free (self);
}

void
ds_overlay_set_selected (DsOverlay *self, guint32 id)
{
  self->selected = id;
}

void
ds_overlay_set_chains_only (DsOverlay *self, gboolean chains_only)
{
  self->chains_only = chains_only;
}

void
ds_overlay_set_nodes (DsOverlay *self, DsMarkKind kind, const guint32 *ids, guint n_ids)
{
  GHashTable *table = g_hash_table_new (NULL, NULL);
  for (guint i = 0; i < n_ids; i++)
    g_hash_table_add (table, GUINT_TO_POINTER (ids[i]));
  replace (&self->nodes[kind], table);
}

void
ds_overlay_set_edges (DsOverlay *self, DsMarkKind kind, const DsEdgeRef *edges, guint n_edges)
{
  GHashTable *table = new_pair_table (NULL);
  for (guint i = 0; i < n_edges; i++)
    {
      guint64 key = pair_key (edges[i].user, edges[i].operand);
      g_hash_table_add (table, g_memdup2 (&key, sizeof key));
    }
  replace (&self->edges[kind], table);
}

void
ds_overlay_set_values (DsOverlay *self, const DsValueLabel *values, guint n_values)
{
  GHashTable *table = new_pair_table (g_free);
  for (guint i = 0; i < n_values; i++)
    {
      guint64 key = pair_key (values[i].node, values[i].result);
      gsize size = strlen (values[i].text) + 1;
      DsValueLabel *label = g_malloc (sizeof *label + size);
      *label = values[i];
      label->text = memcpy (label + 1, values[i].text, size);
      g_hash_table_insert (table, g_memdup2 (&key, sizeof key), label);
    }
  replace (&self->values, table);
}

guint32
ds_overlay_get_selected (const DsOverlay *self)
{
  return self->selected;
}

gboolean
ds_overlay_get_chains_only (const DsOverlay *self)
{
  return self->chains_only;
}

static guint
find_marks (GHashTable *const *tables, gconstpointer key)
{
  guint marks = 0;
  for (guint kind = 0; kind < DS_N_MARKS; kind++)
    if (tables[kind] && g_hash_table_contains (tables[kind], key))
      marks |= 1U << kind;
  return marks;
}

guint
ds_overlay_get_node_marks (const DsOverlay *self, guint32 id)
{
  return find_marks (self->nodes, GUINT_TO_POINTER (id));
}

guint
ds_overlay_get_edge_marks (const DsOverlay *self, DsEdgeRef edge)
{
  guint64 key = pair_key (edge.user, edge.operand);
  return find_marks (self->edges, &key);
}

const DsValueLabel *
ds_overlay_get_value (const DsOverlay *self, guint32 id, guint result)
{
  guint64 key = pair_key (id, result);
  return self->values ? g_hash_table_lookup (self->values, &key) : NULL;
}
