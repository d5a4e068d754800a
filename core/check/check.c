/* Where the input hides the byte order or the booleans, a verdict must stand under each. */
#include "core/check/check.h"

#include "core/check/check-private.h"
#include "core/check/solve/solver.h"

static const DsCheckOptions default_options;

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

static DsPremises
with_other_order (DsPremises premises)
{
  premises.architecture.is_big_endian = !premises.architecture.is_big_endian;
  return premises;
}

/* If they agree, @self gets the weaker. */
static gboolean
agree (DsFinding *self, DsFinding *other)
{
  if (ds_check_is_right (self->check) && other->check->verdict == DS_VERDICT_TESTED)
    {
      ds_finding_clear (self);
      self->check = g_steal_pointer (&other->check);
      return TRUE;
    }
  return self->check->verdict == other->check->verdict
         || (ds_check_is_right (self->check) && ds_check_is_right (other->check));
}

static void
give_up (DsFinding *self, char *reason)
{
  ds_finding_clear (self);
  *self = (DsFinding){ ds_check_new (DS_VERDICT_UNKNOWN, reason) };
}

static void
try_other_order (const DsStepQuestion *question, DsPremises *premises, DsFinding *self)
{
  DsPremises flipped = with_other_order (*premises);
  g_auto (DsFinding) other = ds_question_judge (question, &flipped);
  gboolean is_big_endian;
  if (agree (self, &other))
    return;
  if (!question->options->survey
      || !ds_survey_find_order (question->options->survey, question->options->cancellable,
                                &is_big_endian))
    {
      gboolean is_either_right = ds_check_is_right (self->check) || ds_check_is_right (other.check);
      gboolean suits_big =
          (ds_check_is_right (self->check) ? premises : &flipped)->architecture.is_big_endian;
      give_up (self,
               g_strdup_printf ("%s, which the input does not show; name the target with --target",
                                !is_either_right ? "it rests on the byte order"
                                : suits_big      ? "right if the target is big-endian"
                                                 : "right if the target is little-endian"));
    }
  else if (is_big_endian == flipped.architecture.is_big_endian)
    {
      ds_finding_clear (self);
      *self = (DsFinding){ g_steal_pointer (&other.check), other.needs };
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
try_other_booleans (const DsStepQuestion *question, const DsPremises *premises, DsFinding *self)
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
      g_auto (DsFinding) other = ds_question_judge (question, &variant);
      if (!agree (self, &other))
        give_up (self, g_strdup ("it rests on how the target writes true, which the input does not "
                                 "show; name the target with --target"));
    }
}

static gboolean
needs_hidden (const DsFinding *self, const DsPremises *premises, DsFactKinds kind)
{
  return self->needs & kind && !ds_facts_know (premises->facts, kind);
}

DsCheck *
ds_question_answer (DsStepQuestion question)
{
  question.options = question.options ? question.options : &default_options;
  DsPremises premises = ds_premises_of (question.info);
  g_auto (DsFinding) self = ds_question_judge (&question, &premises);
  if (needs_hidden (&self, &premises, DS_FACT_BYTE_ORDER))
    try_other_order (&question, &premises, &self);
  if (needs_hidden (&self, &premises, DS_FACT_BOOLEANS))
    try_other_booleans (&question, &premises, &self);
  if (g_cancellable_is_cancelled (question.options->cancellable))
    give_up (&self, g_strdup ("the check was cancelled"));
  return g_steal_pointer (&self.check);
}

gboolean
ds_question_find_order (DsStepQuestion question, gboolean *is_big_endian)
{
  DsPremises premises = ds_premises_of (question.info);
  g_auto (DsFinding) self = ds_question_judge (&question, &premises);
  if (!(self.needs & DS_FACT_BYTE_ORDER))
    return FALSE;
  DsPremises flipped = with_other_order (premises);
  g_auto (DsFinding) other = ds_question_judge (&question, &flipped);
  *is_big_endian =
      (ds_check_is_right (self.check) ? &premises : &flipped)->architecture.is_big_endian;
  return ds_check_is_right (self.check) != ds_check_is_right (other.check);
}

DsCheck *
ds_check_dags (const DsDag *before, const DsDag *after, const DsTraceInfo *info,
               const DsCheckOptions *options)
{
  return ds_question_answer (
      (DsStepQuestion){ .before = before, .after = after, .info = info, .options = options });
}
