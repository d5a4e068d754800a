/* What all files in the rule language share: macros, the format, and `for` and `let`. */
#pragma once

#include "core/rules/expand.h"

/* Takes one @item, whose text is the @length bytes at @source. Returns: FALSE with the file's error
 * set. */
typedef gboolean (*DsItemFunc) (const DsRuleFile *file, DsExpander *expander, const DsSexp *item,
                                const char *source, gsize length, gpointer data);
typedef struct
{
  const char *keyword; /* What its items start with. */
  const char *prelude; /* A resource with further macros, or NULL. */
  DsItemFunc read;
} DsFileKind;

/* Reads a file as a user may have saved or pasted it.
 * Returns: FALSE with @error set to "name:line: cause". */
gboolean ds_rule_file_read (const char *name, const char *text, gsize length,
                            const DsFileKind *kind, gpointer data, GError **error);

/* The clauses of one item, of which each choice of its `for`s makes a variant. */
typedef struct
{
  const DsRuleFile *file;
  DsExpander *expander;
  guint line;
  GPtrArray *namings; /* Its for and let clauses. */
  GPtrArray *body;
  guint n_variants;
} DsClauses;

DsClauses ds_clauses_start (const DsRuleFile *file, DsExpander *expander, guint line);
void ds_clauses_clear (DsClauses *self);
gboolean ds_clauses_add (DsClauses *self, const DsSexp *clause);

/* @clauses are expanded, and have no `for` or `let`. Returns: FALSE with the file's error set. */
typedef gboolean (*DsVariantFunc) (const DsClauses *source, GPtrArray *clauses, gpointer data);
gboolean ds_clauses_for_each_variant (DsClauses *self, DsVariantFunc func, gpointer data);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (DsClauses, ds_clauses_clear)
