#include "core/combine/structural/memory/neighbours.h"

#include "core/combine/structural/memory/node-set.h"

/* Uses are newest first, so these include the stores that have just moved to the chain. */
#define MAX_USES_SEARCHED 256
#define MAX_EXPLAINED 64

typedef struct
{
  const DsPlan *plan;
  const DsNode *store;
  DsStoreTest is_alike;
  DsAddress address;
  const DsNode *places[2 * DS_NEIGHBOUR_REACH + 1]; /* @store is in the middle. */
  guint budget;
} Search;

/* Returns: whether @other is like the store, and a whole number of stores away from it. */
static gboolean
get_place (const Search *self, const DsNode *other, gint64 *place)
{
  gint64 bytes = ds_access_bytes (self->store);
  gint64 distance = 0;
  if (!ds_access_is_store (other) || ds_access_bits (other) != 8 * bytes
      || !self->is_alike (self->plan, self->store, other))
    return FALSE;
  DsAddress address = ds_address_of_access (self->plan->target, other);
  if (!ds_address_distance (&self->address, &address, &distance) || distance % bytes != 0)
    return FALSE;
  *place = distance / bytes;
  return *place >= -DS_NEIGHBOUR_REACH && *place <= DS_NEIGHBOUR_REACH;
}

static void
search_users (Search *self, const DsNode *chain, gboolean through_loads)
{
  for (const DsUse *use = chain->uses; use && self->budget > 0; use = use->next)
    {
      const DsNode *user = use->user;
      gint64 place = 0;
      self->budget--;
      if (use != user->operands)
        continue;
      if (user->op == DS_OP_LOAD && through_loads)
        search_users (self, user, FALSE);
      else if (user != self->store && get_place (self, user, &place) && place != 0
               && ds_access_is_simple (user)
               && ds_access_memory (user)->is_non_temporal
                      == ds_access_memory (self->store)->is_non_temporal)
        self->places[DS_NEIGHBOUR_REACH + place] = user;
    }
}

static void
add_adjacent_chains (DsNodeSet *set, const DsNode *node, gboolean earlier)
{
  for (guint i = 0; i < node->n_operands && earlier; i++)
    if (ds_value_type (ds_node_operand (node, i)) == DS_TYPE_CHAIN
        && ds_node_operand (node, i).node->n_operands > 0)
      ds_node_set_add (set, ds_node_operand (node, i).node);
  for (const DsUse *use = node->uses; use && !earlier; use = use->next)
    if (ds_value_type (use->value) == DS_TYPE_CHAIN)
      ds_node_set_add (set, use->user);
}

/* Refuses, if a neighbour lies @earlier or later on the chain, and names what keeps the two apart.
 */
static gboolean
check_chain (DsPlan *plan, const Search *self, gboolean earlier)
{
  DsNodeSet met;
  gint64 place = 0;
  guint found = 0;
  ds_node_set_init (&met);
  ds_node_set_add (&met, self->store);
  for (; found < MIN (met.length, MAX_EXPLAINED)
         && !(get_place (self, met.nodes[found], &place) && ABS (place) == 1);
       found++)
    add_adjacent_chains (&met, met.nodes[found], earlier);
  if (found == MIN (met.length, MAX_EXPLAINED))
    return TRUE;

  const DsNode *first = earlier ? met.nodes[found] : self->store;
  const DsNode *second = earlier ? self->store : met.nodes[found];
  if (!ds_require_simple (plan, met.nodes[found]))
    return FALSE;
  for (guint i = 1; i < found; i++)
    {
      const DsNode *between = met.nodes[i];
      gboolean harmless = between->op == DS_OP_TOKEN_FACTOR || between->op == DS_OP_COPY_FROM_REG;
      const DsNode *touched = ds_alias_must_order (plan->target, between, first) ? first : second;
      REQUIRE_OF (between, harmless || !ds_alias_must_order (plan->target, between, touched),
                  "t%u and t%u write neighbouring bytes, but the %s t%u between them may %s the "
                  "bytes of t%u",
                  first->id, second->id, between->form->name, between->id,
                  between->op == DS_OP_LOAD ? "read" : "change", touched->id);
    }
  REQUIRE_OF (met.nodes[found], FALSE,
              "t%u and t%u write neighbouring bytes, but t%u still waits for t%u on the chain",
              first->id, second->id, second->id, first->id);
  return TRUE;
}

gboolean
ds_neighbours_find (DsPlan *plan, const DsNode *store, DsStoreTest is_alike, DsNeighbours *self)
{
  const DsNode *chain = ds_access_chain (store).node;
  gboolean through_loads = chain->op == DS_OP_LOAD;
  if (!ds_access_is_store (store) || !ds_access_is_round (ds_access_bits (store))
      || !is_alike (plan, store, store) || !ds_require_simple (plan, store))
    return FALSE;
  Search search = { plan,
                    store,
                    is_alike,
                    ds_address_of_access (plan->target, store),
                    { [DS_NEIGHBOUR_REACH] = store },
                    MAX_USES_SEARCHED };
  self->root = through_loads ? ds_access_chain (chain).node : chain;
  search_users (&search, self->root, through_loads);

  guint first = DS_NEIGHBOUR_REACH;
  while (first > 0 && search.places[first - 1])
    first--;
  for (self->count = 0;
       first + self->count < G_N_ELEMENTS (search.places) && search.places[first + self->count];
       self->count++)
    self->stores[self->count] = search.places[first + self->count];
  if (self->count < 2)
    {
      if (plan->asking && check_chain (plan, &search, TRUE))
        check_chain (plan, &search, FALSE);
      return FALSE;
    }
  REQUIRE (!plan->late || !ds_type_is_vector (ds_node_memory_type (store))
               || ds_target_prefers (plan->target, DS_PREF_LATE_VECTOR_MERGES),
           "the target does not merge vector stores after legalization");
  return TRUE;
}

/* Each of the stores depends on the terms of their address, and of their loads' address, so those
 * cannot depend on any of them.
 */
static void
add_terms (const DsPlan *plan, DsNodeSet *set, const DsNode *access)
{
  DsAddress address = ds_address_of_access (plan->target, access);
  if (address.base.node)
    ds_node_set_add (set, address.base.node);
  if (address.index.node)
    ds_node_set_add (set, address.index.node);
}

gboolean
ds_neighbours_require_independent (DsPlan *plan, const DsNeighbours *self, guint first, guint count)
{
  const DsNode *const *stores = self->stores + first;
  DsNodeSet needed;
  ds_node_set_init (&needed);
  ds_node_set_add (&needed, self->root);
  add_terms (plan, &needed, stores[0]);
  if (ds_access_get_load (ds_node_stored_value (stores[0])))
    add_terms (plan, &needed, ds_node_stored_value (stores[0]).node);
  ds_node_set_add_operands (&needed, self->root);
  guint start = needed.length;
  for (guint i = 0; i < count; i++)
    ds_node_set_add_operands (&needed, stores[i]);
  gboolean complete = ds_node_set_add_predecessors (&needed, start);
  for (guint i = 0; i < count; i++)
    REQUIRE_OF (
        stores[i], complete && !ds_node_set_contains (&needed, stores[i]),
        "another of the stores may depend on t%u, so one store for both would wait for itself",
        stores[i]->id);
  return TRUE;
}

/* getMergeStoreChains. */
static DsValue
join_chains (DsPlan *plan, const DsNode *const *stores, guint count)
{
  DsValue chains[2 * DS_NEIGHBOUR_REACH + 1];
  guint n_chains = 0;
  for (guint i = 0; i < count; i++)
    {
      guint k = 0;
      chains[n_chains] = ds_access_chain (stores[i]);
      while (!ds_value_equal (chains[k], chains[n_chains]))
        k++;
      n_chains += k == n_chains;
    }
  return ds_plan_token_factor (plan, chains, n_chains);
}

gboolean
ds_neighbours_merge (DsPlan *plan, const DsNeighbours *self, guint first, guint count,
                     DsValue value, DsType memory_type)
{
  const DsNode *const *stores = self->stores + first;
  DsMemory memory = ds_access_join (stores, count, 0, memory_type);
  const DsNode *merged = ds_plan_store (plan, join_chains (plan, stores, count), value,
                                        ds_node_pointer (stores[0]), &memory);
  for (guint i = 0; i < self->count; i++)
    if (i >= first && i < first + count)
      ds_plan_replace_node (plan, self->stores[i], merged);
    else
      ds_plan_revisit (plan, self->stores[i]);
  return TRUE;
}
