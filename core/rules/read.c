/* Reads a rule file: its definitions, and each rule's clauses and choices. */
#include "core/base/error.h"
#include "core/base/text.h"
#include "core/rules/example.h"
#include "core/rules/expand.h"
#include "core/rules/variant.h"

#define MAX_RULES 10000
#define MAX_VARIANTS 256
#define MAX_CLAUSES 200
#define MAX_FOR_LISTS 16
#define FORMAT "1"

typedef struct
{
  const DsRuleFile *file;
  DsExpander *expander;
  DsRule *rule;
  GPtrArray *namings; /* Its for and let clauses. */
  GPtrArray *body;
  GArray *variants;
  GArray *examples;
} Reading;

static void
reading_clear (Reading *self)
{
  g_ptr_array_unref (self->namings);
  g_ptr_array_unref (self->body);
  g_array_unref (self->variants);
  g_array_unref (self->examples);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Reading, reading_clear)

static gboolean
fail (const DsRuleFile *file, const DsSexp *where, const char *cause)
{
  ds_rule_file_fail (file, where->line, "%s", cause);
  return FALSE;
}

static gboolean
add_variant (Reading *self, const DsMacroScope *scope)
{
  g_autoptr (GPtrArray) clauses = g_ptr_array_sized_new (self->body->len);
  if (self->variants->len == MAX_VARIANTS)
    return ds_rule_file_fail (self->file, self->rule->line,
                              "this rule is past the limit of %u variants", MAX_VARIANTS)
           != NULL;
  for (guint i = 0; i < self->body->len; i++)
    {
      const DsSexp *clause = ds_expander_expand (self->expander, self->body->pdata[i], scope);
      if (!clause)
        return FALSE;
      g_ptr_array_add (clauses, (gpointer) clause);
    }
  DsVariant variant = { 0 };
  if (!ds_variant_compile (&variant, self->file, clauses, self->rule->line))
    return FALSE;
  g_array_append_val (self->variants, variant);
  return TRUE;
}

/* Goes through the choices of the naming clauses from @index on. A `let` is a `for` with one. */
static gboolean
add_variants (Reading *self, guint index, const DsMacroScope *scope)
{
  if (index == self->namings->len)
    return add_variant (self, scope);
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
      if (!add_variants (self, index + 1, &names[n_lists - 1]))
        return FALSE;
    }
  return TRUE;
}

static gboolean
read_functions (Reading *self, const DsSexp *clause)
{
  g_autoptr (GString) names = g_string_new (NULL);
  for (guint i = 1; i < clause->n_items; i++)
    {
      if (!clause->items[i]->word)
        return fail (self->file, clause, "write (llvm FUNCTION ...), with bare names");
      g_string_append_printf (names, "%s%s", i > 1 ? " " : "", clause->items[i]->word);
    }
  self->rule->llvm = ds_rule_store_text (self->file->store, names->str, names->len);
  return TRUE;
}

static gboolean
read_order (Reading *self, const DsSexp *clause)
{
  gint64 order = 0;
  if (clause->n_items != 2 || !clause->items[1]->word
      || !g_ascii_string_to_signed (clause->items[1]->word, 10, G_MININT, G_MAXINT, &order, NULL))
    return fail (self->file, clause, "write (order N), with a whole number");
  self->rule->order = (int) order;
  return TRUE;
}

static gboolean
is_naming (const DsSexp *clause)
{
  return strcmp (ds_sexp_head (clause), "for") == 0 || strcmp (ds_sexp_head (clause), "let") == 0;
}

static gboolean
read_clause (Reading *self, const DsSexp *clause)
{
  const DsSexp *body = ds_expander_get_body (self->expander, clause);
  if (body && is_naming (body) && !(clause = ds_expander_expand (self->expander, clause, NULL)))
    return FALSE;
  const char *head = ds_sexp_head (clause);
  if (strcmp (head, "llvm") == 0)
    return read_functions (self, clause);
  if (strcmp (head, "order") == 0)
    return read_order (self, clause);
  if (strcmp (head, "example") == 0 || strcmp (head, "refusal") == 0)
    {
      DsRuleExample example = { ds_expander_expand (self->expander, clause, NULL),
                                strcmp (head, "refusal") == 0 };
      g_array_append_val (self->examples, example);
      return example.text != NULL;
    }
  if (ds_sexp_is_call (clause, "let", 2))
    {
      const DsSexp *items[] = { clause->items[0],
                                ds_sexp_new_list (self->file, clause->line, clause->items + 1, 2) };
      clause = ds_sexp_new_list (self->file, clause->line, items, 2);
    }
  g_ptr_array_add (is_naming (clause) ? self->namings : self->body, (gpointer) clause);
  return TRUE;
}

static const char *
list_opcodes (const DsRule *rule)
{
  g_autoptr (GString) names = g_string_new (NULL);
  gboolean listed[DS_N_OPCODES] = { FALSE };
  for (guint i = 0; i < rule->n_variants; i++)
    {
      DsOpcode op = rule->variants[i].pattern->op;
      if (!listed[op])
        g_string_append_printf (names, "%s%s", i > 0 ? " " : "", ds_opcode_name (op));
      listed[op] = TRUE;
    }
  return ds_rule_store_text (rule->store, names->str, names->len);
}

static DsRule *
read_rule (const DsRuleFile *file, DsExpander *expander, const DsSexp *text)
{
  if (text->n_items < 3 || !text->items[1]->word || !text->items[2]->string)
    return ds_rule_file_fail (
        file, text->line,
        "a rule starts with its name and a sentence: (rule NAME \"What it does.\" ...)");
  if (text->n_items > MAX_CLAUSES)
    return ds_rule_file_fail (file, text->line, "this rule is past the limit of %u clauses",
                              MAX_CLAUSES);
  DsRule *rule = ds_rule_store_alloc (file->store, sizeof *rule);
  *rule = (DsRule){ .name = text->items[1]->word,
                    .summary = text->items[2]->string,
                    .llvm = "",
                    .file = file->name,
                    .line = text->line };
  g_auto (Reading) reading = { file,
                               expander,
                               rule,
                               g_ptr_array_new (),
                               g_ptr_array_new (),
                               g_array_new (FALSE, FALSE, sizeof (DsVariant)),
                               g_array_new (FALSE, FALSE, sizeof (DsRuleExample)) };
  for (guint i = 3; i < text->n_items; i++)
    if (!read_clause (&reading, text->items[i]))
      return NULL;
  if (!add_variants (&reading, 0, NULL))
    return NULL;
  rule->n_variants = reading.variants->len;
  rule->variants = ds_rule_store_copy (file->store, reading.variants->data,
                                       rule->n_variants * sizeof (DsVariant));
  rule->n_examples = reading.examples->len;
  rule->examples = ds_rule_store_copy (file->store, reading.examples->data,
                                       rule->n_examples * sizeof (DsRuleExample));
  rule->store = ds_rule_store_ref (file->store);
  rule->opcodes = list_opcodes (rule);
  return rule;
}

static gboolean
read_item (DsSexpReader *reader, DsExpander *expander, GPtrArray *rules, GHashTable *names)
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
  if (strcmp (ds_sexp_head (item), "rule") != 0)
    return fail (file, item,
                 "(rule ...) or (define ...) is expected here; is there a ')' too many above?");
  if (rules->len == MAX_RULES)
    return fail (file, item, "the file is past the limit of " G_STRINGIFY (MAX_RULES) " rules");
  DsRule *rule = read_rule (file, expander, item);
  if (!rule)
    return FALSE;
  rule->source = ds_rule_store_text (file->store, start, reader->at - start);
  g_ptr_array_add (rules, rule);
  return g_hash_table_add (names, (gpointer) rule->name)
         || fail (file, item, "an earlier rule in this file has the same name");
}

GPtrArray *
ds_rules_read (const char *name, const char *text, gsize length, GError **error)
{
  if (length > DS_TEXT_MAX_SIZE)
    {
      g_set_error (error, DS_ERROR, DS_ERROR_LIMIT, "%s:1: the file is past the limit of %u MiB",
                   name, DS_TEXT_MAX_SIZE >> 20);
      return NULL;
    }
  GError *fault = NULL;
  g_autoptr (DsRuleStore) store = ds_rule_store_new ();
  DsRuleFile file = { store, ds_rule_store_text (store, name, strlen (name)), &fault };
  g_autofree char *clean = ds_text_clean (text, length);
  g_autoptr (DsExpander) expander = ds_expander_new (&file);
  g_autoptr (GPtrArray) rules = g_ptr_array_new_with_free_func ((GDestroyNotify) ds_rule_free);
  g_autoptr (GHashTable) names = g_hash_table_new (g_str_hash, g_str_equal);
  for (DsSexpReader reader = { &file, clean, 1 }; ds_sexp_reader_seek (&reader);)
    if (!read_item (&reader, expander, rules, names))
      {
        g_propagate_error (error, fault);
        return NULL;
      }
  return g_steal_pointer (&rules);
}

void
ds_rule_free (DsRule *self)
{
  ds_rule_store_unref (self->store);
}
