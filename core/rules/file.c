#include "core/rules/file.h"

#include "core/base/error.h"
#include "core/base/text.h"

#define MAX_VARIANTS 256
#define MAX_CLAUSES 200
#define MAX_FOR_LISTS 16
#define FORMAT "1"

static gboolean
fail (const DsRuleFile *file, const DsSexp *where, const char *cause)
{
  ds_rule_file_fail (file, where->line, "%s", cause);
  return FALSE;
}

DsClauses
ds_clauses_start (const DsRuleFile *file, DsExpander *expander, guint line)
{
  return (DsClauses){ file, expander, line, g_ptr_array_new (), g_ptr_array_new () };
}

void
ds_clauses_clear (DsClauses *self)
{
  g_ptr_array_unref (self->namings);
  g_ptr_array_unref (self->body);
}

static gboolean
is_naming (const DsSexp *clause)
{
  return strcmp (ds_sexp_head (clause), "for") == 0 || strcmp (ds_sexp_head (clause), "let") == 0;
}

gboolean
ds_clauses_add (DsClauses *self, const DsSexp *clause)
{
  const DsSexp *body = ds_expander_get_body (self->expander, clause);
  if (body && is_naming (body) && !(clause = ds_expander_expand (self->expander, clause, NULL)))
    return FALSE;
  if (ds_sexp_is_call (clause, "let", 2))
    {
      const DsSexp *items[] = { clause->items[0],
                                ds_sexp_new_list (self->file, clause->line, clause->items + 1, 2) };
      clause = ds_sexp_new_list (self->file, clause->line, items, 2);
    }
  g_ptr_array_add (is_naming (clause) ? self->namings : self->body, (gpointer) clause);
  return TRUE;
}

static gboolean
add_variant (DsClauses *self, const DsMacroScope *scope, DsVariantFunc func, gpointer data)
{
  g_autoptr (GPtrArray) clauses = g_ptr_array_sized_new (self->body->len);
  if (self->n_variants++ == MAX_VARIANTS)
    return ds_rule_file_fail (self->file, self->line, "this is past the limit of %u variants",
                              MAX_VARIANTS)
           != NULL;
  for (guint i = 0; i < self->body->len; i++)
    {
      const DsSexp *clause = ds_expander_expand (self->expander, self->body->pdata[i], scope);
      if (!clause)
        return FALSE;
      g_ptr_array_add (clauses, (gpointer) clause);
    }
  return func (self, clauses, data);
}

/* Goes through the choices of the naming clauses from @index on. A `let` is a `for` with one. */
static gboolean
add_variants (DsClauses *self, guint index, const DsMacroScope *scope, DsVariantFunc func,
              gpointer data)
{
  if (index == self->namings->len)
    return add_variant (self, scope, func, data);
  const DsSexp *clause = self->namings->pdata[index];
  guint n_lists = clause->n_items - 1;
  const DsSexp *const *lists = clause->items + 1;
  gboolean valid = n_lists >= 1 && n_lists <= MAX_FOR_LISTS;
  for (guint i = 0; i < n_lists && valid; i++)
    valid = lists[i]->n_items >= 2 && lists[i]->n_items == lists[0]->n_items
            && lists[i]->items[0]->word;
  if (!valid)
    return fail (self->file, clause,
                 "write (let NAME TEXT), or (for (NAME A B ...) ...) with lists of one length");
  for (guint choice = 1; choice < lists[0]->n_items; choice++)
    {
      DsMacroScope names[MAX_FOR_LISTS];
      for (guint i = 0; i < n_lists; i++)
        {
          names[i] =
              (DsMacroScope){ ds_sexp_head (lists[i]),
                              ds_expander_expand (self->expander, lists[i]->items[choice], scope),
                              i > 0 ? &names[i - 1] : scope };
          if (!names[i].text)
            return FALSE;
        }
      if (!add_variants (self, index + 1, &names[n_lists - 1], func, data))
        return FALSE;
    }
  return TRUE;
}

gboolean
ds_clauses_for_each_variant (DsClauses *self, DsVariantFunc func, gpointer data)
{
  return add_variants (self, 0, NULL, func, data);
}

static gboolean
read_item (DsSexpReader *reader, DsExpander *expander, const DsFileKind *kind, gpointer data)
{
  const DsRuleFile *file = reader->file;
  const char *start = reader->at;
  const DsSexp *item = ds_sexp_reader_next (reader);
  if (!item)
    return FALSE;
  if (strcmp (ds_sexp_head (item), "define") == 0)
    return ds_expander_define (expander, item);
  if (ds_sexp_is_call (item, "format", 1))
    return ds_sexp_is_word (item->items[1], FORMAT)
           || fail (file, item,
                    "this dagscope reads rules of format " FORMAT "; the file needs a newer one");
  if (strcmp (ds_sexp_head (item), kind->keyword) != 0)
    return ds_rule_file_fail (
               file, item->line,
               "(%s ...) or (define ...) is expected here; is there a ')' too many above?",
               kind->keyword)
           != NULL;
  if (item->n_items > MAX_CLAUSES)
    return ds_rule_file_fail (file, item->line, "this %s is past the limit of %u clauses",
                              kind->keyword, MAX_CLAUSES)
           != NULL;
  return kind->read (file, expander, item, start, reader->at - start, data);
}

gboolean
ds_rule_file_read (const char *name, const char *text, gsize length, const DsFileKind *kind,
                   gpointer data, GError **error)
{
  if (length > DS_TEXT_MAX_SIZE)
    {
      g_set_error (error, DS_ERROR, DS_ERROR_LIMIT, "%s:1: the file is past the limit of %u MiB",
                   name, DS_TEXT_MAX_SIZE >> 20);
      return FALSE;
    }
  GError *fault = NULL;
  g_autoptr (DsRuleStore) store = ds_rule_store_new ();
  DsRuleFile file = { store, ds_rule_store_text (store, name, strlen (name)), &fault };
  g_autofree char *clean = ds_text_clean (text, length);
  g_autoptr (DsExpander) expander = ds_expander_new (&file);
  if (kind->prelude)
    ds_expander_load (expander, kind->prelude);
  for (DsSexpReader reader = { &file, clean, 1 }; ds_sexp_reader_seek (&reader);)
    if (!read_item (&reader, expander, kind, data))
      {
        g_propagate_error (error, fault);
        return FALSE;
      }
  return TRUE;
}
