/* Other programs: their input and output, their limits, and that they end with us. */
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

#include "core/base/error.h"
#include "core/base/guardian.h"
#include "core/base/process.h"
#include "tests/support/files.h"

/* Prints the number of a grandchild that would live long. */
#define LINGER "sleep 600 & echo $!"

static const char *program;

static DsProcess *
start_shell (const char *script, DsLaunch launch)
{
  g_autoptr (GError) error = NULL;
  launch.argv = (const char *[]){ "sh", "-c", script, NULL };
  DsProcess *process = ds_process_start (&launch, &error);
  g_assert_no_error (error);
  return process;
}

static char *
read_line (DsProcess *process)
{
  GString *line = g_string_new (NULL);
  char letter = 0;
  while (ds_process_read (process, &letter, 1, NULL, NULL) == 1 && letter != '\n')
    g_string_append_c (line, letter);
  return g_string_free (line, FALSE);
}

/* A killed process takes a moment to go, and stays a zombie if nothing reaps orphans. */
static void
assert_ends (const char *pid)
{
  g_assert_cmpuint (g_ascii_strtoull (pid, NULL, 10), >, 1);
  g_autofree char *path = g_strdup_printf ("/proc/%s/stat", pid);
  for (guint tries = 0; tries < 6000; tries++, g_usleep (10000))
    {
      g_autofree char *status = NULL;
      if (!g_file_get_contents (path, &status, NULL, NULL) || strstr (status, ") Z "))
        return;
    }
  g_assert_not_reached ();
}

static void
test_exchange (void)
{
  g_autofree char *text = g_strnfill (300000, 'x');
  g_autoptr (GBytes) input = g_bytes_new_static (text, strlen (text));
  g_autoptr (DsProcess) process =
      start_shell ("tee /dev/stderr; exit 3", (DsLaunch){ .input = input });
  g_autoptr (GBytes) output = ds_process_finish (process, NULL, NULL);
  g_autofree char *remarks = ds_process_get_remarks (process);
  g_assert_true (g_bytes_equal (output, input));
  g_assert_cmpstr (remarks, ==, text);
  g_assert_cmpint (ds_process_get_status (process), ==, 3);
}

static void
test_conversation (void)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (DsProcess) process =
      start_shell ("read x; echo got $x; kill -9 $$", (DsLaunch){ .converses = TRUE });
  g_assert_true (ds_process_write (process, "it\n", 3, NULL, NULL));
  g_autofree char *line = read_line (process);
  g_assert_cmpstr (line, ==, "got it");
  while (ds_process_write (process, "more\n", 5, NULL, &error))
    ;
  g_assert_cmpstr (error->message, ==, "sh stopped before it was done");
  g_autoptr (GBytes) rest = ds_process_finish (process, NULL, NULL);
  g_assert_cmpuint (g_bytes_get_size (rest), ==, 0);
  g_assert_cmpint (ds_process_get_status (process), ==, -SIGKILL);
}

static void
test_time_limit (void)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (DsProcess) process = start_shell (LINGER "; wait", (DsLaunch){ .title = "It" });
  g_autofree char *pid = read_line (process);
  ds_process_set_time_limit (process, 0.05);
  g_assert_null (ds_process_finish (process, NULL, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_TIMED_OUT);
  g_assert_cmpstr (error->message, ==, "It took more than 0.05 s");
  assert_ends (pid);
}

static void
test_memory_limit (void)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (DsProcess) process =
      start_shell ("x=$(head -c 20000000 /dev/zero | tr '\\0' x); read y",
                   (DsLaunch){ .converses = TRUE, .memory_limit = 10 });
  char letter = 0;
  g_assert_cmpint (ds_process_read (process, &letter, 1, NULL, &error), ==, -1);
  g_assert_error (error, DS_ERROR, DS_ERROR_LIMIT);
}

static gpointer
cancel (gpointer cancellable)
{
  g_cancellable_cancel (cancellable);
  return NULL;
}

static void
test_cancel (void)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (DsProcess) process = start_shell (LINGER "; wait", (DsLaunch){ 0 });
  g_autofree char *pid = read_line (process);
  GThread *thread = g_thread_new (NULL, cancel, cancellable);
  g_assert_null (ds_process_finish (process, cancellable, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
  g_thread_join (thread);
  assert_ends (pid);
}

static void
test_leaves_a_child (void)
{
  g_autoptr (DsProcess) process = start_shell (LINGER, (DsLaunch){ 0 });
  g_autofree char *pid = read_line (process);
  g_autoptr (GBytes) rest = ds_process_finish (process, NULL, NULL);
  g_assert_nonnull (rest);
  g_assert_cmpint (ds_process_get_status (process), ==, 0);
  assert_ends (pid);
}

static void
test_missing (void)
{
  g_autoptr (GError) error = NULL;
  g_assert_null (ds_process_start (&(DsLaunch){ (const char *[]){ "/no/such", NULL } }, &error));
  assert_contains (error->message, "/no/such");
}

/* This program, as the one that is ended by the signal @number while it is at work. */
static int
be_interrupted (int number)
{
  signal (number, SIG_DFL);
  g_autoptr (DsTemporaryFolder) folder = ds_temporary_folder_new (NULL);
  g_autoptr (DsProcess) process =
      start_shell ("mkdir a; echo >a/b; " LINGER "; wait", (DsLaunch){ .folder = folder });
  g_autofree char *pid = read_line (process);
  printf ("%s\n%s\n", pid, folder);
  fflush (stdout);
  return raise (number);
}

static void
test_ends_with_us (gconstpointer number)
{
  g_autoptr (DsProcess) process =
      ds_process_start (&(DsLaunch){ (const char *[]){ program, "--raise", number, NULL } }, NULL);
  g_autofree char *pid = read_line (process);
  g_autofree char *folder = read_line (process);
  g_autoptr (GBytes) rest = ds_process_finish (process, NULL, NULL);
  g_assert_nonnull (rest);
  g_assert_cmpint (-ds_process_get_status (process), ==, g_ascii_strtoll (number, NULL, 10));
  assert_contains (folder, "/dagscope-");
  g_assert_false (g_file_test (folder, G_FILE_TEST_EXISTS));
  assert_ends (pid);
}

int
main (int argc, char **argv)
{
  if (argc == 3 && strcmp (argv[1], "--raise") == 0)
    return be_interrupted ((int) g_ascii_strtoll (argv[2], NULL, 10));
  program = argv[0];
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/process/exchange", test_exchange);
  g_test_add_func ("/process/conversation", test_conversation);
  g_test_add_func ("/process/time-limit", test_time_limit);
  g_test_add_func ("/process/memory-limit", test_memory_limit);
  g_test_add_func ("/process/cancel", test_cancel);
  g_test_add_func ("/process/leaves-a-child", test_leaves_a_child);
  g_test_add_func ("/process/missing", test_missing);
  g_test_add_data_func ("/process/ends-with-us/interrupted", G_STRINGIFY (SIGINT),
                        test_ends_with_us);
  g_test_add_data_func ("/process/ends-with-us/killed", G_STRINGIFY (SIGKILL), test_ends_with_us);
  return g_test_run ();
}
