/* Branches and switches. LLVM gives each test of a switch a block of its own; here they follow each
 * other on the chain, so that one block of the IR stays one DAG. */
#include "app/helpers/import/builder.h"

#define MIN_TABLE_CASES 4
#define MAX_TABLE_SPARSENESS 10

/* Neighbouring cases that go to the same block. */
typedef struct
{
  gint64 low;
  gint64 high;
  LLVMBasicBlockRef block;
} Range;

static DsValue
name_block (Builder *self, LLVMBasicBlockRef block)
{
  g_autofree char *name = name_of (self, LLVMBasicBlockAsValue (block));
  return leaf_named (self, "BasicBlock", DS_TYPE_CHAIN, "<%s>", name);
}

static void
branch_if (Builder *self, DsValue condition, LLVMBasicBlockRef to)
{
  self->root = node_typed (self, DS_OP_BRCOND, DS_TYPE_CHAIN,
                           VALUES (chain_for_exit (self), condition, name_block (self, to)));
}

void
build_jump (Builder *self, LLVMBasicBlockRef to)
{
  self->root = node_typed (self, DS_OP_BR, DS_TYPE_CHAIN,
                           VALUES (chain_for_exit (self), name_block (self, to)));
}

/* The branch is turned round if that lets control fall into the next block. */
static void
build_fork (Builder *self, DsValue condition, LLVMBasicBlockRef yes, LLVMBasicBlockRef no)
{
  gboolean turned = yes == LLVMGetNextBasicBlock (self->block);
  branch_if (self,
             turned ? node_binary (self, DS_OP_XOR, 0, condition, constant_of (self, DS_TYPE_I1, 1))
                    : condition,
             turned ? no : yes);
  build_jump (self, turned ? yes : no);
}

static int
compare_ranges (gconstpointer a, gconstpointer b)
{
  return (((const Range *) a)->low > ((const Range *) b)->low)
         - (((const Range *) a)->low < ((const Range *) b)->low);
}

/* Operands: the value, the default, then a constant and a block for each case. */
static GArray *
list_ranges (LLVMValueRef instruction)
{
  GArray *ranges = g_array_new (FALSE, FALSE, sizeof (Range));
  for (guint i = 1; i < LLVMGetNumSuccessors (instruction); i++)
    {
      gint64 number = LLVMConstIntGetSExtValue (LLVMGetOperand (instruction, 2 * i));
      Range range = { number, number, LLVMGetSuccessor (instruction, i) };
      g_array_append_val (ranges, range);
    }
  g_array_sort (ranges, compare_ranges);

  guint kept = 0;
  for (guint i = 0; i < ranges->len; i++)
    {
      Range range = g_array_index (ranges, Range, i);
      Range *last = kept > 0 ? &g_array_index (ranges, Range, kept - 1) : NULL;
      if (last && last->block == range.block && last->high + 1 == range.low)
        last->high = range.high;
      else
        g_array_index (ranges, Range, kept++) = range;
    }
  return g_array_set_size (ranges, kept);
}

static DsValue
subtract_low (Builder *self, DsValue value, const Range *range)
{
  return node_binary (self, DS_OP_SUB, 0, value,
                      constant_of (self, ds_value_type (value), (DsWord) range->low));
}

static DsValue
test_range (Builder *self, DsValue value, const Range *range, DsCondition code)
{
  DsType type = ds_value_type (value);
  if (range->low == range->high)
    return node_setcc (self, 0, value, constant_of (self, type, (DsWord) range->low), DS_CC_EQ);
  return node_setcc (self, 0, subtract_low (self, value, range),
                     constant_of (self, type, (DsWord) range->high - (DsWord) range->low), code);
}

static void
build_table (Builder *self, DsValue value, const Range *whole)
{
  branch_if (self, test_range (self, value, whole, DS_CC_UGT), whole->block);
  DsValue index =
      node_resize (self, DS_OP_ZERO_EXTEND, self->pointer, subtract_low (self, value, whole));
  DsValue table = leaf_named (self, "JumpTable", self->pointer, "<0>");
  self->root = ds_node_value (
      node_named (self, "br_jt", "", TYPES (DS_TYPE_CHAIN), VALUES (self->root, table, index)), 0);
}

static void
build_switch (Builder *self, LLVMValueRef instruction, DsValue value)
{
  g_autoptr (GArray) ranges = list_ranges (instruction);
  LLVMBasicBlockRef otherwise = LLVMGetSwitchDefaultDest (instruction);
  if (ranges->len >= MIN_TABLE_CASES)
    {
      Range whole = { g_array_index (ranges, Range, 0).low,
                      g_array_index (ranges, Range, ranges->len - 1).high, otherwise };
      if (((guint64) whole.high - (guint64) whole.low) / MAX_TABLE_SPARSENESS
          < LLVMGetNumSuccessors (instruction) - 1)
        {
          build_table (self, value, &whole);
          return;
        }
    }
  for (guint i = 0; i < ranges->len; i++)
    branch_if (self, test_range (self, value, &g_array_index (ranges, Range, i), DS_CC_ULE),
               g_array_index (ranges, Range, i).block);
  build_jump (self, otherwise);
}

gboolean
build_branch (Builder *self, LLVMValueRef branch, LLVMOpcode opcode)
{
  if (opcode == LLVMSwitch && ds_value_bits (operand_get (self, branch, 0)) <= 64)
    build_switch (self, branch, operand_get (self, branch, 0));
  else if (opcode != LLVMBr)
    return opcode == LLVMUnreachable;
  else if (LLVMIsConditional (branch))
    build_fork (self, VALUE_AT (value_get_members (self, LLVMGetCondition (branch)), 0),
                LLVMGetSuccessor (branch, 0), LLVMGetSuccessor (branch, 1));
  else if (LLVMGetSuccessor (branch, 0) != LLVMGetNextBasicBlock (self->block))
    build_jump (self, LLVMGetSuccessor (branch, 0));
  return TRUE;
}
