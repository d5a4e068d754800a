#include "core/semantics/formula.h"

struct _DsFormula
{
  GHashTable *terms;
  GHashTable *symbols;
};

static guint
hash_term (gconstpointer term)
{
  return ((const DsExpr *) term)->hash;
}

static gboolean
terms_equal (gconstpointer first, gconstpointer second)
{
  const DsExpr *a = first;
  const DsExpr *b = second;
  if (a->op != b->op || a->width != b->width || a->symbol != b->symbol
      || a->n_operands != b->n_operands)
    return FALSE;
  for (guint i = 0; i < a->n_operands; i++)
    if (!ds_bits_same (a->operands[i], b->operands[i]))
      return FALSE;
  return TRUE;
}

static guint
hash_symbol (gconstpointer symbol)
{
  return (guint) ((const DsSymbol *) symbol)->key;
}

static gboolean
symbols_equal (gconstpointer first, gconstpointer second)
{
  const DsSymbol *a = first;
  const DsSymbol *b = second;
  return a->key == b->key && a->kind == b->kind && a->width == b->width;
}

DsFormula *
ds_formula_new (void)
{
  DsFormula *self = g_new (DsFormula, 1);
  self->terms = g_hash_table_new_full (hash_term, terms_equal, g_free, NULL);
  self->symbols = g_hash_table_new_full (hash_symbol, symbols_equal, g_free, NULL);
  return self;
}

void
ds_formula_free (DsFormula *self)
{
  g_hash_table_unref (self->terms);
  g_hash_table_unref (self->symbols);
  g_free (self);
}

guint
ds_formula_get_n_terms (const DsFormula *self)
{
  return g_hash_table_size (self->terms);
}

static const DsSymbol *
declare (DsFormula *self, const DsSymbol *model)
{
  DsSymbol *symbol = g_hash_table_lookup (self->symbols, model);
  if (!symbol)
    {
      symbol = g_memdup2 (model, sizeof *model);
      g_hash_table_add (self->symbols, symbol);
    }
  return symbol;
}

static DsBits
intern_term (DsFormula *self, DsBitsOp op, const DsSymbol *symbol, guint width,
             const DsBits *operands, guint n_operands)
{
  DsExpr *term = g_malloc (sizeof (DsExpr) + n_operands * sizeof (DsBits));
  *term = (DsExpr){ self,
                    symbol,
                    op,
                    width,
                    ds_formula_get_n_terms (self),
                    .kinds = symbol ? 1U << symbol->kind : 0,
                    .n_operands = n_operands };
  guint64 hash = ds_key_mix (GPOINTER_TO_SIZE (symbol), op * 256 + width);
  for (guint i = 0; i < n_operands; i++)
    {
      DsBits operand = term->operands[i] = operands[i];
      term->kinds |= operand.term ? operand.term->kinds : 0;
      hash = ds_key_mix (hash, GPOINTER_TO_SIZE (operand.term) + (guint64) operand.value
                                   + 3 * (guint64) (operand.value >> 64));
    }
  term->hash = (guint) hash;

  const DsExpr *twin = g_hash_table_lookup (self->terms, term);
  if (twin)
    g_free (term);
  else
    g_hash_table_add (self->terms, term);
  return ds_expr_bits (twin ? twin : term);
}

DsBits
ds_formula_call (DsFormula *self, const DsSymbol *model, const DsBits *operands, guint n_operands)
{
  return intern_term (self, DS_BITS_SYMBOL, declare (self, model), model->width, operands,
                      n_operands);
}

DsBits
ds_formula_make (DsFormula *self, DsBitsOp op, guint width, const DsBits *operands,
                 guint n_operands)
{
  return intern_term (self, op, NULL, width, operands, n_operands);
}

GPtrArray *
ds_bits_list_terms (const DsBits *roots, guint n_roots)
{
  guint end = 0;
  for (guint i = 0; i < n_roots; i++)
    if (roots[i].term)
      end = MAX (end, roots[i].term->index + 1);

  g_autofree const DsExpr **needed = g_new0 (const DsExpr *, end);
  for (guint i = 0; i < n_roots; i++)
    if (roots[i].term)
      needed[roots[i].term->index] = roots[i].term;
  for (guint index = end; index-- > 0;)
    for (guint i = 0; needed[index] && i < needed[index]->n_operands; i++)
      {
        const DsExpr *operand = needed[index]->operands[i].term;
        if (operand)
          needed[operand->index] = operand;
      }

  GPtrArray *terms = g_ptr_array_new ();
  for (guint index = 0; index < end; index++)
    if (needed[index])
      g_ptr_array_add (terms, (gpointer) needed[index]);
  return terms;
}
