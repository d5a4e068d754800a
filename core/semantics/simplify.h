/* Brings terms to a common shape, so that most of what is equal is also the same term. */
#pragma once

#include "core/semantics/formula.h"

/* ds_bits_apply() where some operand is a term of @formula. */
DsBits ds_simplify (DsFormula *formula, DsBitsOp op, guint width, const DsBits *operands,
                    guint n_operands);
