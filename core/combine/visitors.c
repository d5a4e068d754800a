/* Which of LLVM's functions does a combine's work on a given opcode. */
#include "core/combine/catalogue.h"

#include "core/base/intern.h"
#include "core/base/text.h"

/* The visitors that are not "visit" and the opcode's name in capitals. */
static const struct
{
  const char *name;
  const char *opcodes;
} visitors[] = {
  { "visitABD", "abds abdu" },
  { "visitADDO", "saddo uaddo" },
  { "visitADDSAT", "saddsat uaddsat" },
  { "visitAVG", "avgfloors avgflooru avgceils avgceilu" },
  { "visitAssertAlign", "AssertAlign" },
  { "visitAssertExt", "AssertSext AssertZext" },
  { "visitEXTEND_VECTOR_INREG",
    "any_extend_vector_inreg sign_extend_vector_inreg zero_extend_vector_inreg" },
  { "visitFMinMax", "fminnum fmaxnum fminimum fmaximum" },
  { "visitFunnelShift", "fshl fshr" },
  { "visitIMINMAX", "smin smax umin umax" },
  { "visitLIFETIME_END", "lifetime.end" },
  { "visitMGATHER", "masked_gather" },
  { "visitMLOAD", "masked_load" },
  { "visitMSCATTER", "masked_scatter" },
  { "visitMSTORE", "masked_store" },
  { "visitMULO", "smulo umulo" },
  { "visitREM", "srem urem" },
  { "visitRotate", "rotl rotr" },
  { "visitSUBO", "ssubo usubo" },
  { "visitSUBSAT", "ssubsat usubsat" },
  { "visitTokenFactor", "TokenFactor" },
  /* These have none: LLVM folds them as it makes them. */
  { "FoldConstantArithmetic", "sdivrem udivrem extract_element splat_vector fp_round_inreg" },
};

/* A helper that only advises some of its callers, which then make the change themselves. */
static gboolean
only_advises (const char *helper, DsOpcode op)
{
  return (op != DS_OP_SETCC && strcmp (helper, "SimplifySetCC") == 0)
         || (op == DS_OP_ANY_EXTEND && strcmp (helper, "tryToFoldExtOfLoad") == 0);
}

static const char *
find_visitor (DsOpcode op)
{
  for (guint i = 0; i < G_N_ELEMENTS (visitors); i++)
    {
      g_auto (GStrv) names = ds_text_split_words (visitors[i].opcodes);
      if (g_strv_contains ((const char *const *) names, ds_opcode_name (op)))
        return visitors[i].name;
    }
  g_autofree char *capitals = g_ascii_strup (ds_opcode_name (op), -1);
  g_autofree char *name = g_strconcat ("visit", capitals, NULL);
  return ds_intern (name);
}

static const char *
get_visitor (DsOpcode op)
{
  static const char *known[DS_N_OPCODES];
  if (!g_atomic_pointer_get (&known[op]))
    g_atomic_pointer_set (&known[op], ds_intern (find_visitor (op)));
  return g_atomic_pointer_get (&known[op]);
}

const char *
ds_entry_get_function (const DsEntry *entry, DsOpcode op)
{
  const char *first = entry->first_function;
  if (!first)
    return NULL;
  if (!g_str_has_prefix (first, "visit") || strcmp (first, "visitShiftByConstant") == 0)
    return only_advises (first, op) ? get_visitor (op) : first;
  const char *visitor = get_visitor (op);
  /* A part of the visitor, such as visitSDIVLike, or a user's own choice. */
  if (g_str_has_prefix (first, visitor)
      || (!entry->is_builtin && !strstr (entry->combine.llvm, visitor)))
    return first;
  return visitor;
}
