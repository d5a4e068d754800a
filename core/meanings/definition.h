/* Definitions of targets' nodes, in the rule language. docs/meanings.md describes it.
 *
 * Those of data/meanings are always there, and a user's files add to them. Like forms, definitions
 * never change and live as long as the process. */
#pragma once

#include "core/dag/node.h"
#include "core/rules/sexp.h"

typedef struct
{
  const char *name; /* As LLVM prints it: "X86ISD::CMOV". */
  const char *sentence;
  const char *file;
  guint line;
  const DsSexp *pattern; /* (NAME OPERAND ...) */
  const DsSexp *tests;   /* A list. */
  const DsSexp *results; /* (result VALUE ...) */
} DsDefinition;

/* A line that says what a node gives for some operands. */
typedef struct
{
  const char *file;
  const DsSexp *text;
} DsNodeExample;

/* Adds the definitions in a user's file, which are tried before all earlier ones. No other thread
 * may be asking for meanings. Returns: FALSE with @error set to "name:line: cause". */
gboolean ds_definitions_add (const char *name, const char *text, GError **error);
/* Counts the calls of ds_definitions_add(). */
guint ds_definitions_get_generation (void);

/* Returns: (transfer none) (nullable): each DsDefinition of @name, in the order to try them in. */
const GPtrArray *ds_definitions_find (const char *name);
/* These return (transfer none) every DsDefinition, and every DsNodeExample. */
const GPtrArray *ds_definitions_list (void);
const GArray *ds_definitions_list_examples (void);

/* Returns: (transfer none): a sentence on what the nodes of @form do. */
const char *ds_form_describe (const DsForm *form);
