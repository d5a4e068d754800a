/* The pieces of one value, stored one after another, become one store of the value. */
#include "core/combine/structural/memory/memory.h"

#define MAX_BITS 64
#define MAX_PIECES (MAX_BITS / 8)

typedef struct
{
  const DsNode *store;
  gint64 start;   /* In bytes from the last store. */
  DsValue source; /* The store writes the bits of this from @shift on. */
  guint shift;
} Piece;

/* Steps down through a cast or a shift, but only if all @bits bits come from its operand. */
static gboolean
look_through (Piece *piece, guint bits)
{
  DsOpcode op = ds_value_op (piece->source);
  DsWord amount = 0;
  if (op == DS_OP_SRL || op == DS_OP_SRA
          ? !ds_value_get_constant (ds_value_operand (piece->source, 1), &amount)
                || amount >= ds_value_bits (piece->source)
          : op != DS_OP_TRUNCATE && op != DS_OP_ZERO_EXTEND && op != DS_OP_SIGN_EXTEND
                && op != DS_OP_ANY_EXTEND)
    return FALSE;
  DsValue operand = ds_value_operand (piece->source, 0);
  if (piece->shift + amount + bits > ds_value_bits (operand)
      || ds_value_bits (operand) > DS_WORD_BITS)
    return FALSE;
  piece->source = operand;
  piece->shift += (guint) amount;
  return TRUE;
}

static Piece
get_piece (const DsNode *store)
{
  Piece piece = { store, 0, ds_node_stored_value (store), 0 };
  for (guint depth = 0; depth < DS_ANALYSIS_DEPTH && look_through (&piece, ds_access_bits (store));
       depth++)
    ;
  return piece;
}

/* Adds the store before the @count in @pieces, if it writes another piece of the same value. */
static gboolean
add_earlier (DsPlan *plan, Piece *pieces, guint count)
{
  const DsNode *last = pieces[0].store;
  const DsNode *store = ds_access_chain (pieces[count - 1].store).node;
  if (!ds_access_is_store (store) || ds_node_memory_type (store) != ds_node_memory_type (last))
    return FALSE;
  Piece *piece = &pieces[count];
  *piece = get_piece (store);
  if (!ds_value_equal (piece->source, pieces[0].source) || piece->shift == pieces[0].shift
      || !ds_access_distance (plan, last, store, &piece->start) || piece->start < -MAX_BITS
      || piece->start > MAX_BITS)
    return FALSE;
  REQUIRE_OF (
      store, ds_node_has_one_use (store),
      "something waits for t%u alone, and may read memory before the other pieces are there",
      store->id);
  return ds_require_simple (plan, store) && ds_require_simple (plan, last);
}

/* Whether the pieces fill one range of memory from @first on, the lowest piece first if @rising. */
static gboolean
is_in_order (const Piece *pieces, guint count, const Piece *first, gboolean rising)
{
  guint seen = 0;
  gint64 bytes = ds_access_bytes (first->store);
  for (guint i = 0; i < count; i++)
    {
      gint64 distance = pieces[i].start - first->start;
      if (distance % bytes != 0 || distance >= count * bytes
          || (gint64) pieces[i].shift - first->shift != (rising ? 8 : -8) * distance)
        return FALSE;
      seen |= 1U << distance / bytes;
    }
  return seen == (1U << count) - 1;
}

/* Returns: what reverses the order of @count pieces of @type, or DS_OP_UNKNOWN. */
static DsOpcode
find_reversal (const DsPlan *plan, DsType type, guint count)
{
  if (ds_type_bytes (type) == count)
    return DS_OP_BSWAP;
  if (count == 2 && ds_target_supports (plan->target, DS_OP_ROTR, type))
    return DS_OP_ROTR;
  return count == 2 && ds_target_supports (plan->target, DS_OP_ROTL, type) ? DS_OP_ROTL
                                                                           : DS_OP_UNKNOWN;
}

static gboolean
store_at_once (DsPlan *plan, const Piece *pieces, guint count)
{
  const Piece *first = pieces;
  guint shift = pieces[0].shift;
  for (guint i = 1; i < count; i++)
    {
      first = pieces[i].start < first->start ? &pieces[i] : first;
      shift = MIN (shift, pieces[i].shift);
    }
  gboolean rising = first->shift == shift;
  REQUIRE (is_in_order (pieces, count, first, rising),
           "the pieces do not lie side by side in memory, in either order");
  DsType type = ds_type_integer (count * ds_access_bits (first->store));
  gboolean reverses = rising == ds_target_is_big_endian (plan->target);
  DsOpcode reversal = find_reversal (plan, type, count);
  REQUIRE (!reverses || reversal != DS_OP_UNKNOWN,
           "the pieces are in the other order, and no bswap or rotate of the target reverses them");
  if (!ds_require_fast (plan, type, ds_access_align (first->store)))
    return FALSE;

  DsValue value = ds_plan_resize (plan, DS_OP_ANY_EXTEND, type,
                                  ds_plan_immediate (plan, DS_OP_SRL, first->source, shift));
  if (reverses)
    {
      ds_plan_explain (plan, "The pieces of one value are stored in the other order, so it is "
                             "reversed and stored once.");
      value = reversal == DS_OP_BSWAP
                  ? ds_plan_unary (plan, reversal, type, value)
                  : ds_plan_immediate (plan, reversal, value, ds_type_bits (type) / 2);
    }
  return ds_plan_replace_node (plan, pieces[0].store,
                               ds_access_store_part (plan, first->store,
                                                     ds_access_chain (pieces[count - 1].store), 0,
                                                     type, value));
}

static gboolean
merge_pieces (DsPlan *plan, const DsNode *node)
{
  DsType type = ds_node_memory_type (node);
  if (plan->late || ds_value_op (ds_access_chain (node)) != DS_OP_STORE
      || !ds_access_is_store (node)
      || (type != DS_TYPE_I8 && type != DS_TYPE_I16 && type != DS_TYPE_I32))
    return FALSE;
  Piece pieces[MAX_PIECES] = { get_piece (node) };
  guint found = 1;
  while (found < MAX_BITS / ds_type_bits (type) && add_earlier (plan, pieces, found))
    found++;
  for (guint count = MAX_PIECES; count >= 2; count /= 2)
    if (count <= found && store_at_once (plan, pieces, count))
      return TRUE;
  return FALSE;
}

static const DsCombine combines[] = {
  { "merge-stored-pieces",
    "The pieces of one value are stored side by side, so the value is stored once.",
    "mergeTruncStores", "store", merge_pieces, DS_ORDER_BEFORE_CHAINS },
};

DS_DEFINE_FAMILY (stored_pieces, "memory/stored-pieces", "Stored pieces");
