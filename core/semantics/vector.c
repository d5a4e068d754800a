/* The meaning of the opcodes that move lanes and parts about. */
#include "core/semantics/lanewise.h"

void
ds_lanes_regroup (const DsScope *scope, const DsLane *from, guint n_from, DsLane *to, guint n_to,
                  guint width)
{
  gboolean reversed = ds_scope_is_big_endian (scope);
  guint from_width = from[0].bits.width;
  for (guint i = 0; i < n_to; i++)
    {
      DsLane lane = ds_lane_of (ds_bits_constant (width, 0));
      for (guint done = 0; done < width && i * width + done < n_from * from_width;)
        {
          guint source = (i * width + done) / from_width;
          guint low = (i * width + done) % from_width;
          DsLane whole = from[reversed ? n_from - 1 - source : source];
          DsBits part = ds_bits_extract (whole.bits, low, MIN (width - done, from_width - low));
          lane.bits = done ? ds_bits_concat (part, lane.bits) : part;
          lane.poison = ds_bits_or (lane.poison, whole.poison);
          done += part.width;
        }
      lane.bits = ds_bits_zext (lane.bits, width);
      to[reversed ? n_to - 1 - i : i] = lane;
    }
}

static DsBits
is_index (DsLane index, guint lane)
{
  return lane > ds_word_mask (index.bits.width) ? ds_bits_truth (FALSE)
                                                : ds_bits_with (DS_BITS_EQ, index.bits, lane);
}

static DsLane
spoil_if_outside (DsLane lane, DsLane index, guint n_lanes)
{
  DsBits outside = ds_bits_not (ds_bits_below (index.bits, n_lanes));
  lane.poison = ds_bits_or (lane.poison, ds_bits_or (index.poison, outside));
  return lane;
}

static DsLane
extract_lane (const DsDatum *vector, DsLane index)
{
  guint n_lanes = ds_datum_lanes (vector->type);
  DsLane lane = vector->lanes[index.bits.value < n_lanes ? index.bits.value : 0];
  for (guint i = 1; index.bits.term && i < n_lanes; i++)
    lane = ds_lane_pick (is_index (index, i), vector->lanes[i], lane);
  return spoil_if_outside (lane, index, n_lanes);
}

static DsLane
insert_lane (DsScope *scope, const DsDatum *operands, guint lane)
{
  DsLane index = operands[2].lanes[0];
  DsLane kept = operands[0].lanes[lane];
  DsLane inserted = ds_lane_resize (scope, operands[1].lanes[0], kept.bits.width, DS_EXTENSION_ANY);
  return spoil_if_outside (ds_lane_pick (is_index (index, lane), inserted, kept), index,
                           ds_datum_lanes (operands[0].type));
}

/* Lane @index of @operands laid end to end; undef if it is negative. */
static DsLane
nth_lane (DsScope *scope, const DsDatum *operands, int index, guint width)
{
  guint each = ds_datum_lanes (operands[0].type);
  if (index < 0)
    return ds_lane_of (ds_scope_choose (scope, width));
  return ds_lane_resize (scope, operands[index / each].lanes[index % each], width,
                         DS_EXTENSION_ANY);
}

static DsLane
join_parts (const DsDatum *parts, guint n_parts, guint width)
{
  DsLane lane = parts[0].lanes[0];
  for (guint i = 1; i < n_parts && lane.bits.width < width; i++)
    {
      DsLane part = parts[i].lanes[0];
      lane.bits = ds_bits_concat (
          ds_bits_zext (part.bits, MIN (part.bits.width, width - lane.bits.width)), lane.bits);
      lane.poison = ds_bits_or (lane.poison, part.poison);
    }
  return (DsLane){ ds_bits_zext (lane.bits, width), lane.poison };
}

static DsLane
splice_lane (DsScope *scope, DsOpcode op, const DsDatum *operands, guint lane)
{
  DsBits amount = operands[2].lanes[0].bits;
  DsSignedWord n_lanes = ds_datum_lanes (operands[0].type);
  DsSignedWord start = ds_word_signed (amount.value, amount.width);
  guint width = ds_datum_width (operands[0].type);
  if (amount.term || !ds_type_is_vector (operands[0].type))
    return ds_lane_of (DS_NO_MEANING);
  if (start > n_lanes || start < (op == DS_OP_VECTOR_SPLICE ? -n_lanes : 0))
    return ds_lane_poison (width);
  if (op == DS_OP_VECTOR_SPLICE_RIGHT || start < 0)
    start = n_lanes - ABS (start);
  return nth_lane (scope, operands, (int) (start + lane), width);
}

static DsLane
compress_lane (const DsScope *scope, const DsDatum *operands, guint lane)
{
  guint n_lanes = ds_datum_lanes (operands[0].type);
  if (ds_datum_lanes (operands[1].type) != n_lanes)
    return ds_lane_of (DS_NO_MEANING);
  DsLane result = operands[2].lanes[lane];
  DsLane count = ds_lane_of (ds_bits_constant (32, 0));
  for (guint i = 0; i < n_lanes; i++)
    {
      DsLane picks = ds_lane_to_truth (scope, operands[1].lanes[i], operands[1].type);
      result = ds_lane_pick (ds_bits_and (picks.bits, is_index (count, lane)), operands[0].lanes[i],
                             result);
      count = (DsLane){ ds_bits_add (count.bits, ds_bits_zext (picks.bits, 32)),
                        ds_bits_or (count.poison, picks.poison) };
    }
  return (DsLane){ result.bits, ds_bits_or (result.poison, count.poison) };
}

static DsLane
is_lane_active (DsScope *scope, const DsDatum *operands, guint lane, DsType type)
{
  DsLane start = operands[0].lanes[0];
  DsLane end = operands[1].lanes[0];
  if (operands[0].type != operands[1].type)
    return ds_lane_of (DS_NO_MEANING);
  DsBits truth =
      ds_bits_and (ds_bits_ult (start.bits, end.bits),
                   ds_bits_not (ds_bits_below (ds_bits_sub (end.bits, start.bits), lane + 1)));
  return ds_lane_from_truth (scope, (DsLane){ truth, ds_bits_or (start.poison, end.poison) }, type,
                             type);
}

static DsLane
find_last_active (DsScope *scope, const DsDatum *mask, guint width)
{
  DsLane last = ds_lane_of (ds_scope_choose (scope, width));
  for (guint i = 0; i < ds_datum_lanes (mask->type); i++)
    last = (DsLane){ ds_bits_ite (ds_bits_extract (mask->lanes[i].bits, 0, 1),
                                  ds_bits_constant (width, i), last.bits),
                     ds_bits_or (last.poison, mask->lanes[i].poison) };
  return last;
}

/* Returns: a lane of no width if @form is not such an opcode. */
static DsLane
make_lane (DsScope *scope, const DsForm *form, const DsDatum *operands, guint n_operands,
           guint lane)
{
  guint width = ds_datum_width (form->types[0]);
  DsBits last = operands[n_operands - 1].lanes[0].bits;
  guint first = (guint) MIN (last.value, DS_TYPE_MAX_LANES);
  switch (form->op)
    {
    case DS_OP_BUILD_VECTOR:
    case DS_OP_CONCAT_VECTORS:
    case DS_OP_ANY_EXTEND_VECTOR_INREG:
      return nth_lane (scope, operands, (int) lane, width);
    case DS_OP_SPLAT_VECTOR:
      return nth_lane (scope, operands, 0, width);
    case DS_OP_SPLAT_VECTOR_PARTS:
      return join_parts (operands, n_operands, width);
    case DS_OP_STEP_VECTOR:
      return ds_lane_of (ds_bits_with (DS_BITS_MUL, ds_bits_sext (last, width), lane));
    case DS_OP_VECTOR_REVERSE:
      return operands[0].lanes[ds_datum_lanes (form->types[0]) - 1 - lane];
    case DS_OP_VECTOR_SPLICE:
    case DS_OP_VECTOR_SPLICE_LEFT:
    case DS_OP_VECTOR_SPLICE_RIGHT:
      return splice_lane (scope, form->op, operands, lane);
    case DS_OP_VECTOR_COMPRESS:
      return compress_lane (scope, operands, lane);
    case DS_OP_GET_ACTIVE_LANE_MASK:
      return is_lane_active (scope, operands, lane, form->types[0]);
    case DS_OP_FIND_LAST_ACTIVE:
      return find_last_active (scope, operands, width);
    case DS_OP_SCALAR_TO_VECTOR:
      return nth_lane (scope, operands, lane ? -1 : 0, width);
    case DS_OP_VECTOR_SHUFFLE:
      return nth_lane (scope, operands, form->mask[lane], width);
    case DS_OP_ZERO_EXTEND_VECTOR_INREG:
      return ds_lane_resize (scope, operands[0].lanes[lane], width, DS_EXTENSION_ZERO);
    case DS_OP_SIGN_EXTEND_VECTOR_INREG:
      return ds_lane_resize (scope, operands[0].lanes[lane], width, DS_EXTENSION_SIGN);
    case DS_OP_EXTRACT_VECTOR_ELT:
      return ds_lane_resize (scope, extract_lane (operands, operands[1].lanes[0]), width,
                             DS_EXTENSION_ANY);
    case DS_OP_INSERT_VECTOR_ELT:
      return insert_lane (scope, operands, lane);
    case DS_OP_EXTRACT_SUBVECTOR:
      if (last.term || first + lane >= ds_datum_lanes (operands[0].type))
        break;
      return operands[0].lanes[first + lane];
    case DS_OP_INSERT_SUBVECTOR:
      if (last.term)
        break;
      return lane - first < ds_datum_lanes (operands[1].type) ? operands[1].lanes[lane - first]
                                                              : operands[0].lanes[lane];
    default:
      break;
    }
  return ds_lane_of (DS_NO_MEANING);
}

static gboolean
apply_to_halves (const DsForm *form, const DsDatum *operands, DsDatum *result)
{
  guint width = ds_type_bits (result->type);
  DsLane a = operands[0].lanes[0];
  DsLane b = operands[1].lanes[0];
  if (width == 0 || ds_type_is_vector (result->type) || ds_type_is_vector (operands[0].type))
    return FALSE;
  if (form->op == DS_OP_BUILD_PAIR)
    result->lanes[0] = (DsLane){ ds_bits_concat (b.bits, a.bits), ds_bits_or (a.poison, b.poison) };
  else if (!b.bits.term && b.bits.value < a.bits.width / width)
    result->lanes[0] =
        (DsLane){ ds_bits_extract (a.bits, (guint) b.bits.value * width, width), a.poison };
  else
    return FALSE;
  return TRUE;
}

static gboolean
interleave (const DsForm *form, const DsDatum *operands, guint count, DsDatum *results)
{
  guint each = ds_datum_lanes (form->types[0]);
  for (guint i = 0; i < count; i++)
    if (form->n_types != count || form->types[i] != form->types[0]
        || operands[i].type != form->types[0])
      return FALSE;
  for (guint i = 0; i < count * each; i++)
    if (form->op == DS_OP_VECTOR_INTERLEAVE)
      results[i / each].lanes[i % each] = operands[i % count].lanes[i / count];
    else
      results[i % count].lanes[i / count] = operands[i / each].lanes[i % each];
  return TRUE;
}

gboolean
ds_vector_apply (DsScope *scope, const DsForm *form, const DsDatum *operands, guint n_operands,
                 DsDatum *result)
{
  guint n_lanes = ds_datum_lanes (result->type);
  for (guint i = 0; i < n_operands; i++)
    if (ds_type_bits (operands[i].type) == 0)
      return FALSE;
  if (form->op == DS_OP_BUILD_PAIR || form->op == DS_OP_EXTRACT_ELEMENT)
    return apply_to_halves (form, operands, result);
  if (form->op == DS_OP_VECTOR_INTERLEAVE || form->op == DS_OP_VECTOR_DEINTERLEAVE)
    return interleave (form, operands, n_operands, result);
  if (form->op == DS_OP_BITCAST)
    {
      ds_lanes_regroup (scope, operands[0].lanes, ds_datum_lanes (operands[0].type), result->lanes,
                        n_lanes, ds_datum_width (result->type));
      return TRUE;
    }
  for (guint lane = 0; lane < n_lanes; lane++)
    {
      result->lanes[lane] = make_lane (scope, form, operands, n_operands, lane);
      if (result->lanes[lane].bits.width == 0)
        return FALSE;
    }
  return n_lanes > 0;
}
