/* Private to core/check: where an access goes, as far as the nodes that make its address show. */
#pragma once

#include "core/check/run/premises.h"

typedef struct
{
  DsValue base; /* DS_NO_VALUE if it is the object itself. */
  guint64 offset;
  guint space;
  const DsForm *leaf;       /* Of the object that it points into, or NULL. */
  guint64 object;           /* The key of that object, or 0. */
  const DsObjectFact *fact; /* What is known of it, or NULL. */
  gboolean is_constant;     /* Nothing writes it. */
  gboolean is_scratch;      /* A stack slot that the step has made, and that nothing else sees. */
} DsAccessPlace;

/* @node is a load, a store or a lifetime marker. */
DsAccessPlace ds_place_of (const DsNode *node, const DsPremises *premises);
/* Whether @a and @b are a known distance apart. */
gboolean ds_places_share_base (const DsAccessPlace *a, const DsAccessPlace *b);
gboolean ds_places_are_distinct_objects (const DsAccessPlace *a, const DsAccessPlace *b);

/* Whether @node is a pointer plus a constant. */
gboolean ds_node_is_offset (const DsNode *node);
/* Returns: (transfer full) (nullable): the name of the object that @leaf points into, as facts.h
 * gives it. */
char *ds_leaf_name_object (const DsForm *leaf);
/* How far into its object @leaf points. */
gint64 ds_leaf_get_offset (const DsForm *leaf);
gboolean ds_leaf_is_stack_slot (const DsForm *leaf);
/* LLVM knows where these lie, and they may overlap. */
gboolean ds_leaf_is_fixed_slot (const DsForm *leaf);
