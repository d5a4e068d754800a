#include "core/explain/side.h"

#define MAX_LISTED 4

static const DsRecord *
find_new_record (const DsSide *self, guint32 id)
{
  const DsChange *change = self->delta ? ds_delta_find (self->delta, id) : NULL;
  return change ? change->after : NULL;
}

const DsForm *
ds_side_get_form (const DsSide *self, DsOperand value)
{
  if (value.leaf)
    return value.leaf;
  const DsRecord *record = find_new_record (self, value.id);
  return record ? record->form : ds_dag_lookup (self->before, value.id)->form;
}

guint
ds_side_get_n_operands (const DsSide *self, DsOperand value)
{
  if (value.leaf)
    return 0;
  const DsRecord *record = find_new_record (self, value.id);
  return record ? record->n_operands : ds_dag_lookup (self->before, value.id)->n_operands;
}

DsOperand
ds_side_get_operand (const DsSide *self, DsOperand value, guint index)
{
  const DsRecord *record = find_new_record (self, value.id);
  if (record)
    return record->operands[index];
  DsValue operand = ds_node_operand (ds_dag_lookup (self->before, value.id), index);
  if (operand.node->id == DS_NO_ID)
    return (DsOperand){ operand.node->form, DS_NO_ID, 0 };
  return (DsOperand){ NULL, operand.node->id, operand.result };
}

gboolean
ds_side_is_chain (const DsSide *self, DsOperand value)
{
  const DsForm *form = ds_side_get_form (self, value);
  return !value.leaf && value.result < form->n_types && form->types[value.result] == DS_TYPE_CHAIN;
}

guint64
ds_operand_hash (DsOperand value)
{
  guint64 hash = value.leaf ? (guintptr) value.leaf : ~((guint64) value.result << 32 | value.id);
  for (guint round = 0; round < 2; round++)
    {
      hash *= G_GUINT64_CONSTANT (0x9e3779b97f4a7c15);
      hash ^= hash >> 29;
    }
  return hash;
}

GArray *
ds_ids_new_list (void)
{
  return g_array_new (FALSE, FALSE, sizeof (guint32));
}

void
ds_ids_add (GArray *ids, guint32 id)
{
  g_array_append_val (ids, id);
}

static int
compare_ids (gconstpointer a, gconstpointer b)
{
  guint32 left = *(const guint32 *) a;
  guint32 right = *(const guint32 *) b;
  return (left > right) - (left < right);
}

void
ds_ids_sort (GArray *ids)
{
  g_array_sort (ids, compare_ids);
  guint kept = 0;
  for (guint i = 0; i < ids->len; i++)
    if (kept == 0 || ds_ids_get (ids, i) != ds_ids_get (ids, kept - 1))
      g_array_index (ids, guint32, kept++) = ds_ids_get (ids, i);
  g_array_set_size (ids, kept);
}

void
ds_ids_append_words (GString *out, const GArray *ids)
{
  guint listed = ids->len > MAX_LISTED ? MAX_LISTED - 1 : ids->len;
  for (guint i = 0; i < listed; i++)
    {
      if (i > 0)
        g_string_append (out, i + 1 == ids->len ? " and " : ", ");
      g_string_append_printf (out, "t%u", ds_ids_get (ids, i));
    }
  if (listed < ids->len)
    g_string_append_printf (out, " and %u more", ids->len - listed);
}

void
ds_side_append_value (GString *out, const DsSide *self, DsOperand value)
{
  if (!value.leaf)
    g_string_append_printf (out, "the %s t%u", ds_side_get_form (self, value)->name, value.id);
  else if (value.leaf->op == DS_OP_CONSTANT)
    {
      g_string_append (out, "the constant ");
      guint bits = ds_type_bits (value.leaf->types[0]);
      ds_word_append_signed (out, value.leaf->value, MAX (bits, 2));
    }
  else
    ds_form_append_leaf (out, value.leaf);
}

void
ds_side_append_node (GString *out, const DsSide *self, guint32 id)
{
  ds_side_append_value (out, self, ds_operand_for_id (id));
}

void
ds_side_append_nodes (GString *out, const DsSide *self, const GArray *ids)
{
  if (ids->len == 1)
    ds_side_append_node (out, self, ds_ids_get (ids, 0));
  else
    ds_ids_append_words (out, ids);
}
