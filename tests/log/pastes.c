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

void
add_paste_tests (void)
{
  g_test_add_func ("/paste/wrappings", test_wrappings);
  g_test_add_func ("/paste/placeholder", test_placeholder);
  g_test_add_func ("/paste/cannot-select", test_cannot_select);
  g_test_add_func ("/paste/root-with-a-user", test_root_with_a_user);
  g_test_add_func ("/paste/entry-as-root", test_entry_as_root);
}
