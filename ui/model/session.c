#include "ui/model/session.h"

#include "core/explain/history.h"

void
ds_session_set_document (DsSession *self, DsDocument *document)
{
  DS_REPLACE (self->document, document ? ds_document_ref (document) : NULL, ds_document_unref);
  g_object_notify (G_OBJECT (self), "document");
}

DsMoment
ds_session_get_dag_moment (const DsSession *self)
{
  DsMoment moment = self->place.moment;
  return (DsMoment){ moment.pass, moment.position - (self->place.beat == DS_BEAT_MATCH) };
}

DsPlace
ds_session_find_place (const DsSession *self, DsMoment moment, DsBeat beat)
{
  if (moment.position == 0)
    return (DsPlace){ moment, DS_BEAT_RESULT };
  const DsTrace *trace = ds_timeline_get_pass (self->timeline, moment.pass);
  return (DsPlace){ moment, beat, ds_trace_get_step (trace, moment.position - 1)->visit };
}

/* The way back leads to the very node that the user chose. One that leaves nothing stays selected,
 * for its history. */
static void
follow_selection (DsSession *self)
{
  if (self->chosen == DS_NO_ID)
    return;
  DsMoment now = ds_session_get_dag_moment (self);
  guint start = ds_timeline_count_steps (self->timeline, self->chosen_at);
  guint last = ds_timeline_count_steps (self->timeline, self->selected_at);
  /* Going on from the last place spares the steps in between. */
  guint32 id = start < last && last <= ds_timeline_count_steps (self->timeline, now)
                   ? ds_follow_node (self->timeline, self->selected_at, self->selected, now)
                   : ds_follow_node (self->timeline, self->chosen_at, self->chosen, now);
  if (id == DS_NO_ID)
    return;
  self->selected_at = now;
  g_object_set (self, "selected", id, NULL);
}

void
ds_session_set_place (DsSession *self, DsPlace place)
{
  DsMoment from = ds_session_get_dag_moment (self);
  self->place = place;
  self->position = ds_timeline_count_steps (self->timeline, place.moment);
  self->trace = ds_timeline_get_pass (self->timeline, place.moment.pass);
  DsMoment to = ds_session_get_dag_moment (self);
  if (to.pass == from.pass)
    ds_trace_seek (self->trace, self->dag, from.position, to.position);
  else
    DS_REPLACE (self->dag, ds_trace_get_dag (self->trace, to.position), ds_dag_free);
  g_object_notify (G_OBJECT (self), "position");
  follow_selection (self);
}

void
ds_session_go_to (DsSession *self, guint position, DsBeat beat)
{
  DsMoment moment = ds_timeline_find_moment (self->timeline, MIN (position, self->limit));
  ds_session_set_place (self, ds_session_find_place (self, moment, beat));
}

void
ds_session_select (DsSession *self, guint32 id)
{
  if (id == self->selected)
    return;
  self->chosen_at = self->selected_at = ds_session_get_dag_moment (self);
  g_object_set (self, "selected", id, "chosen", id, NULL);
}

void
ds_session_select_at (DsSession *self, DsMoment moment, guint32 id)
{
  if (id == DS_NO_ID)
    {
      ds_session_select (self, id);
      return;
    }
  if (ds_follow_node (self->timeline, moment, id, ds_session_get_dag_moment (self)) == DS_NO_ID)
    ds_session_set_place (self, ds_session_find_place (self, moment, DS_BEAT_RESULT));
  self->chosen_at = self->selected_at = moment;
  self->chosen = id;
  follow_selection (self);
  g_object_notify (G_OBJECT (self), "chosen");
}

const DsStep *
ds_session_get_step (const DsSession *self)
{
  guint position = self->place.moment.position;
  return self->trace && position ? ds_trace_get_step (self->trace, position - 1) : NULL;
}

const DsNode *
ds_session_get_selected (const DsSession *self)
{
  return self->dag && self->selected != DS_NO_ID ? ds_dag_lookup (self->dag, self->selected) : NULL;
}

const DsNode *
ds_session_get_subject (const DsSession *self)
{
  const DsStep *step = ds_session_get_step (self);
  const DsNode *node = ds_session_get_selected (self);
  if (node || !step)
    return node;
  gboolean is_replaced = self->place.beat != DS_BEAT_MATCH && step->replacement != DS_NO_ID;
  guint32 id = is_replaced ? step->replacement : step->node;
  return id == DS_NO_ID ? NULL : ds_dag_lookup (self->dag, id);
}

gboolean
ds_session_shows (const DsSession *self, DsInputKind kind)
{
  return self->document && self->shown == DS_SHOWN_BLOCK
         && ds_document_get_kind (self->document) == kind;
}

DsDag *
ds_get_dag_at (const DsTimeline *timeline, DsMoment moment)
{
  return ds_trace_get_dag (ds_timeline_get_pass (timeline, moment.pass), moment.position);
}

const char *
ds_name_origin (const DsStep *step)
{
  if (!step->origin)
    return NULL;
  const char *scope = g_strrstr (step->origin->calls[0].function, "::");
  return scope ? scope + 2 : step->origin->calls[0].function;
}

char *
ds_describe_moment (const DsTimeline *timeline, DsMoment moment)
{
  const char *pass =
      ds_pass_title (ds_trace_get_info (ds_timeline_get_pass (timeline, moment.pass))->pass);
  if (moment.position == 0)
    return moment.pass == 0 ? g_strdup ("At the start")
                            : g_strdup_printf ("%s, at its start", pass);
  if (ds_timeline_get_n_passes (timeline) == 1)
    return g_strdup_printf ("Step %u", moment.position);
  return g_strdup_printf ("%s, step %u", pass, moment.position);
}

gboolean
ds_has_timeline (gpointer part)
{
  return ((DsPart *) part)->session->timeline != NULL;
}

gboolean
ds_has_selection (gpointer part)
{
  return ds_session_get_selected (((DsPart *) part)->session) != NULL;
}

gboolean
ds_has_step (gpointer part)
{
  return ds_session_get_step (((DsPart *) part)->session) != NULL;
}

gboolean
ds_is_unhidden (gpointer part)
{
  const DsSession *self = ((DsPart *) part)->session;
  return self->timeline && self->limit == ds_timeline_get_n_steps (self->timeline);
}

static void
go_to (DsSession *self, GVariant *position)
{
  ds_session_go_to (self, g_variant_get_uint32 (position), DS_BEAT_RESULT);
}

static void
select_node (DsSession *self, GVariant *id)
{
  ds_session_select (self, g_variant_get_uint32 (id));
}

static void
pin (DsSession *self)
{
  g_object_set (self, "pinned", self->pinned == self->selected ? DS_NO_ID : self->selected, NULL);
  ds_model_do (self->part.model, "detail-page", "s", "node");
}

static void
unpin (DsSession *self)
{
  g_object_set (self, "pinned", DS_NO_ID, NULL);
}

static void
undo (DsSession *self)
{
  ds_session_show (self, g_ptr_array_steal_index (self->undo, self->undo->len - 1));
}

static gboolean
can_undo (DsSession *self)
{
  return self->undo->len > 0;
}

static void
start (DsSession *self)
{
  self->chosen = self->selected = self->pinned = DS_NO_ID;
  self->undo = g_ptr_array_new_with_free_func ((GDestroyNotify) ds_showing_free);
}

static void
clear (DsSession *self)
{
  g_clear_pointer (&self->document, ds_document_unref);
  g_clear_pointer (&self->timeline, ds_timeline_unref);
  g_clear_pointer (&self->outlines, g_ptr_array_unref);
  g_clear_pointer (&self->dag, ds_dag_free);
  ds_catalogue_unref (self->catalogue);
  g_ptr_array_unref (self->undo);
}

static const DsProperty properties[] = {
  DS_PROPERTY (DsSession, document),
  DS_PROPERTY (DsSession, block),
  DS_PROPERTY (DsSession, timeline),
  DS_PROPERTY (DsSession, position),
  DS_PROPERTY (DsSession, limit),
  DS_PROPERTY (DsSession, chosen),
  DS_PROPERTY (DsSession, selected),
  DS_PROPERTY (DsSession, pinned),
  DS_PROPERTY (DsSession, working),
  DS_PROPERTY (DsSession, problem),
  { 0 },
};

static const DsAction actions[] = {
  DS_ACTION ("go-to", go_to, ds_has_timeline, "u"),
  DS_ACTION ("select", select_node, NULL, "u"),
  DS_ACTION ("pin", pin, ds_has_selection),
  DS_ACTION ("unpin", unpin, NULL),
  DS_ACTION ("undo", undo, can_undo),
  { 0 },
};

DS_DEFINE_PART (DsSession, session, properties, actions, start, clear);
