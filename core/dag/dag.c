/* Making, finding and deleting nodes. */
#include "core/dag/dag-private.h"

#define FIRST_BUCKETS 64

void
ds_dag_free_node (Node *node)
{
  g_free (node->before);
  g_free (node->public.operands);
  g_free (node);
}

DsDag *
ds_dag_new (void)
{
  DsDag *self = g_new0 (DsDag, 1);
  self->by_id = g_hash_table_new (NULL, NULL);
  self->leaves = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  self->free_indices = g_array_new (FALSE, FALSE, sizeof (guint));
  self->n_buckets = FIRST_BUCKETS;
  self->buckets = g_new0 (Node *, self->n_buckets);
  self->journal = g_ptr_array_new ();
  self->root_before = DS_NO_ID;
  return self;
}

void
ds_dag_free (DsDag *self)
{
  if (!self)
    return;
  ds_dag_forget_changes (self);
  for (DsNode *node = self->first, *next; node; node = next)
    {
      next = node->next;
      ds_dag_free_node (ds_dag_own (node));
    }
  g_hash_table_unref (self->by_id);
  g_hash_table_unref (self->leaves);
  g_array_unref (self->free_indices);
  g_ptr_array_unref (self->journal);
  g_free (self->buckets);
  g_free (self);
}

const DsNode *
ds_dag_get_root (const DsDag *self)
{
  return self->root;
}

const DsNode *
ds_dag_get_entry (const DsDag *self)
{
  return self->entry;
}

const DsNode *
ds_dag_lookup (const DsDag *self, guint32 id)
{
  return g_hash_table_lookup (self->by_id, GUINT_TO_POINTER (id));
}

const DsNode *
ds_dag_get_first (const DsDag *self)
{
  return self->first;
}

guint
ds_dag_get_n_nodes (const DsDag *self)
{
  return g_hash_table_size (self->by_id);
}

guint
ds_dag_get_capacity (const DsDag *self)
{
  return self->capacity;
}

guint32
ds_dag_get_next_id (const DsDag *self)
{
  return self->next_id;
}

void
ds_dag_set_observer (DsDag *self, const DsDagObserver *observer, gpointer data)
{
  self->observer = observer ? *observer : (DsDagObserver){ 0 };
  self->observer_data = data;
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

/* Of several twins the oldest is taken, so that the answer does not depend on addresses. */
static const DsNode *
find_key (const DsDag *self, const Key *key, const DsNode *except)
{
  const DsNode *found = NULL;
  if (!key->twin)
    return NULL;
  guint hash = hash_key (key);
  for (const Node *node = self->buckets[hash & (self->n_buckets - 1)]; node;
       node = node->bucket_next)
    if (node->hash == hash && &node->public != except && has_key (&node->public, key)
        && (!found || node->public.id < found->id))
      found = &node->public;
  return found;
}

const DsNode *
ds_dag_find (const DsDag *self, const DsForm *form, const DsValue *operands, guint n_operands)
{
  if (n_operands == 0)
    return g_hash_table_lookup (self->leaves, form);
  return find_key (
      self, &(Key){ form->twin, (const char *) operands, sizeof (DsValue), n_operands }, NULL);
}

const DsNode *
ds_dag_find_twin (const DsDag *self, const DsNode *node)
{
  Key key = key_of (node);
  return find_key (self, &key, node);
}

static void
push_to_bucket (DsDag *self, Node *node)
{
  Node **bucket = &self->buckets[node->hash & (self->n_buckets - 1)];
  node->bucket_next = *bucket;
  *bucket = node;
}

static void
grow_table (DsDag *self)
{
  g_free (self->buckets);
  self->n_buckets *= 4;
  self->buckets = g_new0 (Node *, self->n_buckets);
  for (DsNode *node = self->first; node; node = node->next)
    if (ds_dag_own (node)->in_table)
      push_to_bucket (self, ds_dag_own (node));
}

void
ds_dag_end_edit (DsDag *self, Node *node)
{
  if (node->in_table || node->public.n_operands == 0 || !node->public.form->twin)
    return;
  if (self->n_in_table++ >= self->n_buckets)
    grow_table (self);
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
      g_ptr_array_add (self->journal, node);
    }
  if (!node->in_table)
    return;
  Node **link = &self->buckets[node->hash & (self->n_buckets - 1)];
  while (*link != node)
    link = &(*link)->bucket_next;
  *link = node->bucket_next;
  node->in_table = FALSE;
  self->n_in_table--;
}

static Node *
allocate (DsDag *self, guint32 id, const DsForm *form)
{
  Node *node = g_new0 (Node, 1);
  node->public.id = id;
  node->public.form = form;
  node->public.op = form->op;
  GArray *spare = self->free_indices;
  if (spare->len == 0)
    node->public.index = self->capacity++;
  else
    {
      node->public.index = g_array_index (spare, guint, spare->len - 1);
      g_array_set_size (spare, spare->len - 1);
    }
  return node;
}

Node *
ds_dag_create (DsDag *self, guint32 id, const DsForm *form)
{
  Node *node = allocate (self, id, form);
  node->in_journal = TRUE;
  g_ptr_array_add (self->journal, node);
  g_hash_table_insert (self->by_id, GUINT_TO_POINTER (id), node);
  self->next_id = MAX (self->next_id, id + 1);

  node->public.previous = self->last;
  *(self->last ? &self->last->next : &self->first) = &node->public;
  self->last = &node->public;
  if (form->op == DS_OP_ENTRY_TOKEN && !self->entry)
    self->entry = &node->public;
  return node;
}

DsValue
ds_dag_leaf (DsDag *self, const DsForm *form)
{
  Node *node = g_hash_table_lookup (self->leaves, form);
  if (!node)
    {
      node = allocate (self, DS_NO_ID, form);
      g_hash_table_insert (self->leaves, (gpointer) form, node);
    }
  return ds_node_value (&node->public, 0);
}

static void
unlink_use (DsUse *use)
{
  if (!use->previous)
    return;
  *use->previous = use->next;
  if (use->next)
    use->next->previous = use->previous;
}

void
ds_dag_link_use (DsUse *use, DsValue value)
{
  DsUse **head = &ds_dag_own (value.node)->public.uses;
  unlink_use (use);
  use->value = value;
  use->previous = head;
  use->next = *head;
  if (use->next)
    use->next->previous = &use->next;
  *head = use;
}

void
ds_dag_clear_operands (Node *node)
{
  for (guint i = 0; i < node->public.n_operands; i++)
    unlink_use (&node->public.operands[i]);
  g_clear_pointer (&node->public.operands, g_free);
  node->public.n_operands = 0;
}

static void
allocate_operands (Node *node, guint n_operands)
{
  node->public.n_operands = n_operands;
  node->public.operands = g_new0 (DsUse, n_operands);
  for (guint i = 0; i < n_operands; i++)
    node->public.operands[i].user = &node->public;
}

const DsNode *
ds_dag_add (DsDag *self, const DsForm *form, DsFlags flags, const DsValue *operands,
            guint n_operands, const char *location)
{
  if (ds_record_is_leaf (&(DsRecord){ .form = form, .n_operands = n_operands }))
    return ds_dag_leaf (self, form).node;
  const DsNode *twin = ds_dag_find (self, form, operands, n_operands);
  if (twin)
    {
      ds_dag_set_flags (self, twin, twin->flags & (flags | DS_FLAG_DIVERGENT));
      return twin;
    }

  Node *node = ds_dag_create (self, self->next_id, form);
  node->public.flags = flags;
  node->public.location = location;
  allocate_operands (node, n_operands);
  for (guint i = 0; i < n_operands; i++)
    ds_dag_link_use (&node->public.operands[i], operands[i]);
  ds_dag_end_edit (self, node);
  return &node->public;
}

const DsNode *
ds_dag_put (DsDag *self, const DsRecord *record)
{
  Node *node = ds_dag_own (ds_dag_lookup (self, record->id));
  if (!node)
    node = ds_dag_create (self, record->id, record->form);
  ds_dag_begin_edit (self, node);
  if (node->public.n_operands != record->n_operands)
    {
      ds_dag_clear_operands (node);
      allocate_operands (node, record->n_operands);
    }
  node->public.form = record->form;
  node->public.op = record->form->op;
  node->public.flags = record->flags;
  node->public.location = record->location;
  if (self->entry == &node->public || !self->entry)
    self->entry = record->form->op == DS_OP_ENTRY_TOKEN ? &node->public : NULL;

  for (guint i = 0; i < record->n_operands; i++)
    {
      const DsOperand *operand = &record->operands[i];
      DsValue value = operand->leaf
                          ? ds_dag_leaf (self, operand->leaf)
                          : ds_node_value (ds_dag_lookup (self, operand->id), operand->result);
      g_assert (value.node != NULL);
      if (!ds_value_equal (node->public.operands[i].value, value))
        ds_dag_link_use (&node->public.operands[i], value);
    }
  ds_dag_end_edit (self, node);
  return &node->public;
}

/* @images: the nodes of @copy, by the index of their originals. */
static void
copy_node (DsDag *copy, const DsNode *node, const DsNode **images)
{
  Node *image = ds_dag_own (images[node->index]);
  image->public.flags = node->flags;
  image->public.location = node->location;
  allocate_operands (image, node->n_operands);
  for (guint i = 0; i < node->n_operands; i++)
    {
      DsValue value = ds_node_operand (node, i);
      const DsNode **operand = &images[value.node->index];
      if (!*operand)
        *operand = ds_dag_leaf (copy, value.node->form).node;
      ds_dag_link_use (&image->public.operands[i], ds_node_value (*operand, value.result));
    }
  ds_dag_end_edit (copy, image);
}

DsDag *
ds_dag_copy (const DsDag *self)
{
  DsDag *copy = ds_dag_new ();
  g_autoptr (GPtrArray) nodes = ds_dag_list (self);
  g_autofree const DsNode **images = g_new0 (const DsNode *, self->capacity + 1);
  for (guint i = 0; i < nodes->len; i++)
    {
      const DsNode *node = nodes->pdata[i];
      images[node->index] = &ds_dag_create (copy, node->id, node->form)->public;
    }
  for (guint i = 0; i < nodes->len; i++)
    copy_node (copy, nodes->pdata[i], images);
  copy->root = self->root ? images[self->root->index] : NULL;
  copy->next_id = self->next_id;
  ds_dag_forget_changes (copy);
  return copy;
}

void
ds_dag_set_root (DsDag *self, const DsNode *node)
{
  self->root = node && node->id == DS_NO_ID
                   ? &ds_dag_create (self, self->next_id, node->form)->public
                   : node;
}

void
ds_dag_set_operand (DsDag *self, const DsNode *node, guint index, DsValue value)
{
  ds_dag_begin_edit (self, ds_dag_own (node));
  ds_dag_link_use (&node->operands[index], value);
  ds_dag_end_edit (self, ds_dag_own (node));
}

void
ds_dag_set_flags (DsDag *self, const DsNode *node, DsFlags flags)
{
  if (node->flags == flags || node->id == DS_NO_ID)
    return;
  ds_dag_begin_edit (self, ds_dag_own (node));
  ds_dag_own (node)->public.flags = flags;
  ds_dag_end_edit (self, ds_dag_own (node));
}

void
ds_dag_delete (DsDag *self, const DsNode *node)
{
  g_assert (!node->uses && !node->deleted && node->id != DS_NO_ID);
  Node *owned = ds_dag_own (node);
  if (self->observer.deleting)
    self->observer.deleting (node, self->observer_data);
  ds_dag_begin_edit (self, owned);
  ds_dag_clear_operands (owned);

  *(node->previous ? &node->previous->next : &self->first) = node->next;
  *(node->next ? &node->next->previous : &self->last) = node->previous;
  g_hash_table_remove (self->by_id, GUINT_TO_POINTER (node->id));
  owned->public.deleted = TRUE;
  if (self->root == node)
    self->root = NULL;
  if (self->entry == node)
    self->entry = NULL;
}

static gboolean
is_dead (const DsDag *self, const DsNode *node)
{
  return !node->uses && !node->deleted && node->id != DS_NO_ID && node != self->root
         && node != self->entry;
}

gboolean
ds_dag_prune (DsDag *self, const DsNode *node)
{
  if (!is_dead (self, node))
    return FALSE;
  g_autoptr (GPtrArray) pending = g_ptr_array_sized_new (16);
  g_ptr_array_add (pending, (gpointer) node);
  while (pending->len > 0)
    {
      const DsNode *next = g_ptr_array_steal_index_fast (pending, pending->len - 1);
      if (!is_dead (self, next))
        continue;
      for (guint i = 0; i < next->n_operands; i++)
        g_ptr_array_add (pending, (gpointer) ds_node_operand (next, i).node);
      ds_dag_delete (self, next);
    }
  return TRUE;
}
