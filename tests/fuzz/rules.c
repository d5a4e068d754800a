#include "core/combine/rule-host.h"
#include "tests/fuzz/fuzz.h"

/* Rules that are accepted also run on their examples. */
int
LLVMFuzzerTestOneInput (const guint8 *data, size_t size)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (DsCatalogue) catalogue = ds_catalogue_with_rules (ds_catalogue_get_default (), "text",
                                                               (const char *) data, size, &error);
  g_assert_true (catalogue || g_str_has_prefix (error->message, "text:"));
  for (guint i = 0; catalogue && i < ds_catalogue_get_size (catalogue); i++)
    {
      const DsEntry *entry = ds_catalogue_get (catalogue, i);
      if (!entry->is_builtin)
        ds_rule_check_examples (entry, catalogue, NULL);
    }
  return 0;
}
