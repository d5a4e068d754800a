/* dagscope list: one line for each run. */
#include <stdio.h>

#include "app/command.h"
#include "app/input.h"

/* A long C++ name must not push every other line's columns off the screen. */
#define MAX_TITLE_WIDTH 48

static DsPassEntry
get_entry (const DsInput *input, guint i)
{
  DsPassEntry entry =
      ds_document_get_pass (input->document, g_array_index (input->passes, DsPassId, i));
  if (!*entry.title)
    entry.title = "(untitled)";
  return entry;
}

/* Prints the passes that follow the run @entry. Returns: whether the input ends in one of them. */
static gboolean
print_following (DsDocument *document, const DsPassEntry *entry)
{
  gboolean unfinished = FALSE;
  for (guint i = 1, n = ds_document_count_following (document, entry->run); i <= n; i++)
    {
      DsPassEntry next =
          ds_document_get_pass (document, (DsPassId){ entry->id.block, entry->id.pass + i });
      printf (", %s%s", i == 1 ? "then " : "", ds_pass_name (next.pass));
      unfinished |= next.unfinished;
    }
  return unfinished;
}

static void
print_place (const DsInput *input, const DsPassEntry *entry)
{
  gboolean unfinished = entry->unfinished;
  if (*entry->phase)
    printf ("  %-7s %s", entry->block,
            entry->pass == DS_PASS_COMBINE ? entry->phase : ds_pass_name (entry->pass));
  else if (entry->engine == DS_ENGINE_LLVM && entry->n_nodes == 0)
    printf ("  (no dump)");
  if (!input->all_passes && entry->pass == DS_PASS_COMBINE)
    unfinished |= print_following (input->document, entry);
  puts (unfinished ? "  (unfinished)" : "");
}

int
ds_command_list (int argc, char **argv)
{
  g_autoptr (DsInput) input = ds_input_new ();
  g_autoptr (GError) error = NULL;
  if (!ds_input_parse (input, "FILE",
                       "List the runs in a file: number, title, nodes, block, phase, and the "
                       "passes that follow.",
                       NULL, argc, argv, &error)
      || !ds_input_index (input, &error))
    return ds_command_fail (error);

  int number_width = snprintf (NULL, 0, "%u", ds_document_get_n_runs (input->document));
  int title_width = 0;
  for (guint i = 0; i < input->passes->len && title_width < MAX_TITLE_WIDTH; i++)
    {
      int width = (int) strnlen (get_entry (input, i).title, MAX_TITLE_WIDTH);
      title_width = MAX (title_width, width);
    }
  for (guint i = 0; i < input->passes->len; i++)
    {
      DsPassEntry entry = get_entry (input, i);
      printf ("%*u  %-*s %5u nodes", number_width, entry.run + 1, title_width, entry.title,
              entry.n_nodes);
      print_place (input, &entry);
    }
  return DS_EXIT_SUCCESS;
}
