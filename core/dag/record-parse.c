/* Reads one node's line. */
#include "core/dag/record.h"

#include "core/base/error.h"
#include "core/base/intern.h"
#include "core/dag/legacy.h"
#include "core/dag/opaque.h"
#include "core/dag/raw-text.h"
#include "core/dag/scan.h"

typedef struct
{
  const char *at;
  GHashTable *addresses;
  GError **error;
  DsFlags flags;
  GString *name;
  GString *detail;
  guint n_types;
  DsType types[DS_MAX_RESULTS];
} Parser;

GHashTable *
ds_record_new_address_table (void)
{
  return g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, NULL);
}

static gboolean
is_blank (char c)
{
  return c == ' ' || c == '\t';
}

static const char *
skip_blanks (const char *text)
{
  while (is_blank (*text))
    text++;
  return text;
}

static gboolean
is_word (char c)
{
  return g_ascii_isalnum (c) || c == '_';
}

/* Returns: the length of the id that starts @text, or 0. */
static gsize
measure_id (const char *text, gsize length)
{
  gboolean is_address = length > 2 && text[0] == '0' && text[1] == 'x';
  gsize start = is_address ? 2 : 1;
  gsize end = start;
  if (!is_address && (length == 0 || text[0] != 't'))
    return 0;
  while (end < length && (is_address ? g_ascii_isxdigit (text[end]) : g_ascii_isdigit (text[end])))
    end++;
  return end > start ? end : 0;
}

gboolean
ds_record_starts_line (const char *text, gsize length)
{
  const char *end = text + length;
  while (text < end && is_blank (*text))
    text++;
  gsize id_length = measure_id (text, end - text);
  text += id_length;
  if (id_length == 0 || text == end || *text++ != ':')
    return FALSE;
  while (text < end && (is_word (*text) || *text == ',' || is_blank (*text)))
    text++;
  return text < end && *text == '=';
}

static gboolean
parse_id (Parser *self, guint32 *id)
{
  const char *start = self->at;
  guint64 number = 0;
  if (ds_scan_skip (&self->at, "t") && ds_scan_number (&self->at, DS_MAX_ID, &number))
    {
      *id = (guint32) number;
      return TRUE;
    }
  if (!self->addresses || !g_str_has_prefix (start, "0x"))
    return ds_fail (self->error, "'%.20s' does not start with a node id such as t5", start);

  char *end = NULL;
  number = g_ascii_strtoull (start, &end, 16);
  self->at = end;
  gpointer known = NULL;
  if (!g_hash_table_lookup_extended (self->addresses, &number, NULL, &known))
    {
      known = GUINT_TO_POINTER (g_hash_table_size (self->addresses));
      g_hash_table_insert (self->addresses, g_memdup2 (&number, sizeof number), known);
    }
  *id = GPOINTER_TO_UINT (known);
  return TRUE;
}

static const char *
skip_word (const char *text)
{
  while (is_word (*text))
    text++;
  return text;
}

static DsType
peek_type (const char *text)
{
  return ds_type_parse (text, skip_word (text) - text);
}

static gboolean
parse_types (Parser *self, gboolean in_leaf)
{
  self->n_types = 0;
  while (TRUE)
    {
      const char *end = skip_word (self->at);
      DsType type = peek_type (self->at);
      if (!type)
        return ds_fail (self->error, "'%.*s' is not a type", (int) MIN (end - self->at, 60),
                        self->at);
      if (self->n_types == DS_MAX_RESULTS)
        return ds_fail (self->error, "a node can have at most %u results", DS_MAX_RESULTS);
      self->types[self->n_types++] = type;
      self->at = end;
      if (*end != ',' || (in_leaf && !peek_type (end + 1)))
        return TRUE;
      self->at = skip_blanks (end + 1);
    }
}

/* "add", "X86ISD::CALL", "lifetime.end", "%intrinsic" or "<<Unknown Node #7>>". */
static const char *
skip_name (const char *text)
{
  const char *close = g_str_has_prefix (text, "<<") ? strchr (text, '>') : NULL;
  if (close && close[1] == '>')
    return close + 2;
  if (!g_ascii_isalpha (*text) && *text != '_' && *text != '%')
    return text;
  for (text++;; text++)
    if (text[0] == ':' && text[1] == ':')
      text++;
    else if (!is_word (*text) && *text != '.')
      return text;
}

static void
parse_name (Parser *self)
{
  const char *end = skip_name (self->at);
  g_string_truncate (self->name, 0);
  g_string_append_len (self->name, self->at, end - self->at);
  self->at = end;
}

/* What people write after a node that they quote. @text is past any blanks. */
static gboolean
starts_remark (const char *text)
{
  static const char *const signs[] = { "//", "/*", "<-", "<=", "<<", "--", "->", "=>",
                                       "==", "**", "!!", "??", "^",  "(",  "←",  "⇐" };
  if (*text == ';' || *text == '#')
    return !g_str_has_prefix (text, "# D:");
  for (guint i = 0; !is_blank (*text) && !is_word (*text) && i < G_N_ELEMENTS (signs); i++)
    if (g_str_has_prefix (text, signs[i]))
      return is_blank (text[-1]);
  return FALSE;
}

static gboolean
ends_item (const char *text)
{
  return !*text || *text == ',' || starts_remark (text);
}

static gboolean
starts_reference (const char *text)
{
  gsize length = measure_id (text, strnlen (text, 32));
  text += length;
  if (length > 0 && *text == ':')
    text += 1 + strspn (text + 1, "0123456789");
  text = skip_blanks (text);
  return length > 0 && ends_item (text);
}

static gboolean
starts_leaf (const char *text)
{
  const char *end = skip_name (text);
  return end > text && end[0] == ':' && g_ascii_isalpha (end[1]);
}

/* What verbose and GPU dumps add. Only divergence is kept. */
static gboolean
is_annotation (const char *word)
{
  return g_str_has_prefix (word, "[ORD=") || g_str_has_prefix (word, "[ID=")
         || g_str_has_prefix (word, "[NoOfDbgValues") || g_str_has_prefix (word, "# D:")
         || g_str_has_prefix (word, "DbgVal(") || g_str_has_prefix (word, "[pcsections ")
         || g_str_has_prefix (word, "[mmra ");
}

/* Reads up to a comma or, for the node itself, up to its first operand. */
static gboolean
parse_detail (Parser *self, gboolean in_leaf)
{
  const char *raw_end = ds_raw_text_skip (self->name->str, self->at, in_leaf);
  g_string_truncate (self->detail, 0);
  for (; raw_end && self->at < raw_end; self->at++)
    if (*self->at == '\n' || *self->at == '\r')
      g_string_append (self->detail, *self->at == '\n' ? "\\n" : "\\r");
    else
      g_string_append_c (self->detail, *self->at);
  while (TRUE)
    {
      const char *word = skip_blanks (self->at);
      gboolean spaced = word > self->at;
      if (ends_item (word)
          || (spaced && !in_leaf && (starts_reference (word) || starts_leaf (word))))
        {
          self->at = word;
          return TRUE;
        }
      const char *end = ds_scan_to (g_str_has_prefix (word, "# D:") ? word + 2 : word, " \t,;");
      if (!end)
        return ds_fail (self->error, "a bracket or quote in '%.60s' is not matched", word);
      DsFlags flag = !in_leaf && self->detail->len == 0
                         ? ds_flag_from_name (word, skip_word (word) - word)
                         : 0;
      if (flag)
        end = skip_word (word);
      else if (!in_leaf && g_str_has_prefix (word, "# D:1"))
        flag = DS_FLAG_DIVERGENT;
      else if (!is_annotation (word))
        g_string_append_len (self->detail, word - spaced, end - word + spaced);
      self->flags |= flag;
      self->at = end;
    }
}

static const DsForm *
finish_form (Parser *self, gboolean in_leaf)
{
  if (!parse_detail (self, in_leaf))
    return NULL;
  return ds_form_parse (self->name->str, self->types, self->n_types, self->detail->str,
                        self->error);
}

static gboolean
parse_operand (Parser *self, DsOperand *operand)
{
  *operand = (DsOperand){ NULL, DS_NO_ID, 0 };
  if (starts_reference (self->at))
    {
      guint64 result = 0;
      if (!parse_id (self, &operand->id))
        return FALSE;
      if (ds_scan_skip (&self->at, ":") && !ds_scan_number (&self->at, DS_MAX_RESULTS - 1, &result))
        return ds_fail (self->error, "t%u: is not followed by the number of a result", operand->id);
      operand->result = (guint32) result;
      self->at = skip_blanks (self->at);
      return TRUE;
    }
  if (!starts_leaf (self->at))
    return ds_fail (self->error, "'%.60s' is not an operand such as t5 or Constant:i32<1>",
                    self->at);

  parse_name (self);
  self->at++;
  operand->leaf = parse_types (self, TRUE) ? finish_form (self, TRUE) : NULL;
  if (!operand->leaf)
    return FALSE;
  if (operand->leaf->op == DS_OP_ENTRY_TOKEN || operand->leaf->op == DS_OP_PLACEHOLDER)
    return ds_fail (self->error, "%s needs a line of its own", operand->leaf->name);
  if (!ds_opcode_check_count (operand->leaf->op, 0, NULL))
    operand->leaf = ds_form_get_opaque (operand->leaf, "");
  return TRUE;
}

gboolean
ds_operand_parse (const char *text, DsOperand *operand)
{
  guint64 id = 0;
  guint64 result = 0;
  if (!ds_scan_skip (&text, "t") || !ds_scan_number (&text, DS_MAX_ID, &id)
      || (ds_scan_skip (&text, ":") && !ds_scan_number (&text, DS_MAX_RESULTS - 1, &result)))
    return FALSE;
  *operand = (DsOperand){ .id = (guint32) id, .result = (guint32) result };
  return !*text;
}

static gboolean
ends_with_line_number (const char *start, const char *end)
{
  const char *digits = end;
  while (digits > start && g_ascii_isdigit (digits[-1]))
    digits--;
  return digits < end && digits > start && digits[-1] == ':';
}

/* "f.c:3:10", maybe followed by where it was inlined. The path can hold anything.
 * Returns: its length, or 0 if @text is none. */
static gsize
measure_location (const char *text)
{
  if (starts_reference (text) || (starts_leaf (text) && peek_type (skip_name (text) + 1)))
    return 0;
  const char *end = text;
  while (*end
         && !(end > text && (*end == ' ' || *end == '\t' || *end == ';')
              && (end[-1] == ']' || ends_with_line_number (text, end))
              && starts_remark (skip_blanks (end))))
    end++;
  const char *inlined = g_strstr_len (text, end - text, " @[");
  return ends_with_line_number (text, inlined ? inlined : end) ? end - text : 0;
}

static gboolean
parse_operands (Parser *self, GArray *operands, const char **location)
{
  while (*self->at && !starts_remark (self->at))
    {
      if (*self->at == ',')
        {
          self->at = skip_blanks (self->at + 1);
          gsize length = measure_location (self->at);
          if (length > 0)
            {
              *location = ds_intern_len (self->at, length);
              return TRUE;
            }
        }
      DsOperand operand;
      if (operands->len == DS_MAX_OPERANDS)
        return ds_fail (self->error, "a node can have at most %u operands", DS_MAX_OPERANDS);
      if (!parse_operand (self, &operand))
        return FALSE;
      g_array_append_val (operands, operand);
    }
  return TRUE;
}

static gboolean
expect (Parser *self, const char *sign)
{
  self->at = skip_blanks (self->at);
  if (!ds_scan_skip (&self->at, sign))
    return ds_fail (self->error, "expected '%s' before '%.30s'", sign, self->at);
  self->at = skip_blanks (self->at);
  return TRUE;
}

static DsRecord *
parse_line (Parser *self)
{
  guint32 id = 0;
  if (!parse_id (self, &id) || !expect (self, ":") || !parse_types (self, FALSE)
      || !expect (self, "="))
    return NULL;
  parse_name (self);
  if (self->name->len == 0)
    {
      ds_fail (self->error, "t%u has no opcode", id);
      return NULL;
    }

  g_autoptr (GArray) operands = g_array_sized_new (FALSE, FALSE, sizeof (DsOperand), 8);
  const char *location = NULL;
  const DsForm *form = finish_form (self, FALSE);
  if (!form || !parse_operands (self, operands, &location))
    return NULL;

  if (!ds_opcode_check_count (form->op, operands->len, NULL))
    form = ds_form_get_opaque (form, "");
  DsRecord *record = ds_record_new (id, form, operands->len);
  record->flags = self->flags;
  record->location = location;
  for (guint i = 0; i < operands->len; i++)
    record->operands[i] = g_array_index (operands, DsOperand, i);
  return record;
}

/* It is not zeroed: its types are large, and this runs for each line of a log. */
static void
start_parser (Parser *self, const char *text, GString *name, GString *detail, GError **error)
{
  self->at = text;
  self->addresses = NULL;
  self->error = error;
  self->flags = 0;
  self->name = name;
  self->detail = detail;
}

const DsForm *
ds_record_parse_head (const char *text, DsFlags *flags, GError **error)
{
  g_autoptr (GString) name = g_string_sized_new (63);
  g_autoptr (GString) detail = g_string_sized_new (127);
  Parser parser;
  start_parser (&parser, text, name, detail, error);
  if (!parse_types (&parser, FALSE) || !expect (&parser, "="))
    return NULL;
  parse_name (&parser);
  const DsForm *form = finish_form (&parser, FALSE);
  *flags = parser.flags;
  if (form && (*parser.at || name->len == 0))
    ds_fail (error, "'%.60s' is not an opcode with its details", text);
  return *parser.at || name->len == 0 ? NULL : form;
}

DsRecord *
ds_record_parse (const char *text, gsize length, GHashTable *addresses, GError **error)
{
  if (length > DS_MAX_LINE_LENGTH)
    {
      g_set_error (error, DS_ERROR, DS_ERROR_LIMIT, "the line is longer than the limit of %u bytes",
                   DS_MAX_LINE_LENGTH);
      return NULL;
    }
  g_autofree char *line = g_utf8_make_valid (text, (gssize) length);
  g_autoptr (GString) name = g_string_sized_new (63);
  g_autoptr (GString) detail = g_string_sized_new (127);
  Parser parser;
  start_parser (&parser, skip_blanks (line), name, detail, error);
  if (*parser.at == '0')
    ds_legacy_reorder (line);
  g_strchomp (line);
  parser.addresses = addresses;
  DsRecord *record = parse_line (&parser);

  /* A quotation that was cut short may end in half a character. */
  if (!record && error && *error)
    {
      g_autofree char *message = (*error)->message;
      (*error)->message = g_utf8_make_valid (message, -1);
    }
  return record;
}
