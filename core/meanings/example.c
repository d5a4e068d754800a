#include "core/meanings/example.h"

#include "core/base/key.h"
#include "core/meanings/builder.h"
#include "core/meanings/expansion.h"
#include "core/meanings/node.h"

#define MAX_RESULTS 4
/* (example TYPE NODE => VALUE ...) */
#define FIRST_VALUE 4

typedef struct
{
  DsScope scope; /* First, so that its callback finds the rest. */
  GPtrArray *storage;
} Scope;

static gboolean
expand_all (DsBuilder *builder, const DsSexp *text, const GPtrArray *order, GHashTable *reached)
{
  for (guint i = 0; i < order->len; i++)
    {
      const DsNode *node = order->pdata[i];
      const DsExpansion *expansion = ds_node_expand (node, builder->file.error);
      if (node->op == DS_OP_UNKNOWN && !expansion)
        return ds_rule_file_fail (&builder->file, text->line, "no definition of %s fits",
                                  node->form->name)
               != NULL;
      if (!ds_node_has_meaning (node))
        return ds_rule_file_fail (&builder->file, text->line, "an example cannot run this %s",
                                  node->form->name)
               != NULL;
      if (expansion && reached)
        g_hash_table_add (reached, (gpointer) expansion->definition);
    }
  return TRUE;
}

static void
append_lane (GString *out, DsLane lane)
{
  if (lane.poison.value)
    g_string_append (out, "poison");
  else
    ds_word_append_hex (out, lane.bits.value);
}

static gboolean
compare (DsBuilder *builder, const DsSexp *text, const DsDatum *found, const DsDatum *wanted)
{
  for (guint lane = 0; lane < ds_datum_lanes (found->type); lane++)
    {
      DsLane a = found->lanes[lane];
      DsLane b = wanted->lanes[lane];
      if (a.poison.value == b.poison.value && (a.poison.value || a.bits.value == b.bits.value))
        continue;
      g_autoptr (GString) cause = g_string_new (NULL);
      append_lane (cause, a);
      g_string_append (cause, ", and not ");
      append_lane (cause, b);
      return ds_rule_file_fail (&builder->file, text->line, "lane %u is %s", lane, cause->str)
             != NULL;
    }
  return TRUE;
}

static DsBits
guess (DsScope *scope, guint64 key, guint width, const DsBits *arguments, guint n_arguments)
{
  for (guint i = 0; i < n_arguments; i++)
    key = ds_key_mix (key, (guint64) arguments[i].value);
  return ds_bits_constant (width, key);
}

/* Each symbol is at one address, and every other leaf has one other value. */
static DsDatum
get_leaf (DsScope *scope, const DsForm *leaf)
{
  Scope *self = (Scope *) scope;
  guint flags;
  DsLane *lane = g_new (DsLane, 1);
  *lane = ds_lane_of (ds_bits_constant (ds_datum_width (leaf->types[0]),
                                        ds_leaf_get_symbol (leaf, &flags) ? 0x12345abc : 0x7654));
  g_ptr_array_add (self->storage, lane);
  return (DsDatum){ leaf->types[0], lane, leaf };
}

/* The root has the node's results, and then the values that they should be. */
static gboolean
run (DsBuilder *builder, const DsSexp *text, GHashTable *reached)
{
  const DsForm *form = ds_dag_get_root (builder->dag)->form;
  g_autoptr (GPtrArray) order = ds_dag_sort (builder->dag, TRUE);
  g_autoptr (GPtrArray) storage = g_ptr_array_new_with_free_func (g_free);
  DsDatum data[2 * MAX_RESULTS];
  for (guint i = 0; i < form->n_types; i++)
    {
      data[i] = (DsDatum){ form->types[i], g_new (DsLane, ds_datum_lanes (form->types[i])) };
      g_ptr_array_add (storage, data[i].lanes);
    }
  Scope self = { { .guess = guess, .get_leaf = get_leaf, .undefined = ds_bits_truth (FALSE) },
                 storage };
  if (!expand_all (builder, text, order, reached))
    return FALSE;
  if (!ds_nodes_run (&self.scope, builder->dag, order, NULL, data, NULL)
      || self.scope.undefined.value)
    return ds_rule_file_fail (&builder->file, text->line, "this example cannot be run") != NULL;
  for (guint i = 0; i < form->n_types / 2; i++)
    if (!compare (builder, text->items[FIRST_VALUE + i], &data[i], &data[form->n_types / 2 + i]))
      return FALSE;
  return TRUE;
}

static gboolean
build (DsBuilder *builder, const DsSexp *text)
{
  guint count = text->n_items - FIRST_VALUE;
  if (text->n_items <= FIRST_VALUE || count > MAX_RESULTS
      || !ds_sexp_is_word (text->items[FIRST_VALUE - 1], "=>"))
    return ds_rule_file_fail (&builder->file, text->line, "write (example TYPE NODE => VALUE ...)")
           != NULL;
  DsValue values[2 * MAX_RESULTS];
  DsType types[2 * MAX_RESULTS];
  builder->plain_type = ds_builder_build_type (builder, text->items[1]);
  for (guint i = 0; i < count; i++)
    {
      values[count + i] =
          ds_builder_build_value (builder, text->items[FIRST_VALUE + i], DS_TYPE_NONE).value;
      if (*builder->file.error)
        return FALSE;
      types[i] = types[count + i] = ds_value_type (values[count + i]);
    }
  const DsNode *node = ds_builder_build_defined (builder, text->items[2], types, count).value.node;
  for (guint i = 0; node && i < count; i++)
    values[i] = ds_node_value (node, i);
  if (node)
    ds_dag_set_root (builder->dag,
                     ds_dag_add (builder->dag,
                                 ds_form_get_multiple (DS_OP_MERGE_VALUES, types, 2 * count), 0,
                                 values, 2 * count, NULL));
  return node != NULL;
}

gboolean
ds_node_example_check (const DsNodeExample *self, GHashTable *reached, GError **error)
{
  GError *fault = NULL;
  g_autoptr (DsDag) dag = ds_dag_new ();
  DsBuilder builder = { { .name = self->file, .error = &fault }, dag };
  if (build (&builder, self->text) && run (&builder, self->text, reached))
    return TRUE;
  g_propagate_error (error, fault);
  return FALSE;
}

gboolean
ds_definitions_add_checked (const char *name, const char *text, GError **error)
{
  const GArray *examples = ds_definitions_list_examples ();
  guint first = examples->len;
  if (!ds_definitions_add (name, text, error))
    return FALSE;
  for (guint i = first; i < examples->len; i++)
    if (!ds_node_example_check (&g_array_index (examples, DsNodeExample, i), NULL, error))
      return FALSE;
  return TRUE;
}
