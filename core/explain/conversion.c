#include "core/explain/conversion.h"

#include "core/base/intern.h"
#include "core/explain/side.h"

/* A sentence on a whole pass names so many conversions. */
#define MAX_TOLD 2

typedef struct
{
  const DsStep *step;
  const DsEffect *effect;
  DsSide before;
  DsSide after;
} Conversion;

static const DsForm *
get_form (const DsSide *side, guint32 id)
{
  return ds_side_get_form (side, ds_operand_for_id (id));
}

static gboolean
is_bridge (const Conversion *self, guint32 id)
{
  const DsChange *change = ds_delta_find (self->step->delta, id);
  return change && change->after && (change->after->flags & DS_FLAG_BRIDGE);
}

/* Returns: (transfer full): what the node @id becomes, which may be itself in another form. */
static GArray *
list_successors (const Conversion *self, guint32 id)
{
  GArray *ids = ds_ids_new_list ();
  guint n_pairs = 0;
  const DsNodePair *pairs = ds_effect_find_pairs (self->effect, id, &n_pairs);
  for (guint i = 0; i < n_pairs; i++)
    ds_ids_add (ids, pairs[i].after);
  const DsChange *change = ds_delta_find (self->step->delta, id);
  if (n_pairs == 0 && change && change->before && change->after
      && change->before->form != change->after->form)
    ds_ids_add (ids, id);
  return ids;
}

/* Returns: (transfer full): the name of the library function that the step now calls, or NULL. */
static char *
find_callee (const Conversion *self)
{
  for (guint i = 0; i < self->effect->made->len && self->step->pass != DS_PASS_SELECT; i++)
    {
      const DsRecord *record =
          ds_delta_find (self->step->delta, ds_ids_get (self->effect->made, i))->after;
      for (guint k = 0; k < record->n_operands; k++)
        {
          const DsForm *leaf = record->operands[k].leaf;
          if (leaf && g_str_has_suffix (leaf->name, "ExternalSymbol") && leaf->detail[0] == '\'')
            return g_strndup (leaf->detail + 1, strcspn (leaf->detail + 1, "'"));
        }
    }
  return NULL;
}

/* Types are what the type legalizer is about: "the i64 add t5". */
static void
append_node (GString *out, const Conversion *self, const DsSide *side, guint32 id)
{
  const DsForm *form = get_form (side, id);
  g_string_append (out, "the ");
  if (self->step->pass == DS_PASS_LEGALIZE_TYPES && form->types[0] != DS_TYPE_CHAIN)
    {
      ds_type_append (out, form->types[0]);
      g_string_append_c (out, ' ');
    }
  g_string_append_printf (out, "%s t%u", form->name, id);
}

static void
tell_node (GString *out, const Conversion *self, guint32 id, const GArray *successors)
{
  append_node (out, self, &self->before, id);
  if (successors->len > 1)
    g_string_append (out,
                     self->step->pass == DS_PASS_LEGALIZE_TYPES ? " is split into " : " becomes ");
  else if (self->step->pass == DS_PASS_SELECT)
    g_string_append (out, " is selected as ");
  else if (ds_ids_get (successors, 0) != id
           && !ds_ids_contain (self->effect->made, ds_ids_get (successors, 0)))
    g_string_append (out, " gives way to ");
  else
    g_string_append (out, " becomes ");
  if (successors->len > 2)
    ds_ids_append_words (out, successors);
  for (guint i = 0; successors->len <= 2 && i < successors->len; i++)
    append_node (g_string_append (out, i > 0 ? " and " : ""), self, &self->after,
                 ds_ids_get (successors, i));
}

/* The nodes that went into the instruction of the visited one, or else the helpers that came. */
static void
tell_others (GString *out, const Conversion *self, const GArray *successors)
{
  const DsEffect *effect = self->effect;
  g_autoptr (GArray) others = ds_ids_new_list ();
  for (guint i = 0; self->step->pass == DS_PASS_SELECT && i < effect->pairs->len; i++)
    {
      DsNodePair pair = g_array_index (effect->pairs, DsNodePair, i);
      if (pair.after == ds_ids_get (successors, 0) && pair.before != self->step->node)
        ds_ids_add (others, pair.before);
    }
  if (others->len > 0)
    {
      ds_side_append_nodes (g_string_append (out, ", which also does the work of "), &self->before,
                            others);
      return;
    }
  g_autoptr (GArray) sorted = g_array_copy ((GArray *) successors);
  ds_ids_sort (sorted);
  for (guint i = 0; i < effect->made->len; i++)
    if (!ds_ids_contain (sorted, ds_ids_get (effect->made, i))
        && !is_bridge (self, ds_ids_get (effect->made, i)))
      ds_ids_add (others, ds_ids_get (effect->made, i));
  if (others->len > 0)
    ds_side_append_nodes (g_string_append (out, ", with the help of "), &self->after, others);
}

static gboolean
tell_visit (GString *out, const Conversion *self)
{
  g_autoptr (GArray) successors = list_successors (self, self->step->node);
  g_autofree char *callee = find_callee (self);
  if (callee)
    {
      append_node (out, self, &self->before, self->step->node);
      g_string_append_printf (out, " becomes a call of %s", callee);
    }
  else if (successors->len > 0)
    {
      tell_node (out, self, self->step->node, successors);
      tell_others (out, self, successors);
    }
  return callee || successors->len > 0;
}

static void
tell_folded_loads (GString *out, const Conversion *self)
{
  const GArray *groups = self->effect->loads;
  g_autoptr (GArray) loads = ds_ids_new_list ();
  g_autoptr (GArray) instructions = ds_ids_new_list ();
  for (guint i = 0; i < groups->len; i++)
    {
      const DsAccessGroup *group = &g_array_index (groups, DsAccessGroup, i);
      ds_ids_add (loads, g_array_index (group->pieces, DsPiece, 0).node);
      ds_ids_add (instructions, group->node);
    }
  g_string_append (out, loads->len == 1 ? ", and " : ", and the loads ");
  ds_side_append_nodes (out, &self->before, loads);
  g_string_append (out, loads->len == 1 ? " is folded into " : " are folded into ");
  ds_side_append_nodes (out, &self->after, instructions);
}

static gboolean
tell_pass (GString *out, const Conversion *self)
{
  const DsDelta *delta = self->step->delta;
  gboolean selects = self->step->pass == DS_PASS_SELECT;
  guint count = 0;
  for (guint i = 0; i < delta->n_changes; i++)
    {
      guint32 id = ds_change_get_id (&delta->changes[i]);
      g_autoptr (GArray) successors = list_successors (self, id);
      if (successors->len > 0 && count++ < MAX_TOLD && !selects)
        tell_node (g_string_append (out, count > 1 ? ", and " : ""), self, id, successors);
    }
  if (selects && count == 0 && self->effect->made->len > 0)
    {
      ds_side_append_nodes (g_string_append (out, "a constant or an address is selected as "),
                            &self->after, self->effect->made);
      return TRUE;
    }
  if (selects && count > 0)
    g_string_append_printf (out, "instructions are selected for %u %s", count,
                            count == 1 ? "node" : "nodes");
  else if (count > MAX_TOLD)
    g_string_append_printf (out, "; %u more %s converted", count - MAX_TOLD,
                            count - MAX_TOLD == 1 ? "node is" : "nodes are");
  if (self->effect->loads->len > 0)
    tell_folded_loads (out, self);
  return count > 0;
}

gboolean
ds_tell_conversion (GString *out, const DsDag *before, const DsStep *step, const DsEffect *effect)
{
  Conversion self = { step, effect, { before, NULL }, { before, step->delta } };
  return ds_dag_lookup (before, step->node) ? tell_visit (out, &self) : tell_pass (out, &self);
}

const char *
ds_name_conversion (const DsDag *before, const DsStep *step, const DsEffect *effect)
{
  Conversion self = { step, effect, { before, NULL }, { before, step->delta } };
  if (!ds_dag_lookup (before, step->node))
    return step->pass == DS_PASS_SELECT && effect->made->len > 0 ? ds_intern ("select-operand")
                                                                 : NULL;
  const DsForm *old = get_form (&self.before, step->node);
  g_autoptr (GArray) successors = list_successors (&self, step->node);
  g_autofree char *callee = find_callee (&self);
  if (!callee && successors->len == 0)
    return NULL;
  const DsForm *new = callee ? NULL : get_form (&self.after, ds_ids_get (successors, 0));
  g_autofree char *name = NULL;
  if (callee)
    name = g_strconcat (old->name, "-to-call", NULL);
  else if (step->pass == DS_PASS_LEGALIZE_TYPES && successors->len > 1)
    name = g_strconcat ("split-", old->name, NULL);
  else if (strcmp (old->name, new->name) != 0)
    name = g_strconcat (old->name, "-to-", new->name, NULL);
  else
    name = g_strconcat (old->types[0] == new->types[0] ? "rewrite-" : "retype-", old->name, NULL);
  return ds_intern (name);
}
