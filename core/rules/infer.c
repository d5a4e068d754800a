/* Type inference: slots that must agree are joined, and the rest follow by equations. */
#include "core/rules/compiler.h"

typedef struct
{
  DsTypeSlot facts;
  guint parent;
  guint line;
  guint number;
  gboolean prefers_integer;
  gboolean known;
} Slot;

GArray *
ds_type_slots_new (void)
{
  return g_array_sized_new (FALSE, FALSE, sizeof (Slot), 32);
}

static Slot *
find (const DsCompiler *self, guint index)
{
  Slot *slots = (Slot *) (gpointer) self->slots->data;
  while (slots[index].parent != index)
    index = slots[index].parent = slots[slots[index].parent].parent;
  return &slots[index];
}

guint
ds_slot_new (DsCompiler *self, guint line, DsTypeSlot known)
{
  Slot slot = { .facts = known, .parent = self->slots->len, .line = line };
  g_array_append_val (self->slots, slot);
  return slot.parent;
}

void
ds_slot_prefer_integer (DsCompiler *self, guint slot)
{
  find (self, slot)->prefers_integer = TRUE;
}

void
ds_slot_set_matched (DsCompiler *self, guint slot)
{
  find (self, slot)->facts.matched = TRUE;
}

static const char *
describe (DsTypeSlot facts)
{
  return facts.fixed ? ds_type_name (facts.fixed) : facts.is_float ? "a float" : "an integer";
}

gboolean
ds_type_slots_unify (DsCompiler *self, guint a, guint b, guint line)
{
  Slot *kept = find (self, a);
  Slot *other = find (self, b);
  DsTypeSlot both = {
    .matched = kept->facts.matched || other->facts.matched,
    .is_integer = kept->facts.is_integer || other->facts.is_integer,
    .is_float = kept->facts.is_float || other->facts.is_float,
    .fixed = kept->facts.fixed ? kept->facts.fixed : other->facts.fixed,
  };
  if ((both.is_integer && both.is_float) || (other->facts.fixed && other->facts.fixed != both.fixed)
      || (both.fixed
          && ((both.is_integer && !ds_type_is_integer (both.fixed))
              || (both.is_float && !ds_type_is_float (both.fixed)))))
    {
      ds_rule_file_fail (self->file, line, "a value here would have to be both %s and %s",
                         describe (kept->facts), describe (other->facts));
      return FALSE;
    }
  kept->facts = both;
  kept->prefers_integer |= other->prefers_integer;
  kept->line = MAX (kept->line, other->line);
  other->parent = kept->parent;
  return TRUE;
}

void
ds_slot_derive (DsCompiler *self, DsTypeEquation equation)
{
  g_array_append_val (self->equations, equation);
}

static gboolean
has_known_types (const DsCompiler *self, const DsTerm *number)
{
  for (guint i = 0; i < number->n_arguments; i++)
    if (!has_known_types (self, number->arguments[i]))
      return FALSE;
  return number->kind != DS_TERM_TYPE || find (self, number->type)->known;
}

/* Stated equations come first, then defaults that follow from another type, then fixed ones. */
static guint
get_rank (const DsTypeEquation *equation)
{
  return !equation->is_default ? 0 : equation->how != DS_DERIVE_FIXED ? 1 : 2;
}

/* Returns: the index of the best equation that can be solved now, or their number. */
static guint
pick_equation (const DsCompiler *self)
{
  const DsTypeEquation *all = (const DsTypeEquation *) (gpointer) self->equations->data;
  guint best = self->equations->len;
  for (guint i = 0; i < self->equations->len; i++)
    if (!(all[i].is_default && find (self, all[i].slot)->known)
        && (all[i].source == DS_NO_SLOT || find (self, all[i].source)->known)
        && (!all[i].bits || has_known_types (self, all[i].bits))
        && (best == self->equations->len || get_rank (&all[i]) < get_rank (&all[best])))
      best = i;
  return best;
}

/* Returns: (nullable): a slot with no type yet; if it can, one that no equation will give a type.
 */
static Slot *
pick_unknown (const DsCompiler *self)
{
  Slot *derived = NULL;
  for (guint i = 0; i < self->slots->len; i++)
    {
      Slot *slot = find (self, i);
      guint k = 0;
      while (!slot->known && k < self->equations->len
             && find (self, g_array_index (self->equations, DsTypeEquation, k).slot) != slot)
        k++;
      if (!slot->known && k == self->equations->len)
        return slot;
      derived = derived || slot->known ? derived : slot;
    }
  return derived;
}

static gboolean
order_equations (DsCompiler *self, DsType fallback, GArray *ordered)
{
  for (;;)
    {
      guint best = pick_equation (self);
      if (best < self->equations->len)
        {
          DsTypeEquation equation = g_array_index (self->equations, DsTypeEquation, best);
          g_array_remove_index (self->equations, best);
          find (self, equation.slot)->known = TRUE;
          g_array_append_val (ordered, equation);
          continue;
        }
      Slot *slot = pick_unknown (self);
      if (!slot)
        return TRUE;
      if (!fallback || (slot->facts.is_integer && !ds_type_is_integer (fallback))
          || (slot->facts.is_float && !ds_type_is_float (fallback)))
        {
          ds_rule_file_fail (self->file, slot->line,
                             "nothing gives a value here its type; state it, as in (truncate:i8 x) "
                             "or (the TYPE VALUE)");
          return FALSE;
        }
      slot->facts.fixed = fallback;
      slot->known = TRUE;
    }
}

static void
renumber (DsCompiler *self, GArray *equations)
{
  for (guint i = 0; i < self->terms->len; i++)
    {
      DsTerm *term = self->terms->pdata[i];
      term->type = find (self, term->type)->number;
      for (guint k = 0; k < G_N_ELEMENTS (term->result_types); k++)
        term->result_types[k] = find (self, term->result_types[k])->number;
    }
  for (guint i = 0; i < self->n_variables; i++)
    {
      self->variables[i].type = find (self, self->variables[i].type)->number;
      self->variables[i].limit = find (self, self->variables[i].limit)->number;
    }
  for (guint i = 0; i < equations->len; i++)
    {
      DsTypeEquation *equation = &g_array_index (equations, DsTypeEquation, i);
      equation->slot = find (self, equation->slot)->number;
      if (equation->source != DS_NO_SLOT)
        equation->source = find (self, equation->source)->number;
    }
}

gboolean
ds_compiler_finish (DsCompiler *self, DsType fallback, DsVariant *variant)
{
  Slot *distinct[DS_RULE_MAX_TYPES];
  guint count = 0;
  for (guint i = 0; i < self->slots->len; i++)
    {
      Slot *slot = find (self, i);
      if (slot->parent != i)
        continue;
      if (count == DS_RULE_MAX_TYPES)
        {
          ds_rule_file_fail (self->file, slot->line, "this is past the limit of %u distinct types",
                             DS_RULE_MAX_TYPES);
          return FALSE;
        }
      slot->known = slot->facts.matched || slot->facts.fixed;
      slot->facts.is_integer |=
          slot->prefers_integer && !slot->facts.is_float && !ds_type_is_float (slot->facts.fixed);
      slot->number = count;
      distinct[count++] = slot;
    }
  g_autoptr (GArray) equations = g_array_new (FALSE, FALSE, sizeof (DsTypeEquation));
  if (!order_equations (self, fallback, equations))
    return FALSE;
  renumber (self, equations);

  DsRuleStore *store = self->file->store;
  DsTypeSlot *types = ds_rule_store_alloc (store, count * sizeof *types);
  for (guint i = 0; i < count; i++)
    types[i] = distinct[i]->facts;
  variant->types = types;
  variant->n_types = count;
  variant->variables =
      ds_rule_store_copy (store, self->variables, self->n_variables * sizeof (DsVariable));
  variant->n_variables = self->n_variables;
  variant->equations =
      ds_rule_store_copy (store, equations->data, equations->len * sizeof (DsTypeEquation));
  variant->n_equations = equations->len;
  return TRUE;
}
