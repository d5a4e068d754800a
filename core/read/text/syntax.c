#include "core/read/text/syntax.h"

#include "core/base/intern.h"
#include "core/base/text.h"
#include "core/dag/record.h"

#define HEADING_MARK " selection DAG:"
#define MAX_HEADING_START 60
#define CRASH_WINDOW (1U << 20)
#define MAX_MESSAGE_LENGTH 600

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
  const char *end = bare.text + bare.length;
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
  else if (colon && colon[-1] == ' ' && !memchr (bare.text, ' ', colon - 1 - bare.text)
           && bare.text == line->text)
    {
      /* PowerShell puts "llc : " before the first line of standard error. */
      DsStatement inner = ds_syntax_classify (&(DsLine){ colon, end - colon });
      return inner.kind >= DS_LINE_HEADING ? inner : bare;
    }
  return bare;
}

DsStatement
ds_syntax_classify (const DsLine *line)
{
  if (line->length == 0)
    return (DsStatement){ DS_LINE_BLANK, line->text };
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

static const struct
{
  const char *prefix; /* Of its opcodes, before "ISD::". */
  const char *processor;
  const char *registers[8];
} processors[] = {
  { "X86", "x86_64", { "$rax", "$eax", "$rdi", "$edi", "$xmm", "$ymm", "$eflags" } },
  { "AArch64", "aarch64", { "$w0", "$xzr", "$wzr", "$nzcv" } },
  { "RISCV", "riscv64", { "$f10_" } },
  { "PPC", "powerpc64" },
  { "AMDGPU", "amdgcn", { "$vgpr", "$sgpr", "# D:" } },
};

static const char *
name_processor (const char *prefix, gsize length, const char *expected)
{
  for (guint i = 0; i < G_N_ELEMENTS (processors); i++)
    if (strlen (processors[i].prefix) == length
        && memcmp (prefix, processors[i].prefix, length) == 0)
      return g_strcmp0 (expected, processors[i].processor) == 0
                 ? expected
                 : ds_intern (processors[i].processor);
  g_autofree char *name = g_ascii_strdown (prefix, (gssize) length);
  return ds_intern (name);
}

/* Registers are slower to look for, so they count only while nothing is @expected. */
const char *
ds_syntax_find_processor (const DsStatement *node, const char *expected)
{
  const char *end = node->text + node->length;
  const char *sign = memchr (node->text, '=', node->length);
  const char *name = sign && end - sign > 2 ? sign + 2 : end;
  const char *at = name;
  while (at < end && (is_letter (*at) || is_digit (*at)))
    at++;
  if (at - name > 3 && at < end && memcmp (at - 3, "ISD:", 4) == 0)
    return name_processor (name, at - 3 - name, expected);

  if (expected || !(memchr (name, '$', end - name) || memchr (name, '#', end - name)))
    return NULL;
  for (guint i = 0; i < G_N_ELEMENTS (processors); i++)
    for (const char *const *word = processors[i].registers; *word; word++)
      if (ds_statement_has (node, *word))
        return ds_intern (processors[i].processor);
  return NULL;
}

/* Returns: 2 for a line that gives a crash's cause, 1 for one that only tells of it, else 0. */
static guint
rate_crash (const DsStatement *line)
{
  static const char *const causes[] = { "Assertion `", "Assertion failed", "LLVM ERROR:",
                                        "error in backend:", "ERROR: AddressSanitizer" };
  static const char *const signs[] = { "UNREACHABLE executed", "PLEASE submit a bug report",
                                       "Stack dump:", "Segmentation fault", "(core dumped)" };
  for (guint i = 0; i < G_N_ELEMENTS (causes); i++)
    if (ds_statement_has (line, causes[i]))
      return 2;
  for (guint i = 0; i < G_N_ELEMENTS (signs); i++)
    if (ds_statement_has (line, signs[i]))
      return 1;
  return 0;
}

const char *
ds_syntax_find_crash (DsSource *source, DsSpan span)
{
  g_auto (DsLines) lines;
  g_autoptr (GString) message = g_string_new (NULL);
  g_autoptr (GString) before = g_string_new (NULL);
  span.start = MAX (span.start, span.end - MIN (span.end, CRASH_WINDOW));
  ds_lines_init (&lines, source, span);
  guint rate = 0;
  for (DsLine line; rate == 0 && ds_lines_next (&lines, &line);)
    {
      DsStatement bare = ds_syntax_strip (&line);
      gssize length = (gssize) MIN (line.length, MAX_MESSAGE_LENGTH);
      rate = rate_crash (&bare);
      /* llvm_unreachable() prints its cause on the line before. */
      if (rate == 1 && ds_statement_has (&bare, "UNREACHABLE") && before->len > 0)
        g_string_append_printf (message, "%s ", before->str);
      else if (rate == 1 && !ds_statement_has (&bare, "UNREACHABLE"))
        return ds_intern ("LLVM crashed, and printed no cause.");
      g_string_truncate (before, 0);
      if (rate > 0 || ds_syntax_classify (&line).kind == DS_LINE_OTHER)
        g_string_append_len (rate > 0 ? message : before, line.text, length);
    }
  g_autofree char *valid = g_utf8_make_valid (message->str, (gssize) message->len);
  return rate > 0 ? ds_intern (g_strstrip (valid)) : NULL;
}
