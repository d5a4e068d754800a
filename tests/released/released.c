/* What users stored with a release still opens, whole. The release f574daf wrote or read all that
 * is in files/, and transcript.txt is what it printed. Never edit them: a new release adds more. */
#include <json-glib/json-glib.h>

#include "config.h"
#include "tests/support/files.h"
#include "tests/support/program.h"

static char *
run (const char *arguments)
{
  g_autoptr (Outcome) outcome =
      run_dagscope (g_test_get_filename (G_TEST_DIST, "released", "files", NULL), arguments);
  g_assert_cmpint (outcome->status, ==, 0);
  return g_steal_pointer (&outcome->out);
}

static void
test_transcript (void)
{
  g_autofree char *transcript = read_sample ("released/files/transcript.txt");
  g_auto (GStrv) entries = g_regex_split_simple ("^\\$ ", transcript, G_REGEX_MULTILINE, 0);
  g_assert_cmpuint (g_strv_length (entries), >, 20);
  for (char **entry = entries + 1; *entry; entry++)
    {
      g_auto (GStrv) parts = g_strsplit (*entry, "\n", 2);
      if (!DS_HAVE_Z3 && strstr (parts[1], "Proved"))
        continue;
      g_autofree char *output = run (parts[0]);
      g_assert_cmpstr (output, ==, parts[1]);
    }
}

/* A later release may add keys, and word a step's sentence anew. */
static void
assert_holds (JsonNode *now, JsonNode *then)
{
  g_assert_nonnull (now);
  if (JSON_NODE_HOLDS_OBJECT (then))
    {
      g_autoptr (GList) keys = json_object_get_members (json_node_get_object (then));
      for (GList *key = keys; key; key = key->next)
        if (strcmp (key->data, "sentence") != 0)
          assert_holds (json_object_get_member (json_node_get_object (now), key->data),
                        json_object_get_member (json_node_get_object (then), key->data));
    }
  else if (JSON_NODE_HOLDS_ARRAY (then))
    {
      JsonArray *items = json_node_get_array (then);
      g_assert_cmpuint (json_array_get_length (json_node_get_array (now)), ==,
                        json_array_get_length (items));
      for (guint i = 0; i < json_array_get_length (items); i++)
        assert_holds (json_array_get_element (json_node_get_array (now), i),
                      json_array_get_element (items, i));
    }
  else
    {
      g_autofree char *found = json_to_string (now, FALSE);
      g_autofree char *expected = json_to_string (then, FALSE);
      g_assert_cmpstr (found, ==, expected);
    }
}

static void
test_saved_again (gconstpointer name)
{
  g_autofree char *sample = g_strconcat ("released/files/", name, NULL);
  g_autofree char *arguments = g_strconcat ("steps --json ", name, NULL);
  g_autofree char *stored = read_sample (sample);
  g_autofree char *printed = run (arguments);
  g_autoptr (JsonNode) then = json_from_string (stored, NULL);
  g_autoptr (JsonNode) now = json_from_string (printed, NULL);
  assert_holds (now, then);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/released/transcript", test_transcript);
  g_test_add_data_func ("/released/trace/combined", "combined.json", test_saved_again);
  g_test_add_data_func ("/released/trace/own-target", "own-target.json", test_saved_again);
  g_test_add_data_func ("/released/trace/loop", "loop.json", test_saved_again);
  g_test_add_data_func ("/released/trace/replayed", "replayed.json", test_saved_again);
  return g_test_run ();
}
