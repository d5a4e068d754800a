/* Finds folded loads and merged stores, by pairing old and new accesses to the same bytes. */
#include "core/explain/effect-private.h"

#include "core/analysis/alias.h"

/* Each new access is compared with each old one. LLVM merges far fewer in one visit. */
#define MAX_NEW_ACCESSES 1024
/* A slice is a shift and a truncation before, and a load and an extension after. */
#define MAX_SLICE_DEPTH 3

/* Returns: the node for @value in @made, a table from ids and leaves' forms, or else the old one.
 */
static const DsNode *
get_node (const DsReading *self, GHashTable *made, DsOperand value)
{
  const DsDag *before = self->before.before;
  gconstpointer key =
      value.leaf ? (gconstpointer) value.leaf : ds_delta_find (self->step->delta, value.id);
  const DsNode *old =
      value.leaf ? ds_dag_find (before, value.leaf, NULL, 0) : ds_dag_lookup (before, value.id);
  DsNode *node = old ? NULL : g_hash_table_lookup (made, key);
  if (old || node)
    return old ? old : node;
  guint n_operands = ds_side_get_n_operands (&self->after, value);
  const DsForm *form = ds_side_get_form (&self->after, value);
  node = g_malloc0 (sizeof *node + n_operands * sizeof (DsUse));
  *node = ds_node_of_form (form, value.id);
  node->n_operands = n_operands;
  node->operands = (DsUse *) (node + 1);
  g_hash_table_insert (made, (gpointer) key, node);
  return node;
}

/* Returns: (transfer full): the step's new nodes, standing on the old DAG without being its users,
 * so that old and new addresses have the same terms. */
static GHashTable *
sketch_made_nodes (const DsReading *self)
{
  GHashTable *made = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  for (guint i = 0; i < self->effect->made->len; i++)
    {
      const DsRecord *record =
          ds_delta_find (self->step->delta, ds_ids_get (self->effect->made, i))->after;
      DsNode *node = (DsNode *) get_node (self, made, ds_operand_for_id (record->id));
      node->flags = record->flags;
      for (guint k = 0; k < record->n_operands; k++)
        node->operands[k].value =
            ds_node_value (get_node (self, made, record->operands[k]), record->operands[k].result);
    }
  return made;
}

/* Returns: (transfer full): the DsFootprint of each @op among @ids. */
static GArray *
list_accesses (const DsReading *self, GHashTable *made, const GArray *ids, DsOpcode op)
{
  GArray *accesses = g_array_new (FALSE, FALSE, sizeof (DsFootprint));
  for (guint i = 0; i < ids->len; i++)
    {
      const DsNode *node = get_node (self, made, ds_operand_for_id (ds_ids_get (ids, i)));
      if (node->op != op || ds_ids_contain (self->remade, node->id))
        continue;
      DsFootprint access = ds_footprint_of (NULL, node);
      g_array_append_val (accesses, access);
    }
  return accesses;
}

/* The nodes that went, and the loads whose values they used: a load's chain can keep it alive. */
static GArray *
list_consumed (const DsReading *self)
{
  GArray *ids = g_array_copy (self->effect->removed);
  for (guint i = 0; i < self->effect->removed->len; i++)
    {
      const DsNode *node = ds_dag_lookup (self->before.before, ds_ids_get (ids, i));
      for (guint k = 0; k < node->n_operands; k++)
        if (ds_value_op (ds_node_operand (node, k)) == DS_OP_LOAD
            && ds_node_operand (node, k).result == 0)
          ds_ids_add (ids, ds_node_operand (node, k).node->id);
    }
  ds_ids_sort (ids);
  return ids;
}

static int
compare_pieces (gconstpointer a, gconstpointer b)
{
  gint64 left = ((const DsPiece *) a)->offset;
  gint64 right = ((const DsPiece *) b)->offset;
  return (left > right) - (left < right);
}

static GArray *
find_pieces (const DsFootprint *whole, const GArray *old)
{
  GArray *pieces = g_array_new (FALSE, FALSE, sizeof (DsPiece));
  for (guint i = 0; i < old->len; i++)
    {
      const DsFootprint *access = &g_array_index (old, DsFootprint, i);
      DsPiece piece = { .node = access->node->id, .bytes = access->bytes };
      if (ds_address_distance (&whole->address, &access->address, &piece.offset)
          && piece.offset < whole->bytes && piece.offset > -(gint64) piece.bytes)
        g_array_append_val (pieces, piece);
    }
  g_array_sort (pieces, compare_pieces);
  return pieces;
}

/* Adds @node to @found, a set, if it went and only computes. */
static gboolean
absorb (const DsReading *self, const DsNode *node, GHashTable *found)
{
  return ds_ids_contain (self->effect->removed, node->id) && !ds_node_chain_out (node).node
         && g_hash_table_add (found, (gpointer) node);
}

/* The nodes that went with the pieces: those above a load's value, or below a store's. */
static GArray *
find_absorbed (const DsReading *self, const GArray *pieces, DsOpcode op)
{
  GArray *absorbed = ds_ids_new_list ();
  g_autoptr (GHashTable) found = g_hash_table_new (NULL, NULL);
  g_autoptr (GPtrArray) queue = g_ptr_array_new ();
  for (guint i = 0; i < pieces->len; i++)
    g_ptr_array_add (queue, (gpointer) ds_dag_lookup (self->before.before,
                                                      g_array_index (pieces, DsPiece, i).node));
  for (guint i = 0; i < queue->len; i++)
    {
      const DsNode *node = queue->pdata[i];
      gboolean is_piece = i < pieces->len;
      if (!is_piece)
        ds_ids_add (absorbed, node->id);
      if (op == DS_OP_STORE)
        {
          for (guint k = is_piece; k < (is_piece ? 2 : node->n_operands); k++)
            if (absorb (self, ds_node_operand (node, k).node, found))
              g_ptr_array_add (queue, (gpointer) ds_node_operand (node, k).node);
        }
      /* Above a replaced node, users only went because they merged into their twins. */
      else if (is_piece || !ds_effect_find_replacement (self->effect, node->id))
        DS_FOR_EACH_USE (use, node)
          if (absorb (self, use->user, found))
            g_ptr_array_add (queue, (gpointer) use->user);
    }
  return absorbed;
}

/* Whether the old node @id ends up in a value that the new load @load gives. */
static gboolean
is_part_of_slice (const DsReading *self, guint32 id, guint32 load)
{
  const DsNode *node = ds_dag_lookup (self->before.before, id);
  for (guint depth = 0; depth < MAX_SLICE_DEPTH && node->uses
                        && !ds_effect_find_replacement (self->effect, node->id);
       depth++)
    node = node->uses->user;
  const DsReplacement *replacement = ds_effect_find_replacement (self->effect, node->id);
  if (!replacement)
    return TRUE;
  DsOperand value = replacement->to;
  for (guint depth = 0; depth < MAX_SLICE_DEPTH && value.id != load
                        && ds_side_get_n_operands (&self->after, value) > 0;
       depth++)
    value = ds_side_get_operand (&self->after, value, 0);
  return value.id == load;
}

/* Where one load splits into several, each absorbs only some of the old one's users. */
static void
keep_own_slice (const DsReading *self, DsAccessGroup *group)
{
  for (guint i = group->absorbed->len; i > 0; i--)
    if (!is_part_of_slice (self, ds_ids_get (group->absorbed, i - 1), group->node))
      g_array_remove_index_fast (group->absorbed, i - 1);
}

/* Promotion makes a load and its user again in a wider type; the one has not absorbed the other. */
static void
drop_remade_users (const DsReading *self, DsAccessGroup *group)
{
  gboolean is_made[DS_N_OPCODES] = { FALSE };
  for (guint i = 0; i < self->effect->made->len; i++)
    is_made[ds_delta_find (self->step->delta, ds_ids_get (self->effect->made, i))
                ->after->form->op] = TRUE;
  for (guint i = group->absorbed->len; i > 0; i--)
    if (is_made[ds_dag_lookup (self->before.before, ds_ids_get (group->absorbed, i - 1))->op])
      g_array_remove_index_fast (group->absorbed, i - 1);
}

/* An indexed load also does the work of the addition that moved its pointer on. */
static void
absorb_increment (const DsReading *self, DsAccessGroup *group)
{
  const GArray *replacements = self->effect->replacements;
  if (!ds_side_get_form (&self->after, ds_operand_for_id (group->node))->memory->indexing)
    return;
  for (guint i = 0; i < replacements->len; i++)
    {
      const DsReplacement *replacement = &g_array_index (replacements, DsReplacement, i);
      if (ds_operand_equal (replacement->to, (DsOperand){ NULL, group->node, 1 })
          && !ds_dag_lookup (self->before.before, replacement->from)->form->memory)
        ds_ids_add (group->absorbed, replacement->from);
    }
}

/* Returns: whether the new load in @group, which replaces just one, took anything in. */
static gboolean
settle_single_load (const DsReading *self, DsAccessGroup *group, gboolean has_siblings)
{
  gboolean is_resized = g_array_index (group->pieces, DsPiece, 0).bytes != group->bytes;
  if (!is_resized)
    drop_remade_users (self, group);
  else if (has_siblings)
    keep_own_slice (self, group);
  absorb_increment (self, group);
  return is_resized || group->absorbed->len > 0;
}

/* Returns: the number of new accesses of @op. */
static guint
find_groups (const DsReading *self, GHashTable *sketches, GArray *groups, DsOpcode op)
{
  g_autoptr (GArray) made = list_accesses (self, sketches, self->effect->made, op);
  if (made->len == 0 || made->len > MAX_NEW_ACCESSES)
    return made->len;
  g_autoptr (GArray) consumed = list_consumed (self);
  g_autoptr (GArray) old = list_accesses (self, sketches, consumed, op);
  for (guint i = 0; i < made->len; i++)
    {
      const DsFootprint *whole = &g_array_index (made, DsFootprint, i);
      DsAccessGroup group = { .node = whole->node->id,
                              .bytes = whole->bytes,
                              .pieces = find_pieces (whole, old) };
      group.absorbed = find_absorbed (self, group.pieces, op);
      gboolean counts = group.pieces->len > 1
                        || (group.pieces->len == 1 && op == DS_OP_LOAD
                            && settle_single_load (self, &group, made->len > 1));
      ds_ids_sort (group.absorbed);
      g_array_append_val (groups, group);
      if (!counts)
        g_array_remove_index (groups, groups->len - 1);
    }
  return made->len;
}

/* A visited load whose value now comes from no new load. */
static void
find_forwarded_load (const DsReading *self)
{
  const DsReplacement *value =
      ds_effect_find_value (self->effect, ds_operand_for_id (self->step->node));
  const DsNode *load = value ? ds_dag_lookup (self->before.before, value->from) : NULL;
  if (!load || load->op != DS_OP_LOAD || !ds_value_is_used (ds_node_value (load, 0))
      || ds_ids_contain (self->remade, load->id))
    return;
  DsAccessGroup group = { .node = value->to.id,
                          .pieces = g_array_new (FALSE, FALSE, sizeof (DsPiece)),
                          .absorbed = ds_ids_new_list () };
  DsPiece piece = { .node = load->id, .bytes = ds_type_bytes (ds_node_memory_type (load)) };
  g_array_append_val (group.pieces, piece);
  g_array_append_val (self->effect->loads, group);
}

void
ds_reading_find_access_groups (DsReading *self)
{
  g_autoptr (GHashTable) sketches = sketch_made_nodes (self);
  find_groups (self, sketches, self->effect->stores, DS_OP_STORE);
  if (find_groups (self, sketches, self->effect->loads, DS_OP_LOAD) == 0)
    find_forwarded_load (self);
}
