#include "core/draw/scene/sequence.h"

#define MAX_MEMBERS 256

/* Returns: (nullable): the node that is glued to the top of @node. */
static const DsNode *
get_glued_operand (const DsNode *node)
{
  DsValue last = node->n_operands ? ds_node_operand (node, node->n_operands - 1) : DS_NO_VALUE;
  return last.node && ds_value_type (last) == DS_TYPE_GLUE ? last.node : NULL;
}

static const DsNode *
get_glued_user (const DsNode *node)
{
  DS_FOR_EACH_USE (use, node)
    if (ds_value_type (use->value) == DS_TYPE_GLUE)
      return use->user;
  return NULL;
}

/* Every target selects the two ends of a call into instructions with these names. */
static gboolean
starts_call (const DsNode *node)
{
  return node->op == DS_OP_CALLSEQ_START || strstr (node->form->name, "ADJCALLSTACKDOWN");
}

static gboolean
ends_call (const DsNode *node)
{
  return node->op == DS_OP_CALLSEQ_END || strstr (node->form->name, "ADJCALLSTACKUP");
}

static gboolean
holds (GPtrArray *members, const DsNode *node)
{
  return g_ptr_array_find (members, node, NULL);
}

static void
prepend (GPtrArray *members, const DsNode *node)
{
  if (!holds (members, node))
    g_ptr_array_insert (members, 0, (gpointer) node);
}

/* Whether only members use those that come before @host. */
static gboolean
is_closed (GPtrArray *members, const DsNode *host)
{
  for (guint i = 0; members->pdata[i] != host; i++)
    DS_FOR_EACH_USE (use, (const DsNode *) members->pdata[i])
      if (!holds (members, use->user))
        return FALSE;
  return TRUE;
}

/* Returns: @host, after the copies to registers that are glued to it. */
static GPtrArray *
list_copies (const DsNode *host)
{
  GPtrArray *members = g_ptr_array_new ();
  for (const DsNode *node = host;
       node && (node == host || node->op == DS_OP_COPY_TO_REG) && members->len < MAX_MEMBERS;
       node = get_glued_operand (node))
    prepend (members, node);
  return members;
}

/* Adds a store of an argument to the stack, and its address. */
static gboolean
add_stack_store (GPtrArray *members, const DsNode *store)
{
  const DsNode *address = store->op == DS_OP_STORE ? ds_node_pointer (store).node : NULL;
  if (!address || !starts_call (ds_node_chain_in (store).node))
    return FALSE;
  const DsNode *pointer = address;
  if (address->op == DS_OP_ADD && ds_value_get_constant (ds_node_operand (address, 1), NULL))
    pointer = ds_node_operand (address, 0).node;
  if (pointer->op != DS_OP_COPY_FROM_REG || !starts_call (ds_node_chain_in (pointer).node))
    return FALSE;
  prepend (members, store);
  prepend (members, address);
  prepend (members, pointer);
  return TRUE;
}

/* Adds all from the start of the call to the first of @members. */
static gboolean
add_opening (GPtrArray *members)
{
  const DsNode *node = ds_node_chain_in (members->pdata[0]).node;
  if (!node || node->n_operands > MAX_MEMBERS)
    return FALSE;
  if (node->op == DS_OP_TOKEN_FACTOR && node->n_operands > 0)
    {
      prepend (members, node);
      for (guint i = node->n_operands; i-- > 0;)
        if (!add_stack_store (members, ds_node_operand (node, i).node))
          return FALSE;
      node = ds_node_operand (node, 0).node;
    }
  else if (!starts_call (node) && !add_stack_store (members, node))
    return FALSE;
  prepend (members, starts_call (node) ? node : ds_node_chain_in (node).node);
  return TRUE;
}

static gboolean
needs_only (GPtrArray *members, const DsNode *node)
{
  for (guint i = 0; i < node->n_operands; i++)
    if (ds_node_operand (node, i).node->id != DS_NO_ID
        && !holds (members, ds_node_operand (node, i).node))
      return FALSE;
  return TRUE;
}

/* A call alone says which registers it keeps. */
static gboolean
is_call (const DsNode *node)
{
  for (guint i = 0; node->op == DS_OP_UNKNOWN && i < node->n_operands; i++)
    if (strcmp (ds_node_operand (node, i).node->form->name, "RegisterMask") == 0)
      return TRUE;
  return FALSE;
}

GPtrArray *
ds_sequence_find_call (const DsNode *node)
{
  if (!is_call (node))
    return NULL;
  g_autoptr (GPtrArray) members = list_copies (node);
  if (!add_opening (members) || !is_closed (members, node))
    {
      g_ptr_array_unref (members);
      members = list_copies (node);
    }
  if (!is_closed (members, node))
    return NULL;
  for (const DsNode *next = get_glued_user (node);
       next && (ends_call (next) || next->op == DS_OP_COPY_FROM_REG) && needs_only (members, next)
       && members->len < 2 * MAX_MEMBERS;
       next = get_glued_user (next))
    g_ptr_array_add (members, (gpointer) next);
  return g_steal_pointer (&members);
}

/* "X86ISD::RET_GLUE", "RET_ReallyLR", "PseudoRET", "tBX_RET", "Return", "BLR8", "RETL". */
static gboolean
is_return (const DsNode *node)
{
  const char *name = node->form->name;
  return node->op == DS_OP_UNKNOWN && !node->uses && ds_node_chain_in (node).node
         && (strstr (name, "RET") || strstr (name, "Ret") || g_str_has_prefix (name, "BLR"));
}

GPtrArray *
ds_sequence_find_return (const DsNode *node)
{
  g_autoptr (GPtrArray) members = is_return (node) ? list_copies (node) : NULL;
  return members && is_closed (members, node) ? g_steal_pointer (&members) : NULL;
}
