#include "core/read/llvm/processor.h"

#include "core/base/intern.h"
#include "core/read/llvm/target.h"
#include "core/read/target.h"

const DsTarget *
ds_get_stand_in_target (gboolean is_big_endian)
{
  return ds_target_get (is_big_endian ? "powerpc64" : "x86_64");
}

const char *
ds_processor_choose_target (const DsProcessor *self, const DsOptions *options, DsTraceInfo *info)
{
  const DsArchitecture *architecture = ds_architecture_find (self->triple);
  info->target_is_guess = !architecture || !architecture->target;
  info->target = info->target_is_guess ? ds_target_for_triple (self->triple)
                                       : ds_target_get (architecture->target);
  if (!info->target)
    info->target = ds_get_stand_in_target (self->is_big_endian);
  /* Handwritten IR names no processor, and means an ordinary one. */
  if (info->target_is_guess || info->engine == DS_ENGINE_LLVM || *self->cpu || *self->features)
    info->target =
        ds_llvm_find_target (options, info->target, self->triple, self->cpu, self->features);
  g_autofree char *sentence = g_strdup_printf ("Target: %s.", self->triple);
  if (info->engine == DS_ENGINE_LLVM)
    return ds_intern (sentence);
  g_autofree char *text = g_strconcat ("there is none for ", self->triple, NULL);
  return ds_explain_target (
      info->target, !architecture && info->target == ds_get_stand_in_target (self->is_big_endian)
                        ? text
                        : "the source is built for it");
}
