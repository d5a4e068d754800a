/* Dumps as people copy them. */
#include "core/dag/dump.h"
#include "tests/log/suites.h"

static char *
read_first (const char *text, GPtrArray *warnings)
{
  g_autoptr (DsLog) log = open_text (text);
  g_autoptr (GError) error = NULL;
  g_autoptr (DsDag) dag = ds_log_read_dump (log, 0, warnings, &error);
  g_assert_no_error (error);
  return ds_dump_to_string (dag);
}

static void
test_wrappings (void)
{
  static const struct
  {
    const char *before, *prefix, *newline, *after;
    gboolean numbered;
  } wrappings[] = {
    { "\xef\xbb\xbf", "", "\r\n", "" },
    { "It breaks here:\n\n```llvm\n", "", "\n", "```\nAny idea what t9 does?\n" },
    { "On Monday you wrote:\n", "> > ", "\n", "Thanks.\n" },
    { "", "", "\n", "", TRUE },
    { "", "\t", "  \n", "" },
    { "", "[INFO] ", "\n", "" },
    { "", "; CHECK-NEXT: ", "\n", "" },
  };
  g_autofree char *clean = read_sample ("log/samples/dump.dag");
  g_autofree char *wanted = read_first (clean, NULL);
  g_auto (GStrv) lines = g_strsplit (clean, "\n", -1);
  for (guint i = 0; i < 2 * G_N_ELEMENTS (wrappings); i++)
    {
      g_autoptr (GString) text = g_string_new (wrappings[i / 2].before);
      /* Every other time, without its heading. */
      for (guint k = 2 * (i % 2); lines[k][0]; k++)
        {
          if (wrappings[i / 2].numbered)
            g_string_append_printf (text, "%6u\t", 98 + k);
          g_string_append_printf (text, "%s%s%s", wrappings[i / 2].prefix, lines[k],
                                  wrappings[i / 2].newline);
        }
      g_string_append (text, wrappings[i / 2].after);
      g_autofree char *found = read_first (text->str, NULL);
      g_assert_cmpstr (found, ==, wanted);
    }
}

static void
test_placeholder (void)
{
  g_autoptr (GPtrArray) warnings = g_ptr_array_new_with_free_func (g_free);
  g_autofree char *text = read_first ("t8: i16 = add t5, Constant:i16<1>\n", warnings);
  assert_contains (text, "t5: i16 = placeholder");
  g_assert_cmpuint (warnings->len, ==, 1);
  assert_contains (warnings->pdata[0], "text:1: t5 is never defined");
}

static void
test_cannot_select (void)
{
  g_autoptr (GPtrArray) warnings = g_ptr_array_new_with_free_func (g_free);
  g_autofree char *text =
      read_first ("LLVM ERROR: Cannot select: 0x5a10: i32 = rotl 0x5a20, Constant:i8<3>\n"
                  "  0x5a20: i32,ch = CopyFromReg 0x5900, Register:i32 %0\n"
                  "    0x5a30: i32 = Register %0\n"
                  "  0x5a40: i8 = Constant<3>\n"
                  "In function: f\n",
                  warnings);
  g_assert_true (g_regex_match_simple ("= rotl t\\d+, Constant:i8<3>\n$", text, 0, 0));
  assert_contains (text, "CopyFromReg");
}

/* LLVM prints a root that has a user in both places. */
static void
test_root_with_a_user (void)
{
  g_autoptr (DsDag) dag = ds_dump_parse ("text",
                                         "t0: ch,glue = EntryToken\n"
                                         "  t2: i64,ch = CopyFromReg t0, Register:i64 %0\n"
                                         "t3: i32 = truncate t2\n"
                                         "t2: i64,ch = CopyFromReg t0, Register:i64 %0\n",
                                         NULL);
  g_assert_cmpuint (ds_dag_get_root (dag)->id, ==, 2);
  g_autofree char *printed = ds_dump_to_string (dag);
  assert_contains (printed, "    t2: i64,ch = CopyFromReg t0, Register:i64 %0\n"
                            "  t3: i32 = truncate t2\n"
                            "  t2: i64,ch = CopyFromReg t0, Register:i64 %0\n");
}

static void
test_entry_as_root (void)
{
  g_autoptr (DsLog) log = open_text ("SelectionDAG has 3 nodes:\n"
                                     "    t0: ch,glue = EntryToken\n"
                                     "  t2: i64,ch = CopyFromReg t0, Register:i64 %0\n"
                                     "  t0: ch,glue = EntryToken\n");
  g_assert_cmpuint (ds_log_get_n_runs (log), ==, 1);
  g_autoptr (DsDag) dag = ds_log_read_dump (log, 0, NULL, NULL);
  g_assert_true (ds_dag_get_root (dag) == ds_dag_get_entry (dag));
}

#define ENTRY "t0: ch = EntryToken\n"
#define INPUT "t1: i32,ch = CopyFromReg t0, Register:i32 %0"
#define SHIFT "t2: i32 = foo t1, Constant:i8<2>, f.c:1:2"
#define OUTPUT "t3: ch = CopyToReg t0, Register:i32 %1, t2"
#define PLAIN ENTRY INPUT "\n" SHIFT "\n" OUTPUT "\n"

static void
test_remarks (void)
{
  static const char *const remarks[] = {
    " ; the culprit, I think", "; x",       " // it's wrong (why?",  "\t# here", " <-- this one",
    "   <<<<<< BAD",           " /* ok */", " (from t9: see below)", " ← hier",  " => 0xff",
  };
  g_autofree char *wanted = digest_text (PLAIN);
  for (guint i = 0; i < G_N_ELEMENTS (remarks); i++)
    {
      g_autofree char *text = rewrite (PLAIN, "(?<=.)$", remarks[i]);
      g_autofree char *found = digest_text (text);
      g_assert_cmpstr (found, ==, wanted);
    }
}

static void
test_escapes (void)
{
  static const char *const quotings[][2] = {
    { "{\"level\": \"error\", \"text\": \"", "\", \"code\": 1}\n" },
    { "Failed with stderr=b'", "')\n" },
    { "", "" },
  };
  const char *dump = "Initial selection DAG: %bb.0 'f:entry'\n" PLAIN;
  g_autofree char *wanted = digest_text (dump);
  for (guint i = 0; i < G_N_ELEMENTS (quotings); i++)
    {
      g_autofree char *lines = rewrite (dump, "\n", i == 2 ? "\\\\r\\\\n\\\\t" : "\\\\n");
      g_autofree char *inner = rewrite (lines, i == 0 ? "<" : "'",
                                        i == 0   ? "\\\\u003c"
                                        : i == 1 ? "\\\\'"
                                                 : "'");
      g_autofree char *text = g_strconcat (quotings[i][0], inner, quotings[i][1], NULL);
      g_autofree char *found = digest_text (text);
      g_assert_cmpstr (found, ==, wanted);
    }
}

/* What the text gives holds @part, and nothing that it gives holds @absent. */
static const struct Paste
{
  const char *path;
  const char *text;
  const char *part;
  const char *absent;
} pastes[] = {
  { "/paste/escapes-keep-the-line",
    "\nerror: \"Cannot select: t5: i8 = abs t4\\n  t4: i8 = abs t1\"",
    "warning: text:2: t1 is never defined" },
  { "/paste/old-access",
    ENTRY "t2: i32,ch = load<Volatile LD2[%p(addrspace=1)(align=8)+6](align=2)(tbaa=<0x1f>), zext "
          "from i16> t0, FrameIndex:i64<0>, undef:i64",
    "load<(volatile load (s16) from %ir.p + 6, basealign 8, addrspace 1), zext from i16>" },
  { "/paste/old-store",
    ENTRY "t2: ch = store<ST8[FixedStack1](align=4)> t0, undef:i64, FrameIndex:i64<1>, undef:i64",
    "store<(store (s64) into %stack.1, align 4)>" },
  { "/paste/llvm-3",
    "SelectionDAG has 4 nodes:\n  0xa0: ch = EntryToken [ORD=1]\n\n    0xa0: <multiple use>\n"
    "    0xb0: i64 = FrameIndex<2> [ID=4]\n\n    0xc0: i64 = undef\n\n"
    "  0xd0: i8,ch = load 0xa0, 0xb0, 0xc0<LD1[<unknown>]> [ORD=2] [ID=7]\n",
    "t3: i8,ch = load<(load (s8))> t0, FrameIndex:i64<2>, undef:i64\n", "warning" },
  { "/paste/diff",
    "--- a\n+++ b\n@@ -1,6 +1,5 @@ SelectionDAG has 3 nodes:\n-SelectionDAG has 7 nodes:\n"
    "+SelectionDAG has 6 nodes:\n " ENTRY " " INPUT "\n-  " SHIFT "\n+  t2: i32 = bar t1\n " OUTPUT,
    "f.c:1:2\n  " OUTPUT "\nSelectionDAG has 6 nodes:\n  " ENTRY "      " INPUT
    "\n    t2: i32 = bar t1",
    "warning" },
  { "/paste/diff-of-all-lines",
    "> -Initial selection DAG: %bb.0 'f:'\n> -t0: ch = EntryToken\n> -t1: ch = foo t0\n"
    "> +Initial selection DAG: %bb.0 'f:'\n> +t0: ch,glue = EntryToken\n> +t1: ch = bar t0\n",
    "foo t0\nSelectionDAG has 2 nodes:\n  t0: ch,glue = EntryToken\n  t1: ch = bar t0" },
  { "/paste/diff-without-context", "3c3\n< t2: i32 = foo t1\n---\n> t2: i32 = bar t1\n",
    "text:4: this diff lacks the lines that did not change" },
  { "/paste/list-is-no-diff", "- " ENTRY "- t1: ch = foo t0\n", "t1: ch = foo t0" },
  { "/paste/diff-of-logs", " Combining: t1: ch = foo t0\n-Combining: t2: ch = foo t0\n",
    "error: text:1: this is a diff of two logs" },
  { "/paste/tail-is-missing", "SelectionDAG has 7 nodes:\n" ENTRY INPUT "\n",
    "text:1: the dump counts 7 nodes, but only 3 are here" },
  { "/paste/leaves-that-print-alike",
    "SelectionDAG has 4 nodes:\n" ENTRY
    "t3: ch = foo t0, RegisterMask:Untyped, RegisterMask:Untyped",
    "t3: ", "warning" },
  { "/paste/ellipsis", ENTRY INPUT "\n  ...\n", "text:3: the dump is cut here" },
  { "/paste/parted-by-prose", ENTRY INPUT "\n\nAnd it goes on:\n\n" SHIFT "\n" OUTPUT,
    "text:6: this node is left out" },
  { "/paste/node-behind-words", ENTRY INPUT "\n" SHIFT "\nroot is " OUTPUT,
    "text:4: this node is left out" },
  { "/paste/node-quoted-again", PLAIN "\nLook at\n\n" SHIFT "\n", "t3: ", "warning" },
  { "/paste/odd-operands", ENTRY INPUT "\nt2: i32 = and t1, t1, t1\n" OUTPUT,
    "text:3: t2: and takes 2 operands, not 3, so it is kept as opaque" },
  { "/paste/remark-after-heading", "Initial selection DAG: %bb.0 'f:a' <- here\n" PLAIN,
    "== f:a\n" },
  { "/paste/only-carriage-returns", "\r\rt8: i16 = abs t5\r", "text:3: t5 is never defined" },
  { "/paste/powershell",
    "llc : Initial selection DAG: %bb.0 'f:entry'\nAt line:1 char:1\n"
    "+ llc -debug f.ll 2> f.log\n\nSelectionDAG has 7 nodes:\n" PLAIN,
    "== f:entry\n", "warning" },

  { "/foreign/empty", " \n", "text:1: the input is empty" },
  { "/foreign/release-build",
    "llc: Unknown command line argument '-debug-only=isel'.  Try: 'llc --help'",
    "only a build with assertions" },
  { "/foreign/assembly", "\t.text\n\t.file\t\"f.ll\"\n", "this is assembly", "assertions" },
  { "/foreign/drawing", "digraph \"dag-combine1 input for f:entry\" {\n}", "Graphviz",
    "assertions" },
  { "/foreign/machine-ir", "# Machine code for function f: IsSSA\n", "machine IR", "assertions" },
  { "/foreign/global-isel", "x\n%2:_(s32) = G_ADD %0, %1\n", "text:2: this comes from GlobalISel" },
  { "/foreign/web-page", "<!DOCTYPE html>\n<p>t5</p>", "web page", "assertions" },
  { "/foreign/json", "{\"name\": 1}", "JSON, but no trace", "assertions" },
  { "/foreign/rules", "; mine\n(rule a \"b\")", "text:2: this is a file of rules" },
  { "/foreign/c", "int f(int x) { return x; }", "looks like C", "assertions" },
  { "/foreign/message", "llc: error: f.ll:3:1: expected type\n",
    "a message: llc: error: f.ll:3:1" },
  { "/foreign/prose", "Dear all,\n", "there is no DAG here", "assertions" },
};

static void
test_paste (gconstpointer data)
{
  const struct Paste *paste = data;
  g_autofree char *found = digest_text (paste->text);
  assert_contains (found, paste->part);
  g_assert_true (!paste->absent || !strstr (found, paste->absent));
}

void
add_paste_tests (void)
{
  for (guint i = 0; i < G_N_ELEMENTS (pastes); i++)
    g_test_add_data_func (pastes[i].path, &pastes[i], test_paste);
  g_test_add_func ("/paste/remarks", test_remarks);
  g_test_add_func ("/paste/escapes", test_escapes);
  g_test_add_func ("/paste/wrappings", test_wrappings);
  g_test_add_func ("/paste/placeholder", test_placeholder);
  g_test_add_func ("/paste/cannot-select", test_cannot_select);
  g_test_add_func ("/paste/root-with-a-user", test_root_with_a_user);
  g_test_add_func ("/paste/entry-as-root", test_entry_as_root);
}
