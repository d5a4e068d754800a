/* Instructions that move lanes. */
#include "app/helpers/import/builder.h"

static DsValue
get_index (Builder *self, LLVMValueRef user, guint operand)
{
  return node_resize (self, DS_OP_ZERO_EXTEND, self->pointer, operand_get (self, user, operand));
}

/* As LLVM's getVectorShuffle: a shuffle of one vector has undef as its second. Changes @mask. */
static DsValue
make_shuffle (Builder *self, DsValue a, DsValue b, int *mask)
{
  DsType type = ds_value_type (a);
  int lanes = (int) ds_type_lanes (type);
  gboolean used[2] = { FALSE, FALSE };
  for (int i = 0; i < lanes; i++)
    {
      if (mask[i] >= lanes && ds_value_equal (a, b))
        mask[i] -= lanes;
      if (mask[i] >= 0 && ds_value_is_undef (mask[i] < lanes ? a : b))
        mask[i] = -1;
      if (mask[i] >= 0)
        used[mask[i] >= lanes] = TRUE;
    }
  if (used[0] && used[1])
    return node_make (self, ds_form_get_shuffle (type, mask), 0, VALUES (a, b));
  if (!used[0] && !used[1])
    return leaf_undef (self, type);

  gboolean is_identity = TRUE;
  for (int i = 0; i < lanes; i++)
    {
      mask[i] -= mask[i] >= lanes ? lanes : 0;
      is_identity = is_identity && (mask[i] < 0 || mask[i] == i);
    }
  DsValue source = used[0] ? a : b;
  return is_identity ? source
                     : node_make (self, ds_form_get_shuffle (type, mask), 0,
                                  VALUES (source, leaf_undef (self, type)));
}

/* Returns: the concatenation that @mask spells, or DS_NO_VALUE. */
static DsValue
try_concatenation (Builder *self, DsType type, const DsValue *sources, const int *mask)
{
  int lanes = (int) ds_type_lanes (ds_value_type (sources[0]));
  g_autoptr (GArray) pieces = values_new ();
  for (int first = 0; first < (int) ds_type_lanes (type); first += lanes)
    {
      int source = -1;
      for (int i = 0; i < lanes; i++)
        {
          int lane = mask[first + i];
          if (lane >= 0 && (lane % lanes != i || (source >= 0 && source != lane / lanes)))
            return DS_NO_VALUE;
          source = lane >= 0 ? lane / lanes : source;
        }
      values_add (pieces,
                  source < 0 ? leaf_undef (self, ds_value_type (sources[0])) : sources[source]);
    }
  return node_typed (self, DS_OP_CONCAT_VECTORS, type, &VALUE_AT (pieces, 0), pieces->len);
}

static DsValue
pad (Builder *self, DsType type, DsValue vector)
{
  g_autoptr (GArray) pieces = values_new ();
  values_add (pieces, vector);
  while (pieces->len * ds_type_lanes (ds_value_type (vector)) < ds_type_lanes (type))
    values_add (pieces, leaf_undef (self, ds_value_type (vector)));
  return node_typed (self, DS_OP_CONCAT_VECTORS, type, &VALUE_AT (pieces, 0), pieces->len);
}

/* For a result whose lanes are a multiple of the sources'. */
static DsValue
widen (Builder *self, DsType type, const DsValue *sources, int *mask)
{
  DsValue joined = try_concatenation (self, type, sources, mask);
  if (joined.node)
    return joined;
  int lanes = (int) ds_type_lanes (ds_value_type (sources[0]));
  for (guint i = 0; i < ds_type_lanes (type); i++)
    mask[i] += mask[i] >= lanes ? (int) ds_type_lanes (type) - lanes : 0;
  DsValue first = pad (self, type, sources[0]);
  return make_shuffle (self, first, pad (self, type, sources[1]), mask);
}

/* Returns: a shuffle of one aligned run of lanes from each source, or DS_NO_VALUE. */
static DsValue
try_narrowing (Builder *self, DsType type, const DsValue *sources, int *mask)
{
  int lanes = (int) ds_type_lanes (ds_value_type (sources[0]));
  int count = (int) ds_type_lanes (type);
  int starts[2] = { -1, -1 };
  for (int i = 0; i < count; i++)
    {
      if (mask[i] < 0)
        continue;
      int *start = &starts[mask[i] >= lanes];
      int wanted = mask[i] % lanes / count * count;
      if (wanted + count > lanes || (*start >= 0 && *start != wanted))
        return DS_NO_VALUE;
      *start = wanted;
    }

  DsValue runs[2];
  for (guint k = 0; k < 2; k++)
    runs[k] = starts[k] < 0
                  ? leaf_undef (self, type)
                  : node_typed (self, DS_OP_EXTRACT_SUBVECTOR, type,
                                VALUES (sources[k], constant_of (self, self->pointer, starts[k])));
  for (int i = 0; i < count; i++)
    if (mask[i] >= 0)
      mask[i] = mask[i] % lanes % count + (mask[i] >= lanes ? count : 0);
  return make_shuffle (self, runs[0], runs[1], mask);
}

static DsValue
gather_lanes (Builder *self, DsType type, const DsValue *sources, const int *mask)
{
  int lanes = (int) ds_type_lanes (ds_value_type (sources[0]));
  DsType element = ds_type_element (type);
  g_autoptr (GArray) picked = values_new ();
  for (guint i = 0; i < ds_type_lanes (type); i++)
    values_add (picked,
                mask[i] < 0
                    ? leaf_undef (self, element)
                    : node_typed (self, DS_OP_EXTRACT_VECTOR_ELT, element,
                                  VALUES (sources[mask[i] >= lanes],
                                          constant_of (self, self->pointer, mask[i] % lanes))));
  return node_typed (self, DS_OP_BUILD_VECTOR, type, &VALUE_AT (picked, 0), picked->len);
}

static DsValue
build_shuffle (Builder *self, LLVMValueRef user)
{
  DsType type = type_of (self, user);
  DsValue sources[2];
  sources[0] = operand_get (self, user, 0);
  sources[1] = operand_get (self, user, 1);
  guint lanes = ds_type_lanes (ds_value_type (sources[0]));
  g_autofree int *mask = g_new0 (int, ds_type_lanes (type));
  for (guint i = 0; i < ds_type_lanes (type); i++)
    mask[i] = LLVMGetMaskValue (user, i);

  if (ds_type_lanes (type) == lanes)
    return make_shuffle (self, sources[0], sources[1], mask);
  DsValue result = ds_type_lanes (type) % lanes == 0 ? widen (self, type, sources, mask)
                                                     : try_narrowing (self, type, sources, mask);
  return result.node ? result : gather_lanes (self, type, sources, mask);
}

gboolean
build_vector_operation (Builder *self, LLVMValueRef user, LLVMOpcode opcode)
{
  if (opcode == LLVMShuffleVector && LLVMIsAInstruction (user))
    value_set (self, user, build_shuffle (self, user));
  else if (opcode == LLVMExtractElement || opcode == LLVMInsertElement)
    {
      DsValue operands[3];
      guint last = opcode == LLVMExtractElement ? 1 : 2;
      for (guint i = 0; i <= last; i++)
        operands[i] = i < last ? operand_get (self, user, i) : get_index (self, user, i);
      value_set (self, user,
                 node_typed (self, last == 1 ? DS_OP_EXTRACT_VECTOR_ELT : DS_OP_INSERT_VECTOR_ELT,
                             type_of (self, user), operands, last + 1));
    }
  else
    return FALSE;
  return TRUE;
}
