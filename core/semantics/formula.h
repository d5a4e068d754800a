/* A formula owns terms and symbols, and keeps one of each. So what two DAGs compute in the same way
 * is the same term, and needs no solver. One thread uses a formula at a time. */
#pragma once

#include "core/base/key.h"
#include "core/semantics/bits.h"

typedef struct _DsFormula DsFormula;

typedef enum
{
  DS_SYMBOL_INPUT,      /* A register, or what a call returns. */
  DS_SYMBOL_OBJECT,     /* The address of a stack slot or a global. */
  DS_SYMBOL_MEMORY,     /* A function from an address to the byte that was there. */
  DS_SYMBOL_OPAQUE,     /* What a node computes whose meaning we lack. */
  DS_SYMBOL_FAULT,      /* Whether such a node gives poison, or traps. */
  DS_SYMBOL_CONTEXT,    /* What a node computes that a check does not look into. */
  DS_SYMBOL_POISON,     /* Whether such a value is poison. */
  DS_SYMBOL_CHOICE,     /* Unspecified bits, which may be anything. */
  DS_SYMBOL_OLD_CHOICE, /* Those of the DAG before a step: one that suits is enough. */
} DsSymbolKind;

typedef struct
{
  guint64 key; /* With @kind and @width it tells symbols apart, here and between formulas. */
  DsSymbolKind kind;
  guint width;
  gconstpointer origin; /* For its maker. */
  gboolean is_frozen;   /* A choice that all its uses must agree on. */
  /* Hints for whoever makes up values. */
  gboolean is_float;
  gboolean is_pointer;
  guint zero_extended_from; /* Or 0. */
  guint sign_extended_from;
} DsSymbol;

struct _DsExpr
{
  DsFormula *formula;
  const DsSymbol *symbol; /* Of a DS_BITS_SYMBOL. */
  DsBitsOp op;
  guint width;
  guint index; /* Counts the formula's terms from 0, so operands come before their users. */
  guint hash;
  guint kinds; /* A bit for each DsSymbolKind that it depends on. */
  guint n_operands;
  DsBits operands[];
};

DsFormula *ds_formula_new (void);
void ds_formula_free (DsFormula *self);
guint ds_formula_get_n_terms (const DsFormula *self);

/* The symbol like @model, as a function of @operands, of which there may be none. The first model
 * of a symbol gives its hints. */
DsBits ds_formula_call (DsFormula *self, const DsSymbol *model, const DsBits *operands,
                        guint n_operands);
/* The term just as it is given. ds_bits_apply() simplifies it first. */
DsBits ds_formula_make (DsFormula *self, DsBitsOp op, guint width, const DsBits *operands,
                        guint n_operands);

/* Returns: (transfer container): the terms that @roots depend on, operands first. */
GPtrArray *ds_bits_list_terms (const DsBits *roots, guint n_roots);

static inline DsBits
ds_expr_bits (const DsExpr *term)
{
  return (DsBits){ 0, term, term->width };
}

/* Returns: (nullable): the term of @bits, if it is an @op. */
static inline const DsExpr *
ds_bits_match (DsBits bits, DsBitsOp op)
{
  return bits.term && bits.term->op == op ? bits.term : NULL;
}

/* The same, if its second operand is also a constant. */
static inline const DsExpr *
ds_bits_match_constant (DsBits bits, DsBitsOp op)
{
  return ds_bits_match (bits, op) && !bits.term->operands[1].term ? bits.term : NULL;
}

static inline gboolean
ds_bits_depends_on (DsBits bits, DsSymbolKind kind)
{
  return bits.term && (bits.term->kinds & 1U << kind);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DsFormula, ds_formula_free)
