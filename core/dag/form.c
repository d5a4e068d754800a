#include "core/dag/form-private.h"

#include "core/base/intern.h"

static GMutex lock;
static GHashTable *forms;

static guint
hash_form (gconstpointer data)
{
  const DsForm *form = data;
  guint64 hash =
      ((guint64) form->value ^ (guint64) (form->value >> 64)) * 0x9e3779b97f4a7c15U + form->op;
  for (guint i = 0; i < form->n_types; i++)
    hash = hash * 1000003 + form->types[i];
  if (form->op == DS_OP_UNKNOWN)
    hash += g_str_hash (form->name);
  return (guint) (hash ^ hash >> 32) + g_str_hash (form->detail);
}

static gboolean
equal_forms (gconstpointer left, gconstpointer right)
{
  const DsForm *a = left;
  const DsForm *b = right;
  return a->op == b->op && a->value == b->value && a->n_types == b->n_types
         && memcmp (a->types, b->types, a->n_types * sizeof (DsType)) == 0
         && (a->op != DS_OP_UNKNOWN || strcmp (a->name, b->name) == 0)
         && strcmp (a->detail, b->detail) == 0;
}

static const DsForm *intern_locked (const DsForm *key);

/* Two accesses are twins even if the IR pointers, alignments or metadata that they name differ. */
static const DsForm *
find_memory_twin (const DsForm *form)
{
  DsMemory plain = *form->memory;
  plain.pointer = NULL;
  plain.offset = 0;
  plain.base_align = 1;
  plain.metadata = NULL;
  g_autoptr (GString) detail = g_string_new (NULL);
  ds_memory_append (detail, &plain);

  DsForm key = *form;
  key.memory = &plain;
  key.detail = detail->str;
  return intern_locked (&key);
}

static const DsForm *
find_twin (const DsForm *form)
{
  for (guint i = 0; i < form->n_types; i++)
    if (form->types[i] == DS_TYPE_GLUE
        || (form->types[i] == DS_TYPE_CHAIN && form->op == DS_OP_UNKNOWN))
      return NULL;
  if (!form->memory)
    return form;
  return ds_memory_is_simple (form->memory) ? find_memory_twin (form) : NULL;
}

static const DsForm *
intern_locked (const DsForm *key)
{
  DsForm *form = g_hash_table_lookup (forms, key);
  if (form)
    return form;

  gsize types_size = key->n_types * sizeof (DsType);
  form = g_malloc (sizeof *form + types_size);
  *form = *key;
  form->types = memcpy (form + 1, key->types, types_size);
  if (key->op == DS_OP_UNKNOWN)
    form->name = ds_intern (key->name);
  else if (key->op == DS_OP_CONDITION)
    form->name = ds_condition_name ((DsCondition) key->value);
  else
    form->name = ds_opcode_name (key->op);
  form->detail = *key->detail ? ds_intern (key->detail) : "";
  form->memory = g_memdup2 (key->memory, sizeof (DsMemory));
  form->mask = g_memdup2 (key->mask, ds_type_lanes (key->types[0]) * sizeof (int));
  g_hash_table_add (forms, form);
  form->twin = find_twin (form);
  return form;
}

const DsForm *
ds_form_intern (const DsForm *key)
{
  g_mutex_lock (&lock);
  if (!forms)
    forms = g_hash_table_new (hash_form, equal_forms);
  const DsForm *form = intern_locked (key);
  g_mutex_unlock (&lock);
  return form;
}

const DsForm *
ds_form_get (DsOpcode op, DsType type)
{
  return ds_form_get_multiple (op, &type, 1);
}

const DsForm *
ds_form_get_multiple (DsOpcode op, const DsType *types, guint n_types)
{
  return ds_form_intern (
      &(DsForm){ .op = op, .name = "?", .types = types, .n_types = n_types, .detail = "" });
}

const DsForm *
ds_form_get_valued (DsOpcode op, DsType type, DsWord value)
{
  return ds_form_with_value (
      &(DsForm){ .op = op, .name = "?", .types = &type, .n_types = 1, .detail = "" }, value);
}

const DsForm *
ds_form_with_value (const DsForm *self, DsWord value)
{
  DsForm key = *self;
  switch (self->op)
    {
    case DS_OP_CONSTANT:
    case DS_OP_OPAQUE_CONSTANT:
    case DS_OP_TARGET_CONSTANT:
    case DS_OP_CONSTANT_FP:
      key.value = value & ds_word_mask (ds_type_lane_bits (self->types[0]));
      break;
    default:
      key.value = (guint64) value;
    }
  return ds_form_intern (&key);
}

const DsForm *
ds_form_get_memory (DsOpcode op, const DsType *types, guint n_types, const DsMemory *memory)
{
  DsMemory tidy = *memory;
  tidy.is_store = ds_opcode_is (op, DS_TRAIT_WRITES);
  tidy.base_align = MAX (tidy.base_align, 1);
  if (tidy.is_store || !tidy.narrow_type)
    tidy.extension = DS_EXTENSION_NONE;
  else
    tidy.extension = MAX (tidy.extension, DS_EXTENSION_ANY);

  g_autoptr (GString) detail = g_string_sized_new (127);
  ds_memory_append (detail, &tidy);
  return ds_form_intern (&(DsForm){
      .op = op, .types = types, .n_types = n_types, .detail = detail->str, .memory = &tidy });
}

const DsForm *
ds_form_get_shuffle (DsType type, const int *mask)
{
  g_autoptr (GString) detail = g_string_new (NULL);
  for (guint i = 0; i < ds_type_lanes (type); i++)
    {
      g_string_append_c (detail, i == 0 ? '<' : ',');
      if (mask[i] < 0)
        g_string_append_c (detail, 'u');
      else
        ds_word_append_unsigned (detail, mask[i]);
    }
  g_string_append_c (detail, '>');
  return ds_form_intern (&(DsForm){ .op = DS_OP_VECTOR_SHUFFLE,
                                    .types = &type,
                                    .n_types = 1,
                                    .detail = detail->str,
                                    .mask = mask });
}

double
ds_float_from_bits (DsWord bits, DsType type)
{
  union
  {
    guint32 bits;
    float number;
  } narrow = { (guint32) bits };
  union
  {
    guint64 bits;
    double number;
  } wide = { (guint64) bits };
  return ds_type_lane_bits (type) == 32 ? narrow.number : wide.number;
}

DsWord
ds_float_to_bits (double number, DsType type)
{
  union
  {
    float number;
    guint32 bits;
  } narrow = { (float) number };
  union
  {
    double number;
    guint64 bits;
  } wide = { number };
  return ds_type_lane_bits (type) == 32 ? narrow.bits : wide.bits;
}
