#include "core/draw/scene/fold.h"

#include "core/draw/scene/sequence.h"

typedef struct
{
  DsFold fold;
  const DsNode *host;
  GPtrArray *members; /* On the host of a call or a return. */
} Entry;

struct _DsFolds
{
  Entry *entries; /* By the index of a node. */
  GPtrArray *hosts;
  GPtrArray *sequences;
};

static Entry *
get_entry (const DsFolds *self, const DsNode *node)
{
  return &self->entries[node->index];
}

static gboolean
is_in (GHashTable *ids, const DsNode *node)
{
  return ids && g_hash_table_contains (ids, GUINT_TO_POINTER (node->id));
}

static gboolean
opens (const DsFolding *folding, const DsNode *member, const DsNode *host)
{
  return is_in (folding->opened, member)
         || (is_in (folding->touched, member) && !is_in (folding->touched, host));
}

static void
fold_sequence (DsFolds *self, const DsFolding *folding, const DsNode *host, gboolean is_root)
{
  g_autoptr (GPtrArray) members = ds_sequence_find_call (host);
  DsFold fold = members ? DS_FOLD_CALL : DS_FOLD_RETURN;
  if (!members && !(is_root && (members = ds_sequence_find_return (host))))
    return;
  for (guint i = 0; i < members->len; i++)
    if (opens (folding, members->pdata[i], host) || get_entry (self, members->pdata[i])->fold)
      return;
  for (guint i = 0; i < members->len; i++)
    *get_entry (self, members->pdata[i]) = (Entry){ .fold = fold, .host = host };
  get_entry (self, host)->members = members;
  g_ptr_array_add (self->sequences, g_steal_pointer (&members));
}

static gboolean
is_offset (const DsNode *node)
{
  if (node->op != DS_OP_ADD || !ds_value_get_constant (ds_node_operand (node, 1), NULL))
    return FALSE;
  DS_FOR_EACH_USE (use, node)
    if ((use->user->op != DS_OP_LOAD && use->user->op != DS_OP_STORE)
        || use->user->form->memory->indexing
        || ds_use_index (use) != (use->user->op == DS_OP_LOAD ? 1 : 2))
      return FALSE;
  return TRUE;
}

static gboolean
is_splat (const DsNode *node)
{
  if ((node->op != DS_OP_BUILD_VECTOR && node->op != DS_OP_SPLAT_VECTOR) || node->n_operands == 0)
    return FALSE;
  DsValue first = ds_node_operand (node, 0);
  for (guint i = 1; i < node->n_operands; i++)
    if (!ds_value_equal (ds_node_operand (node, i), first))
      return FALSE;
  return ds_value_op (first) == DS_OP_CONSTANT || ds_value_op (first) == DS_OP_CONSTANT_FP;
}

/* Its users are folded already, as they come later. */
static void
fold_into_users (DsFolds *self, const DsFolding *folding, const DsNode *node, DsFold fold)
{
  const DsNode *first = NULL;
  gboolean is_needed = TRUE;
  DS_FOR_EACH_USE (use, node)
    {
      const DsNode *host = get_entry (self, use->user)->host;
      is_needed &= opens (folding, node, host);
      if (!first || host->id < first->id)
        first = host;
    }
  if (!is_needed)
    *get_entry (self, node) = (Entry){ .fold = fold, .host = first };
}

static gboolean
follows_entry (const DsNode *node, DsOpcode op, guint n_operands)
{
  return node->op == op && node->n_operands == n_operands
         && ds_value_op (ds_node_operand (node, 0)) == DS_OP_ENTRY_TOKEN;
}

static void
fold_node (DsFolds *self, const DsFolding *folding, const DsNode *node)
{
  Entry *entry = get_entry (self, node);
  if (entry->fold || is_in (folding->opened, node))
    return;
  if (follows_entry (node, DS_OP_COPY_FROM_REG, 2))
    entry->fold = DS_FOLD_INPUT;
  else if (follows_entry (node, DS_OP_COPY_TO_REG, 3) && node->form->n_types == 1)
    entry->fold = DS_FOLD_OUTPUT;
  else if (is_offset (node))
    fold_into_users (self, folding, node, DS_FOLD_OFFSET);
  else if (is_splat (node))
    fold_into_users (self, folding, node, DS_FOLD_SPLAT);
}

static gboolean
shows_entry (DsFold fold)
{
  return fold != DS_FOLD_INPUT && fold != DS_FOLD_OUTPUT && fold != DS_FOLD_RETURN;
}

static void
fold_entry (DsFolds *self, const DsFolding *folding, const DsNode *entry)
{
  if (!entry || !entry->uses || is_in (folding->opened, entry))
    return;
  DS_FOR_EACH_USE (use, entry)
    if (shows_entry (get_entry (self, use->user)->fold))
      return;
  *get_entry (self, entry) = (Entry){ .fold = DS_FOLD_AWAY };
}

DsFolds *
ds_folds_new (const DsDag *dag, const DsFolding *folding)
{
  const DsNode *root = ds_dag_get_root (dag);
  g_autoptr (GPtrArray) nodes = ds_dag_sort (dag, FALSE);
  DsFolds *self = g_new (DsFolds, 1);
  self->entries = g_new0 (Entry, ds_dag_get_capacity (dag));
  self->hosts = g_ptr_array_sized_new (nodes->len);
  self->sequences = g_ptr_array_new_with_free_func ((GDestroyNotify) g_ptr_array_unref);
  DS_FOR_EACH_NODE (node, dag)
    *get_entry (self, node) = ds_node_is_leaf (node) && node != root && !node->uses
                                  ? (Entry){ .fold = DS_FOLD_AWAY }
                                  : (Entry){ .host = node };
  for (guint i = nodes->len; i-- > 0 && !folding->node_for_node;)
    {
      fold_sequence (self, folding, nodes->pdata[i], nodes->pdata[i] == root);
      fold_node (self, folding, nodes->pdata[i]);
    }
  if (ds_dag_get_entry (dag) != root)
    fold_entry (self, folding, ds_dag_get_entry (dag));
  for (guint i = 0; i < nodes->len; i++)
    if (get_entry (self, nodes->pdata[i])->host == nodes->pdata[i])
      g_ptr_array_add (self->hosts, nodes->pdata[i]);
  return self;
}

void
ds_folds_free (DsFolds *self)
{
  g_free (self->entries);
  g_ptr_array_unref (self->hosts);
  g_ptr_array_unref (self->sequences);
  g_free (self);
}

const GPtrArray *
ds_folds_get_hosts (const DsFolds *self)
{
  return self->hosts;
}

DsFold
ds_folds_get (const DsFolds *self, const DsNode *node)
{
  return get_entry (self, node)->fold;
}

const DsNode *
ds_folds_get_host (const DsFolds *self, const DsNode *node)
{
  return get_entry (self, node)->host;
}

const GPtrArray *
ds_folds_get_members (const DsFolds *self, const DsNode *host)
{
  return get_entry (self, host)->members;
}

static gboolean
is_argument (const DsUse *use)
{
  return ds_use_index (use) == (use->user->op == DS_OP_COPY_TO_REG ? 2U : 1U)
         && (use->user->op == DS_OP_COPY_TO_REG || use->user->op == DS_OP_STORE);
}

static gboolean
is_shown (const DsFolds *self, const DsUse *use)
{
  const Entry *user = get_entry (self, use->user);
  const DsNode *source = use->value.node;
  if (!user->fold)
    return TRUE;
  if (source->id == DS_NO_ID)
    return is_argument (use);
  if (source->op == DS_OP_ENTRY_TOKEN)
    return shows_entry (user->fold);
  return get_entry (self, source)->fold != user->fold
         || get_entry (self, source)->host != user->host;
}

static void
add_operands (const DsFolds *self, GPtrArray *uses, const DsNode *node)
{
  for (guint i = 0; i < node->n_operands; i++)
    if (is_shown (self, &node->operands[i]))
      g_ptr_array_add (uses, &node->operands[i]);
}

GPtrArray *
ds_folds_list_operands (const DsFolds *self, const DsNode *host)
{
  const GPtrArray *members = get_entry (self, host)->members;
  GPtrArray *uses = g_ptr_array_new ();
  if (!members)
    add_operands (self, uses, host);
  /* The arguments on the stack are stored first, but are the last. */
  for (int on_stack = FALSE; members && on_stack <= TRUE; on_stack++)
    for (guint i = 0; i < members->len; i++)
      if ((((const DsNode *) members->pdata[i])->op == DS_OP_STORE) == on_stack)
        add_operands (self, uses, members->pdata[i]);
  return uses;
}

DsValue
ds_folds_get_source (const DsFolds *self, const DsUse *use)
{
  DsValue value = use->value;
  if (ds_folds_get (self, value.node) == DS_FOLD_OFFSET)
    value = ds_value_operand (value, 0);
  return value.node->id == DS_NO_ID || ds_folds_get (self, value.node) == DS_FOLD_SPLAT
             ? DS_NO_VALUE
             : value;
}

static void
add_users (const DsFolds *self, GPtrArray *users, const DsNode *node)
{
  DS_FOR_EACH_USE (use, node)
    if (ds_folds_get (self, use->user) == DS_FOLD_OFFSET)
      add_users (self, users, use->user);
    else if (is_shown (self, use))
      g_ptr_array_add (users, (gpointer) ds_folds_get_host (self, use->user));
}

static int
compare_ids (gconstpointer a, gconstpointer b)
{
  guint32 p = (*(const DsNode *const *) a)->id;
  guint32 q = (*(const DsNode *const *) b)->id;
  return (p > q) - (p < q);
}

GPtrArray *
ds_folds_list_users (const DsFolds *self, const DsNode *host)
{
  const GPtrArray *members = get_entry (self, host)->members;
  GPtrArray *users = g_ptr_array_new ();
  for (guint i = 0; i < (members ? members->len : 1); i++)
    add_users (self, users, members ? members->pdata[i] : host);
  /* The order of uses depends on how the DAG was reached. */
  g_ptr_array_sort (users, compare_ids);
  return users;
}
