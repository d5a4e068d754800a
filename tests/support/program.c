#include "tests/support/program.h"

#include <json-glib/json-glib.h>

#include "core/base/process.h"
#include "tests/support/files.h"

Outcome *
run_dagscope (const char *folder, const char *arguments)
{
  g_autofree char *script = g_strconcat ("LC_ALL=C exec \"$DAGSCOPE\" ", arguments, NULL);
  g_autoptr (GError) error = NULL;
  DsLaunch launch = {
    .argv = (const char *[]){ "sh", "-c", script, NULL },
    .folder = folder ? folder : scratch_folder (),
  };
  g_autoptr (DsProcess) process = ds_process_start (&launch, &error);
  g_assert_no_error (error);
  g_autoptr (GBytes) output = ds_process_finish (process, NULL, &error);
  g_assert_no_error (error);

  gsize length = 0;
  const char *printed = g_bytes_get_data (output, &length);
  Outcome *self = g_new (Outcome, 1);
  *self = (Outcome){
    .status = ds_process_get_status (process),
    .out = g_strndup (length > 0 ? printed : "", length),
    .err = ds_process_get_remarks (process),
  };
  g_test_message ("dagscope %s: %s", arguments, self->err);
  return self;
}

void
outcome_free (Outcome *self)
{
  g_free (self->out);
  g_free (self->err);
  g_free (self);
}

char *
expect_dagscope (int status, const char *arguments)
{
  g_autoptr (Outcome) outcome = run_dagscope (NULL, arguments);
  if (outcome->status != status)
    g_test_message ("%s", outcome->out);
  g_assert_cmpint (outcome->status, ==, status);
  return g_steal_pointer (&outcome->out);
}

void
assert_matches (const char *text, const char *glob)
{
  if (!g_pattern_match_simple (glob, text))
    g_assert_cmpstr (text, ==, glob);
}

char *
query_json (const char *json, const char *path)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (JsonNode) root = json_from_string (json, &error);
  g_assert_no_error (error);
  g_autoptr (JsonNode) found = json_path_query (path, root, &error);
  g_assert_no_error (error);
  return json_to_string (found, FALSE);
}

static void
test_case (gconstpointer data)
{
  const CommandCase *row = data;
  g_autoptr (Outcome) outcome = run_dagscope (NULL, row->arguments);
  assert_matches (outcome->err, row->err);
  assert_matches (outcome->out, row->out);
  g_assert_cmpint (outcome->status, ==, row->status);
}

void
add_command_cases (const char *prefix, const CommandCase *cases, guint n_cases)
{
  for (guint i = 0; i < n_cases; i++)
    {
      g_autofree char *path = g_strconcat (prefix, cases[i].path, NULL);
      g_test_add_data_func (path, &cases[i], test_case);
    }
}
