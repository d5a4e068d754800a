/* One round of a replay: a mirror of LLVM's DAG, moved through a run's events.
 *
 * Every printed node is evidence. Where one differs from the mirror, something happened unprinted.
 * The round mends the mirror there, and leaves a hint at the turn that most likely did it, so that
 * the next round makes the change in time. Rounds repeat until they find nothing new. */
#pragma once

#include "core/read/replay/evidence.h"
#include "core/dag/ranks.h"
#include "core/trace/trace.h"

/* An unprinted change. */
typedef struct
{
  guint32 user; /* The one user that moves, or DS_NO_ID for all. */
  DsOperand from;
  DsOperand to;
  const DsRecord *attributes; /* Instead: @user takes the flags, form and location of this. */
} DsHint;

/* A round has moved one operand of a node. */
typedef struct
{
  guint turn;
  guint operand;
  DsOperand from;
  gboolean guessed;
} DsOperandMove;

/* What a round remembers of one node. */
typedef struct
{
  guint known_from;     /* The first turn after which it may differ from what was last printed. */
  GArray *moves;        /* DsOperandMove since then, or NULL. */
  GArray *touches;      /* The turns in which it gained or lost a user, or NULL. */
  guint visited;        /* Its last turn, or 0. */
  DsRecord *last_state; /* As it was when it went, or NULL. */
  gboolean is_replaced;
  DsOperand successor; /* Of its first result. */
  guint mark;
} DsMemo;

typedef struct
{
  const DsEvents *events;
  DsEvidence *evidence;
  GHashTable *hints; /* From a turn to its array of DsHint. They outlast the round. */
  guint n_new_hints;
  gboolean has_read_ahead;

  DsDag *dag;
  DsMemo *memos;
  guint mark;
  guint time;
  guint turn;
  guint last_change; /* The last turn that made a step. */
  /* Of this turn: */
  gboolean inferred;
  GArray *maybe_dead; /* The ids of nodes that may be dead. */
  GPtrArray *made;    /* The nodes that it has added. */
  GArray *lost_users; /* The ids of the nodes that have lost a user. */
  guint32 replacement;
} DsReplayer;

/* replayer.c */
GHashTable *ds_replayer_new_hints (void);
/* Needs the first three members of @self set. @first: (nullable): without it, the first DAG is
 * pieced together. @last: (nullable): the trace ends there.
 * Returns: (transfer full): the trace, or NULL with @error set. */
DsTrace *ds_replayer_run (DsReplayer *self, const char *name, const DsTraceInfo *info,
                          const DsDag *first, const DsDag *last, GCancellable *cancellable,
                          GError **error);

/* mirror.c */
DsMemo *ds_replayer_get_memo (DsReplayer *self, guint32 id);
/* Whether this turn made @node. */
gboolean ds_replayer_is_new (DsReplayer *self, const DsNode *node);
DsOperand ds_replayer_name_value (DsValue value);
/* DS_TYPE_NONE for a result that the node lacks, which a broken log can name. */
DsType ds_replayer_get_type (DsValue value);
/* Finds @operand in the mirror, and adds it from the evidence if it is missing. */
DsValue ds_replayer_find_or_add (DsReplayer *self, DsOperand operand);
/* Adds or overwrites a node, with whatever it uses. */
const DsNode *ds_replayer_put (DsReplayer *self, const DsRecord *record);
/* Moves the uses of @from: all of them and the root, or those by the node @user.
 * Returns: whether there were any. */
gboolean ds_replayer_move (DsReplayer *self, DsValue from, DsValue to, guint32 user,
                           gboolean guessed);
/* Deletes the noted nodes that are dead. */
void ds_replayer_delete_dead (DsReplayer *self);

/* replace.c */
void ds_replayer_replace (DsReplayer *self, const DsEvent *event);
/* Moves all uses and notes it. A hint from an earlier round overrules a guess. */
void ds_replayer_transfer (DsReplayer *self, DsValue from, DsValue to, gboolean guessed);

/* implied.c */
/* Makes the turn's unprinted changes: those that are hinted, and those that follow. */
void ds_replayer_complete_turn (DsReplayer *self);

/* mismatches.c */
/* Brings the mirror into line with a printed node. */
void ds_replayer_observe (DsReplayer *self, const DsEvent *event);
/* The same for the root, given as its id. */
void ds_replayer_observe_root (DsReplayer *self, guint32 id);
/* Returns: (nullable): this turn's hint for all users of @from. */
const DsHint *ds_replayer_find_hint (DsReplayer *self, DsValue from);
/* @node was visited although no user of it was known, and now gives way to @successor. */
void ds_replayer_explain_unused (DsReplayer *self, const DsNode *node, DsValue successor);
void ds_replayer_apply_hints (DsReplayer *self);

/* confirm.c */
/* Whether each node that this turn's @delta makes or changes is printed just so, in this turn or
 * before anything else can have changed it. */
gboolean ds_replayer_confirms (const DsReplayer *self, const DsDelta *delta);
