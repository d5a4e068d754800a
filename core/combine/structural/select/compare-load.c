/* Comparisons that need only a part of what is loaded. */
#include "core/combine/combine.h"

#include "core/combine/structural/select/comparison.h"

static gboolean
compare_before_load_extends (DsPlan *plan, const DsNode *node)
{
  DsComparison test = ds_comparison_of (node);
  const DsNode *load = test.a.node;
  DsWord constant = 0;
  if (load->op != DS_OP_LOAD || test.a.result != 0
      || load->form->memory->extension < DS_EXTENSION_SIGN || plan->late
      || !ds_comparison_equals_constant (test, &constant))
    return FALSE;
  DsType narrow = ds_node_memory_type (load);
  DsWord low = constant & ds_word_mask (ds_type_bits (narrow));
  DsWord extended = load->form->memory->extension == DS_EXTENSION_SIGN
                        ? (DsWord) ds_word_signed (low, ds_type_bits (narrow))
                              & ds_word_mask (ds_value_bits (test.a))
                        : low;
  REQUIRE (extended == constant, "the constant does not fit the type in memory");
  REQUIRE_OF (load, ds_node_has_one_use (load), "the load has another user");
  REQUIRE (ds_target_is_desirable (plan->target, DS_OP_SETCC, narrow),
           "the target does not like to compare an %s", ds_type_name (narrow));
  return ds_comparison_replace (
      plan, node,
      (DsComparison){ ds_plan_unary (plan, DS_OP_TRUNCATE, narrow, test.a),
                      ds_plan_constant (plan, narrow, low), test.code });
}

/* Finds the smallest fast load that holds all of @mask. @shift is where it starts in the value. */
static gboolean
find_slice (const DsPlan *plan, const DsNode *load, DsWord mask, DsMemory *slice, guint *shift)
{
  guint bits = ds_type_bits (ds_node_memory_type (load));
  for (guint width = 8; width < bits; width *= 2)
    for (*shift = 0; *shift + width <= bits; *shift += 8)
      {
        gboolean fast = FALSE;
        if (mask & ~(ds_word_mask (width) << *shift))
          continue;
        *slice = ds_memory_slice (
            load->form->memory,
            (ds_target_is_big_endian (plan->target) ? bits - width - *shift : *shift) / 8,
            ds_type_integer (width));
        if (ds_target_allows_access (plan->target, ds_type_integer (width), ds_memory_align (slice),
                                     &fast)
            && fast)
          return TRUE;
      }
  return FALSE;
}

static gboolean
load_tested_bytes (DsPlan *plan, const DsNode *node)
{
  DsComparison test = ds_comparison_of (node);
  DsWord zero = 0;
  DsWord mask = 0;
  if (ds_value_op (test.a) != DS_OP_AND || plan->late
      || !ds_comparison_equals_constant (test, &zero) || zero != 0
      || !ds_value_get_constant (ds_value_operand (test.a, 1), &mask))
    return FALSE;
  DsValue loaded = ds_value_operand (test.a, 0);
  const DsNode *load = loaded.node;
  if (load->op != DS_OP_LOAD || load->form->memory->indexing
      || ds_type_bits (ds_node_memory_type (load)) % 8 != 0
      || ds_type_bits (ds_node_memory_type (load)) == 8)
    return FALSE;
  REQUIRE_OF (load, ds_value_has_one_use (test.a) && ds_node_has_one_use (load),
              "the load has another user");
  REQUIRE_OF (load, ds_memory_is_simple (load->form->memory),
              "the load is volatile or atomic, so it must keep its size");
  DsMemory slice;
  guint shift = 0;
  REQUIRE (find_slice (plan, load, mask, &slice, &shift),
           "no smaller load holds all the tested bits");
  DsType narrow = ds_type_integer ((guint) slice.bits);
  guint offset = (ds_target_is_big_endian (plan->target)
                      ? ds_type_bits (ds_node_memory_type (load)) - ds_type_bits (narrow) - shift
                      : shift)
                 / 8;
  DsValue base = ds_node_pointer (load);
  DsValue pointer = ds_plan_flagged (plan, DS_OP_ADD, DS_FLAG_NUW, base,
                                     ds_plan_constant (plan, ds_value_type (base), offset));
  DsValue part =
      ds_node_value (ds_plan_load (plan, narrow, ds_node_chain_in (load), pointer, &slice), 0);
  return ds_comparison_replace (
      plan, node,
      (DsComparison){ ds_plan_immediate (plan, DS_OP_AND, part, mask >> shift),
                      ds_plan_constant (plan, narrow, 0), test.code });
}

/* load-tested-bytes comes before the rules that would turn its and into something else. */
static const DsCombine combines[] = {
  { "compare-before-load-extends",
    "The constant fits the type in memory, so the loaded value need not be extended to be "
    "compared.",
    "SimplifySetCC visitSETCC", DS_COMPARING, compare_before_load_extends },
  { "load-tested-bytes", "Only the bytes that hold the tested bits are loaded.",
    "SimplifySetCC visitSETCC", DS_COMPARING, load_tested_bytes, -1 },
};

DS_DEFINE_FAMILY (compare_load, "select/compare-load", "Comparisons of loads");
