/* Verdicts as text and as JSON. */
#pragma once

#include <json-glib/json-glib.h>

#include "app/commands/verify/jobs.h"

/* "Run 1 (f:entry), step 3 (add-zero, visit 5)" */
void ds_report_append_place (GString *out, const DsCheckedPass *pass, guint step);
/* A line for each step that is not proved, and the counterexample of each that is refuted. */
void ds_report_append_text (GString *out, const DsCheckedPass *pass);
/* Returns: (transfer full): one member of "runs", or of a run's "then". */
JsonObject *ds_report_describe (const DsCheckedPass *pass);

/* Starts as all zeros. */
typedef struct
{
  guint counts[DS_N_PASSES][DS_N_VERDICTS];
  guint passes; /* A bit for each kind that was added. */
  gboolean is_llvm;
  gboolean has_pairs;
} DsTally;

void ds_tally_add (DsTally *self, const DsCheckedPass *pass);
/* The summary. @took_all: no pass of the chosen runs was left out on purpose. */
void ds_tally_append (GString *out, const DsTally *self, gboolean took_all);
