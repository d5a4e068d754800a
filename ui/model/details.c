/* Fills the page of details: on the step, the selected node or the worklist. */
#include "ui/model/private.h"
#include "ui/model/question.h"

static void
set_details (DsViewModel *self, GPtrArray *facts)
{
  ds_jobs_cancel (self->jobs, DS_SLOT_DETAILS);
  DS_REPLACE (self->state.details, facts, g_ptr_array_unref);
  ds_model_changed (self, DS_CHANGED_FACTS);
}

static void
add_verdict (GPtrArray *facts, const DsCheck *check)
{
  static const char *const titles[] = { "Proved", "Tested", "Wrong", "Not known" };
  gboolean wrong = check->verdict == DS_VERDICT_REFUTED;
  const char *reason = check->reason ? check->reason : "it keeps the meaning for all inputs";
  DsFact *fact = ds_facts_add (facts, wrong ? DS_FACT_ERROR : DS_FACT_TEXT, titles[check->verdict],
                               "%s", reason);
  if (wrong)
    ds_fact_link (fact, "Values", "show-counterexample", NULL);
}

static void
add_step (DsViewModel *self, GPtrArray *facts, const DsStep *step)
{
  const DsEntry *alike =
      step->looks_like ? ds_catalogue_lookup (self->state.catalogue, step->looks_like) : NULL;
  if (ds_model_get_check (self))
    add_verdict (facts, ds_model_get_check (self));
  if (step->inferred)
    ds_facts_add (facts, DS_FACT_WARNING, "Inferred",
                  "The log does not show all of this step. A part is rebuilt from later lines.");
  if (step->looks_like)
    {
      g_autofree char *title = g_strconcat ("Looks like ", step->looks_like, NULL);
      ds_facts_add (facts, DS_FACT_TEXT, title, "%s", alike ? alike->combine.summary : "");
    }
  else if (step->summary)
    ds_facts_add (facts, DS_FACT_TEXT, "The idea", "%s", step->summary);
  if (step->llvm)
    ds_facts_add (facts, DS_FACT_CODE, "In LLVM", "%s", step->llvm);
  if (step->node != DS_NO_ID)
    ds_fact_link (ds_facts_add (facts, DS_FACT_TEXT, NULL, "Visit %" G_GUINT64_FORMAT ", to t%u",
                                step->visit, step->node),
                  NULL, "select", g_variant_new_uint32 (step->node));
  if (step->line && self->state.document
      && ds_document_get_kind (self->state.document) == DS_INPUT_LOG)
    ds_fact_link (ds_facts_add (facts, DS_FACT_TEXT, NULL, "Line %" G_GUINT64_FORMAT " of the log",
                                step->line),
                  NULL, "text-page", g_variant_new_string ("log"));
}

static void
add_start (DsViewModel *self, GPtrArray *facts)
{
  const DsTraceInfo *info = ds_trace_get_info (self->state.trace);
  const char *how = NULL;
  if (self->state.document && self->state.origin == DS_ORIGIN_RUN)
    ds_document_get_target (self->state.document, &how);
  ds_facts_add (facts, DS_FACT_TEXT, NULL, "%s",
                info->replayed ? "These are LLVM's own steps, replayed from its log."
                               : "These steps are made by dagscope's combiner.");
  if (how)
    ds_facts_add (facts, DS_FACT_TEXT, NULL, "%s", how);
}

static GPtrArray *
describe_step (DsViewModel *self)
{
  GPtrArray *facts = ds_facts_new ();
  const DsStep *step = ds_model_get_step (self);
  if (step && self->state.beat != DS_BEAT_PLAIN)
    add_step (self, facts, step);
  else
    add_start (self, facts);
  if (ds_trace_get_info (self->state.trace)->replayed || self->state.origin == DS_ORIGIN_HAND)
    ds_fact_link (ds_facts_add (facts, DS_FACT_TEXT, NULL, "Combine this with dagscope"), NULL,
                  "fork", NULL);
  return facts;
}

static void
finish_question (DsViewModel *self, gpointer data)
{
  DsQuestion *question = data;
  ds_model_mark (self, DS_MARK_PATH, g_steal_pointer (&question->path_nodes),
                 g_steal_pointer (&question->path_edges));
  set_details (self, g_ptr_array_ref (question->facts));
}

static void
clear_question (gpointer data)
{
  DsQuestion *question = data;
  ds_trace_unref (question->trace);
  ds_catalogue_unref (question->catalogue);
  g_ptr_array_unref (question->facts);
  g_clear_pointer (&question->path_nodes, g_array_unref);
  g_clear_pointer (&question->path_edges, g_array_unref);
}

static gboolean
is_ours (DsViewModel *self)
{
  const DsViewState *state = &self->state;
  if (state->origin == DS_ORIGIN_RUN && state->document
      && ds_document_get_kind (state->document) == DS_INPUT_TRACE)
    return FALSE;
  return state->origin != DS_ORIGIN_HAND && !ds_trace_get_info (state->trace)->replayed;
}

static void
ask (DsViewModel *self, const DsJobClass *class)
{
  const DsViewState *state = &self->state;
  DsQuestion *question = g_new (DsQuestion, 1);
  *question = (DsQuestion){
    .trace = ds_trace_ref (state->trace),
    .catalogue = ds_catalogue_ref (state->catalogue),
    .position = ds_model_get_shown (self),
    .limit = state->limit,
    .visit = state->visit - (state->beat == DS_BEAT_MATCH && state->visit > 0),
    .is_ours = is_ours (self),
    .selected = state->selected,
    .pinned = state->pinned,
    .facts = ds_facts_new (),
  };
  ds_jobs_start (self->jobs, DS_SLOT_DETAILS, class, question);
}

static void
fill (DsViewModel *self)
{
  static const DsJobClass node = { ds_question_answer_node, finish_question, clear_question };
  static const DsJobClass worklist = { ds_question_answer_worklist, finish_question,
                                       clear_question };
  if (!self->state.trace || ds_model_chose (self, "detail-page", "values"))
    set_details (self, ds_facts_new ());
  else if (ds_model_chose (self, "detail-page", "step"))
    set_details (self, describe_step (self));
  else if (ds_model_chose (self, "detail-page", "worklist"))
    ask (self, &worklist);
  else if (self->state.selected != DS_NO_ID)
    ask (self, &node);
  else
    {
      GPtrArray *facts = ds_facts_new ();
      ds_facts_add (facts, DS_FACT_TEXT, NULL,
                    "Select a node to see its history, its known bits, and what stops each "
                    "combine.");
      set_details (self, facts);
    }
}

static void
react (DsViewModel *self, DsChanges changes)
{
  const DsCheck *check = ds_model_get_check (self);
  gboolean new_verdict =
      check != self->described_check && ds_model_chose (self, "detail-page", "step");
  self->described_check = check;
  if (changes & (DS_CHANGED_POSITION | DS_CHANGED_SELECTION | DS_CHANGED_PAGES) || new_verdict)
    fill (self);
}

static void
init (DsViewModel *self)
{
  self->state.details = ds_facts_new ();
}

static void
clear (DsViewModel *self)
{
  g_ptr_array_unref (self->state.details);
}

static const DsCommand commands[] = {
  { "show-details", NULL, "true", ds_model_turn_page },
  /* step, node, worklist or values */
  { "detail-page", "s", "step", ds_model_turn_page },
  { 0 },
};

const DsFeature ds_details_feature = { commands, react, init, clear };
