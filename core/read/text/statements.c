#include "core/read/text/statements.h"

#include "core/dag/fragment.h"
#include "core/dag/raw-text.h"
#include "core/dag/record.h"

/* The end of raw text may itself be wrapped, so this much before a line is searched with it. */
#define OVERLAP 40
/* Past this, a node is not parsed again for each of its lines. */
#define MAX_REPARSED 4096

typedef enum
{
  JOIN_DONE,
  JOIN_MORE,
  JOIN_WAIT, /* The next line has not arrived. */
} Join;

/* The statement that is being put together. Its text is the reader's `joined`. */
typedef struct
{
  DsStatements *reader;
  GString *text;
  DsLine line;
  gboolean is_heading;
  gsize margin;      /* The quoting, line number or time stamp before its first line. */
  gsize piece;       /* Where its last line starts in the text. */
  gsize piece_width; /* Of that line, with its margin. */
} Joining;

void
ds_statements_init (DsStatements *self, DsSource *source, DsSpan span, DsWrapping wrapping)
{
  *self = (DsStatements){ .wrapping = wrapping, .unwraps = TRUE, .joined = g_string_new (NULL) };
  ds_lines_init (&self->lines, source, span);
}

void
ds_statements_clear (DsStatements *self)
{
  ds_lines_clear (&self->lines);
  g_string_free (self->joined, TRUE);
}

static DsStatement
classify (const Joining *self)
{
  return ds_syntax_classify (&(DsLine){ self->text->str, self->text->len });
}

static gsize
measure_margin (const DsLine *line)
{
  gsize length = ds_syntax_strip (line).text - line->text;
  while (length > 0 && (line->text[length - 1] == ' ' || line->text[length - 1] == '.'))
    length--;
  return length;
}

static gboolean
is_numbering (char c)
{
  return c == ' ' || g_ascii_isdigit (c);
}

/* Returns: @next without a margin like that of the first line, if it has one. */
static DsLine
strip_margin (const Joining *self, DsLine next)
{
  const char *first = self->text->str;
  if (self->margin == 0 || next.length < self->margin)
    return next;
  for (gsize i = 0; i < self->margin; i++)
    if (next.text[i] != first[i] && !(is_numbering (next.text[i]) && is_numbering (first[i])))
      return next;
  gsize length = self->margin;
  length += length < next.length && next.text[length] == ' ' && first[length] == ' ';
  next.text += length;
  next.length -= length;
  return next;
}

/* Whether the last line was broken with no regard for words. */
static gboolean
is_cut_in_word (const Joining *self)
{
  const DsWrapping *wrapping = &self->reader->wrapping;
  const char *piece = self->text->str + self->piece;
  return wrapping->width > 0 && self->piece_width >= wrapping->width
         && (wrapping->cuts_words || !strchr (piece + strspn (piece, " "), ' '));
}

/* Returns: what the wrapping took away between the text and @rest. */
static const char *
find_gap (const Joining *self, const DsLine *rest)
{
  gboolean is_spaced =
      g_str_has_suffix (self->text->str + self->piece, " ") || (rest->length && *rest->text == ' ');
  return is_spaced || is_cut_in_word (self) ? "" : " ";
}

static void
append (Joining *self, const char *gap, const DsLine *next, const DsLine *rest)
{
  g_string_append (self->text, gap);
  self->piece = self->text->len;
  self->piece_width = next->length;
  g_string_append_len (self->text, rest->text, (gssize) rest->length);
  self->line.span.end = next->span.end;
  self->line.is_cut = next->is_cut;
}

/* In assembly, a line that leaves room for the next word was broken by its author. */
static const char *
find_raw_gap (const Joining *self, DsRawText kind, const DsLine *rest)
{
  const DsWrapping *wrapping = &self->reader->wrapping;
  const char *space = memchr (rest->text, ' ', rest->length);
  gsize word = space ? (gsize) (space - rest->text) : rest->length;
  gsize needed = self->piece_width + (wrapping->cuts_words ? 0 : word + 1);
  gboolean is_wrap = wrapping->width > 0 && rest->length > 0
                     && (kind != DS_RAW_ASSEMBLY || needed >= wrapping->width);
  is_wrap |= kind == DS_RAW_BLOCK && rest->length > 2 && memcmp (rest->text, "0x", 2) == 0;
  return is_wrap ? find_gap (self, rest) : "\\n";
}

static DsRawText
find_open_text (const Joining *self)
{
  const char *tail = self->text->str + self->piece - MIN (self->piece, OVERLAP);
  if (!self->is_heading)
    return strchr (tail, '\'') || strstr (tail, "BasicBlock")
               ? ds_raw_text_find_open (self->text->str)
               : DS_RAW_NONE;
  const char *quote = strchr (self->text->str, '\'');
  return quote && !ds_raw_text_is_closed (DS_RAW_QUOTED, quote + 1) ? DS_RAW_QUOTED : DS_RAW_NONE;
}

/* Assembly may hold what looks like a node, but hardly a heading or another such text. */
static gboolean
rules_out_raw_text (DsRawText kind, const DsLine *line)
{
  DsStatement statement = ds_syntax_classify (line);
  if (kind == DS_RAW_ASSEMBLY)
    return statement.kind == DS_LINE_HEADING
           || (ds_statement_is_node (&statement)
               && ds_statement_has (&statement, "ExternalSymbol"));
  return statement.kind != DS_LINE_OTHER && statement.kind != DS_LINE_BLANK;
}

/* If the text is never closed, the statement stays as it was. */
static Join
join_raw_text (Joining *self, DsRawText kind)
{
  DsLines *lines = &self->reader->lines;
  Joining before = *self;
  gsize length = self->text->len;
  g_autofree char *start = g_strdup (self->text->str);
  DsSpan place = ds_lines_tell (lines);
  DsLine next;
  gboolean has_next = FALSE;
  while ((has_next = ds_lines_next (lines, &next)) && !rules_out_raw_text (kind, &next)
         && self->text->len + next.length <= DS_MAX_LINE_LENGTH)
    {
      DsLine rest = strip_margin (self, next);
      const char *gap = find_raw_gap (self, kind, &rest);
      while (*gap == '\\' && g_str_has_suffix (self->text->str + self->piece, " "))
        g_string_truncate (self->text, self->text->len - 1);
      append (self, gap, &next, &rest);
      gsize from = self->piece - MIN (self->piece, OVERLAP);
      if (ds_raw_text_is_closed (kind, self->text->str + from))
        return JOIN_MORE;
    }
  *self = before;
  g_string_overwrite (self->text, 0, start);
  g_string_truncate (self->text, length);
  ds_lines_seek (lines, place);
  return !has_next && lines->open ? JOIN_WAIT : JOIN_DONE;
}

static gboolean
is_node (const Joining *self)
{
  DsStatement statement = classify (self);
  return ds_statement_is_node (&statement) && ds_statement_parses (&statement);
}

static gboolean
is_unfinished (const Joining *self)
{
  DsStatement statement = classify (self);
  return ds_record_is_unfinished (statement.text, statement.length);
}

/* Adds @next to the node if it is the rest of it, and not prose or another of LLVM's lines. */
static gboolean
take_rest_of_node (Joining *self, const DsLine *next, const DsLine *rest)
{
  Joining before = *self;
  gsize length = self->text->len;
  const char *gap = find_gap (self, rest);
  gboolean in_word = !*gap && self->text->str[length - 1] != ' ' && *rest->text != ' ';
  gboolean is_likely = ds_record_may_go_on_with (rest->text, rest->length, in_word);
  if (!is_likely && !is_unfinished (self))
    return FALSE;
  gboolean is_needed = (is_likely && length > MAX_REPARSED) || !is_node (self);
  append (self, gap, next, rest);
  if (is_needed || (is_likely && (is_cut_in_word (self) || is_unfinished (self) || is_node (self))))
    return TRUE;
  *self = before;
  g_string_truncate (self->text, length);
  return FALSE;
}

static gboolean
take_rest (Joining *self, const DsLine *next)
{
  DsLineKind kind = ds_syntax_classify (next).kind;
  DsLine rest = strip_margin (self, *next);
  gsize indent = 0;
  while (indent < rest.length && g_ascii_isspace (rest.text[indent]))
    indent++;
  if ((kind != DS_LINE_OTHER && kind != DS_LINE_BLANK) || indent == rest.length
      || self->text->len + next->length > DS_MAX_LINE_LENGTH)
    return FALSE;
  if (!self->is_heading)
    return take_rest_of_node (self, next, &rest);
  if (strchr (self->text->str, '\'') || !(is_cut_in_word (self) || rest.text[indent] == '\''))
    return FALSE;
  append (self, find_gap (self, &rest), next, &rest);
  return TRUE;
}

/* LLVM puts a space after these signs, but for a comma in a list of types or lanes. */
static gboolean
lacks_space (const char *joint)
{
  if (joint[0] == '+' || joint[0] == '=')
    return joint[-1] == ' ' && joint[1] != ' ';
  return joint[0] == ',' && (joint[1] == '!' || joint[1] == 't' || g_ascii_isupper (joint[1]));
}

static Join
join_wrapped (Joining *self)
{
  DsStatements *reader = self->reader;
  gsize width = self->piece_width;
  gsize length = self->text->len;
  DsSpan place = ds_lines_tell (&reader->lines);
  DsLine next;
  if (!ds_lines_next (&reader->lines, &next))
    return reader->lines.open ? JOIN_WAIT : JOIN_DONE;
  if (!take_rest (self, &next))
    {
      ds_lines_seek (&reader->lines, place);
      return JOIN_DONE;
    }
  self->line.is_joined = TRUE;
  reader->saw_word_wrap |= width + 1 < reader->wrapping.width
                           || (length > 1 && lacks_space (self->text->str + length - 1));
  return JOIN_MORE;
}

/* Deep in a dump, the break can come before a node's equals sign. */
static gboolean
starts_as_node (const DsStatement *statement)
{
  if (statement->kind != DS_LINE_OTHER || (*statement->text != 't' && *statement->text != '0'))
    return FALSE;
  g_autofree char *text = g_strndup (statement->text, statement->length);
  return g_regex_match_simple ("^(t\\d*|0x[0-9a-f]*)(:( [\\w,]*)?)?$", text, G_REGEX_RAW, 0);
}

G_GNUC_NO_INLINE static gboolean
join (DsStatements *reader, DsLine *line, DsStatement *statement)
{
  Joining self = { .reader = reader,
                   .text = reader->joined,
                   .line = *line,
                   .is_heading = statement->kind == DS_LINE_HEADING,
                   .margin = measure_margin (line),
                   .piece_width = line->length };
  g_string_truncate (self.text, 0);
  g_string_append_len (self.text, line->text, (gssize) line->length);
  Join state = JOIN_MORE;
  gboolean is_hopeless = FALSE;
  gboolean is_noise = statement->kind == DS_LINE_OTHER && !starts_as_node (statement);
  while (state == JOIN_MORE)
    {
      DsRawText kind = is_hopeless ? DS_RAW_NONE : find_open_text (&self);
      state = kind ? join_raw_text (&self, kind) : JOIN_DONE;
      is_hopeless |= kind && state == JOIN_DONE;
      if (state == JOIN_DONE && reader->unwraps && !is_noise)
        state = join_wrapped (&self);
    }
  if (state == JOIN_WAIT)
    {
      ds_lines_seek (&reader->lines, line->span);
      return FALSE;
    }
  *line = self.line;
  line->text = self.text->str;
  line->length = self.text->len;
  *statement = classify (&self);
  return TRUE;
}

/* A whole branch ends in a digit or a bracket. The rare name that is broken after one is
 * not noticed until its dump or run is read. */
static gboolean
may_stop_in_name (const DsStatement *node)
{
  char last = node->text[node->length - 1];
  return !g_ascii_isdigit (last) && last != '>' && last != ']'
         && ds_statement_has (node, "BasicBlock");
}

/* This runs for every line of a log. */
static gboolean
may_go_on (const DsStatements *self, const DsLine *line, const DsStatement *statement)
{
  if (statement->kind == DS_LINE_BLANK || line->length > DS_MAX_LINE_LENGTH)
    return FALSE;
  if (statement->kind == DS_LINE_HEADING)
    return statement->text[statement->length - 1] != '\''
           || statement->text[statement->length - 2] == ' ';
  if (statement->kind == DS_LINE_OTHER && line->has_apostrophe)
    return ds_statement_has (statement, "= inlineasm");
  if (!ds_statement_is_node (statement))
    return self->wrapping.width > 0 && line->length > self->wrapping.width / 2
           && statement->text - line->text > 1 && statement->text[-2] == ' '
           && starts_as_node (statement);
  return self->unwraps || line->has_apostrophe || may_stop_in_name (statement);
}

gboolean
ds_statements_next (DsStatements *self, DsLine *line, DsStatement *statement)
{
  if (!ds_lines_next (&self->lines, line))
    return FALSE;
  *statement = ds_syntax_classify (line);
  return !may_go_on (self, line, statement) || join (self, line, statement);
}
