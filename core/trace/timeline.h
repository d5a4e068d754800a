/* A block's timeline: a row of passes, each starting with the DAG that the one before ended with.
 * A node keeps its id from the end of one pass to the start of the next. */
#pragma once

#include "core/trace/listing.h"
#include "core/trace/pass.h"

/* Never changes once its maker has handed it on. */
typedef struct _DsTimeline DsTimeline;

/* A state of the block: after @position steps of the pass with the index @pass. */
typedef struct
{
  guint pass;
  guint position;
} DsMoment;

/* For makers. Each takes a reference of its own. */
DsTimeline *ds_timeline_new (DsTrace *first);
void ds_timeline_add_pass (DsTimeline *self, DsTrace *trace);
void ds_timeline_set_listing (DsTimeline *self, DsListing *listing);

DsTimeline *ds_timeline_ref (DsTimeline *self);
void ds_timeline_unref (DsTimeline *self);

/* At least 1. The info of each has the block's title and number. */
guint ds_timeline_get_n_passes (const DsTimeline *self);
/* Returns: (transfer none) */
DsTrace *ds_timeline_get_pass (const DsTimeline *self, guint index);
/* Returns: (transfer none) (nullable): only a recording has one. */
const DsListing *ds_timeline_get_listing (const DsTimeline *self);

/* Of all passes together. */
guint ds_timeline_get_n_steps (const DsTimeline *self);
/* Returns: how many steps of all passes come before @moment. */
guint ds_timeline_count_steps (const DsTimeline *self, DsMoment moment);
/* Returns: the moment just after the step @n_steps of all passes, in that step's pass. 0 gives the
 * start. */
DsMoment ds_timeline_find_moment (const DsTimeline *self, guint n_steps);

/* The parts of a title such as "f:entry", interned: "f", and the block's name in the IR or "". */
const char *ds_title_get_function (const char *title);
const char *ds_title_get_name (const char *title);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DsTimeline, ds_timeline_unref)
