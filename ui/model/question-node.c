/* All about the selected node: what it is, what stops each combine, and its history. */
#include "core/analysis/alias.h"
#include "core/analysis/known-bits.h"
#include "core/combine/why.h"
#include "core/explain/chain-path.h"
#include "core/explain/history.h"
#include "core/meanings/definition.h"
#include "ui/model/question.h"

#define MAX_NEIGHBOURS 24
#define MAX_REFUSALS 12
#define MAX_EVENTS 40
#define BITS_PER_LINE 16

static void
add_identity (DsQuestion *self, const DsNode *node)
{
  g_autoptr (GString) line = g_string_new (NULL);
  ds_node_append (line, node);
  ds_row_add (self->rows, "is-code", NULL, "%s", line->str);
  ds_row_add (self->rows, NULL, NULL, "%s", ds_form_describe (node->form));
  if (node->location)
    ds_row_link (ds_row_add (self->rows, NULL, "Source", "%s", node->location), NULL, "show-source",
                 NULL);
}

static void
add_memory (DsQuestion *self, const DsMemory *memory)
{
  g_autoptr (GString) text = g_string_new (memory->is_store ? "Writes " : "Reads ");
  if (memory->bits)
    g_string_append_printf (text, "%" G_GUINT64_FORMAT " bits ", memory->bits);
  g_string_append_printf (text, "at %s", memory->pointer ? memory->pointer : "an unnamed address");
  if (memory->offset)
    g_string_append_printf (text, " %+" G_GINT64_FORMAT, memory->offset);
  g_string_append_printf (text, ", aligned to %" G_GUINT64_FORMAT "%s%s.", ds_memory_align (memory),
                          memory->is_volatile ? ", volatile" : "",
                          memory->ordering ? ", atomic" : "");
  ds_row_add (self->rows, NULL, "Memory", "%s", text->str);
}

static void
add_known_bits (DsQuestion *self, const DsTarget *target, const DsNode *node)
{
  DsValue value = ds_node_value (node, 0);
  if (!ds_type_is_integer (ds_value_type (value)) || ds_value_bits (value) > DS_WORD_BITS)
    return;
  DsKnownBits known = ds_known_bits (target, value);
  g_autoptr (GString) text = g_string_new (NULL);
  for (guint bit = known.bits; bit-- > 0;)
    {
      g_string_append_c (text, known.one >> bit & 1 ? '1' : known.zero >> bit & 1 ? '0' : '?');
      if (bit % 8 == 0 && bit > 0)
        g_string_append_c (text, bit % BITS_PER_LINE == 0 ? '\n' : ' ');
    }
  guint sign_bits = ds_sign_bits (target, value);
  g_autofree char *title = sign_bits > 1 ? g_strdup_printf ("Known bits (%u sign bits)", sign_bits)
                                         : g_strdup ("Known bits");
  if (known.zero || known.one || sign_bits > 1)
    ds_row_add (self->rows, "is-code", title, "%s", text->str);
  else
    ds_row_add (self->rows, NULL, title, "None");
}

static void
add_relation (DsQuestion *self, const DsDag *dag, const DsNode *node, const DsNode *pinned)
{
  g_autoptr (GArray) path = ds_chain_path (dag, node, pinned);
  g_autofree char *order = ds_chain_path_describe (dag, node, pinned, path);
  g_autofree char *heading = g_strdup_printf ("With the pinned node t%u", pinned->id);
  ds_row_add (self->rows, "is-heading", NULL, "%s", heading);
  ds_row_link (ds_row_add (self->rows, NULL, "Order", "%s", order), "Unpin", "unpin", NULL);
  if (ds_node_chain_in (node).node && ds_node_chain_in (pinned).node)
    {
      g_autofree char *alias =
          ds_alias_explain (ds_trace_get_info (self->trace)->target, node, pinned);
      ds_row_add (self->rows, NULL, "Aliasing", "%s", alias);
    }
  for (guint i = 0; i < path->len; i++)
    {
      DsChainLink link = g_array_index (path, DsChainLink, i);
      g_array_append_val (self->path_nodes, link.user);
      g_array_append_vals (self->path_edges, &(DsEdgeRef){ link.user, link.operand }, 1);
    }
}

static void
add_pinning (DsQuestion *self, const DsDag *dag, const DsNode *node)
{
  const DsNode *pinned = self->pinned == DS_NO_ID ? NULL : ds_dag_lookup (dag, self->pinned);
  if (!pinned)
    {
      if (node->form->memory)
        ds_row_link (ds_row_add (self->rows, NULL, NULL,
                                 "Pin it to ask what orders it with another access."),
                     "Pin", "pin", NULL);
      return;
    }
  self->path_nodes = g_array_new (FALSE, FALSE, sizeof (guint32));
  self->path_edges = g_array_new (FALSE, FALSE, sizeof (DsEdgeRef));
  g_array_append_val (self->path_nodes, pinned->id);
  if (pinned != node)
    add_relation (self, dag, node, pinned);
  else
    ds_row_link (ds_row_add (self->rows, NULL, NULL, "Pinned. Now select another node."), "Unpin",
                 "unpin", NULL);
}

static void
add_answer (DsQuestion *self, const DsAnswer *answer)
{
  const char *name = answer->entry->combine.name;
  gboolean is_above = answer->node != self->selected;
  g_autofree char *title =
      is_above ? g_strdup_printf ("%s, at t%u", name, answer->node) : g_strdup (name);
  DsRow *row =
      ds_row_add (self->rows, NULL, title, "%s", answer->reason ? answer->reason : "It applies.");
  if (!answer->reason && is_above)
    ds_row_link (row, NULL, "select", g_variant_new_uint32 (answer->node));
  else if (!answer->reason)
    ds_row_link (row, "Apply", "apply", g_variant_new_string (name));
  if (answer->blocker != DS_NO_ID)
    ds_row_link (row, NULL, "mark-blocker", g_variant_new_uint32 (answer->blocker));
}

static void
add_why_not (DsQuestion *self, const DsDag *dag, const DsNode *node)
{
  g_autoptr (DsWhyNot) why =
      ds_why_not (self->trace, self->moment.position, dag, node, self->catalogue);
  const GArray *answers = why->answers;
  ds_row_add (self->rows, "is-heading", NULL, "Why not?");
  for (guint i = 0; i < why->remarks->len; i++)
    ds_row_add (self->rows, NULL, NULL, "%s", (const char *) why->remarks->pdata[i]);
  if (why->remarks->len + answers->len == 0)
    ds_row_add (self->rows, NULL, NULL, "No combine has a pattern that fits this node.");
  for (guint i = 0; i < MIN (answers->len, MAX_REFUSALS); i++)
    add_answer (self, &g_array_index (answers, DsAnswer, i));
  if (answers->len > MAX_REFUSALS)
    ds_row_add (self->rows, NULL, NULL, "%u more come less near.", answers->len - MAX_REFUSALS);
  if (self->assumption)
    ds_row_add (self->rows, NULL, NULL, "%s", self->assumption);
}

static void
add_history (DsQuestion *self)
{
  g_autoptr (GArray) events = ds_history_new (self->timeline, self->chosen_at, self->chosen);
  g_autofree char *summary = ds_history_summarize (events);
  ds_row_add (self->rows, "is-heading", NULL, "History");
  if (strstr (summary, "→") && self->limit == ds_timeline_get_n_steps (self->timeline))
    ds_row_add (self->rows, "is-code", NULL, "%s", summary);
  for (guint i = 0; i < MIN (events->len, MAX_EVENTS); i++)
    {
      const DsHistoryEntry *event = &g_array_index (events, DsHistoryEntry, i);
      guint position = ds_timeline_count_steps (self->timeline, event->moment);
      if (position > self->limit)
        return;
      g_autofree char *title = ds_describe_moment (self->timeline, event->moment);
      ds_row_link (ds_row_add (self->rows, NULL, title, "%s", event->sentence), NULL, "go-to",
                   g_variant_new_uint32 (position));
    }
  if (events->len > MAX_EVENTS)
    ds_row_add (self->rows, NULL, NULL, "And %u more.", events->len - MAX_EVENTS);
}

static void
add_neighbour (DsQuestion *self, guint index, const DsNode *node, guint result)
{
  g_autoptr (GString) text = g_string_new (NULL);
  if (index == MAX_NEIGHBOURS)
    ds_row_add (self->rows, NULL, NULL, "And more.");
  if (index >= MAX_NEIGHBOURS)
    return;
  if (node->id == DS_NO_ID)
    ds_form_append_leaf (text, node->form);
  else if (result)
    g_string_printf (text, "t%u:%u %s", node->id, result, node->form->name);
  else
    g_string_printf (text, "t%u %s", node->id, node->form->name);
  DsRow *row = ds_row_add (self->rows, "is-code", NULL, "%s", text->str);
  if (node->id != DS_NO_ID)
    ds_row_link (row, NULL, "select", g_variant_new_uint32 (node->id));
}

static void
add_neighbours (DsQuestion *self, const DsNode *node)
{
  if (node->n_operands)
    ds_row_add (self->rows, "is-heading", NULL, "Operands");
  for (guint i = 0; i < node->n_operands; i++)
    add_neighbour (self, i, ds_node_operand (node, i).node, ds_node_operand (node, i).result);
  if (node->uses)
    ds_row_add (self->rows, "is-heading", NULL, "Users");
  guint n_users = 0;
  DS_FOR_EACH_USE (use, node)
    add_neighbour (self, n_users++, use->user, 0);
}

void
ds_question_answer_node (DsQuestion *self)
{
  g_autoptr (DsDag) dag = ds_trace_get_dag (self->trace, self->moment.position);
  const DsNode *node = ds_dag_lookup (dag, self->selected);
  if (!node)
    {
      ds_row_add (self->rows, NULL, NULL, "t%u is not in the DAG at this step.", self->selected);
      add_history (self);
      return;
    }
  add_identity (self, node);
  if (node->form->memory)
    add_memory (self, node->form->memory);
  add_known_bits (self, ds_trace_get_info (self->trace)->target, node);
  add_pinning (self, dag, node);
  add_history (self);
  /* It would give away the answer to a lesson's question. */
  DsPass pass = ds_trace_get_info (self->trace)->pass;
  if (self->limit == ds_timeline_get_n_steps (self->timeline)
      && (pass == DS_PASS_COMBINE || pass == DS_PASS_SELECT))
    add_why_not (self, dag, node);
  add_neighbours (self, node);
}
