/* Completes and checks the types of a match. */
#include "core/rules/compiler.h"

static DsType
derive (const DsBindings *self, const DsTypeEquation *equation)
{
  DsType source = equation->source == DS_NO_SLOT ? DS_TYPE_NONE : self->types[equation->source];
  DsWord bits = equation->bits ? ds_term_get_word (equation->bits, self) : 0;
  switch (equation->how)
    {
    case DS_DERIVE_INTEGER:
      return bits >= 1 && bits <= DS_WORD_BITS
                 ? ds_type_with_element (source, ds_type_integer ((guint) bits))
                 : DS_TYPE_NONE;
    case DS_DERIVE_ELEMENT:
      return ds_type_element (source);
    case DS_DERIVE_SHIFT:
      return ds_target_get_shift_type (self->target, source);
    case DS_DERIVE_FLAG:
      return self->late ? ds_target_get_setcc_type (self->target, source)
                        : ds_type_with_element (source, DS_TYPE_I1);
    case DS_DERIVE_SETCC:
      return ds_target_get_setcc_type (self->target, source);
    default:
      return equation->fixed;
    }
}

gboolean
ds_bindings_complete_types (DsBindings *self)
{
  const DsVariant *variant = self->variant;
  for (guint i = 0; i < variant->n_types; i++)
    if (!variant->types[i].matched)
      self->types[i] = variant->types[i].fixed;
  for (guint i = 0; i < variant->n_equations; i++)
    {
      DsType *slot = &self->types[variant->equations[i].slot];
      DsType type = derive (self, &variant->equations[i]);
      if (!type || (*slot && *slot != type))
        return FALSE;
      *slot = type;
    }
  for (guint i = 0; i < variant->n_types; i++)
    {
      const DsTypeSlot *slot = &variant->types[i];
      DsType type = self->types[i];
      if ((slot->fixed && slot->fixed != type) || (slot->is_integer && !ds_type_is_integer (type))
          || (slot->is_float && !ds_type_is_float (type)) || ds_type_is_scalable (type)
          || ds_type_lane_bits (type) > DS_WORD_BITS)
        return FALSE;
    }
  return TRUE;
}

static gboolean
same_lanes (DsType a, DsType b)
{
  return ds_type_with_element (a, DS_TYPE_I1) == ds_type_with_element (b, DS_TYPE_I1);
}

static gboolean
shapes_fit (const DsTerm *node, const DsType *types)
{
  const DsOpcodeInfo *info = ds_opcode_get_info (node->op);
  const char *letters = strchr (info->signature, '=') + 1;
  gboolean lanewise = info->traits & DS_TRAIT_LANEWISE;
  DsType own = types[node->result_types[0]];
  for (guint i = 0; i < node->n_arguments; i++)
    {
      DsType type = types[node->arguments[i]->type];
      if (letters[i] == 'n' || letters[i] == 'v'
              ? ds_type_is_vector (type) != (letters[i] == 'v')
              : lanewise && letters[i] != 'k' && !same_lanes (own, type))
        return FALSE;
    }
  if (*info->signature == 'v')
    return ds_type_is_vector (own);
  return !lanewise || same_lanes (own, types[node->result_types[node->n_results - 1]]);
}

static gboolean
is_run_of (const DsTerm *index, DsType part, DsType whole)
{
  DsWord first = index->kind == DS_TERM_CONSTANT ? index->arguments[0]->word : 0;
  return ds_type_element (part) == ds_type_element (whole) && first < ds_type_lanes (whole)
         && first + ds_type_lanes (part) <= ds_type_lanes (whole);
}

static gboolean
sizes_fit (const DsTerm *node, const DsType *types, gboolean is_new)
{
  DsType own = types[node->result_types[0]];
  DsType first = types[node->arguments[0]->type];
  DsType second = types[node->arguments[node->n_arguments > 1]->type];
  DsType last = types[node->arguments[node->n_arguments - 1]->type];
  guint bits = ds_type_bits (own);
  guint from = ds_type_bits (first);
  switch (node->op)
    {
    case DS_OP_ZERO_EXTEND:
    case DS_OP_SIGN_EXTEND:
    case DS_OP_ANY_EXTEND:
    case DS_OP_FP_EXTEND:
      return bits > from || (is_new && own == first);
    case DS_OP_TRUNCATE:
    case DS_OP_FP_ROUND:
      return bits < from || (is_new && own == first);
    case DS_OP_BITCAST:
      return bits == from && bits > 0;
    case DS_OP_BUILD_PAIR:
      return bits == 2 * from && bits > 0;
    case DS_OP_EXTRACT_ELEMENT:
      return 2 * bits == from && bits > 0;
    case DS_OP_BSWAP:
      return ds_type_lane_bits (own) % 16 == 0;
    case DS_OP_SELECT:
    case DS_OP_SELECT_CC:
      return !ds_type_is_vector (first);
    case DS_OP_ADDC:
    case DS_OP_SUBC:
    case DS_OP_ADDE:
    case DS_OP_SUBE:
      return !ds_type_is_vector (own) && !ds_type_is_vector (last)
             && !ds_type_is_vector (types[node->result_types[1]]);
    case DS_OP_VSELECT:
      return ds_type_is_vector (first);
    case DS_OP_SHL:
    case DS_OP_SRL:
    case DS_OP_SRA:
    case DS_OP_ROTL:
    case DS_OP_ROTR:
    case DS_OP_FSHL:
    case DS_OP_FSHR:
      return !ds_type_is_vector (own) || last == own;
    case DS_OP_ASSERT_ZEXT:
    case DS_OP_ASSERT_SEXT:
    case DS_OP_SIGN_EXTEND_INREG:
    case DS_OP_FP_ROUND_INREG:
      return ds_type_kind (last) == ds_type_kind (own)
             && ds_type_lane_bits (last) <= ds_type_lane_bits (own);
    case DS_OP_SPLAT_VECTOR:
    case DS_OP_SCALAR_TO_VECTOR:
      return first == ds_type_element (own);
    case DS_OP_INSERT_VECTOR_ELT:
      return ds_type_is_vector (own) && second == ds_type_element (own);
    case DS_OP_EXTRACT_VECTOR_ELT:
      return own == ds_type_element (first);
    case DS_OP_INSERT_SUBVECTOR:
      return ds_type_is_vector (own) && is_run_of (node->arguments[2], second, own);
    case DS_OP_EXTRACT_SUBVECTOR:
      return is_run_of (node->arguments[1], own, first);
    case DS_OP_ZERO_EXTEND_VECTOR_INREG:
    case DS_OP_SIGN_EXTEND_VECTOR_INREG:
    case DS_OP_ANY_EXTEND_VECTOR_INREG:
      return ds_type_is_integer (own) && ds_type_is_integer (first)
             && ds_type_lanes (own) < ds_type_lanes (first)
             && ds_type_lane_bits (own) > ds_type_lane_bits (first);
    default:
      return TRUE;
    }
}

/* Else (mul x 2) would match an i1 that is multiplied by 0. */
static gboolean
literal_fits (DsWord word, guint bits)
{
  return word <= ds_word_mask (bits) || (DsWord) ds_word_signed (word, bits) == word;
}

static gboolean
term_fits (const DsTerm *term, const DsType *types, gboolean is_new)
{
  if (!term)
    return TRUE;
  DsType type = types[term->type];
  if (term->kind == DS_TERM_FLOAT)
    return ds_type_element (type) == DS_TYPE_F32 || ds_type_element (type) == DS_TYPE_F64;
  if (term->kind == DS_TERM_CONSTANT && !is_new && term->arguments[0]->kind == DS_TERM_LITERAL)
    return literal_fits (term->arguments[0]->word, ds_type_lane_bits (type));
  if (term->kind != DS_TERM_NODE && term->kind != DS_TERM_RESIZE)
    return TRUE;
  for (guint i = 0; i < term->n_arguments; i++)
    if (!term_fits (term->arguments[i], types, is_new))
      return FALSE;
  if (term->kind == DS_TERM_RESIZE)
    return same_lanes (type, types[term->arguments[0]->type]);
  return term->n_arguments == 0 || (shapes_fit (term, types) && sizes_fit (term, types, is_new));
}

gboolean
ds_bindings_types_fit (const DsBindings *self)
{
  return term_fits (self->variant->pattern, self->types, FALSE)
         && term_fits (self->variant->results[0], self->types, TRUE)
         && term_fits (self->variant->results[1], self->types, TRUE);
}
