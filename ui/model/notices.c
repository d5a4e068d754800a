/* What the user must know about the timeline on show, for as long as it holds. */
#include "core/explain/describe.h"
#include "ui/model/editor.h"
#include "ui/model/opener.h"
#include "ui/model/verdicts.h"

struct _DsNotices
{
  DsPart part;
  DsRows *rows;

  GHashTable *dismissed; /* Their texts. */
};

static void
add_way_back (const DsSession *session, GPtrArray *rows)
{
  static const char *const texts[] = {
    [DS_SHOWN_FORK] = "This is dagscope's combiner, going on from the DAG that you chose.",
    [DS_SHOWN_HAND] = "You applied the last step by hand. The combiner has stopped there.",
    [DS_SHOWN_EXAMPLE] = "This is an example from the catalogue.",
  };
  if (texts[session->shown] && session->undo->len > 0)
    ds_row_link (ds_row_add (rows, "is-info", NULL, "%s", texts[session->shown]),
                 session->shown == DS_SHOWN_HAND ? "Undo" : "Go Back", "undo", NULL);
}

static char *
describe_position (const DsSession *session, guint position)
{
  return ds_describe_moment (session->timeline,
                             ds_timeline_find_moment (session->timeline, position));
}

static void
add_parting (const DsSession *session, GPtrArray *rows)
{
  if (session->parting == DS_NOWHERE)
    return;
  g_autofree char *place = describe_position (session, MIN (session->parting, session->limit));
  DsRow *row;
  if (session->parting == 0)
    row = ds_row_add (rows, "is-info", NULL, "Even the first DAG differs from before.");
  else if (session->parting > session->limit)
    row = ds_row_add (rows, "is-info", NULL, "The steps now end sooner than before.");
  else
    row = ds_row_add (rows, "is-info", NULL, "%s is the first that differs from before.", place);
  ds_row_link (row, "Show", "go-to", g_variant_new_uint32 (session->parting));
}

static void
add_end (const DsTimeline *timeline, guint pass, GPtrArray *rows)
{
  const DsTrace *trace = ds_timeline_get_pass (timeline, pass);
  const DsEnd *end = ds_trace_get_end (trace);
  g_autofree char *text = end->is_pause ? NULL : ds_describe_end (trace);
  if (!text)
    return;
  DsRow *row =
      ds_row_add (rows, end->kind == DS_END_CUT ? "is-warning" : "is-error", NULL, "%s", text);
  if (end->kind == DS_END_LOOP || end->kind == DS_END_GROWTH)
    ds_row_link (row, "Show", "go-to",
                 g_variant_new_uint32 (
                     ds_timeline_count_steps (timeline, (DsMoment){ pass, end->first_step + 1 })));
}

static void
add_wrong (const DsModel *model, GPtrArray *rows)
{
  guint position = model->verdicts->first_wrong;
  if (position == DS_NOWHERE || position > model->session->limit)
    return;
  g_autofree char *place = describe_position (model->session, position);
  ds_row_link (ds_row_add (rows, "is-error", NULL, "%s is wrong: %s", place,
                           ds_verdicts_get (model->verdicts, position)->reason),
               "Show", "show-wrong", NULL);
}

static void
add_warnings (const DsSession *session, GPtrArray *rows)
{
  g_autoptr (GString) text = g_string_new (NULL);
  g_auto (GStrv) general = session->document ? ds_document_get_warnings (session->document) : NULL;
  for (GStrv warning = general; warning && *warning; warning++)
    g_string_append_printf (text, "%s ", *warning);
  for (guint pass = 0; session->timeline && pass < ds_timeline_get_n_passes (session->timeline);
       pass++)
    {
      const GPtrArray *own = ds_trace_get_warnings (ds_timeline_get_pass (session->timeline, pass));
      for (guint i = 0; i < own->len; i++)
        if (!strstr (text->str, own->pdata[i]))
          g_string_append_printf (text, "%s ", (const char *) own->pdata[i]);
    }
  if (text->len > 0)
    ds_row_add (rows, "is-warning", NULL, "%s", g_strchomp (text->str));
}

static GPtrArray *
gather (DsNotices *self)
{
  const DsSession *session = self->part.session;
  GPtrArray *rows = ds_row_array_new ();
  if (session->problem)
    ds_row_add (rows, "is-error", NULL, "%s", session->problem);
  if (self->part.model->editor->is_stale)
    ds_row_link (ds_row_add (rows, "is-warning", NULL,
                             "The file has changed on disk. Your edits are still here."),
                 "Reload", "reload", NULL);
  add_way_back (session, rows);
  if (ds_is_unhidden (self))
    {
      add_parting (session, rows);
      for (guint pass = 0; pass < ds_timeline_get_n_passes (session->timeline); pass++)
        add_end (session->timeline, pass, rows);
      add_wrong (self->part.model, rows);
    }
  add_warnings (session, rows);
  return rows;
}

static void
update (DsNotices *self)
{
  GPtrArray *rows = gather (self);
  for (guint i = rows->len; i-- > 0;)
    {
      DsRow *row = rows->pdata[i];
      const char *kind = row->style + strlen ("is-");
      row->icon =
          g_strdup_printf ("dialog-%s-symbolic", g_str_equal (kind, "info") ? "information" : kind);
      if (g_hash_table_contains (self->dismissed, g_strdelimit (row->text, "\n", ' ')))
        g_ptr_array_remove_index (rows, i);
    }
  ds_rows_take (self->rows, rows);
}

/* A problem may come again, and must then show again. */
static void
dismiss (DsNotices *self, GVariant *parameter)
{
  guint index = g_variant_get_uint32 (parameter);
  if (index == 0 && self->part.session->problem)
    g_object_set (self->part.session, "problem", NULL, NULL);
  else if (index < self->rows->length)
    g_hash_table_add (self->dismissed, g_strdup (DS_ROW (self->rows->array->pdata[index])->text));
  update (self);
}

static void
start (DsNotices *self)
{
  DsModel *model = self->part.model;
  self->rows = ds_rows_new ();
  self->dismissed = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_signal_connect_swapped (model->session, "notify::document",
                            G_CALLBACK (g_hash_table_remove_all), self->dismissed);
  ds_part_follow (self, G_CALLBACK (update), model->session, "document timeline limit problem");
  ds_part_follow (self, G_CALLBACK (update), model->editor, "is-stale");
  ds_part_follow (self, G_CALLBACK (update), model->opener, "loading");
  ds_part_follow (self, G_CALLBACK (update), model->verdicts, "first-wrong");
}

static void
clear (DsNotices *self)
{
  g_hash_table_unref (self->dismissed);
}

static const DsProperty properties[] = { DS_PROPERTY (DsNotices, rows), { 0 } };
static const DsAction actions[] = { DS_ACTION ("dismiss", dismiss, NULL, "u"), { 0 } };

DS_DEFINE_PART (DsNotices, notices, properties, actions, start, clear);
