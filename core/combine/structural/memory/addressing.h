/* Which addresses a load or store can compute by itself: LLVM's isLegalAddressingMode. */
#pragma once

#include "core/dag/node.h"
#include "core/dag/target.h"

/* Whether an access of @memory_type can add @offset to its base register. */
static inline gboolean
ds_addressing_fits (const DsTarget *target, DsType memory_type, DsSignedWord offset)
{
  guint size = ds_type_bytes (memory_type);
  return offset == 0 || ds_target_fits (target, DS_PREF_ADDRESS_OFFSETS, offset)
         || (ds_word_is_power_of_2 (size) && offset % size == 0
             && ds_target_fits (target, DS_PREF_SCALED_ADDRESS_OFFSETS, offset / size));
}

/* canFoldInAddressingMode: whether @user is an access that can do the add or sub @sum, its address.
 */
static inline gboolean
ds_addressing_folds (const DsTarget *target, const DsNode *sum, const DsNode *user)
{
  DsWord offset = 0;
  if (!user->form->memory || user->form->memory->indexing || ds_node_pointer (user).node != sum
      || (sum->op != DS_OP_ADD && sum->op != DS_OP_SUB))
    return FALSE;
  if (!ds_value_get_constant (ds_node_operand (sum, 1), &offset))
    return ds_target_prefers (target, DS_PREF_REGISTER_OFFSETS);
  return ds_addressing_fits (
      target, ds_node_memory_type (user),
      ds_word_signed (sum->op == DS_OP_SUB ? -offset : offset, ds_type_bits (ds_node_type (sum))));
}
