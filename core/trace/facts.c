#include "core/trace/facts.h"

#include "core/base/error.h"
#include "core/base/intern.h"

typedef struct
{
  guint64 first_size;
  guint64 second_size;
} Answer;

struct _DsFacts
{
  GString *text;
  DsFactKinds known;
  const char *triple;
  DsArchitecture architecture;
  guint release;
  DsFlags fast_math;
  GHashTable *objects;
  GHashTable *bits;
  GHashTable *answers; /* From "POINTER\tPOINTER" to an array of Answer. */
};

static const struct
{
  const char *name;
  DsFactKinds kind;
} kind_names[] = {
  { "floats", DS_FACT_FLOATS },       { "flags", DS_FACT_FLAGS }, { "objects", DS_FACT_OBJECTS },
  { "fast-math", DS_FACT_FAST_MATH }, { "bits", DS_FACT_BITS },   { "aliases", DS_FACT_ALIASES },
};

static const char *const boolean_names[] = {
  [DS_BOOLEANS_LOW_BIT] = "low-bit",
  [DS_BOOLEANS_ZERO_OR_ONE] = "one",
  [DS_BOOLEANS_ZERO_OR_ALL_ONES] = "all-ones",
};

static void
free_object (gpointer data)
{
  DsObjectFact *object = data;
  g_clear_pointer (&object->bytes, g_array_unref);
  g_free (object);
}

DsFacts *
ds_facts_new_hidden (void)
{
  DsFacts *self = g_atomic_rc_box_new0 (DsFacts);
  self->text = g_string_new (NULL);
  self->architecture = (DsArchitecture){ .name = "", .family = "" };
  self->objects = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, free_object);
  self->bits = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  self->answers =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_array_unref);
  return self;
}

DsFacts *
ds_facts_ref (DsFacts *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_facts (gpointer data)
{
  DsFacts *self = data;
  g_string_free (self->text, TRUE);
  g_hash_table_unref (self->objects);
  g_hash_table_unref (self->bits);
  g_hash_table_unref (self->answers);
}

void
ds_facts_unref (DsFacts *self)
{
  g_atomic_rc_box_release_full (self, clear_facts);
}

static gboolean
parse_word (const char *field, DsWord *word)
{
  return ds_word_parse (field, strlen (field), DS_WORD_BITS, word);
}

static gboolean
parse_number (const char *field, guint64 limit, guint64 *number)
{
  DsWord word = 0;
  gboolean fits = parse_word (field, &word) && word <= limit;
  *number = (guint64) word;
  return fits;
}

static gboolean
read_known (DsFacts *self, char **fields)
{
  for (; *fields; fields++)
    {
      guint i = 0;
      while (i < G_N_ELEMENTS (kind_names) && strcmp (kind_names[i].name, *fields) != 0)
        i++;
      if (i == G_N_ELEMENTS (kind_names))
        return FALSE;
      self->known |= kind_names[i].kind;
    }
  return TRUE;
}

static gboolean
read_triple (DsFacts *self, char **fields)
{
  const DsArchitecture *architecture = ds_architecture_find (fields[0]);
  self->triple = ds_intern (fields[0]);
  if (architecture)
    {
      self->architecture = *architecture;
      self->known |= DS_FACTS_OF_TARGET;
    }
  return TRUE;
}

static DsFactKinds
find_shared_kinds (const DsArchitecture *a, const DsArchitecture *b)
{
  gboolean has_same_booleans = a->scalar_booleans == b->scalar_booleans
                               && a->float_booleans == b->float_booleans
                               && a->vector_booleans == b->vector_booleans;
  return (a->is_big_endian == b->is_big_endian ? DS_FACT_BYTE_ORDER : 0)
         | (a->pointer_bits == b->pointer_bits ? DS_FACT_POINTER_WIDTH : 0)
         | (has_same_booleans ? DS_FACT_BOOLEANS : 0);
}

static gboolean
read_family (DsFacts *self, char **fields)
{
  gsize n_all;
  const DsArchitecture *all = ds_architecture_list (&n_all);
  const DsArchitecture *first = NULL;
  DsFactKinds shared = DS_FACTS_OF_TARGET;
  for (gsize i = 0; i < n_all; i++)
    if (strcmp (all[i].family, fields[0]) == 0 && !all[i].is_rare)
      {
        first = first ? first : &all[i];
        shared &= find_shared_kinds (first, &all[i]);
      }
  self->architecture = first ? *first : (DsArchitecture){ .family = ds_intern (fields[0]) };
  self->architecture.name = "";
  self->known = (self->known & ~DS_FACTS_OF_TARGET) | (first ? shared : 0);
  return TRUE;
}

static gboolean
read_byte_order (DsFacts *self, char **fields)
{
  self->architecture.is_big_endian = strcmp (fields[0], "big") == 0;
  self->known |= DS_FACT_BYTE_ORDER;
  return self->architecture.is_big_endian || strcmp (fields[0], "little") == 0;
}

static gboolean
read_pointer_bits (DsFacts *self, char **fields)
{
  guint64 bits;
  if (!parse_number (fields[0], DS_WORD_BITS, &bits) || bits == 0)
    return FALSE;
  self->architecture.pointer_bits = (guint) bits;
  self->known |= DS_FACT_POINTER_WIDTH;
  return TRUE;
}

static gboolean
parse_booleans (const char *field, DsBooleans *booleans)
{
  for (guint i = 0; i < G_N_ELEMENTS (boolean_names); i++)
    if (strcmp (boolean_names[i], field) == 0)
      {
        *booleans = (DsBooleans) i;
        return TRUE;
      }
  return FALSE;
}

static gboolean
read_booleans (DsFacts *self, char **fields)
{
  self->known |= DS_FACT_BOOLEANS;
  return parse_booleans (fields[0], &self->architecture.scalar_booleans)
         && parse_booleans (fields[1], &self->architecture.float_booleans)
         && parse_booleans (fields[2], &self->architecture.vector_booleans);
}

static gboolean
read_release (DsFacts *self, char **fields)
{
  guint64 release;
  if (!parse_number (fields[0], G_MAXUINT, &release))
    return FALSE;
  self->release = (guint) release;
  return TRUE;
}

static gboolean
read_fast_math (DsFacts *self, char **fields)
{
  self->fast_math = 0;
  for (; *fields; fields++)
    {
      DsFlags flag = ds_flag_from_name (*fields, strlen (*fields)) & DS_FLAGS_FAST_MATH;
      if (!flag)
        return FALSE;
      self->fast_math |= flag;
    }
  return TRUE;
}

static DsObjectFact *
ensure_object (DsFacts *self, const char *name)
{
  DsObjectFact *object = g_hash_table_lookup (self->objects, name);
  if (object)
    return object;
  object = g_new (DsObjectFact, 1);
  *object = (DsObjectFact){ .align = 1 };
  g_hash_table_insert (self->objects, g_strdup (name), object);
  return object;
}

static gboolean
read_object (DsFacts *self, char **fields)
{
  guint64 size, align;
  DsWord offset = 0;
  if (!parse_number (fields[1], G_MAXUINT64, &size)
      || !parse_number (fields[2], G_MAXUINT64, &align) || !ds_word_is_power_of_2 (align)
      || (fields[3] && !parse_word (fields[3], &offset)))
    return FALSE;
  DsObjectFact *object = ensure_object (self, fields[0]);
  object->size = size;
  object->align = align;
  object->is_fixed = fields[3] != NULL;
  object->offset = (gint64) offset;
  return TRUE;
}

static gboolean
read_constant (DsFacts *self, char **fields)
{
  g_autoptr (GArray) bytes = g_array_new (FALSE, FALSE, sizeof (gint16));
  for (const char *digits = fields[1] ? fields[1] : ""; *digits; digits += 2)
    {
      gint16 byte = -1;
      if (g_ascii_isxdigit (digits[0]) && g_ascii_isxdigit (digits[1]))
        byte = (gint16) (16 * g_ascii_xdigit_value (digits[0]) + g_ascii_xdigit_value (digits[1]));
      else if (!g_str_has_prefix (digits, "--"))
        return FALSE;
      g_array_append_val (bytes, byte);
    }
  DsObjectFact *object = ensure_object (self, fields[0]);
  g_clear_pointer (&object->bytes, g_array_unref);
  object->is_constant = TRUE;
  object->bytes = bytes->len > 0 ? g_steal_pointer (&bytes) : NULL;
  return TRUE;
}

static gboolean
read_bits (DsFacts *self, char **fields)
{
  DsBitsFact bits;
  guint64 sign_bits;
  if (!parse_word (fields[1], &bits.zeros) || !parse_word (fields[2], &bits.ones)
      || !parse_number (fields[3], DS_WORD_BITS, &sign_bits) || (bits.zeros & bits.ones))
    return FALSE;
  bits.sign_bits = (guint) sign_bits;
  g_hash_table_insert (self->bits, g_strdup (fields[0]), g_memdup2 (&bits, sizeof bits));
  return TRUE;
}

static gboolean
read_apart (DsFacts *self, char **fields)
{
  Answer answer;
  if (!parse_number (fields[1], G_MAXUINT64, &answer.first_size)
      || !parse_number (fields[3], G_MAXUINT64, &answer.second_size))
    return FALSE;
  g_autofree char *key = g_strconcat (fields[0], "\t", fields[2], NULL);
  GArray *answers = g_hash_table_lookup (self->answers, key);
  if (!answers)
    {
      answers = g_array_new (FALSE, FALSE, sizeof (Answer));
      g_hash_table_insert (self->answers, g_steal_pointer (&key), answers);
    }
  g_array_append_val (answers, answer);
  return TRUE;
}

static const struct
{
  const char *key;
  guint min_fields;
  guint max_fields;
  gboolean (*read) (DsFacts *self, char **fields);
} lines[] = {
  { "known", 0, G_MAXUINT, read_known },
  { "triple", 1, 1, read_triple },
  { "family", 1, 1, read_family },
  { "byte-order", 1, 1, read_byte_order },
  { "pointer-bits", 1, 1, read_pointer_bits },
  { "booleans", 3, 3, read_booleans },
  { "release", 1, 1, read_release },
  { "fast-math", 0, G_MAXUINT, read_fast_math },
  { "object", 3, 4, read_object },
  { "constant", 1, 2, read_constant },
  { "bits", 4, 4, read_bits },
  { "apart", 4, 4, read_apart },
};

static gboolean
read_line (DsFacts *self, const char *line, GError **error)
{
  g_auto (GStrv) fields = g_strsplit (line, "\t", -1);
  guint n_fields = g_strv_length (fields) - 1;
  for (guint i = 0; i < G_N_ELEMENTS (lines); i++)
    {
      if (strcmp (lines[i].key, fields[0]) != 0)
        continue;
      if (n_fields < lines[i].min_fields || n_fields > lines[i].max_fields
          || !lines[i].read (self, fields + 1))
        return ds_fail (error, "the fact \"%s\" is malformed", fields[0]);
      g_string_append_printf (self->text, "%s\n", line);
      return TRUE;
    }
  return ds_fail (error, "there is no fact \"%.40s\"", fields[0]);
}

gboolean
ds_facts_read (DsFacts *self, const char *text, GError **error)
{
  g_auto (GStrv) all = g_strsplit (text, "\n", -1);
  for (char **line = all; *line; line++)
    if (**line && !read_line (self, *line, error))
      return FALSE;
  return TRUE;
}

void
ds_facts_state (DsFacts *self, const char *format, ...)
{
  va_list arguments;
  va_start (arguments, format);
  g_autofree char *text = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  g_autoptr (GError) error = NULL;
  if (!ds_facts_read (self, text, &error))
    g_error ("%s", error->message);
}

void
ds_facts_reveal (DsFacts *self, DsFactKinds kinds)
{
  g_autoptr (GString) line = g_string_new ("known");
  for (guint i = 0; i < G_N_ELEMENTS (kind_names); i++)
    if (kinds & kind_names[i].kind)
      g_string_append_printf (line, "\t%s", kind_names[i].name);
  ds_facts_state (self, "%s", line->str);
}

void
ds_facts_set_architecture (DsFacts *self, const DsArchitecture *architecture)
{
  ds_facts_state (self, "family\t%s\nbyte-order\t%s\npointer-bits\t%u\nbooleans\t%s\t%s\t%s",
                  architecture->family, architecture->is_big_endian ? "big" : "little",
                  architecture->pointer_bits, boolean_names[architecture->scalar_booleans],
                  boolean_names[architecture->float_booleans],
                  boolean_names[architecture->vector_booleans]);
}

const char *
ds_facts_get_text (const DsFacts *self)
{
  return self->text->str;
}

gboolean
ds_facts_know (const DsFacts *self, DsFactKinds kinds)
{
  return !self || (self->known & kinds) == kinds;
}

const char *
ds_facts_get_triple (const DsFacts *self)
{
  return self ? self->triple : NULL;
}

DsArchitecture
ds_facts_get_architecture (const DsFacts *self, const DsTarget *target)
{
  DsArchitecture usual = ds_architecture_of_target (target);
  if (!self)
    return usual;
  DsArchitecture known = self->architecture;
  if (!ds_facts_know (self, DS_FACT_BYTE_ORDER))
    known.is_big_endian = usual.is_big_endian;
  if (!ds_facts_know (self, DS_FACT_POINTER_WIDTH))
    known.pointer_bits = usual.pointer_bits;
  if (!ds_facts_know (self, DS_FACT_BOOLEANS))
    {
      known.scalar_booleans = usual.scalar_booleans;
      known.float_booleans = usual.float_booleans;
      known.vector_booleans = usual.vector_booleans;
    }
  return known;
}

guint
ds_facts_get_release (const DsFacts *self)
{
  return self ? self->release : 0;
}

DsFlags
ds_facts_get_fast_math (const DsFacts *self)
{
  return self ? self->fast_math : 0;
}

const DsObjectFact *
ds_facts_find_object (const DsFacts *self, const char *name)
{
  return self ? g_hash_table_lookup (self->objects, name) : NULL;
}

const DsBitsFact *
ds_facts_find_bits (const DsFacts *self, const char *name)
{
  return self ? g_hash_table_lookup (self->bits, name) : NULL;
}

gboolean
ds_memory_names_pointer (const DsMemory *memory)
{
  return memory->pointer && strchr ("%@`", memory->pointer[0])
         && !strstr (memory->pointer, "<badref>");
}

/* LLVM asks about the two pointers with the lower of the two offsets taken off both. */
static gboolean
is_covered (const DsMemory *access, gint64 lowest, guint64 size)
{
  guint64 reach = (guint64) access->offset - (guint64) lowest + (access->bits + 7) / 8;
  return size == 0 || (access->bits > 0 && reach <= size);
}

static gboolean
has_answer (const DsFacts *self, const DsMemory *first, const DsMemory *second)
{
  g_autofree char *key = g_strconcat (first->pointer, "\t", second->pointer, NULL);
  const GArray *answers = g_hash_table_lookup (self->answers, key);
  gint64 lowest = MIN (first->offset, second->offset);
  for (guint i = 0; answers && i < answers->len; i++)
    {
      const Answer *answer = &g_array_index (answers, Answer, i);
      if (is_covered (first, lowest, answer->first_size)
          && is_covered (second, lowest, answer->second_size))
        return TRUE;
    }
  return FALSE;
}

gboolean
ds_facts_are_apart (const DsFacts *self, const DsMemory *a, const DsMemory *b)
{
  return self && ds_memory_names_pointer (a) && ds_memory_names_pointer (b)
         && g_hash_table_size (self->answers) > 0
         && (has_answer (self, a, b) || has_answer (self, b, a));
}
