/* The traces that were used last, by the index of their run. Thread-safe. */
#pragma once

#include "core/trace/trace.h"

#define DS_CACHE_MAX_TRACES 32
/* Of nodes and steps together. The latest trace stays, whatever its size. */
#define DS_CACHE_MAX_WEIGHT 200000

typedef struct _DsCache DsCache;

DsCache *ds_cache_new (void);
void ds_cache_free (DsCache *self);
/* Returns: (transfer full) (nullable) */
DsTrace *ds_cache_lookup (DsCache *self, guint index);
/* Takes over @trace. Returns: (transfer full): @trace, or the one that another thread put first. */
DsTrace *ds_cache_insert (DsCache *self, guint index, DsTrace *trace);
