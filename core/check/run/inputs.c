#include "core/check/run/inputs-private.h"

#include "core/semantics/meaning.h"

#include <math.h>

struct _DsInputs
{
  GHashTable *settings;
  GArray *constants;
  guint32 seed;
  guint n_places; /* The pointers that seed 0 has handed out. */
  gboolean calls_write;
};

typedef struct
{
  guint64 key; /* First, for g_int64_hash(). */
  DsWord value;
} Setting;

/* A seed picks one. The first ones give counterexamples that are easy to read. */
typedef enum
{
  STYLE_MIXED,
  STYLE_SMALL,
  STYLE_EDGES,
  STYLE_RANDOM,
  STYLE_ALIASING,
  STYLE_ALIKE,
  STYLE_WILD, /* Pointers are numbers like any other, and values may be poison. */
  STYLE_SMALL_ALIASING,
  N_STYLES
} Style;

DsInputs *
ds_inputs_new (guint32 seed)
{
  DsInputs *self = g_new0 (DsInputs, 1);
  self->settings = g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, NULL);
  self->seed = seed;
  return self;
}

DsInputs *
ds_inputs_new_for_test (guint32 seed, GArray *constants)
{
  DsInputs *self = ds_inputs_new (seed);
  self->constants = constants ? g_array_ref (constants) : NULL;
  self->calls_write = TRUE;
  return self;
}

DsInputs *
ds_inputs_copy (const DsInputs *self)
{
  DsInputs *copy = ds_inputs_new_for_test (self->seed, self->constants);
  copy->n_places = self->n_places;
  copy->calls_write = self->calls_write;
  GHashTableIter iter;
  gpointer setting;
  g_hash_table_iter_init (&iter, self->settings);
  while (g_hash_table_iter_next (&iter, &setting, NULL))
    g_hash_table_add (copy->settings, g_memdup2 (setting, sizeof (Setting)));
  return copy;
}

void
ds_inputs_free (DsInputs *self)
{
  if (!self)
    return;
  g_hash_table_unref (self->settings);
  g_clear_pointer (&self->constants, g_array_unref);
  g_free (self);
}

void
ds_inputs_set_seed (DsInputs *self, guint32 seed)
{
  self->seed = seed;
}

gboolean
ds_inputs_let_calls_write (const DsInputs *self)
{
  return self->calls_write;
}

static guint64
key_of (const DsSymbol *symbol, const DsBits *arguments, guint n_arguments)
{
  guint64 key = symbol->key;
  for (guint i = 0; i < n_arguments; i++)
    key = ds_key_mix (ds_key_mix (key, (guint64) arguments[i].value),
                      (guint64) (arguments[i].value >> 64));
  return key;
}

void
ds_inputs_put (DsInputs *self, const DsSymbol *symbol, const DsBits *arguments, guint n_arguments,
               DsWord value)
{
  Setting setting = { key_of (symbol, arguments, n_arguments), value };
  g_hash_table_add (self->settings, g_memdup2 (&setting, sizeof setting));
}

void
ds_inputs_set (DsInputs *self, const char *name, DsWord value)
{
  ds_inputs_put (self, &(DsSymbol){ .key = ds_key_mix_text (0, name) }, NULL, 0, value);
}

void
ds_inputs_set_byte (DsInputs *self, guint64 address, guint8 byte)
{
  DsBits argument = ds_bits_constant (64, address);
  ds_inputs_put (self, &(DsSymbol){ .key = DS_INITIAL_MEMORY }, &argument, 1, byte);
}

static DsWord
random_word (guint64 dice)
{
  return (DsWord) ds_key_mix (dice, 1) << 64 | ds_key_mix (dice, 2);
}

static DsWord
near_constant (const DsInputs *self, guint64 dice)
{
  if (!self->constants || self->constants->len == 0)
    return dice % 256;
  DsWord constant = g_array_index (self->constants, DsWord, (dice >> 8) % self->constants->len);
  const DsWord near[] = { constant,     constant,
                          constant,     constant + 1,
                          constant - 1, -constant,
                          ~constant,    constant * (dice >> 32 & 0xffff) - (dice >> 48 & 1) };
  return near[dice % G_N_ELEMENTS (near)];
}

static DsWord
make_up_integer (const DsInputs *self, Style style, guint64 dice, guint width)
{
  guint64 roll = dice >> 8;
  if (style == STYLE_SMALL || style == STYLE_SMALL_ALIASING)
    return roll % (dice & 1 ? 4 : 16);
  if (style == STYLE_RANDOM)
    return random_word (dice);
  switch (dice % (style == STYLE_EDGES ? 8 : 16))
    {
    case 0:
      return 0;
    case 1:
      return ~(DsWord) 0;
    case 2:
      return ds_word_sign_bit (width) - roll % 2;
    case 3:
      return ds_word_shl (1, roll % width);
    case 4:
      return ds_word_mask (1 + roll % width);
    case 5:
      return (DsWord) (roll % 7) - 3;
    case 6:
    case 7:
    case 8:
      return near_constant (self, roll);
    case 9:
    case 10:
      return roll % (width + 2);
    case 11:
      return random_word (dice) & ds_word_mask (1 + roll % width);
    case 12:
      return random_word (dice) | ~ds_word_mask (roll % width);
    default:
      return random_word (dice);
    }
}

static DsWord
make_up_float (const DsInputs *self, Style style, guint64 dice, guint width)
{
  static const double edges[] = { 0.0, -0.0, 1, -1, INFINITY, -INFINITY, NAN, 0.5 };
  DsType type = DS_TYPE_MAKE (DS_KIND_FLOAT, width);
  guint64 roll = dice >> 8;
  if (style == STYLE_EDGES || (style != STYLE_SMALL && dice % 4 == 0))
    return ds_float_from_double (edges[roll % G_N_ELEMENTS (edges)], type);
  if (style == STYLE_SMALL || dice % 4 != 1)
    return ds_float_from_double (((double) (roll % 801) - 400) / (dice & 4 ? 4 : 7), type);
  return make_up_integer (self, style, roll, width);
}

static DsWord
make_up_pointer (Style style, guint64 dice)
{
  static const guint8 offsets[] = { 0, 0, 0, 1, 2, 4, 8, 16 };
  if (style == STYLE_ALIASING || style == STYLE_SMALL_ALIASING)
    return 0x1000 + offsets[dice % G_N_ELEMENTS (offsets)];
  return (1 + dice % 255) << 12;
}

/* Memory is made up a number at a time, so that loads see edge cases too. */
static DsWord
make_up_byte (const DsInputs *self, Style style, guint64 key, guint64 address)
{
  guint size = 8 >> (self->seed / N_STYLES % 4);
  guint64 dice = ds_key_mix (ds_key_mix (key, self->seed), address / size);
  guint byte = self->seed / N_STYLES % 8 < 4 ? address % size : size - 1 - address % size;
  if (style == STYLE_SMALL && size < 8)
    style = STYLE_RANDOM;
  return make_up_integer (self, style, dice, 8 * size) >> 8 * byte;
}

static DsWord
make_up (const DsInputs *self, const DsSymbol *symbol, const DsBits *arguments, guint64 key)
{
  if (self->seed == 0)
    return symbol->is_pointer ? (DsWord) (self->n_places + 1) << 20 : 0;
  Style style = self->seed % N_STYLES;
  guint64 dice = ds_key_mix (key, self->seed);
  switch (symbol->kind)
    {
    case DS_SYMBOL_MEMORY:
      return make_up_byte (self, style, symbol->key, (guint64) arguments[0].value);
    case DS_SYMBOL_OBJECT:
      return ((256 + key % 1792) << 20)
             + (style == STYLE_RANDOM || style == STYLE_WILD ? dice % 64 : 0);
    case DS_SYMBOL_FAULT:
      return FALSE;
    case DS_SYMBOL_POISON:
      return style == STYLE_WILD && dice % 4 == 0;
    case DS_SYMBOL_CHOICE:
    case DS_SYMBOL_OPAQUE:
      return dice % 4 == 0 && symbol->kind == DS_SYMBOL_CHOICE ? ~(DsWord) 0 : random_word (dice);
    default:
      break;
    }
  if (symbol->is_pointer && style != STYLE_WILD)
    return make_up_pointer (style, dice);
  if (style == STYLE_ALIKE && dice % 4 != 0)
    dice = ds_key_mix (self->seed, 0);
  if (symbol->is_float && (symbol->width == 32 || symbol->width == 64))
    return make_up_float (self, style, dice, symbol->width);
  guint narrow =
      symbol->zero_extended_from ? symbol->zero_extended_from : symbol->sign_extended_from;
  DsWord word = make_up_integer (self, style, dice, narrow ? narrow : symbol->width);
  if (symbol->zero_extended_from)
    return word & ds_word_mask (narrow);
  return narrow ? (DsWord) ds_word_signed (word, narrow) : word;
}

DsWord
ds_inputs_get (const DsInputs *self, const DsSymbol *symbol, const DsBits *arguments,
               guint n_arguments)
{
  guint64 key = key_of (symbol, arguments, n_arguments);
  const Setting *setting = g_hash_table_lookup (self->settings, &key);
  return (setting ? setting->value : make_up (self, symbol, arguments, key))
         & ds_word_mask (symbol->width);
}

DsWord
ds_inputs_take (DsInputs *self, const DsSymbol *symbol, const DsBits *arguments, guint n_arguments)
{
  guint64 key = key_of (symbol, arguments, n_arguments);
  DsWord value = ds_inputs_get (self, symbol, arguments, n_arguments);
  if (!g_hash_table_contains (self->settings, &key))
    ds_inputs_put (self, symbol, arguments, n_arguments, value);
  self->n_places += symbol->is_pointer;
  return value;
}
