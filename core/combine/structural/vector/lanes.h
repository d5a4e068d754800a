/* Reads and builds the nodes that move lanes. */
#pragma once

#include "core/combine/plan.h"

/* The combines that keep something for each lane leave longer vectors alone. */
#define DS_MAX_LANES 64

static inline guint
ds_value_lanes (DsValue value)
{
  return ds_type_lanes (ds_value_type (value));
}

/* Whether the last operand of @node, an insertion or extraction, is a constant inside its vector.
 */
gboolean ds_lanes_get_index (const DsNode *node, guint *index);
/* Whether @value is a BUILD_VECTOR with one operand in every lane. */
gboolean ds_lanes_is_splat (DsValue value);
/* Returns: the scalar that @vector lists for @lane, which may be wider than the lane, or
 * DS_NO_VALUE if @vector is not made of scalars. */
DsValue ds_lanes_get_scalar (DsPlan *plan, DsValue vector, guint lane);
/* isShuffleMaskLegal. Target files list no masks, so every one counts as cheap. */
gboolean ds_lanes_can_shuffle (const DsPlan *plan, DsType type);

DsValue ds_lanes_extract (DsPlan *plan, DsType type, DsValue vector, guint lane);
DsValue ds_lanes_extract_run (DsPlan *plan, DsType type, DsValue vector, guint first);
DsValue ds_lanes_insert_run (DsPlan *plan, DsValue vector, DsValue run, guint first);
DsValue ds_lanes_concat (DsPlan *plan, DsType type, const DsValue *parts);
/* A BUILD_VECTOR. It overwrites @scalars, to give them one type; DS_NO_VALUE stands for undef. */
DsValue ds_lanes_build (DsPlan *plan, DsType type, DsValue *scalars);
/* getVectorShuffle: the first operand is used, an unused second one is undef, and a shuffle that
 * moves nothing is its operand. At most DS_MAX_LANES. */
DsValue ds_lanes_shuffle (DsPlan *plan, DsValue a, DsValue b, const int *mask);

/* Collects a shuffle lane by lane. Starts as { 0 }. */
typedef struct
{
  DsValue sources[2];
  int mask[DS_MAX_LANES];
} DsShuffle;

/* Lane @lane of a result with @lanes comes from lane @from of @source. Fails on a third source. */
gboolean ds_shuffle_take (DsShuffle *self, guint lanes, guint lane, DsValue source, guint from);
DsValue ds_shuffle_finish (const DsShuffle *self, DsPlan *plan, DsType type);
