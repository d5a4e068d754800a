#include "core/dag/record.h"

static gsize
record_size (guint n_operands)
{
  return sizeof (DsRecord) + n_operands * sizeof (DsOperand);
}

DsRecord *
ds_record_new (guint32 id, const DsForm *form, guint n_operands)
{
  DsRecord *self = g_malloc0 (record_size (n_operands));
  self->id = id;
  self->form = form;
  self->n_operands = n_operands;
  return self;
}

DsRecord *
ds_record_new_from_node (const DsNode *node)
{
  DsRecord *self = g_malloc (record_size (node->n_operands));
  *self = (DsRecord){ node->form, node->location, node->id, node->flags, node->n_operands };
  for (guint i = 0; i < node->n_operands; i++)
    {
      DsValue operand = ds_node_operand (node, i);
      if (operand.node->id == DS_NO_ID)
        self->operands[i] = (DsOperand){ operand.node->form, DS_NO_ID, 0 };
      else
        self->operands[i] = (DsOperand){ NULL, operand.node->id, operand.result };
    }
  return self;
}

DsRecord *
ds_record_copy (const DsRecord *self)
{
  return self ? g_memdup2 (self, record_size (self->n_operands)) : NULL;
}

gboolean
ds_record_equal (const DsRecord *a, const DsRecord *b)
{
  if (!a || !b)
    return a == b;
  if (a->id != b->id || a->form != b->form || a->flags != b->flags || a->location != b->location
      || a->n_operands != b->n_operands)
    return FALSE;
  for (guint i = 0; i < a->n_operands; i++)
    if (!ds_operand_equal (a->operands[i], b->operands[i]))
      return FALSE;
  return TRUE;
}

gboolean
ds_record_is_leaf (const DsRecord *self)
{
  return self->n_operands == 0 && self->form->op != DS_OP_ENTRY_TOKEN
         && self->form->op != DS_OP_PLACEHOLDER;
}

static void
append_id (GString *out, guint32 id)
{
  g_string_append_c (out, 't');
  ds_word_append_unsigned (out, id);
}

static void
append_operand (GString *out, const DsOperand *operand)
{
  if (operand->leaf)
    {
      ds_form_append_leaf (out, operand->leaf);
      return;
    }
  append_id (out, operand->id);
  if (operand->result > 0)
    {
      g_string_append_c (out, ':');
      ds_word_append_unsigned (out, operand->result);
    }
}

void
ds_record_append (GString *out, const DsRecord *self)
{
  append_id (out, self->id);
  g_string_append (out, ": ");
  ds_form_append_types (out, self->form);
  g_string_append (out, " = ");
  g_string_append (out, self->form->name);
  ds_flags_append (out, self->flags);
  ds_form_append_detail (out, self->form);
  if (self->flags & DS_FLAG_DIVERGENT)
    g_string_append (out, " # D:1");
  for (guint i = 0; i < self->n_operands; i++)
    {
      g_string_append (out, i == 0 ? " " : ", ");
      append_operand (out, &self->operands[i]);
    }
  if (self->location)
    {
      g_string_append (out, ", ");
      g_string_append (out, self->location);
    }
}

void
ds_node_append (GString *out, const DsNode *node)
{
  if (node->id == DS_NO_ID && ds_node_is_leaf (node))
    {
      ds_form_append_leaf (out, node->form);
      return;
    }
  g_autoptr (DsRecord) record = ds_record_new_from_node (node);
  ds_record_append (out, record);
}
