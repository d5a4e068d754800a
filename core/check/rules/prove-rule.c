#include "core/check/rules/prove-rule.h"

#include "core/check/refine/decide.h"
#include "core/check/solve/evaluator.h"
#include "core/check/rules/rule-instance.h"
#include "core/check/rules/rule-types.h"

#define TRIALS 96
/* How far down the list to look for types at which the guards can pass. */
#define MAX_IDLE_TYPINGS 24
/* Further types are only tested. */
#define TESTED_TYPINGS 12
#define FLAGS_THAT_ROUND_FREELY (DS_FLAG_ARCP | DS_FLAG_CONTRACT | DS_FLAG_AFN | DS_FLAG_REASSOC)

typedef struct
{
  const DsCheckOptions *options;
  DsCheck *check;
  GArray *constants;
  const char *obscure; /* An opcode that had no meaning at some type. */
} Prover;

static int
get_severity (DsVerdict verdict)
{
  return verdict == DS_VERDICT_REFUTED ? DS_VERDICT_UNKNOWN + 1 : (int) verdict;
}

/* Takes over @reason. */
static void
conclude (Prover *self, DsVerdict verdict, char *reason)
{
  if (get_severity (verdict) > get_severity (self->check->verdict))
    {
      g_free (self->check->reason);
      *self->check = (DsCheck){ verdict, g_steal_pointer (&reason) };
    }
  g_free (reason);
}

static gboolean
is_done (const Prover *self)
{
  return self->check->verdict == DS_VERDICT_REFUTED
         || g_cancellable_is_cancelled (self->options->cancellable);
}

static void
append_value (GString *out, DsDatum datum, const DsInputs *inputs)
{
  g_autofree DsLaneValue *lanes = g_new (DsLaneValue, ds_datum_lanes (datum.type));
  for (guint i = 0; i < ds_datum_lanes (datum.type); i++)
    lanes[i] = (DsLaneValue){ ds_evaluate (datum.lanes[i].bits, inputs).value,
                              ds_evaluate (datum.lanes[i].poison, inputs).value != 0 };
  g_autofree char *text = ds_lanes_format (lanes, datum.type);
  g_string_append (out, text);
}

static void
append_variables (GString *out, DsRuleInstance *instance, const DsInputs *inputs)
{
  const DsBindings *bindings = instance->bindings;
  for (guint i = 0; i < bindings->variant->n_variables; i++)
    {
      const DsVariable *variable = &bindings->variant->variables[i];
      DsType type = bindings->types[variable->type];
      if (variable->definition || (type == DS_TYPE_CHAIN && variable->kind == DS_VARIABLE_VALUE))
        continue;
      g_string_append_printf (out, "%s%s", out->len ? ", " : "with ",
                              variable->name ? variable->name : "_");
      if (variable->kind == DS_VARIABLE_CONDITION)
        g_string_append_printf (out, " = %s", ds_condition_name ((DsCondition) bindings->words[i]));
      else if (variable->kind == DS_VARIABLE_TYPE)
        g_string_append_printf (out, " = %s", ds_type_name (type));
      else
        {
          g_string_append_printf (out, ":%s = ", ds_type_name (type));
          append_value (out, ds_rule_side_get_variable (&instance->after, i), inputs);
        }
    }
}

static char *
describe_fault (DsRuleInstance *instance, const DsInputs *inputs)
{
  const DsVariant *variant = instance->bindings->variant;
  GString *out = g_string_new (NULL);
  append_variables (out, instance, inputs);
  g_string_append (out, out->len ? ", " : "");
  if (ds_evaluate (instance->undefined, inputs).value)
    g_string_append (out, "the result's behaviour is undefined, and the pattern's is not");
  else if (instance->bindings->types[variant->pattern->type] == DS_TYPE_CHAIN)
    g_string_append (out, "the result goes to another block than the pattern");
  else
    for (guint i = 0, n_shown = 0; i < variant->pattern->n_results; i++)
      if (variant->results[i])
        {
          DsTerm part = *variant->pattern;
          part.result = i;
          g_string_append (out, n_shown++ ? "; second, the pattern gives " : "the pattern gives ");
          append_value (out, ds_rule_side_run (&instance->before, i ? &part : variant->pattern),
                        inputs);
          g_string_append (out, " but the result is ");
          append_value (out, ds_rule_side_run (&instance->after, variant->results[i]), inputs);
        }
  return g_string_free (out, FALSE);
}

static gboolean
rounds_freely (const DsTerm *term)
{
  gboolean found = term->kind == DS_TERM_CALL && term->function == DS_FN_HAS_FLAG
                       ? (term->arguments[1]->word & FLAGS_THAT_ROUND_FREELY) != 0
                       : term->kind == DS_TERM_NODE && (term->flags & FLAGS_THAT_ROUND_FREELY);
  for (guint i = 0; i < term->n_arguments; i++)
    found |= rounds_freely (term->arguments[i]);
  return found;
}

static void
report_fault (Prover *self, DsRuleInstance *instance, const DsInputs *inputs)
{
  const DsVariant *variant = instance->bindings->variant;
  gboolean is_allowed = rounds_freely (variant->pattern);
  for (guint i = 0; i < variant->n_guards; i++)
    is_allowed |= rounds_freely (variant->guards[i].test);
  if (is_allowed)
    conclude (self, DS_VERDICT_UNKNOWN, g_strdup ("its fast-math flags let the result differ"));
  else
    conclude (self, DS_VERDICT_REFUTED, describe_fault (instance, inputs));
}

static void
settle (DsSearch *search, DsGoal *goal)
{
  if (!ds_search_test (search, &goal, 1, TRIALS) && search->deadline)
    ds_search_prove (search, goal);
}

/* Returns: FALSE if the guards never pass. */
static gboolean
try_instance (Prover *self, const DsBindings *bindings, gboolean proves)
{
  g_autoptr (DsRuleInstance) instance = ds_rule_instance_new (bindings);
  if (instance->obscure)
    {
      self->obscure = instance->obscure;
      return FALSE;
    }
  g_auto (DsSearch) search;
  ds_search_init (&search, self->constants, self->options->cancellable);
  ds_search_restart (&search, instance->assumptions);
  search.deadline = proves ? ds_check_options_get_deadline (self->options) : 0;
  DsGoal goal = { instance->undefined, instance->pairs };
  for (guint i = 0; i < instance->pairs->len; i++)
    goal.broken = ds_bits_or (
        goal.broken, ds_lane_pair_broken (&g_array_index (instance->pairs, DsLanePair, i)));
  settle (&search, &goal);
  if (goal.state == DS_GOAL_BROKEN)
    report_fault (self, instance, search.found);
  else if (proves && goal.state != DS_GOAL_HOLDS)
    conclude (self, DS_VERDICT_TESTED,
              g_strdup_printf ("at %s, %s",
                               ds_type_name (bindings->types[bindings->variant->pattern->type]),
                               goal.state == DS_GOAL_DOUBTED
                                   ? "no choice of the pattern's unspecified bits gave a proof"
                                   : ds_check_options_explain_open (self->options)));
  if (!proves || goal.state != DS_GOAL_HOLDS)
    return TRUE;
  DsGoal passes = { ds_bits_truth (TRUE), instance->pairs };
  for (guint i = 0; i < instance->assumptions->len; i++)
    passes.broken = ds_bits_and (passes.broken, g_array_index (instance->assumptions, DsBits, i));
  if (!passes.broken.term)
    return passes.broken.value != 0;
  settle (&search, &passes);
  return passes.state != DS_GOAL_HOLDS;
}

static gboolean
try_typing (Prover *self, const DsBindings *typing, gboolean proves)
{
  g_autoptr (GArray) choices = ds_typing_list_conditions (typing);
  gboolean applies = FALSE;
  for (guint i = 0; i < choices->len && !is_done (self); i++)
    applies |= try_instance (self, &g_array_index (choices, DsBindings, i), proves);
  return applies;
}

/* Proves the variant at the nearest of @typings that it applies to, and drops those it tried. */
static gboolean
prove_near (Prover *self, GArray *typings, guint bits)
{
  ds_typings_sort (typings, bits, FALSE);
  gboolean applies = FALSE;
  guint count = 0;
  while (!applies && count < MIN (typings->len, MAX_IDLE_TYPINGS) && !is_done (self))
    applies = try_typing (self, &g_array_index (typings, DsBindings, count++), TRUE);
  g_array_remove_range (typings, 0, count);
  return applies;
}

static gboolean
prove_variant (Prover *self, const DsVariant *variant)
{
  g_autoptr (GArray) typings = ds_variant_list_typings (variant);
  gboolean applies = prove_near (self, typings, 8);
  applies |= prove_near (self, typings, 16);
  if (!applies)
    {
      ds_typings_sort (typings, 8, TRUE);
      for (guint i = 0; i < MIN (typings->len, MAX_IDLE_TYPINGS) && !applies; i++)
        applies = try_typing (self, &g_array_index (typings, DsBindings, i), TRUE);
    }
  applies = applies || prove_near (self, typings, 64) || prove_near (self, typings, 1);
  ds_typings_sort (typings, 32, FALSE);
  guint stride = MAX (1, typings->len / TESTED_TYPINGS);
  for (guint i = 0; i < typings->len && !is_done (self); i += stride)
    try_typing (self, &g_array_index (typings, DsBindings, i), FALSE);
  return applies;
}

DsCheck *
ds_check_rule (const DsRule *rule, const DsCheckOptions *options)
{
  static const DsCheckOptions default_options;
  g_autoptr (GArray) constants = g_array_new (FALSE, FALSE, sizeof (DsWord));
  Prover prover = { options ? options : &default_options, g_new0 (DsCheck, 1), constants };
  gboolean applies = FALSE;
  for (guint i = 0; i < rule->n_variants && !is_done (&prover); i++)
    applies |= prove_variant (&prover, &rule->variants[i]);
  if (g_cancellable_is_cancelled (prover.options->cancellable))
    conclude (&prover, DS_VERDICT_UNKNOWN, g_strdup ("the check was cancelled"));
  else if (!applies)
    conclude (&prover, DS_VERDICT_UNKNOWN,
              prover.obscure ? g_strdup_printf (
                  "dagscope cannot interpret its %s at the types that it takes", prover.obscure)
                             : g_strdup ("its guards pass at none of the types that were tried"));
  return prover.check;
}
