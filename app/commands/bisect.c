/* dagscope bisect: the first of LLVM's combines with which the user's test fails. */
#include <json-glib/json-glib.h>
#include <stdio.h>

#include "app/command.h"
#include "app/commands/bisect/tester.h"
#include "app/input.h"
#include "config.h"
#include "core/base/error.h"
#include "core/explain/describe.h"
#include "core/read/llvm/recorder.h"

#define DEFAULT_SECONDS 60
/* Where the search cannot tell combines apart, so many are each left out alone. */
#define MAX_LEFT_OUT 32

typedef enum
{
  OUTCOME_FOUND,
  OUTCOME_RANGE, /* LLVM cannot compile in between. */
  OUTCOME_NEVER_FAILS,
  OUTCOME_ALWAYS_FAILS,
} Outcome;

typedef struct
{
  guint run;
  guint step;
} Place;

typedef struct
{
  gboolean json;
  gboolean opens;
  char *command;
  DsTester tester;

  DsDocument *document;
  GArray *counters; /* Of each combine, as guint64, and their Place. */
  GArray *places;
  guint64 end; /* Above every counter. */

  Outcome outcome;
  guint64 earliest; /* The culprit lies from here to @counter. */
  guint64 counter;
  gboolean is_needed; /* The test passes if just that visit is left out. */
} Bisector;

static void
clear_bisector (Bisector *self)
{
  g_free (self->command);
  ds_tester_clear (&self->tester);
  g_clear_pointer (&self->document, ds_document_unref);
  g_array_unref (self->counters);
  g_array_unref (self->places);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Bisector, clear_bisector)

static gboolean
list_combines (Bisector *self, GError **error)
{
  const DsTester *tester = &self->tester;
  self->document = ds_document_new_for_bytes (tester->name, tester->code, tester->options);
  if (!ds_document_index (self->document, NULL, error))
    return FALSE;
  for (guint run = 0; run < ds_document_get_n_runs (self->document); run++)
    {
      g_autoptr (DsTrace) trace =
          ds_document_get_trace (self->document, run, DS_DETAIL_STEPS, NULL, error);
      if (!trace)
        return FALSE;
      for (guint i = 0; i < ds_trace_get_n_steps (trace); i++)
        if (ds_trace_get_step (trace, i)->has_counter)
          {
            g_array_append_vals (self->counters, &ds_trace_get_step (trace, i)->counter, 1);
            g_array_append_vals (self->places, &(Place){ run, i }, 1);
          }
      gsize n_visits = 0;
      ds_trace_get_visits (trace, &n_visits);
      self->end += n_visits;
    }
  if (self->counters->len > 0)
    self->end =
        MAX (self->end, g_array_index (self->counters, guint64, self->counters->len - 1) + 1);
  return TRUE;
}

/* Keeps of the range just its combines, and of those one that the failure needs, if there is one.
 */
static void
settle (Bisector *self, DsTurningPoint point)
{
  guint64 first = point.has_pass ? point.passes : 0;
  guint n_combines = 0;
  self->earliest = self->counter = point.fails - 1;
  for (guint i = self->counters->len; i-- > 0 && !self->is_needed && !self->tester.error;)
    {
      guint64 counter = g_array_index (self->counters, guint64, i);
      if (counter < first || counter >= point.fails)
        continue;
      self->earliest = counter;
      self->is_needed = n_combines < MAX_LEFT_OUT
                        && ds_tester_try_without (&self->tester, counter) == DS_TRIAL_PASSES;
      if (n_combines++ == 0 || self->is_needed)
        self->counter = counter;
    }
  self->outcome = self->is_needed || (point.has_pass && n_combines <= 1) ? OUTCOME_FOUND
                  : point.has_pass                                       ? OUTCOME_RANGE
                                                                         : OUTCOME_ALWAYS_FAILS;
}

static gboolean
search (Bisector *self, GError **error)
{
  DsTester *tester = &self->tester;
  DsTrialResult result = ds_tester_try_all (tester);
  DsTurningPoint point = { 0 };
  self->outcome = result == DS_TRIAL_PASSES ? OUTCOME_NEVER_FAILS : OUTCOME_ALWAYS_FAILS;
  if (result == DS_TRIAL_UNTESTABLE)
    return ds_fail (error,
                    "%s\nThere is no assembly to test. To see where LLVM stops, open the "
                    "file with --engine llvm.",
                    tester->refusal->message);
  if (result == DS_TRIAL_FAILS && !list_combines (self, error))
    return FALSE;
  if (result == DS_TRIAL_FAILS
      && ds_bisect (self->counters, self->end, ds_tester_try_cut_off, tester, &point)
      && point.fails > 0)
    settle (self, point);
  if (!tester->error)
    return TRUE;
  g_propagate_error (error, g_steal_pointer (&tester->error));
  return FALSE;
}

static gboolean
has_culprit (const Bisector *self)
{
  return self->outcome == OUTCOME_FOUND || self->outcome == OUTCOME_RANGE;
}

/* Returns: (nullable): NULL also for a visit that changed no DAG. */
static const Place *
find_place (const Bisector *self)
{
  for (guint i = 0; i < self->counters->len && has_culprit (self); i++)
    if (g_array_index (self->counters, guint64, i) == self->counter)
      return &g_array_index (self->places, Place, i);
  return NULL;
}

static void
append_outcome (GString *out, const Bisector *self)
{
  if (self->outcome == OUTCOME_NEVER_FAILS)
    g_string_append (out, "The test never fails: it passes with all combines.\n");
  else if (self->outcome == OUTCOME_ALWAYS_FAILS)
    g_string_append_printf (
        out, "The test fails %s, so the fault lies elsewhere, or in the test.\n%s\n",
        self->tester.refusal ? "with the fewest combines with which LLVM compiles"
                             : "with no combines",
        self->tester.remarks);
  else if (self->outcome == OUTCOME_RANGE)
    g_string_append_printf (out,
                            "The test first fails with a combine from counter %" G_GUINT64_FORMAT
                            " to %" G_GUINT64_FORMAT ". LLVM cannot compile with a cut-off between "
                            "them. This is the last.\n",
                            self->earliest, self->counter);
  else
    g_string_append_printf (
        out, "The test first fails with the combine at counter %" G_GUINT64_FORMAT ". %s\n",
        self->counter,
        self->is_needed ? "It passes if just that one is left out."
                        : "To leave out just that one does not cure it.");
}

static void
print_text (const Bisector *self, const Place *place, const DsTrace *trace)
{
  g_autoptr (GString) out = g_string_new (NULL);
  append_outcome (out, self);
  if (place)
    {
      g_autoptr (DsDag) before = ds_trace_get_dag (trace, place->step);
      g_string_append_printf (out, "\n== Run %u: %s\n", place->run + 1,
                              ds_trace_get_info (trace)->title);
      ds_step_append_text (out, before, ds_trace_get_step (trace, place->step), place->step + 1);
    }
  else if (has_culprit (self))
    g_string_append (out, "That visit changes no DAG, but for the order of its nodes.\n");
  fputs (out->str, stdout);
}

static void
describe_step (JsonObject *object, const Place *place, const DsTrace *trace)
{
  const DsStep *step = ds_trace_get_step (trace, place->step);
  JsonArray *origin = json_array_new ();
  for (guint i = 0; step->origin && i < step->origin->n_calls; i++)
    json_array_add_string_element (origin, step->origin->calls[i].function);
  json_object_set_int_member (object, "run", place->run + 1);
  json_object_set_string_member (object, "title", ds_trace_get_info (trace)->title);
  json_object_set_int_member (object, "step", place->step + 1);
  json_object_set_string_member (object, "rule", step->rule);
  json_object_set_array_member (object, "origin", origin);
}

static void
print_json (const Bisector *self, const Place *place, const DsTrace *trace)
{
  static const char *const names[] = { [OUTCOME_FOUND] = "found",
                                       [OUTCOME_RANGE] = "range",
                                       [OUTCOME_NEVER_FAILS] = "never-fails",
                                       [OUTCOME_ALWAYS_FAILS] = "always-fails" };
  g_autoptr (JsonObject) object = json_object_new ();
  g_autoptr (GString) message = g_string_new (NULL);
  append_outcome (message, self);
  json_object_set_int_member (object, "format", 1);
  json_object_set_string_member (object, "outcome", names[self->outcome]);
  json_object_set_string_member (object, "message", g_strchomp (message->str));
  json_object_set_null_member (object, "counter");
  if (has_culprit (self))
    {
      json_object_set_int_member (object, "counter", (gint64) self->counter);
      json_object_set_int_member (object, "earliest_counter", (gint64) self->earliest);
      json_object_set_boolean_member (object, "passes_without", self->is_needed);
    }
  if (place)
    describe_step (object, place, trace);
  json_object_set_int_member (object, "tests", self->tester.n_tests);
  g_autoptr (JsonNode) node = json_node_init_object (json_node_alloc (), object);
  g_autofree char *text = json_to_string (node, TRUE);
  puts (text);
}

static gboolean
check_usage (const Bisector *self, const DsInput *input, GError **error)
{
  if (!self->command)
    return ds_fail_usage (error, "--test is missing. It is a shell command that gets the assembly "
                                 "as $1, and exits with 0 if that is good");
  if (input->run || input->has_pass || input->all_passes)
    return ds_fail_usage (error, "it searches the whole file, so it takes no --run or --pass");
  if (input->options.engine != DS_ENGINE_LLVM)
    return ds_fail_usage (error, "it searches LLVM's combines, so the engine must be llvm");
  if (self->opens && !DS_HAVE_WINDOW)
    return ds_fail_usage (error, "--open needs the window, and this dagscope was built without it");
  return self->tester.time_limit > 0 || ds_fail_usage (error, "--time-limit must be above 0");
}

static int
show (const Bisector *self, const DsInput *input)
{
  const Place *place = find_place (self);
  g_autoptr (GError) error = NULL;
  g_autoptr (DsTrace) trace =
      place ? ds_document_get_trace (self->document, place->run, DS_DETAIL_FULL, NULL, &error)
            : NULL;
  if (error)
    return ds_command_fail (error);
  (self->json ? print_json : print_text) (self, place, trace);
  fflush (stdout);
#if DS_HAVE_WINDOW
  if (place && self->opens
      && !ds_command_show_step (self->document, place->run, place->step + 1, &error))
    return ds_command_fail (error);
#endif
  return has_culprit (self) ? DS_EXIT_SUCCESS : DS_EXIT_NOT_FOUND;
}

int
ds_command_bisect (int argc, char **argv)
{
  g_autoptr (DsInput) input = ds_input_new ();
  g_auto (Bisector) self = { .tester.time_limit = DEFAULT_SECONDS,
                             .counters = g_array_new (FALSE, FALSE, sizeof (guint64)),
                             .places = g_array_new (FALSE, FALSE, sizeof (Place)) };
  const GOptionEntry entries[] = {
    { "test", 0, 0, G_OPTION_ARG_FILENAME, &self.command,
      "A shell command that exits with 0 if the assembly in $1 is good", "COMMAND" },
    { "time-limit", 0, 0, G_OPTION_ARG_DOUBLE, &self.tester.time_limit,
      "A test that takes longer has failed (default " G_STRINGIFY (DEFAULT_SECONDS) ")",
      "SECONDS" },
    { "json", 0, 0, G_OPTION_ARG_NONE, &self.json, "Print the result as JSON" },
    { "open", 0, 0, G_OPTION_ARG_NONE, &self.opens, "Open the window at the step that is found" },
    G_OPTION_ENTRY_NULL,
  };
  g_autoptr (GError) error = NULL;
  input->options.engine = DS_ENGINE_LLVM;
  if (!ds_input_parse (input, "FILE", "Find the first of LLVM's combines with which a test fails.",
                       entries, argc, argv, &error)
      || !check_usage (&self, input, &error))
    return ds_command_fail (error);

  const char *path = input->arguments[0];
  self.tester.name = strcmp (path, "-") == 0 ? "<stdin>" : path;
  self.tester.options = &input->options;
  self.tester.command = self.command;
  self.tester.code = ds_llvm_load_code (path, self.tester.name, &error);
  return self.tester.code && search (&self, &error) ? show (&self, input) : ds_command_fail (error);
}
