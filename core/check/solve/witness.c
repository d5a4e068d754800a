#include "core/check/solve/witness.h"

#define MAX_DEPTH 48

typedef struct
{
  DsBits bits;
  DsWord guessed; /* The bits that have a guess. */
} Guess;

struct _DsWitness
{
  GHashTable *guesses; /* From a symbol to its Guess. */
  GHashTable *frozen;
  GHashTable *followed;
  GPtrArray *terms;
  const GArray *pairs;
  DsWord filler;
};

static gboolean
is_open (DsBits bits)
{
  return ds_bits_depends_on (bits, DS_SYMBOL_OLD_CHOICE);
}

static gboolean
is_choice (const DsExpr *term, DsSymbolKind kind)
{
  return term && term->symbol && term->symbol->kind == kind;
}

static Guess *
get_guess (DsWitness *self, const DsSymbol *symbol)
{
  Guess *guess = g_hash_table_lookup (self->guesses, symbol);
  if (!guess)
    {
      const DsBits *frozen = g_hash_table_lookup (self->frozen, symbol);
      guess = g_new (Guess, 1);
      *guess = frozen ? (Guess){ *frozen, ~(DsWord) 0 }
                      : (Guess){ ds_bits_constant (symbol->width, self->filler), 0 };
      g_hash_table_insert (self->guesses, (gpointer) symbol, guess);
    }
  return guess;
}

/* The first guess for a bit stays. */
static void
suggest (DsWitness *self, const DsSymbol *symbol, guint low, DsBits part)
{
  Guess *guess = get_guess (self, symbol);
  DsWord mask = ds_word_mask (part.width) << low;
  if (guess->guessed & mask)
    return;
  guess->bits = ds_bits_insert (guess->bits, low, part);
  guess->guessed |= mask;
}

/* A node that both DAGs have makes the same choice in both. */
static void
guess_by_name (DsWitness *self)
{
  g_autoptr (GHashTable) new_choices = g_hash_table_new (g_int64_hash, g_int64_equal);
  for (guint i = 0; i < self->terms->len; i++)
    {
      const DsExpr *term = self->terms->pdata[i];
      if (is_choice (term, DS_SYMBOL_CHOICE))
        g_hash_table_insert (new_choices, (gpointer) &term->symbol->key, (gpointer) term);
    }
  for (guint i = 0; i < self->terms->len; i++)
    {
      const DsExpr *term = self->terms->pdata[i];
      const DsExpr *twin = is_choice (term, DS_SYMBOL_OLD_CHOICE)
                               ? g_hash_table_lookup (new_choices, &term->symbol->key)
                               : NULL;
      if (twin && twin->width == term->width)
        suggest (self, term->symbol, 0, ds_expr_bits (twin));
    }
}

/* Where the old DAG extends a value with any bits, the new one often has a term that ends in it. */
static void
guess_by_low_bits (DsWitness *self)
{
  for (guint i = 0; i < self->terms->len; i++)
    {
      const DsExpr *extension = self->terms->pdata[i];
      if (extension->op != DS_BITS_CONCAT
          || !is_choice (extension->operands[0].term, DS_SYMBOL_OLD_CHOICE))
        continue;
      const DsSymbol *symbol = extension->operands[0].term->symbol;
      DsBits low = extension->operands[1];
      for (guint k = self->terms->len; k-- > 0 && !get_guess (self, symbol)->guessed;)
        {
          DsBits wide = ds_expr_bits (self->terms->pdata[k]);
          if (wide.width >= extension->width && !is_open (wide)
              && ds_bits_same (ds_bits_extract (wide, 0, low.width), low))
            suggest (self, symbol, 0, ds_bits_extract (wide, low.width, symbol->width));
        }
    }
}

static void follow (DsWitness *self, DsBits from, guint low, DsBits wanted, guint depth);

static void
follow_concat (DsWitness *self, const DsExpr *term, guint low, DsBits wanted, guint depth)
{
  guint seam = term->operands[1].width;
  guint below = low < seam ? MIN (seam - low, wanted.width) : 0;
  if (below > 0)
    follow (self, term->operands[1], low, ds_bits_extract (wanted, 0, below), depth);
  if (below < wanted.width)
    follow (self, term->operands[0], low + below - seam,
            ds_bits_extract (wanted, below, wanted.width - below), depth);
}

/* Solves for the one operand that has a choice. */
static void
follow_inverse (DsWitness *self, const DsExpr *term, guint low, DsBits wanted, guint depth)
{
  guint open = is_open (term->operands[0]) ? 0 : 1;
  if (is_open (term->operands[1 - open]) || (low > 0 && term->op != DS_BITS_XOR))
    return;
  DsBits other = ds_bits_extract (term->operands[1 - open], low, wanted.width);
  DsBits needed = term->op == DS_BITS_XOR   ? ds_bits_xor (wanted, other)
                  : term->op == DS_BITS_ADD ? ds_bits_sub (wanted, other)
                  : open == 0               ? ds_bits_add (wanted, other)
                                            : ds_bits_sub (other, wanted);
  follow (self, term->operands[open], low, needed, depth);
}

static gboolean
has_same_shape (const DsExpr *a, const DsExpr *b)
{
  if (!b || a->op != b->op || a->symbol != b->symbol || a->width != b->width
      || a->n_operands != b->n_operands)
    return FALSE;
  for (guint i = 0; i < a->n_operands; i++)
    if (a->operands[i].width != b->operands[i].width
        || (!is_open (a->operands[i]) && !ds_bits_same (a->operands[i], b->operands[i])))
      return FALSE;
  return a->n_operands > 0;
}

/* Tries to make the bits of @from that start at @low equal @wanted. */
static void
follow (DsWitness *self, DsBits from, guint low, DsBits wanted, guint depth)
{
  const DsExpr *term = from.term;
  if (!is_open (from) || depth++ > MAX_DEPTH
      || !g_hash_table_add (self->followed,
                            GSIZE_TO_POINTER ((gsize) term->index * DS_WORD_BITS + low)))
    return;
  if (has_same_shape (term, wanted.term))
    {
      for (guint i = 0; i < term->n_operands; i++)
        follow (self, term->operands[i], 0, wanted.term->operands[i], depth);
      return;
    }
  guint narrow = term->n_operands ? term->operands[0].width : 0;
  switch (term->op)
    {
    case DS_BITS_SYMBOL:
      if (is_choice (term, DS_SYMBOL_OLD_CHOICE))
        suggest (self, term->symbol, low, wanted);
      break;
    case DS_BITS_EXTRACT:
      follow (self, term->operands[0], low + (guint) term->operands[1].value, wanted, depth);
      break;
    case DS_BITS_CONCAT:
      follow_concat (self, term, low, wanted, depth);
      break;
    case DS_BITS_SEXT:
      if (low < narrow)
        follow (self, term->operands[0], low,
                ds_bits_zext (wanted, MIN (wanted.width, narrow - low)), depth);
      break;
    case DS_BITS_XOR:
    case DS_BITS_ADD:
    case DS_BITS_SUB:
      follow_inverse (self, term, low, wanted, depth);
      break;
    case DS_BITS_ITE:
    case DS_BITS_AND:
    case DS_BITS_OR:
    case DS_BITS_ANY_NAN:
      for (guint i = term->op == DS_BITS_ITE; i < term->n_operands; i++)
        follow (self, term->operands[i], low, wanted, depth);
      break;
    default:
      break;
    }
}

/* Most choices go straight to a result, where the new DAG shows what they must be. */
static void
guess_by_results (DsWitness *self)
{
  for (guint i = 0; self->pairs && i < self->pairs->len; i++)
    {
      const DsLanePair *pair = &g_array_index (self->pairs, DsLanePair, i);
      follow (self, pair->before.bits, 0, pair->after.bits, 0);
    }
}

static const struct
{
  void (*steps[3]) (DsWitness *self);
  gboolean fills_with_ones;
} strategies[DS_N_WITNESS_STRATEGIES] = {
  { { guess_by_name, guess_by_results, guess_by_low_bits } },
  { { guess_by_name, guess_by_low_bits } },
  { { guess_by_results, guess_by_name } },
  { { guess_by_name } },
  { { guess_by_name }, TRUE },
};

DsWitness *
ds_witness_new (guint strategy, DsBits broken, const GArray *pairs, GHashTable *frozen)
{
  DsWitness *self = g_new (DsWitness, 1);
  *self = (DsWitness){ g_hash_table_new_full (NULL, NULL, NULL, g_free),
                       frozen,
                       g_hash_table_new (NULL, NULL),
                       ds_bits_list_terms (&broken, is_open (broken)),
                       pairs,
                       strategies[strategy].fills_with_ones ? ~(DsWord) 0 : 0 };
  for (guint i = 0; i < G_N_ELEMENTS (strategies->steps) && strategies[strategy].steps[i]; i++)
    strategies[strategy].steps[i](self);
  return self;
}

void
ds_witness_free (DsWitness *self)
{
  g_hash_table_unref (self->guesses);
  g_hash_table_unref (self->followed);
  g_ptr_array_unref (self->terms);
  g_free (self);
}

static DsBits
replace (DsBits bits, const DsBits *replacements)
{
  return is_open (bits) ? replacements[bits.term->index] : bits;
}

static DsBits
rebuild (DsWitness *self, const DsExpr *term, const DsBits *replacements)
{
  if (is_choice (term, DS_SYMBOL_OLD_CHOICE))
    return get_guess (self, term->symbol)->bits;
  g_autofree DsBits *operands = g_new (DsBits, term->n_operands);
  for (guint i = 0; i < term->n_operands; i++)
    operands[i] = replace (term->operands[i], replacements);
  return term->symbol ? ds_formula_call (term->formula, term->symbol, operands, term->n_operands)
                      : ds_bits_apply (term->op, term->width, operands, term->n_operands);
}

void
ds_witness_apply (DsWitness *self, DsBits *terms, guint n_terms)
{
  guint end = 0;
  for (guint i = 0; i < n_terms; i++)
    if (is_open (terms[i]))
      end = MAX (end, terms[i].term->index + 1);
  if (end == 0)
    return;
  g_autoptr (GPtrArray) all = ds_bits_list_terms (terms, n_terms);
  g_autofree DsBits *replacements = g_new0 (DsBits, end);
  for (guint i = 0; i < all->len; i++)
    {
      const DsExpr *term = all->pdata[i];
      if (is_open (ds_expr_bits (term)))
        replacements[term->index] = rebuild (self, term, replacements);
    }
  for (guint i = 0; i < n_terms; i++)
    terms[i] = replace (terms[i], replacements);
}

void
ds_witness_commit (const DsWitness *self)
{
  for (guint i = 0; i < self->terms->len; i++)
    {
      const DsSymbol *symbol = ((const DsExpr *) self->terms->pdata[i])->symbol;
      const Guess *guess = g_hash_table_lookup (self->guesses, symbol);
      if (guess && symbol->is_frozen)
        g_hash_table_insert (self->frozen, (gpointer) symbol,
                             g_memdup2 (&guess->bits, sizeof guess->bits));
    }
}
