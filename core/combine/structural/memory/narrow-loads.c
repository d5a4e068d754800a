/* Loads only the bytes that are used. */
#include "core/combine/structural/memory/memory.h"

/* The bits of a loaded value that a node needs, and what it makes of them. */
typedef struct
{
  const DsNode *load;
  guint shift; /* The lowest of them. */
  guint bits;
  DsExtension extension;
  guint shift_back; /* How far left they then go. */
} Field;

static gboolean
get_shift (DsValue value, DsOpcode op, guint *amount)
{
  DsWord word = 0;
  if (ds_value_op (value) != op || !ds_value_get_constant (ds_value_operand (value, 1), &word)
      || word >= ds_value_bits (value))
    return FALSE;
  *amount = (guint) word;
  return TRUE;
}

/* An index that is scaled by the size of the access comes for free only at that size. */
static gboolean
has_scaled_index (const DsNode *load)
{
  DsValue pointer = ds_node_pointer (load);
  guint amount = 0;
  return ds_value_op (pointer) == DS_OP_ADD
         && get_shift (ds_value_operand (pointer, 1), DS_OP_SHL, &amount)
         && ds_value_has_one_use (ds_value_operand (pointer, 1))
         && ds_word_shl (1, amount) == ds_access_bytes (load);
}

static gboolean
check_field (DsPlan *plan, const Field *field, DsType type)
{
  const DsNode *load = field->load;
  REQUIRE (field->shift % 8 == 0 && ds_access_is_round (field->bits),
           "bits %u to %u are not 1, 2, 4 or 8 whole bytes", field->shift,
           field->shift + field->bits - 1);
  REQUIRE_OF (load, field->shift + field->bits <= ds_access_bits (load),
              "some of the bits are not in memory: t%u fills them in", load->id);
  if (!ds_require_simple (plan, load) || !ds_require_one_use (plan, ds_node_value (load, 0)))
    return FALSE;

  DsType narrow = ds_type_integer (field->bits);
  DsMemory memory = ds_memory_slice (
      ds_access_memory (load), ds_access_locate (plan, load, field->shift, field->bits), narrow);
  guint64 align = ds_memory_align (&memory);
  if (field->bits < ds_access_bits (load)
      && !ds_target_allows_access (plan->target, narrow, align, NULL)
      && !ds_require_fast (plan, narrow, align))
    return FALSE;
  if (narrow != type)
    return !plan->late || ds_require_extending_load (plan, field->extension, type, narrow);
  REQUIRE_OF (load,
              !ds_target_prefers (plan->target, DS_PREF_KEEP_SCALED_LOADS)
                  || !has_scaled_index (load),
              "t%u scales its index for free, and a narrower load could not", load->id);
  return TRUE;
}

static gboolean
load_field (DsPlan *plan, const DsNode *node, const Field *field)
{
  DsType type = ds_node_type (node);
  if (!field->load || ds_type_is_vector (type) || !check_field (plan, field, type))
    return FALSE;
  guint offset = ds_access_locate (plan, field->load, field->shift, field->bits);
  const DsNode *narrow = ds_access_load_part (
      plan, field->load, offset, ds_type_integer (field->bits), field->extension, type);
  DsValue value = ds_node_value (narrow, 0);
  ds_plan_become (plan, node,
                  field->shift_back ? ds_plan_immediate (plan, DS_OP_SHL, value, field->shift_back)
                                    : value);
  return ds_access_pass_chain (plan, field->load, narrow);
}

/* Returns: FALSE unless @value is a load, or a load that is shifted right for one user. */
static gboolean
find_load (DsPlan *plan, DsValue value, Field *field)
{
  gboolean shifted = get_shift (value, DS_OP_SRL, &field->shift);
  field->load = ds_access_get_load (shifted ? ds_value_operand (value, 0) : value);
  return field->load && field->shift < ds_access_bits (field->load)
         && (!shifted || ds_require_one_use (plan, value));
}

/* What lies above the bytes in memory is zero, or may be, unless the load sign-extends. */
static void
clip_to_memory (Field *field)
{
  guint available = ds_access_bits (field->load) - field->shift;
  if (field->bits > available && ds_access_memory (field->load)->extension != DS_EXTENSION_SIGN)
    {
      field->bits = available;
      field->extension = DS_EXTENSION_ZERO;
    }
}

static gboolean
narrow_truncated (DsPlan *plan, const DsNode *truncate)
{
  DsValue value = ds_node_operand (truncate, 0);
  DsType type = ds_node_type (truncate);
  Field field = { .bits = ds_type_bits (type) };
  if (get_shift (value, DS_OP_SHL, &field.shift_back))
    {
      field.load = ds_access_get_load (ds_value_operand (value, 0));
      return field.load && field.shift_back < field.bits
             && ds_target_lists_type (plan->target, DS_PREF_NARROW_ACCESSES, type)
             && ds_require_one_use (plan, value) && load_field (plan, truncate, &field);
    }
  if (!find_load (plan, value, &field))
    return FALSE;
  if (field.shift > 0)
    clip_to_memory (&field);
  return load_field (plan, truncate, &field);
}

/* Late, this would undo a promotion. */
static gboolean
check_desirable (DsPlan *plan, const DsNode *truncate)
{
  REQUIRE (!plan->late
               || ds_target_is_desirable (plan->target, DS_OP_LOAD, ds_node_type (truncate)),
           "the target would rather not work in %s", ds_type_name (ds_node_type (truncate)));
  return TRUE;
}

static gboolean
narrow_for_truncate (DsPlan *plan, const DsNode *node)
{
  if (node->op == DS_OP_TRUNCATE)
    return narrow_truncated (plan, node) && check_desirable (plan, node);
  const DsNode *operand = ds_node_operand (node, 0).node;
  return operand->op == DS_OP_TRUNCATE
         && ds_value_bits (ds_node_operand (operand, 0)) <= DS_WORD_BITS
         && narrow_truncated (plan, operand) && check_desirable (plan, operand);
}

static gboolean
extend_less (DsPlan *plan, const DsNode *node)
{
  const DsNode *load = ds_access_get_load (ds_node_operand (node, 0));
  DsType type = ds_node_type (node);
  if (!load || ds_access_bits (load) > ds_type_bits (type)
      || !ds_require_one_use (plan, ds_node_value (load, 0)) || !ds_require_simple (plan, load)
      || !check_desirable (plan, node))
    return FALSE;
  DsExtension extension = ds_access_memory (load)->extension;
  if (plan->late && type != ds_node_memory_type (load)
      && !ds_require_extending_load (plan, extension, type, ds_node_memory_type (load)))
    return FALSE;
  const DsNode *narrow = ds_access_reload (plan, load, extension, type);
  ds_plan_become (plan, node, ds_node_value (narrow, 0));
  return ds_access_pass_chain (plan, load, narrow);
}

static gboolean
get_mask (const DsNode *node, guint *shift, guint *bits)
{
  DsWord mask = 0;
  if (node->op != DS_OP_AND || !ds_value_get_constant (ds_node_operand (node, 1), &mask)
      || !ds_word_is_shifted_mask (mask))
    return FALSE;
  *shift = ds_word_trailing_zeros (mask, DS_WORD_BITS);
  *bits = ds_word_count_ones (mask);
  return TRUE;
}

static gboolean
narrow_for_mask (DsPlan *plan, const DsNode *node)
{
  Field field = { ds_access_get_load (ds_node_operand (node, 0)), .extension = DS_EXTENSION_ZERO };
  if (!field.load || !get_mask (node, &field.shift, &field.bits))
    return FALSE;
  field.shift_back = field.shift;
  return load_field (plan, node, &field);
}

/* If its only user masks the shifted value, the bits outside the mask need not be loaded either. */
static void
apply_users_mask (const DsPlan *plan, const DsNode *node, Field *field)
{
  guint shift = 0;
  guint bits = 0;
  if (!ds_node_has_one_use (node) || !get_mask (node->uses->user, &shift, &bits)
      || shift + bits > field->bits
      || !ds_access_can_extend (plan, DS_EXTENSION_ZERO, ds_node_type (node),
                                ds_type_integer (bits)))
    return;
  field->shift += shift;
  field->shift_back = shift;
  field->bits = bits;
}

static gboolean
narrow_for_shift (DsPlan *plan, const DsNode *node)
{
  Field field = { ds_access_get_load (ds_node_operand (node, 0)),
                  .extension = node->op == DS_OP_SRL ? DS_EXTENSION_ZERO : DS_EXTENSION_SIGN };
  if (!field.load || !get_shift (ds_node_value (node, 0), node->op, &field.shift)
      || field.shift >= ds_access_bits (field.load))
    return FALSE;
  DsExtension own = ds_access_memory (field.load)->extension;
  REQUIRE_OF (field.load, own <= DS_EXTENSION_ANY || own == field.extension,
              "the shift and t%u fill the high bits in different ways", field.load->id);
  field.bits = ds_access_bits (field.load) - field.shift;
  if (node->op == DS_OP_SRL)
    apply_users_mask (plan, node, &field);
  return load_field (plan, node, &field);
}

static gboolean
narrow_for_sign (DsPlan *plan, const DsNode *node)
{
  Field field = { .bits = ds_type_bits (ds_value_get_named_type (ds_node_operand (node, 1))),
                  .extension = DS_EXTENSION_SIGN };
  return find_load (plan, ds_node_operand (node, 0), &field) && load_field (plan, node, &field);
}

typedef struct
{
  const DsNode *truncate;
  guint shift;
  guint bits;
} Slice;

static gboolean
get_slice (const DsNode *load, const DsNode *user, Slice *slice)
{
  slice->shift = 0;
  if (ds_node_has_one_use (user) && get_shift (ds_node_value (user, 0), DS_OP_SRL, &slice->shift))
    user = user->uses->user;
  slice->truncate = user;
  slice->bits = ds_type_bits (ds_node_type (user));
  return user->op == DS_OP_TRUNCATE && slice->shift % 8 == 0 && ds_access_is_round (slice->bits)
         && slice->shift + slice->bits <= ds_access_bits (load);
}

/* Whether the users of @load are just two slices that lie side by side. */
static gboolean
find_slices (const DsNode *load, Slice *slices)
{
  guint count = 0;
  DS_FOR_EACH_USE (use, load)
    if (use->value.result == 0 && (count == 2 || !get_slice (load, use->user, &slices[count++])))
      return FALSE;
  return count == 2
         && (slices[0].shift + slices[0].bits == slices[1].shift
             || slices[1].shift + slices[1].bits == slices[0].shift);
}

/* A slice that is wanted as a float or vector can be loaded straight into such a register. */
static gboolean
changes_register_bank (const Slice *slice)
{
  return ds_node_has_one_use (slice->truncate) && slice->truncate->uses->user->op == DS_OP_BITCAST;
}

static gboolean
slice_load (DsPlan *plan, const DsNode *node)
{
  Slice slices[2];
  if (!plan->late || !ds_access_get_whole_load (ds_node_value (node, 0))
      || !ds_type_is_scalar_integer (ds_node_type (node)) || !find_slices (node, slices)
      || !ds_require_simple (plan, node))
    return FALSE;
  gboolean paired = slices[0].bits == slices[1].bits
                    && ds_target_lists_type (plan->target, DS_PREF_PAIRED_LOADS,
                                             ds_node_type (slices[0].truncate));
  REQUIRE (paired || changes_register_bank (&slices[0]) || changes_register_bank (&slices[1]),
           "a second load costs more than the shift that it saves");

  DsValue chains[2];
  for (guint i = 0; i < 2; i++)
    {
      DsType type = ds_node_type (slices[i].truncate);
      const DsNode *part = ds_access_load_part (
          plan, node, ds_access_locate (plan, node, slices[i].shift, slices[i].bits), type,
          DS_EXTENSION_NONE, type);
      if (!ds_require_fast (plan, type, ds_access_align (part)))
        return FALSE;
      ds_plan_become (plan, slices[i].truncate, ds_node_value (part, 0));
      chains[i] = ds_node_value (part, 1);
    }
  return ds_plan_replace (plan, ds_node_value (node, 1), ds_plan_token_factor (plan, chains, 2));
}

static const DsCombine combines[] = {
  { "narrow-truncated-load",
    "Only some of the loaded bytes survive the truncation, so only those are loaded.",
    "reduceLoadWidth ReduceLoadWidth visitTRUNCATE", "truncate zero_extend sign_extend any_extend",
    narrow_for_truncate, DS_ORDER_INTO_LOAD },
  { "extend-load-less",
    "A load that extends and is then truncated extends only as far as is needed.", "visitTRUNCATE",
    "truncate", extend_less, DS_ORDER_INTO_LOAD },
  { "narrow-masked-load", "The mask keeps only some of the loaded bytes, so only those are loaded.",
    "reduceLoadWidth ReduceLoadWidth visitAND", "and", narrow_for_mask, DS_ORDER_INTO_LOAD },
  { "narrow-shifted-load", "The shift drops the low bytes, so only the high ones are loaded.",
    "reduceLoadWidth ReduceLoadWidth visitSRL visitSRA", "srl sra", narrow_for_shift,
    DS_ORDER_DEMANDED + 1 },
  { "narrow-sign-extended-load",
    "Only the bytes that are sign-extended are loaded, and the load extends them.",
    "reduceLoadWidth ReduceLoadWidth visitSIGN_EXTEND_INREG", "sign_extend_inreg", narrow_for_sign,
    DS_ORDER_INTO_LOAD },
  { "slice-load", "A load that is only cut into two pieces becomes a load of each piece.",
    "loadSlice SliceUpLoad", "load", slice_load, DS_ORDER_RESHAPE },
};

DS_DEFINE_FAMILY (narrow_loads, "memory/narrow-loads", "Narrower loads");
