/* dagscope bisect and dagscope report, with the real LLVM. */
#include <glib/gstdio.h>

#include "config.h"
#include "tests/support/files.h"
#include "tests/support/program.h"
#include "tests/support/samples.h"

#define TRIPLE "target triple = \"x86_64-unknown-linux-gnu\"\n"
#define SEVENTH                                                                                    \
  TRIPLE "define i32 @first(i32 %x) {\n  %a = add i32 %x, 1\n  %b = add i32 %a, 2\n"               \
         "  ret i32 %b\n}\n"                                                                       \
         "define i32 @seventh(i32 %x) {\n  %q = udiv i32 %x, 7\n  ret i32 %q\n}\n"
/* LLVM 22 makes this a rotate, though 4 does not divide 6. */
#define PERIODIC(extra)                                                                            \
  TRIPLE "define i1 @periodic(i6 %x) {\n  %high = shl i6 %x, 4\n  %low = and i6 %x, -16\n"         \
         "  %same = icmp eq i6 %high, %low\n  ret i1 %same\n}\n" extra
#define OTHER "define i8 @other(i8 %x) {\n  ret i8 %x\n}\n"

/* It stands in for llvm-reduce, which runs its test hundreds of times. It offers a module without
 * the fault, and then one with it. */
#define REDUCER                                                                                    \
  "#!/bin/sh\n"                                                                                    \
  "out=$3 program=$5\n"                                                                            \
  "shift 6\n"                                                                                      \
  "for a; do shift; set -- \"$@\" \"${a#--test-arg=}\"; done\n"                                    \
  "for f in right.ll small.ll; do\n"                                                               \
  "  if \"$program\" \"$@\" $f; then cp $f \"$out\"; exit 0; fi\n"                                 \
  "done\n"                                                                                         \
  "exit 1\n"

static const CommandCase usage[] = {
  { "no-test", "bisect seventh.ll", 2, "", "*--test is missing*" },
  { "not-code", "bisect wrong.log --test true", 2, "", "wrong.log:1: *none of them\n" },
  { "no-folder", "report wrong.log", 2, "", "*-o FOLDER*" },
  { "folder-is-taken", "report wrong.log -o .", 2, "", ".: this is there already*" },
  { "nothing-refuted", "report right.log -o none", 1, "No step is refuted*", "" },
};

static const CommandCase searches[] = {
  { "found", "bisect seventh.ll --test 'grep -q divl \"$1\"'", 0,
    "The test first fails with the combine at counter *== Run ?: seventh:*visitUDIV*udiv*", "*" },
  { "never-fails", "bisect seventh.ll --test 'test -s \"$1\"'", 1, "The test never fails*", "*" },
  { "always-fails", "bisect - --test 'echo oops >&2; exit 3' < seventh.ll", 1,
    "The test fails with no combines*exited with 3:\noops\n", "*" },
  { "endless-test", "bisect seventh.ll --time-limit 0.05 --test 'sleep 100' --json", 1,
    "*always-fails*ran past its limit*\"counter\" : null*", "*" },
};

/* The counter is that of the one step with the division as its node. */
static void
test_counter (void)
{
  g_autofree char *json = expect_dagscope (0, "bisect seventh.ll --json --test 'grep -q divl $1'");
  g_autofree char *counter = query_json (json, "$.counter");
  g_autofree char *steps = expect_dagscope (0, "steps seventh.ll --engine llvm");
  g_autofree char *pattern = g_strdup_printf ("Step \\d+: udiv-[^\n]*counter %.*s\n",
                                              (int) strlen (counter) - 2, counter + 1);
  g_assert_true (g_regex_match_simple (pattern, steps, 0, 0));
}

static void
assert_holds (const char *name, const char *part)
{
  g_autofree char *path = scratch_path (name);
  g_autofree char *text = read_file (path);
  assert_contains (text, part);
}

static void
test_report_of_a_log (void)
{
  g_free (expect_dagscope (0, "report wrong.log -o from-log"));
  assert_holds ("from-log/report.md", "They differ on this input");
  assert_holds ("from-log/step.svg", "<svg");
  g_free (expect_dagscope (1, "verify from-log/before.dag --against from-log/after.dag"));
}

static void
test_report_of_code (void)
{
  g_autoptr (Outcome) found = run_dagscope (NULL, "report whole.ll --find --quick");
  if (found->status == 1)
    {
      g_test_skip ("this LLVM does not have the fault");
      return;
    }
  g_autofree char *reducer = scratch_file ("llvm-reduce-" DS_LLVM_VERSION, REDUCER);
  g_autofree char *path = g_strconcat (scratch_folder (), ":", g_getenv ("PATH"), NULL);
  g_chmod (reducer, 0700);
  g_setenv ("PATH", path, TRUE);
  g_free (expect_dagscope (0, "report whole.ll --quick --cpu haswell -o from-code"));

  g_autofree char *module = scratch_path ("from-code/reduced.ll");
  g_autofree char *reduced = read_file (module);
  g_assert_cmpstr (reduced, ==, PERIODIC (""));
  assert_holds ("from-code/command.sh", "llc -mcpu=haswell -O2 reduced.ll");
  assert_holds ("from-code/origin.txt", "visitSETCC");
  assert_holds ("from-code/report.md", "-debug-counter=dagcombine=0");
  assert_holds ("from-code/after.dag", "rot");
}

int
main (int argc, char **argv)
{
  static const char *const files[][2] = {
    { "seventh.ll", SEVENTH },
    { "whole.ll", PERIODIC (OTHER) },
    { "small.ll", PERIODIC ("") },
    { "right.ll", TRIPLE "define i1 @periodic(i6 %x) {\n  ret i1 true\n}\n" },
    { "right.log", SAMPLE_LOG_START },
    { "wrong.log", SAMPLE_LOG_DUMP ("Initial", "mul t2, Constant:i32<8>", "t4") /**/
      "Combining: t4: i32 = mul t2, Constant:i32<8>\n ... into: t9: i32 = shl t2, "
      "Constant:i64<2>\n\n" SAMPLE_LOG_DUMP ("Optimized lowered", "shl t2, Constant:i64<2>",
                                             "t9") },
  };
  g_test_init (&argc, &argv, NULL);
  for (guint i = 0; i < G_N_ELEMENTS (files); i++)
    g_free (scratch_file (files[i][0], files[i][1]));
  add_command_cases ("/usage/", usage, G_N_ELEMENTS (usage));
  g_test_add_func ("/report/of-a-log", test_report_of_a_log);
  if (DS_HAVE_LLVM)
    {
      add_command_cases ("/bisect/", searches, G_N_ELEMENTS (searches));
      g_test_add_func ("/bisect/counter", test_counter);
      g_test_add_func ("/report/of-code", test_report_of_code);
    }
  return g_test_run ();
}
