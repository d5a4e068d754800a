/* How a machine gets what comes from outside its DAG. */
#include "core/check/run/machine.h"

#include "core/base/intern.h"
#include "core/check/run/interpreter.h"

#define MAX_HINT_DEPTH 3
#define MAX_HINT_USES 16

DsBits
ds_machine_draw (DsMachine *self, const DsSymbol *symbol, const DsBits *arguments,
                 guint n_arguments)
{
  gboolean computes = self->setup.inputs && symbol->kind != DS_SYMBOL_OLD_CHOICE;
  for (guint i = 0; i < n_arguments; i++)
    computes &= !arguments[i].term;
  if (!computes)
    return ds_formula_call (self->setup.formula, symbol, arguments, n_arguments);
  /* Only these have hints, which the two DAGs may give differently. */
  gboolean has_hints = symbol->kind == DS_SYMBOL_INPUT || symbol->kind == DS_SYMBOL_OBJECT;
  return ds_bits_constant (
      symbol->width, has_hints
                         ? ds_inputs_take (self->setup.inputs, symbol, arguments, n_arguments)
                         : ds_inputs_get (self->setup.inputs, symbol, arguments, n_arguments));
}

static void
add_hints_from_users (DsSymbol *symbol, DsValue value, guint depth)
{
  guint n_uses = 0;
  DS_FOR_EACH_USE (use, value.node)
    {
      const DsNode *user = use->user;
      if (depth > MAX_HINT_DEPTH || n_uses++ > MAX_HINT_USES)
        return;
      if (use->value.result != value.result)
        continue;
      if (user->form->memory && ds_value_equal (ds_node_pointer (user), value))
        symbol->is_pointer |= symbol->width >= 32;
      if (user->op == DS_OP_ASSERT_ZEXT || user->op == DS_OP_ASSERT_SEXT)
        {
          guint *from = user->op == DS_OP_ASSERT_ZEXT ? &symbol->zero_extended_from
                                                      : &symbol->sign_extended_from;
          *from = MIN (*from - 1,
                       ds_type_lane_bits (ds_value_get_named_type (ds_node_operand (user, 1))) - 1)
                  + 1;
        }
      if (ds_opcode_is (user->op, DS_TRAIT_ASSERTS) || user->op == DS_OP_TRUNCATE
          || (user->op == DS_OP_ADD && ds_use_index (use) == 0))
        add_hints_from_users (symbol, ds_node_value (user, 0), depth + 1);
    }
}

void
ds_symbol_add_hints (DsSymbol *symbol, DsType type, DsValue value)
{
  symbol->is_float = ds_type_is_float (type);
  if (value.node)
    add_hints_from_users (symbol, value, 0);
  if (symbol->zero_extended_from || symbol->sign_extended_from)
    symbol->is_pointer = FALSE;
}

static void
note_taken (GArray *taken, const DsInputValue *input)
{
  for (guint i = 0; i < taken->len; i++)
    if (g_array_index (taken, DsInputValue, i).name == input->name)
      return;
  g_array_append_vals (taken, input, 1);
}

void
ds_machine_draw_input (DsMachine *self, const char *name, DsSymbolKind kind, DsValue value,
                       DsDatum *datum)
{
  DsSymbol symbol = { 0, kind, datum->lanes[0].bits.width, .is_pointer = kind == DS_SYMBOL_OBJECT };
  ds_symbol_add_hints (&symbol, datum->type, value);
  guint n_lanes = ds_machine_count_lanes (datum->type);
  for (guint lane = 0; lane < n_lanes; lane++)
    {
      g_autofree char *lane_name = n_lanes > 1 ? g_strdup_printf ("%s[%u]", name, lane) : NULL;
      symbol.key = ds_key_mix_text (0, lane_name ? lane_name : name);
      DsBits bits = datum->lanes[lane].bits = ds_machine_draw (self, &symbol, NULL, 0);
      if (self->setup.taken && ds_datum_supports (datum->type))
        note_taken (self->setup.taken,
                    &(DsInputValue){ ds_intern (lane_name ? lane_name : name),
                                     ds_type_element (datum->type), bits.value });
    }
}
