/* Fills the page of details: on the step, the selected node or the worklist. */
#include "ui/model/marks.h"
#include "ui/model/panes.h"
#include "ui/model/question.h"
#include "ui/model/verdicts.h"

struct _DsDetails
{
  DsPart part;
  DsRows *rows;
  gboolean has_rows; /* The values have a list of their own. */
};

static void
add_verdict (GPtrArray *rows, const DsCheck *check)
{
  static const char *const titles[] = { "Proved", "Tested", "Wrong", "Not known" };
  gboolean wrong = check->verdict == DS_VERDICT_REFUTED;
  const char *reason = check->reason ? check->reason : "it keeps the meaning for all inputs";
  DsRow *row = ds_row_add (rows, wrong ? "is-error" : NULL, titles[check->verdict], "%s", reason);
  if (wrong)
    ds_row_link (row, "Values", "show-counterexample", NULL);
}

static void
add_origin (GPtrArray *rows, const DsCallStack *origin)
{
  g_autoptr (GString) text = g_string_new (NULL);
  for (const DsCall *call = origin->calls; call < origin->calls + origin->n_calls; call++)
    {
      g_string_append_printf (text, "%s%s", text->len ? "\nin\u00a0" : "", call->function);
      if (call->location)
        g_string_append_printf (text, "\n   %s", call->location);
    }
  /* A line may break at a zero-width space. */
  g_string_replace (text, "::", "::\u200b", 0);
  ds_row_add (rows, "is-code", "Made by", "%s", text->str);
}

static void
add_idea (const DsSession *session, GPtrArray *rows, const DsStep *step)
{
  if (step->looks_like)
    {
      const DsEntry *alike = ds_catalogue_lookup (session->catalogue, step->looks_like);
      g_autofree char *title = g_strconcat ("Looks like ", step->looks_like, NULL);
      ds_row_add (rows, NULL, title, "%s", alike ? alike->combine.summary : "");
    }
  else if (step->summary)
    ds_row_add (rows, NULL, "The idea", "%s", step->summary);
  if (step->llvm)
    ds_row_add (rows, "is-code", "In LLVM", "%s", step->llvm);
}

static void
add_step (DsDetails *self, GPtrArray *rows, const DsStep *step)
{
  const DsSession *session = self->part.session;
  const DsCheck *check = ds_verdicts_get_current (self->part.model->verdicts);
  if (check)
    add_verdict (rows, check);
  if (step->inferred)
    ds_row_add (rows, "is-warning", "Inferred",
                "The log does not show all of this step. A part is rebuilt from later lines.");
  if (step->origin)
    add_origin (rows, step->origin);
  else
    add_idea (session, rows, step);
  if (step->node != DS_NO_ID && step->visit > 0)
    ds_row_link (ds_row_add (rows, NULL, NULL, "Visit %" G_GUINT64_FORMAT ", to t%u", step->visit,
                             step->node),
                 NULL, "select", g_variant_new_uint32 (step->node));
  if (step->has_counter && ds_session_shows (session, DS_INPUT_SOURCE))
    ds_row_link (
        ds_row_add (rows, NULL, "Debug counter", "dagcombine=%" G_GUINT64_FORMAT, step->counter),
        "Skip", "skip-step", NULL);
  if (step->line && ds_session_shows (session, DS_INPUT_LOG))
    ds_row_link (ds_row_add (rows, NULL, NULL, "Line %" G_GUINT64_FORMAT " of the log", step->line),
                 NULL, "text-page", g_variant_new_string ("log"));
}

static void
add_start (const DsSession *session, GPtrArray *rows)
{
  const char *how = NULL;
  if (session->document && session->shown == DS_SHOWN_BLOCK)
    ds_document_get_target (session->document, &how);
  if (ds_trace_get_info (session->trace)->engine == DS_ENGINE_DAGSCOPE)
    ds_row_add (rows, NULL, NULL, "These steps are made by dagscope's combiner.");
  else
    ds_row_add (rows, NULL, NULL, "These are LLVM's own steps%s.",
                ds_session_shows (session, DS_INPUT_LOG) ? ", replayed from its log" : "");
  if (how)
    ds_row_add (rows, NULL, NULL, "%s", how);
}

static GPtrArray *
describe_step (DsDetails *self)
{
  const DsSession *session = self->part.session;
  const DsTraceInfo *info = ds_trace_get_info (session->trace);
  GPtrArray *rows = ds_row_array_new ();
  if (ds_has_step (self) && session->place.beat != DS_BEAT_PLAIN)
    add_step (self, rows, ds_session_get_step (session));
  else
    add_start (session, rows);
  if ((info->engine == DS_ENGINE_LLVM && info->pass != DS_PASS_SELECT)
      || session->shown == DS_SHOWN_HAND)
    ds_row_link (ds_row_add (rows, NULL, NULL, "Combine this with dagscope"), NULL, "fork", NULL);
  return rows;
}

static void
finish_question (DsDetails *self, DsQuestion *question)
{
  ds_marks_set (self->part.model->marks, DS_MARK_PATH, g_steal_pointer (&question->path_nodes),
                g_steal_pointer (&question->path_edges));
  ds_rows_take (self->rows, g_ptr_array_ref (question->rows));
}

static void
clear_question (DsQuestion *self)
{
  ds_timeline_unref (self->timeline);
  ds_catalogue_unref (self->catalogue);
  g_ptr_array_unref (self->rows);
  g_clear_pointer (&self->path_nodes, g_array_unref);
  g_clear_pointer (&self->path_edges, g_array_unref);
}

static const DsJobClass node_job =
    DS_JOB (ds_question_answer_node, finish_question, clear_question);
static const DsJobClass worklist_job =
    DS_JOB (ds_question_answer_worklist, finish_question, clear_question);

static void
ask (DsDetails *self, const DsJobClass *job)
{
  const DsSession *session = self->part.session;
  DsPlace place = session->place;
  gboolean is_ours = ds_trace_get_info (session->trace)->engine == DS_ENGINE_DAGSCOPE
                     && session->shown != DS_SHOWN_HAND
                     && !ds_session_shows (session, DS_INPUT_TRACE);
  ds_part_start (
      self, job,
      DS_NEW (DsQuestion, .timeline = ds_timeline_ref (session->timeline), .trace = session->trace,
              .catalogue = ds_catalogue_ref (session->catalogue),
              .moment = ds_session_get_dag_moment (session), .limit = session->limit,
              .visit = place.visit - (place.beat == DS_BEAT_MATCH && place.visit > 0),
              .assumption = session->document && session->shown != DS_SHOWN_LESSON
                                ? ds_document_describe_assumption (
                                    session->document, ds_trace_get_info (session->trace))
                                : NULL,
              .is_ours = is_ours, .selected = session->selected, .chosen = session->chosen,
              .chosen_at = session->chosen_at, .pinned = session->pinned,
              .rows = ds_row_array_new ()));
}

static void
fill (DsDetails *self)
{
  const DsPanes *panes = self->part.model->panes;
  ds_part_cancel (self, &node_job);
  ds_part_cancel (self, &worklist_job);
  g_object_set (self, "has-rows", !g_str_equal (panes->detail_page, "values"), NULL);
  if (!ds_has_timeline (self) || !self->has_rows || !panes->show_details)
    ds_rows_take (self->rows, NULL);
  else if (g_str_equal (panes->detail_page, "step"))
    ds_rows_take (self->rows, describe_step (self));
  else if (g_str_equal (panes->detail_page, "worklist"))
    ask (self, &worklist_job);
  else if (self->part.session->selected != DS_NO_ID)
    ask (self, &node_job);
  else
    {
      GPtrArray *rows = ds_row_array_new ();
      ds_row_add (rows, NULL, NULL,
                  "Select a node to see its history, its known bits, and what stops each combine.");
      ds_rows_take (self->rows, rows);
    }
}

static void
on_verdicts (DsDetails *self)
{
  if (ds_panes_show_detail (self->part.model->panes, "step"))
    fill (self);
}

static void
go_to_top (DsDetails *self)
{
  self->rows->notable = 0;
  g_object_notify (G_OBJECT (self->rows), "notable");
}

static void
start (DsDetails *self)
{
  DsModel *model = self->part.model;
  self->rows = ds_rows_new ();
  ds_part_follow (self, G_CALLBACK (fill), model->session, "position limit selected pinned");
  ds_part_follow (self, G_CALLBACK (fill), model->panes, "detail-page show-details");
  ds_part_follow (self, G_CALLBACK (on_verdicts), model->verdicts, "n-checked");
  ds_part_follow (self, G_CALLBACK (go_to_top), model->panes, "detail-page");
  ds_part_follow (self, G_CALLBACK (go_to_top), model->session, "chosen");
}

static const DsProperty properties[] = {
  DS_PROPERTY (DsDetails, rows),
  DS_PROPERTY (DsDetails, has_rows),
  { 0 },
};

DS_DEFINE_PART (DsDetails, details, properties, NULL, start, NULL);
