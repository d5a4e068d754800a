/* Judges a step under one architecture: on slices if they suffice, else whole and spelled out. */
#include "core/check/check-private.h"

#include "core/check/refine/judge.h"
#include "core/check/refine/slice.h"
#include "core/meanings/spelling.h"

#define LARGEST_VSCALE 16

void
ds_finding_clear (DsFinding *self)
{
  ds_check_free (self->check);
}

static DsFactKinds
get_needs (const DsNode *node)
{
  DsOpcode op = node->op;
  gboolean is_masked = node->form->memory && op != DS_OP_LOAD && op != DS_OP_STORE;
  gboolean has_truth = is_masked || ds_opcode_is (op, DS_TRAIT_OVERFLOWS) || op == DS_OP_SETCC
                       || op == DS_OP_SETCCCARRY || op == DS_OP_IS_FPCLASS || op == DS_OP_SELECT
                       || op == DS_OP_VSELECT || op == DS_OP_BRCOND;
  return (node->form->memory || op == DS_OP_BITCAST ? DS_FACT_BYTE_ORDER : 0)
         | (has_truth ? DS_FACT_BOOLEANS : 0);
}

static DsFinding
conclude (const DsPair *pair, DsCheck *check)
{
  DsFinding self = { check };
  const GPtrArray *orders[] = { pair->before->order, pair->after->order };
  for (guint side = 0; side < 2; side++)
    for (guint i = 0; i < orders[side]->len; i++)
      {
        const DsMember *member = orders[side]->pdata[i];
        self.needs |= member->is_open ? get_needs (member->node) : 0;
      }
  return self;
}

static DsFinding
judge_slices (const DsStepQuestion *question, DsPremises premises)
{
  premises.whole = question->before;
  const DsDelta *delta = ds_trace_get_step (question->trace, question->index)->delta;
  DsDag *slices[2];
  for (guint size = 0; size < DS_N_SLICE_SIZES; size++)
    {
      if (!ds_slice (question->before, question->after, question->ranks, delta, size, slices))
        break;
      g_autoptr (DsDag) before = slices[0];
      g_autoptr (DsDag) after = slices[1];
      g_autoptr (DsPair) pair = ds_pair_new (before, after, &premises);
      g_autoptr (DsCheck) check = pair ? ds_judge_nearby (pair, question->options) : NULL;
      if (check && ds_check_is_right (check))
        return conclude (pair, g_steal_pointer (&check));
    }
  return (DsFinding){ NULL };
}

static DsFinding
judge_whole (const DsStepQuestion *question, const DsDag *before, const DsDag *after,
             const DsPremises *premises)
{
  g_autoptr (DsPair) pair = ds_pair_new (before, after, premises);
  if (!pair)
    return (DsFinding){ ds_check_new (
        DS_VERDICT_UNKNOWN,
        g_strdup_printf ("a DAG has more than %u loads, stores and other effects",
                         DS_ROSTER_MAX_EVENTS)) };
  return conclude (
      pair, ds_judge (pair, (DsStepPlace){ question->trace, question->index }, question->options));
}

static DsFinding
judge_spelled_out (const DsStepQuestion *question, const DsPremises *premises, guint vscale)
{
  DsDag *spelled[2] = { NULL };
  if (!ds_spell_out ((const DsDag *[]){ question->before, question->after },
                     &premises->architecture, vscale, spelled))
    return judge_whole (question, question->before, question->after, premises);
  g_autoptr (DsDag) before = spelled[0];
  g_autoptr (DsDag) after = spelled[1];
  DsFinding self = judge_whole (question, before, after, premises);
  DsCounterexample *example = self.check->counterexample;
  if (example && !ds_dag_lookup (question->before, example->node_before))
    example->node_before = DS_NO_ID;
  if (example && !ds_dag_lookup (question->after, example->node_after))
    example->node_after = DS_NO_ID;
  return self;
}

/* A function may allow only some lengths, so a step is wrong only if it is wrong at each. */
static void
doubt_length (const DsStepQuestion *question, const DsPremises *premises, guint refuted_at,
              DsFinding *self)
{
  for (guint vscale = 1; vscale <= LARGEST_VSCALE && self->check->verdict == DS_VERDICT_REFUTED;
       vscale *= 2)
    {
      g_auto (DsFinding) other = vscale == refuted_at
                                     ? (DsFinding){ NULL }
                                     : judge_spelled_out (question, premises, vscale);
      if (!other.check || other.check->verdict == DS_VERDICT_REFUTED)
        continue;
      ds_finding_clear (self);
      self->check =
          ds_check_new (DS_VERDICT_UNKNOWN,
                        g_strdup_printf ("wrong if vscale can be %u, but not shown to be for %u",
                                         refuted_at, vscale));
    }
}

static DsFinding
judge_scalable (const DsStepQuestion *question, const DsPremises *premises)
{
  static const guint lengths[] = { DS_USUAL_VSCALE, 2 * DS_USUAL_VSCALE };
  g_autoptr (DsPair) pair = ds_pair_new (question->before, question->after, premises);
  g_autoptr (DsCheck) general = pair ? ds_judge_nearby (pair, question->options) : NULL;
  if (general && ds_check_is_right (general))
    return conclude (pair, g_steal_pointer (&general));
  DsFactKinds needs = 0;
  gboolean is_proved = TRUE;
  for (guint i = 0; i < G_N_ELEMENTS (lengths); i++)
    {
      g_auto (DsFinding) self = judge_spelled_out (question, premises, lengths[i]);
      needs |= self.needs;
      is_proved &= self.check->verdict == DS_VERDICT_PROVED;
      if (ds_check_is_right (self.check))
        continue;
      doubt_length (question, premises, lengths[i], &self);
      char *reason = self.check->reason;
      if (self.check->verdict == DS_VERDICT_REFUTED)
        {
          self.check->reason = g_strdup_printf ("with vscale %u, %s", lengths[i], reason);
          g_free (reason);
        }
      return (DsFinding){ g_steal_pointer (&self.check), needs };
    }
  return (
      DsFinding){ ds_check_new (DS_VERDICT_TESTED, g_strdup_printf ("%s for vscale %u and %u",
                                                                    is_proved ? "proved" : "tested",
                                                                    lengths[0], lengths[1])),
                  needs };
}

DsFinding
ds_question_judge (const DsStepQuestion *question, const DsPremises *premises)
{
  DsFinding near = question->ranks ? judge_slices (question, *premises) : (DsFinding){ NULL };
  if (near.check)
    return near;
  return ds_dag_is_scalable (question->before) || ds_dag_is_scalable (question->after)
             ? judge_scalable (question, premises)
             : judge_spelled_out (question, premises, DS_USUAL_VSCALE);
}
