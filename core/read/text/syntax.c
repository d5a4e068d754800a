#include "core/read/text/syntax.h"

#include "core/base/text.h"
#include "core/dag/record.h"

#define HEADING_MARK " selection DAG:"
#define MAX_HEADING_START 60
#define MAX_TAG_LENGTH 40

static inline gboolean
is_letter (char c)
{
  return (guint) ((c | 0x20) - 'a') < 26;
}

static inline gboolean
is_digit (char c)
{
  return (guint) (c - '0') < 10;
}

static inline gboolean
skip (DsStatement *self, const char *phrase)
{
  gsize length = strlen (phrase);
  if (self->length < length || *self->text != *phrase || memcmp (self->text, phrase, length) != 0)
    return FALSE;
  self->text += length;
  self->length -= length;
  return TRUE;
}

gboolean
ds_statement_has (const DsStatement *self, const char *words)
{
  return memmem (self->text, self->length, words, strlen (words)) != NULL;
}

gboolean
ds_statement_is_entry (const DsStatement *self)
{
  const char *sign = memchr (self->text, '=', MIN (self->length, 40));
  DsStatement rest = { .text = sign, .length = sign ? self->text + self->length - sign : 0 };
  return sign && skip (&rest, "= EntryToken");
}

guint
ds_statement_get_count (const DsStatement *self)
{
  guint number = 0;
  for (gsize i = 0; i < MIN (self->length, 9) && is_digit (self->text[i]); i++)
    number = number * 10 + (self->text[i] - '0');
  return number;
}

gboolean
ds_statement_parses (const DsStatement *self)
{
  g_autoptr (GHashTable) addresses = ds_record_new_address_table ();
  g_autoptr (DsRecord) record = ds_record_parse (self->text, self->length, addresses, NULL);
  return record != NULL;
}

char
ds_syntax_get_sign (const DsLine *line)
{
  const char *end = line->text + line->length;
  const char *at = ds_text_skip_quoting (line->text, end);
  gboolean is_signed = end - at > 1 && (*at == '+' || *at == '-');
  return is_signed && (is_letter (at[1]) || at[1] == ' ' || at[1] == '\t') ? *at : ' ';
}

/* Marks of quoting, comments and line numbers hold no letter. A time stamp has T and Z. */
DsStatement
ds_syntax_strip (const DsLine *line)
{
  const char *at = line->text;
  const char *end = at + line->length;
  while (end - at > 4 && memcmp (at, "    ", 4) == 0)
    at += 4;
  for (; at < end; at++)
    if (is_letter (*at))
      {
        gboolean after_digit = at > line->text && is_digit (at[-1]);
        if (after_digit && (*at == 'T' || *at == 'Z'))
          continue;
        at -= after_digit && *at == 'x';
        break;
      }
  while (end > at && (end[-1] == ' ' || end[-1] == '`'))
    end--;
  return (DsStatement){ DS_LINE_OTHER, at, end - at };
}

static gboolean
skip_replacing (DsStatement *self)
{
  if (!skip (self, "Replacing.") || self->length == 0)
    return FALSE;
  self->variant = *self->text++;
  self->length--;
  return TRUE;
}

static gboolean
skip_creating (DsStatement *self)
{
  const char *colon = skip (self, "Creating ") ? memchr (self->text, ':', self->length) : NULL;
  if (!colon)
    return FALSE;
  self->length -= colon + 1 - self->text;
  self->text = colon + 1;
  return TRUE;
}

/* This runs for every line of a log, hence the switch. */
static DsLineKind
skip_phrase (DsStatement *self)
{
  switch (*self->text)
    {
    case 'C':
      return skip (self, "Combining:")       ? DS_LINE_COMBINING
             : skip (self, "Cannot select:") ? DS_LINE_CANNOT_SELECT
             : skip_creating (self)          ? DS_LINE_CREATING
                                             : DS_LINE_OTHER;
    case 'L':
      return skip (self, "Legalizing:") ? DS_LINE_LEGALIZING : DS_LINE_OTHER;
    case 'W':
      return skip (self, "With:")         ? DS_LINE_WITH
             : skip (self, "With chain:") ? DS_LINE_WITH_CHAIN
                                          : DS_LINE_OTHER;
    case 'P':
      return skip (self, "Promoting ")               ? DS_LINE_PROMOTING
             : skip (self, "Propagate AND back to:") ? DS_LINE_MENTION
                                                     : DS_LINE_OTHER;
    case 'R':
      return skip_replacing (self) ? DS_LINE_REPLACING : DS_LINE_OTHER;
    case 'T':
      return skip (self, "To:") ? DS_LINE_TO : DS_LINE_OTHER;
    case 'F':
      return skip (self, "First, need to fix up:") ? DS_LINE_MENTION : DS_LINE_OTHER;
    case 'i':
      return skip (self, "into:") ? DS_LINE_INTO : DS_LINE_OTHER;
    case 'r':
      return skip (self, "replacing:") ? DS_LINE_LEGAL_REPLACING : DS_LINE_OTHER;
    case 'w':
      return skip (self, "with:") ? DS_LINE_LEGAL_WITH : DS_LINE_OTHER;
    case 'a':
      return skip (self, "and:") ? DS_LINE_LEGAL_AND : DS_LINE_OTHER;
    default:
      return DS_LINE_OTHER;
    }
}

static gboolean
starts_with_id (DsStatement *self)
{
  while (self->length > 0 && (*self->text == ' ' || *self->text == '\t'))
    self->text++, self->length--;
  return self->length > 2
         && (*self->text == 't' ? is_digit (self->text[1])
                                : *self->text == '0' && self->text[1] == 'x');
}

/* @colon: (nullable): the first of the line. */
static gboolean
is_heading (const DsStatement *self, const char *colon)
{
  gsize mark = strlen (HEADING_MARK);
  return colon && colon[-1] == 'G' && (gsize) (colon - self->text) >= mark
         && memcmp (colon + 1 - mark, HEADING_MARK, mark) == 0;
}

/* Drivers put words of their own before the error: "fatal error: error in backend: ". */
static gboolean
skip_to_cannot_select (DsStatement *self)
{
  static const char phrase[] = ": Cannot select:";
  const char *found = memmem (self->text, MIN (self->length, 100), phrase, strlen (phrase));
  if (!found)
    return FALSE;
  self->length -= found - self->text;
  self->text = found;
  return skip (self, phrase) && starts_with_id (self);
}

/* It may stand behind a line number. */
static gboolean
is_fence (const DsLine *line, const DsStatement *bare)
{
  const char *at = line->text;
  if (bare->text - at < 3 || (bare->length > 0 && bare->text[-1] != '`' && bare->text[-1] != '~'))
    return FALSE;
  while (at < bare->text && *at != '`' && *at != '~')
    at++;
  return at < bare->text && ds_text_is_fence (at, bare->text);
}

/* Up to LLVM 3.7, a node is named again under each of its users. */
static DsLineKind
classify_after_id (const DsStatement *bare)
{
  if (ds_record_starts_line (bare->text, bare->length))
    return DS_LINE_NODE;
  return ds_statement_has (bare, ": <multiple use>") ? DS_LINE_BLANK : DS_LINE_OTHER;
}

static DsStatement
classify_prose (const DsLine *line, DsStatement bare)
{
  DsStatement rest = bare;
  const char *colon = memchr (bare.text, ':', MIN (bare.length, MAX_HEADING_START));
  if (*bare.text == 'S' && skip (&rest, "SelectionDAG has "))
    return (DsStatement){ DS_LINE_COUNT, rest.text, rest.length };
  if (is_heading (&bare, colon))
    bare.kind = DS_LINE_HEADING;
  else if (is_fence (line, &bare))
    bare.kind = DS_LINE_FENCE;
  else if (colon && (*bare.text >= 'a' || colon[-1] == 'R' || colon[-1] == 'r')
           && skip_to_cannot_select (&rest))
    return (DsStatement){ DS_LINE_CANNOT_SELECT, rest.text, rest.length };
  return bare;
}

static inline DsStatement
classify_untagged (const DsLine *line)
{
  DsStatement bare = ds_syntax_strip (line);
  DsStatement rest = bare;
  if (bare.length == 0)
    bare.kind = is_fence (line, &bare) ? DS_LINE_FENCE : DS_LINE_BLANK;
  else if (line->text[0] == '@' && line->text[1] == '@') /* A hunk, with a line from before it. */
    bare.kind = DS_LINE_BLANK;
  else if (starts_with_id (&rest))
    bare.kind = classify_after_id (&bare);
  else if ((rest.kind = skip_phrase (&rest)) && starts_with_id (&rest))
    return rest;
  else
    return classify_prose (line, bare);
  return bare;
}

/* Returns: (nullable): the end of a word that another program has put before the line: "[INFO]",
 * FileCheck's "CHECK-NEXT:", or PowerShell's "llc :" before the first line of standard error. */
static const char *
skip_tag (const DsLine *line, DsStatement bare)
{
  gsize reach = MIN (bare.length, MAX_TAG_LENGTH);
  if (bare.text > line->text && bare.text[-1] == '[')
    return memchr (bare.text, ']', reach);
  if (skip (&bare, "CHECK"))
    return memchr (bare.text, ':', MIN (bare.length, MAX_TAG_LENGTH));
  const char *space =
      bare.text == line->text && *bare.text >= 'a' ? memchr (bare.text, ' ', reach - 1) : NULL;
  return space && space[1] == ':' ? space : NULL;
}

DsStatement
ds_syntax_classify (const DsLine *line)
{
  if (line->length == 0)
    return (DsStatement){ DS_LINE_BLANK, line->text };
  DsStatement statement = classify_untagged (line);
  const char *tag = statement.kind == DS_LINE_OTHER ? skip_tag (line, statement) : NULL;
  if (!tag)
    return statement;
  DsStatement inner = classify_untagged (&(DsLine){ tag, line->text + line->length - tag });
  return inner.kind == DS_LINE_OTHER ? statement : inner;
}
