/* The DAG as text, as a diff from the step before or from any other. */
#include "ui/model/panes.h"

#define MAX_LINE_LENGTH 400

struct _DsDagText
{
  DsPart part;
  DsRows *rows;
  gboolean compares;
  guint from; /* The position that the diff starts from. */
};

typedef struct
{
  DsTimeline *timeline;
  DsMoment from;
  DsMoment to;
  GPtrArray *rows;
  guint first_change;
} Diff;

/* @sign is ' ', '-' or '+'. */
static void
add_line (Diff *self, char sign, const DsRecord *record)
{
  g_autoptr (GString) text = g_string_new (NULL);
  ds_record_append (text, record);
  if (sign != ' ')
    self->first_change = MIN (self->first_change, self->rows->len);
  const char *style = sign == '+' ? "added" : sign == '-' ? "removed" : NULL;
  ds_row_link (ds_row_add (self->rows, style, NULL, "%c %.*s", sign, MAX_LINE_LENGTH, text->str),
               NULL, "select", g_variant_new_uint32 (record->id));
}

static void
add_removed (Diff *self, const DsDelta *delta)
{
  for (guint i = 0; i < delta->n_changes; i++)
    if (!delta->changes[i].after)
      add_line (self, '-', delta->changes[i].before);
}

/* Removed nodes have no place in the new order, so they stand before the first change. */
static void
make_diff (Diff *self)
{
  g_autoptr (DsDag) before = ds_get_dag_at (self->timeline, self->from);
  g_autoptr (DsDag) after = ds_get_dag_at (self->timeline, self->to);
  g_autoptr (DsDelta) delta = ds_dag_diff (before, after);
  g_autoptr (GPtrArray) nodes = ds_dag_sort (after, FALSE);
  gboolean listed_removed = FALSE;
  for (guint i = 0; i < nodes->len; i++)
    {
      g_autoptr (DsRecord) record = ds_record_new_from_node (nodes->pdata[i]);
      const DsChange *change = ds_delta_find (delta, record->id);
      if (!listed_removed && (change || i + 1 == nodes->len))
        {
          add_removed (self, delta);
          listed_removed = TRUE;
        }
      if (change && change->before)
        add_line (self, '-', change->before);
      add_line (self, change ? '+' : ' ', record);
    }
}

static void
update_current (DsDagText *self)
{
  guint row = self->rows->length;
  while (row > 0
         && g_variant_get_uint32 (DS_ROW (self->rows->array->pdata[row - 1])->parameter)
                != self->part.session->selected)
    row--;
  g_object_set (self->rows, "current", row > 0 ? row - 1 : DS_NOWHERE, NULL);
}

static void
finish_diff (DsDagText *self, Diff *diff)
{
  ds_rows_take (self->rows, g_ptr_array_ref (diff->rows));
  g_object_set (self->rows, "notable", diff->first_change, NULL);
  update_current (self);
}

static void
clear_diff (Diff *self)
{
  ds_timeline_unref (self->timeline);
  g_ptr_array_unref (self->rows);
}

static void
update (DsDagText *self)
{
  static const DsJobClass job = DS_JOB (make_diff, finish_diff, clear_diff);
  const DsSession *session = self->part.session;
  DsMoment from = session->place.moment;
  from.position -= from.position > 0 && session->place.beat != DS_BEAT_PLAIN;
  if (!session->timeline || !ds_panes_show_text (self->part.model->panes, "dag"))
    {
      ds_part_cancel (self, &job);
      ds_rows_take (self->rows, NULL);
      return;
    }
  if (self->compares)
    from = ds_timeline_find_moment (session->timeline, MIN (self->from, session->limit));
  else
    g_object_set (self, "from", ds_timeline_count_steps (session->timeline, from), NULL);
  ds_part_start (self, &job,
                 DS_NEW (Diff, ds_timeline_ref (session->timeline), from, session->place.moment,
                         ds_row_array_new (), DS_NOWHERE));
}

static void
switch_comparing (DsDagText *self, GVariant *on)
{
  g_object_set (self, "compares", g_variant_get_boolean (on), "from", self->part.session->position,
                NULL);
  ds_model_do (self->part.model, "text-page", "s", "dag");
}

static void
on_timeline (DsDagText *self)
{
  g_object_set (self, "compares", FALSE, NULL);
}

static void
start (DsDagText *self)
{
  DsSession *session = self->part.session;
  self->rows = ds_rows_new ();
  g_signal_connect_swapped (session, "notify::timeline", G_CALLBACK (on_timeline), self);
  ds_part_follow (self, G_CALLBACK (update), session, "position");
  ds_part_follow (self, G_CALLBACK (update), self, "compares from");
  ds_part_follow (self, G_CALLBACK (update), self->part.model->panes, "text-page show-text");
  ds_part_follow (self, G_CALLBACK (update_current), session, "selected");
}

static const DsProperty properties[] = {
  DS_PROPERTY (DsDagText, rows),
  DS_PROPERTY (DsDagText, compares),
  DS_PROPERTY (DsDagText, from),
  { 0 },
};

static const DsAction actions[] = {
  DS_ACTION ("compare-steps", switch_comparing, ds_has_timeline, .property = "compares"),
  { 0 },
};

DS_DEFINE_PART (DsDagText, dag_text, properties, actions, start, NULL);
