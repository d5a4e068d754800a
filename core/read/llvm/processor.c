#include "core/read/llvm/processor.h"

#include "core/base/intern.h"
#include "core/read/target.h"

const DsTarget *
ds_get_stand_in_target (gboolean is_big_endian)
{
  return ds_target_get (is_big_endian ? "powerpc64" : "x86_64");
}

const char *
ds_processor_choose_target (const DsProcessor *self, DsTraceInfo *info)
{
  const DsArchitecture *architecture = ds_architecture_find (self->triple);
  info->target_is_guess = !architecture || !architecture->target;
  info->target = info->target_is_guess ? ds_target_for_triple (self->triple)
                                       : ds_target_get (architecture->target);
  if (!info->target)
    info->target = ds_get_stand_in_target (self->is_big_endian);
  g_autofree char *text = NULL;
  if (info->engine == DS_ENGINE_LLVM)
    return ds_intern (text = g_strdup_printf ("Target: %s.", self->triple));
  text = g_strconcat ("there is none for ", self->triple, NULL);
  return ds_explain_target (info->target, !architecture ? text : "the source is built for it");
}
