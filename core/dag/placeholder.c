#include "core/dag/placeholder.h"

static DsTypeGuess
certainly (DsType type)
{
  return (DsTypeGuess){ type, TRUE };
}

static DsTypeGuess
perhaps (DsType type)
{
  return (DsTypeGuess){ type ? type : DS_TYPE_I64, FALSE };
}

static DsTypeGuess
perhaps_lanes_of (DsType type, DsType element)
{
  return perhaps (element ? ds_type_with_element (type, element) : DS_TYPE_NONE);
}

static DsTypeGuess
guess_by_opcode (const DsRecord *user, const DsType *types, guint index)
{
  DsType result = user->form->types[0];
  guint bits = ds_type_lane_bits (result);
  switch (user->form->op)
    {
    case DS_OP_TOKEN_FACTOR:
      return certainly (DS_TYPE_CHAIN);
    case DS_OP_COPY_TO_REG:
      return index == 2 && types[1] ? certainly (types[1]) : perhaps (DS_TYPE_GLUE);
    case DS_OP_STORE:
      return perhaps (index == 1 && !user->form->memory->narrow_type
                          ? ds_type_integer (user->form->memory->bits)
                          : DS_TYPE_I64);
    case DS_OP_ZERO_EXTEND:
    case DS_OP_SIGN_EXTEND:
    case DS_OP_ANY_EXTEND:
      return perhaps_lanes_of (result, ds_type_integer (bits / 2));
    case DS_OP_TRUNCATE:
      return perhaps_lanes_of (result, ds_type_integer (MAX (bits * 2, 32)));
    case DS_OP_FP_EXTEND:
      return perhaps_lanes_of (result, DS_TYPE_MAKE (DS_KIND_FLOAT, bits > 32 ? 32 : 16));
    case DS_OP_FP_ROUND:
      return perhaps_lanes_of (result, DS_TYPE_MAKE (DS_KIND_FLOAT, bits < 64 ? 64 : 128));
    case DS_OP_BITCAST:
      return perhaps (ds_type_integer (ds_type_bits (result)));
    case DS_OP_BUILD_PAIR:
      return perhaps (ds_type_integer (bits / 2));
    case DS_OP_EXTRACT_ELEMENT:
      return perhaps (ds_type_integer (bits * 2));
    case DS_OP_SELECT:
    case DS_OP_BRCOND:
      return perhaps (DS_TYPE_I1);
    case DS_OP_BUILD_VECTOR:
    case DS_OP_SPLAT_VECTOR:
    case DS_OP_SCALAR_TO_VECTOR:
    case DS_OP_INSERT_VECTOR_ELT:
      return perhaps (index < 2 || user->form->op == DS_OP_BUILD_VECTOR ? ds_type_element (result)
                                                                        : DS_TYPE_I64);
    case DS_OP_EXTRACT_VECTOR_ELT:
    case DS_OP_EXTRACT_SUBVECTOR:
      return perhaps (index == 0 && bits
                          ? ds_type_vector (result, MAX (128 / bits, 2 * ds_type_lanes (result)))
                          : DS_TYPE_I64);
    case DS_OP_CONCAT_VECTORS:
      return perhaps (ds_type_vector (result, ds_type_lanes (result) / user->n_operands));
    case DS_OP_UNKNOWN:
      return perhaps (index == 0 && ds_type_is_token (user->form->types[user->form->n_types - 1])
                          ? DS_TYPE_CHAIN
                          : result);
    default:
      return (DsTypeGuess){ DS_TYPE_NONE, FALSE };
    }
}

DsTypeGuess
ds_placeholder_guess (const DsRecord *user, const DsType *types, guint index)
{
  const char *letters = strchr (ds_opcode_get_info (user->form->op)->signature, '=') + 1;
  char letter = letters[MIN (index, strlen (letters))];
  DsType result = user->form->types[0];
  if (letter == 'c')
    return certainly (DS_TYPE_CHAIN);
  if (letter == 'i' || letter == 'f' || letter == 't')
    return certainly (result);
  for (guint i = 0; letter == 'x' && letters[i] && i < user->n_operands; i++)
    if (letters[i] == 'x' && types[i])
      return certainly (types[i]);

  DsTypeGuess guess = guess_by_opcode (user, types, index);
  if (guess.type)
    return guess;
  if (ds_opcode_is (user->form->op, DS_TRAIT_LANEWISE))
    return perhaps_lanes_of (result, letter == 'F'                                  ? DS_TYPE_F32
                                     : ds_type_is_integer (result) && letter == 'I' ? result
                                                                                    : DS_TYPE_I32);
  return perhaps (DS_TYPE_I64);
}
