/* The list of steps, filtered and with a loop folded. */
#include "core/explain/describe.h"
#include "ui/model/verdicts.h"

struct _DsStepList
{
  DsPart part;
  char *filter; /* all, inferred, wrong, or the name of a kind of effect */
  gboolean unfold_loop;
  char *summary;
  DsRows *rows;

  DsTimeline *timeline; /* These two are those of @entries. */
  GPtrArray *outlines;
  GArray *entries;
};

typedef struct
{
  DsMoment moment;
  guint position;
  gboolean is_loop; /* It stands for all rounds of the loop that starts at @moment. */
  gboolean in_loop;
} Entry;

static const DsStep *
get_step (DsStepList *self, DsMoment moment)
{
  return ds_trace_get_step (ds_timeline_get_pass (self->timeline, moment.pass),
                            moment.position - 1);
}

static const DsOutlineRow *
get_outline (DsStepList *self, DsMoment moment)
{
  return &g_array_index ((GArray *) self->outlines->pdata[moment.pass], DsOutlineRow,
                         moment.position - 1);
}

static DsRow *
make_loop_row (DsStepList *self, const Entry *entry)
{
  g_autofree char *sentence =
      ds_describe_end (ds_timeline_get_pass (self->timeline, entry->moment.pass));
  DsRow *row = ds_row_new ("is-warning", "A loop", sentence);
  row->number = g_strdup (self->unfold_loop ? "▾" : "▸");
  ds_row_link (row, NULL, "unfold-loop", NULL);
  return row;
}

static DsRow *
make_step_row (DsStepList *self, const Entry *entry)
{
  const DsStep *step = get_step (self, entry->moment);
  const DsCheck *check = ds_verdicts_get (self->part.model->verdicts, entry->position);
  const char *verdict =
      check && step->pass != DS_PASS_SELECT ? ds_verdict_name (check->verdict) : "";
  g_autofree char *style = g_strconcat (entry->in_loop ? "in-loop " : "", verdict, NULL);
  g_autofree char *text = g_strconcat (step->inferred ? "Inferred. " : "",
                                       get_outline (self, entry->moment)->sentence, NULL);
  DsRow *row = ds_row_new (style, step->rule, text);
  row->badge = g_strdup (verdict);
  if (step->origin)
    row->code = g_strdup (ds_name_origin (step));
  else if (step->looks_like)
    row->code = g_strconcat ("like ", step->looks_like, NULL);
  return row;
}

static const char *
get_group (DsStepList *self, guint index)
{
  const Entry *entry = &g_array_index (self->entries, Entry, index);
  if (entry->position == self->part.session->parting && !entry->is_loop)
    return "Differs from here on";
  if (index == 0 || ds_timeline_get_n_passes (self->timeline) == 1
      || (index > 1 && entry[-1].moment.pass == entry->moment.pass))
    return NULL;
  return ds_pass_title (
      ds_trace_get_info (ds_timeline_get_pass (self->timeline, entry->moment.pass))->pass);
}

static DsRow *
make_row (gpointer data, guint index)
{
  DsStepList *self = data;
  const Entry *entry = &g_array_index (self->entries, Entry, index);
  DsRow *row;
  if (entry->is_loop)
    row = make_loop_row (self, entry);
  else
    {
      row = index > 0 ? make_step_row (self, entry) : ds_row_new (NULL, "The first DAG", NULL);
      row->number = g_strdup_printf ("%u", entry->moment.position);
      ds_row_link (row, NULL, "go-to", g_variant_new_uint32 (entry->position));
    }
  row->group = g_strdup (get_group (self, index));
  return row;
}

static gboolean
passes (DsStepList *self, const Entry *entry)
{
  if (g_str_equal (self->filter, "all"))
    return TRUE;
  if (g_str_equal (self->filter, "inferred"))
    return get_step (self, entry->moment)->inferred;
  if (g_str_equal (self->filter, "wrong"))
    return ds_verdicts_is_wrong (self->part.model->verdicts, entry->position);
  return (get_outline (self, entry->moment)->kinds & ds_effect_kind_from_name (self->filter)) != 0;
}

/* Returns: (nullable) */
static const DsEnd *
get_loop (DsStepList *self, guint pass)
{
  const DsEnd *end = ds_trace_get_end (ds_timeline_get_pass (self->part.session->timeline, pass));
  return ds_is_unhidden (self) && end->kind == DS_END_LOOP && end->length > 0 ? end : NULL;
}

static void
list_pass (DsStepList *self, guint pass)
{
  const DsEnd *loop = get_loop (self, pass);
  guint before = ds_timeline_count_steps (self->timeline, (DsMoment){ pass });
  guint end = ds_trace_get_n_steps (ds_timeline_get_pass (self->timeline, pass));
  if (loop && !self->unfold_loop)
    end = MIN (end, loop->first_step + loop->length);
  for (guint i = 0; i < end && before + i < self->part.session->limit; i++)
    {
      Entry entry = { { pass, i + 1 }, before + i + 1, .in_loop = loop && i >= loop->first_step };
      if (loop && i == loop->first_step)
        g_array_append_vals (self->entries, &(Entry){ entry.moment, entry.position, TRUE }, 1);
      if (passes (self, &entry))
        g_array_append_val (self->entries, entry);
    }
}

static guint
find_row (DsStepList *self)
{
  const DsSession *session = self->part.session;
  DsMoment moment = session->place.moment;
  const DsEnd *loop = session->timeline ? get_loop (self, moment.pass) : NULL;
  guint position = session->position;
  if (loop && moment.position > loop->first_step && !self->unfold_loop)
    position -= (moment.position - 1 - loop->first_step) / loop->length * loop->length;
  for (guint i = 0; i < self->entries->len; i++)
    {
      const Entry *entry = &g_array_index (self->entries, Entry, i);
      if (entry->position == position && !entry->is_loop)
        return i;
    }
  return DS_NOWHERE;
}

static void
update_current (DsStepList *self)
{
  g_object_set (self->rows, "current", find_row (self), NULL);
}

static void
summarize (DsStepList *self)
{
  const DsVerdicts *verdicts = self->part.model->verdicts;
  guint n_steps = self->part.session->limit;
  if (self->part.session->is_preview)
    g_object_set (self, "summary", "Steps", NULL);
  else if (verdicts->checking && verdicts->n_checked < verdicts->n_to_check
           && ds_is_unhidden (self))
    ds_properties_printf (self, "summary", "Checking %u of %u", verdicts->n_checked + 1,
                          verdicts->n_to_check);
  else if (!g_str_equal (self->filter, "all") && self->timeline)
    ds_properties_printf (self, "summary", "%u of %u steps", self->entries->len - 1, n_steps);
  else
    ds_properties_printf (self, "summary", "%u %s", n_steps, n_steps == 1 ? "step" : "steps");
}

static void
forget_timeline (DsStepList *self)
{
  g_clear_pointer (&self->timeline, ds_timeline_unref);
  g_clear_pointer (&self->outlines, g_ptr_array_unref);
}

static void
list (DsStepList *self)
{
  const DsSession *session = self->part.session;
  if (self->timeline != session->timeline)
    g_object_set (self, "unfold-loop", FALSE, NULL);
  forget_timeline (self);
  g_array_set_size (self->entries, session->timeline ? 1 : 0);
  if (session->timeline)
    {
      self->timeline = ds_timeline_ref (session->timeline);
      self->outlines = g_ptr_array_ref (session->outlines);
      for (guint pass = 0; pass < ds_timeline_get_n_passes (self->timeline); pass++)
        list_pass (self, pass);
    }
  ds_rows_make (self->rows, self->entries->len, make_row, self);
  update_current (self);
  summarize (self);
}

static gboolean
has_loop (DsStepList *self)
{
  const DsTimeline *timeline = self->part.session->timeline;
  return timeline && get_loop (self, ds_timeline_get_n_passes (timeline) - 1);
}

static void
start (DsStepList *self)
{
  self->filter = g_strdup ("all");
  self->rows = ds_rows_new ();
  self->entries = g_array_new (FALSE, TRUE, sizeof (Entry));
  ds_part_follow (self, G_CALLBACK (list), self->part.session, "timeline limit");
  ds_part_follow (self, G_CALLBACK (list), self->part.model->verdicts, "n-checked checking");
  ds_part_follow (self, G_CALLBACK (list), self, "filter unfold-loop");
  ds_part_follow (self, G_CALLBACK (update_current), self->part.session, "position");
}

static void
clear (DsStepList *self)
{
  forget_timeline (self);
  g_array_unref (self->entries);
}

static const DsProperty properties[] = {
  DS_PROPERTY (DsStepList, filter),
  DS_PROPERTY (DsStepList, unfold_loop),
  DS_PROPERTY (DsStepList, summary),
  DS_PROPERTY (DsStepList, rows),
  { 0 },
};

static const DsAction actions[] = {
  DS_ACTION ("filter-steps", NULL, NULL, "s", "filter"),
  DS_ACTION ("unfold-loop", NULL, has_loop, .property = "unfold-loop"),
  { 0 },
};

DS_DEFINE_PART (DsStepList, steps, properties, actions, start, clear);
