#include "core/read/target.h"

#include "core/base/intern.h"

static const DsTarget *
find_in_file_name (const char *path)
{
  g_autofree char *name = g_path_get_basename (path);
  for (const char *const *target = ds_target_list (); *target; target++)
    if (strstr (name, *target))
      return ds_target_get (*target);
  return NULL;
}

const char *
ds_explain_target (const DsTarget *target, const char *reason)
{
  g_autofree char *sentence =
      g_strdup_printf ("Target: %s, as %s.", ds_target_get_name (target), reason);
  return ds_intern (sentence);
}

const char *
ds_choose_target (const DsOptions *options, const char *name, const char *processor,
                  DsTraceInfo *info)
{
  const DsTarget *fallback = ds_target_get (ds_target_list ()[0]);
  if ((info->target = options->target))
    return NULL;
  if (processor && (info->target = ds_target_get (processor)))
    return ds_explain_target (info->target, "the input shows");
  if (processor)
    {
      g_autofree char *reason = g_strconcat ("there is none for ", processor, NULL);
      info->target_is_guess = TRUE;
      return ds_explain_target (info->target = fallback, reason);
    }
  if ((info->target = find_in_file_name (name)))
    return ds_explain_target (info->target, "the file's name says");
  return ds_explain_target (info->target = fallback, "the input names none");
}
