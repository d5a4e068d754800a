#include "ui/model/marks.h"

void
ds_marks_set (DsMarks *self, DsMarkKind kind, GArray *nodes, GArray *edges)
{
  gboolean was_empty = !self->nodes[kind] || self->nodes[kind]->len + self->edges[kind]->len == 0;
  DS_REPLACE (self->nodes[kind], nodes ? nodes : g_array_new (FALSE, FALSE, sizeof (guint32)),
              g_array_unref);
  DS_REPLACE (self->edges[kind], edges ? edges : g_array_new (FALSE, FALSE, sizeof (DsEdgeRef)),
              g_array_unref);
  if (!was_empty || self->nodes[kind]->len + self->edges[kind]->len > 0)
    g_object_notify (G_OBJECT (self), "nodes");
}

static GArray *
new_ids (guint32 id)
{
  return g_array_append_val (g_array_new (FALSE, FALSE, sizeof (guint32)), id);
}

static void
add_edges_between (GArray *edges, const DsNode *user, const DsNode *operand)
{
  for (guint i = 0; i < user->n_operands; i++)
    if (ds_node_operand (user, i).node == operand)
      g_array_append_vals (edges, &(DsEdgeRef){ user->id, i }, 1);
}

static void
mark_blocker (DsMarks *self, GVariant *parameter)
{
  guint32 id = g_variant_get_uint32 (parameter);
  const DsNode *selected = ds_session_get_selected (self->part.session);
  const DsNode *blocker = ds_dag_lookup (self->part.session->dag, id);
  GArray *edges = g_array_new (FALSE, FALSE, sizeof (DsEdgeRef));
  if (selected && blocker)
    {
      add_edges_between (edges, selected, blocker);
      add_edges_between (edges, blocker, selected);
    }
  ds_marks_set (self, DS_MARK_BLOCKER, new_ids (id), edges);
  g_object_set (self, "notable", id, NULL);
}

static void
forget_answers (DsMarks *self)
{
  self->notable = DS_NO_ID;
  ds_marks_set (self, DS_MARK_BLOCKER, NULL, NULL);
  ds_marks_set (self, DS_MARK_PATH, NULL, NULL);
}

static void
mark_visit (DsMarks *self)
{
  const DsSession *session = self->part.session;
  gsize n_visits;
  gboolean is_idle = session->trace && session->place.beat == DS_BEAT_PLAIN;
  guint32 id = is_idle ? ds_trace_get_visits (session->trace, &n_visits)[session->place.visit - 1]
                       : DS_NO_ID;
  ds_marks_set (self, DS_MARK_VISIT, is_idle ? new_ids (id) : NULL, NULL);
  if (is_idle)
    g_object_set (self, "notable", id, NULL);
}

static void
clear_label (gpointer label)
{
  g_free ((char *) ((DsValueLabel *) label)->text);
}

static void
start (DsMarks *self)
{
  DsSession *session = self->part.session;
  for (guint kind = 0; kind < DS_N_MARKS; kind++)
    ds_marks_set (self, kind, NULL, NULL);
  self->notable = DS_NO_ID;
  self->values = g_array_new (FALSE, FALSE, sizeof (DsValueLabel));
  g_array_set_clear_func (self->values, clear_label);
  g_signal_connect_swapped (session, "notify::position", G_CALLBACK (forget_answers), self);
  g_signal_connect_swapped (session, "notify::selected", G_CALLBACK (forget_answers), self);
  ds_part_follow (self, G_CALLBACK (mark_visit), session, "position");
}

static void
clear (DsMarks *self)
{
  for (guint kind = 0; kind < DS_N_MARKS; kind++)
    {
      g_array_unref (self->nodes[kind]);
      g_array_unref (self->edges[kind]);
    }
  g_array_unref (self->values);
}

static const DsProperty properties[] = {
  DS_PROPERTY (DsMarks, nodes),
  DS_PROPERTY (DsMarks, notable),
  DS_PROPERTY (DsMarks, values),
  { 0 },
};

static const DsAction actions[] = {
  DS_ACTION ("mark-blocker", mark_blocker, ds_has_timeline, "u"),
  { 0 },
};

DS_DEFINE_PART (DsMarks, marks, properties, actions, start, clear);
