/* Private to core/check: runs two DAGs, and lists what must hold for the new to refine the old. */
#pragma once

#include "core/check/run/machine.h"
#include "core/check/refine/pair.h"
#include "core/check/solve/search.h"

#define DS_FLAGS_THAT_ROUND_FREELY (DS_FLAG_ARCP | DS_FLAG_CONTRACT | DS_FLAG_AFN | DS_FLAG_REASSOC)

/* What a check may take for granted. */
typedef enum
{
  /* What holds, but is needed too seldom to be worth its cost at first: */
  DS_ASSUME_ALIGNED_ACCESSES = 1 << 0, /* As their memory operands say. */
  DS_ASSUME_FAST_MATH = 1 << 1,        /* The function's options apply to the old DAG. */
  /* What may hold, so that no proof rests on it, and no counterexample goes against it: */
  DS_ASSUME_PROMISES = 1 << 2,     /* What the new DAG's memory operands claim is true. */
  DS_ASSUME_CLEAN_MEMORY = 1 << 3, /* It holds no poison. */
  DS_ASSUME_ALIGNED_OBJECTS = 1 << 4,
  DS_ASSUME_APART = 1 << 5,      /* Accesses from different bases never overlap. */
  DS_ASSUME_READABLE = 1 << 6,   /* An aligned or dereferenceable load cannot trap. */
  DS_ASSUME_LOST_FLAGS = 1 << 7, /* The new DAG lacks its doubtful flags. */
  DS_ASSUME_POISON_STAYS =
      1 << 8, /* In the new DAG, it spoils no lane that is joined to its own. */
  /* With inputs: what is guessed may be anything, so that no counterexample rests on it. */
  DS_ASSUME_ANY_GUESS = 1 << 9,
} DsAssumptions;

/* In the order in which they best explain a fault. */
typedef enum
{
  DS_CLAIM_KEPT,    /* @before has a twin, or @after has. */
  DS_CLAIM_TOUCH,   /* @after touches only bytes that the old DAG does. */
  DS_CLAIM_OPERAND, /* Operand @operand is refined, in twins that are not open. */
  DS_CLAIM_SHOWN,   /* What the twin effects show is refined. */
  DS_CLAIM_BRANCH,  /* So is the block that comes next. */
  DS_CLAIM_RESULT,  /* So is the root's value. */
  DS_CLAIM_MEMORY,  /* So are the bytes of one write, at a barrier or at the end. */
  DS_CLAIM_DEFINED, /* The behaviour of @after is defined. */
  DS_CLAIM_ORDER,   /* The effects @after and @other stay in order. */
  DS_CLAIM_APART,   /* No chain orders @after and @other, so they do not overlap. */
  DS_CLAIM_EDGES,   /* In a slice: @after is ordered with all outside that it may conflict with. */
  /* These are promises. Its memory operand says no more than the old DAG does: */
  DS_CLAIM_ALIGNED,   /* of its alignment, */
  DS_CLAIM_POINTER,   /* of the IR's pointer that it goes through, */
  DS_CLAIM_INVARIANT, /* that its bytes never change, */
  DS_CLAIM_SAFE,      /* and that they can always be read. */
} DsClaimKind;

typedef struct
{
  DsGoal goal; /* First, so that a list of claims is one of goals. */
  DsClaimKind kind;
  const DsMember *before; /* Each may be NULL. */
  const DsMember *after;
  const DsMember *other;
  guint operand;
} DsClaim;

typedef struct
{
  const DsPair *pair;
  DsAssumptions assumed;
  DsMachine *before;
  DsMachine *after;
  GArray *assumptions;
  GPtrArray *claims; /* Without those that plainly hold. */
} DsRefinement;

/* @inputs: (nullable): with them, all is computed but what the old DAG leaves open.
 * Returns: (transfer full) (nullable): NULL if the formula grows too large. */
DsRefinement *ds_refinement_new (const DsPair *pair, DsAssumptions assumed, DsFormula *formula,
                                 DsInputs *inputs);
void ds_refinement_free (DsRefinement *self);
/* Returns: (nullable): the first claim that @inputs break whatever the old DAG chooses; NULL too if
 * its behaviour may be undefined on them. */
const DsClaim *ds_refinement_find_broken (const DsRefinement *self, const DsInputs *inputs);

/* Returns: (nullable): a barrier on which @claim rests, though it may do less than a barrier can.
 */
const DsMember *ds_refinement_find_stranger (const DsRefinement *self, const DsClaim *claim);

/* Returns: the leaf of the block that @branch goes to. */
const DsForm *ds_branch_get_block (const DsNode *branch);

/* For this folder's refinement-*.c. */
void ds_refinement_assume (DsRefinement *self, DsBits truth);
/* Takes over @claim's pairs. If it has any, they make its goal. */
void ds_refinement_claim (DsRefinement *self, DsClaim claim);
void ds_refinement_add_memory (DsRefinement *self);
void ds_refinement_add_promises (DsRefinement *self);
/* Claims that the first @size bytes of @access are among those of @old_accesses. */
void ds_refinement_claim_covered (DsRefinement *self, DsClaim claim, const DsAccess *access,
                                  guint size, const GPtrArray *old_accesses);
/* Returns: how many bytes of the new @access must be known to be there for it not to trap. */
guint ds_refinement_count_risky_bytes (const DsRefinement *self, const DsAccess *access);
/* Whether @access is its twin's, at the same address. */
gboolean ds_refinement_is_unmoved (DsRefinement *self, const DsAccess *access);
/* Whether the old @access is aligned as its memory operand says. */
DsBits ds_access_is_aligned (const DsAccess *access);
/* Whether two accesses surely overlap, going by their places. */
gboolean ds_accesses_collide (const DsAccess *a, const DsAccess *b);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DsRefinement, ds_refinement_free)
