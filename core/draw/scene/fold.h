/* Which nodes share a card. A fold hides what a reader does not need: the copies around a call, a
 * constant offset, the chain of an incoming register. The node whose card it is, is its host. */
#pragma once

#include "core/dag/dag.h"

typedef enum
{
  DS_FOLD_NONE,
  DS_FOLD_INPUT,  /* A register from another block, without its chain. */
  DS_FOLD_OUTPUT, /* The same for a register that another block reads. */
  DS_FOLD_CALL,
  DS_FOLD_RETURN,
  DS_FOLD_OFFSET, /* These two are written in each of their users. */
  DS_FOLD_SPLAT,
  DS_FOLD_AWAY, /* An unused leaf, or an EntryToken that no card waits for. */
} DsFold;

/* What keeps a fold open. Each set of ids may be NULL. */
typedef struct
{
  gboolean node_for_node;
  GHashTable *opened;  /* These open their folds. */
  GHashTable *touched; /* These do unless their hosts are among them, and so tell the story. */
} DsFolding;

typedef struct _DsFolds DsFolds;

/* @dag must not change while they are in use. */
DsFolds *ds_folds_new (const DsDag *dag, const DsFolding *folding);
void ds_folds_free (DsFolds *self);

/* Returns: (transfer none): the nodes that have cards, operands before users. */
const GPtrArray *ds_folds_get_hosts (const DsFolds *self);
DsFold ds_folds_get (const DsFolds *self, const DsNode *node);
/* Returns: (nullable): the host of @node, or of its first user if it is written in each. */
const DsNode *ds_folds_get_host (const DsFolds *self, const DsNode *node);
/* Returns: (transfer none) (nullable): all nodes of a call or a return, in their order. */
const GPtrArray *ds_folds_get_members (const DsFolds *self, const DsNode *host);

/* Returns: (transfer container): the DsUse of each operand that the card of @host shows. */
GPtrArray *ds_folds_list_operands (const DsFolds *self, const DsNode *host);
/* Returns: what the edge of @use comes from, past any offset. DS_NO_VALUE if it has no edge. */
DsValue ds_folds_get_source (const DsFolds *self, const DsUse *use);
/* Returns: (transfer container): the host at the end of each edge that leaves the card of @host. */
GPtrArray *ds_folds_list_users (const DsFolds *self, const DsNode *host);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DsFolds, ds_folds_free)
