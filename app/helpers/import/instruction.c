/* The values of a block, and the way from an instruction to the code that builds it. */
#include "app/helpers/import/builder.h"

#include "core/dag/record.h"

void
value_set_members (Builder *self, LLVMValueRef value, GArray *members)
{
  g_hash_table_insert (self->values, value, members);
}

void
value_set (Builder *self, LLVMValueRef value, DsValue member)
{
  GArray *members = values_new ();
  values_add (members, member);
  value_set_members (self, value, members);
}

const GArray *
value_get_members (Builder *self, LLVMValueRef value)
{
  gpointer slot = NULL;
  const GArray *known = g_hash_table_lookup (self->values, value);
  if (known)
    return known;
  if (LLVMIsAConstantExpr (value))
    build_instruction (self, value, LLVMGetConstOpcode (value));
  else if (LLVMIsAConstant (value))
    build_constant (self, value);
  else if (g_hash_table_lookup_extended (self->slots, value, NULL, &slot))
    value_set (
        self, value,
        leaf_valued (self, DS_OP_FRAME_INDEX, type_of (self, value), GPOINTER_TO_UINT (slot)));
  else
    register_import (self, value);
  return g_hash_table_lookup (self->values, value);
}

DsValue
operand_get (Builder *self, LLVMValueRef user, guint index)
{
  return VALUE_AT (value_get_members (self, LLVMGetOperand (user, index)), 0);
}

static gboolean
is_data (LLVMValueRef value)
{
  return value && !LLVMValueIsBasicBlock (value) && !LLVMIsAInlineAsm (value)
         && LLVMGetValueKind (value) != LLVMMetadataAsValueValueKind;
}

static guint
count_operands (LLVMValueRef user)
{
  return LLVMIsACallInst (user) || LLVMIsAInvokeInst (user) ? LLVMGetNumArgOperands (user)
                                                            : (guint) LLVMGetNumOperands (user);
}

void
build_opaque (Builder *self, LLVMValueRef user, const char *name, gboolean effects)
{
  g_autoptr (GArray) operands = values_new ();
  for (guint i = 0; i < count_operands (user) && operands->len < DS_MAX_OPERANDS / 2; i++)
    if (is_data (LLVMGetOperand (user, i)))
      {
        const GArray *members = value_get_members (self, LLVMGetOperand (user, i));
        g_array_append_vals (operands, members->data, members->len);
      }

  g_autoptr (GArray) members = type_list_members (self, LLVMTypeOf (user));
  g_autofree DsType *types = g_new (DsType, members->len + 1);
  for (guint i = 0; i < members->len; i++)
    types[i] = MEMBER_AT (members, i).type;
  types[members->len] = DS_TYPE_CHAIN;
  effects = effects || operands->len == 0 || members->len == 0;
  if (effects)
    {
      DsValue chain = chain_for_write (self);
      g_array_prepend_val (operands, chain);
    }

  const DsNode *node = node_named (self, name, "", types, members->len + effects,
                                   &VALUE_AT (operands, 0), operands->len);
  GArray *results = values_new ();
  for (guint i = 0; i < members->len; i++)
    values_add (results, ds_node_value (node, i));
  value_set_members (self, user, results);
  if (effects)
    self->root = ds_node_value (node, members->len);
}

static guint
count_members (const Builder *self, LLVMTypeRef type)
{
  g_autoptr (GArray) members = type_list_members (self, type);
  return members->len;
}

/* Returns: the first member that the indices of an extractvalue or insertvalue pick. */
static guint
find_member (const Builder *self, LLVMValueRef user)
{
  LLVMTypeRef type = LLVMTypeOf (LLVMGetOperand (user, 0));
  guint first = 0;
  for (guint depth = 0; depth < LLVMGetNumIndices (user); depth++)
    {
      guint index = LLVMGetIndices (user)[depth];
      gboolean is_struct = LLVMGetTypeKind (type) == LLVMStructTypeKind;
      for (guint i = 0; i < index && is_struct; i++)
        first += count_members (self, LLVMStructGetTypeAtIndex (type, i));
      type = is_struct ? LLVMStructGetTypeAtIndex (type, index) : LLVMGetElementType (type);
      first += is_struct ? 0 : index * count_members (self, type);
    }
  return first;
}

static gboolean
build_member_access (Builder *self, LLVMValueRef user, LLVMOpcode opcode)
{
  if (opcode != LLVMExtractValue && opcode != LLVMInsertValue)
    return FALSE;
  const GArray *whole = value_get_members (self, LLVMGetOperand (user, 0));
  const GArray *part =
      opcode == LLVMInsertValue ? value_get_members (self, LLVMGetOperand (user, 1)) : NULL;
  guint first = find_member (self, user);
  guint count = count_members (self, LLVMTypeOf (user));
  GArray *members = values_new ();
  for (guint i = 0; i < count; i++)
    values_add (members, !part                   ? VALUE_AT (whole, first + i)
                         : i - first < part->len ? VALUE_AT (part, i - first)
                                                 : VALUE_AT (whole, i));
  value_set_members (self, user, members);
  return TRUE;
}

static gboolean
touches_untyped (const Builder *self, LLVMValueRef user)
{
  for (guint i = 0; i < count_operands (user); i++)
    if (is_data (LLVMGetOperand (user, i))
        && type_is_untyped (self, LLVMTypeOf (LLVMGetOperand (user, i))))
      return TRUE;
  return type_is_untyped (self, LLVMTypeOf (user));
}

static const char *
name_opaque (LLVMOpcode opcode)
{
  static const char *const names[] = {
    [LLVMLoad] = "ir.load",
    [LLVMStore] = "ir.store",
    [LLVMAlloca] = "dynamic_stackalloc",
    [LLVMFence] = "AtomicFence",
    [LLVMAtomicCmpXchg] = "AtomicCmpSwapWithSuccess",
    [LLVMAtomicRMW] = "ir.atomicrmw",
    [LLVMVAArg] = "vaarg",
    [LLVMLandingPad] = "ir.landingpad",
    [LLVMResume] = "ir.resume",
    [LLVMIndirectBr] = "brind",
    [LLVMCallBr] = "inlineasm_br",
    [LLVMAddrSpaceCast] = "ir.addrspacecast",
  };
  return opcode < G_N_ELEMENTS (names) && names[opcode] ? names[opcode] : "ir.instruction";
}

static void
build_any_call (Builder *self, LLVMValueRef call)
{
  LLVMValueRef callee = LLVMGetCalledValue (call);
  if (LLVMIsAInlineAsm (callee))
    build_opaque (self, call, "inlineasm", TRUE);
  else if (!LLVMIsAFunction (callee) || LLVMGetIntrinsicID (callee) == 0)
    build_call (self, call);
  else if (!touches_untyped (self, call))
    build_intrinsic (self, call, callee);
  else
    build_opaque (self, call, "ir.intrinsic", TRUE);
}

void
build_instruction (Builder *self, LLVMValueRef user, LLVMOpcode opcode)
{
  if (opcode == LLVMCall || opcode == LLVMInvoke)
    build_any_call (self, user);
  else if (opcode == LLVMRet)
    build_return (self, user);
  else if (touches_untyped (self, user)
           || !(build_arithmetic (self, user, opcode) || build_memory_operation (self, user, opcode)
                || build_vector_operation (self, user, opcode)
                || build_member_access (self, user, opcode) || build_branch (self, user, opcode)))
    build_opaque (self, user, name_opaque (opcode), TRUE);
}
