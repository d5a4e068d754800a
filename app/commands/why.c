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
print_answer (const DsDag *dag, const DsNode *node, const DsAnswer *answer)
{
  const DsCombine *combine = &answer->entry->combine;
  const DsNode *user = ds_dag_lookup (dag, answer->node);
  g_autofree char *place =
      user == node ? g_strdup ("")
                   : g_strdup_printf (", at the %s t%u above it", user->form->name, user->id);
  if (answer->reason)
    printf ("  %s%s: %s\n", combine->name, place, answer->reason);
  else
    printf ("  %s applies%s. %s\n", combine->name, place, combine->summary);
}

static void
print_why_not (const DsDag *dag, const DsNode *node, const DsWhyNot *why)
{
  g_autoptr (GString) line = g_string_new (NULL);
  ds_node_append (line, node);
  puts (line->str);
  for (guint i = 0; i < why->remarks->len; i++)
    printf ("  %s\n", (const char *) why->remarks->pdata[i]);
  for (guint i = 0; i < why->answers->len; i++)
    print_answer (dag, node, &g_array_index (why->answers, DsAnswer, i));
  if (why->remarks->len + why->answers->len == 0)
    puts ("  No combine has a pattern that fits this node.");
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
  g_autoptr (DsWhyNot) why = ds_why_not (trace, position, dag, node, input->options.catalogue);
  print_why_not (dag, node, why);
  const char *assumption =
      ds_document_describe_assumption (input->document, ds_trace_get_info (trace));
  if (assumption)
    printf ("  %s\n", assumption);
  return DS_EXIT_SUCCESS;
}
