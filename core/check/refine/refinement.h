/* Private to core/check: runs two DAGs, and lists what must hold for the new to refine the old. */
#pragma once

#include "core/check/run/machine.h"
#include "core/check/refine/pair.h"
#include "core/check/solve/search.h"

/* What LLVM may know though a dump does not show it. */
typedef enum
{
  DS_ASSUME_ALIGNED_OBJECTS = 1 << 0,
  DS_ASSUME_ALIGNED_ACCESSES = 1 << 1, /* As their memory operands say. */
  DS_ASSUME_APART = 1 << 2,            /* Accesses from different bases never overlap. */
  DS_ASSUME_READABLE = 1 << 3,         /* An aligned or dereferenceable load cannot trap. */
  DS_ASSUME_NO_POISON = 1 << 4,        /* The new DAG makes none. */
  DS_ASSUME_ALL_OF_LOGS =
      DS_ASSUME_ALIGNED_OBJECTS | DS_ASSUME_APART | DS_ASSUME_READABLE | DS_ASSUME_NO_POISON,
} DsAssumptions;

/* In the order in which they best explain a fault. */
typedef enum
{
  DS_CLAIM_KEPT,    /* @before has a twin, or @after has. */
  DS_CLAIM_TOUCH,   /* @after touches only bytes that the old DAG does. */
  DS_CLAIM_OPERAND, /* Operand @operand is refined, in twins that are not open. */
  DS_CLAIM_SHOWN,   /* What the twin effects show is refined. */
  DS_CLAIM_RESULT,  /* So is the root's value. */
  DS_CLAIM_MEMORY,  /* So are the bytes of one write, at a barrier or at the end. */
  DS_CLAIM_DEFINED, /* The behaviour of @after is defined. */
  DS_CLAIM_ORDER,   /* The effects @after and @other stay in order. */
  DS_CLAIM_APART,   /* No chain orders @after and @other, so they do not overlap. */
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
  DsAssumptions facts;
  DsMachine *before;
  DsMachine *after;
  GArray *assumptions;
  GPtrArray *claims; /* Without those that plainly hold. */
} DsRefinement;

/* @inputs: (nullable): with them, all is computed but what the old DAG leaves open.
 * Returns: (transfer full) (nullable): NULL if the formula grows too large. */
DsRefinement *ds_refinement_new (const DsPair *pair, DsAssumptions facts, DsFormula *formula,
                                 DsInputs *inputs);
void ds_refinement_free (DsRefinement *self);
/* Returns: (nullable): the first claim that @inputs break whatever the old DAG chooses; NULL too if
 * its behaviour may be undefined on them. */
const DsClaim *ds_refinement_find_broken (const DsRefinement *self, const DsInputs *inputs);

/* For refinement-memory.c. */
void ds_refinement_assume (DsRefinement *self, DsBits truth);
/* Takes over @claim's pairs. If it has any, they make its goal. */
void ds_refinement_claim (DsRefinement *self, DsClaim claim);
void ds_refinement_add_memory (DsRefinement *self);
/* Whether two accesses surely overlap, going by their places. */
gboolean ds_accesses_collide (const DsAccess *a, const DsAccess *b);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DsRefinement, ds_refinement_free)
