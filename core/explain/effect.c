#include "core/explain/effect-private.h"

static const char *const kind_names[DS_N_EFFECT_KINDS] = { "folded-load", "merged-stores",
                                                           "moved-chain" };

const char *
ds_effect_kind_name (DsEffectKinds kind)
{
  return kind_names[g_bit_nth_lsf (kind, -1)];
}

DsEffectKinds
ds_effect_kind_from_name (const char *name)
{
  for (guint i = 0; i < DS_N_EFFECT_KINDS; i++)
    if (strcmp (name, kind_names[i]) == 0)
      return (DsEffectKinds) (1U << i);
  return 0;
}

/* @array's elements start with a guint32, by which they rise.
 * Returns: the index of the first that is not below @id. */
static guint
find_lower_bound (const GArray *array, gsize element_size, guint32 id)
{
  guint low = 0;
  for (guint high = array->len; low < high;)
    {
      guint middle = low + (high - low) / 2;
      if (*(const guint32 *) (gconstpointer) (array->data + middle * element_size) < id)
        low = middle + 1;
      else
        high = middle;
    }
  return low;
}

gboolean
ds_ids_contain (const GArray *ids, guint32 id)
{
  guint index = find_lower_bound (ids, sizeof (guint32), id);
  return index < ids->len && ds_ids_get (ids, index) == id;
}

const DsReplacement *
ds_effect_find_replacement (const DsEffect *self, guint32 id)
{
  guint index = find_lower_bound (self->replacements, sizeof (DsReplacement), id);
  if (index == self->replacements->len)
    return NULL;
  const DsReplacement *found = &g_array_index (self->replacements, DsReplacement, index);
  return found->from == id ? found : NULL;
}

const DsReplacement *
ds_effect_find_value (const DsEffect *self, DsOperand value)
{
  const GArray *all = self->replacements;
  for (guint i = find_lower_bound (all, sizeof (DsReplacement), value.id);
       i < all->len && !value.leaf; i++)
    {
      const DsReplacement *found = &g_array_index (all, DsReplacement, i);
      if (found->from != value.id || found->result == value.result)
        return found->from == value.id ? found : NULL;
    }
  return NULL;
}

const DsNodePair *
ds_effect_find_pairs (const DsEffect *self, guint32 id, guint *n_pairs)
{
  guint first = find_lower_bound (self->pairs, sizeof (DsNodePair), id);
  *n_pairs = 0;
  while (first + *n_pairs < self->pairs->len
         && g_array_index (self->pairs, DsNodePair, first + *n_pairs).before == id)
    ++*n_pairs;
  return *n_pairs > 0 ? &g_array_index (self->pairs, DsNodePair, first) : NULL;
}

static void
clear_group (gpointer data)
{
  DsAccessGroup *group = data;
  g_array_unref (group->pieces);
  g_array_unref (group->absorbed);
}

static GArray *
new_groups (void)
{
  GArray *groups = g_array_new (FALSE, FALSE, sizeof (DsAccessGroup));
  g_array_set_clear_func (groups, clear_group);
  return groups;
}

static void
sort_changes (DsEffect *self, const DsDelta *delta)
{
  for (guint i = 0; i < delta->n_changes; i++)
    {
      const DsChange *change = &delta->changes[i];
      GArray *list = !change->before ? self->made : !change->after ? self->removed : self->changed;
      ds_ids_add (list, ds_change_get_id (change));
    }
}

/* Whether the node changed by more than following the replacement of its operands. */
static gboolean
is_edited (const DsEffect *self, const DsChange *change)
{
  const DsRecord *before = change->before;
  const DsRecord *after = change->after;
  if (before->form != after->form || before->n_operands != after->n_operands)
    return TRUE;
  gboolean follows = FALSE;
  for (guint i = 0; i < before->n_operands; i++)
    if (!ds_operand_equal (before->operands[i], after->operands[i]))
      {
        const DsReplacement *replacement = ds_effect_find_value (self, before->operands[i]);
        if (!replacement || !ds_operand_equal (replacement->to, after->operands[i]))
          return TRUE;
        follows = TRUE;
      }
  return !follows;
}

static void
match_pieces (DsEffect *self, const GArray *groups)
{
  for (guint i = 0; i < groups->len; i++)
    {
      const GArray *pieces = g_array_index (groups, DsAccessGroup, i).pieces;
      for (guint k = 0; k < pieces->len; k++)
        ds_ids_add (self->matched, g_array_index (pieces, DsPiece, k).node);
    }
}

static void
find_matched_and_results (DsEffect *self, const DsDag *before, const DsStep *step)
{
  if (ds_dag_lookup (before, step->node))
    ds_ids_add (self->matched, step->node);
  /* A leaf on a line of its own is unused, and goes with whatever step comes first. */
  for (guint i = 0; i < self->removed->len; i++)
    if (!ds_node_is_leaf (ds_dag_lookup (before, ds_ids_get (self->removed, i))))
      ds_ids_add (self->matched, ds_ids_get (self->removed, i));
  g_array_append_vals (self->results, self->made->data, self->made->len);
  for (guint i = 0; i < self->replacements->len; i++)
    {
      const DsReplacement *replacement = &g_array_index (self->replacements, DsReplacement, i);
      ds_ids_add (self->matched, replacement->from);
      /* A load that goes hands its chain on to a node that has no part in the step. */
      if (!replacement->to.leaf
          && ds_effect_find_replacement (self, replacement->from) == replacement)
        ds_ids_add (self->results, replacement->to.id);
    }
  for (guint i = 0; i < self->changed->len; i++)
    if (is_edited (self, ds_delta_find (step->delta, ds_ids_get (self->changed, i))))
      {
        ds_ids_add (self->matched, ds_ids_get (self->changed, i));
        ds_ids_add (self->results, ds_ids_get (self->changed, i));
      }
  match_pieces (self, self->loads);
  ds_ids_sort (self->matched);
  ds_ids_sort (self->results);
}

DsEffect *
ds_effect_new (const DsDag *before, const DsStep *step)
{
  DsEffect *self = g_new (DsEffect, 1);
  *self = (DsEffect){
    .matched = ds_ids_new_list (),
    .made = ds_ids_new_list (),
    .removed = ds_ids_new_list (),
    .changed = ds_ids_new_list (),
    .results = ds_ids_new_list (),
    .replacements = g_array_new (FALSE, FALSE, sizeof (DsReplacement)),
    .loads = new_groups (),
    .stores = new_groups (),
    .chain_moves = g_array_new (FALSE, FALSE, sizeof (DsChainMove)),
    .pairs = g_array_new (FALSE, FALSE, sizeof (DsNodePair)),
  };
  g_autoptr (GArray) remade = ds_ids_new_list ();
  DsReading reading = { self, step, { before, NULL }, { before, step->delta }, remade };
  sort_changes (self, step->delta);
  ds_reading_find_replacements (&reading);
  /* A step that visits nothing is a whole pass or a clean-up, and no one rewrite. A legalizer
   * splits and widens accesses, but folds none. */
  if (step->node != DS_NO_ID && step->pass == DS_PASS_COMBINE)
    {
      ds_reading_find_remade_nodes (&reading);
      ds_reading_find_access_groups (&reading);
      ds_reading_find_moved_edges (&reading);
    }
  ds_reading_find_pairs (&reading);
  if (step->pass == DS_PASS_SELECT)
    ds_reading_find_selected_loads (&reading);
  find_matched_and_results (self, before, step);
  self->kinds = (self->loads->len > 0 ? DS_EFFECT_FOLDED_LOAD : 0)
                | (self->stores->len > 0 ? DS_EFFECT_MERGED_STORES : 0)
                | (self->chain_moves->len > 0 ? DS_EFFECT_MOVED_CHAIN : 0);
  return self;
}

void
ds_effect_free (DsEffect *self)
{
  GArray *arrays[] = { self->matched,     self->made,         self->removed, self->changed,
                       self->results,     self->replacements, self->loads,   self->stores,
                       self->chain_moves, self->pairs };
  for (guint i = 0; i < G_N_ELEMENTS (arrays); i++)
    g_array_unref (arrays[i]);
  g_free (self);
}
