#include "core/read/replay/unprinted.h"

#include "core/dag/placeholder.h"

static DsRecord *
new_record (guint32 id, DsOpcode op, DsType type, const DsRecord *near, const DsOperand *operands,
            guint n_operands)
{
  DsRecord *record = ds_record_new (id, ds_form_get (op, type), n_operands);
  record->location = near->location;
  memcpy (record->operands, operands, n_operands * sizeof *operands);
  return record;
}

static gboolean
has_shape (const DsRecord *record, DsOpcode op, guint n_operands)
{
  return record->form->op == op && record->n_operands == n_operands;
}

gboolean
ds_event_rechains_load (const DsEvent *event)
{
  const DsRecord *old = event->old;
  const DsRecord *successor = event->record;
  return event->how == DS_REPLACE_RESULTS && has_shape (old, DS_OP_LOAD, 3)
         && has_shape (successor, DS_OP_LOAD, 3) && old->form->twin == successor->form->twin
         && successor->id < DS_MAX_ID
         && !ds_operand_equal (old->operands[0], successor->operands[0])
         && ds_operand_equal (old->operands[1], successor->operands[1]);
}

static DsRecord *
guess_comparison (const DsRecord *user, guint operand, const DsOperand *compared, DsOperand code,
                  DsType type)
{
  DsOperand operands[] = { compared[0], compared[1], code };
  return user->operands[operand].leaf
             ? NULL
             : new_record (user->operands[operand].id, DS_OP_SETCC, type, user, operands, 3);
}

static DsRecord *
guess_truncation (const DsRecord *old, const DsRecord *successor)
{
  DsType type = successor->form->memory->narrow_type;
  if (old->form->memory->narrow_type || !ds_type_is_integer (type) || old->operands[1].leaf
      || ds_operand_equal (old->operands[1], successor->operands[1]))
    return NULL;
  return new_record (old->operands[1].id, DS_OP_TRUNCATE, type, old, &successor->operands[1], 1);
}

/* @boolean is the type that comparisons have in this run. */
static DsRecord *
reverse_fold (const DsEvent *event, DsType boolean)
{
  const DsRecord *old = event->old;
  const DsRecord *successor = event->record;
  if (ds_event_rechains_load (event))
    return new_record (successor->id + 1, DS_OP_TOKEN_FACTOR, DS_TYPE_CHAIN, old,
                       (DsOperand[]){ old->operands[0], { NULL, successor->id, 1 } }, 2);
  if (has_shape (old, DS_OP_BRCOND, 3) && has_shape (successor, DS_OP_BR_CC, 5))
    return guess_comparison (old, 1, &successor->operands[2], successor->operands[1], boolean);
  if (has_shape (old, DS_OP_SELECT, 3) && has_shape (successor, DS_OP_SELECT_CC, 5))
    return guess_comparison (old, 0, &successor->operands[0], successor->operands[4], boolean);
  if (has_shape (old, DS_OP_STORE, 4) && has_shape (successor, DS_OP_STORE, 4))
    return guess_truncation (old, successor);
  return NULL;
}

static DsType
find_boolean (const DsEvents *events)
{
  for (guint time = 0; time < events->events->len; time++)
    {
      const DsForm *form = ds_events_get (events, time)->record->form;
      if (form->op == DS_OP_SETCC && ds_type_is_scalar_integer (form->types[0]))
        return form->types[0];
    }
  return DS_TYPE_I1;
}

typedef struct
{
  GHashTable *printed;
  GHashTable *nodes;
} Guesses;

static const DsForm *
find_form (guint32 id, gpointer data)
{
  const Guesses *self = data;
  const DsRecord *record = g_hash_table_lookup (self->nodes, GUINT_TO_POINTER (id));
  return record ? record->form : g_hash_table_lookup (self->printed, GUINT_TO_POINTER (id));
}

static void
add_placeholders (Guesses *self, const DsEvents *events)
{
  g_autoptr (DsPlaceholders) placeholders = ds_placeholders_new (find_form, self);
  for (guint round = 0; round < (ds_placeholders_is_empty (placeholders) ? 1 : 2); round++)
    for (guint time = 0; time < events->events->len; time++)
      ds_placeholders_add_user (placeholders, ds_events_get (events, time)->record);
  g_autoptr (GPtrArray) records = ds_placeholders_make (placeholders);
  for (guint i = 0; i < records->len; i++)
    g_hash_table_insert (self->nodes, GUINT_TO_POINTER (((DsRecord *) records->pdata[i])->id),
                         records->pdata[i]);
}

GHashTable *
ds_unprinted_guess (const DsEvents *events, GHashTable *printed)
{
  Guesses self = { printed, g_hash_table_new_full (NULL, NULL, NULL, g_free) };
  DsType boolean = find_boolean (events);
  for (guint time = 0; time < events->events->len && !events->shows_creation; time++)
    {
      const DsEvent *event = ds_events_get (events, time);
      DsRecord *record = event->old ? reverse_fold (event, boolean) : NULL;
      if (record && !find_form (record->id, &self))
        g_hash_table_insert (self.nodes, GUINT_TO_POINTER (record->id), record);
      else
        g_free (record);
    }
  add_placeholders (&self, events);
  return self.nodes;
}
