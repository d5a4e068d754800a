#include "core/dag/opaque.h"

#include "core/base/error.h"
#include "core/dag/form-private.h"
#include "core/dag/verify.h"

const DsForm *
ds_form_get_opaque (const DsForm *form, const char *mark)
{
  g_autoptr (GString) detail = g_string_new (NULL);
  ds_form_append_detail (detail, form);
  g_string_append (detail, mark);
  return ds_form_intern (&(DsForm){ .op = DS_OP_UNKNOWN,
                                    .name = form->name,
                                    .types = form->types,
                                    .n_types = form->n_types,
                                    .detail = detail->str });
}

gboolean
ds_opcode_check_count (DsOpcode op, guint n_operands, GError **error)
{
  const char *letters = strchr (ds_opcode_get_info (op)->signature, '=') + 1;
  guint needed = strcspn (letters, "*");
  gboolean open = letters[needed] == '*';
  return (open ? n_operands >= needed : n_operands == needed)
         || ds_fail (error, "%s takes %s%u operand%s, not %u", ds_opcode_name (op),
                     open ? "at least " : "", needed, needed == 1 ? "" : "s", n_operands);
}

/* The verifier looks no further than a node's operands, so stand-ins will do for them. */
gboolean
ds_record_admit (DsRecord *record, DsFormLookup lookup, gpointer data, GError **why)
{
  if (record->form->op == DS_OP_UNKNOWN || record->n_operands == 0)
    return TRUE;
  g_autofree DsNode *operands = g_new (DsNode, record->n_operands);
  g_autofree DsUse *uses = g_new (DsUse, record->n_operands);
  for (guint i = 0; i < record->n_operands; i++)
    {
      const DsOperand *operand = &record->operands[i];
      const DsForm *form = operand->leaf ? operand->leaf : lookup (operand->id, data);
      if (!form || operand->result >= form->n_types)
        return TRUE;
      operands[i] = ds_node_of_form (form, operand->id);
      operands[i].n_operands = !operand->leaf;
      uses[i] = (DsUse){ .value = { &operands[i], operand->result } };
    }
  DsNode node = ds_node_of_form (record->form, record->id);
  node.n_operands = record->n_operands;
  node.operands = uses;
  if (ds_node_verify (&node, why))
    return TRUE;
  record->form = ds_form_get_opaque (record->form, DS_OPAQUE_MARK);
  return FALSE;
}
