/* The refuted step that a report is about. */
#pragma once

#include "app/input.h"
#include "core/check/check.h"

typedef struct
{
  guint run;
  DsTrace *trace;
  guint step;  /* Its index. */
  char *place; /* "Run 1 (f:entry), step 3 (...)" */
} DsFault;

/* Finds the first refuted step among the passes of @input, which is open. With --step, it looks at
 * just that one. @origin: (nullable): it looks only at steps of that origin.
 * Returns: (transfer full): NULL if there is none, or with @error set. */
DsFault *ds_fault_find (DsInput *input, const char *origin, const DsCheckOptions *options,
                        GError **error);
void ds_fault_free (DsFault *self);
const DsStep *ds_fault_get_step (const DsFault *self);
/* What tells one of LLVM's faults from another: the innermost function, or else the step's name. */
const char *ds_fault_get_origin (const DsFault *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DsFault, ds_fault_free)
