/* Finds folded loads and merged stores, by pairing old and new accesses to the same bytes. */
#include "core/explain/effect-private.h"

#define MAX_ADDRESS_DEPTH 6
/* Each new access is compared with each old one. LLVM merges far fewer in one visit. */
#define MAX_NEW_ACCESSES 1024
/* A slice is a shift and a truncation before, and a load and an extension after. */
#define MAX_SLICE_DEPTH 3

typedef struct
{
  guint32 id;
  guint64 base;   /* A hash of the address's terms that are no constants. */
  guint64 offset; /* It wraps, as addresses do. */
  guint bytes;
} Access;

static gboolean
is_constant (const DsSide *side, DsOperand value)
{
  DsOpcode op = ds_side_get_form (side, value)->op;
  return op == DS_OP_CONSTANT || op == DS_OP_TARGET_CONSTANT;
}

/* An `or` counts as a sum: the step has shown that the accesses belong together, and what is
 * left is to place them. */
static void
add_terms (Access *access, const DsSide *side, DsOperand value, guint depth)
{
  const DsForm *form = ds_side_get_form (side, value);
  if (is_constant (side, value))
    access->offset += (guint64) ds_word_signed (form->value, ds_type_bits (form->types[0]));
  else if (form->op == DS_OP_GLOBAL_ADDRESS)
    {
      access->offset += (guint64) form->value;
      access->base += ds_operand_hash ((DsOperand){ ds_form_with_value (form, 0) });
    }
  else if (depth < MAX_ADDRESS_DEPTH && ds_side_get_n_operands (side, value) == 2
           && (form->op == DS_OP_ADD
               || (form->op == DS_OP_OR
                   && is_constant (side, ds_side_get_operand (side, value, 1)))))
    for (guint i = 0; i < 2; i++)
      add_terms (access, side, ds_side_get_operand (side, value, i), depth + 1);
  else
    access->base += ds_operand_hash (value);
}

/* Adds the node @id to @accesses if it is an @op. */
static void
add_access (GArray *accesses, const DsReading *self, const DsSide *side, guint32 id, DsOpcode op)
{
  DsOperand node = ds_operand_for_id (id);
  const DsForm *form = ds_side_get_form (side, node);
  guint pointer = op == DS_OP_STORE ? 2 : 1;
  if (form->op != op || ds_side_get_n_operands (side, node) < pointer + 2
      || ds_ids_contain (self->remade, id))
    return;
  DsType type = form->memory->narrow_type ? form->memory->narrow_type : form->types[0];
  if (op == DS_OP_STORE && !form->memory->narrow_type)
    {
      DsOperand value = ds_side_get_operand (side, node, 1);
      type = ds_side_get_form (side, value)->types[value.result];
    }
  Access access = { id, .bytes = ds_type_bytes (type) };
  add_terms (&access, side, ds_side_get_operand (side, node, pointer), 0);
  if (form->memory->indexing == DS_INDEXING_PRE_INC)
    add_terms (&access, side, ds_side_get_operand (side, node, pointer + 1), 0);
  g_array_append_val (accesses, access);
}

static GArray *
list_accesses (const DsReading *self, const DsSide *side, const GArray *ids, DsOpcode op)
{
  GArray *accesses = g_array_new (FALSE, FALSE, sizeof (Access));
  for (guint i = 0; i < ids->len; i++)
    add_access (accesses, self, side, ds_ids_get (ids, i), op);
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
find_pieces (const Access *whole, const GArray *old)
{
  GArray *pieces = g_array_new (FALSE, FALSE, sizeof (DsPiece));
  for (guint i = 0; i < old->len; i++)
    {
      const Access *access = &g_array_index (old, Access, i);
      DsPiece piece = { access->id, (gint64) (access->offset - whole->offset), access->bytes };
      if (access->base == whole->base && piece.offset < whole->bytes
          && piece.offset > -(gint64) piece.bytes)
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

static void
find_groups (const DsReading *self, GArray *groups, DsOpcode op)
{
  g_autoptr (GArray) made = list_accesses (self, &self->after, self->effect->made, op);
  if (made->len == 0 || made->len > MAX_NEW_ACCESSES)
    return;
  g_autoptr (GArray) consumed = list_consumed (self);
  g_autoptr (GArray) old = list_accesses (self, &self->before, consumed, op);
  for (guint i = 0; i < made->len; i++)
    {
      const Access *whole = &g_array_index (made, Access, i);
      DsAccessGroup group = { whole->id, whole->bytes, find_pieces (whole, old) };
      group.absorbed = find_absorbed (self, group.pieces, op);
      gboolean counts = group.pieces->len > 1
                        || (group.pieces->len == 1 && op == DS_OP_LOAD
                            && settle_single_load (self, &group, made->len > 1));
      ds_ids_sort (group.absorbed);
      g_array_append_val (groups, group);
      if (!counts)
        g_array_remove_index (groups, groups->len - 1);
    }
}

/* A visited load whose value now comes from no new load. */
static void
find_forwarded_load (const DsReading *self)
{
  DsEffect *effect = self->effect;
  const DsReplacement *value = ds_effect_find_value (effect, ds_operand_for_id (self->step->node));
  g_autoptr (GArray) old = g_array_new (FALSE, FALSE, sizeof (Access));
  if (!value
      || !ds_value_is_used (ds_node_value (ds_dag_lookup (self->before.before, value->from), 0)))
    return;
  add_access (old, self, &self->before, value->from, DS_OP_LOAD);
  if (old->len == 0)
    return;
  g_autoptr (GArray) made = list_accesses (self, &self->after, effect->made, DS_OP_LOAD);
  if (made->len > 0)
    return;
  DsAccessGroup group = { value->to.id, 0, find_pieces (&g_array_index (old, Access, 0), old),
                          ds_ids_new_list () };
  g_array_append_val (effect->loads, group);
  if (group.pieces->len == 0)
    g_array_set_size (effect->loads, 0);
}

void
ds_reading_find_access_groups (DsReading *self)
{
  find_groups (self, self->effect->stores, DS_OP_STORE);
  find_groups (self, self->effect->loads, DS_OP_LOAD);
  if (self->effect->loads->len == 0)
    find_forwarded_load (self);
}
