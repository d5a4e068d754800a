/* How a machine gets what comes from outside its DAG. */
#include "core/check/run/machine.h"

#include "core/base/intern.h"
#include "core/check/run/interpreter.h"

#define MAX_HINT_DEPTH 3
#define MAX_HINT_USES 16
#define STACK_ALIGNMENT 16
#define LAST_PAGE 4096

DsBits
ds_machine_draw (DsMachine *self, const DsSymbol *symbol, const DsBits *arguments,
                 guint n_arguments)
{
  gboolean computes = self->setup.inputs && symbol->kind != DS_SYMBOL_OLD_CHOICE
                      && !(self->setup.doubts && symbol->kind == DS_SYMBOL_OPAQUE);
  if (self->setup.doubts && symbol->kind == DS_SYMBOL_FAULT)
    return ds_bits_truth (FALSE);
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
        note_taken (self->setup.taken, &(DsInputValue){ ds_intern (lane_name ? lane_name : name),
                                                        ds_type_element (datum->type), bits.value,
                                                        symbol.is_pointer });
    }
}

/* Returns: (nullable): the last event before @read that may have set its register. */
static const DsMember *
find_writer (const DsRoster *roster, const DsMember *read)
{
  const char *name = ds_node_name_register (read->node);
  gboolean is_glued = read->node->n_operands > 2;
  const DsMember *writer = name[0] != '%' || is_glued ? read->barrier : NULL;
  for (guint i = 0; g_hash_table_contains (roster->written, name) && i < roster->events->len; i++)
    {
      const DsMember *event = roster->events->pdata[i];
      if (event->node->op == DS_OP_COPY_TO_REG && ds_member_precedes (event, read)
          && ds_node_name_register (event->node) == name
          && !(writer && ds_member_precedes (event, writer)))
        writer = event;
    }
  return writer;
}

char *
ds_roster_name_input (const DsRoster *self, const DsMember *input)
{
  if (input->node->op == DS_OP_PLACEHOLDER)
    return g_strdup_printf ("t%u", input->node->id);
  const DsMember *writer = find_writer (self, input);
  const char *name = ds_node_name_register (input->node);
  return writer ? g_strdup_printf ("%s after t%u", name, writer->name & DS_MAX_ID)
                : g_strdup (name);
}

static gboolean
is_zero_register (const DsPremises *premises, const char *name)
{
  static const char *const names[] = { "$xzr", "$wzr", "$zero", "$zero8", "$zero_64", NULL };
  return g_strv_contains (names, name)
         || (strcmp (name, "$x0") == 0 && ds_premises_are_for (premises, "RISCV"));
}

void
ds_machine_read_register (DsMachine *self, DsDatum *datum)
{
  const char *name = datum->leaf->detail + strspn (datum->leaf->detail, " ");
  g_autofree char *own = g_strconcat ("Register ", name, NULL);
  if (!is_zero_register (ds_machine_get_premises (self), name))
    ds_machine_draw_input (self, own, DS_SYMBOL_OBJECT, DS_NO_VALUE, datum);
}

static DsBits
apply_fact (DsBits bits, const DsBitsFact *fact)
{
  guint sign_bits = CLAMP (fact->sign_bits, 1, bits.width);
  bits = ds_bits_sext (ds_bits_extract (bits, 0, bits.width + 1 - sign_bits), bits.width);
  return ds_bits_with (DS_BITS_OR, ds_bits_with (DS_BITS_AND, bits, ~fact->zeros), fact->ones);
}

DsBits
ds_bits_break_fact (DsBits bits, const DsBitsFact *fact)
{
  return ds_bits_ne (bits, apply_fact (bits, fact));
}

void
ds_machine_run_input (DsMachine *self, const DsMember *member, DsDatum *results)
{
  const DsNode *node = member->node;
  const DsPremises *premises = ds_machine_get_premises (self);
  if (node->op == DS_OP_COPY_FROM_REG && is_zero_register (premises, ds_node_name_register (node)))
    return;
  g_autofree char *name = ds_roster_name_input (self->setup.roster, member);
  for (guint i = 0; i < node->form->n_types; i++)
    {
      g_autofree char *own = i > 0 ? g_strdup_printf ("%s:%u", name, i) : NULL;
      if (!ds_type_is_token (results[i].type))
        ds_machine_draw_input (self, own ? own : name, DS_SYMBOL_INPUT, ds_node_value (node, i),
                               &results[i]);
    }
  const DsBitsFact *fact = ds_facts_find_bits (premises->facts, name);
  if (fact && ds_type_is_scalar_integer (results->type) && ds_datum_supports (results->type))
    results->lanes->bits = apply_fact (results->lanes->bits, fact);
  for (guint lane = 0; node->op == DS_OP_PLACEHOLDER && self->setup.loads_poison
                       && lane < ds_machine_count_lanes (results->type);
       lane++)
    results->lanes[lane].poison = ds_machine_draw (
        self, &(DsSymbol){ ds_key_mix (node->id, lane), DS_SYMBOL_POISON, 1 }, NULL, 0);
  if (self->setup.doubts)
    ds_machine_doubt_source (self, member, results);
}

DsBits
ds_machine_find_object (DsMachine *self, const DsForm *leaf)
{
  g_autofree char *name = ds_leaf_name_object (leaf);
  const DsObjectFact *fact = ds_facts_find_object (ds_machine_get_premises (self)->facts, name);
  gboolean is_fixed = fact && fact->is_fixed;
  DsLane address = ds_lane_of (ds_bits_constant (ds_type_lane_bits (leaf->types[0]), 0));
  ds_machine_draw_input (self, is_fixed ? "the stack" : name, DS_SYMBOL_OBJECT, DS_NO_VALUE,
                         &(DsDatum){ ds_type_element (leaf->types[0]), &address });
  if (fact)
    address.bits = ds_bits_with (DS_BITS_AND, address.bits,
                                 -(DsWord) (is_fixed ? STACK_ALIGNMENT : fact->align));
  /* No object wraps around the end of memory. */
  DsWord room = fact && !is_fixed ? MAX (fact->size, LAST_PAGE) : LAST_PAGE;
  DsBits fits = ds_bits_below (address.bits, ds_word_mask (address.bits.width) - room);
  if (ds_machine_get_premises (self)->is_llvm && address.bits.width >= 16
      && room < ds_word_mask (address.bits.width) && !ds_bits_is (fits, 1))
    g_array_append_val (self->truths, fits);
  return fact ? ds_bits_with (DS_BITS_ADD, address.bits, (DsWord) fact->offset) : address.bits;
}
