/* The nodes that wait for a visit. */
#include "core/combine/combiner.h"
#include "ui/model/question.h"

#define MAX_ROWS 40

/* A log does not show the worklist, but its later visits show the order. */
static GArray *
get_next_visits (const DsQuestion *self)
{
  gsize n_visits;
  const guint32 *visits = ds_trace_get_visits (self->trace, &n_visits);
  GArray *ids = g_array_new (FALSE, FALSE, sizeof (guint32));
  for (guint64 i = self->visit; i < n_visits; i++)
    if (visits[i] != DS_NO_ID)
      g_array_append_val (ids, visits[i]);
  return ids;
}

void
ds_question_answer_worklist (DsQuestion *self)
{
  g_autoptr (DsDag) dag = ds_trace_get_dag (self->trace, self->moment.position);
  gsize n_recorded;
  ds_trace_get_work (self->trace, &n_recorded);
  g_autoptr (GArray) ids = NULL;
  if (n_recorded > 0)
    ids = ds_trace_get_worklist (self->trace, self->visit);
  else if (self->is_ours)
    ids = ds_combine_get_worklist (self->trace, self->catalogue, self->visit);
  else
    ids = get_next_visits (self);
  if (ds_trace_get_info (self->trace)->pass != DS_PASS_COMBINE)
    ds_row_add (self->rows, NULL, NULL, "Only a combine shows its worklist.");
  else if (ids->len == 0)
    ds_row_add (self->rows, NULL, NULL, "No node is waiting.");
  else if (self->is_ours || n_recorded > 0)
    ds_row_add (self->rows, "is-heading", NULL, "%u waiting, the next first", ids->len);
  else
    ds_row_add (self->rows, "is-heading", NULL, "%u visits follow in this pass", ids->len);

  for (guint i = 0; i < MIN (ids->len, MAX_ROWS); i++)
    {
      guint32 id = g_array_index (ids, guint32, i);
      const DsNode *node = id == DS_NO_ID ? NULL : ds_dag_lookup (dag, id);
      if (node)
        ds_row_link (ds_row_add (self->rows, "is-code", NULL, "t%u %s", id, node->form->name), NULL,
                     "select", g_variant_new_uint32 (id));
      else if (id != DS_NO_ID)
        ds_row_add (self->rows, "is-code", NULL, "t%u (not made yet)", id);
    }
  if (ids->len > MAX_ROWS)
    ds_row_add (self->rows, NULL, NULL, "And %u more.", ids->len - MAX_ROWS);
}
