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
  const DsRecord *heir = event->record;
  return event->how == DS_REPLACE_RESULTS && has_shape (old, DS_OP_LOAD, 3)
         && has_shape (heir, DS_OP_LOAD, 3) && old->form->twin == heir->form->twin
         && heir->id < DS_MAX_ID && !ds_operand_equal (old->operands[0], heir->operands[0])
         && ds_operand_equal (old->operands[1], heir->operands[1]);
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
guess_truncation (const DsRecord *old, const DsRecord *heir)
{
  DsType type = heir->form->memory->narrow_type;
  if (old->form->memory->narrow_type || !ds_type_is_integer (type) || old->operands[1].leaf
      || ds_operand_equal (old->operands[1], heir->operands[1]))
    return NULL;
  return new_record (old->operands[1].id, DS_OP_TRUNCATE, type, old, &heir->operands[1], 1);
}

/* @boolean is the type that comparisons have in this run. */
static DsRecord *
reverse_fold (const DsEvent *event, DsType boolean)
{
  const DsRecord *old = event->old;
  const DsRecord *heir = event->record;
  if (ds_event_rechains_load (event))
    return new_record (heir->id + 1, DS_OP_TOKEN_FACTOR, DS_TYPE_CHAIN, old,
                       (DsOperand[]){ old->operands[0], { NULL, heir->id, 1 } }, 2);
  if (has_shape (old, DS_OP_BRCOND, 3) && has_shape (heir, DS_OP_BR_CC, 5))
    return guess_comparison (old, 1, &heir->operands[2], heir->operands[1], boolean);
  if (has_shape (old, DS_OP_SELECT, 3) && has_shape (heir, DS_OP_SELECT_CC, 5))
    return guess_comparison (old, 0, &heir->operands[0], heir->operands[4], boolean);
  if (has_shape (old, DS_OP_STORE, 4) && has_shape (heir, DS_OP_STORE, 4))
    return guess_truncation (old, heir);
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
  GHashTable *types; /* From the id of a placeholder to a DsTypeGuess per result. */
} Guesses;

static const DsForm *
find_form (const Guesses *self, guint32 id)
{
  const DsRecord *record = g_hash_table_lookup (self->nodes, GUINT_TO_POINTER (id));
  return record ? record->form : g_hash_table_lookup (self->printed, GUINT_TO_POINTER (id));
}

static DsTypeGuess *
get_type_guess (Guesses *self, DsOperand operand)
{
  GArray *types = g_hash_table_lookup (self->types, GUINT_TO_POINTER (operand.id));
  if (!types)
    {
      types = g_array_new (FALSE, TRUE, sizeof (DsTypeGuess));
      g_hash_table_insert (self->types, GUINT_TO_POINTER (operand.id), types);
    }
  g_array_set_size (types, MAX (types->len, operand.result + 1));
  return &g_array_index (types, DsTypeGuess, operand.result);
}

static void
guess_operand_types (Guesses *self, const DsRecord *user)
{
  g_autofree DsType *types = g_new0 (DsType, user->n_operands + 1);
  for (guint i = 0; i < user->n_operands; i++)
    {
      DsOperand operand = user->operands[i];
      const DsForm *form = operand.leaf ? operand.leaf : find_form (self, operand.id);
      if (form && operand.result < form->n_types)
        types[i] = form->types[operand.result];
      else if (!form && get_type_guess (self, operand)->certain)
        types[i] = get_type_guess (self, operand)->type;
    }
  for (guint i = 0; i < user->n_operands; i++)
    if (!types[i] && !user->operands[i].leaf && !find_form (self, user->operands[i].id))
      {
        DsTypeGuess *best = get_type_guess (self, user->operands[i]);
        DsTypeGuess guess = ds_placeholder_guess (user, types, i);
        if (!best->type || guess.certain > best->certain)
          *best = guess;
      }
}

static void
add_placeholder (gpointer id, gpointer value, gpointer nodes)
{
  const GArray *guesses = value;
  g_autofree DsType *types = g_new (DsType, guesses->len);
  for (guint result = 0; result < guesses->len; result++)
    {
      DsType type = g_array_index (guesses, DsTypeGuess, result).type;
      types[result] = type ? type : DS_TYPE_UNTYPED;
    }
  const DsForm *form = ds_form_get_multiple (DS_OP_PLACEHOLDER, types, guesses->len);
  g_hash_table_insert (nodes, id, ds_record_new (GPOINTER_TO_UINT (id), form, 0));
}

GHashTable *
ds_unprinted_guess (const DsEvents *events, GHashTable *printed)
{
  g_autoptr (GHashTable) types =
      g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_array_unref);
  Guesses self = { printed, g_hash_table_new_full (NULL, NULL, NULL, g_free), types };
  DsType boolean = find_boolean (events);
  for (guint time = 0; time < events->events->len && !events->shows_creation; time++)
    {
      const DsEvent *event = ds_events_get (events, time);
      DsRecord *record = event->old ? reverse_fold (event, boolean) : NULL;
      if (record && !find_form (&self, record->id))
        g_hash_table_insert (self.nodes, GUINT_TO_POINTER (record->id), record);
      else
        g_free (record);
    }
  /* The second round passes a type on from one placeholder to its fellow operand. */
  for (guint round = 0; round == 0 || (round == 1 && g_hash_table_size (types) > 0); round++)
    for (guint time = 0; time < events->events->len; time++)
      guess_operand_types (&self, ds_events_get (events, time)->record);
  g_hash_table_foreach (types, add_placeholder, self.nodes);
  return self.nodes;
}
