/* A load or store also steps its pointer, before or after the access. */
#include "core/combine/structural/memory/memory.h"

#include "core/combine/structural/memory/node-set.h"

/* A pointer with more users than this is left alone, so that the time per access is bounded. */
#define MAX_USERS 64

static gboolean
can_index (const DsPlan *plan, const DsNode *node, DsIndexing indexing)
{
  return (node->op == DS_OP_LOAD || node->op == DS_OP_STORE) && !ds_access_memory (node)->indexing
         && ds_target_has_indexed (plan->target, indexing, node->op == DS_OP_STORE,
                                   ds_node_memory_type (node));
}

static gboolean
has_few_users (const DsNode *node)
{
  guint count = 0;
  for (const DsUse *use = node->uses; use && count <= MAX_USERS; use = use->next)
    count++;
  return count <= MAX_USERS;
}

static gboolean
fits_step (const DsPlan *plan, const DsNode *access, const DsNode *sum)
{
  DsSignedWord step = 0;
  if (!ds_address_get_step (sum, &step))
    return sum->op == DS_OP_ADD && ds_target_prefers (plan->target, DS_PREF_INDEXED_BY_REGISTER);
  if (ds_target_lists_type (plan->target, DS_PREF_WORD_INDEXED, ds_node_memory_type (access))
      && (step % 4 != 0 || ds_access_align (access) < 4))
    return FALSE;
  return step != 0 && ds_target_fits (plan->target, DS_PREF_INDEXED_OFFSETS, step);
}

static gboolean
check_step (DsPlan *plan, const DsNode *access, const DsNode *sum)
{
  REQUIRE_OF (sum, fits_step (plan, access, sum), "what t%u adds does not fit an indexed access",
              sum->id);
  REQUIRE (ds_value_op (ds_node_operand (sum, 0)) != DS_OP_FRAME_INDEX,
           "the address of a stack slot is in no register that could be stepped");
  REQUIRE (!ds_access_memory (access)->ordering, "t%u is atomic", access->id);
  return TRUE;
}

/* Collects what @node depends on, short of @base, which comes before all that matters here. */
static gboolean
find_predecessors (DsNodeSet *set, const DsNode *node, DsValue base)
{
  ds_node_set_init (set);
  ds_node_set_add (set, base.node);
  ds_node_set_add_operands (set, node);
  return ds_node_set_add_predecessors (set, 1);
}

/* Returns: the stepped pointer, which takes the place of @sum. */
static DsValue
make_indexed (DsPlan *plan, const DsNode *access, const DsNode *sum, DsIndexing indexing)
{
  DsValue base = ds_node_operand (sum, 0);
  DsSignedWord number = 0;
  gboolean is_constant = ds_address_get_step (sum, &number);
  if (number < 0 && ds_target_prefers (plan->target, DS_PREF_INDEXED_DOWNWARDS))
    {
      indexing = indexing == DS_INDEXING_PRE_INC ? DS_INDEXING_PRE_DEC : DS_INDEXING_POST_DEC;
      number = -number;
    }
  DsValue step = is_constant ? ds_plan_constant (plan, ds_value_type (base), (DsWord) number)
                             : ds_node_operand (sum, 1);
  DsMemory memory = *ds_access_memory (access);
  memory.indexing = indexing;
  /* These would let a later pass move the load, which now steps a pointer too. */
  memory.is_invariant = memory.is_dereferenceable = FALSE;
  guint loads = access->op == DS_OP_LOAD;
  DsType types[] = { ds_node_type (access), ds_value_type (base), DS_TYPE_CHAIN };
  DsValue operands[] = { ds_access_chain (access), ds_node_operand (access, 1), base, step };
  operands[loads] = operands[0];
  const DsNode *indexed =
      ds_plan_exact (plan, ds_form_get_memory (access->op, types + !loads, 2 + loads, &memory), 0,
                     operands + loads, 4 - loads);
  if (loads)
    ds_plan_become (plan, access, ds_node_value (indexed, 0));
  ds_plan_replace (plan, ds_node_chain_out (access), ds_node_chain_out (indexed));
  ds_plan_become (plan, sum, ds_node_value (indexed, loads));
  return ds_node_value (indexed, loads);
}

/* If all that still needs the old base only adds constants to it, that can start from @stepped, and
 * the base need not be kept. */
static void
rebase_other_sums (DsPlan *plan, const DsNode *sum, const DsNodeSet *earlier, DsValue stepped)
{
  DsValue base = ds_node_operand (sum, 0);
  const DsNode *others[MAX_USERS];
  DsSignedWord steps[MAX_USERS];
  DsSignedWord step = 0;
  guint count = 0;
  if (!ds_address_get_step (sum, &step) || !has_few_users (base.node))
    return;
  DS_FOR_EACH_USE (use, base.node)
    {
      if (use->value.result != base.result || use->user == sum
          || ds_node_set_contains (earlier, use->user))
        continue;
      if (!ds_address_get_step (use->user, &steps[count]))
        return;
      others[count++] = use->user;
    }
  for (guint i = 0; i < count; i++)
    ds_plan_become (
        plan, others[i],
        ds_plan_immediate (plan, DS_OP_ADD, stepped, (DsWord) steps[i] - (DsWord) step));
}

static gboolean
is_needed_in_register (const DsPlan *plan, const DsNode *sum, const DsNode *access)
{
  DS_FOR_EACH_USE (use, sum)
    if (use->user != access && !ds_address_folds_into (plan->target, sum, use->user))
      return TRUE;
  return FALSE;
}

static gboolean
index_before (DsPlan *plan, const DsNode *node)
{
  const DsNode *sum = ds_node_pointer (node).node;
  if (!plan->late || (sum->op != DS_OP_ADD && sum->op != DS_OP_SUB)
      || !can_index (plan, node, DS_INDEXING_PRE_INC) || !has_few_users (sum)
      || !check_step (plan, node, sum))
    return FALSE;
  DsValue base = ds_node_operand (sum, 0);
  REQUIRE (is_needed_in_register (plan, sum, node),
           "only accesses use the address t%u, and each can add the offset itself", sum->id);
  REQUIRE (node->op == DS_OP_LOAD
               || (!ds_value_equal (ds_node_stored_value (node), base)
                   && ds_node_stored_value (node).node != sum),
           "t%u stores the very pointer that it would step", node->id);

  DsNodeSet earlier;
  gboolean complete = find_predecessors (&earlier, node, base);
  DS_FOR_EACH_USE (use, sum)
    REQUIRE_OF (use->user, complete && !ds_node_set_contains (&earlier, use->user),
                "t%u may need the new address before t%u can run", use->user->id, node->id);
  rebase_other_sums (plan, sum, &earlier, make_indexed (plan, node, sum, DS_INDEXING_PRE_INC));
  return TRUE;
}

/* Whether @user, another user of the pointer, leaves it to @access to step it. */
static gboolean
check_other_user (DsPlan *plan, const DsNode *access, const DsNode *user)
{
  DsNodeSet earlier;
  if (user != access && can_index (plan, user, DS_INDEXING_POST_INC))
    REQUIRE_OF (user,
                find_predecessors (&earlier, user, ds_node_pointer (access))
                    && !ds_node_set_contains (&earlier, access),
                "t%u uses the pointer later, so it is the one to step it", user->id);
  if (user->op == DS_OP_ADD || user->op == DS_OP_SUB)
    DS_FOR_EACH_USE (use, user)
      REQUIRE_OF (use->user, !ds_address_folds_into (plan->target, user, use->user),
                  "t%u adds its offset to the old pointer for free", use->user->id);
  return TRUE;
}

static gboolean
step_after (DsPlan *plan, const DsNode *access, const DsNode *sum)
{
  DsValue pointer = ds_node_pointer (access);
  DsNodeSet earlier;
  if (!check_step (plan, access, sum))
    return FALSE;
  gboolean apart =
      find_predecessors (&earlier, access, pointer) && !ds_node_set_contains (&earlier, sum)
      && find_predecessors (&earlier, sum, pointer) && !ds_node_set_contains (&earlier, access);
  REQUIRE_OF (sum, apart, "one of t%u and t%u may depend on the other, so they cannot be one node",
              access->id, sum->id);
  return TRUE;
}

static gboolean
index_after (DsPlan *plan, const DsNode *node)
{
  DsValue pointer = ds_node_pointer (node);
  const DsNode *sum = NULL;
  if (!plan->late || !can_index (plan, node, DS_INDEXING_POST_INC) || !has_few_users (pointer.node))
    return FALSE;
  for (const DsUse *use = pointer.node->uses; use && !sum; use = use->next)
    if ((use->user->op == DS_OP_ADD || use->user->op == DS_OP_SUB) && use == use->user->operands
        && use->value.result == pointer.result && step_after (plan, node, use->user))
      sum = use->user;
  if (!sum)
    return FALSE;
  DS_FOR_EACH_USE (use, pointer.node)
    if (use->value.result == pointer.result && !check_other_user (plan, node, use->user))
      return FALSE;
  make_indexed (plan, node, sum, DS_INDEXING_POST_INC);
  return TRUE;
}

static const DsCombine combines[] = {
  { "index-before-access",
    "The access adds the offset itself and hands on the new address, so the add is not needed.",
    "CombineToPreIndexedLoadStore", "load store", index_before, DS_ORDER_INDEX },
  { "index-after-access", "The access steps its pointer once it is done, so the add is not needed.",
    "CombineToPostIndexedLoadStore", "load store", index_after, DS_ORDER_INDEX },
};

DS_DEFINE_FAMILY (indexed, "memory/indexed", "Indexed accesses");
