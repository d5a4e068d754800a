/* A memory operand makes promises that no run shows, and on which later steps rely. So the new DAG
 * may promise only what follows from the old one. */
#include "core/check/refine/refinement.h"

static const DsMemory *
get_memory (const DsAccess *access)
{
  return access->member->node->form->memory;
}

static gboolean
is_scattered (const DsAccess *access)
{
  return ds_opcode_is (access->member->node->op, DS_TRAIT_SCATTERED);
}

/* Where the IR's pointer points. */
static DsBits
get_base (const DsAccess *access)
{
  return ds_bits_with (DS_BITS_SUB, access->address, (DsWord) get_memory (access)->offset);
}

/* Returns: (transfer container): the first access of each open, old load and store. */
static GPtrArray *
list_old (const DsRefinement *self)
{
  GPtrArray *all = g_ptr_array_new ();
  for (guint i = 0; i < self->before->accesses->len; i++)
    {
      const DsAccess *access = self->before->accesses->pdata[i];
      if (access->bytes
          && ds_machine_get_outcome (self->before, access->member)->accesses == access)
        g_ptr_array_add (all, (gpointer) access);
    }
  return all;
}

static gboolean
plainly_aligns (const DsAccess *old, const DsAccess *new)
{
  guint64 align = get_memory (new)->base_align;
  if (is_scattered (old) || is_scattered (new))
    return is_scattered (old) == is_scattered (new) && get_memory (old)->base_align >= align;
  if (get_memory (old)->base_align < align || old->address.width != new->address.width)
    return FALSE;
  DsBits distance = ds_bits_sub (get_base (new), get_base (old));
  return !distance.term && distance.value % align == 0;
}

static void
claim_aligned (DsRefinement *self, DsClaim claim, const DsAccess *access, const GPtrArray *old)
{
  const DsAccessPlace *place = &access->member->place;
  /* LLVM gives a slot or a constant that it makes the alignment that it then claims. */
  gboolean is_made = place->is_scratch || (place->is_constant && !access->member->twin);
  if (get_memory (access)->base_align <= 1 || (is_made && self->pair->premises.is_llvm))
    return;
  for (guint i = 0; i < old->len; i++)
    if (plainly_aligns (old->pdata[i], access))
      return;
  claim.kind = DS_CLAIM_ALIGNED;
  claim.goal.broken = ds_bits_not (ds_access_is_aligned (access));
  for (guint i = 0; i < old->len; i++)
    if (!is_scattered (old->pdata[i]))
      claim.goal.broken = ds_bits_and (claim.goal.broken, ds_access_is_aligned (old->pdata[i]));
  ds_refinement_claim (self, claim);
}

/* A name that the old DAG lacks tells nothing: the two may come from different files. */
static void
claim_pointer (DsRefinement *self, DsClaim claim, const DsAccess *access, const GPtrArray *old)
{
  const char *pointer = get_memory (access)->pointer;
  gboolean is_named = FALSE;
  claim.kind = DS_CLAIM_POINTER;
  claim.goal.broken = ds_bits_truth (TRUE);
  for (guint i = 0; ds_memory_names_pointer (get_memory (access)) && i < old->len; i++)
    {
      const DsAccess *model = old->pdata[i];
      if (get_memory (model)->pointer != pointer || model->address.width != access->address.width)
        continue;
      DsBits distance = ds_bits_sub (get_base (access), get_base (model));
      is_named = TRUE;
      claim.goal.broken = ds_bits_and (claim.goal.broken, ds_bits_is_nonzero (distance));
    }
  if (is_named && !is_scattered (access))
    ds_refinement_claim (self, claim);
}

static gboolean
has_promise (const DsAccess *access, DsClaimKind kind)
{
  const DsMemory *memory = get_memory (access);
  return memory && (kind == DS_CLAIM_INVARIANT ? memory->is_invariant : memory->is_dereferenceable);
}

static void
claim_inherited (DsRefinement *self, DsClaim claim, const DsAccess *access, DsClaimKind kind)
{
  const DsAccessPlace *place = &access->member->place;
  if (!has_promise (access, kind) || place->is_constant || place->is_scratch
      || (kind == DS_CLAIM_SAFE && place->object))
    return;
  g_autoptr (GPtrArray) models = g_ptr_array_new ();
  for (guint i = 0; i < self->before->accesses->len; i++)
    if (has_promise (self->before->accesses->pdata[i], kind))
      g_ptr_array_add (models, self->before->accesses->pdata[i]);
  claim.kind = kind;
  ds_refinement_claim_covered (self, claim, access,
                               MAX (1, ds_refinement_count_risky_bytes (self, access)), models);
}

void
ds_refinement_add_promises (DsRefinement *self)
{
  g_autoptr (GPtrArray) old = list_old (self);
  for (guint i = 0; i < self->after->accesses->len && !ds_machine_is_full (self->after); i++)
    {
      const DsAccess *access = self->after->accesses->pdata[i];
      const DsMember *member = access->member;
      DsClaim claim = { .before = member->twin, .after = member };
      if (!access->bytes || ds_refinement_is_unmoved (self, access))
        continue;
      claim_inherited (self, claim, access, DS_CLAIM_INVARIANT);
      claim_inherited (self, claim, access, DS_CLAIM_SAFE);
      if (ds_machine_get_outcome (self->after, member)->accesses != access)
        continue;
      claim_aligned (self, claim, access, old);
      claim_pointer (self, claim, access, old);
    }
}
