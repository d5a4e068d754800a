/* What a step did. It is read off the step's delta and the DAG before it, so it means the same for
 * LLVM's steps as for ours. */
#pragma once

#include "core/trace/trace.h"

typedef enum
{
  DS_EFFECT_FOLDED_LOAD = 1 << 0,
  DS_EFFECT_MERGED_STORES = 1 << 1,
  DS_EFFECT_MOVED_CHAIN = 1 << 2,
} DsEffectKinds;

#define DS_N_EFFECT_KINDS 3

/* The bytes that one old access touched, from the start of the new one. A load that was narrowed
 * starts before it, or ends after it. */
typedef struct
{
  guint32 node; /* In the DAG before. */
  gint64 offset;
  guint bytes;
} DsPiece;

/* A folded load, or merged stores. */
typedef struct
{
  /* In the DAG after: the access that does the work now. For a load that was forwarded from a
   * store, the node that has its value, or DS_NO_ID if that is a leaf. */
  guint32 node;
  guint bytes;      /* That @node accesses, or 0 if it is no access. */
  GArray *pieces;   /* DsPiece: the old loads or stores, by rising offset. Never empty. */
  GArray *absorbed; /* guint32: the other nodes that went into it, such as an extension. */
} DsAccessGroup;

/* A chain operand that now waits for something else. A node that is made again on another chain
 * has two ids; one that is changed in place has one. */
typedef struct
{
  guint32 user_before;
  guint32 user_after;
  guint operand_before; /* The edge to mark in each DAG. */
  guint operand_after;
  guint32 from; /* What it waited for, in the DAG before. */
  guint32 to;   /* What it waits for, in the DAG after. */
} DsChainMove;

/* The users of result @result of @from use @to instead. */
typedef struct
{
  guint32 from;
  guint result;
  DsOperand to;
} DsReplacement;

/* Each list of guint32 ids rises. No array is NULL. */
typedef struct
{
  DsEffectKinds kinds;
  GArray *matched; /* Before: the visited node, and the nodes that went or were replaced. */
  GArray *made;    /* After: the new nodes. */
  GArray *removed; /* Before. */
  GArray *changed; /* In both, with other operands or flags. */
  GArray
      *results; /* After: the new nodes, and old ones that took another's place or were edited. */
  GArray *replacements; /* DsReplacement, by rising @from. */
  GArray *loads;        /* DsAccessGroup */
  GArray *stores;       /* DsAccessGroup */
  GArray *chain_moves;  /* DsChainMove */
  /* DsNodePair, by rising @before: what each node that went, or was converted, became. The chief
   * of a node's successors comes first. */
  GArray *pairs;
} DsEffect;

/* It costs about as much as the delta is large. Returns: (transfer full) */
DsEffect *ds_effect_new (const DsDag *before, const DsStep *step);
void ds_effect_free (DsEffect *self);
/* Returns: (nullable): what took the place of the node @id: of its first value that was replaced.
 */
const DsReplacement *ds_effect_find_replacement (const DsEffect *self, guint32 id);

/* Returns: (transfer none): the @n_pairs pairs that say what the node @id became. */
const DsNodePair *ds_effect_find_pairs (const DsEffect *self, guint32 id, guint *n_pairs);

/* Whether @ids, a rising list, holds @id. */
gboolean ds_ids_contain (const GArray *ids, guint32 id);

/* For one flag: "folded-load", "merged-stores" or "moved-chain". */
const char *ds_effect_kind_name (DsEffectKinds kind);
/* Returns: the flag, or 0. */
DsEffectKinds ds_effect_kind_from_name (const char *name);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DsEffect, ds_effect_free)
