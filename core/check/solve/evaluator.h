/* Private to core/check: computes terms from inputs. The old DAG's choices stay open, so a bit
 * that comes out known is the same whatever that DAG chooses. */
#pragma once

#include "core/check/run/inputs-private.h"

typedef struct
{
  DsWord value; /* 0 where it is unknown. */
  DsWord unknown;
} DsPartial;

typedef struct _DsEvaluator DsEvaluator;

/* For @roots and all that they depend on. */
DsEvaluator *ds_evaluator_new (const DsBits *roots, guint n_roots);
void ds_evaluator_free (DsEvaluator *self);
guint ds_evaluator_get_size (const DsEvaluator *self);
/* Symbols of @kind stay open too. */
void ds_evaluator_leave_open (DsEvaluator *self, DsSymbolKind kind);
void ds_evaluator_run (DsEvaluator *self, const DsInputs *inputs);
DsPartial ds_evaluator_get (const DsEvaluator *self, DsBits bits);
gboolean ds_evaluator_is_true (const DsEvaluator *self, DsBits truth);

/* All of that for one term. */
DsPartial ds_evaluate (DsBits bits, const DsInputs *inputs);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DsEvaluator, ds_evaluator_free)
