#include "core/draw/scene/label.h"

#include <float.h>
#include <math.h>

/* Of DejaVu Sans Mono, Menlo and Liberation Mono. As every glyph is this wide, a layout needs no
 * font, and is the same on every machine. */
#define ADVANCE 0.603
#define LEAF_COLUMNS 34
#define MAX_DECIMAL 4096

static guint
count_columns (gunichar c)
{
  return c < 0x80 ? 1 : g_unichar_iszerowidth (c) ? 0 : g_unichar_iswide (c) ? 2 : 1;
}

char *
ds_label_clean (const char *text, guint max_columns)
{
  g_autofree char *valid = g_utf8_make_valid (text, -1);
  GString *out = g_string_sized_new (strlen (valid));
  gsize cut = 0;
  guint columns = 0;
  for (const char *p = valid; *p; p = g_utf8_next_char (p))
    {
      gunichar c = g_utf8_get_char (p);
      if (c == '\t' || c == '\n')
        c = ' ';
      else if (g_unichar_iscntrl (c) || c == 0xfffe || c == 0xffff || c == 0x2028 || c == 0x2029)
        c = 0xfffd;
      columns += count_columns (c);
      if (columns > max_columns)
        {
          g_string_append (g_string_truncate (out, cut), "…");
          break;
        }
      g_string_append_unichar (out, c);
      if (columns < max_columns)
        cut = out->len;
    }
  return g_string_free (out, FALSE);
}

double
ds_label_width (const char *text, double size)
{
  guint columns = 0;
  for (const char *p = text; *p; p = g_utf8_next_char (p))
    columns += count_columns (g_utf8_get_char (p));
  return columns * size * ADVANCE;
}

/* Masks and packed bytes read best in hex; small and round numbers in decimal. */
gboolean
ds_label_prefers_hex (const DsForm *form)
{
  if (form->op != DS_OP_CONSTANT && form->op != DS_OP_OPAQUE_CONSTANT
      && form->op != DS_OP_TARGET_CONSTANT)
    return FALSE;
  DsWord size = MIN (form->value, -form->value & ds_word_mask (ds_type_bits (form->types[0])));
  return size > MAX_DECIMAL && size % 1000 != 0;
}

static void
append_constant (GString *out, const DsForm *form, DsBase base)
{
  guint bits = ds_type_bits (form->types[0]);
  if (base == DS_BASE_BYTES || (base == DS_BASE_HEX && form->value > 9)
      || (base == DS_BASE_ANY && ds_label_prefers_hex (form)))
    ds_word_append_hex (out, form->value);
  else
    ds_word_append_signed (out, form->value, bits);
  while (base == DS_BASE_BYTES && out->len < strlen ("0x") + bits / 4)
    g_string_insert_c (out, strlen ("0x"), '0');
}

/* The fewest digits that give the same number. */
static void
append_float (GString *out, const DsForm *form, const char *detail)
{
  DsType type = form->types[0];
  double number =
      type == DS_TYPE_F32 || type == DS_TYPE_F64 ? ds_float_from_bits (form->value, type) : NAN;
  char text[G_ASCII_DTOSTR_BUF_SIZE];
  for (int digits = FLT_DIG; isfinite (number) && digits <= DBL_DECIMAL_DIG; digits++)
    {
      char format[8];
      g_snprintf (format, sizeof format, "%%.%dg", digits);
      g_ascii_formatd (text, sizeof text, format, number);
      if (ds_float_to_bits (g_ascii_strtod (text, NULL), type) == form->value)
        {
          g_string_append_printf (out, "%s%s", text, strpbrk (text, ".e") ? "" : ".0");
          return;
        }
    }
  g_string_append (out, detail);
}

/* Returns: the detail without its brackets, the type of a symbol, or an offset of 0. */
static char *
get_bare_detail (const DsForm *form)
{
  GString *text = g_string_new (NULL);
  ds_form_append_detail (text, form);
  char *close = strrchr (text->str, '>');
  if (text->str[0] == '<' && close)
    {
      gboolean no_offset = g_str_has_prefix (close, "> 0") && (!close[3] || close[3] == ' ');
      g_string_erase (text, close - text->str, no_offset ? 3 : 1);
      g_string_erase (text, 0, g_str_has_prefix (text->str, "<ptr @") ? 5 : 1);
    }
  else if (text->str[0] == ':')
    g_string_erase (text, 0, 1);
  return g_strstrip (g_string_free (text, FALSE));
}

/* A block prints as its name, if it has one, and its address or its number. */
static void
append_block (GString *out, const char *detail)
{
  const char *address = strstr (detail, " 0x");
  gsize length = strlen (detail);
  if (!address)
    address = strstr (detail, " %bb.");
  if (address)
    g_string_append_printf (out, "bb %.*s", (int) (address - detail), detail);
  else if (g_str_has_prefix (detail, "0x") && length > 6)
    g_string_append_printf (out, "bb …%s", detail + length - 4);
  else
    g_string_append_printf (out, "%s%s", g_str_has_prefix (detail, "%bb.") ? "" : "bb ", detail);
}

char *
ds_label_leaf (const DsForm *form, DsBase base)
{
  g_autoptr (GString) out = g_string_new (NULL);
  g_autofree char *detail = get_bare_detail (form);
  switch (form->op)
    {
    case DS_OP_CONSTANT:
    case DS_OP_OPAQUE_CONSTANT:
    case DS_OP_TARGET_CONSTANT:
      append_constant (out, form, base);
      break;
    case DS_OP_CONSTANT_FP:
      append_float (out, form, detail);
      break;
    case DS_OP_FRAME_INDEX:
    case DS_OP_TARGET_FRAME_INDEX:
      g_string_append_printf (out, "stack.%s", detail);
      break;
    case DS_OP_BASIC_BLOCK:
      append_block (out, detail);
      break;
    case DS_OP_UNKNOWN:
      if (*detail && !strchr ("@'", *detail))
        g_string_append_printf (
            out, "%s ", g_str_has_suffix (form->name, "ConstantPool") ? "pool" : form->name);
      G_GNUC_FALLTHROUGH;
    default:
      g_string_append (out, *detail ? detail : form->name);
    }
  return ds_label_clean (out->str, LEAF_COLUMNS);
}

char *
ds_label_value (DsValue value)
{
  return value.result ? g_strdup_printf ("t%u:%u", value.node->id, value.result)
                      : g_strdup_printf ("t%u", value.node->id);
}

static void
append_access (GString *out, const DsNode *node, gboolean in_full)
{
  static const char *const extensions[] = { "", "anyext ", "sext ", "zext " };
  const DsMemory *memory = node->form->memory;
  g_string_append (out, memory->is_store && memory->narrow_type ? "trunc "
                                                                : extensions[memory->extension]);
  if (in_full || memory->extension)
    ds_type_append (out, ds_node_memory_type (node));
  if (!in_full || !memory->pointer)
    return;
  g_string_append_printf (out, " %s %s", memory->is_store ? "into" : "from", memory->pointer);
  if (memory->offset)
    g_string_append_printf (out, "%+" G_GINT64_FORMAT, memory->offset);
}

/* Of each memory operand in @detail, just the like of "load s32". */
static void
append_accesses (GString *out, const char *detail)
{
  for (const char *p = detail; (p = strstr (p, " (")); p++)
    {
      const char *verb = p;
      while (verb > detail && g_ascii_isalpha (verb[-1]))
        verb--;
      if (g_str_has_prefix (verb, "load ") || g_str_has_prefix (verb, "store "))
        g_string_append_printf (out, "%s%.*s %.*s", out->len ? ", " : "", (int) (p - verb), verb,
                                (int) strcspn (p + 2, ")"), p + 2);
    }
}

char *
ds_label_detail (const DsNode *node, gboolean in_full)
{
  g_autoptr (GString) text = g_string_new (NULL);
  g_autofree char *detail = get_bare_detail (node->form);
  if (node->op == DS_OP_LOAD || node->op == DS_OP_STORE)
    append_access (text, node, in_full);
  else if (!ds_node_is_leaf (node))
    {
      if (!in_full)
        append_accesses (text, detail);
      if (text->len == 0)
        g_string_append (text, detail);
    }
  return ds_label_clean (text->str, G_MAXUINT);
}

char *
ds_label_manner (const DsNode *node, gboolean in_full)
{
  static const char *const modes[] = { "", " pre-inc", " pre-dec", " post-inc", " post-dec" };
  const DsMemory *memory = node->form->memory;
  GString *out = g_string_new (NULL);
  ds_flags_append (out, in_full ? node->flags : node->flags & ~DS_FLAG_NOFPEXCEPT);
  if (!memory)
    return g_string_free (out, FALSE);
  g_string_append (out, modes[memory->indexing]);
  if (memory->is_volatile)
    g_string_append (out, " volatile");
  if (memory->ordering)
    g_string_append_printf (out, " %s", memory->ordering);
  if (ds_memory_align (memory) * 8 < memory->bits)
    g_string_append_printf (out, " align %" G_GUINT64_FORMAT, ds_memory_align (memory));
  return g_string_free (out, FALSE);
}
