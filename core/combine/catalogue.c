#include "core/combine/catalogue.h"

#include "core/base/error.h"
#include "core/base/intern.h"
#include "core/base/resource.h"
#include "core/base/text.h"
#include "core/combine/cases.h"
#include "core/combine/rule-host.h"

struct _DsCatalogue
{
  gboolean is_builtin; /* Then it is filled on first use, as many commands need no combine. */
  gsize is_filled;
  GArray *entries;
  GPtrArray *rule_files; /* The arrays that own the entries' rules. */
  GHashTable *by_name;
  GPtrArray *candidates[DS_N_OPCODES];
  DsTrials trials[DS_N_OPCODES];
};

static const DsFamily *const families[] = {
#define DS_FAMILY(identifier) &ds_##identifier##_family,
#include "core/combine/families.def"
#undef DS_FAMILY
};

static DsEntry *
get_entry (const DsCatalogue *self, guint index)
{
  return &g_array_index (self->entries, DsEntry, index);
}

static const DsCatalogue *fill (const DsCatalogue *catalogue);

static DsCatalogue *
new_catalogue (const DsCatalogue *base)
{
  DsCatalogue *self = g_atomic_rc_box_new0 (DsCatalogue);
  self->entries =
      base ? g_array_copy (fill (base)->entries) : g_array_new (FALSE, FALSE, sizeof (DsEntry));
  self->rule_files = g_ptr_array_new_with_free_func ((GDestroyNotify) g_ptr_array_unref);
  for (guint i = 0; base && i < base->rule_files->len; i++)
    g_ptr_array_add (self->rule_files, g_ptr_array_ref (base->rule_files->pdata[i]));
  self->by_name = g_hash_table_new (g_str_hash, g_str_equal);
  for (guint op = 0; op < DS_N_OPCODES; op++)
    self->candidates[op] = g_ptr_array_new ();
  return self;
}

static void
clear_catalogue (gpointer data)
{
  DsCatalogue *self = data;
  g_array_unref (self->entries);
  g_ptr_array_unref (self->rule_files);
  g_hash_table_unref (self->by_name);
  for (guint op = 0; op < DS_N_OPCODES; op++)
    {
      g_ptr_array_unref (self->candidates[op]);
      g_free ((gpointer) self->trials[op].items);
    }
}

static void
add_entry (DsCatalogue *self, DsEntry entry)
{
  DsCombine *combine = &entry.combine;
  combine->name = ds_intern (combine->name);
  combine->summary = ds_intern (combine->summary);
  combine->llvm = ds_intern (combine->llvm ? combine->llvm : "");
  combine->opcodes = ds_intern (combine->opcodes);
  entry.family = ds_intern (entry.family);
  entry.first_function =
      *combine->llvm ? ds_intern_len (combine->llvm, strcspn (combine->llvm, " ")) : NULL;
  entry.enabled = TRUE;
  g_array_append_val (self->entries, entry);
}

static gboolean
add_rules (DsCatalogue *self, const char *name, const char *family, GBytes *text, GError **error)
{
  GPtrArray *rules = (family ? ds_rules_read : ds_rule_host_read) (
      name, g_bytes_get_size (text) ? g_bytes_get_data (text, NULL) : "", g_bytes_get_size (text),
      error);
  if (!rules)
    return FALSE;
  g_ptr_array_add (self->rule_files, rules);
  for (guint i = 0; i < rules->len; i++)
    add_entry (self, (DsEntry){ .combine = ds_rule_describe (rules->pdata[i]),
                                .family = family ? family : name,
                                .rule = rules->pdata[i],
                                .is_builtin = family != NULL });
  return TRUE;
}

static int
compare_trial_order (gconstpointer left, gconstpointer right)
{
  const DsEntry *a = *(const DsEntry *const *) left;
  const DsEntry *b = *(const DsEntry *const *) right;
  if (a->combine.order != b->combine.order)
    return a->combine.order < b->combine.order ? -1 : 1;
  return a->is_builtin - b->is_builtin;
}

/* Of entries with one name the last wins, so that a user's rule can stand in for ours. */
static void
drop_overridden (DsCatalogue *self)
{
  g_autoptr (GHashTable) last = g_hash_table_new (NULL, NULL);
  for (guint i = 0; i < self->entries->len; i++)
    if (!g_hash_table_insert (last, (gpointer) get_entry (self, i)->combine.name,
                              GUINT_TO_POINTER (i))
        && get_entry (self, i)->is_builtin)
      g_critical ("two built-in combines are named %s", get_entry (self, i)->combine.name);
  guint kept = 0;
  for (guint i = 0; i < self->entries->len; i++)
    if (GPOINTER_TO_UINT (g_hash_table_lookup (last, get_entry (self, i)->combine.name)) == i)
      *get_entry (self, kept++) = *get_entry (self, i);
  g_array_set_size (self->entries, kept);
}

static DsTrials
lay_out_trials (const GPtrArray *candidates, DsOpcode op)
{
  GArray *items = g_array_new (FALSE, FALSE, sizeof (DsTrial));
  gboolean has_rules = FALSE;
  for (guint i = 0; i < candidates->len; i++)
    {
      const DsEntry *entry = candidates->pdata[i];
      has_rules |= entry->rule != NULL;
      if (!entry->rule)
        g_array_append_vals (items, &(DsTrial){ .entry = entry, .run = entry->combine.run }, 1);
      for (guint k = 0; entry->rule && k < entry->rule->n_variants; k++)
        {
          const DsVariant *variant = &entry->rule->variants[k];
          if (variant->pattern->op == op)
            g_array_append_vals (items, &(DsTrial){ variant->outline, entry, variant }, 1);
        }
    }
  guint count = items->len;
  return (DsTrials){ (gpointer) g_array_free (items, FALSE), count, has_rules };
}

static DsCatalogue *
finish (DsCatalogue *self)
{
  drop_overridden (self);
  for (guint i = 0; i < self->entries->len; i++)
    {
      DsEntry *entry = get_entry (self, i);
      g_hash_table_insert (self->by_name, (gpointer) entry->combine.name, entry);
      g_auto (GStrv) names = ds_text_split_words (entry->combine.opcodes);
      for (char **name = names; *name && entry->enabled; name++)
        {
          g_assert (ds_opcode_from_name (*name) != DS_OP_UNKNOWN);
          g_ptr_array_add (self->candidates[ds_opcode_from_name (*name)], entry);
        }
    }
  for (guint op = 0; op < DS_N_OPCODES; op++)
    {
      g_ptr_array_sort (self->candidates[op], compare_trial_order);
      self->trials[op] = lay_out_trials (self->candidates[op], op);
    }
  return self;
}

static void
add_builtin_rules (DsCatalogue *self)
{
  g_auto (GStrv) files = ds_resource_list ("rules");
  for (char **file = files; *file; file++)
    {
      g_autofree char *path = g_strconcat ("rules/", *file, NULL);
      g_autoptr (GBytes) bytes = ds_resource_get (path);
      const char *heading = g_bytes_get_data (bytes, NULL);
      heading += strspn (heading, "; ");
      g_autofree char *family = g_strndup (heading, strcspn (heading, "\n"));
      g_autoptr (GError) error = NULL;
      if (!add_rules (self, path, family, bytes, &error))
        g_critical ("%s", error->message);
    }
}

static void
add_family (DsCatalogue *self, const DsFamily *family)
{
  for (guint i = 0; i < family->n_combines; i++)
    add_entry (self, (DsEntry){ .combine = family->combines[i],
                                .family = family->title,
                                .cases = family->name,
                                .is_builtin = TRUE });
}

static const DsCatalogue *
fill (const DsCatalogue *catalogue)
{
  DsCatalogue *self = (DsCatalogue *) catalogue;
  if (self->is_builtin && g_once_init_enter (&self->is_filled))
    {
      add_builtin_rules (self);
      for (guint i = 0; i < G_N_ELEMENTS (families); i++)
        add_family (self, families[i]);
      finish (self);
      g_once_init_leave (&self->is_filled, TRUE);
    }
  return self;
}

DsCatalogue *
ds_catalogue_get_default (void)
{
  static DsCatalogue *builtin;
  if (g_once_init_enter (&builtin))
    {
      DsCatalogue *self = new_catalogue (NULL);
      self->is_builtin = TRUE;
      g_once_init_leave (&builtin, self);
    }
  return builtin;
}

DsCatalogue *
ds_catalogue_with_rules (DsCatalogue *self, const char *name, const char *text, gsize length,
                         GError **error)
{
  g_autoptr (DsCatalogue) extended = new_catalogue (self);
  g_autoptr (GBytes) bytes = g_bytes_new_static (text, length);
  return add_rules (extended, name, NULL, bytes, error) ? finish (g_steal_pointer (&extended))
                                                        : NULL;
}

DsCatalogue *
ds_catalogue_with_disabled (DsCatalogue *self, const char *const *names, GError **error)
{
  for (const char *const *name = names; name && *name; name++)
    if (!ds_catalogue_lookup (self, *name))
      {
        g_set_error (error, DS_ERROR, DS_ERROR_USAGE,
                     "no combine is named '%s'; 'dagscope rules' lists them", *name);
        return NULL;
      }
  DsCatalogue *changed = new_catalogue (self);
  for (guint i = 0; i < changed->entries->len; i++)
    get_entry (changed, i)->enabled =
        !names || !g_strv_contains (names, get_entry (changed, i)->combine.name);
  return finish (changed);
}

DsCatalogue *
ds_catalogue_ref (DsCatalogue *self)
{
  return g_atomic_rc_box_acquire (self);
}

void
ds_catalogue_unref (DsCatalogue *self)
{
  g_atomic_rc_box_release_full (self, clear_catalogue);
}

guint
ds_catalogue_get_size (const DsCatalogue *self)
{
  return fill (self)->entries->len;
}

const DsEntry *
ds_catalogue_get (const DsCatalogue *self, guint index)
{
  return get_entry (fill (self), index);
}

const DsEntry *
ds_catalogue_lookup (const DsCatalogue *self, const char *name)
{
  return g_hash_table_lookup (fill (self)->by_name, name);
}

const GPtrArray *
ds_catalogue_get_candidates (const DsCatalogue *self, DsOpcode op)
{
  return fill (self)->candidates[op];
}

DsTrials
ds_catalogue_get_trials (const DsCatalogue *self, DsOpcode op)
{
  return fill (self)->trials[op];
}

gboolean
ds_entry_starts_from (const DsEntry *entry, DsOpcode op)
{
  g_auto (GStrv) opcodes = ds_text_split_words (entry->combine.opcodes);
  return g_strv_contains ((const char *const *) opcodes, ds_opcode_name (op));
}

GArray *
ds_entry_get_examples (const DsEntry *entry)
{
  if (entry->rule)
    return ds_rule_get_dump_examples (entry->rule);
  GArray *examples = g_array_new (FALSE, FALSE, sizeof (DsExample));
  g_autoptr (GPtrArray) cases = ds_cases_load (entry->cases);
  for (guint i = 0; i < cases->len; i++)
    {
      const DsCase *one = cases->pdata[i];
      if (!one->refusal && strcmp (one->combine, entry->combine.name) == 0)
        g_array_append_val (examples, one->example);
    }
  return examples;
}
