/* Runs each subject natively, and through LLVM's builder and the interpreter, before and after it
 * is combined. Results and memory must agree. */
#include "core/check/run/interpreter.h"
#include "core/combine/combiner.h"
#include "tests/ir/subjects.h"
#include "tests/ir/suites.h"

#define ROUNDS 25
#define ADDRESS 0x7700000

static const struct
{
  const char *name;
  uint64_t (*run) (uint8_t *p, uint64_t a, uint64_t b);
  gboolean is_portable;
} subjects[] = {
#define ENTRY(name, is_portable) { #name, name, is_portable },
  SUBJECTS (ENTRY)
};

static guint64
make_number (GRand *rand)
{
  guint64 bits = (guint64) g_rand_int (rand) << 32 | g_rand_int (rand);
  int shift = g_rand_int_range (rand, 0, 64);
  const guint64 shapes[] = { bits, bits >> shift, -(bits >> shift),
                             G_GUINT64_CONSTANT (1) << shift };
  return shapes[g_rand_int_range (rand, 0, G_N_ELEMENTS (shapes))];
}

static guint64
get_result (const DsDag *dag, const DsExecution *execution)
{
  DsValue value = ds_node_operand (ds_node_chain_in (ds_dag_get_root (dag)).node, 2);
  DsWord constant = 0;
  if (ds_value_get_constant (value, &constant))
    return (guint64) constant;
  guint n_lanes = 0;
  const DsLaneValue *lane =
      ds_execution_get_value (execution, value.node->id, value.result, &n_lanes);
  g_assert_false (lane->poison);
  return (guint64) lane->bits;
}

static gboolean
agrees (guint subject, const DsDag *dag, const DsTarget *target, GRand *rand)
{
  _Alignas(16) guint8 native[SUBJECT_MEMORY];
  guint8 interpreted[SUBJECT_MEMORY];
  guint64 a = make_number (rand);
  guint64 b = make_number (rand);
  g_autoptr (DsInputs) inputs = ds_inputs_new (0);
  ds_inputs_set (inputs, "%0", ADDRESS);
  ds_inputs_set (inputs, "%1", a);
  ds_inputs_set (inputs, "%2", b);
  for (guint i = 0; i < SUBJECT_MEMORY; i++)
    {
      native[i] = interpreted[i] = (guint8) g_rand_int (rand);
      ds_inputs_set_byte (inputs, ADDRESS + i, native[i]);
    }

  g_autoptr (DsExecution) execution =
      ds_interpret (dag, &(DsTraceInfo){ .target = target }, inputs);
  const GArray *memory = ds_execution_get_memory (execution);
  for (guint i = 0; i < memory->len; i++)
    if (g_array_index (memory, DsByte, i).address - ADDRESS < SUBJECT_MEMORY)
      interpreted[g_array_index (memory, DsByte, i).address - ADDRESS] =
          g_array_index (memory, DsByte, i).final;
  return ds_execution_get_undefined (execution) == DS_NO_ID
         && subjects[subject].run (native, a, b) == get_result (dag, execution)
         && memcmp (native, interpreted, SUBJECT_MEMORY) == 0;
}

static void
compare (const DsTarget *target, const char *flag)
{
  const char *const flags[] = { flag, NULL };
  const char *path = g_test_get_filename (G_TEST_DIST, "ir", "subjects.c", NULL);
  g_autofree char *text = read_file (path);
  g_autoptr (DsDocument) document =
      open_well (path, text, &(DsOptions){ .target = target, .clang_flags = flags });
  guint n_compared = 0;

  g_autoptr (GRand) rand = g_rand_new_with_seed (7);
  for (guint i = 0; i < G_N_ELEMENTS (subjects); i++)
    {
      if (!subjects[i].is_portable
          && ds_target_is_big_endian (target) != (G_BYTE_ORDER == G_BIG_ENDIAN))
        continue;
      /* For some targets, LLVM turns a select or a count of zeros into branches. */
      g_autoptr (GArray) runs = ds_document_find_runs (document, subjects[i].name, NULL);
      if (runs->len > 1)
        continue;
      n_compared++;
      g_autoptr (DsDag) built = get_first_dag (document, g_array_index (runs, guint, 0));
      g_autoptr (DsTrace) trace = ds_combine (built, &(DsTraceInfo){ subjects[i].name, target },
                                              ds_catalogue_get_default (), NULL);
      g_autoptr (DsDag) combined = ds_trace_get_dag (trace, ds_trace_get_n_steps (trace));
      for (guint round = 0; round < 2 * ROUNDS; round++)
        if (!agrees (i, round < ROUNDS ? built : combined, target, rand))
          {
            g_test_fail_printf ("%s differs %s, with %s", subjects[i].name,
                                round < ROUNDS ? "as built" : "once combined",
                                flag ? flag : "no flags");
            break;
          }
    }
  g_assert_cmpuint (n_compared, >, G_N_ELEMENTS (subjects) / 2);
}

static void
test_native (gconstpointer name)
{
  compare (ds_target_get (name), NULL);
  compare (ds_target_get (name), "-O2");
}

void
add_native_tests (void)
{
  for (const char *const *target = ds_target_list (); *target; target++)
    {
      g_autofree char *path = g_strconcat ("/native/", *target, NULL);
      g_test_add_data_func (path, *target, test_native);
    }
}
