#include "core/import/log/log-private.h"

#include "core/base/error.h"

gboolean
ds_log_is_endless (DsLog *self, const DsRunEntry *run, GCancellable *cancellable)
{
  return FALSE;
}

DsTrace *
ds_log_replay (DsLog *self, guint run, const DsTraceInfo *info, GCancellable *cancellable,
               GError **error)
{
  ds_fail_at (error, self->name, ds_log_get_run (self, run).place.line, "cannot replay this run");
  return NULL;
}
