/* Nodes that a run uses and never prints. Without selectiondag, that is the fate of one that is
 * folded into its user before its own visit. */
#pragma once

#include "core/read/replay/events.h"

/* Returns: (transfer full): from each such id to a DsRecord: the node, where a fold is plain enough
 * to be run backwards, else a placeholder of the types that its users call for. It also holds the
 * TokenFactors that are never even used in print. @printed leads from the other ids to their forms.
 */
GHashTable *ds_unprinted_guess (const DsEvents *events, GHashTable *printed);
/* Whether @event moves a load to another chain, which makes a TokenFactor with the next id. */
gboolean ds_event_rechains_load (const DsEvent *event);
