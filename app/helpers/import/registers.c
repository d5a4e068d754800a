/* Values in registers: their legal types, and their way from one block to another. */
#include "app/helpers/import/builder.h"

#include "core/analysis/known-bits.h"

/* The narrowest legal integer type of at least @bits, or else the widest. */
static DsType
find_integer_register (const Builder *self, guint bits)
{
  DsType widest = self->pointer;
  for (guint width = 1; width <= 64; width *= 2)
    if (ds_target_is_type_legal (self->target, ds_type_integer (width)))
      {
        widest = ds_type_integer (width);
        if (width >= bits)
          break;
      }
  return widest;
}

/* Floats, vectors and very wide integers stay whole, legal or not: we have no legalizer that would
 * put their pieces together again. */
guint
parts_count (const Builder *self, DsType type, guint least_bits, DsType *part)
{
  DsType fitting = find_integer_register (self, MAX (ds_type_bits (type), least_bits));
  gboolean is_whole =
      !ds_type_is_scalar_integer (type) || ds_type_bits (type) > 2 * ds_type_bits (fitting);
  *part = is_whole ? type : fitting;
  return ds_type_bits (type) > ds_type_bits (*part) ? 2 : 1;
}

void
parts_split (Builder *self, DsValue value, guint least_bits, DsOpcode extension, GArray *parts)
{
  DsType part = DS_TYPE_NONE;
  if (parts_count (self, ds_value_type (value), least_bits, &part) == 1)
    {
      values_add (parts, node_resize (self, extension, part, value));
      return;
    }
  DsValue whole = node_resize (self, extension, ds_type_integer (2 * ds_type_bits (part)), value);
  for (guint i = 0; i < 2; i++)
    values_add (
        parts,
        node_typed (
            self, DS_OP_EXTRACT_ELEMENT, part,
            VALUES (whole, constant_of (self, self->pointer,
                                        i != (guint) ds_target_is_big_endian (self->target)))));
}

DsValue
parts_join (Builder *self, const DsValue *parts, guint n_parts, DsType type, DsOpcode extension)
{
  guint high = !ds_target_is_big_endian (self->target);
  DsValue whole = n_parts == 1 ? parts[0]
                               : node_typed (self, DS_OP_BUILD_PAIR,
                                             ds_type_integer (2 * ds_value_bits (parts[0])),
                                             VALUES (parts[!high], parts[high]));
  if (ds_value_type (whole) != type && extension != DS_OP_ANY_EXTEND)
    whole =
        node_assert (self, extension == DS_OP_ZERO_EXTEND ? DS_OP_ASSERT_ZEXT : DS_OP_ASSERT_SEXT,
                     whole, ds_type_bits (type));
  return node_resize (self, DS_OP_ANY_EXTEND, type, whole);
}

DsValue
register_read (Builder *self, DsValue chain, DsType type, guint number)
{
  return ds_node_value (
      node_named (self, "CopyFromReg", "", TYPES (type, DS_TYPE_CHAIN),
                  VALUES (chain, leaf_named (self, "Register", type, " %%%u", number))),
      0);
}

static guint
reserve (Builder *self, LLVMValueRef value)
{
  g_autoptr (GArray) members = type_list_members (self, LLVMTypeOf (value));
  guint first = self->n_registers;
  DsType part = DS_TYPE_NONE;
  for (guint i = 0; i < members->len; i++)
    self->n_registers += parts_count (self, MEMBER_AT (members, i).type, 0, &part);
  return first;
}

static guint
find_registers (Builder *self, LLVMValueRef value)
{
  if (!g_hash_table_contains (self->registers, value))
    g_hash_table_insert (self->registers, value, GUINT_TO_POINTER (reserve (self, value)));
  return GPOINTER_TO_UINT (g_hash_table_lookup (self->registers, value));
}

/* A fact is the width from which the register is zero-extended, or minus that for a sign. */
static void
note_facts (Builder *self, guint number, DsValue value)
{
  if (!ds_type_is_scalar_integer (ds_value_type (value)) || ds_value_bits (value) > 64)
    return;
  int bits = (int) ds_value_bits (value);
  int zeros = (int) ds_known_bits_leading_zeros (ds_known_bits (self->target, value));
  int signs = (int) ds_sign_bits (self->target, value);
  int fact = zeros > 0 ? MAX (bits - zeros, 1) : signs > 1 ? signs - bits - 1 : 0;
  g_hash_table_insert (self->facts, GUINT_TO_POINTER (number), GINT_TO_POINTER (fact));
}

static void
write_registers (Builder *self, LLVMValueRef value, guint first)
{
  const GArray *members = value_get_members (self, value);
  g_autoptr (GArray) parts = values_new ();
  for (guint i = 0; i < members->len; i++)
    parts_split (self, VALUE_AT (members, i), 0, DS_OP_ANY_EXTEND, parts);
  for (guint i = 0; i < parts->len; i++)
    {
      DsValue part = VALUE_AT (parts, i);
      DsValue place = leaf_named (self, "Register", ds_value_type (part), " %%%u", first + i);
      values_add (self->pending_exports, node_typed (self, DS_OP_COPY_TO_REG, DS_TYPE_CHAIN,
                                                     VALUES (chain_entry (self), place, part)));
      note_facts (self, first + i, part);
    }
}

void
register_export (Builder *self, LLVMValueRef value)
{
  write_registers (self, value, find_registers (self, value));
}

void
register_copy (Builder *self, LLVMValueRef value)
{
  write_registers (self, value, reserve (self, value));
}

static DsValue
read_with_facts (Builder *self, DsType type, guint number)
{
  DsValue value = register_read (self, chain_entry (self), type, number);
  int fact = GPOINTER_TO_INT (g_hash_table_lookup (self->facts, GUINT_TO_POINTER (number)));
  return fact == 0 ? value
                   : node_assert (self, fact > 0 ? DS_OP_ASSERT_ZEXT : DS_OP_ASSERT_SEXT, value,
                                  ABS (fact));
}

void
register_import (Builder *self, LLVMValueRef value)
{
  g_autoptr (GArray) members = type_list_members (self, LLVMTypeOf (value));
  GArray *values = values_new ();
  guint number = find_registers (self, value);
  for (guint i = 0; i < members->len; i++)
    {
      DsValue parts[2] = { DS_NO_VALUE, DS_NO_VALUE };
      DsType part = DS_TYPE_NONE;
      guint n_parts = parts_count (self, MEMBER_AT (members, i).type, 0, &part);
      for (guint k = 0; k < n_parts; k++)
        parts[k] = read_with_facts (self, part, number++);
      values_add (values,
                  parts_join (self, parts, n_parts, MEMBER_AT (members, i).type, DS_OP_ANY_EXTEND));
    }
  value_set_members (self, value, values);
}
