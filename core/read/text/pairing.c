/* A node that stays, and the root, show what took the place of their operands; and so on downwards.
 * Where two nodes that are paired differ in shape, an operand's successor is looked for below the
 * new one: it has a kindred opcode, and is computed from the same nodes. */
#include "core/read/text/pairing.h"

/* These keep the work linear. */
#define MAX_SEARCHED 64
#define MAX_SUCCESSORS 64

/* A set of the nodes that stay, hashed to a bit each. */
typedef guint64 Inputs;

typedef struct
{
  const DsDag *dag;
  const DsDag *other;
  Inputs *inputs; /* By node index, as is the next. */
  guint8 *n_pairs;
} Side;

/* The operands of @old are to be looked for at or below @new. */
typedef struct
{
  const DsNode *old;
  const DsNode *new;
  gboolean is_pair;
} Lead;

typedef struct
{
  Side before;
  Side after;
  gboolean selects;
  GArray *leads;
  GArray *pairs;
  GHashTable *seen;    /* The two ids of each pair, as a guint64. */
  guint8 *is_followed; /* By the index of an old node. */
  guint8 *has_kin;     /* By the index of a new one. */
} Pairing;

/* What an operation is split or widened into, besides more of its own kind. */
static const DsOpcode relatives[][2] = {
  { DS_OP_ADD, DS_OP_UADDO },       { DS_OP_ADD, DS_OP_UADDO_CARRY },
  { DS_OP_ADD, DS_OP_ADDC },        { DS_OP_ADD, DS_OP_ADDE },
  { DS_OP_SUB, DS_OP_USUBO },       { DS_OP_SUB, DS_OP_USUBO_CARRY },
  { DS_OP_SUB, DS_OP_SUBC },        { DS_OP_SUB, DS_OP_SUBE },
  { DS_OP_MUL, DS_OP_UMUL_LOHI },   { DS_OP_MUL, DS_OP_SMUL_LOHI },
  { DS_OP_MUL, DS_OP_MULHU },       { DS_OP_MULHU, DS_OP_UMUL_LOHI },
  { DS_OP_MULHS, DS_OP_SMUL_LOHI }, { DS_OP_SDIV, DS_OP_SDIVREM },
  { DS_OP_SREM, DS_OP_SDIVREM },    { DS_OP_UDIV, DS_OP_UDIVREM },
  { DS_OP_UREM, DS_OP_UDIVREM },
};

/* Whether only this side has @node. */
static gboolean
is_own (const Side *side, const DsNode *node)
{
  return node->id != DS_NO_ID && !ds_dag_lookup (side->other, node->id);
}

static Inputs
hash_to_bit (guint64 key)
{
  return (Inputs) 1 << (key * 0x9e3779b97f4a7c15U >> 58);
}

/* A legalizer makes an access anew, but keeps the name of its pointer. */
static Inputs
find_inputs (const Side *side, const DsNode *node, gboolean selects)
{
  if (!is_own (side, node))
    return hash_to_bit (node->id + 1);
  const DsMemory *memory = node->form->memory;
  if (!selects && memory && memory->pointer)
    return hash_to_bit (g_str_hash (memory->pointer));
  Inputs inputs = 0;
  for (guint i = 0; i < node->n_operands; i++)
    if (ds_value_type (ds_node_operand (node, i)) != DS_TYPE_CHAIN)
      inputs |= side->inputs[ds_node_operand (node, i).node->index];
  return inputs;
}

static Side
make_side (const DsDag *dag, const DsDag *other, gboolean selects)
{
  guint capacity = ds_dag_get_capacity (dag);
  Side side = { dag, other, g_new0 (Inputs, capacity), g_new0 (guint8, capacity) };
  g_autoptr (GPtrArray) nodes = ds_dag_sort (dag, FALSE);
  for (guint i = 0; i < nodes->len; i++)
    {
      const DsNode *node = nodes->pdata[i];
      side.inputs[node->index] = find_inputs (&side, node, selects);
    }
  return side;
}

/* Puts into @found the nodes of only this side that @top reaches through such nodes, nearest first.
 * Returns: how many there are. */
static guint
list_below (const Side *side, const DsNode *top, const DsNode *found[MAX_SEARCHED])
{
  guint length = 0;
  found[length++] = top;
  for (guint i = 0; i < length; i++)
    for (guint k = 0; k < found[i]->n_operands && length < MAX_SEARCHED; k++)
      {
        const DsNode *operand = ds_node_operand (found[i], k).node;
        guint at = 0;
        while (at < length && found[at] != operand)
          at++;
        if (at == length && is_own (side, operand))
          found[length++] = operand;
      }
  return length;
}

/* An instruction with fixed registers hands on its results through copies that are glued to it. */
static const DsNode *
skip_copies (const Pairing *self, const DsNode *node)
{
  while (self->selects && node->op == DS_OP_COPY_FROM_REG && node->n_operands > 2
         && is_own (&self->after, node) && ds_node_operand (node, 2).node->id != DS_NO_ID)
    node = ds_node_operand (node, 2).node;
  return node;
}

static gboolean
are_kin (const DsNode *old, const DsNode *new)
{
  if (old->form->name == new->form->name || strcmp (old->form->name, new->form->name) == 0)
    return TRUE;
  const char *scope = strstr (new->form->name, "ISD::");
  if (scope)
    return g_ascii_strcasecmp (scope + strlen ("ISD::"), old->form->name) == 0;
  for (guint i = 0; i < G_N_ELEMENTS (relatives); i++)
    if (relatives[i][0] == old->op && relatives[i][1] == new->op)
      return TRUE;
  return FALSE;
}

static guint64
make_key (const DsNode *old, const DsNode *new)
{
  return (guint64) old->id << 32 | new->id;
}

static gboolean
are_paired (const Pairing *self, const DsNode *old, const DsNode *new)
{
  return g_hash_table_contains (self->seen, &(guint64){ make_key (old, new) });
}

static void
pair (Pairing *self, const DsNode *old, const DsNode *new)
{
  if (self->before.n_pairs[old->index] == MAX_SUCCESSORS || are_paired (self, old, new))
    return;
  g_hash_table_add (self->seen, g_memdup2 (&(guint64){ make_key (old, new) }, sizeof (guint64)));
  self->before.n_pairs[old->index]++;
  self->after.n_pairs[new->index] = 1;
  self->has_kin[new->index] |= are_kin (old, new);
  g_array_append_vals (self->pairs, &(DsNodePair){ old->id, new->id }, 1);
  g_array_append_vals (self->leads, &(Lead){ old, new, TRUE }, 1);
}

/* A half of a value is computed from some of what the whole was. */
static gboolean
may_succeed (const Pairing *self, const DsNode *old, const DsNode *new)
{
  Inputs had = self->before.inputs[old->index];
  Inputs has = self->after.inputs[new->index];
  return is_own (&self->after, new) && !self->has_kin[new->index] && are_kin (old, new)
         && (has & ~had) == 0 && (has || !had)
         && (!old->location || !new->location || old->location == new->location);
}

static gboolean
is_operand_of (const DsNode *node, const DsNode *user)
{
  DS_FOR_EACH_USE (use, node)
    if (use->user == user && use->value.result == 0)
      return TRUE;
  return FALSE;
}

/* Pairs @old with its kin at or below @top. Kin that feeds other kin stands for an operand of @old
 * that is alike, if there is one. Returns: whether there was any. */
static gboolean
pair_with_kin (Pairing *self, const DsNode *old, const DsNode *top)
{
  const DsNode *below[MAX_SEARCHED];
  gboolean nests = FALSE;
  for (guint i = 0; i < old->n_operands; i++)
    nests |= are_kin (ds_node_operand (old, i).node, old) && ds_node_operand (old, i).result == 0
             && is_own (&self->before, ds_node_operand (old, i).node);
  guint n_found = 0;
  for (guint i = 0, length = list_below (&self->after, top, below); i < length; i++)
    {
      gboolean is_inner = FALSE;
      for (guint k = 0; k < n_found && nests; k++)
        is_inner |= is_operand_of (below[i], below[k]);
      if (is_inner)
        break;
      if (may_succeed (self, old, below[i]) || are_paired (self, old, below[i]))
        {
          pair (self, old, below[i]);
          below[n_found++] = below[i];
        }
    }
  return n_found > 0;
}

/* A user that had @old has @new in its place. A load's chain says little of where its value went.
 */
static void
pair_in_place (Pairing *self, DsValue old, DsValue new)
{
  const DsNode *successor = skip_copies (self, new.node);
  if (!is_own (&self->before, old.node) || successor->id == DS_NO_ID)
    return;
  if (are_kin (old.node, successor) && is_own (&self->after, successor))
    pair (self, old.node, successor);
  else if ((self->selects || !pair_with_kin (self, old.node, successor))
           && (old.result == 0 || ds_value_type (old) != DS_TYPE_CHAIN))
    pair (self, old.node, successor);
}

/* A target's node has its operands in an order of its own, and may take in some of the old ones. */
static void
pair_by_inputs (Pairing *self, const DsNode *user, DsValue new)
{
  const DsNode *below[MAX_SEARCHED];
  if (new.node->op == DS_OP_COPY_TO_REG
      && ds_value_type (new) == DS_TYPE_GLUE &&is_own (&self->after, new.node))
    new = ds_node_operand (new.node, 2);
  const DsNode *successor = skip_copies (self, new.node);
  if (!is_own (&self->after, successor) || self->after.n_pairs[successor->index]
      || !self->after.inputs[successor->index] || ds_opcode_is (successor->op, DS_TRAIT_PLUMBING))
    return;
  for (guint i = 1, length = list_below (&self->before, user, below); i < length; i++)
    {
      gboolean has_type = ds_node_type (below[i]) == ds_value_type (new)
                          || (!self->selects && is_operand_of (below[i], user)
                              && !ds_type_is_token (ds_value_type (new)));
      for (guint result = 1; result < below[i]->form->n_types; result++)
        has_type |= below[i]->form->types[result] == ds_value_type (new)
                    && ds_value_type (new) != DS_TYPE_CHAIN;
      if (has_type && !self->before.n_pairs[below[i]->index]
          && self->before.inputs[below[i]->index] == self->after.inputs[successor->index])
        {
          pair (self, below[i], successor);
          return;
        }
    }
}

static void
follow (Pairing *self, Lead lead)
{
  const DsNode *old = lead.old;
  gboolean is_alike =
      lead.is_pair
      && old->n_operands == lead.new->n_operands &&strcmp (old->form->name, lead.new->form->name)
             == 0;
  for (guint i = 0; i < old->n_operands; i++)
    {
      const DsNode *operand = ds_node_operand (old, i).node;
      if (is_alike)
        pair_in_place (self, ds_node_operand (old, i), ds_node_operand (lead.new, i));
      else if (is_own (&self->before, operand))
        pair_with_kin (self, operand, lead.new);
    }
  for (guint i = 0;
       !is_alike && lead.is_pair && lead.new->op == DS_OP_UNKNOWN &&i < lead.new->n_operands; i++)
    pair_by_inputs (self, old, ds_node_operand (lead.new, i));

  for (guint i = 0; i < old->n_operands; i++)
    {
      const DsNode *operand = ds_node_operand (old, i).node;
      if (is_own (&self->before, operand) && !self->before.n_pairs[operand->index]
          && !self->is_followed[operand->index])
        {
          self->is_followed[operand->index] = TRUE;
          g_array_append_vals (self->leads, &(Lead){ operand, lead.new, FALSE }, 1);
        }
    }
}

/* A target's node does the work of the operands that left no other trace. In selection, that
 * follows from the pairs, and is left to their readers. */
static void
pair_folded (Pairing *self)
{
  for (guint i = 0, n_leads = self->leads->len; i < n_leads && !self->selects; i++)
    {
      Lead lead = g_array_index (self->leads, Lead, i);
      if (!self->before.n_pairs[lead.old->index] && !lead.is_pair
          && lead.new->op == DS_OP_UNKNOWN &&is_own (&self->after, lead.new)
          && !ds_node_chain_out (lead.old).node)
        pair (self, lead.old, lead.new);
    }
}

GArray *
ds_pair_dumps (const DsDag *before, const DsDag *after, DsPass pass)
{
  gboolean selects = pass == DS_PASS_SELECT;
  g_autoptr (GArray) leads = g_array_new (FALSE, FALSE, sizeof (Lead));
  g_autoptr (GHashTable) seen = g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, NULL);
  g_autofree guint8 *is_followed = g_new0 (guint8, ds_dag_get_capacity (before));
  g_autofree guint8 *has_kin = g_new0 (guint8, ds_dag_get_capacity (after));
  Pairing self = { .before = make_side (before, after, selects),
                   .after = make_side (after, before, selects),
                   .selects = selects,
                   .leads = leads,
                   .pairs = g_array_new (FALSE, FALSE, sizeof (DsNodePair)),
                   .seen = seen,
                   .is_followed = is_followed,
                   .has_kin = has_kin };
  pair_in_place (&self, ds_dag_get_root_value (before), ds_dag_get_root_value (after));
  DS_FOR_EACH_NODE (node, before)
    if (!is_own (&self.before, node))
      g_array_append_vals (leads, &(Lead){ node, ds_dag_lookup (after, node->id), TRUE }, 1);
  for (guint i = 0; i < leads->len; i++)
    follow (&self, g_array_index (leads, Lead, i));
  pair_folded (&self);

  g_free (self.before.inputs);
  g_free (self.before.n_pairs);
  g_free (self.after.inputs);
  g_free (self.after.n_pairs);
  return self.pairs;
}
