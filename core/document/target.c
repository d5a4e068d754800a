/* Picks the target where the options name none. */
#include "core/document/document-private.h"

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

static const char *
explain (const DsTarget *target, const char *reason)
{
  g_autofree char *sentence =
      g_strdup_printf ("Target: %s, as %s.", ds_target_get_name (target), reason);
  return ds_intern (sentence);
}

const char *
ds_document_choose_target (DsDocument *self, guint index, DsTraceInfo *info)
{
  const DsReaders *readers = ds_document_get_readers (self);
  const DsTarget *fallback = ds_target_get (ds_target_list ()[0]);
  if ((info->target = self->options.target))
    return NULL;
  if ((info->target = readers->target))
    {
      info->target_is_guess = readers->target_is_guess;
      return explain (info->target, readers->target_is_guess
                                        ? "there is none for the source's processor"
                                        : "the source is built for it");
    }

  gboolean has_run = readers->log && index < ds_log_get_n_runs (readers->log);
  const char *processor = has_run ? ds_log_get_processor (readers->log, index) : NULL;
  if (processor && (info->target = ds_target_get (processor)))
    return explain (info->target, "the input shows");
  if (processor)
    {
      g_autofree char *reason = g_strconcat ("there is none for ", processor, NULL);
      info->target_is_guess = TRUE;
      return explain (info->target = fallback, reason);
    }
  if ((info->target = find_in_file_name (ds_document_get_name (self))))
    return explain (info->target, "the file's name says");
  return explain (info->target = fallback, "the input names none");
}

const DsTarget *
ds_document_get_target (DsDocument *self, const char **how)
{
  const DsTraceFile *saved = ds_document_get_readers (self)->saved;
  g_autoptr (DsTrace) trace =
      saved ? ds_document_get_trace (self, 0, DS_DETAIL_FULL, NULL, NULL) : NULL;
  DsTraceInfo info = { .target = trace ? ds_trace_get_info (trace)->target : NULL };
  const char *sentence =
      trace ? explain (info.target, "the trace says") : ds_document_choose_target (self, 0, &info);
  if (how)
    *how = sentence;
  return info.target;
}
