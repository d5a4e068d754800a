/* Finds where a test turns from passing to failing, among cut-offs of LLVM's combine counter. At
 * the cut-off N, LLVM makes the visits that count below N, and leaves out the rest. */
#pragma once

#include <glib.h>

typedef enum
{
  DS_TRIAL_PASSES,
  DS_TRIAL_FAILS,
  DS_TRIAL_UNTESTABLE, /* LLVM cannot compile with that cut-off. */
  DS_TRIAL_ABORTS,     /* The search is to stop. */
} DsTrialResult;

/* It may be asked about one cut-off several times. */
typedef DsTrialResult (*DsTrialFunc) (guint64 cut_off, gpointer data);

/* No cut-off between the two was found that could be tested. */
typedef struct
{
  gboolean has_pass; /* Else the test fails at the lowest that could. */
  guint64 passes;
  guint64 fails;
} DsTurningPoint;

/* The test is known to fail at @end. @likely holds, in rising order, the guint64 counters below
 * @end whose visits change a DAG; these are tried first. Returns: FALSE if a trial aborts. */
gboolean ds_bisect (const GArray *likely, guint64 end, DsTrialFunc func, gpointer data,
                    DsTurningPoint *found);
