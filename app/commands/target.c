/* dagscope target: the target file for any triple, processor and features. */
#include <stdio.h>

#include "app/command.h"
#include "app/input.h"
#include "core/dag/architecture.h"
#include "core/read/llvm/target.h"

int
ds_command_target (int argc, char **argv)
{
  g_autoptr (DsInput) input = ds_input_new ();
  g_autoptr (GError) error = NULL;
  if (!ds_input_parse (
          input, "TRIPLE",
          "Print what LLVM says of a processor, as a target file. Choose it with --cpu "
          "and --features.",
          NULL, argc, argv, &error))
    return ds_command_fail (error);
  const char *name = input->arguments[0];
  const DsOptions *options = &input->options;
  const DsTarget *builtin = ds_target_get (name);
  const DsTarget *known = builtin ? builtin : ds_target_for_triple (name);
  g_autofree char *features = ds_target_join_features (builtin, options->features);
  g_autofree char *text = ds_llvm_write_target (
      options, known ? ds_target_get_triple (known) : name,
      options->cpu || !builtin ? options->cpu : ds_target_get_cpu (builtin), features, &error);
  if (!text)
    return ds_command_fail (error);
  fputs (text, stdout);
  return DS_EXIT_SUCCESS;
}
