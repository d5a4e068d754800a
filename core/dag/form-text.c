/* The text of forms: what stands between a node's name and its operands. */
#include "core/dag/form-private.h"

#include "core/base/error.h"
#include "core/dag/opaque.h"
#include "core/dag/scan.h"

static gboolean
is_host_float (DsType type)
{
  return type == DS_TYPE_F32 || type == DS_TYPE_F64;
}

/* LLVM prints seven digits, which can lose bits; we add digits until they read back the same. */
static void
append_float (GString *out, DsWord bits, DsType type)
{
  for (int digits = 6; digits <= 16 && is_host_float (type); digits++)
    {
      char format[8];
      char text[G_ASCII_DTOSTR_BUF_SIZE];
      g_snprintf (format, sizeof format, "%%.%de", digits);
      g_ascii_formatd (text, sizeof text, format, ds_float_from_bits (bits, type));
      if (ds_float_to_bits (g_ascii_strtod (text, NULL), type) == bits)
        {
          g_string_append (out, strcmp (text, "inf") == 0    ? "INF"
                                : strcmp (text, "-inf") == 0 ? "-INF"
                                                             : text);
          return;
        }
    }
  g_string_append (out, "APFloat(");
  ds_word_append_unsigned (out, bits);
  g_string_append_c (out, ')');
}

static void
append_bracketed_value (GString *out, const DsForm *self)
{
  g_string_append_c (out, '<');
  if (self->op == DS_OP_CONSTANT_FP)
    append_float (out, self->value, self->types[0]);
  else if (self->op == DS_OP_CONSTANT || self->op == DS_OP_OPAQUE_CONSTANT
           || self->op == DS_OP_TARGET_CONSTANT)
    ds_word_append_signed (out, self->value, ds_type_lane_bits (self->types[0]));
  else
    ds_word_append_signed (out, self->value, 64);
  g_string_append_c (out, '>');
}

static gboolean
has_bracketed_value (DsOpcode op)
{
  return op == DS_OP_CONSTANT || op == DS_OP_OPAQUE_CONSTANT || op == DS_OP_TARGET_CONSTANT
         || op == DS_OP_CONSTANT_FP || op == DS_OP_FRAME_INDEX || op == DS_OP_TARGET_FRAME_INDEX
         || op == DS_OP_ASSERT_ALIGN;
}

void
ds_form_append_detail (GString *out, const DsForm *self)
{
  g_string_append (out, self->detail);
  if (has_bracketed_value (self->op))
    append_bracketed_value (out, self);
  else if (self->op == DS_OP_GLOBAL_ADDRESS)
    {
      g_string_append (out, (gint64) self->value > 0 ? " + " : " ");
      ds_word_append_signed (out, self->value, 64);
    }
  else if (self->op == DS_OP_VALUE_TYPE)
    {
      g_string_append_c (out, ':');
      ds_type_append (out, (DsType) self->value);
    }
}

void
ds_form_append_types (GString *out, const DsForm *self)
{
  for (guint i = 0; i < self->n_types; i++)
    {
      if (i > 0)
        g_string_append_c (out, ',');
      ds_type_append (out, self->types[i]);
    }
}

void
ds_form_append_leaf (GString *out, const DsForm *self)
{
  g_string_append (out, self->name);
  g_string_append_c (out, ':');
  ds_form_append_types (out, self);
  ds_form_append_detail (out, self);
}

static gboolean
parse_float (const char *text, const char *end, DsType type, DsWord *bits)
{
  if (ds_scan_skip (&text, "APFloat("))
    return text < end && end[-1] == ')'
           && ds_word_parse (text, end - text - 1, ds_type_bits (type), bits);
  char *stop = NULL;
  *bits = ds_float_to_bits (g_ascii_strtod (text, &stop), type);
  return is_host_float (type) && stop == end && stop > text;
}

static const DsForm *
as_unknown (const DsForm *text)
{
  DsForm key = *text;
  key.op = DS_OP_UNKNOWN;
  return ds_form_intern (&key);
}

static const DsForm *
parse_bracketed_value (const DsForm *text, GError **error)
{
  DsOpcode op = text->op;
  DsType type = text->types[0];
  gboolean is_float = op == DS_OP_CONSTANT_FP;
  gboolean is_place =
      op == DS_OP_FRAME_INDEX || op == DS_OP_TARGET_FRAME_INDEX || op == DS_OP_ASSERT_ALIGN;
  if (text->n_types != 1 || ds_type_is_vector (type)
      || !(is_float ? ds_type_is_float (type) : ds_type_is_integer (type)))
    {
      if (op == DS_OP_TARGET_CONSTANT || is_place)
        return as_unknown (text);
      ds_fail (error, "%s cannot have the type %s", text->name, ds_type_name (type));
      return NULL;
    }
  if (!is_place && ds_type_bits (type) > DS_WORD_BITS)
    return as_unknown (text);

  const char *start = text->detail;
  const char *end = ds_scan_skip (&start, "<") ? strchr (start, '>') : NULL;
  DsWord value = 0;
  if (end && !end[1]
      && (is_float
              ? parse_float (start, end, type, &value)
              : ds_word_parse (start, end - start, is_place ? 64 : ds_type_bits (type), &value))
      && (op != DS_OP_ASSERT_ALIGN || ds_word_is_power_of_2 (value)))
    return ds_form_get_valued (op, type, value);
  ds_fail (error, "%s needs a value in <> that fits %s, not '%.60s'", text->name,
           ds_type_name (type), text->detail);
  return NULL;
}

/* One with target flags is not ours to move. */
static const DsForm *
parse_global (const DsForm *text)
{
  const char *end = ds_scan_to (text->detail, " ");
  gint64 offset = 0;
  if (!end || *text->detail != '<' || !ds_scan_offset (end, &offset))
    return as_unknown (text);
  g_autofree char *symbol = g_strndup (text->detail, end - text->detail);
  DsForm key = *text;
  key.detail = symbol;
  return ds_form_with_value (&key, (DsWord) offset);
}

static const DsForm *
parse_value_type (const DsForm *text, GError **error)
{
  const char *name = text->detail;
  DsType type = ds_scan_skip (&name, ":") ? ds_type_parse (name, strlen (name)) : DS_TYPE_NONE;
  if (type)
    return ds_form_get_valued (DS_OP_VALUE_TYPE, DS_TYPE_CHAIN, type);
  ds_fail (error, "'%.60s' is not a type", name);
  return NULL;
}

static const DsForm *
parse_shuffle (const DsForm *text, GError **error)
{
  guint lanes = ds_type_lanes (text->types[0]);
  g_autofree int *mask = g_new (int, lanes);
  const char *at = text->detail;
  guint filled = 0;
  for (guint64 lane = 0; filled < lanes && ds_scan_skip (&at, filled == 0 ? "<" : ","); filled++)
    if (ds_scan_skip (&at, "u"))
      mask[filled] = -1;
    else if (ds_scan_number (&at, 2 * lanes - 1, &lane))
      mask[filled] = (int) lane;
    else
      break;
  if (filled == lanes && strcmp (at, ">") == 0 && text->n_types == 1
      && ds_type_is_vector (text->types[0]))
    return ds_form_get_shuffle (text->types[0], mask);
  ds_fail (error, "a vector_shuffle of %s needs a mask of %u lanes, each u or below %u",
           ds_type_name (text->types[0]), lanes, 2 * lanes);
  return NULL;
}

static const DsForm *
parse_access (const DsForm *text, GError **error)
{
  DsMemory memory;
  gboolean writes = ds_opcode_is (text->op, DS_TRAIT_WRITES);
  if (!ds_memory_parse (text->detail, &memory))
    {
      ds_fail (error, "%s needs a memory operand such as <(%s %%ir.p)>, not '%.100s'", text->name,
               writes ? "store (s32) into" : "load (s32) from", text->detail);
      return NULL;
    }
  if (text->detail[1] != '(') /* The old spelling gives way to ours. */
    return ds_form_get_memory (text->op, text->types, text->n_types, &memory);
  memory.is_store = writes;
  DsForm key = *text;
  key.memory = &memory;
  return ds_form_intern (&key);
}

const DsForm *
ds_form_parse (const char *name, const DsType *types, guint n_types, const char *detail,
               GError **error)
{
  DsForm text = { .op = ds_opcode_from_name (name),
                  .name = name,
                  .types = types,
                  .n_types = n_types,
                  .detail = detail };
  if (g_str_has_suffix (detail, DS_OPAQUE_MARK))
    return as_unknown (&text);
  if (text.op == DS_OP_UNKNOWN && g_str_has_prefix (name, "set")
      && ds_condition_from_name (name) != DS_CC_INVALID)
    return ds_form_get_valued (DS_OP_CONDITION, DS_TYPE_CHAIN, ds_condition_from_name (name));
  if (has_bracketed_value (text.op))
    return parse_bracketed_value (&text, error);
  if (ds_opcode_is (text.op, DS_TRAIT_READS | DS_TRAIT_WRITES))
    return parse_access (&text, error);
  switch (text.op)
    {
    case DS_OP_GLOBAL_ADDRESS:
      return parse_global (&text);
    case DS_OP_VALUE_TYPE:
      return parse_value_type (&text, error);
    case DS_OP_VECTOR_SHUFFLE:
      return parse_shuffle (&text, error);
    default:
      return ds_form_intern (&text);
    }
}
