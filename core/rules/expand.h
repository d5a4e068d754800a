/* Replaces macros, and the names that `let` and `for` give to pieces of text. */
#pragma once

#include "core/rules/sexp.h"

#define DS_RULE_MAX_ITEMS 20000
#define DS_RULE_FILE_MAX_ITEMS 2000000

typedef struct _DsScope DsMacroScope;
struct _DsScope
{
  const char *name;
  const DsSexp *text; /* Expanded already. */
  const DsMacroScope *outer;
};

typedef struct _DsExpander DsExpander;

/* Starts with the macros of data/prelude.rules. */
DsExpander *ds_expander_new (const DsRuleFile *file);
void ds_expander_free (DsExpander *self);
/* Adds the macros of another file in data/. */
void ds_expander_load (DsExpander *self, const char *resource);
/* Takes a (define ...). */
gboolean ds_expander_define (DsExpander *self, const DsSexp *definition);
/* Returns: (nullable): the text of the macro that @call names. */
const DsSexp *ds_expander_get_body (const DsExpander *self, const DsSexp *call);
/* Returns: the expanded @text, or NULL with the file's error set. */
const DsSexp *ds_expander_expand (DsExpander *self, const DsSexp *text, const DsMacroScope *scope);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DsExpander, ds_expander_free)
