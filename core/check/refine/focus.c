#include "core/check/refine/focus.h"

#define FIRST_DEPTH 1
#define MAX_OFFSET_DEPTH 8

/* How many nodes deep each growth goes. A known bit may come from far above, and the bits that
 * nobody demands show only further down. */
static const struct
{
  guint operands;
  guint users;
  guint chains;
  gboolean loads;
} growths[DS_FOCUS_N_GROWTHS] = {
  { 2, 0, 1 },       { 1, 1, 1 },        { 2, 1, 2 },          { 2, 2, 4, TRUE },
  { 4, 3, 8, TRUE }, { 8, 6, 16, TRUE }, { 16, 12, 64, TRUE },
};

typedef struct
{
  const DsPair *pair;
  guint n_opened;
} Focus;

static DsRoster *
get_side (const DsPair *pair, guint side)
{
  return side ? pair->after : pair->before;
}

static void
open_member (Focus *self, DsMember *member)
{
  self->n_opened += !member->is_open;
  member->is_open = TRUE;
  if (member->twin)
    member->twin->is_open = TRUE;
}

static void
open_values (Focus *self, const GPtrArray *members, gboolean loads_too)
{
  for (guint i = 0; i < members->len; i++)
    {
      DsMember *member = members->pdata[i];
      if (member->part <= DS_PART_OPAQUE || (loads_too && member->part == DS_PART_READ))
        open_member (self, member);
    }
}

/* Returns: (transfer container) */
static GPtrArray *
list_open_events (const DsPair *pair)
{
  GPtrArray *open = g_ptr_array_new ();
  for (guint side = 0; side < 2; side++)
    for (guint i = 0; i < get_side (pair, side)->order->len; i++)
      {
        DsMember *member = get_side (pair, side)->order->pdata[i];
        if (member->is_open && ds_member_uses_memory (member))
          g_ptr_array_add (open, member);
      }
  return open;
}

static void
open_offsets (Focus *self, const DsRoster *roster, const DsMember *access)
{
  DsValue address = ds_node_pointer (access->node);
  for (guint depth = 0; depth < MAX_OFFSET_DEPTH && ds_node_is_offset (address.node); depth++)
    {
      open_member (self, ds_roster_get (roster, address.node));
      address = ds_value_operand (address, 0);
    }
}

static gboolean
has_lost_order (const DsMember *before, guint n_words)
{
  for (guint word = 0; before->twin && before->earlier && word < n_words; word++)
    if (before->earlier[word] & ~(before->twin->earlier ? before->twin->earlier[word] : 0))
      return TRUE;
  return FALSE;
}

/* Branches are compared by where the block goes, which takes all of them. */
static void
open_branches (Focus *self)
{
  g_autoptr (GPtrArray) branches = g_ptr_array_new ();
  gboolean is_any_open = FALSE;
  for (guint side = 0; side < 2; side++)
    for (guint i = 0; i < get_side (self->pair, side)->events->len; i++)
      {
        DsMember *event = get_side (self->pair, side)->events->pdata[i];
        if (event->part != DS_PART_BRANCH)
          continue;
        g_ptr_array_add (branches, event);
        is_any_open |= event->is_open;
      }
  for (guint i = 0; is_any_open && i < branches->len; i++)
    open_member (self, branches->pdata[i]);
}

/* An event that runs between two open ones must be open too. And where memory plays a part, an
 * address is worth knowing as a base and an offset. */
static void
complete (Focus *self)
{
  const DsPair *pair = self->pair;
  open_branches (self);
  g_autoptr (GPtrArray) open = list_open_events (pair);
  g_autoptr (GPtrArray) earlier =
      ds_pair_walk (pair, open, DS_WAY_UP | DS_WAY_DATA | DS_WAY_CHAINS, G_MAXUINT);
  g_autoptr (GPtrArray) later =
      ds_pair_walk (pair, open, DS_WAY_DOWN | DS_WAY_DATA | DS_WAY_CHAINS, G_MAXUINT);
  g_autoptr (GHashTable) is_earlier = g_hash_table_new (NULL, NULL);
  for (guint i = 0; i < earlier->len; i++)
    g_hash_table_add (is_earlier, earlier->pdata[i]);
  for (guint i = 0; i < later->len; i++)
    if (ds_member_uses_memory (later->pdata[i])
        && g_hash_table_contains (is_earlier, later->pdata[i]))
      open_member (self, later->pdata[i]);

  gboolean memory_matters = open->len > 0;
  for (guint i = 0; i < pair->before->events->len; i++)
    memory_matters =
        memory_matters || has_lost_order (pair->before->events->pdata[i], pair->before->n_words);
  for (guint side = 0; memory_matters && side < 2; side++)
    for (guint i = 0; i < get_side (pair, side)->events->len; i++)
      {
        const DsMember *event = get_side (pair, side)->events->pdata[i];
        if (event->node->form->memory)
          open_offsets (self, get_side (pair, side), event);
      }
}

void
ds_focus_open_change (const DsPair *pair)
{
  for (guint side = 0; side < 2; side++)
    for (guint i = 0; i < get_side (pair, side)->order->len; i++)
      {
        DsMember *member = get_side (pair, side)->order->pdata[i];
        member->is_open = !member->is_same;
      }
  Focus self = { pair };
  g_autoptr (GPtrArray) changed = ds_pair_list_changed (pair);
  g_autoptr (GPtrArray) near = ds_pair_walk (pair, changed, DS_WAY_UP | DS_WAY_DATA, FIRST_DEPTH);
  open_values (&self, near, FALSE);
  complete (&self);
}

static void
add_unknowns (const DsClaim *claim, GPtrArray *unknowns)
{
  g_autoptr (GPtrArray) terms = ds_bits_list_terms (&claim->goal.broken, 1);
  for (guint i = 0; i < terms->len; i++)
    {
      const DsSymbol *symbol = ((const DsExpr *) terms->pdata[i])->symbol;
      if (symbol && (symbol->kind == DS_SYMBOL_CONTEXT || symbol->kind == DS_SYMBOL_POISON)
          && symbol->origin)
        g_ptr_array_add (unknowns, (gpointer) symbol->origin);
    }
}

/* Below a store lies memory; below any other event, nothing. */
static void
open_users (Focus *self, const GPtrArray *users, guint depth)
{
  g_autoptr (GPtrArray) near =
      ds_pair_walk (self->pair, users, DS_WAY_DOWN | DS_WAY_DATA, depth - 1);
  for (guint i = 0; i < near->len; i++)
    {
      DsMember *member = near->pdata[i];
      if (member->part != DS_PART_BARRIER && (member->part != DS_PART_READ || i < 2 * users->len))
        open_member (self, member);
    }
}

static void
open_neighbours (Focus *self, const GPtrArray *events, guint depth)
{
  /* A sibling lies up one chain and down another. */
  g_autoptr (GPtrArray) near =
      ds_pair_walk (self->pair, events, DS_WAY_UP | DS_WAY_DOWN | DS_WAY_CHAINS, depth);
  for (guint i = 0; i < near->len; i++)
    if (ds_member_uses_memory (near->pdata[i]))
      open_member (self, near->pdata[i]);
}

gboolean
ds_focus_grow (const DsRefinement *refinement, guint growth)
{
  Focus self = { refinement->pair };
  g_autoptr (GPtrArray) unknowns = g_ptr_array_new ();
  g_autoptr (GPtrArray) users = g_ptr_array_new ();
  g_autoptr (GPtrArray) events = list_open_events (self.pair);
  gboolean concerns_memory = FALSE;
  for (guint i = 0; i < refinement->claims->len; i++)
    {
      const DsClaim *claim = refinement->claims->pdata[i];
      if (claim->goal.state < DS_GOAL_BROKEN)
        continue;
      add_unknowns (claim, unknowns);
      if (claim->kind == DS_CLAIM_OPERAND)
        g_ptr_array_add (users, (gpointer) claim->before);
      if (claim->kind == DS_CLAIM_EDGES)
        open_member (&self, (DsMember *) claim->after);
      if (claim->kind == DS_CLAIM_APART && growths[growth].loads)
        g_ptr_array_add (events, (gpointer) claim->other);
      concerns_memory |= (claim->kind != DS_CLAIM_OPERAND && claim->kind != DS_CLAIM_SHOWN
                          && claim->kind != DS_CLAIM_BRANCH
                          && (claim->kind != DS_CLAIM_APART || growths[growth].loads))
                         || ds_bits_depends_on (claim->goal.broken, DS_SYMBOL_MEMORY)
                         || ds_bits_depends_on (claim->goal.broken, DS_SYMBOL_OPAQUE);
    }
  g_autoptr (GPtrArray) above =
      ds_pair_walk (self.pair, unknowns, DS_WAY_UP | DS_WAY_DATA, growths[growth].operands - 1);
  open_values (&self, above, growths[growth].loads);
  if (growths[growth].users > 0)
    open_users (&self, users, growths[growth].users);
  if (concerns_memory)
    open_neighbours (&self, events, growths[growth].chains);
  complete (&self);
  return self.n_opened > 0;
}

void
ds_focus_open_all (const DsPair *pair)
{
  for (guint side = 0; side < 2; side++)
    for (guint i = 0; i < get_side (pair, side)->order->len; i++)
      ((DsMember *) get_side (pair, side)->order->pdata[i])->is_open = TRUE;
}
