/* The tables that find a node: by its id, and by what it computes. */
#include "core/dag/dag-private.h"

static void
push_to_bucket (DsDag *self, Node *node)
{
  Node **bucket = &self->buckets[node->hash & (self->n_buckets - 1)];
  node->bucket_next = *bucket;
  *bucket = node;
}

/* Ids that are near each other get buckets that are too, so they share the cache. */
static Node **
get_id_bucket (const DsDag *self, guint32 id)
{
  guint32 mask = self->n_buckets - 1;
  return &self->by_id[(id + (guint32) ((id & ~mask) * 0x9e3779b97f4a7c15U >> 32)) & mask];
}

void
ds_dag_enter_id (DsDag *self, Node *node)
{
  Node **bucket = get_id_bucket (self, node->public.id);
  node->id_next = *bucket;
  *bucket = node;
}

void
ds_dag_remove_id (DsDag *self, Node *node)
{
  Node **link = get_id_bucket (self, node->public.id);
  while (*link != node)
    link = &(*link)->id_next;
  *link = node->id_next;
}

void
ds_dag_resize_tables (DsDag *self, guint n_nodes)
{
  g_autofree Node **old = self->buckets;
  guint n_old = self->n_buckets;
  self->n_buckets = 1U << g_bit_storage (n_nodes);
  self->buckets = g_new0 (Node *, 2 * (gsize) self->n_buckets);
  self->by_id = self->buckets + self->n_buckets;
  for (guint i = 0; i < n_old; i++)
    for (Node *node = old[i], *next; node; node = next)
      {
        next = node->bucket_next;
        push_to_bucket (self, node);
      }
  for (DsNode *node = self->first; node; node = node->next)
    ds_dag_enter_id (self, ds_dag_own (node));
}

const DsNode *
ds_dag_lookup (const DsDag *self, guint32 id)
{
  const Node *node = *get_id_bucket (self, id);
  while (node && node->public.id != id)
    node = node->id_next;
  return node ? &node->public : NULL;
}

/* Operands as either DsValue or DsUse, which starts with one. */
typedef struct
{
  const DsForm *twin;
  const char *operands;
  gsize stride;
  guint n_operands;
} Key;

static DsValue
key_operand (const Key *key, guint index)
{
  return *(const DsValue *) (gconstpointer) (key->operands + index * key->stride);
}

static Key
key_of (const DsNode *node)
{
  return (Key){ node->form->twin, (const char *) node->operands, sizeof (DsUse), node->n_operands };
}

static guint
hash_key (const Key *key)
{
  guint64 hash = (guintptr) key->twin;
  for (guint i = 0; i < key->n_operands; i++)
    hash = (hash ^ hash >> 29) * 0x9e3779b97f4a7c15U + (guintptr) key_operand (key, i).node
           + key_operand (key, i).result;
  return (guint) (hash * 0x9e3779b97f4a7c15U >> 32);
}

static gboolean
has_key (const DsNode *node, const Key *key)
{
  if (node->form->twin != key->twin || node->n_operands != key->n_operands)
    return FALSE;
  for (guint i = 0; i < key->n_operands; i++)
    if (!ds_value_equal (ds_node_operand (node, i), key_operand (key, i)))
      return FALSE;
  return TRUE;
}

/* Returns: (nullable): an operand with at most two uses. */
static const DsNode *
find_rare_operand (const Key *key)
{
  for (guint i = 0; i < MIN (key->n_operands, FEW_OPERANDS); i++)
    {
      const DsNode *operand = key_operand (key, i).node;
      if (!operand->uses || !operand->uses->next || !operand->uses->next->next)
        return operand;
    }
  return NULL;
}

/* Of several twins the oldest is taken, so that the answer does not depend on addresses. */
static const DsNode *
choose_twin (const DsNode *found, const DsNode *node, const Key *key, const DsNode *except)
{
  return node != except && has_key (node, key) && (!found || node->id < found->id) ? node : found;
}

static const DsNode *
find_key (const DsDag *self, const Key *key, const DsNode *except)
{
  const DsNode *found = NULL;
  if (!key->twin || key->n_operands == 0)
    return NULL;
  /* A twin uses every operand. Their users are mostly in the cache, and the table is not. */
  const DsNode *rare = find_rare_operand (key);
  if (rare)
    {
      DS_FOR_EACH_USE (use, rare)
        if (ds_dag_own (use->user)->in_table)
          found = choose_twin (found, use->user, key, except);
      return found;
    }
  guint hash = hash_key (key);
  for (const Node *node = self->buckets[hash & (self->n_buckets - 1)]; node;
       node = node->bucket_next)
    if (node->hash == hash)
      found = choose_twin (found, &node->public, key, except);
  return found;
}

static guint
hash_leaf (const DsForm *form)
{
  return hash_key (&(Key){ .twin = form });
}

void
ds_dag_enter_leaf (DsDag *self, Node *leaf)
{
  leaf->hash = hash_leaf (leaf->public.form);
  push_to_bucket (self, leaf);
}

static const DsNode *
find_leaf (const DsDag *self, const DsForm *form)
{
  const Node *node = self->buckets[hash_leaf (form) & (self->n_buckets - 1)];
  while (node && (node->public.form != form || node->public.id != DS_NO_ID))
    node = node->bucket_next;
  return node ? &node->public : NULL;
}

const DsNode *
ds_dag_find (const DsDag *self, const DsForm *form, const DsValue *operands, guint n_operands)
{
  if (n_operands == 0)
    return find_leaf (self, form);
  return find_key (
      self, &(Key){ form->twin, (const char *) operands, sizeof (DsValue), n_operands }, NULL);
}

const DsNode *
ds_dag_find_twin (const DsDag *self, const DsNode *node)
{
  Key key = key_of (node);
  return find_key (self, &key, node);
}

void
ds_dag_end_edit (DsDag *self, Node *node)
{
  if (node->in_table || node->public.n_operands == 0 || !node->public.form->twin)
    return;
  Key key = key_of (&node->public);
  node->hash = hash_key (&key);
  node->in_table = TRUE;
  push_to_bucket (self, node);
}

void
ds_dag_begin_edit (DsDag *self, Node *node)
{
  if (!node->in_journal)
    {
      node->in_journal = TRUE;
      node->before = ds_record_new_from_node (&node->public);
      ds_small_array_add (&self->journal, node);
    }
  if (!node->in_table)
    return;
  Node **link = &self->buckets[node->hash & (self->n_buckets - 1)];
  while (*link != node)
    link = &(*link)->bucket_next;
  *link = node->bucket_next;
  node->in_table = FALSE;
}
