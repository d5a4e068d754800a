#include "app/helpers/solve/translation.h"

typedef Z3_ast (*Binary) (Z3_context, Z3_ast, Z3_ast);
typedef Z3_ast (*RoundedBinary) (Z3_context, Z3_ast, Z3_ast, Z3_ast);

static const Binary binaries[] = {
  [DS_BITS_AND] = Z3_mk_bvand,   [DS_BITS_OR] = Z3_mk_bvor,       [DS_BITS_XOR] = Z3_mk_bvxor,
  [DS_BITS_ADD] = Z3_mk_bvadd,   [DS_BITS_MUL] = Z3_mk_bvmul,     [DS_BITS_SUB] = Z3_mk_bvsub,
  [DS_BITS_UDIV] = Z3_mk_bvudiv, [DS_BITS_SDIV] = Z3_mk_bvsdiv,   [DS_BITS_UREM] = Z3_mk_bvurem,
  [DS_BITS_SREM] = Z3_mk_bvsrem, [DS_BITS_SHL] = Z3_mk_bvshl,     [DS_BITS_LSHR] = Z3_mk_bvlshr,
  [DS_BITS_ASHR] = Z3_mk_bvashr, [DS_BITS_EQ] = Z3_mk_eq,         [DS_BITS_ULT] = Z3_mk_bvult,
  [DS_BITS_SLT] = Z3_mk_bvslt,   [DS_BITS_CONCAT] = Z3_mk_concat,
};

static const RoundedBinary rounded_binaries[] = {
  [DS_BITS_FADD] = Z3_mk_fpa_add,
  [DS_BITS_FSUB] = Z3_mk_fpa_sub,
  [DS_BITS_FMUL] = Z3_mk_fpa_mul,
  [DS_BITS_FDIV] = Z3_mk_fpa_div,
};

gboolean
ds_translation_is_costly (const DsExpr *term)
{
  return (term->op >= DS_BITS_MUL && term->op <= DS_BITS_MULHS)
         || (term->op >= DS_BITS_UDIV && term->op <= DS_BITS_SREM) || term->op >= DS_BITS_FADD;
}

static Z3_ast
make_number (Z3_context z3, guint width, DsWord value)
{
  if (width > 64)
    return Z3_mk_concat (
        z3, Z3_mk_unsigned_int64 (z3, (guint64) (value >> 64), Z3_mk_bv_sort (z3, width - 64)),
        Z3_mk_unsigned_int64 (z3, (guint64) value, Z3_mk_bv_sort (z3, 64)));
  return Z3_mk_unsigned_int64 (z3, (guint64) value, Z3_mk_bv_sort (z3, width));
}

Z3_ast
ds_translation_get (const DsTranslation *self, DsBits bits)
{
  return bits.term ? self->asts[bits.term->index] : make_number (self->z3, bits.width, bits.value);
}

Z3_ast
ds_translation_get_truth (const DsTranslation *self, DsBits bits)
{
  return Z3_mk_eq (self->z3, ds_translation_get (self, bits), make_number (self->z3, 1, 1));
}

static Z3_ast
apply_function (const DsTranslation *self, guint64 key, guint width, const DsBits *operands,
                guint n_operands)
{
  g_autofree Z3_sort *sorts = g_new (Z3_sort, n_operands);
  g_autofree Z3_ast *arguments = g_new (Z3_ast, n_operands);
  for (guint i = 0; i < n_operands; i++)
    {
      sorts[i] = Z3_mk_bv_sort (self->z3, operands[i].width);
      arguments[i] = ds_translation_get (self, operands[i]);
    }
  char name[24];
  g_snprintf (name, sizeof name, "s%" G_GINT64_MODIFIER "x", key);
  Z3_func_decl function = Z3_mk_func_decl (self->z3, Z3_mk_string_symbol (self->z3, name),
                                           n_operands, sorts, Z3_mk_bv_sort (self->z3, width));
  return Z3_mk_app (self->z3, function, n_operands, arguments);
}

/* The operands of one that commutes are sorted, so that the function commutes too. */
static Z3_ast
blur (const DsTranslation *self, const DsExpr *term)
{
  const DsBits *operands = term->operands;
  Z3_ast call = apply_function (self, term->op, term->width, operands, term->n_operands);
  if (!ds_bits_op_commutes (term->op) || !operands[1].term)
    return call;
  return Z3_mk_ite (
      self->z3,
      Z3_mk_bvult (self->z3, ds_translation_get (self, operands[0]),
                   ds_translation_get (self, operands[1])),
      call,
      apply_function (self, term->op, term->width, (DsBits[]){ operands[1], operands[0] }, 2));
}

static Z3_sort
float_sort (Z3_context z3, guint width)
{
  return Z3_mk_fpa_sort (z3, width - 1 - ds_float_digits (width), ds_float_digits (width) + 1);
}

static Z3_ast
get_float (const DsTranslation *self, DsBits bits)
{
  return Z3_mk_fpa_to_fp_bv (self->z3, ds_translation_get (self, bits),
                             float_sort (self->z3, bits.width));
}

static Z3_ast
translate_float (const DsTranslation *self, const DsExpr *term)
{
  Z3_context z3 = self->z3;
  const DsBits *operands = term->operands;
  Z3_ast nearest = Z3_mk_fpa_rne (z3);
  Z3_sort sort = float_sort (z3, term->width);
  if (term->op == DS_BITS_SINT_TO_FLOAT)
    return Z3_mk_fpa_to_fp_signed (z3, nearest, ds_translation_get (self, operands[0]), sort);
  if (term->op == DS_BITS_UINT_TO_FLOAT)
    return Z3_mk_fpa_to_fp_unsigned (z3, nearest, ds_translation_get (self, operands[0]), sort);
  Z3_ast a = get_float (self, operands[0]);
  switch (term->op)
    {
    case DS_BITS_FMA:
      return Z3_mk_fpa_fma (z3, nearest, a, get_float (self, operands[1]),
                            get_float (self, operands[2]));
    case DS_BITS_FSQRT:
      return Z3_mk_fpa_sqrt (z3, nearest, a);
    case DS_BITS_FFLOOR:
      return Z3_mk_fpa_round_to_integral (z3, Z3_mk_fpa_rtn (z3), a);
    case DS_BITS_FCEIL:
      return Z3_mk_fpa_round_to_integral (z3, Z3_mk_fpa_rtp (z3), a);
    case DS_BITS_FTRUNC:
      return Z3_mk_fpa_round_to_integral (z3, Z3_mk_fpa_rtz (z3), a);
    case DS_BITS_FROUND:
      return Z3_mk_fpa_round_to_integral (z3, Z3_mk_fpa_rna (z3), a);
    case DS_BITS_FROUNDEVEN:
      return Z3_mk_fpa_round_to_integral (z3, nearest, a);
    case DS_BITS_FCONVERT:
      return Z3_mk_fpa_to_fp_float (z3, nearest, a, sort);
    default:
      return rounded_binaries[term->op](z3, nearest, a, get_float (self, operands[1]));
    }
}

/* Z3's own conversion leaves a number that does not fit unspecified, so this shifts the digits. */
static Z3_ast
translate_float_to_integer (const DsTranslation *self, const DsExpr *term)
{
  Z3_context z3 = self->z3;
  guint from = term->operands[0].width;
  guint digits = ds_float_digits (from);
  guint bias = ds_float_bias (from);
  guint wide = digits + term->width;
  Z3_ast a = ds_translation_get (self, term->operands[0]);
  Z3_ast exponent =
      Z3_mk_zero_ext (z3, wide - (from - 1 - digits), Z3_mk_extract (z3, from - 2, digits, a));
  exponent = Z3_mk_bvsub (z3, exponent, make_number (z3, wide, bias));
  Z3_ast number =
      Z3_mk_concat (z3, make_number (z3, term->width, 1), Z3_mk_extract (z3, digits - 1, 0, a));
  Z3_ast size = Z3_mk_ite (
      z3, Z3_mk_bvult (z3, exponent, make_number (z3, wide, MIN (DS_WORD_BITS, bias + 1))),
      Z3_mk_extract (z3, wide - 1, digits, Z3_mk_bvshl (z3, number, exponent)),
      make_number (z3, term->width, 0));
  return Z3_mk_ite (z3, Z3_mk_bvslt (z3, a, make_number (z3, from, 0)), Z3_mk_bvneg (z3, size),
                    size);
}

static Z3_ast
is_nan (Z3_context z3, Z3_ast bits, guint width)
{
  return Z3_mk_bvugt (z3, Z3_mk_extract (z3, width - 2, 0, bits),
                      make_number (z3, width - 1, ds_float_infinity (width)));
}

static Z3_ast
translate_integer (const DsTranslation *self, const DsExpr *term)
{
  Z3_context z3 = self->z3;
  guint width = term->width;
  Z3_ast a = ds_translation_get (self, term->operands[0]);
  if (term->op == DS_BITS_SEXT)
    return Z3_mk_sign_ext (z3, width - term->operands[0].width, a);
  Z3_ast b = ds_translation_get (self, term->operands[1]);
  guint low = (guint) term->operands[1].value;
  switch (term->op)
    {
    case DS_BITS_MULHU:
      return Z3_mk_extract (
          z3, 2 * width - 1, width,
          Z3_mk_bvmul (z3, Z3_mk_zero_ext (z3, width, a), Z3_mk_zero_ext (z3, width, b)));
    case DS_BITS_MULHS:
      return Z3_mk_extract (
          z3, 2 * width - 1, width,
          Z3_mk_bvmul (z3, Z3_mk_sign_ext (z3, width, a), Z3_mk_sign_ext (z3, width, b)));
    case DS_BITS_EQ:
    case DS_BITS_ULT:
    case DS_BITS_SLT:
      return Z3_mk_ite (z3, binaries[term->op](z3, a, b), make_number (z3, 1, 1),
                        make_number (z3, 1, 0));
    case DS_BITS_ITE:
      return Z3_mk_ite (z3, ds_translation_get_truth (self, term->operands[0]), b,
                        ds_translation_get (self, term->operands[2]));
    case DS_BITS_EXTRACT:
      return Z3_mk_extract (z3, low + width - 1, low, a);
    case DS_BITS_ANY_NAN:
      return Z3_mk_ite (
          z3, Z3_mk_and (z3, 2, (Z3_ast[]){ is_nan (z3, a, width), is_nan (z3, b, width) }), b, a);
    default:
      return binaries[term->op](z3, a, b);
    }
}

static Z3_ast
translate (const DsTranslation *self, const DsExpr *term)
{
  if (term->symbol)
    return apply_function (self, ds_key_mix (term->symbol->key, term->symbol->kind), term->width,
                           term->operands, term->n_operands);
  if (self->encoding == DS_ENCODING_ALGEBRA && (term->op == DS_BITS_SHL || term->op == DS_BITS_MUL))
    {
      Z3_ast factor = ds_translation_get (self, term->operands[1]);
      if (term->op == DS_BITS_SHL)
        factor = Z3_mk_bvshl (self->z3, make_number (self->z3, term->width, 1), factor);
      return Z3_mk_bvmul (self->z3, ds_translation_get (self, term->operands[0]), factor);
    }
  /* Z3's remainder is IEEE's, not fmod. */
  if (term->op == DS_BITS_FREM
      || (self->encoding != DS_ENCODING_EXACT && ds_translation_is_costly (term)))
    return blur (self, term);
  if (term->op == DS_BITS_FLOAT_TO_INT)
    return translate_float_to_integer (self, term);
  if (term->op < DS_BITS_FADD)
    return translate_integer (self, term);
  Z3_ast number = translate_float (self, term);
  return Z3_mk_ite (self->z3, Z3_mk_fpa_is_nan (self->z3, number),
                    make_number (self->z3, term->width, ds_float_nan (term->width)),
                    Z3_mk_fpa_to_ieee_bv (self->z3, number));
}

void
ds_translation_add (DsTranslation *self, const DsExpr *term)
{
  self->asts[term->index] = translate (self, term);
}
