/* Reads a rule file: its definitions, and each rule's clauses and choices. */
#include "core/rules/example.h"
#include "core/rules/file.h"
#include "core/rules/variant.h"

#define MAX_RULES 10000

typedef struct
{
  const DsRuleFile *file;
  DsExpander *expander;
  DsRule *rule;
  DsClauses clauses;
  GArray *variants;
  GArray *examples;
} Reading;

static void
reading_clear (Reading *self)
{
  ds_clauses_clear (&self->clauses);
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
add_variant (const DsClauses *source, GPtrArray *clauses, gpointer variants)
{
  DsVariant variant = { 0 };
  if (!ds_variant_compile (&variant, source->file, clauses, source->line))
    return FALSE;
  g_array_append_val (variants, variant);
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
read_clause (Reading *self, const DsSexp *clause)
{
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
  return ds_clauses_add (&self->clauses, clause);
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
  DsRule *rule = ds_rule_store_alloc (file->store, sizeof *rule);
  *rule = (DsRule){ .name = text->items[1]->word,
                    .summary = text->items[2]->string,
                    .llvm = "",
                    .file = file->name,
                    .line = text->line };
  g_auto (Reading) reading = { file,
                               expander,
                               rule,
                               ds_clauses_start (file, expander, text->line),
                               g_array_new (FALSE, FALSE, sizeof (DsVariant)),
                               g_array_new (FALSE, FALSE, sizeof (DsRuleExample)) };
  for (guint i = 3; i < text->n_items; i++)
    if (!read_clause (&reading, text->items[i]))
      return NULL;
  if (!ds_clauses_for_each_variant (&reading.clauses, add_variant, reading.variants))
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

typedef struct
{
  GPtrArray *rules;
  GHashTable *names;
} Collection;

static gboolean
add_rule (const DsRuleFile *file, DsExpander *expander, const DsSexp *item, const char *source,
          gsize length, gpointer data)
{
  Collection *collection = data;
  if (collection->rules->len == MAX_RULES)
    return fail (file, item, "the file is past the limit of " G_STRINGIFY (MAX_RULES) " rules");
  DsRule *rule = read_rule (file, expander, item);
  if (!rule)
    return FALSE;
  rule->source = ds_rule_store_text (file->store, source, length);
  g_ptr_array_add (collection->rules, rule);
  return g_hash_table_add (collection->names, (gpointer) rule->name)
         || fail (file, item, "an earlier rule in this file has the same name");
}

GPtrArray *
ds_rules_read (const char *name, const char *text, gsize length, GError **error)
{
  static const DsFileKind kind = { .keyword = "rule", .read = add_rule };
  g_autoptr (GPtrArray) rules = g_ptr_array_new_with_free_func ((GDestroyNotify) ds_rule_free);
  g_autoptr (GHashTable) names = g_hash_table_new (g_str_hash, g_str_equal);
  return ds_rule_file_read (name, text, length, &kind, &(Collection){ rules, names }, error)
             ? g_steal_pointer (&rules)
             : NULL;
}

void
ds_rule_free (DsRule *self)
{
  ds_rule_store_unref (self->store);
}
