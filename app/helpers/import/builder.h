/* Builds the DAG of each basic block, as LLVM's SelectionDAGBuilder does.
 *
 * An IR value is a list of DAG values, its "members": one for a scalar or a vector, and one for
 * each scalar in a struct or an array. What a DAG has no type for is a single Untyped member, which
 * only opaque nodes make and use. */
#pragma once

#include <llvm-c/Core.h>
#include <llvm-c/Target.h>

#include "app/helpers/import/convention.h"
#include "core/dag/dag.h"

typedef struct
{
  const DsTarget *target;
  const Convention *convention;
  LLVMTargetDataRef layout;
  DsType pointer;

  /* Of the function. */
  LLVMValueRef function;
  GHashTable *numbers; /* Unnamed values and blocks, to the number that the IR's text gives them. */
  GHashTable *slots;   /* Static allocas, to their frame index. */
  GHashTable *registers; /* Values that cross blocks, to their first virtual register. */
  GHashTable *facts;     /* Virtual registers, to what is known of their top bits. */
  guint n_registers;

  /* Of the block. */
  LLVMBasicBlockRef block;
  DsDag *dag;
  GHashTable *values; /* IR values, to a GArray of their members. */
  DsValue root;
  GArray *pending_loads;   /* Chains that the next write must wait for. */
  GArray *pending_exports; /* Chains that the end of the block must wait for. */
  const char *location;
} Builder;

/* A member's type, and its place in memory. */
typedef struct
{
  DsType type;
  guint64 offset;
} Member;

#define VALUE_AT(array, index) g_array_index (array, DsValue, index)
#define MEMBER_AT(array, index) g_array_index (array, Member, index)
/* A list of operands, then their number. */
#define VALUES(...)                                                                                \
  (DsValue[]){ __VA_ARGS__ }, sizeof ((DsValue[]){ __VA_ARGS__ }) / sizeof (DsValue)
#define TYPES(...) (DsType[]){ __VA_ARGS__ }, sizeof ((DsType[]){ __VA_ARGS__ }) / sizeof (DsType)

static inline GArray *
values_new (void)
{
  return g_array_new (FALSE, FALSE, sizeof (DsValue));
}

static inline void
values_add (GArray *values, DsValue value)
{
  g_array_append_val (values, value);
}

/* function.c */
gboolean function_print (LLVMValueRef function, const DsTarget *target, GError **error);

/* names.c. Names are escaped so that they cannot break a dump. All return (transfer full). */
char *name_of (const Builder *self, LLVMValueRef value);
char *name_for_title (LLVMValueRef value);
/* Returns: (transfer none) (nullable): "f.c:3:10". */
const char *location_of (LLVMValueRef instruction);

/* types.c */
/* Of a scalar or a vector. Any other type is Untyped. */
DsType type_convert (const Builder *self, LLVMTypeRef type);
DsType type_of (const Builder *self, LLVMValueRef value);
/* Returns: (transfer full): its Member. */
GArray *type_list_members (const Builder *self, LLVMTypeRef type);
gboolean type_is_untyped (const Builder *self, LLVMTypeRef type);

/* nodes.c. Nodes are folded as LLVM's getNode does, and get the current location. */
DsValue node_make (Builder *self, const DsForm *form, DsFlags flags, const DsValue *operands,
                   guint n_operands);
DsValue node_typed (Builder *self, DsOpcode op, DsType type, const DsValue *operands,
                    guint n_operands);
DsValue node_binary (Builder *self, DsOpcode op, DsFlags flags, DsValue a, DsValue b);
DsValue node_resize (Builder *self, DsOpcode extension, DsType type, DsValue value);
DsValue node_setcc (Builder *self, DsFlags flags, DsValue a, DsValue b, DsCondition code);
DsValue node_splat (Builder *self, DsType type, DsValue lane);
/* Promises that @value is extended from @bits bits. @op is AssertZext or AssertSext. */
DsValue node_assert (Builder *self, DsOpcode op, DsValue value, guint bits);
/* A node by the name that it prints as. */
const DsNode *node_named (Builder *self, const char *name, const char *detail, const DsType *types,
                          guint n_types, const DsValue *operands, guint n_operands);
DsValue leaf_named (Builder *self, const char *name, DsType type, const char *format, ...)
    G_GNUC_PRINTF (4, 5);
DsValue leaf_valued (Builder *self, DsOpcode op, DsType type, DsWord value);
DsValue leaf_undef (Builder *self, DsType type);
/* A splat, if @type is a vector. */
DsValue constant_of (Builder *self, DsType type, DsWord value);
DsValue chain_entry (const Builder *self);
DsValue chain_join (Builder *self, const GArray *chains);
/* The chain for a write, which follows all earlier reads. */
DsValue chain_for_write (Builder *self);
/* The chain for a branch, which follows all copies for other blocks. */
DsValue chain_for_exit (Builder *self);

/* instruction.c */
/* Returns: (transfer none): the members of @value, which may come from another block. */
const GArray *value_get_members (Builder *self, LLVMValueRef value);
/* The only member of an operand. */
DsValue operand_get (Builder *self, LLVMValueRef user, guint index);
void value_set (Builder *self, LLVMValueRef value, DsValue member);
/* Takes over @members. */
void value_set_members (Builder *self, LLVMValueRef value, GArray *members);
/* @user is an instruction or a constant expression. */
void build_instruction (Builder *self, LLVMValueRef user, LLVMOpcode opcode);
/* A node named @name that takes all of @user's operands. With @effects it is on the chain. */
void build_opaque (Builder *self, LLVMValueRef user, const char *name, gboolean effects);

/* constants.c */
void build_constant (Builder *self, LLVMValueRef constant);
/* Whether @value is an integer constant of at most 64 bits. */
gboolean constant_get_integer (LLVMValueRef value, gint64 *number);

/* registers.c */
/* Appends @value in the types of registers: extended to at least @least_bits, or cut in two. */
void parts_split (Builder *self, DsValue value, guint least_bits, DsOpcode extension,
                  GArray *parts);
/* How many parts that gives, and their type. */
guint parts_count (const Builder *self, DsType type, guint least_bits, DsType *part);
/* The reverse. @extension says what is known of the bits above. */
DsValue parts_join (Builder *self, const DsValue *parts, guint n_parts, DsType type,
                    DsOpcode extension);
DsValue register_read (Builder *self, DsValue chain, DsType type, guint number);
/* Makes @value available to later blocks. */
void register_export (Builder *self, LLVMValueRef value);
/* Copies @value to new registers, for a phi. */
void register_copy (Builder *self, LLVMValueRef value);
void register_import (Builder *self, LLVMValueRef value);

/* arithmetic.c. Each returns FALSE for an opcode that is not its own. */
DsFlags flags_of (LLVMValueRef user);
gboolean build_arithmetic (Builder *self, LLVMValueRef user, LLVMOpcode opcode);
/* vectors.c */
gboolean build_vector_operation (Builder *self, LLVMValueRef user, LLVMOpcode opcode);
/* control.c */
gboolean build_branch (Builder *self, LLVMValueRef branch, LLVMOpcode opcode);
void build_jump (Builder *self, LLVMBasicBlockRef to);
/* memory.c */
gboolean build_memory_operation (Builder *self, LLVMValueRef user, LLVMOpcode opcode);
/* The operand for an access of @type at @pointer, which may be NULL. */
DsMemory memory_describe (const Builder *self, LLVMValueRef pointer, DsType type, guint64 align);
DsValue memory_offset (Builder *self, DsValue base, gint64 offset, DsFlags flags);
const DsNode *memory_load (Builder *self, DsType type, DsValue chain, DsValue pointer,
                           DsMemory memory);
DsValue memory_store (Builder *self, DsValue chain, DsValue value, DsValue pointer,
                      DsMemory memory);

/* calls.c */
void build_arguments (Builder *self);
void build_call (Builder *self, LLVMValueRef call);
void build_library_call (Builder *self, const char *name, const DsValue *arguments,
                         guint n_arguments);
void build_return (Builder *self, LLVMValueRef instruction);
/* Returns: (nullable): the attribute @name of a call or a function, at @index. */
LLVMAttributeRef attribute_find (LLVMValueRef holder, LLVMAttributeIndex index, const char *name);

/* intrinsics.c */
void build_intrinsic (Builder *self, LLVMValueRef call, LLVMValueRef callee);
/* copies.c. @name is "memcpy", "memmove" or "memset". */
void build_block_copy (Builder *self, LLVMValueRef call, const char *name);
