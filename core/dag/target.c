/* Questions to a target. */
#include "core/dag/target-private.h"

static const char *const level_names[] = { "early", "late" };

const char *
ds_level_name (DsLevel level)
{
  return level_names[level];
}

gboolean
ds_level_parse (const char *name, DsLevel *level)
{
  for (guint i = 0; i < G_N_ELEMENTS (level_names); i++)
    if (g_strcmp0 (name, level_names[i]) == 0)
      {
        *level = (DsLevel) i;
        return TRUE;
      }
  return FALSE;
}

static gboolean
has (const DsTarget *self, guint kind, DsType about, DsType type)
{
  const DsType *listed = g_hash_table_lookup (self->facts, &(Fact){ kind, about });
  for (; listed && *listed; listed++)
    if (*listed == type)
      return TRUE;
  return FALSE;
}

DsTarget *
ds_target_with_frame (const DsTarget *self, DsSlotFunc func, gconstpointer data)
{
  DsTarget *view = g_memdup2 (self, sizeof *self);
  view->get_slot = func;
  view->frame = data;
  return view;
}

DsSlot
ds_target_get_slot (const DsTarget *self, gint64 number)
{
  return self->get_slot ? self->get_slot (number, self->frame) : (DsSlot){ .align = 1 };
}

const char *
ds_target_get_name (const DsTarget *self)
{
  return self->name;
}

const char *
ds_target_get_text (const DsTarget *self)
{
  return self->text;
}

const char *
ds_target_get_triple (const DsTarget *self)
{
  return self->triple;
}

const char *
ds_target_get_features (const DsTarget *self)
{
  return self->features;
}

const char *
ds_target_get_cpu (const DsTarget *self)
{
  return self->cpu;
}

char *
ds_target_join_features (const DsTarget *self, const char *more)
{
  const char *own = self ? self->features : "";
  return g_strconcat (own, *own && more && *more ? "," : "", more, NULL);
}

const char *
ds_target_get_base (const DsTarget *self)
{
  return self->base;
}

gboolean
ds_target_is_big_endian (const DsTarget *self)
{
  return self->big_endian;
}

DsBooleans
ds_target_get_booleans (const DsTarget *self, DsType type)
{
  return ds_type_is_vector (type) ? self->vector_booleans : self->scalar_booleans;
}

DsType
ds_target_get_shift_type (const DsTarget *self, DsType type)
{
  if (ds_type_is_vector (type))
    return type;
  return ds_word_length (ds_type_bits (type) - 1) > ds_type_bits (self->shift_type)
             ? DS_TYPE_I32
             : self->shift_type;
}

DsType
ds_target_get_setcc_type (const DsTarget *self, DsType type)
{
  return ds_type_is_vector (type)
             ? ds_type_with_element (type, ds_type_integer (ds_type_lane_bits (type)))
             : self->setcc_type;
}

gboolean
ds_target_is_type_legal (const DsTarget *self, DsType type)
{
  return ds_type_is_token (type) || has (self, FACT_LEGAL_TYPE, 0, type);
}

/* What any target can do with each of its types, so that no file has to say so. */
static gboolean
is_basic (DsOpcode op)
{
  switch (op)
    {
    case DS_OP_TOKEN_FACTOR:
    case DS_OP_FREEZE:
    case DS_OP_UNDEF:
    case DS_OP_CONSTANT:
    case DS_OP_ASSERT_ZEXT:
    case DS_OP_ASSERT_SEXT:
    case DS_OP_ZERO_EXTEND:
    case DS_OP_SIGN_EXTEND:
    case DS_OP_ANY_EXTEND:
    case DS_OP_TRUNCATE:
    case DS_OP_BITCAST:
    case DS_OP_FP_EXTEND:
    case DS_OP_FP_ROUND:
    case DS_OP_LOAD:
    case DS_OP_STORE:
    case DS_OP_BR:
      return TRUE;
    default:
      return FALSE;
    }
}

gboolean
ds_target_is_legal (const DsTarget *self, DsOpcode op, DsType type)
{
  if (!is_basic (op))
    return has (self, FACT_LEGAL, op, type);
  return ds_target_is_type_legal (self, type) && !has (self, FACT_CUSTOM, op, type);
}

gboolean
ds_target_supports (const DsTarget *self, DsOpcode op, DsType type)
{
  return ds_target_is_legal (self, op, type) || has (self, FACT_CUSTOM, op, type);
}

gboolean
ds_target_is_desirable (const DsTarget *self, DsOpcode op, DsType type)
{
  return ds_target_is_type_legal (self, type) && !has (self, FACT_BETTER_WIDENED, op, type);
}

gboolean
ds_target_has_extending_load (const DsTarget *self, DsExtension extension, DsType to, DsType from)
{
  return has (self, FACT_EXTENDING_LOAD + extension, to, from);
}

gboolean
ds_target_has_truncating_store (const DsTarget *self, DsType from, DsType to)
{
  return has (self, FACT_TRUNCATING_STORE, from, to);
}

gboolean
ds_target_has_indexed (const DsTarget *self, DsIndexing indexing, gboolean is_store, DsType type)
{
  return has (self, is_store ? FACT_INDEXED_STORE : FACT_INDEXED_LOAD, indexing, type);
}

gboolean
ds_target_allows_access (const DsTarget *self, DsType type, guint64 align, gboolean *fast)
{
  gboolean aligned = align >= ds_type_bytes (type);
  if (fast)
    *fast = aligned || has (self, FACT_MISALIGNED_FAST, 0, type);
  return aligned || has (self, FACT_MISALIGNED_ALLOWED, 0, type);
}

gboolean
ds_target_is_truncate_free (const DsTarget *self, DsType from, DsType to)
{
  return has (self, FACT_TRUNCATE_FREE, from, to);
}

gboolean
ds_target_is_zero_extend_free (const DsTarget *self, DsType from, DsType to)
{
  return has (self, FACT_ZERO_EXTEND_FREE, from, to);
}

gboolean
ds_target_prefers (const DsTarget *self, DsPreference flag)
{
  return self->preferences[flag].number != 0;
}

gint64
ds_target_get_number (const DsTarget *self, DsPreference number)
{
  return self->preferences[number].number;
}

gboolean
ds_target_lists_type (const DsTarget *self, DsPreference types, DsType type)
{
  return has (self, FACT_PREFERENCE, types, type);
}

gboolean
ds_target_fits (const DsTarget *self, DsPreference ranges, DsSignedWord number)
{
  const GArray *list = self->preferences[ranges].ranges;
  for (guint i = 0; list && i < list->len; i++)
    {
      const Range *range = &g_array_index (list, Range, i);
      if (number >= range->low && number <= range->high
          && (range->step == 1
              || ((DsWord) number - (DsWord) range->low) % (DsWord) range->step == 0))
        return TRUE;
    }
  return FALSE;
}

gboolean
ds_target_lists_word (const DsTarget *self, DsPreference words, const char *word)
{
  const char *const *list = (const char *const *) self->preferences[words].words;
  return list && g_strv_contains (list, word);
}
