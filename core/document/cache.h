/* The traces that were used last, and the number of steps of all that were made. Thread-safe. */
#pragma once

#include "core/read/index.h"

#define DS_CACHE_MAX_TRACES 32
/* Of nodes and steps together. The latest trace stays, whatever its size. */
#define DS_CACHE_MAX_WEIGHT 200000

typedef struct _DsCache DsCache;

DsCache *ds_cache_new (void);
void ds_cache_free (DsCache *self);
/* Returns: (transfer full) (nullable) */
DsTrace *ds_cache_lookup (DsCache *self, DsPassId id);
/* Takes over @trace. Returns: (transfer full): @trace, or the one that another thread put first. */
DsTrace *ds_cache_insert (DsCache *self, DsPassId id, DsTrace *trace);

void ds_cache_set_n_steps (DsCache *self, DsPassId id, guint n_steps);
/* Returns: DS_UNCOUNTED if it was never set. */
guint ds_cache_get_n_steps (DsCache *self, DsPassId id);
