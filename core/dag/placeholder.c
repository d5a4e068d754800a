#include "core/dag/placeholder.h"

typedef struct
{
  DsType type;
  gboolean certain; /* Else it is just one that the verifier accepts. */
} Guess;

struct _DsPlaceholders
{
  DsFormLookup lookup;
  gpointer data;
  GHashTable *guesses; /* From an id to a Guess per result. */
};

static Guess
certainly (DsType type)
{
  return (Guess){ type, TRUE };
}

static Guess
perhaps (DsType type)
{
  return (Guess){ type ? type : DS_TYPE_I64, FALSE };
}

static Guess
perhaps_lanes_of (DsType type, DsType element)
{
  return perhaps (element ? ds_type_with_element (type, element) : DS_TYPE_NONE);
}

static Guess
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
      return (Guess){ DS_TYPE_NONE, FALSE };
    }
}

/* @types holds those of the operands so far as they are known, else DS_TYPE_NONE. */
static Guess
guess_operand (const DsRecord *user, const DsType *types, guint index)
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

  Guess guess = guess_by_opcode (user, types, index);
  if (guess.type)
    return guess;
  if (ds_opcode_is (user->form->op, DS_TRAIT_LANEWISE))
    return perhaps_lanes_of (result, letter == 'F'                                  ? DS_TYPE_F32
                                     : ds_type_is_integer (result) && letter == 'I' ? result
                                                                                    : DS_TYPE_I32);
  return perhaps (DS_TYPE_I64);
}

DsPlaceholders *
ds_placeholders_new (DsFormLookup lookup, gpointer data)
{
  DsPlaceholders *self = g_new (DsPlaceholders, 1);
  *self = (DsPlaceholders){
    .lookup = lookup,
    .data = data,
    .guesses = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_array_unref),
  };
  return self;
}

void
ds_placeholders_free (DsPlaceholders *self)
{
  g_hash_table_unref (self->guesses);
  g_free (self);
}

static Guess *
get_guess (DsPlaceholders *self, DsOperand operand)
{
  GArray *types = g_hash_table_lookup (self->guesses, GUINT_TO_POINTER (operand.id));
  if (!types)
    {
      types = g_array_new (FALSE, TRUE, sizeof (Guess));
      g_hash_table_insert (self->guesses, GUINT_TO_POINTER (operand.id), types);
    }
  g_array_set_size (types, MAX (types->len, operand.result + 1));
  return &g_array_index (types, Guess, operand.result);
}

void
ds_placeholders_add_user (DsPlaceholders *self, const DsRecord *user)
{
  g_autofree DsType *types = g_new0 (DsType, user->n_operands + 1);
  for (guint i = 0; i < user->n_operands; i++)
    {
      DsOperand operand = user->operands[i];
      const DsForm *form = operand.leaf ? operand.leaf : self->lookup (operand.id, self->data);
      if (form && operand.result < form->n_types)
        types[i] = form->types[operand.result];
      else if (!form && get_guess (self, operand)->certain)
        types[i] = get_guess (self, operand)->type;
    }
  for (guint i = 0; i < user->n_operands; i++)
    if (!types[i] && !user->operands[i].leaf && !self->lookup (user->operands[i].id, self->data))
      {
        Guess *best = get_guess (self, user->operands[i]);
        Guess guess = guess_operand (user, types, i);
        if (!best->type || guess.certain > best->certain)
          *best = guess;
      }
}

gboolean
ds_placeholders_is_empty (const DsPlaceholders *self)
{
  return g_hash_table_size (self->guesses) == 0;
}

static void
add_record (gpointer id, gpointer value, gpointer records)
{
  const GArray *guesses = value;
  g_autofree DsType *types = g_new (DsType, guesses->len);
  for (guint result = 0; result < guesses->len; result++)
    {
      DsType type = g_array_index (guesses, Guess, result).type;
      types[result] = type ? type : DS_TYPE_UNTYPED;
    }
  const DsForm *form = ds_form_get_multiple (DS_OP_PLACEHOLDER, types, guesses->len);
  g_ptr_array_add (records, ds_record_new (GPOINTER_TO_UINT (id), form, 0));
}

GPtrArray *
ds_placeholders_make (const DsPlaceholders *self)
{
  GPtrArray *records = g_ptr_array_new ();
  g_hash_table_foreach (self->guesses, add_record, records);
  return records;
}
