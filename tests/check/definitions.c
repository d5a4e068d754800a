/* The definitions of targets' nodes, and the language that they are written in. */
#include "tests/check/suites.h"

#include "core/meanings/example.h"

static void
test_examples (void)
{
  const GArray *examples = ds_definitions_list_examples ();
  g_assert_cmpuint (examples->len, >, 0);
  for (guint i = 0; i < examples->len; i++)
    {
      g_autoptr (GError) error = NULL;
      if (!ds_node_example_check (&g_array_index (examples, DsNodeExample, i), NULL, &error))
        {
          g_test_message ("%s", error->message);
          g_test_fail ();
        }
    }
}

void
add_definition_tests (void)
{
  g_test_add_func ("/definitions/examples", test_examples);
}
