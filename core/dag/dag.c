/* Making, copying and deleting nodes. */
#include "core/dag/dag-private.h"

#define FIRST_BLOCK 32
/* With three operands, which is more than the mean. */
#define NODE_SIZE (sizeof (Node) + 3 * sizeof (DsUse))

/* A deleted node stays in its block, where AddressSanitizer would not see it being read. */
#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/asan_interface.h>
#else
#define ASAN_POISON_MEMORY_REGION(start, size) ((void) 0)
#define ASAN_UNPOISON_MEMORY_REGION(start, size) ((void) 0)
#endif

static void
add_block (DsDag *self, guint n_nodes)
{
  self->n_unused = n_nodes * NODE_SIZE;
  self->unused = g_malloc (self->n_unused);
  ds_small_array_add (&self->blocks, self->unused);
}

static inline gpointer
carve (DsDag *self, gsize size)
{
  if (size > self->n_unused)
    add_block (self, MAX (FIRST_BLOCK, self->capacity / 2));
  self->n_unused -= size;
  self->unused += size;
  return self->unused - size;
}

static DsDag *
new_dag (guint n_nodes, DsDagRoom *room)
{
  DsDag *self = g_new (DsDag, 1);
  *self = (DsDag){ .root_before = DS_NO_ID };
  ds_small_array_init (&self->blocks);
  ds_small_array_init (&self->journal);
  if (room && n_nodes * NODE_SIZE <= 2 * sizeof *room)
    {
      self->room = room;
      self->unused = (char *) room;
      self->n_unused = sizeof *room;
    }
  else
    add_block (self, n_nodes);
  ds_dag_resize_tables (self, n_nodes);
  return self;
}

DsDag *
ds_dag_new (void)
{
  return new_dag (FIRST_BLOCK, NULL);
}

void
ds_dag_free (DsDag *self)
{
  if (!self)
    return;
  ds_dag_forget_changes (self);
  for (DsNode *node = self->first; node; node = node->next)
    if (node->n_operands > FEW_OPERANDS)
      g_free (node->operands);
  for (guint i = 0; i < self->blocks.length; i++)
    g_free (self->blocks.items[i]);
  if (self->room)
    ASAN_UNPOISON_MEMORY_REGION (self->room, sizeof *self->room);
  ds_small_array_clear (&self->blocks);
  ds_small_array_clear (&self->journal);
  g_free (self->buckets);
  g_free (self);
}

void
ds_dag_release (DsDag *self, Node *node)
{
  node->bucket_next = self->spare;
  self->spare = node;
  ASAN_POISON_MEMORY_REGION (&node->public, sizeof node->public);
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
ds_dag_get_first (const DsDag *self)
{
  return self->first;
}

guint
ds_dag_get_n_nodes (const DsDag *self)
{
  return self->n_nodes;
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

static inline Node *
allocate (DsDag *self, guint32 id, const DsForm *form)
{
  Node *node = self->spare;
  guint index = self->capacity;
  if (node)
    {
      ASAN_UNPOISON_MEMORY_REGION (&node->public, sizeof node->public);
      self->spare = node->bucket_next;
      index = node->public.index;
    }
  else
    {
      if (++self->capacity > self->n_buckets)
        ds_dag_resize_tables (self, self->capacity);
      node = carve (self, sizeof *node);
    }
  node->public = ds_node_of_form (form, id);
  node->public.index = index;
  node->in_table = node->in_journal = FALSE;
  node->before = NULL;
  return node;
}

static Node *
append_node (DsDag *self, guint32 id, const DsForm *form)
{
  Node *node = allocate (self, id, form);
  ds_dag_enter_id (self, node);
  self->n_nodes++;
  self->is_unsorted |= self->last && self->last->id > id;
  self->next_id = MAX (self->next_id, id + 1);

  node->public.previous = self->last;
  *(self->last ? &self->last->next : &self->first) = &node->public;
  self->last = &node->public;
  if (form->op == DS_OP_ENTRY_TOKEN && !self->entry)
    self->entry = &node->public;
  return node;
}

Node *
ds_dag_create (DsDag *self, guint32 id, const DsForm *form)
{
  Node *node = append_node (self, id, form);
  node->in_journal = TRUE;
  ds_small_array_add (&self->journal, node);
  return node;
}

static const DsNode *
add_leaf (DsDag *self, const DsForm *form)
{
  Node *node = allocate (self, DS_NO_ID, form);
  ds_dag_enter_leaf (self, node);
  return &node->public;
}

DsValue
ds_dag_leaf (DsDag *self, const DsForm *form)
{
  const DsNode *found = ds_dag_find (self, form, NULL, 0);
  return ds_node_value (found ? found : add_leaf (self, form), 0);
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
ds_dag_clear_operands (DsDag *self, Node *node)
{
  guint count = node->public.n_operands;
  DsUse *operands = g_steal_pointer (&node->public.operands);
  for (guint i = 0; i < count; i++)
    unlink_use (&operands[i]);
  if (count > FEW_OPERANDS)
    g_free (operands);
  else if (count > 0)
    {
      operands->next = self->spare_operands[count];
      self->spare_operands[count] = operands;
    }
  node->public.n_operands = 0;
}

static inline void
allocate_operands (DsDag *self, Node *node, guint count)
{
  DsUse *operands = count <= FEW_OPERANDS ? self->spare_operands[count] : g_new (DsUse, count);
  if (!operands)
    operands = carve (self, count * sizeof *operands);
  else if (count <= FEW_OPERANDS)
    self->spare_operands[count] = operands->next;
  for (guint i = 0; i < count; i++)
    operands[i] = (DsUse){ .user = &node->public };
  node->public.operands = operands;
  node->public.n_operands = count;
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
  allocate_operands (self, node, n_operands);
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
      ds_dag_clear_operands (self, node);
      allocate_operands (self, node, record->n_operands);
    }
  node->public.form = record->form;
  node->public.op = record->form->op;
  node->public.type = record->form->types[0];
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
  allocate_operands (copy, image, node->n_operands);
  for (guint i = 0; i < node->n_operands; i++)
    {
      DsValue value = ds_node_operand (node, i);
      const DsNode **operand = &images[value.node->index];
      if (!*operand)
        *operand = add_leaf (copy, value.node->form);
      ds_dag_link_use (&image->public.operands[i], ds_node_value (*operand, value.result));
    }
  ds_dag_end_edit (copy, image);
}

DsDag *
ds_dag_copy (const DsDag *self)
{
  return ds_dag_copy_in (self, NULL);
}

DsDag *
ds_dag_copy_in (const DsDag *self, DsDagRoom *room)
{
  DsDag *copy = new_dag (self->capacity + self->capacity / 8 + 4, room);
  g_autoptr (GPtrArray) sorted = self->is_unsorted ? ds_dag_list (self) : NULL;
  g_autofree const DsNode **images = g_new0 (const DsNode *, self->capacity + self->n_nodes + 1);
  const DsNode **originals = images + self->capacity;
  guint count = 0;
  DS_FOR_EACH_NODE (listed, self)
    {
      const DsNode *node = sorted ? sorted->pdata[count] : listed;
      images[node->index] = &append_node (copy, node->id, node->form)->public;
      originals[count++] = node;
    }
  for (guint i = 0; i < count; i++)
    copy_node (copy, originals[i], images);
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
  ds_dag_clear_operands (self, owned);

  *(node->previous ? &node->previous->next : &self->first) = node->next;
  *(node->next ? &node->next->previous : &self->last) = node->previous;
  ds_dag_remove_id (self, owned);
  self->n_nodes--;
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
  Nodes pending;
  ds_small_array_init (&pending);
  ds_small_array_add (&pending, node);
  while (pending.length > 0)
    {
      const DsNode *next = pending.items[--pending.length];
      if (!is_dead (self, next))
        continue;
      for (guint i = 0; i < next->n_operands; i++)
        ds_small_array_add (&pending, ds_node_operand (next, i).node);
      ds_dag_delete (self, next);
    }
  ds_small_array_clear (&pending);
  return TRUE;
}
