/* Values on the edges: those of a counterexample, or of a run on inputs that the user types. */
#include "ui/model/private.h"

#define MAX_FIELDS 64

static void
clear_label (gpointer label)
{
  g_free ((char *) ((DsValueLabel *) label)->text);
}

static void
clear_field (gpointer data)
{
  DsField *field = data;
  g_free (field->name);
  g_free (field->text);
  g_free (field->note);
}

static void
add_labels (DsViewState *state, const DsExecution *execution, guint32 differs, guint result)
{
  DS_FOR_EACH_NODE (node, state->dag)
    for (guint i = 0; i < node->form->n_types; i++)
      {
        if (ds_type_is_token (node->form->types[i]))
          continue;
        DsValueLabel label = { node->id, i, ds_execution_format_value (execution, node->id, i),
                               node->id == differs && i == result };
        if (label.text)
          g_array_append_val (state->values, label);
      }
}

static char *
describe_byte (const DsByte *byte)
{
  if (!byte->written)
    return g_strdup ("read");
  return byte->poison ? g_strdup ("→ poison") : g_strdup_printf ("→ 0x%02x", byte->final);
}

static void
add_fields (DsViewState *state, const DsExecution *execution)
{
  const GArray *inputs = ds_execution_get_inputs (execution);
  const GArray *memory = ds_execution_get_memory (execution);
  for (guint i = 0; i < MIN (inputs->len, MAX_FIELDS); i++)
    {
      const DsInputValue *input = &g_array_index (inputs, DsInputValue, i);
      DsType type = ds_type_element (input->type);
      DsField field = { g_strdup (input->name), type,
                        ds_lanes_format (&(DsLaneValue){ input->value }, type),
                        g_strdup (ds_type_name (type)) };
      g_array_append_val (state->fields, field);
    }
  for (guint i = 0; i < MIN (memory->len, MAX_FIELDS); i++)
    {
      const DsByte *byte = &g_array_index (memory, DsByte, i);
      DsField field = { g_strdup_printf ("[0x%" G_GINT64_MODIFIER "x]", byte->address),
                        ds_type_integer (8), g_strdup_printf ("0x%02x", byte->initial),
                        describe_byte (byte) };
      g_array_append_val (state->fields, field);
    }
}

/* Takes over @note. @execution is NULL to show nothing. */
static void
show (DsViewModel *self, const DsExecution *execution, guint32 differs, guint result, char *note)
{
  DsViewState *state = &self->state;
  ds_jobs_cancel (self->jobs, DS_SLOT_VALUES);
  g_array_set_size (state->values, 0);
  g_array_set_size (state->fields, 0);
  DS_REPLACE_STRING (state->values_note, note);
  if (execution)
    {
      add_labels (state, execution, differs, result);
      add_fields (state, execution);
    }
  ds_model_changed (self, DS_CHANGED_VALUES);
}

typedef struct
{
  DsTrace *trace;
  guint position;
  DsInputs *inputs;
  DsExecution *execution;
} Run;

static void
interpret (gpointer data, GCancellable *cancellable)
{
  Run *run = data;
  g_autoptr (DsDag) dag = ds_trace_get_dag (run->trace, run->position);
  run->execution = ds_interpret (dag, ds_trace_get_info (run->trace)->target, run->inputs);
}

static void
finish_run (DsViewModel *self, gpointer data)
{
  Run *run = data;
  guint32 undefined = ds_execution_get_undefined (run->execution);
  show (self, run->execution, DS_NO_ID, 0,
        undefined == DS_NO_ID
            ? g_strdup ("Type inputs, and watch the values on the edges.")
            : g_strdup_printf ("With these inputs, t%u has undefined behaviour.", undefined));
}

static void
clear_run (gpointer data)
{
  Run *run = data;
  ds_trace_unref (run->trace);
  ds_inputs_free (run->inputs);
  g_clear_pointer (&run->execution, ds_execution_free);
}

static const DsCounterexample *
get_counterexample (DsViewModel *self)
{
  const DsCheck *check = ds_model_get_check (self);
  return check ? check->counterexample : NULL;
}

static DsInputs *
copy_inputs (DsViewModel *self)
{
  if (self->inputs)
    return ds_inputs_copy (self->inputs);
  const DsCounterexample *example = get_counterexample (self);
  return example ? ds_inputs_copy (example->inputs) : ds_inputs_new (0);
}

static void
show_counterexample_values (DsViewModel *self, const DsCounterexample *example)
{
  gboolean before = self->state.beat == DS_BEAT_MATCH;
  guint32 node = before ? example->node_before : example->node_after;
  show (self, before ? example->before : example->after, node,
        before ? example->result_before : example->result_after,
        g_strdup_printf ("A counterexample, %s the step: %s", before ? "before" : "after",
                         ds_model_get_check (self)->reason));
  if (node != DS_NO_ID)
    ds_view_model_do (self, "mark-blocker", "u", node);
}

static void
update (DsViewModel *self)
{
  static const DsJobClass class = { interpret, finish_run, clear_run };
  if (!self->state.trace || !ds_model_chose (self, "detail-page", "values"))
    {
      if (self->state.values_note)
        show (self, NULL, DS_NO_ID, 0, NULL);
      ds_jobs_cancel (self->jobs, DS_SLOT_VALUES);
    }
  else if (!self->inputs && get_counterexample (self))
    show_counterexample_values (self, get_counterexample (self));
  else
    {
      Run *run = g_new (Run, 1);
      *run =
          (Run){ ds_trace_ref (self->state.trace), ds_model_get_shown (self), copy_inputs (self) };
      ds_jobs_start (self->jobs, DS_SLOT_VALUES, &class, run);
    }
}

static const DsField *
find_field (const DsViewState *state, const char *name)
{
  for (guint i = 0; i < state->fields->len; i++)
    if (g_str_equal (g_array_index (state->fields, DsField, i).name, name))
      return &g_array_index (state->fields, DsField, i);
  return NULL;
}

static void
set_input (DsViewModel *self, GVariant *parameter)
{
  const char *name, *text;
  g_variant_get (parameter, "(&s&s)", &name, &text);
  const DsField *field = find_field (&self->state, name);
  DsWord value;
  if (!field || !ds_lane_parse (text, field->type, &value))
    {
      ds_model_say (self, "“%s” is not a value that %s can hold.", text, name);
      return;
    }
  DS_REPLACE (self->inputs, copy_inputs (self), ds_inputs_free);
  if (name[0] == '[')
    ds_inputs_set_byte (self->inputs, g_ascii_strtoull (name + 1, NULL, 16), (guint8) value);
  else
    ds_inputs_set (self->inputs, name, value);
  update (self);
}

static void
show_counterexample (DsViewModel *self, GVariant *unused)
{
  g_clear_pointer (&self->inputs, ds_inputs_free);
  ds_view_model_do (self, "detail-page", "s", "values");
}

static gboolean
has_counterexample (DsViewModel *self)
{
  return get_counterexample (self) != NULL;
}

static void
react (DsViewModel *self, DsChanges changes)
{
  if (changes & DS_CHANGED_TRACE)
    g_clear_pointer (&self->inputs, ds_inputs_free);
  if (changes & (DS_CHANGED_POSITION | DS_CHANGED_PAGES)
      || (changes & DS_CHANGED_VERDICTS && has_counterexample (self)))
    update (self);
}

static void
init (DsViewModel *self)
{
  self->state.values = g_array_new (FALSE, FALSE, sizeof (DsValueLabel));
  self->state.fields = g_array_new (FALSE, FALSE, sizeof (DsField));
  g_array_set_clear_func (self->state.values, clear_label);
  g_array_set_clear_func (self->state.fields, clear_field);
}

static void
clear (DsViewModel *self)
{
  g_array_unref (self->state.values);
  g_array_unref (self->state.fields);
  g_free (self->state.values_note);
  g_clear_pointer (&self->inputs, ds_inputs_free);
}

static const DsCommand commands[] = {
  { "set-input", "(ss)", NULL, set_input }, /* A field's name, and its new text. */
  { "show-counterexample", NULL, NULL, show_counterexample, has_counterexample },
  { 0 },
};

const DsFeature ds_values_feature = { commands, react, init, clear };
