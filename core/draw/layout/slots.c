#include "core/draw/layout/slots.h"

typedef struct
{
  guint parent;
  gboolean has_heir;
  gboolean is_heir;
  guint seen; /* The last search that reached it. */
  GArray *targets;
} Entry;

struct _DsSlots
{
  guint n_nodes;
  guint n_searches;
  Entry entries[];
};

DsSlots *
ds_slots_new (guint n_nodes)
{
  DsSlots *self = g_malloc0 (sizeof *self + n_nodes * sizeof (Entry));
  self->n_nodes = n_nodes;
  for (guint i = 0; i < n_nodes; i++)
    self->entries[i] =
        (Entry){ .parent = i, .targets = g_array_new (FALSE, FALSE, sizeof (guint)) };
  return self;
}

void
ds_slots_free (DsSlots *self)
{
  for (guint i = 0; i < self->n_nodes; i++)
    g_array_unref (self->entries[i].targets);
  g_free (self);
}

void
ds_slots_add_edge (DsSlots *self, guint from, guint to)
{
  g_array_append_val (self->entries[from].targets, to);
}

guint
ds_slots_find (const DsSlots *self, guint node)
{
  while (self->entries[node].parent != node)
    node = self->entries[node].parent;
  return node;
}

static gboolean
reaches (DsSlots *self, guint from, guint goal)
{
  g_autoptr (GArray) queue = g_array_new (FALSE, FALSE, sizeof (guint));
  g_array_append_val (queue, from);
  self->n_searches++;
  for (guint next = 0; next < queue->len; next++)
    {
      const GArray *targets = self->entries[g_array_index (queue, guint, next)].targets;
      for (guint i = 0; i < targets->len; i++)
        {
          guint slot = ds_slots_find (self, g_array_index (targets, guint, i));
          if (slot == goal)
            return TRUE;
          if (self->entries[slot].seen != self->n_searches)
            g_array_append_val (queue, slot);
          self->entries[slot].seen = self->n_searches;
        }
    }
  return FALSE;
}

void
ds_slots_inherit (DsSlots *self, guint node, guint heir)
{
  guint kept = ds_slots_find (self, node);
  guint joined = ds_slots_find (self, heir);
  if (self->entries[node].has_heir || self->entries[heir].is_heir || kept == joined
      || reaches (self, kept, joined) || reaches (self, joined, kept))
    return;
  const GArray *targets = self->entries[joined].targets;
  g_array_append_vals (self->entries[kept].targets, targets->data, targets->len);
  self->entries[joined].parent = kept;
  self->entries[node].has_heir = TRUE;
  self->entries[heir].is_heir = TRUE;
}
