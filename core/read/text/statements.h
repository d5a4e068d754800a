/* Reads a text statement by statement. A node or a heading takes several lines if it holds raw text
 * with line breaks, or if a terminal or a mail program has wrapped it. */
#pragma once

#include "core/read/text/syntax.h"

typedef struct
{
  guint width;         /* In characters. 0 if the text is not known to be wrapped. */
  gboolean cuts_words; /* As a terminal does. Else lines are broken at spaces. */
} DsWrapping;

typedef struct
{
  DsLines lines;
  DsWrapping wrapping;
  gboolean unwraps;       /* Whether to look for wrapped lines. It is on at first. */
  gboolean saw_word_wrap; /* A line was wrapped well short of the width, or lost a space. */
  GString *joined;
} DsStatements;

void ds_statements_init (DsStatements *self, DsSource *source, DsSpan span, DsWrapping wrapping);
void ds_statements_clear (DsStatements *self);
/* @line spans all of the statement's lines. Both last until the next call. While the lines are
 * open, a statement that may yet go on is held back. */
gboolean ds_statements_next (DsStatements *self, DsLine *line, DsStatement *statement);

/* Looks at the nodes in @span, but at no more than @budget, which it lowers. */
DsWrapping ds_wrapping_measure (DsSource *source, DsSpan span, guint *budget);
/* Adds to @error, which is about @line, that it could not be put together. */
void ds_wrapping_blame (DsWrapping wrapping, const DsLine *line, GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (DsStatements, ds_statements_clear)
