/* What a line of a log or of a paste says, behind any quoting, line number or time stamp. */
#pragma once

#include "core/read/text/lines.h"

typedef enum
{
  DS_LINE_OTHER,
  DS_LINE_BLANK,
  DS_LINE_FENCE,
  DS_LINE_HEADING, /* "Initial selection DAG: %bb.0 'f:entry'" */
  DS_LINE_COUNT,   /* "SelectionDAG has 9 nodes:" */
  DS_LINE_NODE,
  /* Each of the rest is a phrase and then a node. */
  DS_LINE_CANNOT_SELECT,
  DS_LINE_COMBINING,
  DS_LINE_INTO,
  DS_LINE_CREATING,
  DS_LINE_REPLACING, /* "Replacing.2" */
  DS_LINE_WITH,
  DS_LINE_WITH_CHAIN,
  DS_LINE_PROMOTING,
  DS_LINE_TO,
  DS_LINE_LEGALIZING,
  DS_LINE_LEGAL_REPLACING, /* " ... replacing:" */
  DS_LINE_LEGAL_WITH,
  DS_LINE_LEGAL_AND,
  DS_LINE_MENTION, /* It only shows the node. */
} DsLineKind;

typedef struct
{
  DsLineKind kind;
  const char *text; /* The node, the whole heading, or the digits of the count. */
  gsize length;
  char variant; /* The digit after "Replacing.". */
} DsStatement;

DsStatement ds_syntax_classify (const DsLine *line);
/* Returns: the text from its first letter on. */
DsStatement ds_syntax_strip (const DsLine *line);
gboolean ds_statement_has (const DsStatement *self, const char *words);
gboolean ds_statement_is_entry (const DsStatement *self);
/* For DS_LINE_COUNT. */
guint ds_statement_get_count (const DsStatement *self);
/* Whether its node is well-formed. */
gboolean ds_statement_parses (const DsStatement *self);
/* Returns: '+' or '-' if @line starts as in a diff, else ' '. */
char ds_syntax_get_sign (const DsLine *line);

/* With or without a phrase before it. */
static inline gboolean
ds_statement_is_node (const DsStatement *self)
{
  return self->kind >= DS_LINE_NODE;
}
