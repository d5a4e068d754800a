/* The words above the picture. */
#include "core/explain/describe.h"
#include "ui/model/verdicts.h"

struct _DsCaption
{
  DsPart part;
  char *heading;
  char *sentence;
  char *origin;  /* LLVM's function, in a recording. */
  char *verdict; /* Also its style. */
  char *counter;
};

static char *
describe_start (DsCaption *self)
{
  const DsSession *session = self->part.session;
  guint n_steps = session->limit - session->position;
  if (session->is_preview)
    return g_strdup (session->working ? "Its steps are being made…" : "Its steps were not made.");
  if (!ds_is_unhidden (self))
    return g_strdup ("Operands are above, and their users below.");
  if (n_steps == 0)
    return g_strdup ("Nothing changes it.");
  return g_strdup_printf ("%u %s to come. Press → to step.", n_steps,
                          n_steps == 1 ? "step" : "steps");
}

static char *
describe_idle_visit (const DsSession *session)
{
  gsize n_visits;
  guint32 id = ds_trace_get_visits (session->trace, &n_visits)[session->place.visit - 1];
  const DsNode *node = id == DS_NO_ID ? NULL : ds_dag_lookup (session->dag, id);
  g_autofree char *name =
      node ? g_strdup_printf ("t%u (%s)", id, node->form->name) : g_strdup ("a leaf");
  gboolean crashed =
      session->place.visit == n_visits && ds_trace_get_end (session->trace)->kind == DS_END_CRASHED;
  return g_strdup_printf ("The combiner looks at %s, and %s.", name,
                          crashed ? "LLVM stops" : "leaves it as it is");
}

static void
update (DsCaption *self)
{
  const DsSession *session = self->part.session;
  if (!session->timeline)
    return;
  DsMoment moment = session->place.moment;
  const DsStep *step = session->place.beat == DS_BEAT_PLAIN ? NULL : ds_session_get_step (session);
  const DsCheck *check = ds_verdicts_get_current (self->part.model->verdicts);
  g_autofree char *heading = NULL;
  g_autofree char *sentence = NULL;
  if (step)
    {
      const GArray *outline = session->outlines->pdata[moment.pass];
      heading = g_strdup (step->rule);
      sentence = g_strdup (g_array_index (outline, DsOutlineRow, moment.position - 1).sentence);
    }
  else if (session->place.beat == DS_BEAT_PLAIN)
    {
      heading = g_strdup_printf ("Visit %" G_GUINT64_FORMAT, session->place.visit);
      sentence = describe_idle_visit (session);
    }
  else
    {
      heading = g_strdup (session->position > 0 ? "The pass's first DAG" : "The first DAG");
      sentence = describe_start (self);
    }
  g_object_set (self, "heading", heading, "sentence", sentence, "origin",
                step && step->origin ? step->origin->calls[0].function : NULL, "verdict",
                check ? ds_verdict_name (check->verdict) : NULL, NULL);
  /* Figure spaces keep its width, and so the slider's. */
  g_autoptr (GString) counter = g_string_new (NULL);
  g_string_printf (counter, "%*u/%u", g_snprintf (NULL, 0, "%u", session->limit), session->position,
                   session->limit);
  g_string_replace (counter, " ", "\u2007", 0);
  g_string_replace (counter, "/", " / ", 0);
  g_object_set (self, "counter", counter->str, NULL);
}

static void
start (DsCaption *self)
{
  ds_part_follow (self, G_CALLBACK (update), self->part.session, "position limit working");
  ds_part_follow (self, G_CALLBACK (update), self->part.model->verdicts, "n-checked");
}

static const DsProperty properties[] = {
  DS_PROPERTY (DsCaption, heading), DS_PROPERTY (DsCaption, sentence),
  DS_PROPERTY (DsCaption, origin),  DS_PROPERTY (DsCaption, verdict),
  DS_PROPERTY (DsCaption, counter), { 0 },
};

DS_DEFINE_PART (DsCaption, caption, properties, NULL, start, NULL);
