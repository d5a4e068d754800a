/* Values on the edges: those of a counterexample, or of a run on inputs that the user types. */
#include "ui/model/marks.h"
#include "ui/model/panes.h"
#include "ui/model/verdicts.h"

#define MAX_FIELDS 64

struct _DsValueList
{
  DsPart part;
  char *note;   /* NULL while the page is out of sight. */
  DsRows *rows; /* Incoming registers and bytes of memory. */

  GArray *types;    /* The DsType of each row. */
  DsInputs *inputs; /* What the user typed, or NULL. */
};

static void
add_labels (GArray *labels, const DsDag *dag, const DsExecution *execution, guint32 differs,
            guint result)
{
  DS_FOR_EACH_NODE (node, dag)
    for (guint i = 0; i < node->form->n_types; i++)
      {
        if (ds_type_is_token (node->form->types[i]))
          continue;
        DsValueLabel label = { node->id, i, ds_execution_format_value (execution, node->id, i),
                               node->id == differs && i == result };
        if (label.text)
          g_array_append_val (labels, label);
      }
}

static char *
describe_byte (const DsByte *byte)
{
  if (!byte->written)
    return g_strdup ("read");
  return byte->poison ? g_strdup ("→ poison") : g_strdup_printf ("→ 0x%02x", byte->final);
}

static GPtrArray *
make_fields (DsValueList *self, const DsExecution *execution)
{
  GPtrArray *rows = ds_row_array_new ();
  const GArray *inputs = ds_execution_get_inputs (execution);
  const GArray *memory = ds_execution_get_memory (execution);
  for (guint i = 0; i < MIN (inputs->len, MAX_FIELDS); i++)
    {
      const DsInputValue *input = &g_array_index (inputs, DsInputValue, i);
      DsType type = ds_type_element (input->type);
      g_autofree char *text = ds_lanes_format (&(DsLaneValue){ input->value }, type);
      ds_row_add (rows, NULL, input->name, "%s", text)->badge = g_strdup (ds_type_name (type));
      g_array_append_val (self->types, type);
    }
  for (guint i = 0; i < MIN (memory->len, MAX_FIELDS); i++)
    {
      const DsByte *byte = &g_array_index (memory, DsByte, i);
      DsType type = ds_type_integer (8);
      g_autofree char *name = g_strdup_printf ("[0x%" G_GINT64_MODIFIER "x]", byte->address);
      ds_row_add (rows, NULL, name, "0x%02x", byte->initial)->badge = describe_byte (byte);
      g_array_append_val (self->types, type);
    }
  return rows;
}

/* @execution is NULL to show nothing. */
static void
show (DsValueList *self, const DsExecution *execution, guint32 differs, guint result)
{
  DsMarks *marks = self->part.model->marks;
  g_array_set_size (marks->values, 0);
  g_array_set_size (self->types, 0);
  if (execution)
    add_labels (marks->values, self->part.session->dag, execution, differs, result);
  ds_rows_take (self->rows, execution ? make_fields (self, execution) : NULL);
  g_object_notify (G_OBJECT (marks), "values");
}

typedef struct
{
  DsTrace *trace;
  guint position;
  DsInputs *inputs;
  DsExecution *execution;
} Run;

static void
interpret (Run *self)
{
  g_autoptr (DsDag) dag = ds_trace_get_dag (self->trace, self->position);
  self->execution = ds_interpret (dag, ds_trace_get_info (self->trace), self->inputs);
}

static void
finish_run (DsValueList *self, Run *run)
{
  guint32 undefined = ds_execution_get_undefined (run->execution);
  show (self, run->execution, DS_NO_ID, 0);
  if (undefined == DS_NO_ID)
    g_object_set (self, "note", "Type inputs, and watch the values on the edges.", NULL);
  else
    ds_properties_printf (self, "note", "With these inputs, t%u has undefined behaviour.",
                          undefined);
}

static void
clear_run (Run *self)
{
  ds_trace_unref (self->trace);
  ds_inputs_free (self->inputs);
  g_clear_pointer (&self->execution, ds_execution_free);
}

static const DsCounterexample *
get_counterexample (DsValueList *self)
{
  const DsCheck *check = ds_verdicts_get_current (self->part.model->verdicts);
  return check ? check->counterexample : NULL;
}

static DsInputs *
copy_inputs (DsValueList *self)
{
  if (self->inputs)
    return ds_inputs_copy (self->inputs);
  const DsCounterexample *example = get_counterexample (self);
  return example ? ds_inputs_copy (example->inputs) : ds_inputs_new (0);
}

static void
show_counterexample_values (DsValueList *self, const DsCounterexample *example)
{
  gboolean before = self->part.session->place.beat == DS_BEAT_MATCH;
  guint32 node = before ? example->node_before : example->node_after;
  show (self, before ? example->before : example->after, node,
        before ? example->result_before : example->result_after);
  ds_properties_printf (self, "note", "A counterexample, %s the step: %s",
                        before ? "before" : "after",
                        ds_verdicts_get_current (self->part.model->verdicts)->reason);
  g_object_set (self->part.model->marks, "notable", node, NULL);
}

static void
update (DsValueList *self)
{
  static const DsJobClass job = DS_JOB (interpret, finish_run, clear_run);
  const DsSession *session = self->part.session;
  ds_part_cancel (self, &job);
  if (!session->trace || !ds_panes_show_detail (self->part.model->panes, "values"))
    {
      if (self->note)
        show (self, NULL, DS_NO_ID, 0);
      g_object_set (self, "note", NULL, NULL);
    }
  else if (!self->inputs && get_counterexample (self))
    show_counterexample_values (self, get_counterexample (self));
  else
    ds_part_start (self, &job,
                   DS_NEW (Run, ds_trace_ref (session->trace),
                           ds_session_get_dag_moment (session).position, copy_inputs (self)));
}

static void
on_verdicts (DsValueList *self)
{
  if (get_counterexample (self))
    update (self);
}

static gboolean
parse_input (DsValueList *self, const char *name, const char *text, DsWord *value)
{
  for (guint i = 0; i < self->types->len; i++)
    if (g_str_equal (DS_ROW (self->rows->array->pdata[i])->title, name))
      return ds_lane_parse (text, g_array_index (self->types, DsType, i), value);
  return FALSE;
}

static void
set_input (DsValueList *self, GVariant *parameter)
{
  const char *name, *text;
  g_variant_get (parameter, "(&s&s)", &name, &text);
  DsWord value;
  if (!parse_input (self, name, text, &value))
    {
      ds_part_say (self, "“%s” is not a value that %s can hold.", text, name);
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
forget_inputs (DsValueList *self)
{
  g_clear_pointer (&self->inputs, ds_inputs_free);
}

/* It shows once the step has its verdict. */
static void
show_counterexample (DsValueList *self)
{
  forget_inputs (self);
  ds_model_do (self->part.model, "detail-page", "s", "values");
  update (self);
}

static void
start (DsValueList *self)
{
  DsModel *model = self->part.model;
  self->rows = ds_rows_new ();
  self->types = g_array_new (FALSE, FALSE, sizeof (DsType));
  g_signal_connect_swapped (model->session, "notify::timeline", G_CALLBACK (forget_inputs), self);
  ds_part_follow (self, G_CALLBACK (update), model->session, "position");
  ds_part_follow (self, G_CALLBACK (update), model->panes, "detail-page show-details");
  ds_part_follow (self, G_CALLBACK (on_verdicts), model->verdicts, "n-checked");
}

static void
clear (DsValueList *self)
{
  g_array_unref (self->types);
  forget_inputs (self);
}

static const DsProperty properties[] = {
  DS_PROPERTY (DsValueList, note),
  DS_PROPERTY (DsValueList, rows),
  { 0 },
};

static const DsAction actions[] = {
  DS_ACTION ("set-input", set_input, NULL, "(ss)"), /* A row's title, and its new text. */
  DS_ACTION ("show-counterexample", show_counterexample, NULL),
  { 0 },
};

DS_DEFINE_PART (DsValueList, values, properties, actions, start, clear);
