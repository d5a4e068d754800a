/* dagscope diff: where two inputs first part, for each block. */
#include <stdio.h>

#include "app/command.h"
#include "app/input.h"
#include "core/dag/dump.h"
#include "core/dag/shape.h"
#include "core/document/diff.h"
#include "core/explain/describe.h"
#include "core/read/saved/json.h"

/* A larger DAG would bury the steps, so the command that prints it is named in its place. */
#define MAX_NODES_PRINTED 40

typedef struct
{
  DsDocument *documents[2];
  JsonBuilder *json; /* NULL for text. */
  guint n_compared;
  guint n_different;
  guint n_partial; /* Blocks in which a side does not show all passes of the other. */
} Report;

static DsTrace *
get_trace (const DsBlockDiff *diff, guint side, DsMoment moment)
{
  return ds_timeline_get_pass (diff->alignment->timelines[side], moment.pass);
}

static DsPassEntry
get_entry (const Report *self, const DsBlockDiff *diff, guint side, DsMoment moment)
{
  return ds_document_get_pass (self->documents[side],
                               (DsPassId){ diff->blocks[side], moment.pass });
}

static DsMoment
get_shared (const DsBlockDiff *diff, guint side)
{
  return ds_alignment_get_row (diff->alignment, diff->alignment->shared)->at[side];
}

static DsDag *
get_shared_dag (const DsBlockDiff *diff, guint side)
{
  DsMoment shared = get_shared (diff, side);
  return ds_trace_get_dag (get_trace (diff, side, shared), shared.position);
}

/* Returns: (nullable): the step that @side takes from the shared state. */
static const DsStep *
get_next_step (const DsBlockDiff *diff, guint side)
{
  DsMoment next;
  return ds_alignment_get_next (diff->alignment, side, &next)
             ? ds_trace_get_step (get_trace (diff, side, next), next.position - 1)
             : NULL;
}

static DsBlockEntry
get_block (const Report *self, const DsBlockDiff *diff)
{
  guint side = diff->blocks[0] == DS_NO_BLOCK;
  return ds_document_get_block (self->documents[side], diff->blocks[side]);
}

static void
append_shared (GString *out, const Report *self, const DsBlockDiff *diff)
{
  DsMoment shared = get_shared (diff, 0);
  DsPassEntry entry = get_entry (self, diff, 0, shared);
  g_autoptr (DsDag) dag = get_shared_dag (diff, 0);
  g_autofree char *name = g_shell_quote (ds_document_get_name (self->documents[0]));
  g_string_append_printf (out, "\nBoth have: dagscope show %s --run %u", name, entry.run + 1);
  if (entry.pass != DS_PASS_COMBINE)
    g_string_append_printf (out, " --pass %s", ds_pass_name (entry.pass));
  g_string_append_printf (out, " --step %u\n", shared.position);
  g_autofree char *dump =
      ds_dag_get_n_nodes (dag) <= MAX_NODES_PRINTED ? ds_dump_to_string (dag) : NULL;
  g_string_append (out, dump ? dump : "");
}

static void
append_next (GString *out, const Report *self, const DsBlockDiff *diff, guint side)
{
  DsMoment shared = get_shared (diff, side);
  const DsTrace *trace = get_trace (diff, side, shared);
  const DsStep *step = get_next_step (diff, side);
  g_autoptr (DsDag) dag = get_shared_dag (diff, side);
  g_autofree char *end = ds_describe_end (trace);
  g_string_append_printf (out, "\nIn %s, ", ds_document_get_name (self->documents[side]));
  if (step)
    {
      g_string_append (out, "next:\n");
      ds_step_append_text (out, dag, step, shared.position + 1);
    }
  else if (end)
    g_string_append_printf (out, "it ends here. %s\n", end);
  else
    g_string_append_printf (out, "%s has no further step.\n",
                            ds_pass_name (ds_trace_get_info (trace)->pass));
}

static void
append_own_nodes (GString *out, const Report *self, const DsBlockDiff *diff, guint side)
{
  g_autoptr (DsDag) own = get_shared_dag (diff, side);
  g_autoptr (DsDag) other = get_shared_dag (diff, !side);
  g_autoptr (GPtrArray) nodes = ds_dag_list_deviations (own, other);
  if (nodes->len > 0)
    g_string_append_printf (out, "\nOnly in %s:\n", ds_document_get_name (self->documents[side]));
  for (guint i = 0; i < nodes->len; i++)
    {
      g_string_append (out, "  ");
      ds_node_append (out, nodes->pdata[i]);
      g_string_append_c (out, '\n');
    }
}

static void
print_text (const Report *self, const DsBlockDiff *diff)
{
  DsBlockEntry block = get_block (self, diff);
  g_autoptr (GString) out = g_string_new (self->n_different > 1 ? "\n==" : "==");
  g_string_append_printf (out, *block.block ? " %s (%s)\n" : " %s%s\n",
                          *block.title ? block.title : "A block", block.block);
  if (!diff->alignment)
    {
      printf ("%sOnly %s has it.\n", out->str,
              ds_document_get_name (self->documents[diff->blocks[0] == DS_NO_BLOCK]));
      return;
    }
  g_autofree char *sentence = ds_alignment_describe (diff->alignment);
  gboolean shares = diff->alignment->parting != DS_PARTING_AT_START;
  g_string_append_printf (out, "%s\n", sentence);
  if (shares)
    append_shared (out, self, diff);
  for (guint side = 0; side < 2; side++)
    (shares ? append_next : append_own_nodes) (out, self, diff, side);
  fputs (out->str, stdout);
}

static void
add_string (JsonBuilder *json, const char *key, const char *value)
{
  json_builder_add_string_value (json_builder_set_member_name (json, key), value);
}

static void
add_moment (const Report *self, const char *key, const DsBlockDiff *diff, guint side, guint row)
{
  DsMoment moment = ds_alignment_get_row (diff->alignment, row)->at[side];
  DsPassEntry entry = get_entry (self, diff, side, moment);
  json_builder_begin_object (json_builder_set_member_name (self->json, key));
  json_builder_add_int_value (json_builder_set_member_name (self->json, "run"), entry.run + 1);
  add_string (self->json, "pass", ds_pass_name (entry.pass));
  json_builder_add_int_value (json_builder_set_member_name (self->json, "step"), moment.position);
  json_builder_end_object (self->json);
}

static void
add_side (const Report *self, const DsBlockDiff *diff, guint side)
{
  const DsAlignment *alignment = diff->alignment;
  const DsStep *step = get_next_step (diff, side);
  json_builder_begin_object (self->json);
  if (alignment->parting != DS_PARTING_AT_START)
    add_moment (self, "shared", diff, side, alignment->shared);
  if (step)
    {
      g_autoptr (DsDag) dag = get_shared_dag (diff, side);
      JsonNode *node = json_node_new (JSON_NODE_OBJECT);
      json_node_take_object (node, ds_step_to_json (dag, step));
      json_builder_add_value (json_builder_set_member_name (self->json, "next"), node);
    }
  if (alignment->meeting)
    add_moment (self, "meeting", diff, side, alignment->meeting);
  json_builder_end_object (self->json);
}

static void
add_json (const Report *self, const DsBlockDiff *diff)
{
  static const char *const partings[] = {
    [DS_PARTING_AT_START] = "start",
    [DS_PARTING_AT_STEP] = "step",
    [DS_PARTING_AT_END] = "end",
  };
  DsBlockEntry block = get_block (self, diff);
  json_builder_begin_object (self->json);
  add_string (self->json, "title", block.title);
  add_string (self->json, "block", block.block);
  if (!diff->alignment)
    add_string (self->json, "only_in", diff->blocks[0] == DS_NO_BLOCK ? "second" : "first");
  else
    {
      g_autofree char *sentence = ds_alignment_describe (diff->alignment);
      add_string (self->json, "parts_at", partings[diff->alignment->parting]);
      add_string (self->json, "sentence", sentence);
      json_builder_add_boolean_value (json_builder_set_member_name (self->json, "meet_again"),
                                      diff->alignment->meeting > 0);
      json_builder_begin_array (json_builder_set_member_name (self->json, "sides"));
      add_side (self, diff, 0);
      add_side (self, diff, 1);
      json_builder_end_array (self->json);
    }
  json_builder_end_object (self->json);
}

static void
print_summary (const Report *self)
{
  if (self->json)
    {
      json_builder_end_array (self->json);
      json_builder_add_int_value (json_builder_set_member_name (self->json, "compared"),
                                  self->n_compared);
      g_autoptr (JsonNode) root = json_builder_get_root (json_builder_end_object (self->json));
      g_autofree char *text = json_to_string (root, TRUE);
      puts (text);
      return;
    }
  const char *noun = self->n_compared == 1 ? "block" : "blocks";
  if (self->n_different > 0)
    printf ("\n%u of %u %s %s.\n", self->n_different, self->n_compared, noun,
            self->n_different == 1 ? "differs" : "differ");
  else
    printf ("No difference in %u %s.\n", self->n_compared, noun);
  if (self->n_partial > 0)
    printf ("In %u, one side does not show every pass; those that both show were compared.\n",
            self->n_partial);
}

/* --run chooses among the first input's blocks. */
static gboolean *
choose_blocks (const DsInput *input)
{
  gboolean *chosen = g_new0 (gboolean, ds_document_get_n_blocks (input->document));
  for (guint i = 0; i < input->passes->len; i++)
    chosen[g_array_index (input->passes, DsPassId, i).block] = TRUE;
  return chosen;
}

static int
compare (Report *self, const DsInput *input)
{
  g_autoptr (DsDiff) diff = ds_diff_new (self->documents[0], self->documents[1]);
  g_autofree gboolean *chosen = choose_blocks (input);
  gboolean failed = FALSE;
  for (guint pair = 0; pair < ds_diff_get_n_pairs (diff) && !ferror (stdout); pair++)
    {
      guint first = ds_diff_get_block (diff, pair, 0);
      if (input->run && (first == DS_NO_BLOCK || !chosen[first]))
        continue;
      g_autoptr (DsBlockDiff) block = ds_diff_compare (diff, pair, NULL);
      if (block->error)
        {
          failed = ds_command_fail (block->error);
          continue;
        }
      self->n_compared++;
      self->n_partial += block->alignment && block->alignment->is_partial;
      if (!ds_block_diff_differs (block))
        continue;
      self->n_different++;
      (self->json ? add_json : print_text) (self, block);
    }
  print_summary (self);
  if (failed)
    return DS_EXIT_BAD_INPUT;
  return self->n_different > 0 ? DS_EXIT_REFUTED : DS_EXIT_SUCCESS;
}

int
ds_command_diff (int argc, char **argv)
{
  gboolean wants_json = FALSE;
  const GOptionEntry entries[] = {
    { "json", 0, 0, G_OPTION_ARG_NONE, &wants_json, "Print the blocks that differ as JSON" },
    G_OPTION_ENTRY_NULL,
  };
  g_autoptr (DsInput) input = ds_input_new ();
  g_autoptr (GError) error = NULL;
  if (!ds_input_parse (input, "FILE OTHER", "Find where two inputs first part, for each block.",
                       entries, argc, argv, &error)
      || (input->has_pass && !ds_fail_usage (&error, "all passes are compared, so drop --pass"))
      || !ds_input_open (input, &error))
    return ds_command_fail (error);
  g_autoptr (DsDocument) other = ds_input_open_other (input, input->arguments[1], &error);
  if (!other)
    return ds_command_fail (error);

  g_autoptr (JsonBuilder) json = wants_json ? json_builder_new () : NULL;
  if (json)
    json_builder_begin_array (
        json_builder_set_member_name (json_builder_begin_object (json), "blocks"));
  return compare (&(Report){ .documents = { input->document, other }, .json = json }, input);
}
