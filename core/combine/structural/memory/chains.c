/* Moves loads and stores up their chains, past all that they cannot alias. */
#include "core/combine/structural/memory/memory.h"

/* A search that would pass more nodes than this gives up, as LLVM's does. Were it to keep what it
 * had gained, each visit would go on from there, and a long chain would take quadratic time. */
#define MAX_PASSED 24
/* A wider TokenFactor is waited for as a whole. */
#define MAX_FACTOR_OPERANDS 16
#define MAX_MET 64
#define MAX_PARALLEL_STORES 255

typedef struct
{
  DsValue needed[MAX_MET]; /* The chains that the access must still wait for. */
  guint n_needed;
  const DsNode *met[MAX_MET];
  guint n_met;
  guint n_passed;
  DsFootprint footprint;
} Search;

static gboolean
can_pass (const DsPlan *plan, const Search *self, const DsNode *node)
{
  switch (node->op)
    {
    case DS_OP_TOKEN_FACTOR:
      return node->n_operands <= MAX_FACTOR_OPERANDS;
    case DS_OP_ENTRY_TOKEN:
    case DS_OP_COPY_FROM_REG:
      return TRUE;
    default:
      return !ds_footprint_must_order (plan->target, &self->footprint, node);
    }
}

/* GatherAllAliases. Returns: FALSE if it gave up. */
static gboolean
gather (const DsPlan *plan, Search *self, DsValue chain)
{
  const DsNode *node = chain.node;
  for (guint i = 0; i < self->n_met; i++)
    if (self->met[i] == node)
      return TRUE;
  if (self->n_met == MAX_MET || self->n_passed > MAX_PASSED)
    return FALSE;
  self->met[self->n_met++] = node;
  if (!can_pass (plan, self, node))
    {
      self->needed[self->n_needed++] = chain;
      return TRUE;
    }
  self->n_passed++;
  guint n_chains = node->op == DS_OP_TOKEN_FACTOR ? node->n_operands : MIN (node->n_operands, 1);
  for (guint i = 0; i < n_chains; i++)
    if (!gather (plan, self, ds_node_operand (node, i)))
      return FALSE;
  return TRUE;
}

static gboolean
search (const DsPlan *plan, Search *self, const DsNode *access, DsValue chain)
{
  self->n_needed = self->n_met = self->n_passed = 0;
  self->footprint = ds_footprint_of (plan->target, access);
  return gather (plan, self, chain);
}

/* Whether the search got past more than the TokenFactor that it started from. */
static gboolean
has_gained (const Search *self, DsValue chain)
{
  DsOpcode op = ds_value_op (chain);
  return op != DS_OP_ENTRY_TOKEN && self->n_passed > (op == DS_OP_TOKEN_FACTOR);
}

gboolean
ds_chain_waits_only_for (const DsPlan *plan, DsValue chain, const DsNode *store)
{
  Search found;
  return search (plan, &found, store, chain) && found.n_needed == 1
         && found.needed[0].node == store;
}

static const DsNode *
put_on_chain (DsPlan *plan, const DsNode *access, DsValue chain)
{
  DsValue operands[4] = { chain };
  for (guint i = 1; i < access->n_operands; i++)
    operands[i] = ds_node_operand (access, i);
  return ds_plan_exact (plan, access->form, access->flags, operands, access->n_operands);
}

static gboolean
find_better_chain (DsPlan *plan, const DsNode *node)
{
  DsValue chain = ds_access_chain (node);
  Search found;
  if (ds_value_op (chain) == DS_OP_ENTRY_TOKEN || ds_access_memory (node)->indexing)
    return FALSE;
  if (!ds_require_simple (plan, node))
    return FALSE;
  REQUIRE (search (plan, &found, node, chain),
           "the search for what t%u must wait for gives up after %d nodes", node->id, MAX_PASSED);
  const DsNode *blocker = found.n_needed > 0 ? found.needed[0].node : chain.node;
  REQUIRE_OF (blocker, has_gained (&found, chain),
              "t%u must wait for the %s t%u, which may touch the same bytes", node->id,
              blocker->form->name, blocker->id);

  /* What came after the access still comes after all that it has passed. */
  const DsNode *moved =
      put_on_chain (plan, node, ds_plan_token_factor (plan, found.needed, found.n_needed));
  DsValue both = ds_plan_token_factor (plan, (DsValue[]){ chain, ds_node_chain_out (moved) }, 2);
  if (node->op == DS_OP_LOAD)
    ds_plan_become (plan, node, ds_node_value (moved, 0));
  else
    {
      ds_plan_revisit (plan, both.node);
      ds_plan_skip_users (plan);
    }
  return ds_plan_replace (plan, ds_node_chain_out (node), both);
}

/* Stores in a row on one chain, the last first, which write different bytes from one base. */
typedef struct
{
  const DsNode *stores[MAX_PARALLEL_STORES];
  gint64 starts[MAX_PARALLEL_STORES];
  guint count;
  gint64 lowest;
  DsAddress address;
} Row;

static gboolean
overlaps_row (const Row *row, gint64 start, guint bytes)
{
  DsSignedWord end = (DsSignedWord) start + bytes;
  for (guint i = 0; i < row->count && end > row->lowest; i++)
    if (end > row->starts[i]
        && start < (DsSignedWord) row->starts[i] + ds_access_bytes (row->stores[i]))
      return TRUE;
  return FALSE;
}

static gboolean
extend_row (DsPlan *plan, Row *row)
{
  const DsNode *store = ds_access_chain (row->stores[row->count - 1]).node;
  gint64 start = 0;
  if (row->count == MAX_PARALLEL_STORES || !ds_access_is_store (store))
    return FALSE;
  DsAddress address = ds_address_of_access (plan->target, store);
  if (!ds_address_distance (&row->address, &address, &start) || !ds_require_simple (plan, store))
    return FALSE;
  REQUIRE_OF (store, ds_node_has_one_use (store), "something else waits for the earlier store t%u",
              store->id);
  REQUIRE_OF (store, !overlaps_row (row, start, ds_access_bytes (store)),
              "t%u writes some of the same bytes, so it must come first", store->id);
  row->lowest = MIN (row->lowest, start);
  row->starts[row->count] = start;
  row->stores[row->count++] = store;
  return TRUE;
}

static gboolean
run_side_by_side (DsPlan *plan, const Row *row)
{
  DsValue before = ds_access_chain (row->stores[row->count - 1]);
  DsValue chains[MAX_PARALLEL_STORES + 1] = { before };
  gboolean all_gained = TRUE;
  for (guint i = 1; i <= row->count; i++)
    {
      const DsNode *store = row->stores[row->count - i];
      Search found;
      gboolean gained = search (plan, &found, store, before) && has_gained (&found, before);
      const DsNode *moved = put_on_chain (
          plan, store, gained ? ds_plan_token_factor (plan, found.needed, found.n_needed) : before);
      ds_plan_revisit (plan, moved);
      chains[i] = ds_node_value (moved, 0);
      all_gained &= gained;
    }
  return ds_plan_become (
      plan, row->stores[0],
      ds_plan_token_factor (plan, chains + !all_gained, row->count + all_gained));
}

static gboolean
parallelize_stores (DsPlan *plan, const DsNode *node)
{
  Row row;
  if (!ds_access_is_store (node) || ds_value_op (ds_access_chain (node)) != DS_OP_STORE
      || !ds_require_simple (plan, node))
    return FALSE;
  row.stores[0] = node;
  row.starts[0] = row.lowest = 0;
  row.count = 1;
  row.address = ds_address_of_access (plan->target, node);
  while (extend_row (plan, &row))
    ;
  return row.count > 1 && run_side_by_side (plan, &row);
}

static const DsCombine combines[] = {
  { "parallelize-stores",
    "Stores in a row that write different bytes need not wait for each other.",
    "visitSTORE parallelizeChainedStores findBetterNeighborChains", "store", parallelize_stores,
    DS_ORDER_CHAINS },
  { "move-store-up-chain", "A store need not wait for what cannot touch its bytes.",
    "visitSTORE FindBetterChain findBetterNeighborChains replaceStoreChain", "store",
    find_better_chain, DS_ORDER_CHAINS },
  { "move-load-up-chain", "A load need not wait for what cannot write its bytes.",
    "visitLOAD FindBetterChain", "load", find_better_chain, DS_ORDER_CHAINS },
};

DS_DEFINE_FAMILY (chains, "memory/chains", "Better chains");
