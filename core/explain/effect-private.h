/* The passes that fill in a DsEffect, in the order in which they run. */
#pragma once

#include "core/explain/effect.h"
#include "core/explain/side.h"

typedef struct
{
  DsEffect *effect;
  const DsStep *step;
  DsSide before;
  DsSide after;
  GArray *remade; /* The old and new ids of nodes that were made again with only another chain. */
} DsReading;

void ds_reading_find_replacements (DsReading *self);
void ds_reading_find_remade_nodes (DsReading *self);
void ds_reading_find_access_groups (DsReading *self);
void ds_reading_find_moved_edges (DsReading *self);
void ds_reading_find_pairs (DsReading *self);
void ds_reading_find_selected_loads (DsReading *self);

gboolean ds_reading_exists_after (const DsReading *self, guint32 id);

/* Returns: (nullable): the replacement of just this value. */
const DsReplacement *ds_effect_find_value (const DsEffect *self, DsOperand value);
