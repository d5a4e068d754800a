/* The selected node, the pinned one that it is related to, and the marks on the picture. */
#include "ui/model/private.h"

void
ds_model_mark (DsViewModel *self, DsMarkKind kind, GArray *nodes, GArray *edges)
{
  DsViewState *state = &self->state;
  gboolean was_empty = state->marked_nodes[kind]->len + state->marked_edges[kind]->len == 0;
  DS_REPLACE (state->marked_nodes[kind],
              nodes ? nodes : g_array_new (FALSE, FALSE, sizeof (guint32)), g_array_unref);
  DS_REPLACE (state->marked_edges[kind],
              edges ? edges : g_array_new (FALSE, FALSE, sizeof (DsEdgeRef)), g_array_unref);
  if (!was_empty || state->marked_nodes[kind]->len + state->marked_edges[kind]->len > 0)
    ds_model_changed (self, DS_CHANGED_MARKS);
}

const DsNode *
ds_model_get_selected (DsViewModel *self)
{
  const DsViewState *state = &self->state;
  return state->dag && state->selected != DS_NO_ID ? ds_dag_lookup (state->dag, state->selected)
                                                   : NULL;
}

void
ds_model_select (DsViewModel *self, guint32 id)
{
  if (id == self->state.selected)
    return;
  self->state.selected = id;
  if (ds_model_chose (self, "detail-page", id == DS_NO_ID ? "node" : "step"))
    ds_model_set_choice (self, "detail-page", id == DS_NO_ID ? "step" : "node");
  ds_model_changed (self, DS_CHANGED_SELECTION | DS_CHANGED_PAGES);
}

static void
select_node (DsViewModel *self, GVariant *id)
{
  ds_model_select (self, g_variant_get_uint32 (id));
}

static void
pin (DsViewModel *self, GVariant *unused)
{
  DsViewState *state = &self->state;
  state->pinned = state->pinned == state->selected ? DS_NO_ID : state->selected;
  ds_model_set_choice (self, "detail-page", "node");
  ds_model_changed (self, DS_CHANGED_SELECTION | DS_CHANGED_PAGES);
}

static void
unpin (DsViewModel *self, GVariant *unused)
{
  self->state.pinned = DS_NO_ID;
  ds_model_changed (self, DS_CHANGED_SELECTION);
}

static void
add_edges_between (GArray *edges, const DsNode *user, const DsNode *operand)
{
  for (guint i = 0; i < user->n_operands; i++)
    if (ds_node_operand (user, i).node == operand)
      g_array_append_vals (edges, &(DsEdgeRef){ user->id, i }, 1);
}

static void
mark_blocker (DsViewModel *self, GVariant *parameter)
{
  guint32 id = g_variant_get_uint32 (parameter);
  const DsNode *selected = ds_model_get_selected (self);
  const DsNode *blocker = ds_dag_lookup (self->state.dag, id);
  GArray *nodes = g_array_new (FALSE, FALSE, sizeof (guint32));
  GArray *edges = g_array_new (FALSE, FALSE, sizeof (DsEdgeRef));
  g_array_append_val (nodes, id);
  if (selected && blocker)
    {
      add_edges_between (edges, selected, blocker);
      add_edges_between (edges, blocker, selected);
    }
  ds_model_mark (self, DS_MARK_BLOCKER, nodes, edges);
}

static gboolean
has_selection (DsViewModel *self)
{
  return ds_model_get_selected (self) != NULL;
}

static void
react (DsViewModel *self, DsChanges changes)
{
  if (changes & (DS_CHANGED_POSITION | DS_CHANGED_SELECTION))
    {
      ds_model_mark (self, DS_MARK_BLOCKER, NULL, NULL);
      ds_model_mark (self, DS_MARK_PATH, NULL, NULL);
    }
}

static void
init (DsViewModel *self)
{
  self->state.selected = self->state.pinned = DS_NO_ID;
  for (guint kind = 0; kind < DS_N_MARKS; kind++)
    {
      self->state.marked_nodes[kind] = g_array_new (FALSE, FALSE, sizeof (guint32));
      self->state.marked_edges[kind] = g_array_new (FALSE, FALSE, sizeof (DsEdgeRef));
    }
}

static void
clear (DsViewModel *self)
{
  for (guint kind = 0; kind < DS_N_MARKS; kind++)
    {
      g_array_unref (self->state.marked_nodes[kind]);
      g_array_unref (self->state.marked_edges[kind]);
    }
}

static const DsCommand commands[] = {
  { "select", "u", NULL, select_node },
  { "pin", NULL, NULL, pin, has_selection },
  { "unpin", NULL, NULL, unpin },
  { "mark-blocker", "u", NULL, mark_blocker, ds_model_has_trace },
  { "chains-only", NULL, "false", ds_model_turn_page },
  { "whole", NULL, "false", ds_model_turn_page },
  { 0 },
};

const DsFeature ds_selection_feature = { commands, react, init, clear };
