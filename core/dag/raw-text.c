#include "core/dag/raw-text.h"

#include "core/dag/scan.h"

/* The operand that follows the text of inline assembly. */
#define AFTER_ASSEMBLY ", MDNode:"

static gboolean
ends_operand (const char *text)
{
  return !text[strspn (text, " ")] || *text == ',' || g_str_has_prefix (text, " ;")
         || g_str_has_prefix (text, " [") || g_str_has_prefix (text, " # D:");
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

/* "<name 0x55d0c8a1b2c0>". A dump that people wrote may lack the address, so it must come
 * before the @next block, if there is one. */
static const char *
skip_block (const char *text, const char *next)
{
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
    return skip_block (detail, strstr (detail, ", BasicBlock:ch<"));
  return NULL;
}

gboolean
ds_raw_text_is_closed (DsRawText kind, const char *rest)
{
  if (kind == DS_RAW_ASSEMBLY)
    return strstr (rest, "'" AFTER_ASSEMBLY) != NULL;
  if (kind == DS_RAW_BLOCK)
    return skip_block (rest, NULL) != NULL;
  const char *end = skip_symbol (rest, FALSE);
  return end && ends_operand (end);
}

DsRawText
ds_raw_text_find_open (const char *line)
{
  const char *symbol = strstr (line, "= TargetExternalSymbol'");
  if (symbol)
    return ds_raw_text_is_closed (DS_RAW_QUOTED, strchr (symbol, '\'') + 1) ? DS_RAW_NONE
                                                                            : DS_RAW_QUOTED;
  if (strstr (line, "= inlineasm") && strchr (line, '\'')
      && !ds_raw_text_is_closed (DS_RAW_ASSEMBLY, line))
    return DS_RAW_ASSEMBLY;
  const char *block = g_strrstr (line, "BasicBlock");
  if (!block || !(ds_scan_skip (&block, "BasicBlock<") || ds_scan_skip (&block, "BasicBlock:ch<")))
    return DS_RAW_NONE;
  return skip_block (block, NULL) ? DS_RAW_NONE : DS_RAW_BLOCK;
}
