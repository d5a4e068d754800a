/* Finds whole numbers that keep their distances as well as they can. Both the rows of a picture and
 * the places within them are found this way. */
#pragma once

#include <glib.h>

typedef struct _DsSpacing DsSpacing;

DsSpacing *ds_spacing_new (guint n_numbers);
void ds_spacing_free (DsSpacing *self);

/* @to must be at least @gap above @from. All the demands on @from come before this one. */
void ds_spacing_demand (DsSpacing *self, guint from, guint to, gint64 gap);
/* @to should be at most @slack above @from. Each unit more costs @weight. */
void ds_spacing_pull (DsSpacing *self, guint from, guint to, gint64 slack, guint weight);
/* @to should be @offset above @from, give or take @slack. */
void ds_spacing_align (DsSpacing *self, guint from, guint to, gint64 offset, gint64 slack,
                       guint weight);

/* Returns: (transfer full): numbers that meet every demand, at the least cost. On a huge problem it
 * settles for a higher cost. */
gint64 *ds_spacing_solve (DsSpacing *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DsSpacing, ds_spacing_free)
