/* Stores that change nothing, or whose bytes nothing can read. */
#include "core/combine/structural/memory/memory.h"

#include "core/dag/scan.h"

#define MAX_LIFETIME_SEARCH 64

static gboolean
drop_undef_store (DsPlan *plan, const DsNode *node)
{
  return ds_value_is_undef (ds_node_stored_value (node)) && ds_access_is_store (node)
         && ds_require_simple (plan, node) && ds_access_drop_store (plan, node);
}

static gboolean
drop_store_of_load (DsPlan *plan, const DsNode *node)
{
  DsValue value = ds_node_stored_value (node);
  const DsNode *load = ds_access_get_load (
      ds_value_op (value) == DS_OP_TRUNCATE ? ds_value_operand (value, 0) : value);
  return load && ds_access_is_store (node)
         && ds_value_equal (ds_node_pointer (load), ds_node_pointer (node))
         && ds_access_same_place (plan, load, node) && ds_require_simple (plan, node)
         && ds_require_simple (plan, load) && ds_require_unchanged (plan, load, node)
         && ds_access_drop_store (plan, node);
}

static gboolean
drop_repeated_store (DsPlan *plan, const DsNode *node)
{
  const DsNode *earlier = ds_access_chain (node).node;
  return ds_access_is_store (earlier)
         && ds_value_equal (ds_node_stored_value (earlier), ds_node_stored_value (node))
         && ds_access_is_store (node) && ds_access_same_place (plan, earlier, node)
         && ds_require_simple (plan, node) && ds_require_simple (plan, earlier)
         && ds_access_drop_store (plan, node);
}

static gboolean
overwrite (DsPlan *plan, const DsNode *earlier, const DsNode *later)
{
  gint64 start = 0;
  if (!ds_access_is_store (earlier) || !ds_access_is_store (later)
      || !ds_access_distance (plan, later, earlier, &start) || start >= ds_access_bytes (later)
      || start <= -(gint64) ds_access_bytes (earlier))
    return FALSE;
  if (!ds_require_simple (plan, earlier) || !ds_require_simple (plan, later))
    return FALSE;
  REQUIRE_OF (earlier, start >= 0 && start + ds_access_bytes (earlier) <= ds_access_bytes (later),
              "t%u overwrites only some of the bytes of t%u", later->id, earlier->id);
  REQUIRE_OF (earlier, ds_node_has_one_use (earlier),
              "something else waits for t%u, and may read what it wrote", earlier->id);
  return ds_access_drop_store (plan, earlier);
}

/* When the earlier store loses its other users, it is the one that is visited. */
static gboolean
drop_overwritten_store (DsPlan *plan, const DsNode *node)
{
  return overwrite (plan, ds_access_chain (node).node, node)
         || (ds_node_has_one_use (node) && overwrite (plan, node, node->uses->user));
}

/* Whether all that @store writes is in the range that @marker prints as "<0 to 16>". */
static gboolean
is_in_range (const DsNode *marker, const DsAddress *slot, const DsAddress *address, guint bytes)
{
  const char *text = marker->form->detail;
  guint64 first = 0;
  guint64 end = 0;
  gint64 start = 0;
  return ds_scan_skip (&text, "<") && ds_scan_number (&text, G_MAXINT64, &first)
         && ds_scan_skip (&text, " to ") && ds_scan_number (&text, G_MAXINT64, &end)
         && ds_address_distance (slot, address, &start) && start >= (gint64) first
         && (guint64) start + bytes <= end;
}

static gboolean
drop_store_in_slot (DsPlan *plan, const DsFootprint *marker, const DsNode *store)
{
  DsAddress address = ds_address_of_access (plan->target, store);
  if (!ds_address_same_object (&marker->address, &address) || !ds_require_simple (plan, store))
    return FALSE;
  REQUIRE_OF (store,
              is_in_range (marker->node, &marker->address, &address, ds_access_bytes (store)),
              "t%u may write outside the bytes whose life ends", store->id);
  REQUIRE_OF (store, ds_node_has_one_use (store),
              "something else waits for t%u, and may read the slot before its life ends",
              store->id);
  ds_plan_revisit (plan, marker->node);
  return ds_access_drop_store (plan, store);
}

static gboolean
search_before_end (DsPlan *plan, const DsFootprint *marker, const DsNode *node, guint *budget)
{
  if (*budget == 0)
    return FALSE;
  --*budget;
  if (ds_access_is_store (node))
    return drop_store_in_slot (plan, marker, node);
  if (!ds_node_has_one_use (node))
    return FALSE;
  if (node->op == DS_OP_LIFETIME_START || node->op == DS_OP_LIFETIME_END)
    return !ds_footprint_must_order (plan->target, marker, node)
           && search_before_end (plan, marker, ds_access_chain (node).node, budget);
  for (guint i = 0; i < node->n_operands && node->op == DS_OP_TOKEN_FACTOR; i++)
    if (search_before_end (plan, marker, ds_node_operand (node, i).node, budget))
      return TRUE;
  return FALSE;
}

static gboolean
drop_store_before_end (DsPlan *plan, const DsNode *node)
{
  DsFootprint marker = ds_footprint_of (plan->target, node);
  guint budget = MAX_LIFETIME_SEARCH;
  return search_before_end (plan, &marker, ds_access_chain (node).node, &budget);
}

static const DsCombine combines[] = {
  { "drop-undef-store", "Any value may be stored, so the bytes that are there will do.",
    "visitSTORE", "store", drop_undef_store, DS_ORDER_BEFORE_CHAINS },
  { "drop-store-of-load", "The store puts back what was just loaded from the same place.",
    "visitSTORE", "store", drop_store_of_load, DS_ORDER_AFTER_CHAINS },
  { "drop-repeated-store", "The store before it has just written the same value to the same place.",
    "visitSTORE", "store", drop_repeated_store, DS_ORDER_AFTER_CHAINS },
  { "drop-overwritten-store",
    "The next store overwrites all of this one before anything can read it.", "visitSTORE", "store",
    drop_overwritten_store, DS_ORDER_AFTER_CHAINS },
  { "drop-store-before-lifetime-end",
    "The stack slot goes out of use before anything can read what is stored in it.",
    "visitLIFETIME_END", "lifetime.end", drop_store_before_end, DS_ORDER_DEFAULT },
};

DS_DEFINE_FAMILY (dead_stores, "memory/dead-stores", "Dead stores");
