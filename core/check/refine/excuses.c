#include "core/check/refine/excuses.h"

static gboolean
is_opaque (const DsMember *member)
{
  return member->part == DS_PART_OPAQUE || member->part == DS_PART_BARRIER;
}

char *
ds_find_uninterpreted (const DsPair *pair, gboolean barriers_only)
{
  const DsRoster *rosters[] = { pair->after, pair->before };
  for (guint side = 0; side < 2; side++)
    for (guint i = 0; i < rosters[side]->order->len; i++)
      {
        const DsMember *member = rosters[side]->order->pdata[i];
        if (member->twin || !is_opaque (member)
            || (barriers_only && member->part == DS_PART_OPAQUE))
          continue;
        /* Only LLVM knows of a call that does nothing, or that stands for an operation. */
        if (pair->premises.is_llvm || !ds_member_is_call (member))
          return ds_node_blame (member->node);
      }
  return NULL;
}

char *
ds_name_nearest_guess (const DsPair *pair)
{
  g_autoptr (GPtrArray) changed = ds_pair_list_changed (pair);
  g_autoptr (GPtrArray) near =
      ds_pair_walk (pair, changed, DS_WAY_UP | DS_WAY_DOWN | DS_WAY_DATA, G_MAXUINT);
  for (guint i = 0; i < near->len; i++)
    if (is_opaque (near->pdata[i]) && !ds_member_is_call (near->pdata[i]))
      return ds_node_blame (((const DsMember *) near->pdata[i])->node);
  return g_strdup ("it rests on a value that dagscope cannot work out");
}

/* Returns: (nullable): the reason of the guess that @truth takes last. */
static const char *
find_last_guess (DsBits truth)
{
  g_autoptr (GPtrArray) terms = ds_bits_list_terms (&truth, 1);
  for (guint i = terms->len; i-- > 0;)
    {
      const DsSymbol *symbol = ((const DsExpr *) terms->pdata[i])->symbol;
      if (symbol && symbol->kind == DS_SYMBOL_OPAQUE && symbol->origin)
        return symbol->origin;
    }
  return NULL;
}

static char *
blame_claim (const DsRefinement *refinement, const DsClaim *claim)
{
  const DsMember *stranger = ds_refinement_find_stranger (refinement, claim);
  return stranger ? ds_node_blame (stranger->node)
                  : g_strdup (find_last_guess (claim->goal.broken));
}

char *
ds_name_guess (const DsPair *pair, DsAssumptions assumed, DsInputs *inputs)
{
  g_auto (DsRerun) made_up = ds_rerun (pair, assumed, inputs);
  g_auto (DsRerun) doubted = ds_rerun (pair, assumed | DS_ASSUME_ANY_GUESS, inputs);
  const GPtrArray *claims = doubted.refinement->claims;
  const DsClaim *broken = made_up.broken;
  char *reason = ds_find_uninterpreted (pair, FALSE);
  for (guint i = 0; !reason && i < claims->len; i++)
    {
      const DsClaim *claim = claims->pdata[i];
      if (claim->kind == broken->kind && claim->before == broken->before
          && claim->after == broken->after)
        reason = blame_claim (doubted.refinement, claim);
    }
  for (guint i = 0; !reason && i < claims->len; i++)
    reason = blame_claim (doubted.refinement, claims->pdata[i]);
  return reason ? reason : ds_name_nearest_guess (pair);
}

/* Two writes that no chain orders leave either's bytes, and a run picks just one. */
static char *
blame_race (const DsMachine *before)
{
  for (guint i = 0; i < before->writes->len; i++)
    for (guint k = 0; k < i; k++)
      {
        const DsAccess *a = before->writes->pdata[k];
        const DsAccess *b = before->writes->pdata[i];
        if (a->member != b->member && a->bytes && b->bytes
            && !ds_members_are_ordered (a->member, b->member) && ds_accesses_collide (a, b))
          return g_strdup_printf ("in the old DAG, t%u and t%u write the same bytes in no order",
                                  a->member->node->id, b->member->node->id);
      }
  return NULL;
}

static gboolean
has_constant (const DsRoster *roster, const DsForm *constant)
{
  const DsNode *leaf = ds_dag_find (roster->dag, constant, NULL, 0);
  return leaf && leaf->uses;
}

/* Constants that are joined are rounded where no run shows it. */
static char *
blame_joined_constant (const DsRefinement *refinement)
{
  const DsPair *pair = refinement->pair;
  for (guint i = 0; refinement->before->setup.rounds_freely && i < pair->after->order->len; i++)
    {
      const DsNode *node = ((const DsMember *) pair->after->order->pdata[i])->node;
      for (guint k = 0; k < node->n_operands; k++)
        {
          const DsForm *form = ds_node_operand (node, k).node->form;
          if (form->op == DS_OP_CONSTANT_FP && !has_constant (pair->before, form))
            return g_strdup_printf ("the fast-math flags near t%u let its result differ", node->id);
        }
    }
  return NULL;
}

char *
ds_find_licence (const DsRerun *rerun)
{
  char *reason = blame_race (rerun->refinement->before);
  return reason ? reason : blame_joined_constant (rerun->refinement);
}

static char *
name_pointer (const DsMember *member, gboolean by_node)
{
  const DsMemory *memory = member->node->form->memory;
  return memory && memory->pointer && !by_node
             ? g_strdup (memory->pointer)
             : g_strdup_printf ("the bytes of t%u", member->node->id);
}

static char *
name_apart (const DsMember *a, const DsMember *b)
{
  gboolean by_node = a->node->form->memory && b->node->form->memory
                     && a->node->form->memory->pointer == b->node->form->memory->pointer;
  g_autofree char *first = name_pointer (a, by_node);
  g_autofree char *second = name_pointer (b, by_node);
  return g_strdup_printf ("right if %s and %s never overlap", first, second);
}

static gboolean
has_moved (const DsMember *a, const DsMember *b)
{
  return !a->twin || !b->twin || ds_member_precedes (a, b) != ds_member_precedes (a->twin, b->twin);
}

/* Of the accesses that overlap in a run, those that the step has touched are the likely ones. */
static char *
name_overlap (const DsRerun *rerun)
{
  if (rerun->broken->kind == DS_CLAIM_APART)
    return name_apart (rerun->broken->other, rerun->broken->after);
  const GPtrArray *accesses = rerun->refinement->before->accesses;
  for (guint pass = 0; pass < 2; pass++)
    for (guint i = 0; i < accesses->len; i++)
      for (guint k = 0; k < i; k++)
        {
          const DsAccess *a = accesses->pdata[k];
          const DsAccess *b = accesses->pdata[i];
          if ((a->member->part != DS_PART_READ || b->member->part != DS_PART_READ)
              && !ds_places_share_base (&a->member->place, &b->member->place)
              && ds_bits_is (ds_accesses_overlap (a, b), 1)
              && (pass > 0 || has_moved (a->member, b->member)))
            return name_apart (a->member, b->member);
        }
  return g_strdup ("right if accesses through different pointers never overlap");
}

static char *
name_misaligned_object (const DsRerun *rerun)
{
  const DsPair *pair = rerun->refinement->pair;
  g_autoptr (GPtrArray) changed = ds_pair_list_changed (pair);
  g_autoptr (GPtrArray) near = ds_pair_walk (pair, changed, DS_WAY_UP | DS_WAY_DATA, G_MAXUINT);
  for (guint i = 0; i < near->len; i++)
    {
      const DsNode *node = ((const DsMember *) near->pdata[i])->node;
      for (guint k = 0; k < node->n_operands; k++)
        {
          g_autofree char *name = ds_leaf_name_object (ds_node_operand (node, k).node->form);
          if (name)
            return g_strdup_printf ("right if %s is aligned, which a dump does not show", name);
        }
    }
  return g_strdup ("right if the stack slots and globals are aligned, which a dump does not show");
}

/* Gives back each doubtful flag that the step does not need to lose, and names the others. */
static char *
name_lost_flags (const DsPair *pair, DsAssumptions assumed, DsInputs *inputs)
{
  GString *out = g_string_new ("right if");
  for (guint i = 0; i < pair->after->order->len; i++)
    {
      DsMember *member = pair->after->order->pdata[i];
      for (DsFlags rest = member->doubtful_flags; rest; rest &= rest - 1)
        {
          member->doubtful_flags ^= rest & -rest;
          if (ds_refutes (pair, assumed, inputs))
            member->doubtful_flags ^= rest & -rest;
        }
      if (!member->doubtful_flags)
        continue;
      g_string_append_printf (out, "%s t%u has lost", out->len > strlen ("right if") ? " and" : "",
                              member->node->id);
      ds_flags_append (out, member->doubtful_flags);
    }
  return g_string_free (g_string_append (out, ", which the log does not print again"), FALSE);
}

static char *
name_promise (const DsClaim *claim)
{
  const DsNode *node = claim->after ? claim->after->node : claim->before->node;
  const DsMemory *memory = node->form->memory;
  switch (claim->kind)
    {
    case DS_CLAIM_ALIGNED:
      return g_strdup_printf ("right if t%u is aligned to %" G_GUINT64_FORMAT
                              " bytes as it claims; the old DAG does not show that",
                              node->id, memory->base_align);
    case DS_CLAIM_POINTER:
      return g_strdup_printf ("t%u says that it lies %" G_GINT64_FORMAT
                              " bytes from %s, and by the old DAG it does not",
                              node->id, memory->offset, memory->pointer);
    default:
      return g_strdup_printf ("right if t%u is %s as it claims; the old DAG does not show that",
                              node->id,
                              claim->kind == DS_CLAIM_INVARIANT ? "invariant" : "dereferenceable");
    }
}

/* @needy is refuted, and would not be with @assumption. */
static char *
describe_assumption (const DsRerun *needy, DsAssumptions assumption, DsInputs *inputs)
{
  const DsRefinement *refinement = needy->refinement;
  switch (assumption)
    {
    case DS_ASSUME_PROMISES:
      return name_promise (needy->broken);
    case DS_ASSUME_CLEAN_MEMORY:
      return g_strdup ("right if what is loaded is never poison, which the old DAG guards against");
    case DS_ASSUME_POISON_STAYS:
      return g_strdup ("right if a poison lane spoils no other lane, as LLVM takes for granted");
    case DS_ASSUME_READABLE:
      return g_strdup_printf ("right if t%u may read bytes that the old DAG leaves alone",
                              needy->broken->after ? needy->broken->after->node->id : 0);
    case DS_ASSUME_LOST_FLAGS:
      return name_lost_flags (refinement->pair, refinement->assumed | assumption, inputs);
    case DS_ASSUME_APART:
      return name_overlap (needy);
    default:
      return name_misaligned_object (needy);
    }
}

char *
ds_name_assumption (const DsPair *pair, DsAssumptions assumed, DsAssumptions doubted,
                    DsInputs *inputs)
{
  /* The further down, the more counterexamples break it by chance. */
  static const DsAssumptions order[] = { DS_ASSUME_PROMISES,       DS_ASSUME_CLEAN_MEMORY,
                                         DS_ASSUME_READABLE,       DS_ASSUME_POISON_STAYS,
                                         DS_ASSUME_LOST_FLAGS,     DS_ASSUME_APART,
                                         DS_ASSUME_ALIGNED_OBJECTS };
  for (guint i = 0; i < G_N_ELEMENTS (order); i++)
    {
      if (!(doubted & order[i]))
        continue;
      if (!ds_refutes (pair, assumed | order[i], inputs))
        {
          g_auto (DsRerun) needy = ds_rerun (pair, assumed, inputs);
          return describe_assumption (&needy, order[i], inputs);
        }
      assumed |= order[i];
    }
  g_assert_not_reached ();
}
