/* dagscope why: the combines that apply to a node, and what stops those that nearly do. */
#include <stdio.h>

#include "app/command.h"
#include "app/input.h"
#include "core/base/error.h"
#include "core/combine/why.h"

static const DsNode *
find_node (const DsDag *dag, const char *name, guint position, GError **error)
{
  guint64 id = 0;
  if (!g_ascii_string_to_unsigned (name + (*name == 't'), 10, 0, DS_MAX_ID, &id, NULL))
    g_set_error (error, DS_ERROR, DS_ERROR_USAGE,
                 "dagscope why: NODE is an id such as t5, not '%s'", name);
  else if (!ds_dag_lookup (dag, id))
    g_set_error (error, DS_ERROR, DS_ERROR_USAGE, "dagscope why: the DAG has no t%u after %u steps",
                 (guint) id, position);
  else
    return ds_dag_lookup (dag, id);
  return NULL;
}

static void
print_answers (const DsNode *node, const GArray *answers)
{
  g_autoptr (GString) out = g_string_new (NULL);
  ds_node_append (out, node);
  g_string_append_c (out, '\n');
  if (answers->len == 0)
    g_string_append (out, "  No combine has a pattern that fits this node.\n");
  for (guint i = 0; i < answers->len; i++)
    {
      const DsAnswer *answer = &g_array_index (answers, DsAnswer, i);
      const DsCombine *combine = &answer->entry->combine;
      if (answer->reason)
        g_string_append_printf (out, "  %s: %s\n", combine->name, answer->reason);
      else
        g_string_append_printf (out, "  %s applies. %s\n", combine->name, combine->summary);
    }
  fputs (out->str, stdout);
}

int
ds_command_why (int argc, char **argv)
{
  g_autoptr (DsInput) input = ds_input_new ();
  g_autoptr (GError) error = NULL;
  input->step_help = "How many steps to take first (default 0)";
  if (!ds_input_parse (input, "FILE NODE",
                       "Say which combines apply to a node, and what stops those that nearly do.",
                       NULL, argc, argv, &error)
      || !ds_input_open (input, &error))
    return ds_command_fail (error);
  guint position = 0;
  g_autoptr (DsTrace) trace = ds_input_get_only_trace (input, DS_DETAIL_STEPS, &position, &error);
  if (!trace)
    return ds_command_fail (error);
  g_autoptr (DsDag) dag = ds_trace_get_dag (trace, position);
  const DsNode *node = find_node (dag, input->arguments[1], position, &error);
  if (!node)
    return ds_command_fail (error);
  g_autoptr (GArray) answers =
      ds_why (dag, node, ds_trace_get_info (trace), input->options.catalogue);
  print_answers (node, answers);
  return DS_EXIT_SUCCESS;
}
