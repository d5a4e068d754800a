/* dagscope rules: lists the catalogue, or checks rules. */
#include <stdio.h>

#include "app/command.h"
#include "app/input.h"
#include "app/commands/rules/rules.h"

int
ds_command_rules (int argc, char **argv)
{
  gboolean json = FALSE;
  gboolean check = FALSE;
  gboolean names = FALSE;
  gboolean markdown = FALSE;
  const GOptionEntry entries[] = {
    { "json", 0, 0, G_OPTION_ARG_NONE, &json, "Print JSON" },
    { "check", 0, 0, G_OPTION_ARG_NONE, &check, "Run each rule's examples, and try to prove it" },
    { "names", 0, 0, G_OPTION_ARG_NONE, &names, "Print just the names" },
    { "markdown", 0, 0, G_OPTION_ARG_NONE, &markdown,
      "Print the catalogue as a page of the manual" },
    G_OPTION_ENTRY_NULL,
  };
  g_autoptr (DsInput) input = ds_input_new ();
  g_autoptr (GError) error = NULL;
  if (!ds_input_parse (
          input, "[FILE|FOLDER]...",
          "List the combines. With --check, prove them, or grade each rule file that is named.",
          entries, argc, argv, &error))
    return ds_command_fail (error);
  DsCatalogue *catalogue = input->options.catalogue;
  if (check)
    return ds_rules_check (catalogue, (const char *const *) input->arguments, json);
  if (input->arguments[0])
    {
      fprintf (stderr,
               "dagscope rules: a file needs --check; to list its rules, give it to --rules\n");
      return DS_EXIT_BAD_INPUT;
    }
  for (guint i = 0; names && i < ds_catalogue_get_size (catalogue); i++)
    puts (ds_catalogue_get (catalogue, i)->combine.name);
  if (!names)
    (json       ? ds_rules_print_json
     : markdown ? ds_rules_print_markdown
                : ds_rules_print_text) (catalogue);
  return DS_EXIT_SUCCESS;
}
