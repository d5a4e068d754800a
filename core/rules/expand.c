#include "core/rules/expand.h"

#include "core/base/resource.h"

#define MAX_PARAMETERS 8
#define MAX_LIST_LENGTH 300
#define MAX_DEPTH (2 * DS_SEXP_MAX_DEPTH)

struct _DsExpander
{
  const DsRuleFile *file;
  GHashTable *macros[MAX_PARAMETERS + 1]; /* By their number of parameters. */
  guint64 work;
  guint depth;
  guint
      line; /* Of the outermost macro call being expanded, or 0: its text is blamed on that line. */
};

DsExpander *
ds_expander_new (const DsRuleFile *file)
{
  DsExpander *self = g_new0 (DsExpander, 1);
  self->file = file;
  for (guint i = 0; i <= MAX_PARAMETERS; i++)
    self->macros[i] = g_hash_table_new (g_str_hash, g_str_equal);
  ds_expander_load (self, "prelude.rules");
  return self;
}

void
ds_expander_load (DsExpander *self, const char *resource)
{
  g_autoptr (GBytes) prelude = ds_resource_get (resource);
  DsSexpReader reader = { self->file, g_bytes_get_data (prelude, NULL), 1 };
  while (ds_sexp_reader_seek (&reader))
    ds_expander_define (self, ds_sexp_reader_next (&reader));
}

void
ds_expander_free (DsExpander *self)
{
  for (guint i = 0; i <= MAX_PARAMETERS; i++)
    g_hash_table_unref (self->macros[i]);
  g_free (self);
}

gboolean
ds_expander_define (DsExpander *self, const DsSexp *definition)
{
  const DsSexp *call = definition->n_items == 3 ? definition->items[1] : NULL;
  gboolean valid = call && call->n_items >= 1 && call->n_items <= MAX_PARAMETERS + 1;
  for (guint i = 0; valid && i < call->n_items; i++)
    valid = call->items[i]->word != NULL;
  if (valid)
    g_hash_table_insert (self->macros[call->n_items - 1], (gpointer) ds_sexp_head (call),
                         (gpointer) definition);
  else
    ds_rule_file_fail (self->file, definition->line,
                       "write (define (NAME PARAMETER ...) TEXT), with at most %u parameters",
                       MAX_PARAMETERS);
  return valid;
}

static const DsSexp *
find_macro (const DsExpander *self, const DsSexp *const *items, guint n_items)
{
  return n_items > 0 && n_items <= MAX_PARAMETERS + 1 && items[0]->word
             ? g_hash_table_lookup (self->macros[n_items - 1], items[0]->word)
             : NULL;
}

const DsSexp *
ds_expander_get_body (const DsExpander *self, const DsSexp *call)
{
  const DsSexp *macro = find_macro (self, call->items, call->n_items);
  return macro ? macro->items[2] : NULL;
}

static const DsSexp *
expand_leaf (DsExpander *self, const DsSexp *leaf, const DsMacroScope *scope)
{
  for (; scope && leaf->word; scope = scope->outer)
    if (strcmp (scope->name, leaf->word) == 0)
      return scope->text;
  if (!self->line)
    return leaf;
  DsSexp *moved = ds_rule_store_copy (self->file->store, leaf, sizeof *leaf);
  moved->line = self->line;
  return moved;
}

static const DsSexp *
call_macro (DsExpander *self, const DsSexp *macro, const DsSexp *const *items, guint line)
{
  const DsSexp *call = macro->items[1];
  DsMacroScope parameters[MAX_PARAMETERS];
  const DsMacroScope *scope = NULL;
  for (guint i = 1; i < call->n_items; i++)
    {
      parameters[i - 1] = (DsMacroScope){ call->items[i]->word, items[i], scope };
      scope = &parameters[i - 1];
    }
  guint outer_line = self->line;
  self->line = line;
  const DsSexp *text = ds_expander_expand (self, macro->items[2], scope);
  self->line = outer_line;
  return text;
}

static const DsSexp *
expand_list (DsExpander *self, const DsSexp *list, const DsMacroScope *scope, guint line)
{
  const DsSexp *items[MAX_LIST_LENGTH];
  gboolean changed = line != list->line;
  if (list->n_items > MAX_LIST_LENGTH)
    return ds_rule_file_fail (self->file, line, "this list is past the limit of %u items",
                              MAX_LIST_LENGTH);
  for (guint i = 0; i < list->n_items; i++)
    {
      items[i] = ds_expander_expand (self, list->items[i], scope);
      if (!items[i])
        return NULL;
      changed |= items[i] != list->items[i];
    }
  const DsSexp *macro = find_macro (self, items, list->n_items);
  if (macro)
    return call_macro (self, macro, items, line);
  return changed ? ds_sexp_new_list (self->file, line, items, list->n_items) : list;
}

const DsSexp *
ds_expander_expand (DsExpander *self, const DsSexp *text, const DsMacroScope *scope)
{
  guint line = self->line ? self->line : text->line;
  if (self->depth >= MAX_DEPTH)
    return ds_rule_file_fail (self->file, line,
                              "macros are nested too deeply here; does one use itself?");
  self->depth++;
  const DsSexp *expanded =
      text->n_items > 0 ? expand_list (self, text, scope, line) : expand_leaf (self, text, scope);
  self->depth--;
  if (!expanded)
    return NULL;
  if (expanded->size > DS_RULE_MAX_ITEMS || expanded->depth > MAX_DEPTH)
    return ds_rule_file_fail (self->file, line,
                              "once expanded, this is past the limit of %u items, nested %u deep",
                              DS_RULE_MAX_ITEMS, MAX_DEPTH);
  /* A shared piece is expanded once, but compiled wherever it stands. */
  self->work += self->depth == 0 ? expanded->size : 1;
  if (self->work > DS_RULE_FILE_MAX_ITEMS)
    return ds_rule_file_fail (self->file, line,
                              "once expanded, the file is past the limit of %u items",
                              DS_RULE_FILE_MAX_ITEMS);
  return expanded;
}
