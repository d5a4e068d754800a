#include "core/lesson/grade.h"

#include "core/check/rules/prove-rule.h"
#include "core/combine/combiner.h"
#include "core/combine/rule-host.h"
#include "core/dag/dump.h"
#include "core/dag/shape.h"
#include "core/lesson/program.h"
#include "core/lesson/unseen.h"
#include "core/rules/example.h"

typedef struct
{
  const DsPlay *play;
  const char *name;
  GCancellable *cancellable;
  DsGrade *grade;
  GPtrArray *entries; /* The student's. */
  gboolean proved;
  /* Seeded by the file, so its grade is always the same, but no list of DAGs can be learnt. */
  GRand *random;
} Grader;

const char *
ds_grade_kind_name (DsGradeKind kind)
{
  static const char *const names[] = { "error", "refuted", "loops", "off-task", "passed" };
  return names[kind];
}

/* Takes over @headline and @explanation. Returns: FALSE. */
static gboolean
conclude (Grader *self, DsGradeKind kind, guint line, char *headline, char *explanation)
{
  self->grade->kind = kind;
  self->grade->line = line;
  self->grade->headline = headline;
  self->grade->explanation = explanation ? explanation : g_strdup ("");
  return FALSE;
}

static gboolean
conclude_error (Grader *self, const GError *error)
{
  const char *cause = error->message;
  guint64 line = 0;
  if (g_str_has_prefix (cause, self->name) && cause[strlen (self->name)] == ':')
    {
      char *end = NULL;
      line = g_ascii_strtoull (cause + strlen (self->name) + 1, &end, 10);
      cause = end + strspn (end, ": ");
    }
  return conclude (self, DS_GRADE_ERROR, (guint) line, g_strdup (cause), NULL);
}

/* The entries that @extended has and @base lacks. */
static GPtrArray *
list_added (const DsCatalogue *base, const DsCatalogue *extended)
{
  GPtrArray *entries = g_ptr_array_new ();
  for (guint i = 0; i < ds_catalogue_get_size (extended); i++)
    {
      const DsEntry *entry = ds_catalogue_get (extended, i);
      const DsEntry *earlier = ds_catalogue_lookup (base, entry->combine.name);
      if (entry->rule && (!earlier || earlier->rule != entry->rule))
        g_ptr_array_add (entries, (gpointer) entry);
    }
  return entries;
}

static const DsRule *
get_rule (const GPtrArray *entries, guint index)
{
  return ((const DsEntry *) entries->pdata[index])->rule;
}

static gboolean
read_rules (Grader *self, const char *text, gsize length)
{
  g_autoptr (GError) error = NULL;
  DsGrade *grade = self->grade;
  grade->catalogue =
      ds_catalogue_with_rules (self->play->catalogue, self->name, text, length, &error);
  if (!grade->catalogue)
    return conclude_error (self, error);
  grade->trace =
      ds_combine (ds_trace_get_initial (self->play->trace), ds_trace_get_info (self->play->trace),
                  grade->catalogue, self->cancellable);
  self->entries = list_added (self->play->catalogue, grade->catalogue);
  return TRUE;
}

static gboolean
prove_rules (Grader *self)
{
  self->proved = TRUE;
  for (guint i = 0; i < self->entries->len; i++)
    {
      const DsRule *rule = get_rule (self->entries, i);
      g_autoptr (DsCheck) check =
          ds_check_rule (rule, &(DsCheckOptions){ .cancellable = self->cancellable });
      self->proved = self->proved && check->verdict == DS_VERDICT_PROVED;
      if (check->verdict == DS_VERDICT_REFUTED)
        return conclude (self, DS_GRADE_REFUTED, rule->line,
                         g_strdup_printf ("The rule %s is wrong.", rule->name),
                         g_strdup_printf ("A counterexample: %s.", check->reason));
    }
  return TRUE;
}

/* Returns: (nullable): the student's rule that makes @step. */
static const DsRule *
find_own_rule (const Grader *self, const DsStep *step)
{
  for (guint i = 0; i < self->entries->len; i++)
    if (strcmp (get_rule (self->entries, i)->name, step->rule) == 0)
      return get_rule (self->entries, i);
  return NULL;
}

static gboolean
check_end (Grader *self, const DsTrace *trace)
{
  const DsEnd *end = ds_trace_get_end (trace);
  guint n_steps = ds_trace_get_n_steps (trace);
  if (end->kind == DS_END_FINISHED)
    return TRUE;

  g_autoptr (GString) round = g_string_new (NULL);
  guint line = 0;
  for (guint i = end->first_step; i < MIN (end->first_step + end->length, n_steps); i++)
    {
      const DsStep *step = ds_trace_get_step (trace, i);
      const DsRule *own = find_own_rule (self, step);
      line = own ? own->line : line;
      g_string_append_printf (round, "%s`%s`", round->len > 0 ? ", then " : "", step->rule);
    }
  return conclude (self, DS_GRADE_LOOPS, line,
                   g_strdup ("With this file, the combiner never stops."),
                   round->len > 0 ? g_strdup_printf ("These steps repeat for ever: %s.", round->str)
                                  : g_strdup (end->message));
}

static DsDag *
get_last_dag (const DsTrace *trace)
{
  return ds_trace_get_dag (trace, ds_trace_get_n_steps (trace));
}

static void
append_dump (GString *out, const char *heading, const DsDag *dag)
{
  g_autofree char *dump = ds_dump_to_string (dag);
  g_string_append_printf (out, "%s\n```\n%s```\n", heading, strchr (dump, '\n') + 1);
}

/* Whether the student's rules leave of @dag what the model solution does. */
static gboolean
check_outcome (Grader *self, const DsDag *dag, const DsTraceInfo *info, const DsCatalogue *model)
{
  g_autoptr (DsTrace) own = ds_combine (dag, info, self->grade->catalogue, self->cancellable);
  g_autoptr (DsTrace) wanted = ds_combine (dag, info, model, self->cancellable);
  g_autoptr (DsDag) own_end = get_last_dag (own);
  g_autoptr (DsDag) wanted_end = get_last_dag (wanted);
  if (!check_end (self, own))
    return FALSE;
  if (ds_dag_get_shape (own_end, DS_LIKENESS_LOOSE)
      == ds_dag_get_shape (wanted_end, DS_LIKENESS_LOOSE))
    return TRUE;

  gboolean fired = FALSE;
  for (guint i = 0; i < ds_trace_get_n_steps (own); i++)
    fired = fired || find_own_rule (self, ds_trace_get_step (own, i));
  gboolean on_page = dag == ds_trace_get_initial (self->play->trace);
  GString *explanation = g_string_new (NULL);
  if (!on_page)
    append_dump (explanation, "It works on the page's DAG, but misses this one:", dag);
  if (fired)
    append_dump (explanation, "With your file, the combiner ends at:", own_end);
  else
    g_string_append (explanation, "No rule of yours fires on it.\n\n");
  append_dump (explanation, "The exercise asks for:", wanted_end);
  return conclude (
      self, DS_GRADE_OFF_TASK, get_rule (self->entries, 0)->line,
      g_strdup ("Nothing in the file is refuted, but it does not do all that the exercise asks."),
      g_string_free (explanation, FALSE));
}

/* The solution's examples and refusals are the exercise's hidden tests. */
static gboolean
check_hidden_tests (Grader *self, const DsRule *rule, const DsCatalogue *model)
{
  for (guint i = 0; i < rule->n_examples; i++)
    {
      g_autoptr (DsBuiltExample) example = ds_rule_example_build (rule, &rule->examples[i], NULL);
      if (example
          && !check_outcome (self, example->dag,
                             &(DsTraceInfo){ .title = rule->name,
                                             .target = example->target,
                                             .level = example->level },
                             model))
        return FALSE;
    }
  return TRUE;
}

static gboolean
check_unseen (Grader *self, const DsEntry *entry, const DsCatalogue *model)
{
  const DsTraceInfo *info = ds_trace_get_info (self->play->trace);
  g_autoptr (GPtrArray) dags = ds_make_unseen_dags (entry, info, self->random);
  for (guint i = 0; i < dags->len; i++)
    if (!check_outcome (self, dags->pdata[i], info, model))
      return FALSE;
  return TRUE;
}

static gboolean
check_task (Grader *self)
{
  const DsPlay *play = self->play;
  g_autoptr (GError) error = NULL;
  g_autoptr (DsCatalogue) model =
      ds_program_add_rules (play->lesson, play->catalogue, &play->page->solution, &error);
  if (!model)
    return conclude (self, DS_GRADE_ERROR, 0,
                     g_strdup_printf ("The lesson's own solution is at fault: %s", error->message),
                     NULL);
  g_autoptr (GPtrArray) solution = list_added (play->catalogue, model);
  gboolean done = check_outcome (self, ds_trace_get_initial (play->trace),
                                 ds_trace_get_info (play->trace), model);
  for (guint i = 0; i < solution->len && done; i++)
    done = check_hidden_tests (self, get_rule (solution, i), model)
           && check_unseen (self, solution->pdata[i], model);
  return done;
}

static gboolean
check_examples (Grader *self)
{
  g_autoptr (GError) error = NULL;
  for (guint i = 0; i < self->entries->len; i++)
    if (!ds_rule_check_examples (self->entries->pdata[i], self->grade->catalogue, &error))
      return conclude_error (self, error);
  return TRUE;
}

DsGrade *
ds_grade_new (const DsPlay *play, const char *name, const char *text, gsize length,
              GCancellable *cancellable)
{
  g_autoptr (DsGrade) grade = g_new0 (DsGrade, 1);
  g_autofree char *copy = g_strndup (text, length);
  g_autoptr (GRand) random = g_rand_new_with_seed (g_str_hash (copy));
  Grader grader = { play, name, cancellable, grade, .random = random };
  if (read_rules (&grader, text, length) && prove_rules (&grader)
      && check_end (&grader, grade->trace) && check_examples (&grader) && check_task (&grader))
    conclude (&grader, DS_GRADE_PASSED, 0,
              g_strdup (grader.proved
                            ? "Proved, and it does what the exercise asks."
                            : "Tested but not proved, and it does what the exercise asks."),
              g_strdup (play->page->because));
  g_clear_pointer (&grader.entries, g_ptr_array_unref);
  return g_cancellable_is_cancelled (cancellable) ? NULL : g_steal_pointer (&grade);
}

void
ds_grade_free (DsGrade *self)
{
  g_free (self->headline);
  g_free (self->explanation);
  g_clear_pointer (&self->trace, ds_trace_unref);
  g_clear_pointer (&self->catalogue, ds_catalogue_unref);
  g_free (self);
}
