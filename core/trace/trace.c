#include "core/trace/trace.h"

#include "core/base/intern.h"
#include "core/base/small-array.h"

struct _DsTrace
{
  DsTraceInfo info;
  DsDag *initial;
  GArray *steps;
  DS_SMALL_ARRAY (guint32, 32) visits;
  GArray *work;
  GHashTable *notes;
  GPtrArray *warnings;
  DsEnd end;
};

static void
clear_step (gpointer data)
{
  DsStep *step = data;
  ds_delta_free (step->delta);
  g_free ((gpointer) step->pairs);
}

DsTrace *
ds_trace_new (const DsTraceInfo *info, DsDag *initial)
{
  DsTrace *self = g_atomic_rc_box_new0 (DsTrace);
  self->info = *info;
  self->info.title = ds_intern (info->title ? info->title : "");
  self->info.block = ds_intern (info->block ? info->block : "");
  self->info.phase = ds_intern (info->phase ? info->phase : "");
  self->info.facts = info->facts ? ds_facts_ref (info->facts) : NULL;
  self->initial = initial;
  self->steps = g_array_new (FALSE, FALSE, sizeof (DsStep));
  g_array_set_clear_func (self->steps, clear_step);
  ds_small_array_init (&self->visits);
  self->work = g_array_new (FALSE, FALSE, sizeof (DsWorkChange));
  self->notes = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  self->warnings = g_ptr_array_new ();
  return self;
}

static void
clear_trace (gpointer data)
{
  DsTrace *self = data;
  g_clear_pointer (&self->info.facts, ds_facts_unref);
  ds_dag_free (self->initial);
  g_array_unref (self->steps);
  ds_small_array_clear (&self->visits);
  g_array_unref (self->work);
  g_hash_table_unref (self->notes);
  g_ptr_array_unref (self->warnings);
}

DsTrace *
ds_trace_ref (DsTrace *self)
{
  return g_atomic_rc_box_acquire (self);
}

void
ds_trace_unref (DsTrace *self)
{
  g_atomic_rc_box_release_full (self, clear_trace);
}

void
ds_trace_add_step (DsTrace *self, const DsStep *step)
{
  DsStep own = *step;
  own.pass = self->info.pass;
  own.pairs = g_memdup2 (step->pairs, step->n_pairs * sizeof (DsNodePair));
  g_array_append_val (self->steps, own);
}

void
ds_trace_add_warning (DsTrace *self, const char *warning)
{
  g_ptr_array_add (self->warnings, (gpointer) ds_intern (warning));
}

void
ds_trace_set_end (DsTrace *self, const DsEnd *end)
{
  self->end = *end;
  self->end.message = ds_intern (end->message);
}

DsStep *
ds_trace_edit_step (DsTrace *self, guint index)
{
  g_assert (index < self->steps->len);
  return &g_array_index (self->steps, DsStep, index);
}

void
ds_trace_add_visit (DsTrace *self, guint32 node)
{
  ds_small_array_add (&self->visits, node);
}

void
ds_trace_add_work (DsTrace *self, guint32 node, gboolean joins)
{
  DsWorkChange change = { .n_visits = self->visits.length, .node = node, .joins = joins };
  g_array_append_val (self->work, change);
}

void
ds_trace_set_note (DsTrace *self, guint32 node, const DsNodeNote *note)
{
  DsNodeNote *own = g_memdup2 (note, sizeof *note);
  own->variable = ds_intern (note->variable);
  g_hash_table_insert (self->notes, GUINT_TO_POINTER (node), own);
}

const DsTraceInfo *
ds_trace_get_info (const DsTrace *self)
{
  return &self->info;
}

const DsDag *
ds_trace_get_initial (const DsTrace *self)
{
  return self->initial;
}

guint
ds_trace_get_n_steps (const DsTrace *self)
{
  return self->steps->len;
}

const DsStep *
ds_trace_get_step (const DsTrace *self, guint index)
{
  g_assert (index < self->steps->len);
  return &g_array_index (self->steps, DsStep, index);
}

const DsEnd *
ds_trace_get_end (const DsTrace *self)
{
  return &self->end;
}

const GPtrArray *
ds_trace_get_warnings (const DsTrace *self)
{
  return self->warnings;
}

const guint32 *
ds_trace_get_visits (const DsTrace *self, gsize *n_visits)
{
  *n_visits = self->visits.length;
  return self->visits.items;
}

DsNodeNote
ds_trace_get_note (const DsTrace *self, guint32 node)
{
  const DsNodeNote *note = g_hash_table_lookup (self->notes, GUINT_TO_POINTER (node));
  return note ? *note : (DsNodeNote){ 0 };
}

static int
compare_ids (gconstpointer a, gconstpointer b)
{
  guint32 left = *(const guint32 *) a;
  guint32 right = *(const guint32 *) b;
  return (left > right) - (left < right);
}

GArray *
ds_trace_list_notes (const DsTrace *self)
{
  GArray *ids = g_array_new (FALSE, FALSE, sizeof (guint32));
  GHashTableIter iter;
  g_hash_table_iter_init (&iter, self->notes);
  for (gpointer id; g_hash_table_iter_next (&iter, &id, NULL);)
    g_array_append_vals (ids, &(guint32){ GPOINTER_TO_UINT (id) }, 1);
  g_array_sort (ids, compare_ids);
  return ids;
}

const DsWorkChange *
ds_trace_get_work (const DsTrace *self, gsize *n_changes)
{
  *n_changes = self->work->len;
  return (const DsWorkChange *) (gconstpointer) self->work->data;
}

GArray *
ds_trace_get_worklist (const DsTrace *self, guint64 visit)
{
  /* Going back in time, the first word on a node settles whether it waits, and where. */
  g_autoptr (GHashTable) settled = g_hash_table_new (NULL, NULL);
  GArray *waiting = g_array_new (FALSE, FALSE, sizeof (guint32));
  guint n_visits = MIN (visit, self->visits.length);
  for (guint i = self->work->len; i-- > 0;)
    {
      const DsWorkChange *change = &g_array_index (self->work, DsWorkChange, i);
      if (change->n_visits > visit)
        continue;
      for (; n_visits > change->n_visits; n_visits--)
        g_hash_table_add (settled, GUINT_TO_POINTER (self->visits.items[n_visits - 1]));
      if (g_hash_table_add (settled, GUINT_TO_POINTER (change->node)) && change->joins)
        g_array_append_val (waiting, change->node);
    }
  return waiting;
}

DsDag *
ds_trace_get_dag (const DsTrace *self, guint position)
{
  DsDag *dag = ds_dag_copy (self->initial);
  ds_trace_seek (self, dag, 0, position);
  return dag;
}

void
ds_trace_seek (const DsTrace *self, DsDag *dag, guint from, guint to)
{
  for (; from < to; from++)
    ds_dag_apply (dag, ds_trace_get_step (self, from)->delta);
  for (; from > to; from--)
    ds_dag_undo (dag, ds_trace_get_step (self, from - 1)->delta);
}
