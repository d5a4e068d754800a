#pragma once

#include "core/draw/stage.h"
#include "tests/support/files.h"

/* Both return (transfer full): our combiner's trace. */
DsTrace *combine_dag (const DsDag *dag, const char *title);
DsTrace *combine_example (const char *name);

/* These three return (transfer full). The last draws a DAG as it is, with no steps. */
DsScene *get_scene (DsStage *stage, guint position, DsBeat beat);
DsScene *draw_trace (DsTrace *trace, DsStageScope scope, guint position, DsBeat beat);
DsScene *draw_dump (const char *dump, DsStageScope scope);

void add_card_tests (void);
void add_scene_tests (void);
void add_export_tests (void);
