#include "core/check/refine/unseen.h"

#include <math.h>

/* How far LLVM's analyses of known and demanded bits look. */
#define ANALYSIS_DEPTH 6
#define FLAGS_THAT_ROUND_FREELY (DS_FLAG_ARCP | DS_FLAG_CONTRACT | DS_FLAG_AFN | DS_FLAG_REASSOC)

static gboolean
is_opaque (const DsMember *member)
{
  return member->part == DS_PART_OPAQUE || member->part == DS_PART_BARRIER;
}

static char *
blame_opaque (const DsNode *node)
{
  if (node->id == DS_NO_ID)
    return g_strdup_printf ("it rests on a %s, whose value the dump does not show",
                            node->form->name);
  if (!ds_opcode_has_meaning (node->op))
    return g_strdup_printf ("it rests on t%u, a %s, which dagscope cannot interpret", node->id,
                            node->form->name);
  DsType type = ds_node_type (node);
  for (guint i = 0; i < node->n_operands; i++)
    if (ds_type_bits (ds_value_type (ds_node_operand (node, i))) > ds_type_bits (type)
        || !ds_datum_supports (ds_value_type (ds_node_operand (node, i))))
      type = ds_value_type (ds_node_operand (node, i));
  return g_strdup_printf ("it rests on t%u, a %s of %s, which dagscope cannot interpret", node->id,
                          node->form->name, ds_type_name (type));
}

static gboolean
has_like (const DsRoster *roster, const DsMember *member)
{
  for (guint i = 0; i < roster->order->len; i++)
    if (((const DsMember *) roster->order->pdata[i])->node->form == member->node->form)
      return TRUE;
  return FALSE;
}

char *
ds_find_uninterpreted (const DsPair *pair, const DsTraceInfo *info)
{
  const DsRoster *rosters[] = { pair->after, pair->before };
  for (guint side = 0; side < 2; side++)
    for (guint i = 0; i < rosters[side]->order->len; i++)
      {
        const DsMember *member = rosters[side]->order->pdata[i];
        if (member->is_same || !is_opaque (member))
          continue;
        /* Only a target's own combine may know that a call does nothing. */
        gboolean is_lost_effect =
            side == 1 && member->part == DS_PART_BARRIER && member->node->op == DS_OP_UNKNOWN;
        if (info->replayed
            || (!is_lost_effect && !member->twin && !has_like (rosters[1 - side], member)))
          return blame_opaque (member->node);
      }
  return NULL;
}

/* A dump gives seven digits. Those of a short binary fraction are taken to be all of it. */
static gboolean
may_be_rounded (const DsForm *constant)
{
  if (constant->types[0] != DS_TYPE_F32 && constant->types[0] != DS_TYPE_F64)
    return FALSE;
  double number = fabs (ds_float_from_bits (constant->value, constant->types[0]));
  double scaled = constant->types[0] == DS_TYPE_F32 && number < 1000 ? number * 8 : number;
  return isfinite (number) && (number >= 1e6 || scaled != floor (scaled));
}

static char *
blame_leaf (const DsNode *leaf)
{
  if (leaf->op == DS_OP_UNKNOWN && !ds_type_is_token (ds_node_type (leaf)))
    return blame_opaque (leaf);
  if (leaf->op == DS_OP_FRAME_INDEX && (gint64) leaf->form->value < 0)
    return g_strdup_printf ("it rests on where the fixed stack slot %" G_GINT64_FORMAT
                            " lies, which a log does not show",
                            (gint64) leaf->form->value);
  return NULL;
}

static char *
blame_source (const DsMember *member)
{
  const DsNode *node = member->node;
  const DsMemory *memory = node->form->memory;
  if (member->part == DS_PART_OPAQUE
      || (member->part == DS_PART_BARRIER && node->form->n_types > 1
          && !ds_type_is_token (ds_node_type (node))))
    return blame_opaque (node);
  if (node->op == DS_OP_PLACEHOLDER)
    return g_strdup_printf ("it rests on t%u, which the log never shows", node->id);
  if (member->part == DS_PART_READ && memory->metadata && strstr (memory->metadata, "!range"))
    return g_strdup_printf ("right if the range of t%u allows it, which a log does not show",
                            node->id);
  if (member->part == DS_PART_READ && !member->twin
      && (memory->is_invariant || g_strcmp0 (memory->pointer, "constant-pool") == 0))
    return g_strdup_printf ("it rests on the constant that t%u loads, which a log does not show",
                            node->id);
  if (node->op == DS_OP_COPY_FROM_REG && ds_node_name_register (node)[0] == '$'
      && node->form->n_types == 2)
    return g_strdup_printf ("it rests on what LLVM knows of the bits of %s",
                            ds_node_name_register (node));
  char *reason = NULL;
  for (guint i = 0; !reason && member->part != DS_PART_BARRIER && i < node->n_operands; i++)
    reason = ds_node_is_leaf (ds_node_operand (node, i).node)
                 ? blame_leaf (ds_node_operand (node, i).node)
                 : NULL;
  return reason;
}

static char *
blame_float (const DsMember *member)
{
  const DsNode *node = member->node;
  for (guint i = 0; i < node->n_operands; i++)
    {
      const DsForm *form = ds_node_operand (node, i).node->form;
      if (form->op == DS_OP_CONSTANT_FP && may_be_rounded (form))
        {
          g_autoptr (GString) text = g_string_new (NULL);
          ds_form_append_leaf (text, form);
          return g_strdup_printf (
              "it rests on the exact value of %s, of which a log shows seven digits", text->str);
        }
    }
  if (node->op == DS_OP_FMA && !member->twin)
    return g_strdup ("right if the function allows a product and a sum to round once");
  return NULL;
}

static char *
blame_user (const DsMember *member)
{
  return is_opaque (member) ? blame_opaque (member->node) : NULL;
}

static char *
blame_fast_math (const DsMember *member)
{
  return member->node->flags & FLAGS_THAT_ROUND_FREELY ? g_strdup_printf (
             "the fast-math flags of t%u let its result differ", member->node->id)
                                                       : NULL;
}

static char *
blame_near (const DsPair *pair, const GPtrArray *changed, DsWay way, guint depth,
            char *(*blame) (const DsMember *member))
{
  g_autoptr (GPtrArray) near = ds_pair_walk (pair, changed, way, depth);
  char *reason = NULL;
  for (guint i = 0; !reason && i < near->len; i++)
    reason = blame (near->pdata[i]);
  return reason;
}

static gboolean
uses_object (const DsRoster *roster, guint64 object)
{
  for (guint i = 0; i < roster->events->len; i++)
    if (((const DsMember *) roster->events->pdata[i])->place.object == object)
      return TRUE;
  return FALSE;
}

static char *
blame_claim (const DsPair *pair, const DsClaim *claim)
{
  if (claim->kind == DS_CLAIM_TOUCH && claim->after->place.object
      && !uses_object (pair->before, claim->after->place.object))
    return g_strdup_printf ("right if the memory that t%u uses is new, and nothing else sees it",
                            claim->after->node->id);
  if (claim->other && claim->other->part == DS_PART_BARRIER && claim->kind != DS_CLAIM_MEMORY)
    return blame_opaque (claim->other->node);
  return NULL;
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

char *
ds_find_blind_spot (const DsRerun *rerun, const DsTraceInfo *info)
{
  const DsPair *pair = rerun->refinement->pair;
  g_autoptr (GPtrArray) changed = ds_pair_list_changed (pair);
  char *reason = blame_race (rerun->refinement->before);
  if (!reason)
    reason = blame_near (pair, changed, DS_WAY_UP | DS_WAY_DATA, 0, blame_fast_math);
  if (reason || !info->replayed)
    return reason;
  reason = blame_claim (pair, rerun->broken);
  if (!reason)
    reason = blame_near (pair, changed, DS_WAY_UP | DS_WAY_DATA, 2, blame_float);
  if (!reason)
    reason = blame_near (pair, changed, DS_WAY_UP | DS_WAY_DATA, ANALYSIS_DEPTH, blame_source);
  if (!reason)
    reason = blame_near (pair, changed, DS_WAY_DOWN | DS_WAY_DATA, ANALYSIS_DEPTH, blame_user);
  return reason;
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

static char *
describe_fact (const DsRerun *rerun, DsAssumptions fact)
{
  switch (fact)
    {
    case DS_ASSUME_ALIGNED_OBJECTS:
      return name_misaligned_object (rerun);
    case DS_ASSUME_APART:
      return name_overlap (rerun);
    case DS_ASSUME_READABLE:
      return g_strdup_printf ("right if t%u may read bytes that the old DAG leaves alone",
                              rerun->broken->after ? rerun->broken->after->node->id : 0);
    case DS_ASSUME_NO_POISON:
      return g_strdup ("right if no value is poison that the old DAG ignores; a log does not show "
                       "when a node loses a flag");
    default:
      return g_strdup ("right if each access is as aligned as its memory operand says");
    }
}

char *
ds_name_fact (const DsPair *pair, DsAssumptions facts, DsInputs *inputs)
{
  /* The further down, the more counterexamples break it by chance. */
  static const DsAssumptions order[] = { DS_ASSUME_READABLE, DS_ASSUME_NO_POISON, DS_ASSUME_APART,
                                         DS_ASSUME_ALIGNED_OBJECTS, DS_ASSUME_ALIGNED_ACCESSES };
  g_auto (DsRerun) strict = ds_rerun (pair, 0, inputs);
  DsAssumptions taken = 0;
  for (guint i = 0; i < G_N_ELEMENTS (order); i++)
    {
      g_auto (DsRerun) lenient = ds_rerun (pair, (taken |= order[i]) & facts, inputs);
      if (!lenient.broken)
        return describe_fact (&strict, order[i]);
    }
  return NULL;
}
