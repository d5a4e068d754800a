/* The words above each picture. */
#include "core/explain/describe.h"
#include "ui/model/comparer.h"
#include "ui/model/verdicts.h"

struct _DsCaption
{
  DsPart part;
  char *heading;
  char *sentence;
  char *origin;  /* LLVM's function, in a recording. */
  char *verdict; /* Also its style. */
  char *counter;
  char *other_heading; /* These are for the other side of a comparison. */
  char *other_sentence;
  char *other_origin;
};

typedef struct
{
  char *heading;
  char *sentence;
  const char *origin;
} Words;

static Words
describe_step (const DsTimeline *timeline, const GPtrArray *outlines, DsMoment moment)
{
  const DsStep *step =
      ds_trace_get_step (ds_timeline_get_pass (timeline, moment.pass), moment.position - 1);
  const GArray *outline = outlines->pdata[moment.pass];
  return (Words){ g_strdup (step->rule),
                  g_strdup (g_array_index (outline, DsOutlineRow, moment.position - 1).sentence),
                  ds_name_origin (step) };
}

static char *
describe_start (DsCaption *self)
{
  const DsSession *session = self->part.session;
  guint n_steps = session->limit - session->position;
  if (session->is_preview)
    return g_strdup (session->working ? "Its steps are being made…" : "Its steps were not made.");
  if (!ds_is_unhidden (self))
    return g_strdup ("Operands come first, and then their users.");
  if (n_steps == 0)
    return g_strdup ("Nothing changes it.");
  return g_strdup_printf ("%u %s to come. Press → to step.", n_steps,
                          n_steps == 1 ? "step" : "steps");
}

static Words
describe_idle_visit (const DsSession *session)
{
  gsize n_visits;
  guint32 id = ds_trace_get_visits (session->trace, &n_visits)[session->place.visit - 1];
  const DsNode *node = id == DS_NO_ID ? NULL : ds_dag_lookup (session->dag, id);
  g_autofree char *name =
      node ? g_strdup_printf ("t%u (%s)", id, node->form->name) : g_strdup ("a leaf");
  gboolean crashed =
      session->place.visit == n_visits && ds_trace_get_end (session->trace)->kind == DS_END_CRASHED;
  return (Words){ g_strdup_printf ("Visit %" G_GUINT64_FORMAT, session->place.visit),
                  g_strdup_printf ("The combiner looks at %s, and %s.", name,
                                   crashed ? "LLVM stops" : "leaves it as it is") };
}

static Words
describe_side (const DsComparer *comparer, guint side)
{
  const DsTimeline *timeline = comparer->alignment->timelines[side];
  DsPlace place = ds_comparer_get_place (comparer, side);
  if (place.beat != DS_BEAT_PLAIN)
    return describe_step (timeline, side ? comparer->outlines : comparer->part.session->outlines,
                          place.moment);
  if (comparer->row == 0 && comparer->part.session->position == 0)
    return (Words){ g_strdup ("The first DAG"), g_strdup ("") };
  gboolean is_over =
      ds_timeline_count_steps (timeline, place.moment) == ds_timeline_get_n_steps (timeline);
  return (Words){ g_strdup ("No step"),
                  g_strdup (is_over ? "This side is done." : "This side waits for the other.") };
}

static Words
describe (DsCaption *self)
{
  const DsSession *session = self->part.session;
  if (session->place.beat == DS_BEAT_PLAIN)
    return describe_idle_visit (session);
  if (self->part.model->comparer->alignment)
    return describe_side (self->part.model->comparer, 0);
  if (ds_has_step (self))
    return describe_step (session->timeline, session->outlines, session->place.moment);
  return (Words){ g_strdup (session->position > 0 ? "The pass's first DAG" : "The first DAG"),
                  describe_start (self) };
}

/* Figure spaces keep its width, and so the slider's. */
static void
update_counter (DsCaption *self)
{
  const DsSession *session = self->part.session;
  g_autoptr (GString) counter = g_string_new (NULL);
  g_string_printf (counter, "%*u", g_snprintf (NULL, 0, "%u", session->limit), session->position);
  g_string_replace (counter, " ", "\u2007", 0);
  ds_properties_printf (self, "counter", "%s / %u", counter->str, session->limit);
}

static void
update (DsCaption *self)
{
  const DsComparer *comparer = self->part.model->comparer;
  if (!ds_has_timeline (self))
    return;
  const DsCheck *check = ds_verdicts_get_current (self->part.model->verdicts);
  gboolean waits = comparer->alignment && ds_comparer_get_place (comparer, 0).beat == DS_BEAT_PLAIN;
  gboolean is_checked = ds_trace_get_info (self->part.session->trace)->pass != DS_PASS_SELECT;
  Words own = describe (self);
  Words other = comparer->alignment ? describe_side (comparer, 1) : (Words){ 0 };
  g_object_set (self, "heading", own.heading, "sentence", own.sentence, "origin", own.origin,
                "verdict", check && !waits && is_checked ? ds_verdict_name (check->verdict) : NULL,
                "other-heading", other.heading, "other-sentence", other.sentence, "other-origin",
                other.origin, NULL);
  g_free (own.heading);
  g_free (own.sentence);
  g_free (other.heading);
  g_free (other.sentence);
  update_counter (self);
}

static void
start (DsCaption *self)
{
  ds_part_follow (self, G_CALLBACK (update), self->part.session, "position limit working");
  ds_part_follow (self, G_CALLBACK (update), self->part.model->verdicts, "n-checked");
  ds_part_follow (self, G_CALLBACK (update), self->part.model->comparer, "alignment row");
}

static const DsProperty properties[] = {
  DS_PROPERTY (DsCaption, heading),
  DS_PROPERTY (DsCaption, sentence),
  DS_PROPERTY (DsCaption, origin),
  DS_PROPERTY (DsCaption, verdict),
  DS_PROPERTY (DsCaption, counter),
  DS_PROPERTY (DsCaption, other_heading),
  DS_PROPERTY (DsCaption, other_sentence),
  DS_PROPERTY (DsCaption, other_origin),
  { 0 },
};

DS_DEFINE_PART (DsCaption, caption, properties, NULL, start, NULL);
