/* The assumptions and claims on memory and on the order of events.
 *
 * Accesses that the old DAG leaves unordered are taken not to overlap, and the new DAG must keep
 * that promise. So each DAG means the same in any order that its chains allow, and the events that
 * are not open can run in one order in both, before or after all that are. */
#include "core/check/refine/refinement.h"

/* What "aligned" is taken to mean for a stack slot or a global. */
#define OBJECT_ALIGNMENT 4096

static gboolean
conflict (const DsMember *a, const DsMember *b)
{
  if (!ds_member_uses_memory (a) || !ds_member_uses_memory (b) || a->place.is_constant
      || b->place.is_constant)
    return FALSE;
  if (a->place.is_scratch || b->place.is_scratch)
    if (a->place.object != b->place.object)
      return FALSE;
  if (a->part == DS_PART_KILL && b->part == DS_PART_KILL)
    return a->node->op != b->node->op;
  return a->part != DS_PART_READ || b->part != DS_PART_READ;
}

static gboolean
lie_apart (const DsRefinement *self, const DsMember *a, const DsMember *b)
{
  const DsMemory *first = a->node->form->memory;
  const DsMemory *second = b->node->form->memory;
  if (ds_places_share_base (&a->place, &b->place))
    return FALSE;
  return self->assumed & DS_ASSUME_APART || ds_places_are_distinct_objects (&a->place, &b->place)
         || (first && second && ds_facts_are_apart (self->pair->premises.facts, first, second));
}

gboolean
ds_accesses_collide (const DsAccess *a, const DsAccess *b)
{
  const DsAccessPlace *first = &a->member->place;
  const DsAccessPlace *second = &b->member->place;
  guint size_a = a->member->node->form->memory
                     ? ds_type_bytes (ds_node_memory_type (a->member->node))
                     : a->size;
  guint size_b = b->member->node->form->memory
                     ? ds_type_bytes (ds_node_memory_type (b->member->node))
                     : b->size;
  return ds_places_share_base (first, second)
         && first->offset - second->offset + size_a - 1 < size_a + size_b - 1;
}

static DsBits
is_aligned (DsBits address, gint64 offset, guint64 alignment)
{
  return ds_bits_is_zero (ds_bits_with (
      DS_BITS_AND, ds_bits_with (DS_BITS_SUB, address, (DsWord) offset), MAX (alignment, 1) - 1));
}

DsBits
ds_access_is_aligned (const DsAccess *access)
{
  const DsMemory *memory = access->member->node->form->memory;
  return is_aligned (access->address, memory->offset, memory->base_align);
}

static void
assume_for_access (DsRefinement *self, const DsAccess *access)
{
  const DsMemory *memory = access->member->node->form->memory;
  if (!memory)
    return;
  DsBits wraps = ds_bits_not (
      ds_bits_below (access->address, ds_word_mask (access->address.width) - access->size + 1));
  ds_refinement_assume (self, ds_bits_not (ds_bits_and (access->happens, wraps)));
  if (self->assumed & DS_ASSUME_ALIGNED_ACCESSES
      && ds_machine_get_outcome (self->before, access->member)->n_accesses == 1)
    ds_refinement_assume (self, ds_access_is_aligned (access));
}

static void
assume_aligned_objects (DsRefinement *self)
{
  const GPtrArray *order = self->pair->before->order;
  for (guint i = 0; i < order->len; i++)
    {
      const DsNode *node = ((const DsMember *) order->pdata[i])->node;
      for (guint k = 0; k < node->n_operands; k++)
        {
          const DsNode *leaf = ds_node_operand (node, k).node;
          g_autofree char *name = ds_node_is_leaf (leaf) ? ds_leaf_name_object (leaf->form) : NULL;
          if (!name || ds_facts_find_object (self->pair->premises.facts, name))
            continue;
          DsBits address = ds_machine_find_object (self->before, leaf->form);
          ds_refinement_assume (self, is_aligned (address, 0, OBJECT_ALIGNMENT));
          ds_refinement_assume (self, ds_bits_is_nonzero (address));
        }
    }
}

static void
add_assumptions (DsRefinement *self)
{
  const GPtrArray *accesses = self->before->accesses;
  if (self->assumed & DS_ASSUME_ALIGNED_OBJECTS)
    assume_aligned_objects (self);
  for (guint i = 0; i < accesses->len && !ds_machine_is_full (self->before); i++)
    {
      const DsAccess *a = accesses->pdata[i];
      assume_for_access (self, a);
      for (guint k = 0; k < i; k++)
        {
          const DsAccess *b = accesses->pdata[k];
          if (a->member != b->member && conflict (a->member, b->member)
              && !ds_accesses_collide (a, b)
              && (!ds_members_are_ordered (a->member, b->member)
                  || lie_apart (self, a->member, b->member)))
            ds_refinement_assume (self, ds_bits_not (ds_accesses_overlap (a, b)));
        }
    }
}

static void
claim_bytes (DsRefinement *self, DsClaim claim, const DsMemoryView *views, const DsAccess *write)
{
  claim.goal.pairs = g_array_new (FALSE, FALSE, sizeof (DsLanePair));
  for (guint i = 0; i < write->size; i++)
    {
      DsLanePair pair = { ds_memory_view_read (&views[0], write, i),
                          ds_memory_view_read (&views[1], write, i),
                          ds_access_get_address (write, i) };
      g_array_append_val (claim.goal.pairs, pair);
    }
  ds_refinement_claim (self, claim);
}

static gboolean
is_same_write (const DsAccess *a, const DsAccess *b)
{
  gboolean is_same = ds_bits_same (a->address, b->address) && ds_bits_same (a->origin, b->origin)
                     && (a->bytes || a->member->node->op == b->member->node->op)
                     && ds_bits_same (a->happens, b->happens) && a->size == b->size
                     && !a->bytes == !b->bytes;
  for (guint i = 0; is_same && a->bytes && i < a->size; i++)
    is_same = ds_bits_same (a->bytes[i].bits, b->bytes[i].bits)
              && ds_bits_same (a->bytes[i].poison, b->bytes[i].poison);
  return is_same;
}

/* A byte can differ only where a write does that is not among those that both sides start or end
 * with. */
static void
claim_memory (DsRefinement *self, const DsMember *barrier)
{
  g_auto (DsMemoryView) before = ds_machine_view_memory (self->before, barrier);
  g_auto (DsMemoryView) after =
      ds_machine_view_memory (self->after, barrier ? barrier->twin : NULL);
  DsMemoryView views[] = { before, after };
  guint common = MIN (before.writes->len, after.writes->len);
  guint head = 0;
  guint tail = 0;
  while (head < common && is_same_write (before.writes->pdata[head], after.writes->pdata[head]))
    head++;
  while (head + tail < common
         && is_same_write (before.writes->pdata[before.writes->len - 1 - tail],
                           after.writes->pdata[after.writes->len - 1 - tail]))
    tail++;
  for (guint side = 2; side-- > 0;)
    for (guint i = head; i < views[side].writes->len - tail && !ds_machine_is_full (self->after);
         i++)
      {
        DsAccess write = *(const DsAccess *) views[side].writes->pdata[i];
        DsClaim claim = { .kind = DS_CLAIM_MEMORY,
                          side ? write.member->twin : write.member,
                          side ? write.member : write.member->twin,
                          barrier };
        if (write.member->place.is_scratch
            || (!write.bytes && (side == 0 || write.member->is_same)))
          continue;
        write.size = write.bytes ? write.size : 1;
        claim_bytes (self, claim, views, &write);
      }
}

static gboolean
cannot_trap (const DsAccess *access)
{
  const DsMemory *memory = access->member->node->form->memory;
  return !memory->is_store
         && (memory->is_dereferenceable || memory->is_invariant
             || ds_memory_align (memory) >= access->size);
}

guint
ds_refinement_count_risky_bytes (const DsRefinement *self, const DsAccess *access)
{
  const DsMember *member = access->member;
  const DsMemory *memory = member->node->form->memory;
  const DsAccessPlace *place = &member->place;
  if (place->is_scratch || (place->is_constant && !member->twin))
    return 0;
  if (memory->is_store || ds_member_is_volatile (member) || !self->pair->premises.is_llvm)
    return access->size;
  /* LLVM widens a load within its object, or within the aligned bytes that lie in one page. */
  if (place->fact && !place->base.node && place->offset < place->fact->size
      && access->size <= place->fact->size - place->offset)
    return 0;
  return ds_memory_align (memory) >= access->size ? 1 : access->size;
}

gboolean
ds_refinement_is_unmoved (DsRefinement *self, const DsAccess *access)
{
  const DsMember *member = access->member;
  const DsAccess *twin =
      member->is_same ? ds_machine_locate (self->before, member->twin)->accesses : NULL;
  return twin && ds_bits_same (twin->address, access->address) && ds_bits_is (twin->happens, 1);
}

void
ds_refinement_claim_covered (DsRefinement *self, DsClaim claim, const DsAccess *access, guint size,
                             const GPtrArray *old_accesses)
{
  claim.goal.pairs = g_array_new (FALSE, FALSE, sizeof (DsLanePair));
  for (guint i = 0; i < (access->member->part == DS_PART_KILL ? 1 : size); i++)
    {
      DsBits covered = ds_bits_not (access->happens);
      /* Those at a known distance go first, since they may settle it. */
      for (guint pass = 0; pass < 2; pass++)
        for (guint k = 0; k < old_accesses->len && !ds_bits_is (covered, 1); k++)
          {
            DsBits covers = ds_access_covers (old_accesses->pdata[k], access, i);
            if (!ds_bits_is (covers, 0) && (covers.term != NULL) == pass)
              covered = ds_bits_or (covered, covers);
          }
      DsLanePair pair = { ds_lane_of (covered), ds_lane_of (ds_bits_truth (TRUE)),
                          ds_access_get_address (access, i) };
      g_array_append_val (claim.goal.pairs, pair);
    }
  ds_refinement_claim (self, claim);
}

static void
claim_touches (DsRefinement *self)
{
  g_autoptr (GPtrArray) touched = g_ptr_array_new ();
  for (guint i = 0; i < self->before->accesses->len; i++)
    if (((const DsAccess *) self->before->accesses->pdata[i])->bytes)
      g_ptr_array_add (touched, self->before->accesses->pdata[i]);
  for (guint i = 0; i < self->after->accesses->len && !ds_machine_is_full (self->after); i++)
    {
      const DsAccess *access = self->after->accesses->pdata[i];
      const DsMember *member = access->member;
      if (!access->bytes || (self->assumed & DS_ASSUME_READABLE && cannot_trap (access))
          || ds_refinement_is_unmoved (self, access))
        continue;
      ds_refinement_claim_covered (self, (DsClaim){ .kind = DS_CLAIM_TOUCH, member->twin, member },
                                   access, ds_refinement_count_risky_bytes (self, access), touched);
    }
}

/* Returns: (transfer container): the old accesses that may stand for those of @member, and that the
 * old DAG promises to keep apart from the twin of @other. */
static GPtrArray *
list_promises (DsRefinement *self, const DsMember *member, const DsMember *other)
{
  GPtrArray *candidates = g_ptr_array_new ();
  if (!other->twin)
    return candidates;
  g_ptr_array_extend (candidates, self->before->accesses, NULL, NULL);
  const DsOutcome *twin = member->is_open ? NULL : ds_machine_locate (self->before, member->twin);
  for (guint i = 0; twin && i < twin->n_accesses; i++)
    g_ptr_array_add (candidates, &twin->accesses[i]);
  for (guint i = candidates->len; i-- > 0;)
    {
      const DsMember *old = ((const DsAccess *) candidates->pdata[i])->member;
      if (old == other->twin || ds_members_are_ordered (old, other->twin)
          || !conflict (old, other->twin)
          || (other->part == DS_PART_BARRIER && old->part == DS_PART_READ
              && member->part != DS_PART_READ))
        g_ptr_array_remove_index_fast (candidates, i);
    }
  return candidates;
}

static DsBits
overlaps_any (const DsAccess *access, const DsOutcome *others)
{
  DsBits overlaps = ds_bits_truth (FALSE);
  for (guint i = 0; i < others->n_accesses; i++)
    overlaps = ds_bits_or (overlaps, ds_accesses_overlap (access, &others->accesses[i]));
  return overlaps;
}

static DsBits
keeps_promises (DsRefinement *self, const DsMember *member, const DsMember *other)
{
  g_autoptr (GPtrArray) promises = list_promises (self, member, other);
  DsBits kept = ds_bits_truth (TRUE);
  for (guint i = 0; i < promises->len; i++)
    kept =
        ds_bits_and (kept, ds_bits_not (overlaps_any (
                               promises->pdata[i], ds_machine_locate (self->before, other->twin))));
  return kept;
}

static gboolean
is_idle_read (const DsMember *member)
{
  return member->part == DS_PART_READ && !ds_value_is_used (ds_node_value (member->node, 0));
}

/* @a and @b are new events that conflict, and that run in no order or in a new one. */
static void
claim_apart (DsRefinement *self, const DsMember *a, const DsMember *b)
{
  if (a->part == DS_PART_BARRIER)
    {
      if (b->part != DS_PART_BARRIER)
        claim_apart (self, b, a);
      return;
    }
  if (is_idle_read (a) || is_idle_read (b)
      || (b->part != DS_PART_BARRIER && lie_apart (self, a, b)))
    return;
  const DsOutcome *outcome = ds_machine_locate (self->after, a);
  DsClaim claim = { { ds_bits_truth (FALSE) }, DS_CLAIM_APART, a->twin, a, b };
  g_autoptr (GPtrArray) promises = b->part == DS_PART_BARRIER ? list_promises (self, a, b) : NULL;
  for (guint i = 0; i < outcome->n_accesses; i++)
    if (promises)
      ds_refinement_claim_covered (
          self, claim, &outcome->accesses[i],
          MAX (1, ds_refinement_count_risky_bytes (self, &outcome->accesses[i])), promises);
    else
      claim.goal.broken =
          ds_bits_or (claim.goal.broken,
                      overlaps_any (&outcome->accesses[i], ds_machine_locate (self->after, b)));
  if (ds_bits_is (claim.goal.broken, 0))
    return;
  /* With the same addresses as before, it is the very promise that the old DAG makes. */
  if (a->is_same && b->is_same && !ds_members_are_ordered (a->twin, b->twin)
      && outcome->n_accesses == 1
      && ds_bits_same (claim.goal.broken,
                       overlaps_any (ds_machine_locate (self->before, a->twin)->accesses,
                                     ds_machine_locate (self->before, b->twin))))
    return;
  claim.goal.broken = ds_bits_and (
      claim.goal.broken, ds_bits_and (keeps_promises (self, a, b), keeps_promises (self, b, a)));
  ds_refinement_claim (self, claim);
}

static gboolean
sets_up_call (const DsMember *member)
{
  return member->part == DS_PART_OUTPUT
         && (member->node->op != DS_OP_COPY_TO_REG
             || ds_node_name_register (member->node)[0] != '%');
}

static gboolean
is_sequenced (const DsMember *member)
{
  return member->part == DS_PART_BARRIER || ds_member_is_volatile (member);
}

static gboolean
must_stay_in_order (const DsMember *a, const DsMember *b)
{
  if (a->part == DS_PART_EDGE || b->part == DS_PART_EDGE)
    return a->part == b->part || ds_member_is_effect (a) || ds_member_is_effect (b);
  if (a->node->op == DS_OP_COPY_TO_REG && b->node->op == DS_OP_COPY_TO_REG)
    return ds_node_name_register (a->node) == ds_node_name_register (b->node);
  return (is_sequenced (a) && is_sequenced (b))
         || (a->part == DS_PART_BRANCH && b->part == DS_PART_BRANCH && !a->is_open)
         || (a->part == DS_PART_BARRIER && sets_up_call (b))
         || (b->part == DS_PART_BARRIER && sets_up_call (a));
}

/* The events that the twin of @event waited for, and that @event does not. */
static void
claim_lost_order (DsRefinement *self, const DsMember *event)
{
  const guint64 *was = event->twin->earlier;
  for (guint word = 0; was && word < self->pair->after->n_words; word++)
    for (guint64 lost = was[word] & ~(event->earlier ? event->earlier[word] : 0); lost;
         lost &= lost - 1)
      {
        const DsMember *old =
            self->pair->before->events->pdata[word * 64 + ds_word_trailing_zeros (lost, 64)];
        if (!old->twin)
          continue;
        if (must_stay_in_order (event, old->twin))
          ds_refinement_claim (
              self,
              (DsClaim){ { ds_bits_truth (TRUE) }, DS_CLAIM_ORDER, event->twin, event, old->twin });
        else if (!event->is_open && !old->is_open && conflict (event, old)
                 && ds_members_are_ordered (event->twin, old))
          claim_apart (self, event, old->twin);
      }
}

static void
claim_order (DsRefinement *self)
{
  const GPtrArray *events = self->pair->after->events;
  for (guint i = 0; i < events->len && !ds_machine_is_full (self->after); i++)
    {
      const DsMember *event = events->pdata[i];
      if (event->twin)
        claim_lost_order (self, event);
      for (guint k = 0; event->is_open && ds_member_uses_memory (event) && k < events->len; k++)
        {
          const DsMember *other = events->pdata[k];
          if ((k < i || !other->is_open) && conflict (event, other)
              && !ds_members_are_ordered (event, other))
            claim_apart (self, event, other);
        }
    }
}

/* Whether @new waits for each of @edges that @old does, and is waited for by each. */
static gboolean
is_as_bound (const DsMember *old, const DsMember *new, const GPtrArray *edges)
{
  for (guint i = 0; i < edges->len; i++)
    {
      const DsMember *edge = edges->pdata[i];
      if ((ds_member_precedes (edge, old) && !(edge->twin && ds_member_precedes (edge->twin, new)))
          || (ds_member_precedes (old, edge)
              && !(edge->twin && ds_member_precedes (new, edge->twin))))
        return FALSE;
    }
  return TRUE;
}

/* What is outside a slice, and in no order with the new @member, must be so with old accesses to
 * the same bytes. Then the old DAG promises that they do not conflict. */
static void
claim_bound (DsRefinement *self, const DsMember *member, const GPtrArray *edges)
{
  DsClaim claim = { { ds_bits_truth (TRUE) }, DS_CLAIM_EDGES, member->twin, member };
  gboolean is_bound = member->is_same && is_as_bound (member->twin, member, edges);
  if (!member->is_open || member->part == DS_PART_KILL)
    {
      if (!is_bound && !is_idle_read (member))
        ds_refinement_claim (self, claim);
      return;
    }
  const DsOutcome *outcome = ds_machine_get_outcome (self->after, member);
  if (is_idle_read (member) || (is_bound && ds_refinement_is_unmoved (self, outcome->accesses)))
    return;
  g_autoptr (GPtrArray) models = g_ptr_array_new ();
  for (guint i = 0; i < self->before->accesses->len; i++)
    {
      const DsMember *old = ((const DsAccess *) self->before->accesses->pdata[i])->member;
      if ((old->part == DS_PART_WRITE || old->part == member->part)
          && is_as_bound (old, member, edges))
        g_ptr_array_add (models, self->before->accesses->pdata[i]);
    }
  for (guint i = 0; i < outcome->n_accesses; i++)
    ds_refinement_claim_covered (self, claim, &outcome->accesses[i], outcome->accesses[i].size,
                                 models);
}

static void
claim_edges (DsRefinement *self)
{
  const DsPair *pair = self->pair;
  g_autoptr (GPtrArray) edges = g_ptr_array_new ();
  for (guint i = 0; i < pair->before->events->len; i++)
    {
      const DsMember *edge = pair->before->events->pdata[i];
      if (edge->part != DS_PART_EDGE)
        continue;
      g_ptr_array_add (edges, (gpointer) edge);
      if (!edge->twin)
        ds_refinement_claim (self, (DsClaim){ { ds_bits_truth (TRUE) }, DS_CLAIM_KEPT, edge });
    }
  for (guint i = 0; edges->len > 0 && i < pair->after->events->len; i++)
    {
      const DsMember *member = pair->after->events->pdata[i];
      if (ds_member_uses_memory (member) && member->part != DS_PART_BARRIER
          && !member->place.is_constant && !member->place.is_scratch)
        claim_bound (self, member, edges);
    }
}

void
ds_refinement_add_memory (DsRefinement *self)
{
  add_assumptions (self);
  for (guint i = 0; i < self->before->barriers->len; i++)
    if (((const DsMember *) self->before->barriers->pdata[i])->twin)
      claim_memory (self, self->before->barriers->pdata[i]);
  claim_memory (self, NULL);
  claim_touches (self);
  claim_order (self);
  claim_edges (self);
}
