/* Finds nodes in this step, this block or the whole file. */
#include "core/explain/search.h"
#include "ui/model/marks.h"

#define MAX_HITS 1000

struct _DsFinder
{
  DsPart part;
  char *query;
  char *scope; /* step, block or file */
  char *status;
  DsRows *rows;

  gboolean is_new_query;
};

typedef struct
{
  DsQuery *query;
  DsTimeline *timeline;
  DsMoment moment;
  guint limit;
  DsDocument *document; /* Set to search all its blocks. */
  gboolean in_block;
  gboolean may_widen; /* If the step has no hit, the block is searched. */
  GArray *found;
  GPtrArray *rows;
} Search;

/* @block is DS_NOWHERE for the timeline on show. */
static void
add_hit (Search *self, const DsTimeline *timeline, guint block, guint pass, DsHit hit)
{
  const DsTraceInfo *info = ds_trace_get_info (ds_timeline_get_pass (timeline, pass));
  g_autoptr (GString) title = g_string_new (NULL);
  g_string_printf (title, "t%u: ", hit.node);
  ds_form_append_types (title, hit.form);
  g_string_append_printf (title, " = %s", hit.form->name);
  g_autofree char *place = ds_describe_moment (timeline, (DsMoment){ pass, hit.position });
  DsRow *row =
      ds_row_add (self->rows, "is-block", title->str, "%s%s%s",
                  block == DS_NOWHERE ? "" : info->title, block == DS_NOWHERE ? "" : "\n", place);
  ds_row_link (row, NULL, "go-to-hit",
               g_variant_new ("(uuuuu)", self->rows->len - 1, block, pass, hit.position, hit.node));
}

/* What a later pass starts with was found in the one before. */
static void
search_timeline (Search *self, const DsTimeline *timeline, guint block, guint limit)
{
  for (guint pass = 0; pass < ds_timeline_get_n_passes (timeline); pass++)
    {
      g_autoptr (GArray) hits =
          ds_search_trace (ds_timeline_get_pass (timeline, pass), self->query);
      for (guint i = 0; i < hits->len && self->rows->len < MAX_HITS; i++)
        {
          DsHit hit = g_array_index (hits, DsHit, i);
          DsMoment moment = { pass, hit.position };
          if ((pass == 0 || hit.position > 0)
              && ds_timeline_count_steps (timeline, moment) <= limit)
            add_hit (self, timeline, block, pass, hit);
        }
    }
}

static void
search_document (Search *self, GCancellable *cancellable)
{
  for (guint block = 0; block < ds_document_get_n_blocks (self->document)
                        && self->rows->len < MAX_HITS && !g_cancellable_is_cancelled (cancellable);
       block++)
    {
      g_autoptr (DsTimeline) timeline =
          ds_document_get_timeline (self->document, block, DS_DETAIL_STEPS, cancellable, NULL);
      if (timeline)
        search_timeline (self, timeline, block, DS_NOWHERE);
    }
}

static void
search_step (Search *self)
{
  g_autoptr (DsDag) dag = ds_get_dag_at (self->timeline, self->moment);
  g_autoptr (GArray) ids = ds_search_dag (dag, self->query);
  for (guint i = 0; i < MIN (ids->len, MAX_HITS); i++)
    {
      const DsNode *node = ds_dag_lookup (dag, g_array_index (ids, guint32, i));
      add_hit (self, self->timeline, DS_NOWHERE, self->moment.pass,
               (DsHit){ self->moment.position, node->id, node->form });
    }
}

static void
find_hits (Search *self, GCancellable *cancellable)
{
  self->rows = ds_row_array_new ();
  if (!self->in_block)
    search_step (self);
  self->may_widen &= !self->in_block && self->rows->len == 0;
  if (self->document)
    search_document (self, cancellable);
  else if (self->in_block || self->may_widen)
    search_timeline (self, self->timeline, DS_NOWHERE, self->limit);
}

static void
find_marks (Search *self)
{
  g_autoptr (DsDag) dag = ds_get_dag_at (self->timeline, self->moment);
  self->found = ds_search_dag (dag, self->query);
}

static void
finish_hits (DsFinder *self, Search *search)
{
  guint n_hits = search->rows->len;
  self->is_new_query = FALSE;
  if (search->may_widen && n_hits > 0)
    g_object_set (self, "scope", "block", NULL);
  ds_rows_take (self->rows, g_steal_pointer (&search->rows));
  ds_properties_printf (self, "status", "%s%u %s", n_hits == MAX_HITS ? "The first " : "", n_hits,
                        n_hits == 1 ? "node" : "nodes");
}

static void
finish_marks (DsFinder *self, Search *search)
{
  ds_marks_set (self->part.model->marks, DS_MARK_HIT, g_steal_pointer (&search->found), NULL);
}

static void
clear_search (Search *self)
{
  ds_query_free (self->query);
  ds_timeline_unref (self->timeline);
  g_clear_pointer (&self->document, ds_document_unref);
  g_clear_pointer (&self->found, g_array_unref);
  g_clear_pointer (&self->rows, g_ptr_array_unref);
}

static gboolean
is_file_wide (DsFinder *self)
{
  return self->part.session->document && g_str_equal (self->scope, "file");
}

/* Returns: whether there is anything to search for. */
static gboolean
start_search (DsFinder *self, const DsJobClass *job)
{
  const DsSession *session = self->part.session;
  ds_part_cancel (self, job);
  if (!session->timeline || !*self->query)
    return FALSE;
  ds_part_start (
      self, job,
      DS_NEW (Search, ds_query_new (self->query), ds_timeline_ref (session->timeline),
              ds_session_get_dag_moment (session), session->limit,
              .document = is_file_wide (self) ? ds_document_ref (session->document) : NULL,
              .in_block = !g_str_equal (self->scope, "step"), .may_widen = self->is_new_query));
  return TRUE;
}

static void
update_hits (DsFinder *self)
{
  static const DsJobClass job = DS_JOB (find_hits, finish_hits, clear_search);
  g_object_set (self->rows, "current", DS_NOWHERE, NULL);
  ds_rows_take (self->rows, NULL);
  g_object_set (
      self, "status",
      start_search (self, &job)
          ? "Searching…"
          : "Try an id (t12), an opcode (load), a constant (0xff), a source line (:12) or "
            "one of LLVM's functions.",
      NULL);
}

static void
update_marks (DsFinder *self)
{
  static const DsJobClass job = DS_JOB (find_marks, finish_marks, clear_search);
  if (!start_search (self, &job))
    ds_marks_set (self->part.model->marks, DS_MARK_HIT, NULL, NULL);
}

static void
on_timeline (DsFinder *self)
{
  if (!is_file_wide (self))
    update_hits (self);
}

static void
on_moved (DsFinder *self)
{
  if (g_str_equal (self->scope, "step"))
    update_hits (self);
}

static void
go_to_hit (DsFinder *self, GVariant *hit)
{
  DsSession *session = self->part.session;
  guint row, block, node;
  DsMoment moment;
  g_variant_get (hit, "(uuuuu)", &row, &block, &moment.pass, &moment.position, &node);
  g_object_set (self->rows, "current", row, NULL);
  if (block != DS_NOWHERE)
    {
      ds_session_show_block (session, block, moment, node);
      return;
    }
  if (!g_str_equal (self->scope, "step"))
    ds_session_set_place (session, ds_session_find_place (session, moment, DS_BEAT_RESULT));
  ds_session_select (session, node);
}

static void
next_hit (DsFinder *self)
{
  guint next = self->rows->current == DS_NOWHERE ? 0 : self->rows->current + 1;
  if (self->rows->length > 0)
    go_to_hit (self, DS_ROW (self->rows->array->pdata[next % self->rows->length])->parameter);
}

static void
on_query (DsFinder *self)
{
  self->is_new_query = TRUE;
}

static void
start (DsFinder *self)
{
  DsSession *session = self->part.session;
  g_object_set (self, "query", "", "scope", "step", NULL);
  self->rows = ds_rows_new ();
  g_signal_connect (self, "notify::query", G_CALLBACK (on_query), NULL);
  ds_part_follow (self, G_CALLBACK (update_hits), self, "query scope");
  ds_part_follow (self, G_CALLBACK (update_hits), session, "document");
  ds_part_follow (self, G_CALLBACK (on_timeline), session, "timeline limit");
  ds_part_follow (self, G_CALLBACK (on_moved), session, "position");
  ds_part_follow (self, G_CALLBACK (update_marks), self, "query");
  ds_part_follow (self, G_CALLBACK (update_marks), session, "position");
}

static const DsProperty properties[] = {
  DS_PROPERTY (DsFinder, query),
  DS_PROPERTY (DsFinder, scope),
  DS_PROPERTY (DsFinder, status),
  DS_PROPERTY (DsFinder, rows),
  { 0 },
};

static const DsAction actions[] = {
  DS_ACTION ("search", NULL, NULL, "s", "query"),
  DS_ACTION ("search-scope", NULL, NULL, "s", "scope"),
  DS_ACTION ("go-to-hit", go_to_hit, ds_has_timeline, "(uuuuu)"),
  DS_ACTION ("next-hit", next_hit, NULL),
  { 0 },
};

DS_DEFINE_PART (DsFinder, finder, properties, actions, start, NULL);
