#include "ui/model/examples.h"

#include "core/base/resource.h"

GKeyFile *
ds_examples_load (void)
{
  g_autoptr (GBytes) text = ds_resource_get ("examples/examples.ini");
  g_autoptr (GError) error = NULL;
  GKeyFile *examples = g_key_file_new ();
  g_key_file_load_from_bytes (examples, text, G_KEY_FILE_NONE, &error);
  g_assert_no_error (error);
  return examples;
}
