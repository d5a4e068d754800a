/* A SelectionDAG: nodes with use lists and CSE, and a journal of what has changed.
 *
 * Functions that take a const DAG only read it, so threads may share one. Nodes are handed out
 * const, and go back to their DAG to be changed. */
#pragma once

#include "core/dag/delta.h"

#define DS_MAX_NODES 1000000

typedef struct _DsDag DsDag;

typedef struct
{
  guint64 words[4096];
} DsDagRoom;

DsDag *ds_dag_new (void);
/* The copy has the same ids and next id, and an empty journal. Its nodes and uses are in the order
 * of their ids, so it behaves the same whatever the history of @self. */
DsDag *ds_dag_copy (const DsDag *self);
/* For a short-lived copy. If it is small its nodes go into @room, which must outlive it. The stack
 * is in the cache, and fresh memory is not. */
DsDag *ds_dag_copy_in (const DsDag *self, DsDagRoom *room);
void ds_dag_free (DsDag *self);

/* Returns: (nullable): NULL only while the DAG is being built. */
const DsNode *ds_dag_get_root (const DsDag *self);
/* Which result is the root follows from the node: its chain, as in t7:1, or else its first. So
 * deltas, dumps and traces need name only the node. */
DsValue ds_dag_get_root_value (const DsDag *self);
/* Returns: (nullable) */
const DsNode *ds_dag_get_entry (const DsDag *self);
const DsNode *ds_dag_lookup (const DsDag *self, guint32 id);
const DsNode *ds_dag_get_first (const DsDag *self);
/* The nodes that have an id. */
guint ds_dag_get_n_nodes (const DsDag *self);
/* Above the index of every node, inline leaves included. */
guint ds_dag_get_capacity (const DsDag *self);
/* Above every id that the DAG has ever held. */
guint32 ds_dag_get_next_id (const DsDag *self);

#define DS_FOR_EACH_NODE(node, dag)                                                                \
  for (const DsNode *node = ds_dag_get_first (dag); node; node = node->next)

/* Returns: (transfer container): the nodes that have an id, operands before users. The order
 * depends only on the DAG's contents. With @live_only, just those that the root reaches. */
GPtrArray *ds_dag_sort (const DsDag *self, gboolean live_only);
/* Returns: (transfer container): the nodes that have an id, by rising id. */
GPtrArray *ds_dag_list (const DsDag *self);
/* The same ids, nodes and root. */
gboolean ds_dag_equal (const DsDag *a, const DsDag *b);

/* @operands are of this DAG, or of none. Returns: (nullable): the node that ds_dag_add() would
 * reuse. */
const DsNode *ds_dag_find (const DsDag *self, const DsForm *form, const DsValue *operands,
                           guint n_operands);
/* Returns: the inline leaf of @form. */
DsValue ds_dag_leaf (DsDag *self, const DsForm *form);
/* Makes a node with the next id, or reuses its twin, which keeps only the flags that both have.
 * A leaf comes back inline. */
const DsNode *ds_dag_add (DsDag *self, const DsForm *form, DsFlags flags, const DsValue *operands,
                          guint n_operands, const char *location);
/* Makes the node @record->id, or overwrites it, with no CSE. Its operands must exist. */
const DsNode *ds_dag_put (DsDag *self, const DsRecord *record);
/* An inline leaf gets a node of its own. */
void ds_dag_set_root (DsDag *self, const DsNode *node);

/* These change one node in place. They never merge it with a twin. */
void ds_dag_set_operand (DsDag *self, const DsNode *node, guint index, DsValue value);
void ds_dag_set_flags (DsDag *self, const DsNode *node, DsFlags flags);
/* Moves each use of @from[i] to @to[i], all at once, and the root too. The user @to[i] itself is
 * passed over, so that a new node can wrap an old one. A user that thereby becomes the twin of
 * another node is merged into it and deleted, as in LLVM. */
void ds_dag_replace (DsDag *self, const DsValue *from, const DsValue *to, guint n_values);

/* Operand @index of @user is to become @to. */
typedef struct
{
  const DsNode *user;
  guint index;
  DsValue to;
} DsMove;
/* ds_dag_replace() for chosen uses. It leaves the root alone, unless that is merged away. */
void ds_dag_move_uses (DsDag *self, const DsMove *moves, guint n_moves);
gboolean ds_dag_is_root (const DsDag *self, DsValue value);

/* Deletes @node, which must have no uses. It stays readable, with no operands and with `deleted`
 * set, until the journal is next emptied. */
void ds_dag_delete (DsDag *self, const DsNode *node);
/* Deletes @node if it is dead, and then each operand that this leaves dead. The root, EntryToken
 * and inline leaves never are. Returns: whether @node went. */
gboolean ds_dag_prune (DsDag *self, const DsNode *node);

/* Any member may be NULL. They must not change the DAG. */
typedef struct
{
  void (*deleting) (const DsNode *node, gpointer data); /* Its operands are still there. */
  void (*updated) (const DsNode *node, gpointer data);  /* An operand has changed. */
} DsDagObserver;
void ds_dag_set_observer (DsDag *self, const DsDagObserver *observer, gpointer data);

/* Returns: (transfer full): all that changed since the journal was last emptied. Empties it. */
DsDelta *ds_dag_take_delta (DsDag *self);
/* Empties the journal. */
void ds_dag_forget_changes (DsDag *self);
/* Both empty the journal. @self must be in the state that @delta starts, or ends, with. */
void ds_dag_apply (DsDag *self, const DsDelta *delta);
void ds_dag_undo (DsDag *self, const DsDelta *delta);
/* Returns: (transfer full): the delta that turns @before into @after, pairing nodes by id. */
DsDelta *ds_dag_diff (const DsDag *before, const DsDag *after);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DsDag, ds_dag_free)
