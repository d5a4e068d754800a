/* The names of passes, and of the DAGs between them. */
#pragma once

#include "core/trace/trace.h"

/* As in --pass and the JSON: "legalize-types". */
const char *ds_pass_name (DsPass pass);
gboolean ds_pass_parse (const char *name, DsPass *pass);
/* For people: "Legalize types". */
const char *ds_pass_title (DsPass pass);

/* The state of a block's DAG between two passes. */
typedef enum
{
  DS_PHASE_UNKNOWN,
  DS_PHASE_INITIAL,
  DS_PHASE_OPTIMIZED_LOWERED,
  DS_PHASE_TYPE_LEGALIZED,
  DS_PHASE_OPTIMIZED_TYPE_LEGALIZED,
  DS_PHASE_VECTOR_LEGALIZED,
  DS_PHASE_VECTOR_TYPE_LEGALIZED,
  DS_PHASE_OPTIMIZED_VECTOR_LEGALIZED,
  DS_PHASE_LEGALIZED,
  DS_PHASE_OPTIMIZED_LEGALIZED,
  DS_PHASE_SELECTED,
} DsPhase;

/* What stands before " selection DAG" in LLVM's heading: "Optimized lowered". "" if unknown. */
const char *ds_phase_name (DsPhase phase);
DsPhase ds_phase_parse (const char *name);
DsLevel ds_phase_level (DsPhase phase);
/* Whether a pass ends in @phase, and which. */
gboolean ds_phase_get_maker (DsPhase phase, DsPass *pass);
/* Returns: the phase in which a combine at @level starts, that is nearest to @phase. */
DsPhase ds_phase_for_combining (DsPhase phase, DsLevel level);
/* Returns: the phase in which @pass ends, if it starts in @phase. */
DsPhase ds_phase_after (DsPhase phase, DsPass pass);
