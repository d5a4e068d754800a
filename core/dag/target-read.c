/* Reads target files: one "key: values" per line. docs/targets.md has the keys. */
#include "core/dag/target-private.h"

#include "core/base/error.h"
#include "core/base/intern.h"
#include "core/base/resource.h"
#include "core/base/text.h"
#include "core/dag/architecture.h"
#include "core/dag/scan.h"

#define FORMAT "1"

static const char *const builtin_names[] = { "x86_64", "aarch64", "riscv64", "powerpc64", NULL };

static const struct
{
  const char *key;
  DsPreferenceKind kind;
} preferences[] = {
#define DS_PREFERENCE(constant, key, kind) { key, DS_PREFERENCE_##kind },
#include "core/dag/preferences.def"
#undef DS_PREFERENCE
};

/* The keys that list types. Between @before and @after stands a type or an opcode. */
static const struct
{
  const char *before;
  const char *after; /* NULL if nothing does. */
  guint kind;
  guint about;
} type_lists[] = {
  { "legal types", NULL, FACT_LEGAL_TYPE, 0 },
  { "misaligned access allowed", NULL, FACT_MISALIGNED_ALLOWED, 0 },
  { "misaligned access fast", NULL, FACT_MISALIGNED_FAST, 0 },
  { "pre-inc load", NULL, FACT_INDEXED_LOAD, DS_INDEXING_PRE_INC },
  { "pre-inc store", NULL, FACT_INDEXED_STORE, DS_INDEXING_PRE_INC },
  { "post-inc load", NULL, FACT_INDEXED_LOAD, DS_INDEXING_POST_INC },
  { "post-inc store", NULL, FACT_INDEXED_STORE, DS_INDEXING_POST_INC },
  { "legal sign_extend_inreg from", NULL, FACT_LEGAL, DS_OP_SIGN_EXTEND_INREG },
  { "legal build_vector", NULL, FACT_LEGAL, DS_OP_BUILD_VECTOR },
  { "custom build_vector", NULL, FACT_CUSTOM, DS_OP_BUILD_VECTOR },
  { "truncate free from ", " to", FACT_TRUNCATE_FREE, 0 },
  { "zero_extend free from ", " to", FACT_ZERO_EXTEND_FREE, 0 },
  { "truncating store of ", " to", FACT_TRUNCATING_STORE, 0 },
  { "anyext load to ", " from", FACT_EXTENDING_LOAD + DS_EXTENSION_ANY, 0 },
  { "sext load to ", " from", FACT_EXTENDING_LOAD + DS_EXTENSION_SIGN, 0 },
  { "zext load to ", " from", FACT_EXTENDING_LOAD + DS_EXTENSION_ZERO, 0 },
  { "legal ", "", FACT_LEGAL, 0 },
  { "custom ", "", FACT_CUSTOM, 0 },
  { "better widened ", "", FACT_BETTER_WIDENED, 0 },
};

gboolean
ds_preference_from_key (const char *key, DsPreference *preference, DsPreferenceKind *kind)
{
  for (guint i = 0; i < DS_N_PREFERENCES; i++)
    if (strcmp (key, preferences[i].key) == 0)
      {
        *preference = (DsPreference) i;
        *kind = preferences[i].kind;
        return TRUE;
      }
  return FALSE;
}

static guint
hash_fact (gconstpointer data)
{
  const Fact *fact = data;
  return (guint) ((fact->about * 31 + fact->kind) * G_GUINT64_CONSTANT (0x9e3779b97f4a7c15) >> 32);
}

static gboolean
equal_facts (gconstpointer left, gconstpointer right)
{
  const Fact *a = left;
  const Fact *b = right;
  return a->kind == b->kind && a->about == b->about;
}

static gboolean
read_type (const char *text, DsType *type, GError **error)
{
  *type = ds_type_parse (text, strlen (text));
  return *type != DS_TYPE_NONE || ds_fail (error, "'%s' is not a type", text);
}

static gboolean
read_types (DsTarget *self, Fact list, char **words, GError **error)
{
  DsType *types = g_new0 (DsType, g_strv_length (words) + 1);
  g_hash_table_replace (self->facts, g_memdup2 (&list, sizeof list), types);
  for (; *words; words++)
    if (!read_type (*words, types++, error))
      return FALSE;
  return TRUE;
}

static gboolean
find_type_list (const char *key, Fact *list)
{
  for (guint i = 0; i < G_N_ELEMENTS (type_lists); i++)
    {
      const char *rest = key;
      const char *after = type_lists[i].after;
      *list = (Fact){ type_lists[i].kind, type_lists[i].about };
      if (!ds_scan_skip (&rest, type_lists[i].before)
          || (after ? !g_str_has_suffix (rest, after) : *rest))
        continue;
      if (after)
        list->about = *after ? ds_type_parse (rest, strlen (rest) - strlen (after))
                             : ds_opcode_from_name (rest);
      return !after || list->about != 0;
    }
  return FALSE;
}

static gboolean
read_integer (const char *text, gsize length, DsSignedWord *number)
{
  DsWord word = 0;
  if (!ds_word_parse (text, length, DS_WORD_BITS, &word))
    return FALSE;
  *number = (DsSignedWord) word;
  return TRUE;
}

static gboolean
read_range (const char *text, Range *range)
{
  const char *slash = strchrnul (text, '/');
  const char *dots = g_strstr_len (text, slash - text, "..");
  const char *high = dots ? dots + 2 : text;
  range->step = 1;
  return read_integer (text, (dots ? dots : slash) - text, &range->low)
         && read_integer (high, slash - high, &range->high)
         && (!*slash || read_integer (slash + 1, strlen (slash + 1), &range->step))
         && range->step > 0;
}

static gboolean
read_ranges (Preference *preference, char **words, GError **error)
{
  g_clear_pointer (&preference->ranges, g_array_unref);
  preference->ranges = g_array_new (FALSE, FALSE, sizeof (Range));
  for (; *words; words++)
    {
      Range range;
      if (!read_range (*words, &range))
        return ds_fail (error, "'%s' is not a range such as -8..7 or 0..64/4", *words);
      g_array_append_val (preference->ranges, range);
    }
  return TRUE;
}

/* @choices ends in NULL. Returns: the index of @value in it, or -1 with @error set. */
static int
read_choice (const char *value, const char *const *choices, GError **error)
{
  for (int i = 0; choices[i]; i++)
    if (strcmp (value, choices[i]) == 0)
      return i;
  g_autofree char *list = g_strjoinv ("', '", (char **) choices);
  ds_fail (error, "'%s' is not one of '%s'", value, list);
  return -1;
}

static gboolean
read_preference (DsTarget *self, DsPreference which, const char *value, char **words,
                 GError **error)
{
  Preference *preference = &self->preferences[which];
  switch (preferences[which].kind)
    {
    case DS_PREFERENCE_FLAG:
      preference->number = read_choice (value, (const char *const[]){ "no", "yes", NULL }, error);
      return preference->number >= 0;
    case DS_PREFERENCE_NUMBER:
      return g_ascii_string_to_signed (value, 10, G_MININT64, G_MAXINT64, &preference->number,
                                       error);
    case DS_PREFERENCE_TYPES:
      return read_types (self, (Fact){ FACT_PREFERENCE, which }, words, error);
    case DS_PREFERENCE_RANGES:
      return read_ranges (preference, words, error);
    default:
      g_strfreev (preference->words);
      preference->words = g_strdupv (words);
      return TRUE;
    }
}

static gboolean
read_booleans (const char *value, DsBooleans *booleans, GError **error)
{
  int choice = read_choice (
      value, (const char *const[]){ "low bit only", "0 or 1", "0 or -1", NULL }, error);
  *booleans = (DsBooleans) MAX (choice, 0);
  return choice >= 0;
}

static gboolean
read_integer_type (const char *value, DsType *type, GError **error)
{
  return read_type (value, type, error)
         && ((ds_type_is_scalar_integer (*type) && ds_type_bits (*type) <= 64)
             || ds_fail (error, "%s is not a scalar integer of at most 64 bits", value));
}

static gboolean
read_name (const char *value, const char **name)
{
  *name = ds_intern (value);
  return TRUE;
}

static gboolean read_text (DsTarget *self, const char *name, const char *text, GError **error);

static gboolean
read_builtin (DsTarget *self, const char *name, GError **error)
{
  if (read_choice (name, builtin_names, error) < 0)
    return FALSE;
  g_autofree char *path = g_strdup_printf ("targets/%s.target", name);
  g_autoptr (GBytes) bytes = ds_resource_get (path);
  return read_text (self, path, g_bytes_get_data (bytes, NULL), error);
}

static gboolean
read_fact (DsTarget *self, const char *key, const char *value, GError **error)
{
  if (strcmp (key, "format") == 0)
    return strcmp (value, FORMAT) == 0
           || ds_fail (error, "this dagscope reads target files of format " FORMAT ", not %s",
                       value);
  if (strcmp (key, "based on") == 0)
    return read_builtin (self, self->base = ds_intern (value), error);
  if (strcmp (key, "triple") == 0)
    return read_name (value, &self->triple);
  if (strcmp (key, "cpu") == 0)
    return read_name (value, &self->cpu);
  if (strcmp (key, "features") == 0)
    return read_name (value, &self->features);
  if (strcmp (key, "byte order") == 0)
    {
      self->big_endian = read_choice (value, (const char *const[]){ "little", "big", NULL }, error);
      return self->big_endian >= 0;
    }
  if (strcmp (key, "scalar booleans") == 0)
    return read_booleans (value, &self->scalar_booleans, error);
  if (strcmp (key, "vector booleans") == 0)
    return read_booleans (value, &self->vector_booleans, error);
  if (strcmp (key, "shift amount type") == 0)
    return read_integer_type (value, &self->shift_type, error);
  if (strcmp (key, "setcc result type") == 0)
    return read_integer_type (value, &self->setcc_type, error);

  g_auto (GStrv) words = ds_text_split_words (value);
  DsPreference preference;
  DsPreferenceKind kind;
  Fact list;
  if (ds_preference_from_key (key, &preference, &kind))
    return read_preference (self, preference, value, words, error);
  if (find_type_list (key, &list))
    return read_types (self, list, words, error);
  return ds_fail (error, "'%s' is not a key of a target file", key);
}

static gboolean
read_text (DsTarget *self, const char *name, const char *text, GError **error)
{
  g_auto (GStrv) lines = g_strsplit (text, "\n", -1);
  for (guint i = 0; lines[i]; i++)
    {
      *strchrnul (lines[i], '#') = '\0';
      char *key = g_strstrip (lines[i]);
      char *colon = strchr (key, ':');
      if (!*key)
        continue;
      if (!colon)
        return ds_fail_at (error, name, i + 1, "expected 'key: values'");
      *colon = '\0';
      if (!read_fact (self, g_strchomp (key), g_strchug (colon + 1), error))
        return ds_error_locate (error, name, i + 1);
    }
  return TRUE;
}

static DsTarget *
new_target (const char *name)
{
  DsTarget *self = g_new0 (DsTarget, 1);
  self->name = ds_intern (name);
  self->triple = "";
  self->cpu = "";
  self->features = "";
  self->scalar_booleans = DS_BOOLEANS_ZERO_OR_ONE;
  self->shift_type = DS_TYPE_I32;
  self->setcc_type = DS_TYPE_I1;
  self->facts = g_hash_table_new_full (hash_fact, equal_facts, g_free, g_free);
  return self;
}

static void
free_target (DsTarget *self)
{
  for (guint i = 0; i < DS_N_PREFERENCES; i++)
    {
      g_clear_pointer (&self->preferences[i].ranges, g_array_unref);
      g_strfreev (self->preferences[i].words);
    }
  g_hash_table_unref (self->facts);
  g_free (self);
}

const char *const *
ds_target_list (void)
{
  return builtin_names;
}

const DsTarget *
ds_target_get (const char *name)
{
  static DsTarget *builtins[G_N_ELEMENTS (builtin_names)];
  int index = name ? read_choice (name, builtin_names, NULL) : -1;
  if (index < 0)
    return NULL;
  if (g_once_init_enter (&builtins[index]))
    {
      DsTarget *self = new_target (name);
      g_autoptr (GError) error = NULL;
      if (!read_builtin (self, name, &error))
        g_error ("%s", error->message);
      g_once_init_leave (&builtins[index], self);
    }
  return builtins[index];
}

const DsTarget *
ds_target_parse (const char *name, const char *text, GError **error)
{
  /* Traces point at their target and outlive whoever read it, so these are kept. */
  static GSList *kept;
  static GMutex lock;

  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&lock);
  for (const GSList *link = kept; link; link = link->next)
    if (strcmp (ds_target_get_name (link->data), name) == 0
        && strcmp (ds_target_get_text (link->data), text) == 0)
      return link->data;

  g_autofree char *clean = ds_text_clean (text, strlen (text));
  DsTarget *self = new_target (name);
  if (!read_text (self, name, clean, error)
      || (g_hash_table_size (self->facts) == 0
          && !ds_fail_at (error, name, 1, "a target needs 'legal types:' or 'based on:'")))
    {
      free_target (self);
      return NULL;
    }
  self->text = ds_intern (text);
  kept = g_slist_prepend (kept, self);
  return self;
}

const DsTarget *
ds_target_load (const char *name_or_path, GError **error)
{
  const DsTarget *builtin = ds_target_get (name_or_path);
  if (builtin)
    return builtin;
  if (!g_file_test (name_or_path, G_FILE_TEST_EXISTS)
      || g_file_test (name_or_path, G_FILE_TEST_IS_DIR))
    {
      const DsTarget *derived =
          g_str_has_suffix (name_or_path, ".target") ? NULL : ds_target_for_triple (name_or_path);
      if (derived)
        return derived;
      g_autofree char *names = g_strjoinv (", ", (char **) builtin_names);
      g_set_error (error, DS_ERROR, DS_ERROR_USAGE,
                   "%s: no such target, triple or file; the built-in targets are %s", name_or_path,
                   names);
      return NULL;
    }
  g_autofree char *text = ds_text_load (name_or_path, error);
  return text ? ds_target_parse (name_or_path, text, error) : NULL;
}
