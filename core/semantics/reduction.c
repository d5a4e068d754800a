/* The meaning of the opcodes that fold a vector's lanes into one. */
#include "core/semantics/lanewise.h"

static const DsOpcode operations[DS_N_OPCODES] = {
  [DS_OP_VECREDUCE_ADD] = DS_OP_ADD,           [DS_OP_VECREDUCE_MUL] = DS_OP_MUL,
  [DS_OP_VECREDUCE_AND] = DS_OP_AND,           [DS_OP_VECREDUCE_OR] = DS_OP_OR,
  [DS_OP_VECREDUCE_XOR] = DS_OP_XOR,           [DS_OP_VECREDUCE_SMIN] = DS_OP_SMIN,
  [DS_OP_VECREDUCE_SMAX] = DS_OP_SMAX,         [DS_OP_VECREDUCE_UMIN] = DS_OP_UMIN,
  [DS_OP_VECREDUCE_UMAX] = DS_OP_UMAX,         [DS_OP_VECREDUCE_FADD] = DS_OP_FADD,
  [DS_OP_VECREDUCE_FMUL] = DS_OP_FMUL,         [DS_OP_VECREDUCE_SEQ_FADD] = DS_OP_FADD,
  [DS_OP_VECREDUCE_SEQ_FMUL] = DS_OP_FMUL,     [DS_OP_VECREDUCE_FMIN] = DS_OP_FMINNUM,
  [DS_OP_VECREDUCE_FMAX] = DS_OP_FMAXNUM,      [DS_OP_VECREDUCE_FMINIMUM] = DS_OP_FMINIMUM,
  [DS_OP_VECREDUCE_FMAXIMUM] = DS_OP_FMAXIMUM,
};

typedef struct
{
  DsScope *scope;
  const DsForm *form; /* Of the scalar operation. */
  DsFlags flags;
} Reduction;

gboolean
ds_opcode_reduces (DsOpcode op)
{
  return operations[op] != DS_OP_UNKNOWN;
}

static gboolean
accumulate (const Reduction *self, DsLane *total, DsLane lane)
{
  DsType type = self->form->types[0];
  DsLane so_far = *total;
  return ds_meaning_apply (self->scope, self->form, self->flags,
                           (DsDatum[]){ { type, &so_far }, { type, &lane } }, 2,
                           &(DsDatum){ type, total });
}

/* A sum of floats in any order cannot be written down, so which one it is stays a guess. */
static gboolean
guess_order (const Reduction *self, const DsDatum *vector, DsLane *total)
{
  guint n_lanes = ds_datum_lanes (vector->type);
  if (!self->scope->guess)
    return FALSE;
  g_autofree DsBits *arguments = g_new (DsBits, n_lanes);
  for (guint lane = 0; lane < n_lanes; lane++)
    arguments[lane] = vector->lanes[lane].bits;
  guint64 key = (guint64) vector->type << 16 | self->form->op;
  total->bits = self->scope->guess (self->scope, key, total->bits.width, arguments, n_lanes);
  return TRUE;
}

gboolean
ds_reduction_apply (DsScope *scope, const DsForm *form, DsFlags flags, const DsDatum *operands,
                    guint n_operands, DsDatum *result)
{
  const DsDatum *vector = &operands[n_operands - 1];
  DsType element = ds_type_element (vector->type);
  Reduction self = { scope, ds_form_get (operations[form->op], element),
                     flags & DS_FLAGS_FAST_MATH };
  if (ds_type_is_integer (result->type) ? !ds_type_is_integer (element) : result->type != element)
    return FALSE;
  DsLane total = operands[0].lanes[0];
  for (guint lane = n_operands == 1; lane < ds_datum_lanes (vector->type); lane++)
    if (!accumulate (&self, &total, vector->lanes[lane]))
      return FALSE;
  gboolean is_unordered = form->op == DS_OP_VECREDUCE_FADD || form->op == DS_OP_VECREDUCE_FMUL;
  if (is_unordered && ds_datum_lanes (vector->type) > 2 && !guess_order (&self, vector, &total))
    return FALSE;
  result->lanes[0] = ds_lane_resize (scope, total, ds_datum_width (result->type), DS_EXTENSION_ANY);
  return TRUE;
}
