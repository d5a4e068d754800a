/* Tells whether and how a text was wrapped, by trying to read its start each way. */
#include "core/read/text/statements.h"

#define MIN_WIDTH 32
#define ROUND_WIDTH 20

typedef struct
{
  guint width;     /* Of the longest line of a node. */
  guint n_longest; /* How many are that long. */
  gboolean has_trailer;
  guint64 end;
} Survey;

typedef struct
{
  guint n_joined; /* Into a node. */
  guint n_broken;
  gboolean saw_word_wrap;
  gboolean adds_digits; /* So what was joined is no mere word. */
} Trial;

static guint
count_characters (const DsLine *line)
{
  guint count = 0;
  for (gsize i = 0; i < line->length; i++)
    count += (line->text[i] & 0xc0) != 0x80;
  return count;
}

static Survey
survey (DsSource *source, DsSpan span, guint *budget)
{
  g_auto (DsLines) lines;
  Survey found = { .end = span.start };
  gboolean after_node = FALSE;
  ds_lines_init (&lines, source, span);
  lines.open = span.end < ds_source_get_size (source) || !ds_source_is_whole (source);
  for (DsLine line; *budget > 0 && ds_lines_next (&lines, &line);)
    {
      DsStatement statement = ds_syntax_classify (&line);
      found.has_trailer |= after_node && line.length > 0
                           && (statement.kind == DS_LINE_OTHER || statement.kind == DS_LINE_BLANK);
      after_node = ds_statement_is_node (&statement);
      if (!after_node)
        {
          found.end = line.span.end;
          continue;
        }
      guint width = line.length >= found.width ? count_characters (&line) : 0;
      found.n_longest = width > found.width ? 1 : found.n_longest + (width == found.width);
      found.width = MAX (found.width, width);
      --*budget;
    }
  return found;
}

static Trial
try_wrapping (DsSource *source, DsSpan span, DsWrapping wrapping)
{
  g_auto (DsStatements) statements;
  Trial trial = { 0 };
  DsStatement statement;
  ds_statements_init (&statements, source, span, wrapping);
  for (DsLine line; ds_statements_next (&statements, &line, &statement);)
    {
      if (!ds_statement_is_node (&statement) || (!line.is_joined && line.length < wrapping.width))
        continue;
      gboolean parses = ds_statement_parses (&statement);
      trial.n_joined += parses && line.is_joined;
      trial.n_broken += !parses;
      for (gsize i = wrapping.width; line.is_joined && i < line.length; i++)
        trial.adds_digits |= g_ascii_isdigit (line.text[i]);
    }
  trial.saw_word_wrap = statements.saw_word_wrap;
  return trial;
}

DsWrapping
ds_wrapping_measure (DsSource *source, DsSpan span, guint *budget)
{
  Survey found = survey (source, span, budget);
  DsWrapping by_column = { .width = found.width, .cuts_words = TRUE };
  DsWrapping by_word = { .width = found.width };
  if (!found.has_trailer || found.width < MIN_WIDTH)
    return (DsWrapping){ 0 };
  span.end = found.end;
  Trial column = try_wrapping (source, span, by_column);
  if (column.n_joined + column.n_broken == 0)
    return (DsWrapping){ 0 };
  Trial word = try_wrapping (source, span, by_word);

  /* "Thanks" after a dump's longest line would also fit as the rest of a register's name. */
  gboolean is_plausible =
      found.n_longest > 1 || found.width % ROUND_WIDTH == 0 || column.adds_digits;
  if (column.n_joined > 0
      && (column.n_broken < word.n_broken
          || (column.n_broken == word.n_broken && !column.saw_word_wrap && is_plausible)))
    return by_column;
  return word.n_joined > 0 ? by_word : (DsWrapping){ 0 };
}

void
ds_wrapping_blame (DsWrapping wrapping, const DsLine *line, GError **error)
{
  if (!error || (wrapping.width == 0 && !line->is_joined))
    return;
  g_autofree char *cause = (*error)->message;
  (*error)->message = g_strconcat (
      cause, ". The lines are wrapped, and these do not join; save the text without wrapping",
      NULL);
}
