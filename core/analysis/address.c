#include "core/analysis/address.h"

#include "core/analysis/known-bits.h"

/* A pointer that is stepped again and again would otherwise cost a walk back to its start. */
#define MAX_STEPS 32

static gboolean
is_slot (DsValue value)
{
  return ds_value_op (value) == DS_OP_FRAME_INDEX
         || ds_value_op (value) == DS_OP_TARGET_FRAME_INDEX;
}

/* Slots with negative numbers hold the caller's arguments, and can overlap each other. */
static gboolean
is_fixed_slot (DsValue value)
{
  return is_slot (value) && (gint64) value.node->form->value < 0;
}

static gboolean
is_global (DsValue value)
{
  return ds_value_op (value) == DS_OP_GLOBAL_ADDRESS;
}

static gboolean
get_number (DsValue value, guint64 *number)
{
  if (ds_value_op (value) != DS_OP_CONSTANT && ds_value_op (value) != DS_OP_TARGET_CONSTANT)
    return FALSE;
  *number = (guint64) ds_word_signed (value.node->form->value, ds_value_bits (value));
  return TRUE;
}

/* What an indexed access adds to its pointer. */
static gboolean
get_increment (const DsNode *access, guint64 *increment)
{
  DsIndexing indexing = access->form->memory->indexing;
  if (!get_number (ds_node_operand (access, access->n_operands - 1), increment))
    return FALSE;
  if (indexing == DS_INDEXING_PRE_DEC || indexing == DS_INDEXING_POST_DEC)
    *increment = -*increment;
  return TRUE;
}

/* Returns: the value that @value is @step more than, or DS_NO_VALUE. */
static DsValue
step_back (const DsTarget *target, DsValue value, guint64 *step)
{
  const DsNode *node = value.node;
  switch (node->op)
    {
    case DS_OP_ADD:
      return get_number (ds_node_operand (node, 1), step) ? ds_node_operand (node, 0) : DS_NO_VALUE;
    case DS_OP_OR:
      return get_number (ds_node_operand (node, 1), step)
                     && (node->flags & DS_FLAG_DISJOINT || !target
                         || ds_known_zero (target, ds_node_operand (node, 0),
                                           ds_node_operand (node, 1).node->form->value))
                 ? ds_node_operand (node, 0)
                 : DS_NO_VALUE;
    case DS_OP_LOAD:
    case DS_OP_STORE:
      return node->form->memory->indexing && value.result == node->form->n_types - 2
                     && get_increment (node, step)
                 ? ds_node_pointer (node)
                 : DS_NO_VALUE;
    default:
      return DS_NO_VALUE;
    }
}

static DsValue
strip_constants (const DsTarget *target, DsValue value, guint64 *offset)
{
  for (guint i = 0; i < MAX_STEPS; i++)
    {
      guint64 step = 0;
      DsValue rest = step_back (target, value, &step);
      if (!rest.node)
        break;
      *offset += step;
      value = rest;
    }
  return value;
}

/* A constant comes out of a sign extension only if the narrow sum cannot wrap. */
static void
strip_extension (DsAddress *self)
{
  guint64 step = 0;
  if (ds_value_op (self->index) != DS_OP_SIGN_EXTEND)
    return;
  self->index = ds_value_operand (self->index, 0);
  self->index_is_narrow = TRUE;
  if (ds_value_op (self->index) == DS_OP_ADD && self->index.node->flags & DS_FLAG_NSW
      && get_number (ds_value_operand (self->index, 1), &step))
    {
      self->offset += step;
      self->index = ds_value_operand (self->index, 0);
    }
}

DsAddress
ds_address_of_pointer (const DsTarget *target, DsValue pointer)
{
  DsAddress self = { 0 };
  if (ds_value_bits (pointer) > 64)
    return self;
  self.base = strip_constants (target, pointer, &self.offset);
  if (ds_value_op (self.base) == DS_OP_ADD)
    {
      DsValue left = strip_constants (target, ds_value_operand (self.base, 0), &self.offset);
      DsValue right = strip_constants (target, ds_value_operand (self.base, 1), &self.offset);
      gboolean swap = is_slot (right) || is_global (right);
      self.base = swap ? right : left;
      self.index = swap ? left : right;
      strip_extension (&self);
    }
  if (is_global (self.base))
    self.offset += (guint64) self.base.node->form->value;
  if (target && is_fixed_slot (self.base))
    {
      DsSlot slot = ds_target_get_slot (target, (gint64) self.base.node->form->value);
      self.is_placed = slot.is_fixed;
      self.offset += slot.is_fixed ? (guint64) slot.offset : 0;
    }
  if (ds_value_is_undef (self.base) || (self.index.node && ds_value_is_undef (self.index)))
    self.base = DS_NO_VALUE;
  return self;
}

DsAddress
ds_address_of_access (const DsTarget *target, const DsNode *access)
{
  const DsMemory *memory = access->form->memory;
  DsAddress self = ds_address_of_pointer (target, ds_node_pointer (access));
  guint64 increment = 0;
  if ((memory->indexing == DS_INDEXING_PRE_INC || memory->indexing == DS_INDEXING_PRE_DEC)
      && !get_increment (access, &increment))
    self.base = DS_NO_VALUE;
  self.offset += increment;
  self.address_space = memory->address_space;
  return self;
}

gboolean
ds_address_same_object (const DsAddress *a, const DsAddress *b)
{
  if (!a->base.node || !b->base.node)
    return FALSE;
  const DsForm *first = a->base.node->form;
  const DsForm *second = b->base.node->form;
  if (is_global (a->base) && is_global (b->base))
    return first->detail == second->detail;
  return is_slot (a->base) && is_slot (b->base) && first->value == second->value;
}

gboolean
ds_address_other_object (const DsAddress *a, const DsAddress *b)
{
  return a->base.node && b->base.node && (is_slot (a->base) || is_global (a->base))
         && (is_slot (b->base) || is_global (b->base)) && !ds_address_same_object (a, b)
         && !(is_fixed_slot (a->base) && is_fixed_slot (b->base));
}

static gboolean
have_same_terms (const DsAddress *a, const DsAddress *b)
{
  if (a->index_is_narrow != b->index_is_narrow)
    return FALSE;
  if (ds_value_equal (a->index, b->index))
    return ds_value_equal (a->base, b->base) || ds_address_same_object (a, b)
           || (a->is_placed && b->is_placed);
  return ds_value_equal (a->base, b->index) && ds_value_equal (a->index, b->base);
}

gboolean
ds_address_distance (const DsAddress *from, const DsAddress *to, gint64 *distance)
{
  if (!from->base.node || !to->base.node || from->address_space != to->address_space
      || !have_same_terms (from, to))
    return FALSE;
  *distance = (gint64) ds_word_signed (to->offset - from->offset, ds_value_bits (from->base));
  return TRUE;
}

gboolean
ds_address_get_step (const DsNode *sum, DsSignedWord *step)
{
  DsWord word = 0;
  if ((sum->op != DS_OP_ADD && sum->op != DS_OP_SUB)
      || !ds_value_get_constant (ds_node_operand (sum, 1), &word))
    return FALSE;
  *step = ds_word_signed (sum->op == DS_OP_SUB ? -word : word, ds_type_bits (ds_node_type (sum)));
  return TRUE;
}

gboolean
ds_address_offset_fits (const DsTarget *target, DsType memory_type, DsSignedWord offset)
{
  guint size = ds_type_bytes (memory_type);
  return offset == 0 || ds_target_fits (target, DS_PREF_ADDRESS_OFFSETS, offset)
         || (ds_word_is_power_of_2 (size) && offset % size == 0
             && ds_target_fits (target, DS_PREF_SCALED_ADDRESS_OFFSETS, offset / size));
}

gboolean
ds_address_folds_into (const DsTarget *target, const DsNode *sum, const DsNode *user)
{
  DsSignedWord step = 0;
  if (!user->form->memory || user->form->memory->indexing || ds_node_pointer (user).node != sum)
    return FALSE;
  if (ds_address_get_step (sum, &step))
    return ds_address_offset_fits (target, ds_node_memory_type (user), step);
  return (sum->op == DS_OP_ADD || sum->op == DS_OP_SUB)
         && ds_target_prefers (target, DS_PREF_REGISTER_OFFSETS);
}
