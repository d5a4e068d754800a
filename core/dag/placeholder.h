/* Stand-ins for the nodes that a cut dump or a log uses and never prints. Each gets the types that
 * its users call for. */
#pragma once

#include "core/dag/opaque.h"

typedef struct _DsPlaceholders DsPlaceholders;

/* @lookup knows the nodes that are printed. */
DsPlaceholders *ds_placeholders_new (DsFormLookup lookup, gpointer data);
void ds_placeholders_free (DsPlaceholders *self);

/* Going through the users twice passes a type on from one placeholder to its fellow operand. */
void ds_placeholders_add_user (DsPlaceholders *self, const DsRecord *user);
gboolean ds_placeholders_is_empty (const DsPlaceholders *self);
/* Returns: (transfer full): a DsRecord for each, in no order. The array does not free them. */
GPtrArray *ds_placeholders_make (const DsPlaceholders *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DsPlaceholders, ds_placeholders_free)
