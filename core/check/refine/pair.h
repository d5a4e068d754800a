/* Private to core/check: an old and a new DAG, side by side. */
#pragma once

#include "core/check/run/roster.h"

/* Two paired blocks. Their open members are what gets compared. */
typedef struct
{
  DsRoster *before;
  DsRoster *after;
  DsPremises premises;
  gboolean guards_poison; /* The change takes away a freeze, or a select that may stand for one. */
  GArray *constants;      /* The DsWord of the constants near the change. */
} DsPair;

typedef enum
{
  DS_WAY_UP = 1 << 0, /* To operands. */
  DS_WAY_DOWN = 1 << 1,
  DS_WAY_DATA = 1 << 2,
  DS_WAY_CHAINS = 1 << 3,
} DsWalkWays;

/* Returns: (transfer full) (nullable): NULL if the DAGs are too large to order. */
DsPair *ds_pair_new (const DsDag *before, const DsDag *after, const DsPremises *premises);
void ds_pair_free (DsPair *self);

/* Sets the distance of each member, and which new ones lie below the change. */
void ds_pair_measure (const DsPair *self);

/* Both return (transfer container): members of either block. */
GPtrArray *ds_pair_list_changed (const DsPair *self);
/* Those within @depth edges of @starts, with their twins, the nearest first. */
GPtrArray *ds_pair_walk (const DsPair *pair, const GPtrArray *starts, DsWalkWays way, guint depth);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DsPair, ds_pair_free)
