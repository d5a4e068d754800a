/* Verdicts as text and as JSON. */
#pragma once

#include "app/commands/verify/jobs.h"

/* "Run 1 (f:entry), step 3 (add-zero, visit 5)" */
void ds_report_append_place (GString *out, const DsCheckedRun *run, guint step);
/* A line for each step that is not proved, and the counterexample of each that is refuted. */
void ds_report_append_text (GString *out, const DsCheckedRun *run);
/* One member of "runs". */
void ds_report_append_json (GString *out, const DsCheckedRun *run);
