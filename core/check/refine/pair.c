#include "core/check/refine/pair.h"

#define MAX_CONSTANTS 64

static void
collect_constants (const DsRoster *roster, GArray *constants, gboolean changed)
{
  for (guint i = 0; i < roster->order->len && constants->len < MAX_CONSTANTS; i++)
    {
      const DsMember *member = roster->order->pdata[i];
      for (guint k = 0; member->is_same != changed && k < member->node->n_operands; k++)
        {
          const DsForm *form = ds_node_operand (member->node, k).node->form;
          if (form->op == DS_OP_CONSTANT || form->op == DS_OP_OPAQUE_CONSTANT
              || form->op == DS_OP_CONSTANT_FP)
            g_array_append_val (constants, form->value);
        }
    }
}

static guint
find_home_space (const DsDag *dag, const DsPremises *premises)
{
  DS_FOR_EACH_NODE (node, dag)
    if (node->form->memory && !ds_premises_are_for (premises, "X86"))
      return node->form->memory->address_space;
  return 0;
}

static gboolean
mentions_slot (const DsDag *dag, const DsForm *slot)
{
  static const DsOpcode ops[] = { DS_OP_FRAME_INDEX, DS_OP_TARGET_FRAME_INDEX };
  for (guint i = 0; i < G_N_ELEMENTS (ops); i++)
    {
      const DsNode *leaf =
          ds_dag_find (dag, ds_form_get_valued (ops[i], slot->types[0], slot->value), NULL, 0);
      if (leaf && leaf->uses)
        return TRUE;
    }
  return FALSE;
}

/* Whether stores fill the slot @object, and the end of the block waits for none of them. */
static gboolean
is_passing (const DsRoster *before, guint64 object)
{
  const DsMember *root = ds_roster_get (before, ds_dag_get_root (before->dag));
  gboolean is_written = FALSE;
  for (guint i = 0; root && i < before->events->len; i++)
    {
      const DsMember *event = before->events->pdata[i];
      if (event->place.object != object || event->part == DS_PART_READ)
        continue;
      if (event == root || ds_member_precedes (event, root))
        return FALSE;
      is_written = TRUE;
    }
  return is_written;
}

/* LLVM brings a stack slot into a DAG only by making a new one, to pass a value through. */
static void
mark_scratch (const DsPair *self, const DsRoster *roster)
{
  const DsDag *whole = self->premises.whole;
  for (guint i = 0; self->premises.is_llvm && i < roster->events->len; i++)
    {
      DsAccessPlace *place = &((DsMember *) roster->events->pdata[i])->place;
      if (!place->leaf || !ds_leaf_is_stack_slot (place->leaf)
          || ds_leaf_is_fixed_slot (place->leaf))
        continue;
      place->is_scratch = !mentions_slot (whole ? whole : self->before->dag, place->leaf)
                          || (!whole && is_passing (self->before, place->object));
    }
}

static gboolean
loses_guard (const DsRoster *before)
{
  for (guint i = 0; i < before->order->len; i++)
    {
      const DsMember *member = before->order->pdata[i];
      const DsNode *node = member->node;
      gboolean selects_truths = (node->op == DS_OP_SELECT || node->op == DS_OP_VSELECT)
                                && ds_type_lane_bits (ds_node_type (node)) == 1;
      if (!member->is_same && (node->op == DS_OP_FREEZE || selects_truths))
        return TRUE;
      /* Or a user has left a freeze that stays. */
      for (guint k = 0; member->is_same && member->part != DS_PART_TOKEN && k < node->n_operands;
           k++)
        if (ds_value_op (ds_node_operand (node, k)) == DS_OP_FREEZE
            && ds_value_op (ds_node_operand (member->twin->node, k)) != DS_OP_FREEZE)
          return TRUE;
    }
  return FALSE;
}

DsPair *
ds_pair_new (const DsDag *before, const DsDag *after, const DsPremises *premises)
{
  g_autoptr (DsPair) self = g_new (DsPair, 1);
  *self =
      (DsPair){ .premises = *premises, .constants = g_array_new (FALSE, FALSE, sizeof (DsWord)) };
  self->premises.home_space = find_home_space (before, premises);
  self->before = ds_roster_new (before, &self->premises);
  self->after = ds_roster_new (after, &self->premises);
  if (MAX (self->before->events->len, self->after->events->len) > DS_ROSTER_MAX_EVENTS)
    return NULL;
  ds_roster_pair (self->before, self->after);
  mark_scratch (self, self->before);
  mark_scratch (self, self->after);
  self->guards_poison = loses_guard (self->before);
  collect_constants (self->before, self->constants, TRUE);
  collect_constants (self->after, self->constants, TRUE);
  if (self->constants->len == 0)
    collect_constants (self->before, self->constants, FALSE);
  return g_steal_pointer (&self);
}

void
ds_pair_free (DsPair *self)
{
  ds_roster_free (self->before);
  ds_roster_free (self->after);
  g_array_unref (self->constants);
  g_free (self);
}

static DsRoster *
find_roster (const DsPair *pair, const DsMember *member)
{
  return member->node->index < ds_dag_get_capacity (pair->before->dag)
                 && member == &pair->before->members[member->node->index]
             ? pair->before
             : pair->after;
}

static void
reach (GHashTable *reached, GPtrArray *queue, DsMember *member)
{
  if (!member || !g_hash_table_add (reached, member))
    return;
  g_ptr_array_add (queue, member);
  reach (reached, queue, member->twin);
}

static gboolean
is_on_way (DsValue edge, DsWalkWays way)
{
  DsType type = ds_value_type (edge);
  gboolean orders =
      type == DS_TYPE_CHAIN || (type == DS_TYPE_GLUE && ds_node_chain_out (edge.node).node);
  return (way & (orders ? DS_WAY_CHAINS : DS_WAY_DATA)) != 0;
}

GPtrArray *
ds_pair_walk (const DsPair *pair, const GPtrArray *starts, DsWalkWays way, guint depth)
{
  g_autoptr (GHashTable) reached = g_hash_table_new (NULL, NULL);
  GPtrArray *queue = g_ptr_array_new ();
  for (guint i = 0; i < starts->len; i++)
    reach (reached, queue, starts->pdata[i]);
  for (guint next = 0; depth > 0 && next < queue->len; depth--)
    for (guint end = queue->len; next < end; next++)
      {
        const DsMember *member = queue->pdata[next];
        const DsRoster *roster = find_roster (pair, member);
        for (guint i = 0; way & DS_WAY_UP && i < member->node->n_operands; i++)
          if (is_on_way (ds_node_operand (member->node, i), way))
            reach (reached, queue, ds_roster_get (roster, ds_node_operand (member->node, i).node));
        for (const DsUse *use = way & DS_WAY_DOWN ? member->node->uses : NULL; use; use = use->next)
          if (is_on_way (use->value, way))
            reach (reached, queue, ds_roster_get (roster, use->user));
      }
  return queue;
}

/* A user that takes an older value in place of its operand is a change too, though nothing is new.
 */
static void
add_swapped_operands (const DsPair *pair, DsMember *user, GPtrArray *changed)
{
  for (guint i = 0; user->part != DS_PART_TOKEN && i < user->node->n_operands; i++)
    {
      DsMember *was = ds_roster_get (pair->before, ds_node_operand (user->node, i).node);
      DsMember *is = ds_roster_get (pair->after, ds_node_operand (user->twin->node, i).node);
      if (!ds_node_takes_data (user->node, i)
          || (was ? was->twin == is && is
                  : !is
                        && ds_node_operand (user->node, i).node->form
                               == ds_node_operand (user->twin->node, i).node->form))
        continue;
      if (!was || was->twin)
        g_ptr_array_add (changed, was ? was : user);
    }
}

GPtrArray *
ds_pair_list_changed (const DsPair *self)
{
  GPtrArray *changed = g_ptr_array_new ();
  const GPtrArray *orders[] = { self->before->order, self->after->order };
  for (guint side = 0; side < 2; side++)
    for (guint i = 0; i < orders[side]->len; i++)
      {
        DsMember *member = orders[side]->pdata[i];
        if (!member->is_same)
          g_ptr_array_add (changed, member);
        else if (side == 0)
          add_swapped_operands (self, member, changed);
      }
  return changed;
}

/* @member is the same as its twin, and its operands are measured. */
static gboolean
takes_change (const DsPair *self, const DsMember *member)
{
  for (guint i = 0; member->part != DS_PART_TOKEN && i < member->node->n_operands; i++)
    {
      const DsMember *is = ds_roster_get (self->after, ds_node_operand (member->node, i).node);
      const DsMember *was =
          ds_roster_get (self->before, ds_node_operand (member->twin->node, i).node);
      if (is && ds_node_takes_data (member->node, i) && (is->is_below || is->twin != was))
        return TRUE;
    }
  return FALSE;
}

void
ds_pair_measure (const DsPair *self)
{
  g_autoptr (GPtrArray) changed = ds_pair_list_changed (self);
  for (guint distance = DS_ANALYSIS_DEPTH + 1; distance-- > 0;)
    {
      g_autoptr (GPtrArray) near = ds_pair_walk (self, changed, DS_WAY_UP | DS_WAY_DATA, distance);
      for (guint i = 0; i < near->len; i++)
        ((DsMember *) near->pdata[i])->distance = distance;
    }
  for (guint i = 0; i < self->after->order->len; i++)
    {
      DsMember *member = self->after->order->pdata[i];
      member->is_below = !member->is_same || takes_change (self, member);
    }
}
