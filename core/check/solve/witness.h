/* Private to core/check: guesses what the old DAG should choose so as to match the new one.
 *
 * Any guess that leads to a proof is a good one, and it spares the solver a quantifier. */
#pragma once

#include "core/semantics/meaning.h"
#include "core/semantics/formula.h"

#define DS_N_WITNESS_STRATEGIES 5

/* A lane that must be refined. */
typedef struct
{
  DsLane before;
  DsLane after;
  DsBits address; /* If it is a byte of memory. */
} DsLanePair;

typedef struct _DsWitness DsWitness;

/* Guesses for the old choices in @broken, which is made from @pairs of DsLanePair.
 * @frozen: from a symbol to the DsBits that earlier proofs have chosen for it. */
DsWitness *ds_witness_new (guint strategy, DsBits broken, const GArray *pairs, GHashTable *frozen);
void ds_witness_free (DsWitness *self);
/* Replaces each of @terms by one with no old choices. */
void ds_witness_apply (DsWitness *self, DsBits *terms, guint n_terms);
/* Adds its guesses for frozen choices to those that it was made with. */
void ds_witness_commit (const DsWitness *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DsWitness, ds_witness_free)
