/* Whether two memory nodes can touch the same bytes, judged from the DAG alone: nothing is assumed
 * about the IR's pointers, or about the alignment of stack slots and globals. */
#pragma once

#include "core/analysis/address.h"

typedef enum
{
  /* They may swap. */
  DS_ALIAS_APART,        /* The same base, and ranges of bytes that do not meet. */
  DS_ALIAS_OTHER_OBJECT, /* Different stack slots or globals. */
  DS_ALIAS_INVARIANT,    /* One reads memory that never changes, and the other writes. */
  /* They must keep their order, unless both only read. */
  DS_ALIAS_OVERLAP,   /* They certainly share a byte. */
  DS_ALIAS_UNRELATED, /* Nothing relates their addresses. */
  /* They must keep their order. */
  DS_ALIAS_BOTH_VOLATILE,
  DS_ALIAS_ATOMIC,
  DS_ALIAS_OPAQUE, /* One is no plain load, store or lifetime marker: a call, say. */
} DsAlias;

/* @a and @b may be any nodes. */
DsAlias ds_alias_check (const DsTarget *target, const DsNode *a, const DsNode *b);
/* Returns: (transfer full): the verdict as a sentence that names both nodes. */
char *ds_alias_explain (const DsTarget *target, const DsNode *a, const DsNode *b);

static inline gboolean
ds_alias_is_possible (DsAlias verdict)
{
  return verdict >= DS_ALIAS_OVERLAP;
}

/* Whether the chain must keep @a and @b in order. Two plain loads never need it. */
gboolean ds_alias_must_order (const DsTarget *target, const DsNode *a, const DsNode *b);

/* What a node touches, worked out once for a search that compares it with many others. */
typedef struct
{
  const DsNode *node;
  DsAddress address;
  guint bytes; /* 0 for a lifetime marker, which stands for its whole slot. */
  gboolean is_opaque;
} DsFootprint;

DsFootprint ds_footprint_of (const DsTarget *target, const DsNode *node);
/* ds_alias_must_order() for the node of @self. */
gboolean ds_footprint_must_order (const DsTarget *target, const DsFootprint *self,
                                  const DsNode *other);
