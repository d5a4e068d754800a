/* An address as base + index + offset: LLVM's BaseIndexOffset. */
#pragma once

#include "core/dag/node.h"
#include "core/dag/target.h"

typedef struct
{
  DsValue base;             /* DS_NO_VALUE if the address is unknown. */
  DsValue index;            /* DS_NO_VALUE if there is none. */
  gboolean index_is_narrow; /* @index is sign-extended before it is added. */
  gboolean is_placed;       /* @base is a slot whose place on the stack is known. */
  guint64 offset;           /* Wraps around, and includes a global's own, or that place. */
  guint address_space;
} DsAddress;

/* @target: (nullable): without one, each `or` of a constant counts as a sum. That is for placing
 * accesses that are known to belong together, in a DAG that may hide how its slots are aligned. */
DsAddress ds_address_of_pointer (const DsTarget *target, DsValue pointer);
/* The first byte that @access, a load or store, touches. */
DsAddress ds_address_of_access (const DsTarget *target, const DsNode *access);

/* Returns: whether @to is a known number of bytes after @from. @distance may come out negative. */
gboolean ds_address_distance (const DsAddress *from, const DsAddress *to, gint64 *distance);
/* Whether both lie in one stack slot or global, and whether they lie in two different ones. */
gboolean ds_address_same_object (const DsAddress *a, const DsAddress *b);
gboolean ds_address_other_object (const DsAddress *a, const DsAddress *b);

/* Whether @sum is an add or sub of a constant. @step is what it adds. */
gboolean ds_address_get_step (const DsNode *sum, DsSignedWord *step);
/* isLegalAddressingMode: whether an access of @memory_type can add @offset to its base register. */
gboolean ds_address_offset_fits (const DsTarget *target, DsType memory_type, DsSignedWord offset);
/* canFoldInAddressingMode: whether @user is an access that can do @sum, its address, by itself. */
gboolean ds_address_folds_into (const DsTarget *target, const DsNode *sum, const DsNode *user);
