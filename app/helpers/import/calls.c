/* Arguments, calls and returns, in the target's registers. */
#include "app/helpers/import/builder.h"

#include "core/base/intern.h"

#define STACK_SLOT 8

/* Copies to physical registers, glued to each other and to the node that reads them. */
typedef struct
{
  DsValue chain;
  DsValue glue;
  GArray *operands; /* Of that node. */
} Handover;

LLVMAttributeRef
attribute_find (LLVMValueRef holder, LLVMAttributeIndex index, const char *name)
{
  guint kind = LLVMGetEnumAttributeKindForName (name, strlen (name));
  if (LLVMIsAFunction (holder))
    return LLVMGetEnumAttributeAtIndex (holder, index, kind);
  LLVMAttributeRef own = LLVMGetCallSiteEnumAttribute (holder, index, kind);
  return own || !LLVMIsAFunction (LLVMGetCalledValue (holder))
             ? own
             : LLVMGetEnumAttributeAtIndex (LLVMGetCalledValue (holder), index, kind);
}

static DsOpcode
get_extension (LLVMValueRef holder, LLVMAttributeIndex index)
{
  return attribute_find (holder, index, "zeroext")   ? DS_OP_ZERO_EXTEND
         : attribute_find (holder, index, "signext") ? DS_OP_SIGN_EXTEND
                                                     : DS_OP_ANY_EXTEND;
}

/* What the caller has left on the stack has a negative frame index. */
static DsValue
take_stack_slot (Builder *self, Allocator *allocator)
{
  return leaf_valued (self, DS_OP_FRAME_INDEX, self->pointer, ~(guint64) allocator->n_slots++);
}

static DsValue
receive_argument_part (Builder *self, DsType type, Allocator *allocator)
{
  g_autofree char *name = allocator_take (allocator, type);
  if (name || type == DS_TYPE_UNTYPED)
    return register_read (self, chain_entry (self), type, self->n_registers++);
  g_autofree char *slot = g_strdup_printf ("%%fixed-stack.%u", allocator->n_slots);
  DsMemory memory = memory_describe (self, NULL, type, STACK_SLOT);
  memory.pointer = ds_intern (slot);
  return ds_node_value (
      memory_load (self, type, chain_entry (self), take_stack_slot (self, allocator), memory), 0);
}

/* The root's next result is always its glue. */
static DsValue
receive_result_part (Builder *self, DsType type, Allocator *allocator)
{
  g_autofree char *name = allocator_take (allocator, type);
  DsValue place = name ? leaf_named (self, "Register", type, " %s", name)
                       : leaf_named (self, "Register", type, " %%%u", self->n_registers++);
  const DsNode *copy = node_named (
      self, "CopyFromReg", "", TYPES (type, DS_TYPE_CHAIN, DS_TYPE_GLUE),
      VALUES (self->root, place, ds_node_value (self->root.node, self->root.result + 1)));
  self->root = ds_node_value (copy, 1);
  return ds_node_value (copy, 0);
}

/* @value is an argument, or a call that has just returned. */
static void
receive (Builder *self, LLVMValueRef value, DsOpcode extension, Allocator *allocator)
{
  g_autoptr (GArray) members = type_list_members (self, LLVMTypeOf (value));
  GArray *values = values_new ();
  for (guint i = 0; i < members->len; i++)
    {
      DsValue parts[2] = { DS_NO_VALUE, DS_NO_VALUE };
      DsType part = DS_TYPE_NONE;
      guint n_parts = parts_count (self, MEMBER_AT (members, i).type,
                                   self->convention->least_bits[allocator->way], &part);
      for (guint k = 0; k < n_parts; k++)
        parts[k] = (allocator->way == WAY_ARGUMENT ? receive_argument_part
                                                   : receive_result_part) (self, part, allocator);
      values_add (values,
                  parts_join (self, parts, n_parts, MEMBER_AT (members, i).type, extension));
    }
  value_set_members (self, value, values);
}

void
build_arguments (Builder *self)
{
  Allocator allocator = { self->convention, WAY_ARGUMENT };
  guint index = 1;
  for (LLVMValueRef argument = LLVMGetFirstParam (self->function); argument;
       argument = LLVMGetNextParam (argument), index++)
    {
      if (attribute_find (self->function, index, "byval")
          && type_of (self, argument) == self->pointer)
        value_set (self, argument, take_stack_slot (self, &allocator));
      else
        receive (self, argument, get_extension (self->function, index), &allocator);
      const GArray *members = value_get_members (self, argument);
      if (members->len == 1 && ds_value_op (VALUE_AT (members, 0)) == DS_OP_COPY_FROM_REG)
        g_hash_table_insert (self->registers, argument, GUINT_TO_POINTER (self->n_registers - 1));
    }
}

/* A part for which no register is left is a plain operand, where LLVM would store it on the stack.
 */
static void
hand_over (Builder *self, Handover *handover, const GArray *parts, Way way)
{
  Allocator allocator = { self->convention, way };
  for (guint i = 0; i < parts->len; i++)
    {
      DsValue part = VALUE_AT (parts, i);
      g_autofree char *name = allocator_take (&allocator, ds_value_type (part));
      DsValue place =
          name ? leaf_named (self, "Register", ds_value_type (part), " %s", name) : part;
      values_add (handover->operands, place);
      if (!name)
        continue;
      DsValue operands[] = { handover->chain, place, part, handover->glue };
      const DsNode *copy = node_named (self, "CopyToReg", "", TYPES (DS_TYPE_CHAIN, DS_TYPE_GLUE),
                                       operands, handover->glue.node ? 4 : 3);
      handover->chain = ds_node_value (copy, 0);
      handover->glue = ds_node_value (copy, 1);
    }
}

static const DsNode *
finish_handover (Builder *self, Handover *handover, const char *name, guint n_types)
{
  g_array_prepend_val (handover->operands, handover->chain);
  if (handover->glue.node)
    values_add (handover->operands, handover->glue);
  return node_named (self, name, "", (DsType[]){ DS_TYPE_CHAIN, DS_TYPE_GLUE }, n_types,
                     &VALUE_AT (handover->operands, 0), handover->operands->len);
}

static void
split_value (Builder *self, LLVMValueRef value, Way way, DsOpcode extension, GArray *parts)
{
  const GArray *members = value_get_members (self, value);
  for (guint i = 0; i < members->len; i++)
    parts_split (self, VALUE_AT (members, i), self->convention->least_bits[way], extension, parts);
}

void
build_return (Builder *self, LLVMValueRef instruction)
{
  g_autoptr (GArray) parts = values_new ();
  g_autoptr (GArray) operands = values_new ();
  if (LLVMGetNumOperands (instruction) > 0)
    split_value (self, LLVMGetOperand (instruction, 0), WAY_RESULT,
                 get_extension (self->function, LLVMAttributeReturnIndex), parts);
  if (self->convention->return_pops)
    values_add (operands, leaf_valued (self, DS_OP_TARGET_CONSTANT, DS_TYPE_I32, 0));
  Handover handover = { chain_for_exit (self), DS_NO_VALUE, operands };
  hand_over (self, &handover, parts, WAY_RESULT);
  self->root = ds_node_value (finish_handover (self, &handover, self->convention->ret, 1), 0);
}

/* Leaves the root at the callseq_end. */
static void
call_with_parts (Builder *self, DsValue callee, const GArray *parts)
{
  DsValue zero = leaf_valued (self, DS_OP_TARGET_CONSTANT, self->pointer, 0);
  const DsNode *start = node_named (self, "callseq_start", "", TYPES (DS_TYPE_CHAIN, DS_TYPE_GLUE),
                                    VALUES (chain_for_write (self), zero, zero));
  g_autoptr (GArray) operands = values_new ();
  Handover handover = { ds_node_value (start, 0), DS_NO_VALUE, operands };
  values_add (operands, callee);
  hand_over (self, &handover, parts, WAY_ARGUMENT);
  values_add (operands, leaf_named (self, "RegisterMask", DS_TYPE_UNTYPED, "%s", ""));
  const DsNode *call = finish_handover (self, &handover, self->convention->call, 2);
  self->root = ds_node_value (
      node_named (self, "callseq_end", "", TYPES (DS_TYPE_CHAIN, DS_TYPE_GLUE),
                  VALUES (ds_node_value (call, 0), zero, zero, ds_node_value (call, 1))),
      0);
}

void
build_call (Builder *self, LLVMValueRef call)
{
  LLVMValueRef callee = LLVMGetCalledValue (call);
  g_autoptr (GArray) parts = values_new ();
  for (guint i = 0; i < LLVMGetNumArgOperands (call); i++)
    split_value (self, LLVMGetOperand (call, i), WAY_ARGUMENT, get_extension (call, i + 1), parts);
  g_autofree char *name = LLVMIsAFunction (callee) ? name_of (self, callee) : NULL;
  call_with_parts (
      self,
      name ? leaf_named (self, "TargetGlobalAddress", self->pointer, "<ptr @%s> 0", name)
           : VALUE_AT (value_get_members (self, callee), 0),
      parts);
  receive (self, call, get_extension (call, LLVMAttributeReturnIndex),
           &(Allocator){ self->convention, WAY_RESULT });
}

void
build_library_call (Builder *self, const char *name, const DsValue *arguments, guint n_arguments)
{
  g_autoptr (GArray) parts = values_new ();
  for (guint i = 0; i < n_arguments; i++)
    parts_split (self, arguments[i], self->convention->least_bits[WAY_ARGUMENT], DS_OP_ZERO_EXTEND,
                 parts);
  call_with_parts (self, leaf_named (self, "TargetExternalSymbol", self->pointer, "'%s'", name),
                   parts);
}
