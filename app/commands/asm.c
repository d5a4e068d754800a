/* dagscope asm: LLVM's assembly. */
#include <stdio.h>

#include "app/command.h"
#include "app/input.h"
#include "core/read/llvm/recorder.h"

static GBytes *
assemble (const char *path, const DsOptions *options, GError **error)
{
  const char *name = strcmp (path, "-") == 0 ? "<stdin>" : path;
  g_autoptr (GPtrArray) said = ds_diagnostics_new ();
  g_autoptr (GBytes) code = ds_llvm_load_code (path, name, error);
  GBytes *assembly = code ? ds_llvm_assemble (name, code, options, said, NULL, error) : NULL;
  for (guint i = 0; assembly && i < said->len; i++)
    {
      g_autofree char *line = ds_diagnostic_to_string (said->pdata[i]);
      fprintf (stderr, "%s\n", line);
    }
  return assembly;
}

int
ds_command_asm (int argc, char **argv)
{
  g_autoptr (DsInput) input = ds_input_new ();
  g_autoptr (GError) error = NULL;
  input->options.engine = DS_ENGINE_LLVM;
  if (!ds_input_parse (input, "FILE", "Print LLVM's assembly for C, C++ or IR, as llc -O2 would.",
                       NULL, argc, argv, &error))
    return ds_command_fail (error);
  if (input->run)
    ds_fail_usage (&error, "it prints the whole file, so it takes no --run");
  g_autoptr (GBytes) assembly =
      error ? NULL : assemble (input->arguments[0], &input->options, &error);
  if (!assembly)
    return ds_command_fail (error);
  if (g_bytes_get_size (assembly) > 0)
    fwrite (g_bytes_get_data (assembly, NULL), 1, g_bytes_get_size (assembly), stdout);
  return DS_EXIT_SUCCESS;
}
