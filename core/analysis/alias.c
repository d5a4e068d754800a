#include "core/analysis/alias.h"

DsFootprint
ds_footprint_of (const DsTarget *target, const DsNode *node)
{
  DsFootprint self = { .node = node };
  if (node->op == DS_OP_LIFETIME_START || node->op == DS_OP_LIFETIME_END)
    self.address = ds_address_of_pointer (target, ds_node_operand (node, 1));
  else if (node->op == DS_OP_LOAD || node->op == DS_OP_STORE)
    {
      DsType type = ds_node_memory_type (node);
      self.address = ds_address_of_access (target, node);
      self.bytes = ds_type_is_scalable (type) ? 0 : ds_type_bytes (type);
    }
  else
    self.is_opaque = TRUE;
  return self;
}

static gboolean
is_atomic (const DsMemory *memory)
{
  return memory && memory->ordering;
}

static gboolean
writes_past_invariant (const DsMemory *writer, const DsMemory *reader)
{
  return writer->is_store && !reader->is_store && reader->is_invariant;
}

static DsAlias
compare_places (const DsFootprint *a, const DsFootprint *b)
{
  gint64 distance = 0;
  if (a->bytes && b->bytes && ds_address_distance (&a->address, &b->address, &distance))
    return distance >= a->bytes || distance <= -(gint64) b->bytes ? DS_ALIAS_APART
                                                                  : DS_ALIAS_OVERLAP;
  if (ds_address_other_object (&a->address, &b->address))
    return DS_ALIAS_OTHER_OBJECT;
  gboolean has_marker = !a->node->form->memory || !b->node->form->memory;
  return has_marker && ds_address_same_object (&a->address, &b->address) ? DS_ALIAS_OVERLAP
                                                                         : DS_ALIAS_UNRELATED;
}

static DsAlias
compare (const DsFootprint *a, const DsFootprint *b)
{
  const DsMemory *first = a->node->form->memory;
  const DsMemory *second = b->node->form->memory;
  if (a->is_opaque || b->is_opaque)
    return DS_ALIAS_OPAQUE;
  if (is_atomic (first) || is_atomic (second))
    return DS_ALIAS_ATOMIC;
  if (first && second && first->is_volatile && second->is_volatile)
    return DS_ALIAS_BOTH_VOLATILE;
  DsAlias verdict = compare_places (a, b);
  if (verdict == DS_ALIAS_UNRELATED && first && second
      && (writes_past_invariant (first, second) || writes_past_invariant (second, first)))
    return DS_ALIAS_INVARIANT;
  return verdict;
}

DsAlias
ds_alias_check (const DsTarget *target, const DsNode *a, const DsNode *b)
{
  DsFootprint first = ds_footprint_of (target, a);
  DsFootprint second = ds_footprint_of (target, b);
  return compare (&first, &second);
}

static gboolean
is_plain_load (const DsNode *node)
{
  return node->op == DS_OP_LOAD && ds_memory_is_simple (node->form->memory);
}

gboolean
ds_footprint_must_order (const DsTarget *target, const DsFootprint *self, const DsNode *other)
{
  if (is_plain_load (self->node) && is_plain_load (other))
    return FALSE;
  DsFootprint second = ds_footprint_of (target, other);
  return ds_alias_is_possible (compare (self, &second));
}

gboolean
ds_alias_must_order (const DsTarget *target, const DsNode *a, const DsNode *b)
{
  DsFootprint first = ds_footprint_of (target, a);
  return ds_footprint_must_order (target, &first, b);
}

static char *
explain_apart (const DsFootprint *a, const DsFootprint *b)
{
  gint64 distance = 0;
  ds_address_distance (&a->address, &b->address, &distance);
  const DsFootprint *low = distance > 0 ? a : b;
  const DsFootprint *high = distance > 0 ? b : a;
  guint64 gap = distance > 0 ? (guint64) distance : -(guint64) distance;
  return g_strdup_printf ("t%u and t%u cannot alias: t%u starts %" G_GUINT64_FORMAT
                          " byte%s after t%u, which touches only %u.",
                          a->node->id, b->node->id, high->node->id, gap, gap == 1 ? "" : "s",
                          low->node->id, low->bytes);
}

char *
ds_alias_explain (const DsTarget *target, const DsNode *a, const DsNode *b)
{
  static const char *const endings[] = {
    [DS_ALIAS_OTHER_OBJECT] = "cannot alias: they are in different stack slots or globals",
    [DS_ALIAS_INVARIANT] =
        "cannot alias: one writes, and the other reads memory that never changes",
    [DS_ALIAS_OVERLAP] = "alias: they share at least one byte",
    [DS_ALIAS_UNRELATED] = "may alias: nothing in the DAG relates their addresses",
    [DS_ALIAS_BOTH_VOLATILE] = "keep their order: both are volatile",
    [DS_ALIAS_ATOMIC] = "keep their order: nothing moves past an atomic access",
    [DS_ALIAS_OPAQUE] =
        "keep their order: one is no plain load or store, so it may touch any memory",
  };
  DsFootprint first = ds_footprint_of (target, a);
  DsFootprint second = ds_footprint_of (target, b);
  DsAlias verdict = compare (&first, &second);
  if (verdict == DS_ALIAS_APART)
    return explain_apart (&first, &second);
  gboolean only_read = ds_alias_is_possible (verdict) && is_plain_load (a) && is_plain_load (b);
  return g_strdup_printf ("t%u and t%u %s.%s", a->id, b->id, endings[verdict],
                          only_read ? " Both only read, so they may still swap." : "");
}
