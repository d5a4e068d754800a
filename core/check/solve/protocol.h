/* What dagscope and dagscope-solve say to each other. They come from one build, so the structures
 * go as they lie in memory. */
#pragma once

#include "core/semantics/formula.h"

typedef enum
{
  DS_SOLUTION_NEVER,
  DS_SOLUTION_POSSIBLE,
  DS_SOLUTION_NONE, /* Time or memory ran out, or there is no solver. */
} DsSolution;

/* A request is this, and then its terms, operands first. The last is the truth to satisfy. */
typedef struct
{
  gint64 deadline; /* In monotonic time. */
  guint64 n_terms;
} DsSolveRequest;

/* Its operands follow it. */
typedef struct
{
  DsBitsOp op;
  guint width;
  guint n_operands;
  DsSymbolKind kind; /* These two are a symbol's. */
  guint64 key;
} DsSolveTerm;

typedef struct
{
  DsWord value; /* A constant's, or the place of a term in the request. */
  guint64 width;
  guint64 is_term;
} DsSolveOperand;

/* A reply is a DsSolution. After DS_SOLUTION_POSSIBLE come DsWords: for each term of which this
 * holds, the values of its operands and then its own. */
static inline gboolean
ds_solve_reply_has (const DsExpr *term)
{
  return term->symbol && !ds_bits_depends_on (ds_expr_bits (term), DS_SYMBOL_OLD_CHOICE);
}
