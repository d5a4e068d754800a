/* The nodes that wait for a visit. */
#include "core/combine/combiner.h"
#include "ui/model/question.h"

#define MAX_ROWS 40

/* LLVM does not print its worklist, but its later visits show the order. */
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
ds_question_answer_worklist (gpointer question, GCancellable *cancellable)
{
  DsQuestion *self = question;
  g_autoptr (DsDag) dag = ds_trace_get_dag (self->trace, self->position);
  g_autoptr (GArray) ids = self->is_ours
                               ? ds_combine_get_worklist (self->trace, self->catalogue, self->visit)
                               : get_next_visits (self);
  if (ids->len == 0)
    ds_facts_add (self->facts, DS_FACT_TEXT, NULL, "No node is waiting.");
  else if (self->is_ours)
    ds_facts_add (self->facts, DS_FACT_HEADING, NULL, "%u waiting, the next first", ids->len);
  else
    ds_facts_add (self->facts, DS_FACT_HEADING, NULL, "%u visits follow in this run", ids->len);

  for (guint i = 0; i < MIN (ids->len, MAX_ROWS); i++)
    {
      guint32 id = g_array_index (ids, guint32, i);
      const DsNode *node = id == DS_NO_ID ? NULL : ds_dag_lookup (dag, id);
      if (node)
        ds_fact_link (
            ds_facts_add (self->facts, DS_FACT_CODE, NULL, "t%u %s", id, node->form->name), NULL,
            "select", g_variant_new_uint32 (id));
      else if (id != DS_NO_ID)
        ds_facts_add (self->facts, DS_FACT_CODE, NULL, "t%u (not made yet)", id);
    }
  if (ids->len > MAX_ROWS)
    ds_facts_add (self->facts, DS_FACT_TEXT, NULL, "And %u more.", ids->len - MAX_ROWS);
}
