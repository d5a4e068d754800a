/* C that comes in a lesson, and so from someone else. */
#include <glib/gstdio.h>
#include <unistd.h>

#include "core/read/llvm/recorder.h"
#include "tests/ir/suites.h"
#include "tests/support/program.h"

#define RETURN_VALUE "\nint f (void) { return VALUE; }\n"

/* Returns: (transfer full): the assembly of C that starts with the three texts, or the error. */
static char *
compile_confined (const char *before, const char *name, const char *after)
{
  g_autofree char *folder = scratch_path ("course");
  g_autofree char *text = g_strconcat (before, name, after, RETURN_VALUE, NULL);
  g_autoptr (GBytes) code = g_bytes_new (text, strlen (text));
  g_autoptr (GError) error = NULL;
  g_autoptr (GBytes) assembly =
      ds_llvm_assemble ("lesson.c", code, &(DsOptions){ .is_confined = TRUE, .own_folder = folder },
                        NULL, NULL, &error);
  return assembly ? g_strndup (g_bytes_get_data (assembly, NULL), g_bytes_get_size (assembly))
                  : g_strdup (error->message);
}

static void
test_confinement (void)
{
  g_autofree char *folder = scratch_path ("course");
  g_autofree char *link = scratch_path ("course/shortcut.h");
  g_autofree char *outer = scratch_file ("outer.h", "#define VALUE 4711\n");
  g_autofree char *roundabout = g_strconcat ("/usr/include/../..", outer, NULL);
  g_assert_cmpint (g_mkdir (folder, 0700), ==, 0);
  g_assert_cmpint (symlink (outer, link), ==, 0);
  g_free (scratch_file ("course/own.h",
                        "#include <stdint.h>\n#include <stddef.h>\n#define VALUE 1234\n"));

  g_autofree char *own = compile_confined ("#include \"", "own.h", "\"");
  assert_contains (own, "$1234");
  const char *const names[] = { outer, "../outer.h", "shortcut.h", roundabout };
  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    {
      g_autofree char *included = compile_confined ("#include \"", names[i], "\"");
      assert_contains (included, "file not found");
    }
  g_autofree char *embedded = compile_confined ("char VALUE[] = {\n#embed \"", outer, "\"\n};");
  assert_contains (embedded, "file not found");
  g_autofree char *probed =
      compile_confined ("#if !__has_include (\"", outer, "\")\n#define VALUE 99\n#endif");
  assert_contains (probed, "$99");
  g_autofree char *assembled =
      compile_confined ("asm (\".incbin \\\"", outer, "\\\"\");\n#define VALUE 1");
  assert_contains (assembled, ".incbin");
  g_assert_null (strstr (assembled, "4711"));
  g_remove (link);
}

static void
test_answer_that_names_a_node (void)
{
  const char *start =
      "# T\nFormat: 1\n## P\n```c\nint f (int x) { return x * 8; }\n```\nAsk: Which is the mul?\n";
  g_autofree char *loose = g_strconcat (start, "Answer: t2\n", NULL);
  g_autofree char *pinned = g_strconcat (start, "Answer: t4\nShows: t4: i32 = mul\n", NULL);
  g_free (scratch_file ("loose.lesson", loose));
  g_free (scratch_file ("pinned.lesson", pinned));
  g_autoptr (Outcome) doubted = run_dagscope (NULL, "lesson loose.lesson");
  assert_contains (doubted->err, "It is now t2: i32,ch = CopyFromReg");
  g_autoptr (Outcome) sure = run_dagscope (NULL, "lesson pinned.lesson");
  g_assert_cmpstr (sure->err, ==, "");
}

void
add_lesson_tests (void)
{
  g_test_add_func ("/lessons/confinement", test_confinement);
  g_test_add_func ("/lessons/answer-that-names-a-node", test_answer_that_names_a_node);
}
