#include "core/check/check.h"

#include "core/check/check-private.h"
#include "core/check/refine/judge.h"
#include "core/check/refine/slice.h"
#include "core/check/solve/solver.h"
#include "core/meanings/spelling.h"

/* RISC-V's vectors have a vscale of at least 2, and SVE's of at most 16. */
#define USUAL_VSCALE 2
#define LARGEST_VSCALE 16

static const DsCheckOptions default_options;

/* A verdict under one architecture. */
typedef struct
{
  DsCheck *check;
  DsFactKinds needs; /* The facts of the target that it may depend on. */
} Finding;

static void
clear_finding (Finding *self)
{
  ds_check_free (self->check);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Finding, clear_finding)

const char *
ds_verdict_name (DsVerdict verdict)
{
  static const char *const names[] = { "proved", "tested", "refuted", "unknown" };
  return names[verdict];
}

gboolean
ds_check_has_solver (void)
{
  return ds_solver_is_installed ();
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

static Finding
conclude (const DsPair *pair, DsCheck *check)
{
  Finding self = { check };
  const GPtrArray *orders[] = { pair->before->order, pair->after->order };
  for (guint side = 0; side < 2; side++)
    for (guint i = 0; i < orders[side]->len; i++)
      {
        const DsMember *member = orders[side]->pdata[i];
        self.needs |= member->is_open ? get_needs (member->node) : 0;
      }
  return self;
}

static gboolean
is_right (const DsCheck *check)
{
  return check->verdict == DS_VERDICT_PROVED || check->verdict == DS_VERDICT_TESTED;
}

static Finding
judge_slices (const DsQuestion *question, DsPremises premises)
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
      if (check && is_right (check))
        return conclude (pair, g_steal_pointer (&check));
    }
  return (Finding){ NULL };
}

static Finding
judge_whole (const DsQuestion *question, const DsDag *before, const DsDag *after,
             const DsPremises *premises)
{
  g_autoptr (DsPair) pair = ds_pair_new (before, after, premises);
  if (!pair)
    return (Finding){ ds_check_new (
        DS_VERDICT_UNKNOWN,
        g_strdup_printf ("a DAG has more than %u loads, stores and other effects",
                         DS_ROSTER_MAX_EVENTS)) };
  return conclude (
      pair, ds_judge (pair, (DsStepPlace){ question->trace, question->index }, question->options));
}

static Finding
judge_spelled_out (const DsQuestion *question, const DsPremises *premises, guint vscale)
{
  DsDag *spelled[2] = { NULL };
  if (!ds_spell_out ((const DsDag *[]){ question->before, question->after },
                     &premises->architecture, vscale, spelled))
    return judge_whole (question, question->before, question->after, premises);
  g_autoptr (DsDag) before = spelled[0];
  g_autoptr (DsDag) after = spelled[1];
  return judge_whole (question, before, after, premises);
}

/* A function may allow only some lengths, so a step is wrong only if it is wrong at each. */
static void
doubt_length (const DsQuestion *question, const DsPremises *premises, guint refuted_at,
              Finding *self)
{
  for (guint vscale = 1; vscale <= LARGEST_VSCALE && self->check->verdict == DS_VERDICT_REFUTED;
       vscale *= 2)
    {
      g_auto (Finding) other =
          vscale == refuted_at ? (Finding){ NULL } : judge_spelled_out (question, premises, vscale);
      if (!other.check || other.check->verdict == DS_VERDICT_REFUTED)
        continue;
      clear_finding (self);
      self->check =
          ds_check_new (DS_VERDICT_UNKNOWN,
                        g_strdup_printf ("wrong if vscale can be %u, but not shown to be for %u",
                                         refuted_at, vscale));
    }
}

static Finding
judge_scalable (const DsQuestion *question, const DsPremises *premises)
{
  static const guint lengths[] = { USUAL_VSCALE, 2 * USUAL_VSCALE };
  g_autoptr (DsPair) pair = ds_pair_new (question->before, question->after, premises);
  g_autoptr (DsCheck) general = pair ? ds_judge_nearby (pair, question->options) : NULL;
  if (general && is_right (general))
    return conclude (pair, g_steal_pointer (&general));
  DsFactKinds needs = 0;
  gboolean is_proved = TRUE;
  for (guint i = 0; i < G_N_ELEMENTS (lengths); i++)
    {
      g_auto (Finding) self = judge_spelled_out (question, premises, lengths[i]);
      needs |= self.needs;
      is_proved &= self.check->verdict == DS_VERDICT_PROVED;
      if (is_right (self.check))
        continue;
      doubt_length (question, premises, lengths[i], &self);
      char *reason = self.check->reason;
      if (self.check->verdict == DS_VERDICT_REFUTED)
        {
          self.check->reason = g_strdup_printf ("with vscale %u, %s", lengths[i], reason);
          g_free (reason);
        }
      return (Finding){ g_steal_pointer (&self.check), needs };
    }
  return (
      Finding){ ds_check_new (DS_VERDICT_TESTED, g_strdup_printf ("%s for vscale %u and %u",
                                                                  is_proved ? "proved" : "tested",
                                                                  lengths[0], lengths[1])),
                needs };
}

static Finding
judge (const DsQuestion *question, const DsPremises *premises)
{
  Finding near = question->ranks ? judge_slices (question, *premises) : (Finding){ NULL };
  if (near.check)
    return near;
  return ds_dag_is_scalable (question->before) || ds_dag_is_scalable (question->after)
             ? judge_scalable (question, premises)
             : judge_spelled_out (question, premises, USUAL_VSCALE);
}

static DsPremises
with_other_order (DsPremises premises)
{
  premises.architecture.is_big_endian = !premises.architecture.is_big_endian;
  return premises;
}

/* If they agree, @self gets the weaker. */
static gboolean
agree (Finding *self, Finding *other)
{
  if (is_right (self->check) && other->check->verdict == DS_VERDICT_TESTED)
    {
      clear_finding (self);
      self->check = g_steal_pointer (&other->check);
      return TRUE;
    }
  return self->check->verdict == other->check->verdict
         || (is_right (self->check) && is_right (other->check));
}

static void
give_up (Finding *self, char *reason)
{
  clear_finding (self);
  *self = (Finding){ ds_check_new (DS_VERDICT_UNKNOWN, reason) };
}

static void
try_other_order (const DsQuestion *question, DsPremises *premises, Finding *self)
{
  DsPremises flipped = with_other_order (*premises);
  g_auto (Finding) other = judge (question, &flipped);
  gboolean is_big_endian;
  if (agree (self, &other))
    return;
  if (!question->options->survey
      || !ds_survey_find_order (question->options->survey, question->options->cancellable,
                                &is_big_endian))
    {
      gboolean is_either_right = is_right (self->check) || is_right (other.check);
      gboolean suits_big =
          (is_right (self->check) ? premises : &flipped)->architecture.is_big_endian;
      give_up (self,
               g_strdup_printf ("%s, which the input does not show; name the target with --target",
                                !is_either_right ? "it rests on the byte order"
                                : suits_big      ? "right if the target is big-endian"
                                                 : "right if the target is little-endian"));
    }
  else if (is_big_endian == flipped.architecture.is_big_endian)
    {
      clear_finding (self);
      *self = (Finding){ g_steal_pointer (&other.check), other.needs };
      *premises = flipped;
    }
}

static gboolean
has_same_booleans (const DsArchitecture *a, const DsArchitecture *b)
{
  return a->scalar_booleans == b->scalar_booleans && a->float_booleans == b->float_booleans
         && a->vector_booleans == b->vector_booleans;
}

/* Whether the architecture @index is the first that the input may be for with its booleans. */
static gboolean
is_candidate (const DsArchitecture *all, gsize index, const char *family)
{
  gboolean is_listed = *family && ds_architecture_find_family (family);
  for (gsize i = 0; i <= index; i++)
    if ((!is_listed || strcmp (all[i].family, family) == 0)
        && has_same_booleans (&all[i], &all[index]))
      return i == index;
  return FALSE;
}

static void
try_other_booleans (const DsQuestion *question, const DsPremises *premises, Finding *self)
{
  gsize n_all;
  const DsArchitecture *all = ds_architecture_list (&n_all);
  for (gsize i = 0; i < n_all && self->check->verdict != DS_VERDICT_UNKNOWN; i++)
    {
      if (!is_candidate (all, i, premises->architecture.family)
          || has_same_booleans (&all[i], &premises->architecture))
        continue;
      DsPremises variant = *premises;
      variant.architecture.scalar_booleans = all[i].scalar_booleans;
      variant.architecture.float_booleans = all[i].float_booleans;
      variant.architecture.vector_booleans = all[i].vector_booleans;
      g_auto (Finding) other = judge (question, &variant);
      if (!agree (self, &other))
        give_up (self, g_strdup ("it rests on how the target writes true, which the input does not "
                                 "show; name the target with --target"));
    }
}

static gboolean
needs_hidden (const Finding *self, const DsPremises *premises, DsFactKinds kind)
{
  return self->needs & kind && !ds_facts_know (premises->facts, kind);
}

DsCheck *
ds_question_answer (DsQuestion question)
{
  question.options = question.options ? question.options : &default_options;
  DsPremises premises = ds_premises_of (question.info);
  g_auto (Finding) self = judge (&question, &premises);
  if (needs_hidden (&self, &premises, DS_FACT_BYTE_ORDER))
    try_other_order (&question, &premises, &self);
  if (needs_hidden (&self, &premises, DS_FACT_BOOLEANS))
    try_other_booleans (&question, &premises, &self);
  if (g_cancellable_is_cancelled (question.options->cancellable))
    give_up (&self, g_strdup ("the check was cancelled"));
  return g_steal_pointer (&self.check);
}

gboolean
ds_question_find_order (DsQuestion question, gboolean *is_big_endian)
{
  DsPremises premises = ds_premises_of (question.info);
  g_auto (Finding) self = judge (&question, &premises);
  if (!(self.needs & DS_FACT_BYTE_ORDER))
    return FALSE;
  DsPremises flipped = with_other_order (premises);
  g_auto (Finding) other = judge (&question, &flipped);
  *is_big_endian = (is_right (self.check) ? &premises : &flipped)->architecture.is_big_endian;
  return is_right (self.check) != is_right (other.check);
}

DsCheck *
ds_check_dags (const DsDag *before, const DsDag *after, const DsTraceInfo *info,
               const DsCheckOptions *options)
{
  return ds_question_answer (
      (DsQuestion){ .before = before, .after = after, .info = info, .options = options });
}
