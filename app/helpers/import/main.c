/* dagscope-import FILE NAME ir|c|raw-c [TARGET]
 *
 * Prints "target NAME" or "guess NAME", and then a dump for each basic block of the IR in FILE. It
 * is a process of its own because LLVM is slow to load, and aborts on some bad input. */
#include <stdio.h>

#include "app/command.h"
#include "app/helpers/import/builder.h"
#include "app/helpers/import/module.h"
#include "core/base/error.h"

static gboolean
has_code (LLVMValueRef function)
{
  return !LLVMIsDeclaration (function)
         && LLVMGetLinkage (function) != LLVMAvailableExternallyLinkage;
}

static gboolean
print_module (LLVMModuleRef module, const Input *input, GError **error)
{
  gboolean found = FALSE;
  printf ("%s %s\n", input->target_is_guess ? "guess" : "target",
          ds_target_get (ds_target_get_name (input->target)) ? ds_target_get_name (input->target)
                                                             : "file");
  for (LLVMValueRef function = LLVMGetFirstFunction (module); function;
       function = LLVMGetNextFunction (function))
    {
      if (!has_code (function))
        continue;
      if (!function_print (function, input->target, error))
        {
          g_prefix_error (error, "%s:1: error: ", input->name);
          return FALSE;
        }
      found = TRUE;
    }
  return found
         || ds_fail_at (error, input->name, 1, "error: no function is defined here%s",
                        input->from_c
                            ? ". clang leaves out static and inline functions that nothing uses"
                            : "");
}

static gboolean
import (Input *input, GError **error)
{
  LLVMContextRef context = LLVMContextCreate ();
  LLVMModuleRef module = module_read (context, input, error);
  gboolean printed = module && print_module (module, input, error);
  if (module)
    LLVMDisposeModule (module);
  LLVMContextDispose (context);
  return printed;
}

int
main (int argc, char **argv)
{
  if (argc != 4 && argc != 5)
    {
      fprintf (stderr, "dagscope runs this program itself. Try 'dagscope show FILE.ll'.\n");
      return DS_EXIT_BAD_INPUT;
    }
  g_autoptr (GError) error = NULL;
  Input input = { .path = argv[1],
                  .name = argv[2],
                  .from_c = strcmp (argv[3], "ir") != 0,
                  .raw = strcmp (argv[3], "raw-c") == 0 };
  if (argc == 5)
    input.target = ds_target_load (argv[4], &error);
  if (!error && import (&input, &error))
    return fflush (stdout) == 0 ? DS_EXIT_SUCCESS : DS_EXIT_BAD_INPUT;
  fprintf (stderr, "%s\n", error ? error->message : "");
  return DS_EXIT_BAD_INPUT;
}
