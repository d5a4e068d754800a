/* The catalogue as text, JSON and Markdown. */
#include <json-glib/json-glib.h>
#include <stdio.h>

#include "app/commands/rules/rules.h"
#include "core/base/text.h"

static gboolean
starts_family (const DsCatalogue *catalogue, guint index)
{
  return index == 0
         || ds_catalogue_get (catalogue, index)->family
                != ds_catalogue_get (catalogue, index - 1)->family;
}

void
ds_rules_print_text (const DsCatalogue *catalogue)
{
  for (guint i = 0; i < ds_catalogue_get_size (catalogue); i++)
    {
      const DsEntry *entry = ds_catalogue_get (catalogue, i);
      if (starts_family (catalogue, i))
        printf ("%s%s\n", i > 0 ? "\n" : "", entry->family);
      printf ("  %s%s%s%s%s\n      %s\n", entry->combine.name, entry->first_function ? " (" : "",
              entry->combine.llvm, entry->first_function ? ")" : "",
              entry->enabled ? "" : ", switched off", entry->combine.summary);
    }
}

void
ds_rules_print_markdown (const DsCatalogue *catalogue)
{
  printf (
      "# The catalogue\n\n"
      "These are dagscope's %u combines. `dagscope rules --markdown` writes this page.\n"
      "`dagscope rules --json` adds an example of each, and the window's catalogue opens them.\n",
      ds_catalogue_get_size (catalogue));
  for (guint i = 0; i < ds_catalogue_get_size (catalogue); i++)
    {
      const DsEntry *entry = ds_catalogue_get (catalogue, i);
      g_autoptr (GString) summary = g_string_new (entry->combine.summary);
      g_string_replace (summary, "|", "\\|", 0);
      if (starts_family (catalogue, i))
        printf ("\n## %s\n\n| Combine | What it does | In LLVM |\n| --- | --- | --- |\n",
                entry->family);
      printf ("| `%s` | %s | %s |\n", entry->combine.name, summary->str, entry->combine.llvm);
    }
}

static JsonObject *
describe_entry (const DsEntry *entry)
{
  JsonObject *object = json_object_new ();
  JsonArray *functions = json_array_new ();
  g_auto (GStrv) names = ds_text_split_words (entry->combine.llvm);
  for (char **name = names; *name; name++)
    json_array_add_string_element (functions, *name);
  json_object_set_string_member (object, "name", entry->combine.name);
  json_object_set_string_member (object, "summary", entry->combine.summary);
  json_object_set_string_member (object, "family", entry->family);
  json_object_set_boolean_member (object, "enabled", entry->enabled);
  json_object_set_array_member (object, "llvm", functions);

  g_autoptr (GArray) examples = ds_entry_get_examples (entry);
  JsonObject *first = examples->len > 0 ? json_object_new () : NULL;
  if (first)
    {
      const DsExample *example = &g_array_index (examples, DsExample, 0);
      json_object_set_string_member (first, "dag", example->dag);
      json_object_set_string_member (first, "target", ds_target_get_name (example->target));
      json_object_set_string_member (first, "level", ds_level_name (example->level));
    }
  json_object_set_object_member (object, "example", first);
  return object;
}

void
ds_rules_print_json (const DsCatalogue *catalogue)
{
  g_autoptr (JsonArray) entries = json_array_new ();
  for (guint i = 0; i < ds_catalogue_get_size (catalogue); i++)
    json_array_add_object_element (entries, describe_entry (ds_catalogue_get (catalogue, i)));
  g_autoptr (JsonNode) root = json_node_init_array (json_node_alloc (), entries);
  g_autofree char *text = json_to_string (root, TRUE);
  puts (text);
}
