/* Intrinsics. Those that the combiner knows become their nodes, and the others opaque ones. */
#include "app/helpers/import/builder.h"

#include "core/base/intern.h"

typedef void (*BuildFunc) (Builder *self, LLVMValueRef call, DsOpcode op);

#define MAX_ARGUMENTS 4

static guint
get_arguments (Builder *self, LLVMValueRef call, DsValue *arguments)
{
  guint count = MIN (LLVMGetNumArgOperands (call), MAX_ARGUMENTS);
  for (guint i = 0; i < count; i++)
    arguments[i] = operand_get (self, call, i);
  return count;
}

static void
build_nothing (Builder *self, LLVMValueRef call, DsOpcode op)
{
}

static void
build_first (Builder *self, LLVMValueRef call, DsOpcode op)
{
  DsValue first = operand_get (self, call, 0);
  value_set (self, call,
             op == DS_OP_UNKNOWN ? first : node_typed (self, op, ds_value_type (first), &first, 1));
}

static void
build_plain (Builder *self, LLVMValueRef call, DsOpcode op)
{
  DsValue arguments[MAX_ARGUMENTS];
  guint count = get_arguments (self, call, arguments);
  value_set (
      self, call,
      node_make (self, ds_form_get (op, type_of (self, call)), flags_of (call), arguments, count));
}

static void
build_count (Builder *self, LLVMValueRef call, DsOpcode op)
{
  DsOpcode careless = op == DS_OP_CTLZ ? DS_OP_CTLZ_ZERO_UNDEF : DS_OP_CTTZ_ZERO_UNDEF;
  build_first (self, call, LLVMIsNull (LLVMGetOperand (call, 1)) ? op : careless);
}

static void
build_funnel (Builder *self, LLVMValueRef call, DsOpcode op)
{
  if (!ds_value_equal (operand_get (self, call, 0), operand_get (self, call, 1)))
    build_plain (self, call, op);
  else
    value_set (self, call,
               node_binary (self, op == DS_OP_FSHL ? DS_OP_ROTL : DS_OP_ROTR, 0,
                            operand_get (self, call, 0), operand_get (self, call, 2)));
}

static void
build_multiply_add (Builder *self, LLVMValueRef call, DsOpcode op)
{
  if (ds_target_is_legal (self->target, op, type_of (self, call)))
    {
      build_plain (self, call, op);
      return;
    }
  DsValue arguments[MAX_ARGUMENTS] = { DS_NO_VALUE };
  get_arguments (self, call, arguments);
  DsValue product = node_binary (self, DS_OP_FMUL, flags_of (call), arguments[0], arguments[1]);
  value_set (self, call, node_binary (self, DS_OP_FADD, flags_of (call), product, arguments[2]));
}

static void
build_overflow (Builder *self, LLVMValueRef call, DsOpcode op)
{
  DsValue arguments[MAX_ARGUMENTS];
  guint count = get_arguments (self, call, arguments);
  DsType type = type_of (self, LLVMGetOperand (call, 0));
  const DsNode *node =
      node_make (self,
                 ds_form_get_multiple (op, TYPES (type, ds_type_with_element (type, DS_TYPE_I1))),
                 0, arguments, count)
          .node;
  value_set_members (self, call,
                     g_array_append_vals (
                         values_new (), VALUES (ds_node_value (node, 0), ds_node_value (node, 1))));
}

/* Only a whole static slot has a marker. */
static void
build_lifetime (Builder *self, LLVMValueRef call, DsOpcode op)
{
  LLVMValueRef object = LLVMGetOperand (call, LLVMGetNumArgOperands (call) - 1);
  gpointer slot = NULL;
  gint64 size = -1;
  if (!g_hash_table_lookup_extended (self->slots, object, NULL, &slot))
    return;
  constant_get_integer (LLVMGetOperand (call, 0), &size);
  g_autofree char *range =
      size < 0 ? g_strdup ("") : g_strdup_printf ("<0 to %" G_GINT64_FORMAT ">", size);
  DsValue index =
      leaf_valued (self, DS_OP_TARGET_FRAME_INDEX, self->pointer, GPOINTER_TO_UINT (slot));
  self->root = ds_node_value (node_named (self, ds_opcode_name (op), range, TYPES (DS_TYPE_CHAIN),
                                          VALUES (chain_for_write (self), index)),
                              0);
}

/* Fills in the base, the vector of indices and the scale of a gather or scatter. */
static void
split_addresses (Builder *self, LLVMValueRef pointers, DsType element, DsValue *parts)
{
  gboolean is_uniform = LLVMIsAGetElementPtrInst (pointers)
                        && LLVMGetInstructionParent (pointers) == self->block
                        && LLVMGetNumOperands (pointers) == 2
                        && !ds_type_is_vector (type_of (self, LLVMGetOperand (pointers, 0)))
                        && type_convert (self, LLVMGetGEPSourceElementType (pointers)) == element;
  parts[0] = is_uniform ? operand_get (self, pointers, 0) : constant_of (self, self->pointer, 0);
  parts[1] =
      VALUE_AT (value_get_members (self, is_uniform ? LLVMGetOperand (pointers, 1) : pointers), 0);
  parts[2] = leaf_valued (
      self, DS_OP_TARGET_CONSTANT, self->pointer,
      is_uniform ? LLVMABISizeOfType (self->layout, LLVMGetGEPSourceElementType (pointers)) : 1);
}

/* Reads take (pointer, alignment, mask, other lanes), and writes (value, pointer, alignment, mask).
 */
static void
build_masked (Builder *self, LLVMValueRef call, DsOpcode op)
{
  guint writes = ds_opcode_is (op, DS_TRAIT_WRITES) ? 1 : 0;
  gboolean scatters = op == DS_OP_MASKED_GATHER || op == DS_OP_MASKED_SCATTER;
  LLVMValueRef pointer = LLVMGetOperand (call, writes);
  DsValue data = operand_get (self, call, writes ? 0 : 3);
  DsValue mask = operand_get (self, call, 2 + writes);
  DsType type = ds_value_type (data);
  DsMemory memory = memory_describe (self, scatters ? NULL : pointer, type,
                                     LLVMConstIntGetZExtValue (LLVMGetOperand (call, 1 + writes)));
  memory.is_store = (gboolean) writes;
  memory.bits = 0;

  DsValue operands[6] = { writes ? chain_for_write (self) : self->root, data, mask };
  if (scatters)
    {
      split_addresses (self, pointer, ds_type_element (type), &operands[3]);
      memory.mode = ds_intern (operands[5].node->form->value > 1 ? ", signed scaled offset"
                                                                 : ", signed unscaled offset");
    }
  else
    {
      operands[1 + writes] = operand_get (self, call, writes);
      operands[2 + writes] = leaf_undef (self, ds_value_type (operands[1 + writes]));
      operands[3 + writes] = mask;
      operands[writes ? 1 : 4] = data;
    }
  const DsType types[] = { type, DS_TYPE_CHAIN };
  const DsNode *node =
      node_make (self, ds_form_get_memory (op, types + writes, 2 - writes, &memory), 0, operands,
                 scatters ? 6 : 5)
          .node;
  if (writes)
    self->root = ds_node_value (node, 0);
  else
    {
      values_add (self->pending_loads, ds_node_value (node, 1));
      value_set (self, call, ds_node_value (node, 0));
    }
}

static const struct
{
  const char *name;
  BuildFunc build;
  DsOpcode op;
} intrinsics[] = {
  { "abs", build_first, DS_OP_ABS },
  { "assume", build_nothing },
  { "bitreverse", build_plain, DS_OP_BITREVERSE },
  { "bswap", build_plain, DS_OP_BSWAP },
  { "ceil", build_plain, DS_OP_FCEIL },
  { "copysign", build_plain, DS_OP_FCOPYSIGN },
  { "ctlz", build_count, DS_OP_CTLZ },
  { "ctpop", build_plain, DS_OP_CTPOP },
  { "cttz", build_count, DS_OP_CTTZ },
  { "dbg.assign", build_nothing },
  { "dbg.declare", build_nothing },
  { "dbg.label", build_nothing },
  { "dbg.value", build_nothing },
  { "donothing", build_nothing },
  { "expect", build_first },
  { "experimental.noalias.scope.decl", build_nothing },
  { "fabs", build_plain, DS_OP_FABS },
  { "floor", build_plain, DS_OP_FFLOOR },
  { "fma", build_plain, DS_OP_FMA },
  { "fmuladd", build_multiply_add, DS_OP_FMA },
  { "fshl", build_funnel, DS_OP_FSHL },
  { "fshr", build_funnel, DS_OP_FSHR },
  { "lifetime.end", build_lifetime, DS_OP_LIFETIME_END },
  { "lifetime.start", build_lifetime, DS_OP_LIFETIME_START },
  { "masked.gather", build_masked, DS_OP_MASKED_GATHER },
  { "masked.load", build_masked, DS_OP_MASKED_LOAD },
  { "masked.scatter", build_masked, DS_OP_MASKED_SCATTER },
  { "masked.store", build_masked, DS_OP_MASKED_STORE },
  { "maxnum", build_plain, DS_OP_FMAXNUM },
  { "minnum", build_plain, DS_OP_FMINNUM },
  { "sadd.sat", build_plain, DS_OP_SADDSAT },
  { "sadd.with.overflow", build_overflow, DS_OP_SADDO },
  { "smax", build_plain, DS_OP_SMAX },
  { "smin", build_plain, DS_OP_SMIN },
  { "smul.with.overflow", build_overflow, DS_OP_SMULO },
  { "sqrt", build_plain, DS_OP_FSQRT },
  { "ssub.sat", build_plain, DS_OP_SSUBSAT },
  { "ssub.with.overflow", build_overflow, DS_OP_SSUBO },
  { "threadlocal.address", build_first },
  { "trunc", build_plain, DS_OP_FTRUNC },
  { "uadd.sat", build_plain, DS_OP_UADDSAT },
  { "uadd.with.overflow", build_overflow, DS_OP_UADDO },
  { "umax", build_plain, DS_OP_UMAX },
  { "umin", build_plain, DS_OP_UMIN },
  { "umul.with.overflow", build_overflow, DS_OP_UMULO },
  { "usub.sat", build_plain, DS_OP_USUBSAT },
  { "usub.with.overflow", build_overflow, DS_OP_USUBO },
};

/* Returns: (transfer full): "llvm.ctpop" for llvm.ctpop.i32: the shortest name with the same id. */
static char *
get_base_name (LLVMValueRef callee)
{
  char *name = name_for_title (callee);
  for (char *dot; (dot = strrchr (name, '.'))
                  && LLVMLookupIntrinsicID (name, dot - name) == LLVMGetIntrinsicID (callee);)
    *dot = '\0';
  return name;
}

/* Whether the callee is memory(none), and sure to return. */
static gboolean
is_pure (LLVMValueRef callee)
{
  LLVMAttributeRef effects = attribute_find (callee, LLVMAttributeFunctionIndex, "memory");
  return effects && LLVMGetEnumAttributeValue (effects) == 0
         && attribute_find (callee, LLVMAttributeFunctionIndex, "willreturn");
}

void
build_intrinsic (Builder *self, LLVMValueRef call, LLVMValueRef callee)
{
  static const char *const copies[] = { "memcpy", "memmove", "memset", NULL };
  g_autofree char *full_name = get_base_name (callee);
  const char *name = full_name + strlen ("llvm.");
  for (guint i = 0; i < G_N_ELEMENTS (intrinsics); i++)
    if (strcmp (name, intrinsics[i].name) == 0)
      {
        intrinsics[i].build (self, call, intrinsics[i].op);
        return;
      }
  if (g_strv_contains (copies, name))
    build_block_copy (self, call, name);
  else
    build_opaque (self, call, full_name, !is_pure (callee));
}
