#include "tests/trace/suites.h"

#include "core/base/intern.h"
#include "core/dag/dump.h"

DsDag *
parse_dag (const char *text)
{
  g_autoptr (GError) error = NULL;
  DsDag *dag = ds_dump_parse ("test", text, &error);
  g_assert_no_error (error);
  return dag;
}

static DsStep
take_step (DsDag *dag, const char *text, guint visit, GArray *pairs)
{
  g_auto (GStrv) lines = g_strsplit (text, "\n", -1);
  const char *space = strchr (lines[0], ' ');
  DsStep step = { ds_intern_len (lines[0], space - lines[0]), .visit = visit,
                  .replacement = DS_NO_ID };
  step.node = space[1] == 't' ? g_ascii_strtoull (space + 2, NULL, 10) : DS_NO_ID;
  for (const char *id = strchr (space + 1, ' '); id; id = strchr (id + 1, ' '))
    g_array_append_vals (pairs, &(DsNodePair){ step.node, g_ascii_strtoull (id + 2, NULL, 10) }, 1);
  step.pairs = (const DsNodePair *) (gpointer) pairs->data;
  step.n_pairs = pairs->len;
  for (char **line = lines + 1; *line && **line; line++)
    {
      g_autoptr (GError) error = NULL;
      g_autoptr (DsRecord) record = ds_record_parse (*line, strlen (*line), NULL, &error);
      g_assert_no_error (error);
      ds_dag_set_root (dag, ds_dag_put (dag, record));
    }
  g_autoptr (GPtrArray) nodes = ds_dag_list (dag);
  for (guint i = 0; i < nodes->len; i++)
    if (!((const DsNode *) nodes->pdata[i])->deleted)
      ds_dag_prune (dag, nodes->pdata[i]);
  step.delta = ds_dag_take_delta (dag);
  return step;
}

DsTrace *
trace_through (const char *const *dumps)
{
  return pass_through (DS_PASS_COMBINE, dumps);
}

DsTrace *
pass_through (DsPass pass, const char *const *dumps)
{
  g_autoptr (DsDag) dag = parse_dag (dumps[0]);
  DsTrace *trace = ds_trace_new (
      &(DsTraceInfo){ "f:entry", ds_target_get ("x86_64"), .pass = pass }, ds_dag_copy (dag));
  for (guint i = 1; dumps[i]; i++)
    {
      g_autoptr (GArray) pairs = g_array_new (FALSE, FALSE, sizeof (DsNodePair));
      DsStep step = take_step (dag, dumps[i], i, pairs);
      ds_trace_add_step (trace, &step);
    }
  return trace;
}

char *
join_ids (const GArray *ids)
{
  GString *out = g_string_new (NULL);
  for (guint i = 0; i < ids->len; i++)
    g_string_append_printf (out, "%st%u", i > 0 ? " " : "", g_array_index (ids, guint32, i));
  return g_string_free (out, FALSE);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  add_effect_tests ();
  add_question_tests ();
  add_json_tests ();
  add_pass_tests ();
  return g_test_run ();
}
