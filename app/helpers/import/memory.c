/* Loads, stores and address arithmetic. */
#include "app/helpers/import/builder.h"

#include "core/base/intern.h"

/* A longer list of independent loads makes the combiner's searches along chains give up. */
#define MAX_PENDING_LOADS 4096

DsMemory
memory_describe (const Builder *self, LLVMValueRef pointer, DsType type, guint64 align)
{
  DsMemory memory = { .bits = (guint64) ds_type_bytes (type) * 8, .base_align = MAX (align, 1) };
  if (pointer && (LLVMIsAGlobalValue (pointer) || !LLVMIsAConstant (pointer)))
    {
      g_autofree char *name = name_of (self, pointer);
      g_autofree char *text = g_strconcat (LLVMIsAGlobalValue (pointer) ? "@" : "%ir.", name, NULL);
      memory.pointer = ds_intern (text);
    }
  if (pointer && LLVMGetTypeKind (LLVMTypeOf (pointer)) == LLVMPointerTypeKind)
    memory.address_space = LLVMGetPointerAddressSpace (LLVMTypeOf (pointer));
  return memory;
}

DsValue
memory_offset (Builder *self, DsValue base, gint64 offset, DsFlags flags)
{
  const DsForm *form = base.node->form;
  if (offset == 0)
    return base;
  if (form->op == DS_OP_GLOBAL_ADDRESS && self->convention->folds_offsets)
    return ds_dag_leaf (self->dag, ds_form_with_value (form, form->value + (DsWord) offset));
  return node_binary (self, DS_OP_ADD, flags, base,
                      constant_of (self, ds_value_type (base), (DsWord) offset));
}

const DsNode *
memory_load (Builder *self, DsType type, DsValue chain, DsValue pointer, DsMemory memory)
{
  const DsForm *form = ds_form_get_memory (DS_OP_LOAD, TYPES (type, DS_TYPE_CHAIN), &memory);
  return node_make (self, form, 0,
                    VALUES (chain, pointer, leaf_undef (self, ds_value_type (pointer))))
      .node;
}

DsValue
memory_store (Builder *self, DsValue chain, DsValue value, DsValue pointer, DsMemory memory)
{
  memory.is_store = TRUE;
  const DsForm *form = ds_form_get_memory (DS_OP_STORE, TYPES (DS_TYPE_CHAIN), &memory);
  return node_make (self, form, 0,
                    VALUES (chain, value, pointer, leaf_undef (self, ds_value_type (pointer))));
}

static gboolean
has_metadata (LLVMValueRef instruction, const char *name)
{
  LLVMContextRef context = LLVMGetTypeContext (LLVMTypeOf (instruction));
  return LLVMGetMetadata (instruction, LLVMGetMDKindIDInContext (context, name, strlen (name)))
         != NULL;
}

static DsMemory
describe_member (const Builder *self, LLVMValueRef access, LLVMValueRef pointer,
                 const Member *member)
{
  DsMemory memory = memory_describe (self, pointer, member->type, LLVMGetAlignment (access));
  memory.offset = (gint64) member->offset;
  memory.is_volatile = LLVMGetVolatile (access);
  memory.is_non_temporal = has_metadata (access, "nontemporal");
  memory.is_invariant = has_metadata (access, "invariant.load");
  return memory;
}

/* Plain loads wait for the last write, but not for each other. */
static void
build_load (Builder *self, LLVMValueRef load)
{
  g_autoptr (GArray) members = type_list_members (self, LLVMTypeOf (load));
  g_autoptr (GArray) chains = values_new ();
  DsValue pointer = operand_get (self, load, 0);
  gboolean is_volatile = LLVMGetVolatile (load);
  DsValue chain = is_volatile || self->pending_loads->len >= MAX_PENDING_LOADS
                      ? chain_for_write (self)
                      : self->root;
  GArray *values = values_new ();
  for (guint i = 0; i < members->len; i++)
    {
      const Member *member = &MEMBER_AT (members, i);
      DsValue address = memory_offset (self, pointer, (gint64) member->offset, DS_FLAG_NUW);
      guint32 next_id = ds_dag_get_next_id (self->dag);
      const DsNode *node =
          memory_load (self, member->type, chain, address,
                       describe_member (self, load, LLVMGetOperand (load, 0), member));
      values_add (values, ds_node_value (node, 0));
      /* A twin of an earlier load is pending already. */
      if (node->id >= next_id)
        values_add (chains, ds_node_value (node, 1));
    }
  value_set_members (self, load, values);
  if (chains->len > 0 && is_volatile)
    self->root = chain_join (self, chains);
  else if (chains->len > 0)
    values_add (self->pending_loads, chain_join (self, chains));
}

static void
build_store (Builder *self, LLVMValueRef store)
{
  g_autoptr (GArray) members = type_list_members (self, LLVMTypeOf (LLVMGetOperand (store, 0)));
  if (members->len == 0)
    return;
  const GArray *values = value_get_members (self, LLVMGetOperand (store, 0));
  DsValue pointer = operand_get (self, store, 1);
  DsValue chain = chain_for_write (self);
  g_autoptr (GArray) chains = values_new ();
  for (guint i = 0; i < members->len; i++)
    {
      const Member *member = &MEMBER_AT (members, i);
      DsValue address = memory_offset (self, pointer, (gint64) member->offset, DS_FLAG_NUW);
      values_add (chains,
                  memory_store (self, chain, VALUE_AT (values, i), address,
                                describe_member (self, store, LLVMGetOperand (store, 1), member)));
    }
  self->root = chain_join (self, chains);
}

static DsValue
broadcast (Builder *self, DsType shape, DsValue value)
{
  DsType type = ds_value_type (value);
  return ds_type_is_vector (type) ? value
                                  : node_splat (self, ds_type_with_element (shape, type), value);
}

static DsValue
add_scaled (Builder *self, DsValue base, DsValue index, guint64 size)
{
  DsType type = ds_value_type (base);
  DsValue offset = node_resize (self, DS_OP_SIGN_EXTEND, type, broadcast (self, type, index));
  if (ds_word_is_power_of_2 (size))
    offset = node_binary (self, DS_OP_SHL, 0, offset,
                          constant_of (self, ds_target_get_shift_type (self->target, type),
                                       ds_word_length (size) - 1));
  else
    offset = node_binary (self, DS_OP_MUL, 0, offset, constant_of (self, type, size));
  return node_binary (self, DS_OP_ADD, 0, base, offset);
}

/* In a vector of addresses, a field's number is a splat. */
static guint
get_field (LLVMValueRef index)
{
  return (guint) LLVMConstIntGetZExtValue (
      LLVMIsAConstantInt (index) ? index : LLVMGetAggregateElement (index, 0));
}

static DsValue
build_address (Builder *self, LLVMValueRef gep)
{
  DsValue address = broadcast (self, type_of (self, gep), operand_get (self, gep, 0));
  LLVMTypeRef type = LLVMGetGEPSourceElementType (gep);
  for (int i = 1; i < LLVMGetNumOperands (gep); i++)
    {
      LLVMValueRef index = LLVMGetOperand (gep, i);
      gint64 offset = 0;
      if (i > 1 && LLVMGetTypeKind (type) == LLVMStructTypeKind)
        {
          offset = (gint64) LLVMOffsetOfElement (self->layout, type, get_field (index));
          type = LLVMStructGetTypeAtIndex (type, get_field (index));
        }
      else
        {
          type = i > 1 ? LLVMGetElementType (type) : type;
          guint64 size = LLVMABISizeOfType (self->layout, type);
          if (constant_get_integer (index, &offset))
            offset = (gint64) ((guint64) offset * size);
          else
            address = add_scaled (self, address, operand_get (self, gep, i), size);
        }
      address = memory_offset (self, address, offset,
                               offset > 0 && LLVMIsInBounds (gep) ? DS_FLAG_NUW : 0);
    }
  return address;
}

/* LLVM aborts when it is asked for the size of such a type. */
static gboolean
is_scalable (LLVMTypeRef type)
{
  LLVMTypeKind kind = LLVMGetTypeKind (type);
  while (kind == LLVMArrayTypeKind)
    kind = LLVMGetTypeKind (type = LLVMGetElementType (type));
  return kind == LLVMScalableVectorTypeKind;
}

gboolean
build_memory_operation (Builder *self, LLVMValueRef user, LLVMOpcode opcode)
{
  if (opcode == LLVMGetElementPtr && !is_scalable (LLVMGetGEPSourceElementType (user)))
    value_set (self, user, build_address (self, user));
  else if (opcode != LLVMLoad && opcode != LLVMStore)
    return FALSE;
  else if (LLVMGetOrdering (user) != LLVMAtomicOrderingNotAtomic)
    build_opaque (self, user, opcode == LLVMLoad ? "AtomicLoad" : "AtomicStore", TRUE);
  else if (opcode == LLVMLoad)
    build_load (self, user);
  else
    build_store (self, user);
  return TRUE;
}
