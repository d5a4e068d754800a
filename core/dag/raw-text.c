#include "core/dag/raw-text.h"

/* The operand that follows the text of inline assembly. */
#define AFTER_ASSEMBLY ", MDNode:"

static gboolean
ends_operand (const char *text)
{
  return !*text || *text == ',' || g_str_has_prefix (text, " [")
         || g_str_has_prefix (text, " # D:");
}

static const char *
skip_symbol (const char *text, gboolean in_leaf)
{
  const char *next = in_leaf ? strstr (text, AFTER_ASSEMBLY) : NULL;
  if (next || !in_leaf)
    {
      const char *quote = memrchr (text, '\'', next ? (gsize) (next - text) : strlen (text));
      return quote ? quote + 1 : NULL;
    }
  for (const char *quote = strchr (text, '\''); quote; quote = strchr (quote + 1, '\''))
    if (ends_operand (quote + 1))
      return quote + 1;
  return NULL;
}

/* "<name 0x55d0c8a1b2c0>". A dump that people wrote may lack the address. */
static const char *
skip_block (const char *text)
{
  const char *next = strstr (text, ", BasicBlock:ch<");
  for (const char *at = strstr (text, "0x"); at && (!next || at < next); at = strstr (at + 2, "0x"))
    {
      const char *end = at + 2 + strspn (at + 2, "0123456789abcdefABCDEF");
      if (*end == '>' && ends_operand (end + 1))
        return end + 1;
    }
  return NULL;
}

const char *
ds_raw_text_skip (const char *name, const char *detail, gboolean in_leaf)
{
  if (*detail == '\'' && g_str_has_suffix (name, "ExternalSymbol"))
    return skip_symbol (detail + 1, in_leaf);
  if (*detail == '<' && strcmp (name, "BasicBlock") == 0)
    return skip_block (detail);
  return NULL;
}

gboolean
ds_raw_text_is_open (const char *text, gsize length)
{
  static const char symbol[] = "TargetExternalSymbol";
  const char *found = memmem (text, length, symbol, strlen (symbol));
  if (!found)
    return FALSE;
  g_autofree char *rest = g_strndup (found, text + length - found);
  const char *at = rest + strlen (symbol);
  const char *quote = strchr (at, '\'');
  if (!quote)
    return FALSE;
  if (quote == at)
    {
      const char *end = skip_symbol (quote + 1, FALSE);
      return !end || !ends_operand (end);
    }
  gboolean is_assembly = memmem (text, found - text, "= inlineasm", strlen ("= inlineasm")) != NULL;
  return is_assembly && !strstr (quote, AFTER_ASSEMBLY) && !g_str_has_suffix (quote + 1, "'");
}
