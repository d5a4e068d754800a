#include "core/base/error.h"
#include "core/check/run/interpreter.h"
#include "core/dag/dump.h"
#include "core/document/document.h"
#include "core/meanings/expansion.h"
#include "core/meanings/node.h"
#include "core/meanings/spelling.h"
#include "tests/native/program.h"

#include <math.h>

#define N_INPUTS 12
#define VSCALE 2
#define IN_ADDRESS 0x100000
#define OUT_ADDRESS 0x200000

typedef struct
{
  char *name;
  char *text;
  DsType result;
  DsTrace *trace; /* Of the selection of its first block. */
  DsDag *dag;     /* Spelled out, or NULL if it cannot be run. */
} Subject;

typedef struct
{
  const Processor *processor;
  const DsArchitecture *architecture;
  Findings *findings;
  GArray *subjects;
  guint8 inputs[N_INPUTS][RANDOM_IR_INPUT_SIZE];
} Trial;

static void
clear_subject (gpointer data)
{
  Subject *self = data;
  g_free (self->name);
  g_free (self->text);
  g_clear_pointer (&self->trace, ds_trace_unref);
  g_clear_pointer (&self->dag, ds_dag_free);
}

Findings
findings_new (void)
{
  return (Findings){ 0, g_ptr_array_new_with_free_func (g_free), g_hash_table_new (NULL, NULL),
                     g_hash_table_new (g_str_hash, g_str_equal) };
}

void
findings_clear (Findings *self)
{
  g_ptr_array_unref (self->faults);
  g_hash_table_unref (self->reached);
  g_hash_table_unref (self->lacking);
}

static gboolean
makes_up_bits (const DsNode *node)
{
  const DsExpansion *expansion = ds_node_expand (node, NULL);
  guint flags;
  for (guint i = 0; expansion && i < expansion->order->len; i++)
    {
      const DsNode *part = expansion->order->pdata[i];
      for (guint k = 0; k < part->n_operands; k++)
        if (ds_value_op (ds_node_operand (part, k)) == DS_OP_UNKNOWN
            && !ds_leaf_get_symbol (ds_node_operand (part, k).node->form, &flags))
          return TRUE;
    }
  return FALSE;
}

/* Returns: (nullable): the name of a node that cannot be run. */
static const char *
find_lack (const DsDag *dag)
{
  g_autoptr (GPtrArray) order = ds_dag_sort (dag, TRUE);
  for (guint i = 0; i < order->len; i++)
    {
      const DsNode *node = order->pdata[i];
      if (makes_up_bits (node))
        return node->form->name;
      if (node->op == DS_OP_COPY_TO_REG)
        return "more than one block";
      if (!node->form->memory && !ds_opcode_is (node->op, DS_TRAIT_PLUMBING)
          && !ds_node_has_meaning (node) && !strstr (node->form->name, "RET_GLUE"))
        return node->form->name;
    }
  return NULL;
}

static const char *
find_call (const DsDag *dag)
{
  DS_FOR_EACH_NODE (node, dag)
    if (node->op == DS_OP_CALLSEQ_START)
      return "a call, with no library to link";
  return NULL;
}

static void
leave_out (Findings *findings, const char *cause)
{
  guint count = GPOINTER_TO_UINT (g_hash_table_lookup (findings->lacking, cause));
  g_hash_table_insert (findings->lacking, (gpointer) cause, GUINT_TO_POINTER (count + 1));
}

static void
prepare (Trial *self, Subject *subject)
{
  g_autoptr (DsDag) dag = ds_trace_get_dag (subject->trace, 0);
  DsDag *spelled[2] = { NULL };
  ds_spell_out ((const DsDag *[]){ dag, dag }, self->architecture, VSCALE, spelled);
  g_clear_pointer (&spelled[1], ds_dag_free);
  const char *lack = self->processor->emulator ? find_call (dag) : NULL;
  subject->dag = spelled[0] ? spelled[0] : g_steal_pointer (&dag);
  lack = lack ? lack : find_lack (subject->dag);
  if (!lack)
    return;
  leave_out (self->findings, lack);
  g_clear_pointer (&subject->dag, ds_dag_free);
}

/* Returns: the function in which LLVM stopped, or the number of functions. */
static guint
find_crash (const Trial *self, DsDocument *document)
{
  g_auto (GStrv) warnings = ds_document_get_warnings (document);
  const char *place = warnings[0] ? strstr (warnings[0], ": in f") : NULL;
  return place ? (guint) g_ascii_strtoull (place + strlen (": in f"), NULL, 10)
               : self->subjects->len;
}

static char *
write_module (const Trial *self, guint first)
{
  g_autoptr (GString) functions = g_string_new (NULL);
  for (guint i = first; i < self->subjects->len; i++)
    g_string_append (functions, g_array_index (self->subjects, Subject, i).text);
  return program_write_module (self->processor, functions->str);
}

/* Records the functions from @next on, and moves that past the last one, or past one that LLVM
 * cannot compile. */
static gboolean
record (Trial *self, guint *next, GError **error)
{
  char *module = write_module (self, *next);
  g_autoptr (GBytes) bytes = g_bytes_new_take (module, strlen (module));
  g_autoptr (DsDocument) document =
      ds_document_new_for_bytes ("random.ll", bytes, &(DsOptions){ .engine = DS_ENGINE_LLVM });
  if (!ds_document_index (document, NULL, error))
    return FALSE;
  for (guint end = find_crash (self, document); *next < end; ++*next)
    {
      Subject *subject = &g_array_index (self->subjects, Subject, *next);
      g_autoptr (GArray) runs = ds_document_find_runs (document, subject->name, NULL);
      DsPassId id;
      if (!runs
          || !ds_document_find_pass (document, g_array_index (runs, guint, 0), DS_PASS_SELECT, &id))
        return ds_fail (error, "this was not recorded:\n%s", subject->text);
      if (!(subject->trace =
                ds_document_get_pass_trace (document, id, DS_DETAIL_STEPS, NULL, error)))
        return FALSE;
      prepare (self, subject);
    }
  if ((*next)++ < self->subjects->len)
    leave_out (self->findings, "a crash of LLVM");
  return TRUE;
}

static gboolean
is_taken (const Trial *self, const DsExecution *execution, const DsNode *branch)
{
  g_autofree DsDatum *operands = g_new (DsDatum, branch->n_operands);
  g_autofree DsLane *lanes = g_new (DsLane, branch->n_operands);
  for (guint i = 0; i < branch->n_operands; i++)
    {
      DsValue operand = ds_node_operand (branch, i);
      const DsLaneValue *value =
          ds_execution_get_value (execution, operand.node->id, operand.result, NULL);
      lanes[i] = ds_lane_of (ds_bits_constant (ds_datum_width (ds_value_type (operand)),
                                               value ? value->bits : operand.node->form->value));
      operands[i] = (DsDatum){ ds_value_type (operand), &lanes[i], operand.node->form };
    }
  return ds_node_branch (&(DsScope){ .architecture = self->architecture }, branch, operands)
             .bits.value
         != 0;
}

/* Returns: the byte that the block which comes next writes, or -1 if no branch says. */
static int
follow_branches (const Trial *self, const Subject *subject, const DsExecution *execution)
{
  int byte = -1;
  for (const DsNode *node = ds_dag_get_root (subject->dag); ds_node_is_branch (node);
       node = ds_node_operand (node, 0).node)
    for (guint i = 0; i < node->n_operands; i++)
      {
        const DsForm *block = ds_node_operand (node, i).node->form;
        if (block->op == DS_OP_BASIC_BLOCK && is_taken (self, execution, node))
          byte = g_str_has_prefix (block->detail, "<yes ")  ? 1
                 : g_str_has_prefix (block->detail, "<no ") ? 0
                                                            : -1;
      }
  return byte;
}

static DsWord
read_lane (const Trial *self, const guint8 *bytes, guint size)
{
  DsWord word = 0;
  for (guint i = 0; i < size; i++)
    word = word << 8 | bytes[self->architecture->is_big_endian ? i : size - 1 - i];
  return word;
}

/* Poison counts by its bits: targets lower to generic nodes for which they know the processor's
 * answer, such as a long shift. Returns: FALSE unless @execution writes all of the @size bytes. */
static gboolean
collect_output (const DsExecution *execution, guint8 *bytes, guint size)
{
  const GArray *memory = ds_execution_get_memory (execution);
  guint n_written = 0;
  for (guint i = 0; i < memory->len; i++)
    {
      const DsByte *byte = &g_array_index (memory, DsByte, i);
      if (byte->address - OUT_ADDRESS < size && byte->written)
        {
          bytes[byte->address - OUT_ADDRESS] = byte->final;
          n_written++;
        }
    }
  return n_written == size;
}

/* Returns: (transfer full) (nullable): how the interpreter differs from @native. */
static char *
find_difference (const Trial *self, const Subject *subject, const DsInputs *inputs,
                 const guint8 *native)
{
  g_autoptr (DsExecution) execution =
      ds_interpret (subject->dag, ds_trace_get_info (subject->trace), inputs);
  DsType element = ds_type_element (subject->result);
  guint size = ds_type_bytes (element);
  guint n_lanes =
      ds_type_lanes (subject->result) * (ds_type_is_scalable (subject->result) ? VSCALE : 1);
  guint8 ours[RANDOM_IR_OUTPUT_SIZE] = { 0 };
  if (!collect_output (execution, ours, n_lanes * size)
      || ds_execution_get_undefined (execution) != DS_NO_ID)
    return g_strdup ("the interpreter writes less, or finds undefined behaviour");
  for (gsize lane = 0; lane < n_lanes; lane++)
    {
      DsLaneValue found = { read_lane (self, ours + lane * size, size) };
      DsLaneValue wanted = { read_lane (self, native + lane * size, size) };
      if (found.bits == wanted.bits
          || (ds_type_is_float (element) && isnan (ds_float_to_double (found.bits, element))
              && isnan (ds_float_to_double (wanted.bits, element))))
        continue;
      g_autofree char *first = ds_lanes_format (&found, element);
      g_autofree char *second = ds_lanes_format (&wanted, element);
      return g_strdup_printf ("lane %" G_GSIZE_FORMAT " is %s in the interpreter, and %s when run",
                              lane, first, second);
    }
  int next = follow_branches (self, subject, execution);
  return next < 0 || next == native[RANDOM_IR_TAKEN] ? NULL
                                                     : g_strdup ("the branch goes the other way");
}

static void
note_reached (Findings *findings, const DsDag *dag)
{
  DS_FOR_EACH_NODE (node, dag)
    {
      const DsExpansion *expansion = ds_node_expand (node, NULL);
      if (expansion)
        g_hash_table_add (findings->reached, (gpointer) expansion->definition);
    }
}

/* The outputs for one input follow each other, @stride bytes in all. */
static void
compare (Trial *self, const Subject *subject, DsInputs *const *inputs, const guint8 *native,
         gsize stride)
{
  self->findings->n_compared++;
  note_reached (self->findings, subject->dag);
  for (guint i = 0; i < N_INPUTS; i++)
    {
      g_autofree char *difference = find_difference (self, subject, inputs[i], native + i * stride);
      if (!difference)
        continue;
      GString *report = g_string_new (NULL);
      g_string_printf (report, "%s, input %u: %s\n%s", self->processor->name, i, difference,
                       subject->text);
      ds_dump_append (report, subject->dag);
      g_ptr_array_add (self->findings->faults, g_string_free (report, FALSE));
      return;
    }
}

static DsInputs *
make_inputs (const guint8 *bytes, guint32 seed)
{
  DsInputs *inputs = ds_inputs_new (seed);
  ds_inputs_set (inputs, "@in", IN_ADDRESS);
  ds_inputs_set (inputs, "@out", OUT_ADDRESS);
  for (guint i = 0; i < RANDOM_IR_INPUT_SIZE; i++)
    ds_inputs_set_byte (inputs, IN_ADDRESS + i, bytes[i]);
  return inputs;
}

static gboolean
run_and_compare (Trial *self, GError **error)
{
  g_autoptr (GString) functions = g_string_new (NULL);
  g_autoptr (GPtrArray) names = g_ptr_array_new ();
  g_autoptr (GPtrArray) chosen = g_ptr_array_new ();
  g_autoptr (GPtrArray) inputs = g_ptr_array_new_with_free_func ((GDestroyNotify) ds_inputs_free);
  for (guint i = 0; i < self->subjects->len; i++)
    {
      Subject *subject = &g_array_index (self->subjects, Subject, i);
      if (!subject->dag)
        continue;
      g_string_append (functions, subject->text);
      g_ptr_array_add (names, subject->name);
      g_ptr_array_add (chosen, subject);
    }
  g_autoptr (GBytes) output = program_run (self->processor, functions->str, names,
                                           (const guint8 *) self->inputs, N_INPUTS, error);
  gsize stride = (gsize) chosen->len * RANDOM_IR_OUTPUT_SIZE;
  if (!output || g_bytes_get_size (output) != N_INPUTS * stride)
    return output && ds_fail (error, "the program stopped early");
  for (guint i = 0; i < N_INPUTS; i++)
    g_ptr_array_add (inputs, make_inputs (self->inputs[i], i));
  for (gsize i = 0; i < chosen->len; i++)
    compare (self, chosen->pdata[i], (DsInputs *const *) inputs->pdata,
             (const guint8 *) g_bytes_get_data (output, NULL) + i * RANDOM_IR_OUTPUT_SIZE, stride);
  return TRUE;
}

/* Returns: (transfer full): the Subjects, which are also set in @self. */
static GArray *
start (Trial *self, const Processor *processor, guint32 seed, guint n_functions)
{
  g_autoptr (GRand) dice = g_rand_new_with_seed (seed + g_str_hash (processor->name));
  GArray *subjects = self->subjects = g_array_new (FALSE, TRUE, sizeof (Subject));
  self->processor = processor;
  self->architecture = ds_architecture_find (processor->triple);
  g_array_set_clear_func (subjects, clear_subject);
  g_array_set_size (subjects, n_functions);
  for (guint i = 0; i < N_INPUTS; i++)
    random_ir_make_input (dice, self->architecture->is_big_endian, self->inputs[i]);
  for (guint i = 0; i < n_functions; i++)
    {
      Subject *subject = &g_array_index (subjects, Subject, i);
      subject->name = g_strdup_printf ("f%u", i);
      subject->text =
          random_ir_make_function (dice, &processor->profile, subject->name, &subject->result);
    }
  return subjects;
}

char *
trial_write_module (const Processor *processor, guint32 seed, guint n_functions)
{
  Trial self = { NULL };
  start (&self, processor, seed, n_functions);
  char *module = write_module (&self, 0);
  g_array_unref (self.subjects);
  return module;
}

gboolean
trial_run (const Processor *processor, guint32 seed, guint n_functions, Findings *findings,
           GError **error)
{
  Trial self = { .findings = findings };
  g_autoptr (GArray) subjects = start (&self, processor, seed, n_functions);
  for (guint next = 0; next < subjects->len;)
    if (!record (&self, &next, error))
      return FALSE;
  return run_and_compare (&self, error);
}
