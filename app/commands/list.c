/* dagscope list: one line for each run. */
#include <stdio.h>

#include "app/command.h"
#include "app/input.h"

/* A long C++ name must not push every other line's columns off the screen. */
#define MAX_TITLE_WIDTH 48

static DsRun
get_run (const DsInput *input, guint i)
{
  DsRun run = ds_document_get_run (input->document, g_array_index (input->runs, guint, i));
  if (!*run.title)
    run.title = "(untitled)";
  return run;
}

int
ds_command_list (int argc, char **argv)
{
  g_autoptr (DsInput) input = ds_input_new ();
  g_autoptr (GError) error = NULL;
  if (!ds_input_parse (input, "FILE",
                       "List the runs in a file: number, title, nodes, block and phase.", NULL,
                       argc, argv, &error)
      || !ds_input_index (input, &error))
    return ds_command_fail (error);

  int number_width = snprintf (NULL, 0, "%u", ds_document_get_n_runs (input->document));
  int title_width = 0;
  for (guint i = 0; i < input->runs->len && title_width < MAX_TITLE_WIDTH; i++)
    {
      int width = (int) strnlen (get_run (input, i).title, MAX_TITLE_WIDTH);
      title_width = MAX (title_width, width);
    }
  for (guint i = 0; i < input->runs->len; i++)
    {
      DsRun run = get_run (input, i);
      printf ("%*u  %-*s %5u nodes", number_width, g_array_index (input->runs, guint, i) + 1,
              title_width, run.title, run.n_nodes);
      if (*run.phase)
        printf ("  %-7s %s", run.block, run.phase);
      else if (run.engine == DS_ENGINE_LLVM && run.n_nodes == 0)
        printf ("  (no dump)");
      puts (run.unfinished ? "  (unfinished)" : "");
    }
  return DS_EXIT_SUCCESS;
}
