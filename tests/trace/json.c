/* Saving and opening traces. */
#include "tests/trace/suites.h"

#include "core/base/intern.h"
#include "core/combine/combiner.h"
#include "core/dag/verify.h"
#include "core/document/document.h"
#include "core/explain/describe.h"
#include "core/read/saved/json.h"
#include "tests/support/random-dag.h"

static char *
save_trace (DsTrace *trace)
{
  g_autoptr (DsTimeline) timeline = ds_timeline_new (trace);
  return ds_timeline_to_json (timeline);
}

static DsTrace *
open_trace (const char *text, GError **error)
{
  g_autoptr (GBytes) bytes = g_bytes_new (text, strlen (text));
  g_autoptr (DsDocument) document = ds_document_new_for_bytes ("t.json", bytes, NULL);
  return ds_document_index (document, NULL, error)
             ? ds_document_get_trace (document, 0, DS_DETAIL_FULL, NULL, error)
             : NULL;
}

static void
assert_same_steps (const DsTrace *a, const DsTrace *b)
{
  g_assert_cmpuint (ds_trace_get_n_steps (a), ==, ds_trace_get_n_steps (b));
  g_autoptr (DsDag) left = ds_trace_get_dag (a, 0);
  g_autoptr (DsDag) right = ds_trace_get_dag (b, 0);
  g_assert_true (ds_dag_equal (left, right));
  for (guint i = 0; i < ds_trace_get_n_steps (a); i++)
    {
      const DsStep *x = ds_trace_get_step (a, i);
      const DsStep *y = ds_trace_get_step (b, i);
      g_assert_cmpstr (x->rule, ==, y->rule);
      g_assert_cmpstr (x->summary, ==, y->summary);
      g_assert_cmpstr (x->looks_like, ==, y->looks_like);
      g_assert_cmpstr (x->llvm, ==, y->llvm);
      g_assert_true (x->visit == y->visit && x->line == y->line && x->inferred == y->inferred);
      g_assert_true (x->node == y->node && x->replacement == y->replacement);
      g_assert_true (x->origin == y->origin && x->pass == y->pass);
      g_assert_true (x->has_counter == y->has_counter && x->counter == y->counter);
      g_assert_cmpmem (x->pairs, x->n_pairs * sizeof *x->pairs, y->pairs,
                       y->n_pairs * sizeof *y->pairs);
      ds_dag_apply (left, x->delta);
      ds_dag_apply (right, y->delta);
      g_assert_true (ds_dag_equal (left, right));
    }
  ds_trace_seek (b, right, ds_trace_get_n_steps (b), 0);
  g_assert_true (ds_dag_equal (ds_trace_get_initial (a), right));
}

static void
assert_same_trace (const DsTrace *a, const DsTrace *b)
{
  const DsTraceInfo *x = ds_trace_get_info (a);
  const DsTraceInfo *y = ds_trace_get_info (b);
  g_assert_cmpstr (x->title, ==, y->title);
  g_assert_cmpstr (x->block, ==, y->block);
  g_assert_cmpstr (x->phase, ==, y->phase);
  g_assert_true (x->target == y->target && x->target_is_guess == y->target_is_guess
                 && x->level == y->level && x->engine == y->engine && x->pass == y->pass);
  g_assert_cmpstr (x->facts ? ds_facts_get_text (x->facts) : NULL, ==,
                   y->facts ? ds_facts_get_text (y->facts) : NULL);
  gsize n_changes[2];
  const DsWorkChange *work[] = { ds_trace_get_work (a, &n_changes[0]),
                                 ds_trace_get_work (b, &n_changes[1]) };
  g_assert_cmpmem (work[0], n_changes[0] * sizeof **work, work[1], n_changes[1] * sizeof **work);
  g_assert_true (ds_trace_get_note (a, 3).instruction == ds_trace_get_note (b, 3).instruction);
  g_assert_cmpstr (ds_trace_get_note (a, 3).variable, ==, ds_trace_get_note (b, 3).variable);
  const DsEnd *p = ds_trace_get_end (a);
  const DsEnd *q = ds_trace_get_end (b);
  g_assert_true (p->kind == q->kind && p->message == q->message && p->first_step == q->first_step
                 && p->length == q->length && p->rounds == q->rounds);
  gsize n_visits[2];
  const guint32 *visits[] = { ds_trace_get_visits (a, &n_visits[0]),
                              ds_trace_get_visits (b, &n_visits[1]) };
  g_assert_cmpmem (visits[0], n_visits[0] * sizeof (guint32), visits[1],
                   n_visits[1] * sizeof (guint32));
  const GPtrArray *warnings[] = { ds_trace_get_warnings (a), ds_trace_get_warnings (b) };
  g_assert_cmpmem (warnings[0]->pdata, warnings[0]->len * sizeof (gpointer), warnings[1]->pdata,
                   warnings[1]->len * sizeof (gpointer));
  assert_same_steps (a, b);
}

static const char *
pick_text (GRand *random)
{
  static const char *const texts[] = { NULL,
                                       "",
                                       "f:entry",
                                       "</svg>\"&{|}\\",
                                       "two\nlines\r\t\x01\x1f",
                                       "größe:𝛌",
                                       "```\n> x",
                                       "no\u00a0break\u200b\ufeff" };
  return ds_intern (texts[g_rand_int_range (random, 0, G_N_ELEMENTS (texts))]);
}

/* A run of our engine, with the fields that only a replay or a recording sets filled in at random.
 */
static DsTrace *
new_random_trace (GRand *random)
{
  static const char *const targets[] = { "x86_64", "aarch64", "riscv64", "powerpc64" };
  guint choice = g_rand_int_range (random, 0, G_N_ELEMENTS (targets) + 1);
  DsTraceInfo info = { pick_text (random) };
  info.target = choice < G_N_ELEMENTS (targets)
                    ? ds_target_get (targets[choice])
                    : ds_target_parse ("mine.target", "based on: riscv64\nbyte order: big\n", NULL);
  info.level = g_rand_boolean (random) ? DS_LEVEL_LATE : DS_LEVEL_EARLY;
  info.target_is_guess = g_rand_boolean (random);
  info.block = pick_text (random);
  info.phase = pick_text (random);
  info.engine = g_rand_boolean (random) ? DS_ENGINE_LLVM : DS_ENGINE_DAGSCOPE;
  g_autoptr (DsFacts) facts = info.engine == DS_ENGINE_LLVM ? ds_facts_new_hidden () : NULL;
  if (facts && g_rand_boolean (random))
    ds_facts_state (facts, "known\tfloats\nobject\t@g\t4\t4");
  info.facts = facts;
  info.pass = g_rand_int_range (random, 0, DS_N_PASSES);
  g_autoptr (DsDag) dag = ds_random_dag (random, 25, info.level == DS_LEVEL_LATE);
  DsTrace *trace = ds_combine (dag, &info, ds_catalogue_get_default (), NULL);
  guint n_steps = ds_trace_get_n_steps (trace);
  for (guint i = 0; i < n_steps; i++)
    {
      DsStep *step = ds_trace_edit_step (trace, i);
      step->looks_like = pick_text (random);
      step->line = (guint64) g_rand_int_range (random, 0, 3) << 33;
      step->inferred = g_rand_boolean (random);
      step->has_counter = g_rand_boolean (random);
      step->counter = step->has_counter ? i : 0;
      const DsCall calls[] = { { "fold<\"x\">", NULL }, { "Target::combine", "a.cpp:12" } };
      step->origin = ds_call_stack_intern (calls, g_rand_int_range (random, 0, 3));
    }
  DsEnd end = { n_steps > 0 ? g_rand_int_range (random, 0, DS_END_CRASHED + 1) : DS_END_CUT,
                pick_text (random) };
  if (end.kind == DS_END_LOOP || end.kind == DS_END_GROWTH)
    end = (DsEnd){ end.kind, end.message, n_steps / 2, n_steps - n_steps / 2, g_rand_int (random) };
  ds_trace_set_end (trace, &end);
  ds_trace_add_work (trace, 3, TRUE);
  ds_trace_add_visit (trace, DS_NO_ID);
  ds_trace_add_work (trace, 3, FALSE);
  ds_trace_set_note (trace, 3, &(DsNodeNote){ .instruction = 2, .variable = pick_text (random) });
  if (g_rand_boolean (random))
    ds_trace_add_warning (trace, "f.log:3: t5 is never defined");
  return trace;
}

static void
test_nothing_is_lost (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (5);
  for (guint round = 0; round < 100; round++)
    {
      g_autoptr (DsTrace) trace = new_random_trace (random);
      g_autofree char *text = save_trace (trace);
      g_autoptr (GError) error = NULL;
      g_autoptr (DsTrace) opened = open_trace (text, &error);
      g_assert_no_error (error);
      assert_same_trace (trace, opened);
    }
}

/* Mostly digits change, so that the JSON stays well-formed and the DAGs go wrong. */
static void
test_damage_is_refused_or_sound (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (6);
  guint refused = 0;
  for (guint round = 0; round < 300; round++)
    {
      g_autoptr (DsTrace) trace = new_random_trace (random);
      g_autofree char *text = save_trace (trace);
      char *at = text + g_rand_int_range (random, 0, (int) strlen (text));
      char *digit = round % 4 ? strpbrk (at, "0123456789") : NULL;
      *(digit ? digit : at) = (char) (digit ? g_rand_int_range (random, '0', '9' + 1)
                                            : g_rand_int_range (random, 0, 128));
      g_autoptr (GError) error = NULL;
      g_autoptr (DsTrace) opened = open_trace (text, &error);
      if (!opened)
        {
          g_assert_true (g_regex_match_simple ("^t\\.json:[1-9][0-9]*: .", error->message, 0, 0));
          refused++;
          continue;
        }
      g_autoptr (GArray) outline = ds_trace_outline (opened);
      g_autoptr (DsDag) last = ds_trace_get_dag (opened, outline->len);
      g_assert_true (ds_dag_verify (last, NULL, NULL));
    }
  g_assert_cmpuint (refused, >, 30);
}

#define INITIAL                                                                                    \
  "\"initial\": {\"nodes\": [\"t0: ch = EntryToken\", \"t1: i8,ch = CopyFromReg t0, Register:i8 "  \
  "%0\","                                                                                          \
  " \"t2: i8 = abs t1\", \"t3: i8 = ctpop t2\"], \"root\": \"t3\"}"
#define WITH_STEP(members)                                                                         \
  "{\"format\": 1, \"runs\": [\n{" INITIAL ", \"steps\": [\n{\"rule\": \"r\", " members "}]}]}"
#define SOUND WITH_STEP ("\"removed\": [\"t3\"], \"root\": \"t2\", \"later\": {\"key\": [1]}")

static void
test_faults (void)
{
  static const char *const rows[][2] = {
    { "{\"format\": 2, \"runs\": []}", "t.json:1: a trace in format 2 needs a newer dagscope" },
    { "{\"runs\": []}", "t.json:1: this JSON is no trace: it lacks \"format\": 1" },
    { "{\"format\": 1, \"runs\": []}", "t.json:1: the trace has no runs" },
    { "{\"format\": 1, \"runs\": [3]}", "t.json:1: \"runs\" must be a list of objects" },
    { "{\"format\": 1,\n\"runs\": [{}]}", "t.json:2: the run has no \"initial\" DAG" },
    { "{\"format\": 1,\n\"runs\": [{\"ti", "t.json:2: the trace is cut off*" },
    { "{\"format\": 1,\n\n\"runs\" []}", "t.json:3: this is not valid JSON*" },
    { "{\"format\": 1, \"runs\": [{" INITIAL ",\n\"loop\": {\"first_step\": 0, \"length\": 1}}]}",
      "t.json:1: the steps that repeat are not among the run's 0" },
    { "{\"format\": 1, \"runs\": [{" INITIAL ", \"end\": {\"kind\": \"Cut\"}}]}",
      "t.json:1: \"kind\" must be *" },
    { WITH_STEP ("\"visit\":  \"1\""), "t.json:3: \"visit\" must be a whole number" },
    { WITH_STEP ("\"removed\": [\"2\"]"), "t.json:3: \"2\" is not a node's id*" },
    { WITH_STEP ("\"removed\": [\"t7\"]"), "t.json:3: t7 is removed, but it is not there" },
    { WITH_STEP ("\"removed\": [\"t2\"]"), "t.json:3: t2 is removed, but t3 still uses it" },
    { WITH_STEP ("\"removed\": [\"t3\"]"), "t.json:3: the root, t3, is not there" },
    { WITH_STEP ("\"removed\": [\"t3\", \"t3\"]"), "t.json:3: t3 is listed twice" },
    { WITH_STEP ("\"nodes\": [\"nonsense\"]"), "t.json:3: entry 1 of \"nodes\": *" },
    { WITH_STEP ("\"nodes\": [\"t2: i8 = abs t9\"]"), "t.json:3: t2 uses t9, which is not there" },
    { WITH_STEP ("\"nodes\": [\"t2: i8 = abs t1:2\"]"), "t.json:3: t2 uses t1:2, but *" },
    { WITH_STEP ("\"nodes\": [\"t2: i8 = add t1, t0\"]"), "t.json:3: t2: operand 1 of add*" },
    { WITH_STEP ("\"nodes\": [\"t2: i16 = any_extend t1\"]"),
      "t.json:3: t2 changes its type, but t3 still uses it" },
    { WITH_STEP ("\"nodes\": [\"t2: i8 = abs t3\"]"), "t.json:3: t? is in a cycle*" },
    { WITH_STEP ("\"nodes\": [\"t4: i8 = abs t4\"]"), "t.json:3: t4 is in a cycle*" },
  };
  for (guint i = 0; i < G_N_ELEMENTS (rows); i++)
    {
      g_autoptr (GError) error = NULL;
      g_assert_null (open_trace (rows[i][0], &error));
      if (!g_pattern_match_simple (rows[i][1], error->message))
        g_assert_cmpstr (error->message, ==, rows[i][1]);
    }
}

static void
test_nesting_is_limited (void)
{
  g_autofree char *brackets = g_strnfill (1000000, '[');
  g_autofree char *text = g_strconcat ("{\"runs\": [{\"later\": ", brackets, NULL);
  g_autoptr (GError) error = NULL;
  g_assert_null (open_trace (text, &error));
  g_assert_cmpstr (error->message, ==, "t.json:1: the JSON nests past the limit of 64 levels");
}

static void
test_pastes (void)
{
  static const char *const wrappers[][3] = {
    { "\xef\xbb\xbf", "\r\n", "\r\n" },
    { "Here {it} is:\n```json\n", "\n", "\n```\nThanks {\"all\"}" },
    { "> ", "\n> ", "\n\nAny idea?" },
  };
  g_autoptr (DsTrace) clean = open_trace (SOUND, NULL);
  g_assert_cmpuint (ds_trace_get_n_steps (clean), ==, 1);
  g_auto (GStrv) lines = g_strsplit (SOUND, "\n", -1);
  for (guint i = 0; i < G_N_ELEMENTS (wrappers); i++)
    {
      g_autofree char *body = g_strjoinv (wrappers[i][1], lines);
      g_autofree char *text = g_strconcat (wrappers[i][0], body, wrappers[i][2], NULL);
      g_autoptr (GError) error = NULL;
      g_autoptr (DsTrace) pasted = open_trace (text, &error);
      g_assert_no_error (error);
      assert_same_trace (clean, pasted);
    }
}

void
add_json_tests (void)
{
  g_test_add_func ("/json/nothing-is-lost", test_nothing_is_lost);
  g_test_add_func ("/json/damage-is-refused-or-sound", test_damage_is_refused_or_sound);
  g_test_add_func ("/json/faults", test_faults);
  g_test_add_func ("/json/nesting-is-limited", test_nesting_is_limited);
  g_test_add_func ("/json/pastes", test_pastes);
}
