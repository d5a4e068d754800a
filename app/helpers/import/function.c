/* Walks a function's blocks, and prints the dump of each. */
#include <stdio.h>

#include "app/helpers/import/builder.h"
#include "core/base/error.h"
#include "core/dag/dump.h"
#include "core/dag/verify.h"

#define FOR_EACH_BLOCK(block, function)                                                            \
  for (LLVMBasicBlockRef block = LLVMGetFirstBasicBlock (function); block;                         \
       block = LLVMGetNextBasicBlock (block))
#define FOR_EACH_INSTRUCTION(instruction, block)                                                   \
  for (LLVMValueRef instruction = LLVMGetFirstInstruction (block); instruction;                    \
       instruction = LLVMGetNextInstruction (instruction))

static void
number (Builder *self, LLVMValueRef value)
{
  gsize length = 0;
  LLVMGetValueName2 (value, &length);
  if (length == 0 && LLVMGetTypeKind (LLVMTypeOf (value)) != LLVMVoidTypeKind)
    g_hash_table_insert (self->numbers, value,
                         GUINT_TO_POINTER (g_hash_table_size (self->numbers)));
}

static void
survey (Builder *self)
{
  for (LLVMValueRef argument = LLVMGetFirstParam (self->function); argument;
       argument = LLVMGetNextParam (argument))
    number (self, argument);
  FOR_EACH_BLOCK (block, self->function)
  {
    number (self, LLVMBasicBlockAsValue (block));
    FOR_EACH_INSTRUCTION (instruction, block)
    number (self, instruction);
  }
  FOR_EACH_INSTRUCTION (instruction, LLVMGetEntryBasicBlock (self->function))
  if (LLVMIsAAllocaInst (instruction) && LLVMIsAConstantInt (LLVMGetOperand (instruction, 0)))
    g_hash_table_insert (self->slots, instruction,
                         GUINT_TO_POINTER (g_hash_table_size (self->slots)));
}

static gboolean
is_used_elsewhere (const Builder *self, LLVMValueRef value)
{
  for (LLVMUseRef use = LLVMGetFirstUse (value); use; use = LLVMGetNextUse (use))
    if (LLVMIsAPHINode (LLVMGetUser (use))
        || LLVMGetInstructionParent (LLVMGetUser (use)) != self->block)
      return TRUE;
  return FALSE;
}

/* An argument that is no more than its incoming register needs no second one. */
static void
export_arguments (Builder *self)
{
  for (LLVMValueRef argument = LLVMGetFirstParam (self->function); argument;
       argument = LLVMGetNextParam (argument))
    if (is_used_elsewhere (self, argument) && !g_hash_table_contains (self->registers, argument))
      register_export (self, argument);
}

static void
feed_phis_of (Builder *self, LLVMBasicBlockRef successor, GHashTable *done)
{
  for (LLVMValueRef phi = LLVMGetFirstInstruction (successor); LLVMIsAPHINode (phi);
       phi = LLVMGetNextInstruction (phi))
    for (guint i = 0; i < LLVMCountIncoming (phi); i++)
      {
        LLVMValueRef value =
            LLVMGetIncomingBlock (phi, i) == self->block ? LLVMGetIncomingValue (phi, i) : NULL;
        if (value && (LLVMIsAConstant (value) || g_hash_table_contains (self->slots, value))
            && g_hash_table_add (done, value))
          register_copy (self, value);
      }
}

/* Phis stay outside the DAGs. They read registers, so constants and stack slots are put into some.
 */
static void
feed_phis (Builder *self, LLVMValueRef terminator)
{
  g_autoptr (GHashTable) done = g_hash_table_new (NULL, NULL);
  for (guint i = 0; i < LLVMGetNumSuccessors (terminator); i++)
    if (g_hash_table_add (done, LLVMGetSuccessor (terminator, i)))
      feed_phis_of (self, LLVMGetSuccessor (terminator, i), done);
}

static void
build_block (Builder *self)
{
  self->location = NULL;
  self->root = ds_node_value (
      node_named (self, "EntryToken", "", TYPES (DS_TYPE_CHAIN, DS_TYPE_GLUE), NULL, 0), 0);
  if (self->block == LLVMGetEntryBasicBlock (self->function))
    {
      build_arguments (self);
      export_arguments (self);
    }
  FOR_EACH_INSTRUCTION (instruction, self->block)
  {
    if (LLVMIsAPHINode (instruction) || g_hash_table_contains (self->slots, instruction))
      continue;
    self->location = location_of (instruction);
    if (LLVMIsATerminatorInst (instruction))
      feed_phis (self, instruction);
    build_instruction (self, instruction, LLVMGetInstructionOpcode (instruction));
    if (is_used_elsewhere (self, instruction))
      register_export (self, instruction);
    if (LLVMIsAInvokeInst (instruction))
      build_jump (self, LLVMGetNormalDest (instruction));
  }
  ds_dag_set_root (self->dag, chain_for_exit (self).node);
}

/* LLVM keeps dead nodes until its combiner starts. They would only clutter the first picture. */
static void
remove_dead_nodes (DsDag *dag)
{
  g_autoptr (GPtrArray) nodes = ds_dag_list (dag);
  for (guint i = nodes->len; i-- > 0;)
    if (!((const DsNode *) nodes->pdata[i])->deleted)
      ds_dag_prune (dag, nodes->pdata[i]);
}

static gboolean
print_block (Builder *self, guint index, GError **error)
{
  g_autoptr (DsDag) dag = ds_dag_new ();
  self->dag = dag;
  build_block (self);
  remove_dead_nodes (dag);
  g_hash_table_remove_all (self->values);
  g_array_set_size (self->pending_loads, 0);
  self->dag = NULL;

  g_autofree char *function = name_for_title (self->function);
  g_autofree char *block = name_for_title (LLVMBasicBlockAsValue (self->block));
  if (!ds_dag_verify (dag, NULL, error))
    {
      g_prefix_error (error, "dagscope built a faulty DAG for '%s:%s': ", function, block);
      return FALSE;
    }
  g_autofree char *dump = ds_dump_to_string (dag);
  printf ("Initial selection DAG: %%bb.%u '%s:%s'\n%s\n", index, function, block, dump);
  return TRUE;
}

gboolean
function_print (LLVMValueRef function, const DsTarget *target, GError **error)
{
  g_autoptr (GHashTable) numbers = g_hash_table_new (NULL, NULL);
  g_autoptr (GHashTable) slots = g_hash_table_new (NULL, NULL);
  g_autoptr (GHashTable) registers = g_hash_table_new (NULL, NULL);
  g_autoptr (GHashTable) facts = g_hash_table_new (NULL, NULL);
  g_autoptr (GHashTable) values =
      g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_array_unref);
  g_autoptr (GArray) pending_loads = values_new ();
  g_autoptr (GArray) pending_exports = values_new ();
  LLVMTargetDataRef layout = LLVMGetModuleDataLayout (LLVMGetGlobalParent (function));
  Builder builder = { .target = target,
                      .convention = convention_get (target),
                      .layout = layout,
                      .pointer = ds_type_integer (8 * LLVMPointerSize (layout)),
                      .function = function,
                      .numbers = numbers,
                      .slots = slots,
                      .registers = registers,
                      .facts = facts,
                      .values = values,
                      .pending_loads = pending_loads,
                      .pending_exports = pending_exports };
  survey (&builder);

  guint index = 0;
  FOR_EACH_BLOCK (block, function)
  {
    builder.block = block;
    if (!print_block (&builder, index++, error))
      return FALSE;
  }
  return TRUE;
}
