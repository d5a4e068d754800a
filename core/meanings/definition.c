#include "core/meanings/definition.h"

#include "core/base/resource.h"
#include "core/meanings/builder.h"
#include "core/rules/file.h"

#define FOLDER "meanings/"
#define MAX_DEFINITIONS 10000

/* What one file holds, or all of them. */
typedef struct
{
  GPtrArray *definitions;
  GArray *examples;
  DsRuleStore *store;
} Collection;

static Collection all;
static GHashTable *by_name;
static GPtrArray *stores;
static guint generation;

static Collection
collection_new (void)
{
  return (Collection){ g_ptr_array_new (), g_array_new (FALSE, FALSE, sizeof (DsNodeExample)) };
}

static void
collection_clear (Collection *self)
{
  g_ptr_array_unref (self->definitions);
  g_array_unref (self->examples);
  g_clear_pointer (&self->store, ds_rule_store_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Collection, collection_clear)

static gboolean
read_clause (DsDefinition *self, const DsRuleFile *file, const DsSexp *clause, GPtrArray *tests)
{
  if (ds_sexp_is_call (clause, "match", 1) && *ds_sexp_head (clause->items[1]) && !self->pattern)
    self->pattern = clause->items[1];
  else if (ds_sexp_is_call (clause, "when", 1))
    g_ptr_array_add (tests, (gpointer) clause->items[1]);
  else if (strcmp (ds_sexp_head (clause), "result") == 0 && clause->n_items > 1 && !self->results)
    self->results = clause;
  else if (clause->string)
    self->sentence = clause->string;
  else
    return ds_rule_file_fail (
               file, clause->line,
               "a node has one (match (NAME OPERAND ...)) and one (result VALUE ...), "
               "and else only when, for, let and example clauses")
           != NULL;
  return TRUE;
}

static gboolean
add_variant (const DsClauses *source, GPtrArray *clauses, gpointer data)
{
  Collection *collection = data;
  const DsRuleFile *file = source->file;
  g_autoptr (GPtrArray) tests = g_ptr_array_sized_new (1);
  DsDefinition self = { .file = file->name, .line = source->line };
  for (guint i = 0; i < clauses->len; i++)
    if (!read_clause (&self, file, clauses->pdata[i], tests))
      return FALSE;
  if (!self.pattern || !self.results || !self.sentence)
    return ds_rule_file_fail (file, self.line,
                              "write (node \"What it does.\" (match ...) (result ...))")
           != NULL;
  self.name = ds_sexp_head (self.pattern);
  self.tests = ds_sexp_new_list (file, self.line, (const DsSexp *const *) tests->pdata, tests->len);
  if (ds_opcode_from_name (self.name) != DS_OP_UNKNOWN)
    return ds_rule_file_fail (file, self.line, "%s is a generic opcode, and has its meaning",
                              self.name)
           != NULL;
  if (collection->definitions->len == MAX_DEFINITIONS)
    return ds_rule_file_fail (file, self.line, "the file is past the limit of %u nodes",
                              MAX_DEFINITIONS)
           != NULL;
  g_ptr_array_add (collection->definitions, ds_rule_store_copy (file->store, &self, sizeof self));
  return ds_definition_check_words (&self, file);
}

static gboolean
read_node (const DsRuleFile *file, DsExpander *expander, const DsSexp *item, const char *source,
           gsize length, gpointer data)
{
  Collection *collection = data;
  g_auto (DsClauses) clauses = ds_clauses_start (file, expander, item->line);
  if (!collection->store)
    collection->store = ds_rule_store_ref (file->store);
  for (guint i = 1; i < item->n_items; i++)
    if (strcmp (ds_sexp_head (item->items[i]), "example") == 0)
      {
        DsNodeExample example = { file->name, ds_expander_expand (expander, item->items[i], NULL) };
        if (!example.text)
          return FALSE;
        g_array_append_val (collection->examples, example);
      }
    else if (!ds_clauses_add (&clauses, item->items[i]))
      return FALSE;
  return ds_clauses_for_each_variant (&clauses, add_variant, collection);
}

static void
put_first (const DsDefinition *definition)
{
  GPtrArray *others = g_hash_table_lookup (by_name, definition->name);
  if (!others)
    g_hash_table_insert (by_name, (gpointer) definition->name, others = g_ptr_array_new ());
  g_ptr_array_insert (others, 0, (gpointer) definition);
}

static gboolean
add_file (const char *name, const char *text, GError **error)
{
  static const DsFileKind kind = { "node", "prelude.meanings", read_node };
  g_auto (Collection) found = collection_new ();
  if (!ds_rule_file_read (name, text, strlen (text), &kind, &found, error))
    return FALSE;
  for (guint i = found.definitions->len; i-- > 0;)
    put_first (found.definitions->pdata[i]);
  g_ptr_array_extend (all.definitions, found.definitions, NULL, NULL);
  g_array_append_vals (all.examples, found.examples->data, found.examples->len);
  g_ptr_array_add (stores, g_steal_pointer (&found.store));
  return TRUE;
}

static void
load_builtin (void)
{
  static gsize loaded;
  if (!g_once_init_enter (&loaded))
    return;
  all = collection_new ();
  by_name = g_hash_table_new (g_str_hash, g_str_equal);
  stores = g_ptr_array_new ();
  g_auto (GStrv) names = ds_resource_list (FOLDER);
  for (char **name = names; *name; name++)
    {
      g_autofree char *path = g_strconcat (FOLDER, *name, NULL);
      g_autoptr (GBytes) text = ds_resource_get (path);
      GError *error = NULL;
      if (!add_file (path, g_bytes_get_data (text, NULL), &error))
        g_error ("%s", error->message);
    }
  g_once_init_leave (&loaded, 1);
}

gboolean
ds_definitions_add (const char *name, const char *text, GError **error)
{
  load_builtin ();
  generation++;
  return add_file (name, text, error);
}

guint
ds_definitions_get_generation (void)
{
  return generation;
}

const GPtrArray *
ds_definitions_find (const char *name)
{
  load_builtin ();
  return g_hash_table_lookup (by_name, name);
}

const GPtrArray *
ds_definitions_list (void)
{
  load_builtin ();
  return all.definitions;
}

const GArray *
ds_definitions_list_examples (void)
{
  load_builtin ();
  return all.examples;
}

const char *
ds_form_describe (const DsForm *form)
{
  const GPtrArray *definitions =
      form->op == DS_OP_UNKNOWN ? ds_definitions_find (form->name) : NULL;
  return definitions ? ((const DsDefinition *) definitions->pdata[0])->sentence
                     : ds_opcode_get_info (form->op)->sentence;
}
