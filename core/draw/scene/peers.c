#include "core/draw/scene/peers.h"

#include "core/analysis/address.h"

/* In a larger picture, an input stays near its users. */
#define MAX_ARGUMENTS 8
#define MAX_CARDS_BELOW_ARGUMENTS 24

typedef struct
{
  guint box;
  const DsNode *node;
  guint64 family[4]; /* The same for accesses to one object that run side by side. */
  gint64 offset;
} Access;

static guint64
identify (DsValue value)
{
  if (!value.node)
    return 0;
  return value.node->id != DS_NO_ID
             ? (guint64) value.node->id << 16 | value.result
             : g_str_hash (value.node->form->detail) + (guint64) value.node->form->value;
}

/* Stores run side by side if one TokenFactor joins them, whatever each waits for. */
static DsValue
find_neighbour (const DsNode *access)
{
  const DsNode *join = NULL;
  DS_FOR_EACH_USE (use, access)
    if (access->op == DS_OP_STORE && use->user->op == DS_OP_TOKEN_FACTOR
        && (!join || use->user->id < join->id))
      join = use->user;
  return join ? ds_node_value (join, 0) : ds_node_chain_in (access);
}

static int
compare_accesses (gconstpointer a, gconstpointer b)
{
  const Access *p = a;
  const Access *q = b;
  int families = memcmp (p->family, q->family, sizeof p->family);
  return families ? families : (p->offset > q->offset) - (p->offset < q->offset);
}

static GArray *
list_accesses (const DsDraft *draft, const GPtrArray *hosts)
{
  GArray *accesses = g_array_new (FALSE, FALSE, sizeof (Access));
  for (guint i = 0; i < hosts->len; i++)
    {
      const DsNode *node = hosts->pdata[i];
      if (node->op != DS_OP_LOAD && node->op != DS_OP_STORE)
        continue;
      DsAddress address = ds_address_of_access (ds_trace_get_info (draft->trace)->target, node);
      Access access = { .box = i,
                        .node = node,
                        .family = { node->op, identify (find_neighbour (node)),
                                    identify (address.base), identify (address.index) },
                        .offset = (gint64) address.offset };
      if (address.base.node)
        g_array_append_val (accesses, access);
    }
  g_array_sort (accesses, compare_accesses);
  return accesses;
}

/* Loads must also touch, and be small enough to be the parts of a word. */
static gboolean
are_peers (const Access *a, const Access *b)
{
  guint64 bits = a->node->form->memory->bits;
  return memcmp (a->family, b->family, sizeof a->family) == 0
         && (a->node->op == DS_OP_STORE
             || (bits <= 32 && bits == b->node->form->memory->bits
                 && (guint64) b->offset - (guint64) a->offset == bits / 8));
}

static void
bond (DsGraph *graph, guint box, guint peer, DsBond strength, gint64 rank)
{
  ds_graph_box (graph, box)->bond = strength;
  ds_graph_box (graph, box)->peer = peer;
  ds_graph_box (graph, box)->rank = rank;
}

static void
bond_accesses (DsGraph *graph, const GArray *accesses)
{
  for (guint i = 1; i < accesses->len; i++)
    {
      const Access *access = &g_array_index (accesses, Access, i);
      const Access *before = access - 1;
      DsBond strength = access->node->op == DS_OP_STORE ? DS_BOND_FIRM : DS_BOND_ROW;
      if (!are_peers (before, access))
        continue;
      if (!ds_graph_box (graph, before->box)->bond)
        bond (graph, before->box, before->box, strength, before->offset);
      bond (graph, access->box, ds_graph_box (graph, before->box)->peer, strength, access->offset);
    }
}

static void
bond_arguments (DsGraph *graph, const GPtrArray *hosts)
{
  guint arguments[MAX_ARGUMENTS];
  guint n = 0;
  for (guint i = 0; i < hosts->len; i++)
    {
      const DsNode *node = hosts->pdata[i];
      if (node->op != DS_OP_COPY_FROM_REG
          || ds_value_op (ds_node_operand (node, 0)) != DS_OP_ENTRY_TOKEN)
        continue;
      if (n == MAX_ARGUMENTS)
        return;
      arguments[n++] = i;
    }
  for (guint i = 0; i < n; i++)
    bond (graph, arguments[i], arguments[0], DS_BOND_LOOSE, ds_graph_box (graph, arguments[i])->id);
}

void
ds_graph_bond_peers (DsGraph *graph, const DsDraft *draft, const GPtrArray *hosts)
{
  g_autoptr (GArray) accesses = list_accesses (draft, hosts);
  bond_accesses (graph, accesses);
  if (ds_folds_get_hosts (draft->folds)->len <= MAX_CARDS_BELOW_ARGUMENTS)
    bond_arguments (graph, hosts);
}
