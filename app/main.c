/* Picks the command that the first argument names. With none, the window opens. */
#include <locale.h>
#include <stdio.h>

#include "app/command.h"
#include "app/input.h"
#include "config.h"

static const struct
{
  const char *name;
  const char *arguments;
  const char *summary;
  int (*run) (int argc, char **argv);
} commands[] = {
  { "list", "FILE", "List the runs in a file", ds_command_list },
  { "show", "FILE [--step N]", "Print each run's DAG after N steps", ds_command_show },
  { "combine", "FILE [--time]", "Print each run's DAG after its last step", ds_command_combine },
  { "steps", "FILE [--json]", "Print the steps as diffs, or as a trace", ds_command_steps },
  { "asm", "FILE [--skip N]", "Print LLVM's assembly for C, C++ or IR", ds_command_asm },
  { "why", "FILE NODE [--step N]", "Say what stops each combine on a node", ds_command_why },
  { "diff", "FILE OTHER [--json]", "Find where two inputs first part", ds_command_diff },
  { "export", "FILE -o OUT", "Draw a step as SVG, PDF, PNG, DOT or HTML", ds_command_export },
  { "verify", "FILE [--json]", "Check that each step keeps the meaning", ds_command_verify },
  { "bisect", "FILE --test COMMAND", "Find the combine that breaks a test", ds_command_bisect },
  { "report", "FILE -o FOLDER", "Turn a refuted step into a bug report", ds_command_report },
  { "rules", "[--json] [--check]", "List the combines, or prove rules", ds_command_rules },
  { "target", "TRIPLE [--cpu CPU]", "Print a processor's target file", ds_command_target },
  { "lesson", "[NAME|FILE]", "List, check or export lessons", ds_command_lesson },
};

int
ds_command_fail (const GError *error)
{
  fflush (stdout);
  fprintf (stderr, "%s\n", error->message);
  return DS_EXIT_BAD_INPUT;
}

static int
print_help (void)
{
  printf ("dagscope: a visual debugger for LLVM's SelectionDAG combines\n\n"
          "Usage:\n"
          "  dagscope %-28s%s\n"
          "  dagscope %-28s%s\n",
          "[FILE]", "Open the window", "--example [NAME]", "Open it on a built-in example");
  for (guint i = 0; i < G_N_ELEMENTS (commands); i++)
    printf ("  dagscope %s %-*s%s\n", commands[i].name, 27 - (int) strlen (commands[i].name),
            commands[i].arguments, commands[i].summary);
  g_autofree char *options = ds_input_list_options ();
  printf ("\nFILE is a DAG dump, an llc -debug log, a saved trace, C, C++ or LLVM IR. - is "
          "standard input.\n\n"
          "Options:\n%s"
          "  -- FLAGS                Pass the rest to clang\n"
          "  --version               Print the version\n\n"
          "'dagscope COMMAND --help' lists a command's own options.\n",
          options);
  return DS_EXIT_SUCCESS;
}

static int
run_window (int argc, char **argv)
{
#if DS_HAVE_WINDOW
  return ds_command_window (argc, argv);
#else
  fprintf (stderr, "This dagscope was built without its window (-Dwindow=disabled). 'dagscope "
                   "--help' lists the commands that work.\n");
  return DS_EXIT_BAD_INPUT;
#endif
}

static int
run (int argc, char **argv)
{
  const char *first = argc > 1 ? argv[1] : "";
  if (strcmp (first, "--help") == 0 || strcmp (first, "-h") == 0)
    return print_help ();
  if (strcmp (first, "--version") == 0)
    {
      printf ("dagscope %s\n", DS_VERSION);
      return DS_EXIT_SUCCESS;
    }
  for (guint i = 0; i < G_N_ELEMENTS (commands); i++)
    if (strcmp (first, commands[i].name) == 0)
      {
        g_autofree char *name = g_strconcat ("dagscope ", first, NULL);
        g_set_prgname (name);
        return commands[i].run (argc - 1, argv + 1);
      }
  return run_window (argc, argv);
}

int
main (int argc, char **argv)
{
  setlocale (LC_CTYPE, "");
  int status = run (argc, argv);
  if (fflush (stdout) == 0 && !ferror (stdout))
    return status;
  perror ("dagscope: cannot write the output");
  return DS_EXIT_BAD_INPUT;
}
