/* Compiles one input with some of LLVM's combines, and runs the user's test on the assembly. */
#pragma once

#include "core/base/guardian.h"
#include "core/check/bisection.h"
#include "core/read/options.h"

typedef struct
{
  const char *name;
  GBytes *code;
  const DsOptions *options;
  const char *command;
  double time_limit; /* For the test, in seconds. */

  DsTemporaryFolder *folder;
  GHashTable *results; /* From the checksum of an assembly to its DsTrialResult. */
  guint n_tests;
  char *remarks;   /* Of the last test that failed: how it ended, and what it printed. */
  GError *refusal; /* Why LLVM last could not compile. */
  GError *error;   /* Why a trial aborted. */
} DsTester;

void ds_tester_clear (DsTester *self);
DsTrialResult ds_tester_try_all (DsTester *self);
/* A DsTrialFunc. */
DsTrialResult ds_tester_try_cut_off (guint64 cut_off, gpointer data);
DsTrialResult ds_tester_try_without (DsTester *self, guint64 counter);
