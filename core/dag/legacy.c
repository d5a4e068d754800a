#include "core/dag/legacy.h"

#include "core/base/intern.h"
#include "core/dag/scan.h"
#include "core/dag/word.h"

#define ADDRESS_LIST "0123456789abcdefx:, "

void
ds_legacy_reorder (char *line)
{
  char *name = strstr (line, " = ");
  char *operands = name ? strchr (name + strlen (" = "), ' ') : NULL;
  if (!operands || !g_str_has_prefix (operands, " 0x"))
    return;
  char *detail = operands + strspn (operands, ADDRESS_LIST);
  if (*detail != '<' && *detail != '[')
    return;
  const char *end = *detail == '<' ? ds_scan_to (detail, " ") : detail;
  if (!end)
    return;
  g_autofree char *moved = g_strdup_printf ("%.*s%.*s", (int) (end - detail), detail,
                                            (int) (detail - operands), operands);
  memcpy (operands, moved, strlen (moved) + 1);
}

/* Reads "(@key" and a number and ")", wherever they stand in @text, and takes them out. */
static gboolean
take_number (GString *text, const char *key, guint64 *number)
{
  const char *start = strstr (text->str, key);
  const char *end = start ? start + strlen (key) : NULL;
  if (!end || !ds_scan_number (&end, G_MAXUINT32, number) || !ds_scan_skip (&end, ")"))
    return FALSE;
  g_string_erase (text, start - text->str, end - start);
  return TRUE;
}

static const char *
translate_pointer (const char *name)
{
  static const char *const places[][2] = {
    { "<unknown>", NULL },         { "ConstantPool", "constant-pool" },
    { "JumpTable", "jump-table" }, { "GOT", "got" },
    { "Stack", "stack" },
  };
  for (guint i = 0; i < G_N_ELEMENTS (places); i++)
    if (strcmp (name, places[i][0]) == 0)
      return ds_intern (places[i][1]);
  const char *prefix = ds_scan_skip (&name, "FixedStack-")  ? "%fixed-stack."
                       : ds_scan_skip (&name, "FixedStack") ? "%stack."
                       : ds_scan_skip (&name, "%")          ? "%ir."
                                                            : "";
  g_autofree char *pointer = g_strconcat (prefix, name, NULL);
  return ds_intern (pointer);
}

/* @place is what stands between the square brackets. */
static void
parse_place (GString *place, DsMemory *memory)
{
  guint64 number = 0;
  if (take_number (place, "(addrspace=", &number))
    memory->address_space = (guint) number;
  take_number (place, "(align=", &memory->base_align);
  const char *plus = strrchr (place->str, '+');
  const char *digits = plus ? plus + 1 : "";
  gboolean is_negative = ds_scan_skip (&digits, "-");
  if (ds_scan_number (&digits, G_MAXINT64, &number) && !*digits)
    {
      memory->offset = is_negative ? -(gint64) number : (gint64) number;
      g_string_truncate (place, plus - place->str);
    }
  memory->pointer = translate_pointer (place->str);
}

gboolean
ds_legacy_parse_access (const char **text, DsMemory *memory)
{
  const char *at = *text;
  guint64 bytes = 0;
  memory->is_volatile = ds_scan_skip (&at, "Volatile ");
  memory->is_store = ds_scan_skip (&at, "ST");
  if ((!memory->is_store && !ds_scan_skip (&at, "LD")) || !ds_scan_number (&at, G_MAXUINT32, &bytes)
      || !ds_scan_skip (&at, "["))
    return FALSE;
  const char *bracket = ds_scan_to (at, "]");
  if (!bracket || !*bracket || !(*text = ds_scan_to (bracket + 1, ",>")))
    return FALSE;

  g_autoptr (GString) place = g_string_new_len (at, bracket - at);
  g_autoptr (GString) notes = g_string_new_len (bracket, *text - bracket);
  memory->bits = bytes * 8;
  memory->base_align = MAX (bytes & -bytes, 1);
  take_number (notes, "(align=", &memory->base_align);
  parse_place (place, memory);
  memory->is_non_temporal = strstr (notes->str, "(nontemporal)") != NULL;
  memory->is_dereferenceable = strstr (notes->str, "(dereferenceable)") != NULL;
  memory->is_invariant = strstr (notes->str, "(invariant)") != NULL;
  return ds_word_is_power_of_2 (memory->base_align);
}
