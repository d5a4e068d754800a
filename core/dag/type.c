#include "core/dag/type.h"

#include "core/base/intern.h"
#include "core/dag/word.h"

/* Indexed by the type itself. */
static const char *const named_types[] = {
  "?",
  "ch",
  "glue",
  "Untyped",
  "isVoid",
  "Metadata",
  "x86mmx",
  "x86amx",
  "i64x8",
  "aarch64svcount",
  "aarch64mfp8",
  "funcref",
  "externref",
  "exnref",
  "spirvbuiltin",
  "amdgpuBufferFatPointer",
  "amdgpuBufferStridedPointer",
  "c64",
  "c128",
  "cPTR",
};

/* RISC-V's tuples of vectors, riscv_nxv<lanes>i8x<fields>, follow the table. */
#define TUPLE_FIRST 0x1000U
#define TUPLE_PREFIX "riscv_nxv"

static gboolean
skip (const char **text, const char *end, const char *prefix)
{
  gsize length = strlen (prefix);
  if ((gsize) (end - *text) < length || memcmp (*text, prefix, length) != 0)
    return FALSE;
  *text += length;
  return TRUE;
}

/* Returns: the number, or 0 if there is none or it is past @limit. */
static guint
read_count (const char **text, const char *end, guint limit)
{
  guint count = 0;
  while (*text < end && g_ascii_isdigit (**text) && count <= limit)
    count = count * 10 + (guint) (*(*text)++ - '0');
  return count <= limit ? count : 0;
}

static DsType
parse_scalar (const char *text, const char *end)
{
  DsTypeKind kind;
  guint only = 0;
  if (skip (&text, end, "i"))
    kind = DS_KIND_INTEGER;
  else if (skip (&text, end, "f"))
    kind = DS_KIND_FLOAT;
  else if (skip (&text, end, "bf"))
    kind = DS_KIND_OTHER_FLOAT, only = 16;
  else if (skip (&text, end, "ppcf"))
    kind = DS_KIND_OTHER_FLOAT, only = 128;
  else
    return DS_TYPE_NONE;

  guint bits = read_count (&text, end, DS_TYPE_MAX_BITS);
  if (text != end || bits == 0 || (only && bits != only))
    return DS_TYPE_NONE;
  if (kind == DS_KIND_FLOAT && bits != 16 && bits != 32 && bits != 64 && bits != 80 && bits != 128)
    return DS_TYPE_NONE;
  return DS_TYPE_MAKE (kind, bits);
}

static DsType
parse_vector (const char *text, const char *end)
{
  DsType scalable = skip (&text, end, "nx") ? DS_TYPE_SCALABLE : 0;
  guint lanes = skip (&text, end, "v") ? read_count (&text, end, DS_TYPE_MAX_LANES) : 0;
  DsType element = lanes ? parse_scalar (text, end) : DS_TYPE_NONE;
  DsType vector = element ? ds_type_vector (element, lanes) : DS_TYPE_NONE;
  return vector ? vector | scalable : DS_TYPE_NONE;
}

static DsType
parse_named (const char *text, const char *end)
{
  for (DsType type = 1; type < G_N_ELEMENTS (named_types); type++)
    {
      const char *rest = text;
      if (skip (&rest, end, named_types[type]) && rest == end)
        return type;
    }
  guint lanes = skip (&text, end, TUPLE_PREFIX) ? read_count (&text, end, 255) : 0;
  guint fields = lanes && skip (&text, end, "i8x") ? read_count (&text, end, 15) : 0;
  return fields && text == end ? TUPLE_FIRST | lanes << 4 | fields : DS_TYPE_NONE;
}

DsType
ds_type_parse (const char *text, gsize length)
{
  DsType type = parse_scalar (text, text + length);
  if (!type)
    type = parse_vector (text, text + length);
  return type ? type : parse_named (text, text + length);
}

void
ds_type_append (GString *out, DsType type)
{
  if (ds_type_kind (type) == DS_KIND_NAMED)
    {
      if (type < G_N_ELEMENTS (named_types))
        g_string_append (out, named_types[type]);
      else
        g_string_append_printf (out, TUPLE_PREFIX "%ui8x%u", (guint) type >> 4 & 255,
                                (guint) type & 15);
      return;
    }
  if (ds_type_is_vector (type))
    {
      g_string_append (out, ds_type_is_scalable (type) ? "nxv" : "v");
      ds_word_append_unsigned (out, ds_type_lanes (type));
    }
  if (ds_type_kind (type) == DS_KIND_OTHER_FLOAT)
    g_string_append (out, ds_type_lane_bits (type) == 16 ? "b" : "ppc");
  g_string_append_c (out, ds_type_is_integer (type) ? 'i' : 'f');
  ds_word_append_unsigned (out, ds_type_lane_bits (type));
}

const char *
ds_type_name (DsType type)
{
  g_autoptr (GString) name = g_string_new (NULL);
  ds_type_append (name, type);
  return ds_intern (name->str);
}
