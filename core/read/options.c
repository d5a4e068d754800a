#include "core/read/options.h"

static const char *const *
copy_list (const char *const *list)
{
  return (const char *const *) g_strdupv ((GStrv) list);
}

void
ds_options_init (DsOptions *self, const DsOptions *other)
{
  *self = other ? *other : (DsOptions){ 0 };
  self->triple = g_strdup (self->triple);
  self->cpu = g_strdup (self->cpu);
  self->features = g_strdup (self->features);
  self->clang_flags = copy_list (self->clang_flags);
  self->llc_flags = copy_list (self->llc_flags);
  self->skips = copy_list (self->skips);
  self->function = g_strdup (self->function);
  self->recorder = g_strdup (self->recorder);
  self->own_folder = g_strdup (self->own_folder);
}

void
ds_options_clear (DsOptions *self)
{
  g_free ((char *) self->triple);
  g_free ((char *) self->cpu);
  g_free ((char *) self->features);
  g_strfreev ((GStrv) self->clang_flags);
  g_strfreev ((GStrv) self->llc_flags);
  g_strfreev ((GStrv) self->skips);
  g_free ((char *) self->function);
  g_free ((char *) self->recorder);
  g_free ((char *) self->own_folder);
}

static gboolean
lists_equal (const char *const *a, const char *const *b)
{
  return a && b ? g_strv_equal (a, b) : a == b;
}

gboolean
ds_options_build_alike (const DsOptions *a, const DsOptions *b)
{
  return a->target == b->target && a->engine == b->engine && g_strcmp0 (a->triple, b->triple) == 0
         && g_strcmp0 (a->cpu, b->cpu) == 0 && g_strcmp0 (a->features, b->features) == 0
         && lists_equal (a->clang_flags, b->clang_flags) && lists_equal (a->llc_flags, b->llc_flags)
         && lists_equal (a->skips, b->skips) && a->has_limit == b->has_limit && a->limit == b->limit
         && g_strcmp0 (a->function, b->function) == 0 && g_strcmp0 (a->recorder, b->recorder) == 0;
}

gboolean
ds_options_have_target_file (const DsOptions *self)
{
  return self->target && ds_target_get_text (self->target) && !self->triple;
}
