/* Several loads of neighbouring bytes become one. */
#include "core/combine/structural/memory/memory.h"

#define MAX_BYTES 8
#define MAX_DEPTH 10

/* Where one byte of a value comes from. */
typedef struct
{
  enum
  {
    BYTE_ZERO,
    BYTE_UNKNOWN,
    BYTE_LOADED,
  } kind;
  guint load;  /* Its place in Tree.loads. */
  guint index; /* In the loaded value, from the lowest. */
} Byte;

typedef struct
{
  const DsNode *loads[MAX_BYTES];
  guint n_loads;
  DsValue shared; /* A value with a user outside the tree, if there is one. */
} Tree;

static gboolean trace_bytes (Tree *tree, DsValue value, guint depth, Byte *bytes);

static void
fill_above (Byte *bytes, guint first, gboolean with_zeros)
{
  for (guint i = first; i < MAX_BYTES; i++)
    bytes[i] = (Byte){ with_zeros ? BYTE_ZERO : BYTE_UNKNOWN, 0, 0 };
}

static gboolean
trace_load (Tree *tree, const DsNode *load, Byte *bytes)
{
  if (!load || ds_access_bits (load) % 8 || tree->n_loads == MAX_BYTES)
    return FALSE;
  fill_above (bytes, 0, ds_access_memory (load)->extension == DS_EXTENSION_ZERO);
  for (guint i = 0; i < ds_access_bytes (load); i++)
    bytes[i] = (Byte){ BYTE_LOADED, tree->n_loads, i };
  tree->loads[tree->n_loads++] = load;
  return TRUE;
}

static gboolean
trace_or (Tree *tree, DsValue value, guint depth, Byte *bytes)
{
  Byte other[MAX_BYTES];
  if (!trace_bytes (tree, ds_value_operand (value, 1), depth + 1, bytes)
      || !trace_bytes (tree, ds_value_operand (value, 0), depth + 1, other))
    return FALSE;
  for (guint i = 0; i < MAX_BYTES; i++)
    if (bytes[i].kind == BYTE_ZERO)
      bytes[i] = other[i];
    else if (other[i].kind != BYTE_ZERO)
      bytes[i].kind = BYTE_UNKNOWN;
  return TRUE;
}

/* A shl or a bswap. */
static gboolean
trace_move (Tree *tree, DsValue value, guint depth, Byte *bytes)
{
  Byte source[MAX_BYTES];
  guint count = ds_value_bits (value) / 8;
  gboolean swaps = ds_value_op (value) == DS_OP_BSWAP;
  DsWord amount = 0;
  if (!swaps
      && (!ds_value_get_constant (ds_value_operand (value, 1), &amount) || amount % 8
          || amount / 8 >= count))
    return FALSE;
  if (!trace_bytes (tree, ds_value_operand (value, 0), depth + 1, source))
    return FALSE;
  fill_above (bytes, 0, TRUE);
  for (guint i = (guint) amount / 8; i < count; i++)
    bytes[i] = source[swaps ? count - 1 - i : i - (guint) amount / 8];
  return TRUE;
}

/* calculateByteProvider, for all the bytes at once. Returns: FALSE unless @value is built of loads
 * alone. */
static gboolean
trace_bytes (Tree *tree, DsValue value, guint depth, Byte *bytes)
{
  if (depth == MAX_DEPTH || ds_value_bits (value) % 8)
    return FALSE;
  if (depth > 0 && value.node->n_operands > 0 && !ds_value_has_one_use (value))
    tree->shared = value;
  switch (ds_value_op (value))
    {
    case DS_OP_OR:
      return trace_or (tree, value, depth, bytes);
    case DS_OP_SHL:
    case DS_OP_BSWAP:
      return trace_move (tree, value, depth, bytes);
    case DS_OP_ZERO_EXTEND:
    case DS_OP_SIGN_EXTEND:
    case DS_OP_ANY_EXTEND:
      if (!trace_bytes (tree, ds_value_operand (value, 0), depth + 1, bytes))
        return FALSE;
      fill_above (bytes, ds_value_bits (ds_value_operand (value, 0)) / 8,
                  ds_value_op (value) == DS_OP_ZERO_EXTEND);
      return TRUE;
    default:
      return trace_load (tree, ds_access_get_load (value), bytes);
    }
}

/* The guards of loads that are to become one. @starts gets the place of each, from the first. */
static gboolean
check_joinable (DsPlan *plan, const DsNode *const *loads, guint count, gint64 *starts)
{
  for (guint i = 0; i < count; i++)
    {
      const DsNode *load = loads[i];
      if (!ds_require_simple (plan, load))
        return FALSE;
      REQUIRE_OF (load,
                  ds_access_distance (plan, loads[0], load, &starts[i]) && starts[i] > -G_MAXINT
                      && starts[i] < G_MAXINT,
                  "nothing relates the addresses of t%u and t%u", loads[0]->id, load->id);
      REQUIRE_OF (load, ds_value_equal (ds_access_chain (load), ds_access_chain (loads[0])),
                  "t%u and t%u are on different chains, so memory may change between them",
                  loads[0]->id, load->id);
    }
  return TRUE;
}

/* One load of @memory_type for all of @loads, from @offset bytes into the first. */
static DsValue
join (DsPlan *plan, const DsNode *const *loads, guint count, guint offset, DsType memory_type,
      DsType type)
{
  DsMemory memory = ds_access_join (loads, count, offset, memory_type);
  memory.extension = DS_EXTENSION_ZERO;
  memory.is_dereferenceable = FALSE;
  return ds_node_value (ds_plan_load (plan, type, ds_access_chain (loads[0]),
                                      ds_access_offset_pointer (plan, loads[0], offset), &memory),
                        0);
}

static gboolean
check_swap (DsPlan *plan, DsType type, gboolean extends)
{
  REQUIRE ((!plan->late && !extends) || ds_target_is_legal (plan->target, DS_OP_BSWAP, type),
           "the bytes are in the other order, and the target has no bswap of %s",
           ds_type_name (type));
  return TRUE;
}

/* @places says where each of the @count low bytes of @node lies in memory. */
static gboolean
load_whole (DsPlan *plan, const DsNode *node, Tree *tree, const Byte *bytes, const gint64 *places,
            guint count)
{
  gboolean rising = places[1] > places[0];
  for (guint i = 1; i < count; i++)
    REQUIRE (places[i] - places[i - 1] == (rising ? 1 : -1),
             "the bytes do not lie side by side in memory, in either order");
  DsType type = ds_node_type (node);
  DsType narrow = ds_type_integer (8 * count);
  gboolean swaps = rising == ds_target_is_big_endian (plan->target);
  const Byte *lowest = &bytes[rising ? 0 : count - 1];
  const DsNode *first = tree->loads[lowest->load];
  guint offset = ds_access_locate (plan, first, 8 * lowest->index, 8);
  DsMemory memory = ds_memory_slice (ds_access_memory (first), offset, narrow);
  if ((swaps && !check_swap (plan, type, narrow != type))
      || !ds_require_fast (plan, narrow, ds_memory_align (&memory))
      || (plan->late && narrow != type
          && !ds_require_extending_load (plan, DS_EXTENSION_ZERO, type, narrow)))
    return FALSE;

  tree->loads[lowest->load] = tree->loads[0];
  tree->loads[0] = first;
  DsValue value = join (plan, tree->loads, tree->n_loads, offset, narrow, type);
  for (guint i = 0; i < tree->n_loads; i++)
    ds_access_pass_chain (plan, tree->loads[i], value.node);
  if (swaps)
    {
      ds_plan_explain (plan, "Bytes that are loaded one by one and put together in the other order "
                             "become one load and a bswap.");
      value = ds_plan_unary (
          plan, DS_OP_BSWAP, type,
          ds_plan_immediate (plan, DS_OP_SHL, value, ds_type_bits (type) - 8 * count));
    }
  return ds_plan_become (plan, node, value);
}

static gboolean
join_bytes (DsPlan *plan, const DsNode *node)
{
  DsType type = ds_node_type (node);
  Tree tree = { .n_loads = 0 };
  Byte bytes[MAX_BYTES];
  if ((type != DS_TYPE_I16 && type != DS_TYPE_I32 && type != DS_TYPE_I64)
      || !trace_bytes (&tree, ds_node_value (node, 0), 0, bytes))
    return FALSE;
  guint count = ds_type_bytes (type);
  while (count > 0 && bytes[count - 1].kind == BYTE_ZERO)
    count--;
  for (guint i = 0; i < count; i++)
    if (bytes[i].kind != BYTE_LOADED)
      return FALSE;
  REQUIRE (count == 2 || count == 4 || count == 8, "no load reads just %u bytes", count);

  gint64 starts[MAX_BYTES];
  gint64 places[MAX_BYTES];
  if ((tree.shared.node && !ds_require_one_use (plan, tree.shared))
      || !check_joinable (plan, tree.loads, tree.n_loads, starts))
    return FALSE;
  for (guint i = 0; i < count; i++)
    places[i] = starts[bytes[i].load]
                + ds_access_locate (plan, tree.loads[bytes[i].load], 8 * bytes[i].index, 8);
  return load_whole (plan, node, &tree, bytes, places, count);
}

/* Returns: whether @low and @high are loads of the two halves of one number. @loads gets them by
 * address. */
static gboolean
find_halves (DsPlan *plan, DsValue low, DsValue high, const DsNode **loads)
{
  gboolean big = ds_target_is_big_endian (plan->target);
  gint64 starts[2];
  loads[0] = ds_access_get_whole_load (big ? high : low);
  loads[1] = ds_access_get_whole_load (big ? low : high);
  if (!loads[0] || !loads[1] || loads[0] == loads[1]
      || !ds_type_is_scalar_integer (ds_value_type (low)) || ds_value_bits (low) % 8
      || !check_joinable (plan, loads, 2, starts))
    return FALSE;
  REQUIRE (starts[1] == ds_access_bytes (loads[0]), "t%u does not start where t%u ends",
           loads[1]->id, loads[0]->id);
  return TRUE;
}

/* What waited for a load that stays must wait for the new one too. */
static gboolean
replace_halves (DsPlan *plan, const DsNode *node, const DsNode *const *loads, guint offset)
{
  DsType type = ds_node_type (node);
  DsMemory memory = ds_memory_slice (ds_access_memory (loads[0]), offset, type);
  if (!ds_require_fast (plan, type, ds_memory_align (&memory)))
    return FALSE;
  DsValue value = join (plan, loads, 2, offset, type, type);
  for (guint i = 0; i < 2; i++)
    {
      DsValue chains[] = { ds_node_value (value.node, 1), ds_node_value (loads[i], 1) };
      ds_plan_replace (
          plan, chains[1],
          ds_plan_token_factor (plan, chains,
                                ds_value_has_one_use (ds_node_value (loads[i], 0)) ? 1 : 2));
    }
  return ds_plan_become (plan, node, value);
}

static gboolean
join_pair (DsPlan *plan, const DsNode *node)
{
  const DsNode *pair = node->op == DS_OP_BITCAST ? ds_node_operand (node, 0).node : node;
  const DsNode *loads[2];
  if (pair->op != DS_OP_BUILD_PAIR
      || !find_halves (plan, ds_node_operand (pair, 0), ds_node_operand (pair, 1), loads))
    return FALSE;
  return ds_require_one_use (plan, ds_node_value (loads[0], 0))
         && ds_require_one_use (plan, ds_node_value (loads[1], 0))
         && (pair == node || ds_require_one_use (plan, ds_node_value (pair, 0)))
         && ds_require_type (plan, ds_node_type (node)) && replace_halves (plan, node, loads, 0);
}

static gboolean
join_funnel (DsPlan *plan, const DsNode *node)
{
  const DsNode *loads[2];
  guint bits = ds_type_bits (ds_node_type (node));
  DsWord amount = 0;
  if (!ds_value_get_constant (ds_node_operand (node, 2), &amount) || amount == 0 || amount >= bits
      || !find_halves (plan, ds_node_operand (node, 1), ds_node_operand (node, 0), loads))
    return FALSE;
  REQUIRE (amount % 8 == 0, "a shift by %u bits is not one by whole bytes", (guint) amount);
  if (!ds_value_has_one_use (ds_node_value (loads[0], 0))
      && !ds_require_one_use (plan, ds_node_value (loads[1], 0)))
    return FALSE;
  gboolean from_start = (node->op == DS_OP_FSHR) != ds_target_is_big_endian (plan->target);
  return replace_halves (plan, node, loads,
                         (from_start ? (guint) amount : bits - (guint) amount) / 8);
}

static const DsCombine combines[] = {
  { "join-byte-loads",
    "Neighbouring bytes that are loaded one by one and put together become one load.",
    "MatchLoadCombine", "or", join_bytes, DS_ORDER_INTO_LOAD },
  { "join-load-pair", "Two halves that are loaded from neighbouring addresses become one load.",
    "CombineConsecutiveLoads visitBITCAST", "build_pair bitcast", join_pair, DS_ORDER_DEFAULT },
  { "join-funnel-loads",
    "A funnel shift of two neighbouring loads reads the bytes in between, which one load can do.",
    "visitFunnelShift", "fshl fshr", join_funnel, DS_ORDER_INTO_LOAD },
};

DS_DEFINE_FAMILY (joined_loads, "memory/joined-loads", "Joined loads");
