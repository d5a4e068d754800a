/* The text of a rule file as nested lists. */
#pragma once

#include "core/rules/store.h"

#define DS_SEXP_MAX_DEPTH 64

typedef struct _DsSexp DsSexp;
struct _DsSexp
{
  const char *word;   /* Set for a bare word, */
  const char *string; /* or for one in quotes. A list has neither. */
  const DsSexp *const *items;
  guint n_items;
  guint line;
  guint size; /* Itself and all within it. */
  guint depth;
};

/* What each stage of reading one file needs. */
typedef struct
{
  DsRuleStore *store;
  const char *name;
  GError **error;
} DsRuleFile;

/* Sets "name:line: cause", unless an error is set already. Returns: NULL. */
gpointer ds_rule_file_fail (const DsRuleFile *file, guint line, const char *format, ...)
    G_GNUC_PRINTF (3, 4);

const DsSexp *ds_sexp_new_list (const DsRuleFile *file, guint line, const DsSexp *const *items,
                                guint n_items);
/* Returns: the word that starts a list, or "". */
const char *ds_sexp_head (const DsSexp *self);
gboolean ds_sexp_is_word (const DsSexp *self, const char *word);
/* Whether @self is a list of @head and @n_arguments more items. */
gboolean ds_sexp_is_call (const DsSexp *self, const char *head, guint n_arguments);
gboolean ds_sexp_equal (const DsSexp *a, const DsSexp *b);

typedef struct
{
  const DsRuleFile *file;
  const char *at;
  guint line;
} DsSexpReader;

/* Passes over blanks, comments and lines of prose. Returns: whether anything is left. */
gboolean ds_sexp_reader_seek (DsSexpReader *self);
/* `x:i8` is read as (the i8 x), and (add:i8 x y) as (the i8 (add x y)).
 * Returns: the next item, or NULL with the file's error set. */
const DsSexp *ds_sexp_reader_next (DsSexpReader *self);
