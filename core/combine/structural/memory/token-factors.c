/* Keeps each TokenFactor down to the chains that it really waits for. */
#include "core/combine/structural/memory/memory.h"

#include "core/combine/structural/memory/node-set.h"

/* Each change to one operand rebuilds the whole node, so it is not allowed to grow without end. */
#define MAX_FLATTENED 64
#define MAX_OPERANDS 256
#define GROUP_SIZE 64
/* How many chain edges, beyond one for each operand, are followed in search of an operand. */
#define MAX_SEARCH 192

typedef struct
{
  DsNodeSet seen; /* Starts with the nodes of @chains. */
  DsValue chains[MAX_OPERANDS + MAX_FLATTENED];
  gboolean implied[MAX_OPERANDS + MAX_FLATTENED];
  guint count;
  gboolean flattened;
} Operands;

static void
collect (Operands *self, const DsNode *factor)
{
  const DsNode *factors[MAX_FLATTENED] = { factor };
  guint n_factors = 1;
  guint total = factor->n_operands;
  for (guint i = 0; i < n_factors; i++)
    for (guint k = 0; k < factors[i]->n_operands; k++)
      {
        DsValue chain = ds_node_operand (factors[i], k);
        const DsNode *node = chain.node;
        if (node->op == DS_OP_TOKEN_FACTOR && ds_node_has_one_use (node)
            && total + node->n_operands < MAX_FLATTENED)
          {
            factors[n_factors++] = node;
            total += node->n_operands;
          }
        else if (node->op != DS_OP_ENTRY_TOKEN && ds_node_set_add (&self->seen, node))
          {
            self->implied[self->count] = FALSE;
            self->chains[self->count++] = chain;
          }
      }
  self->flattened = n_factors > 1;
}

/* Returns: FALSE if the path ends here. */
static gboolean
follow (Operands *self, const DsNode *node)
{
  if (!node || node->op == DS_OP_ENTRY_TOKEN)
    return FALSE;
  int place = ds_node_set_find (&self->seen, node);
  if (place < 0)
    ds_node_set_add (&self->seen, node);
  else if ((guint) place < self->count)
    self->implied[place] = TRUE;
  return TRUE;
}

/* Marks the operands that another one already waits for. Once all paths have met, none is left to
 * find. */
static void
find_implied (Operands *self)
{
  gboolean path_ended = FALSE;
  guint budget = self->count + MAX_SEARCH;
  for (guint i = 0; i < self->seen.length && budget > 0; i++)
    {
      const DsNode *node = self->seen.nodes[i];
      if (i + 1 == self->seen.length && !path_ended)
        break;
      gboolean is_factor = node->op == DS_OP_TOKEN_FACTOR;
      for (guint k = 0; k < (is_factor ? node->n_operands : 1) && budget > 0; k++, budget--)
        path_ended |=
            !follow (self, (is_factor ? ds_node_operand (node, k) : ds_node_chain_in (node)).node);
    }
}

static gboolean
simplify (DsPlan *plan, const DsNode *factor)
{
  Operands operands;
  if (factor->n_operands > MAX_OPERANDS)
    return FALSE;
  ds_node_set_init (&operands.seen);
  operands.count = 0;
  collect (&operands, factor);
  find_implied (&operands);

  guint kept = 0;
  for (guint i = 0; i < operands.count; i++)
    if (!operands.implied[i])
      operands.chains[kept++] = operands.chains[i];
  if (!operands.flattened && kept == factor->n_operands && kept > 1)
    return FALSE;
  if (kept == 0 && !ds_dag_get_entry (plan->dag))
    return FALSE;
  if (!operands.flattened)
    ds_plan_explain (plan, "A TokenFactor need not wait for the start of the block, or for a chain "
                           "that it already waits for through another.");
  else if (kept == operands.count)
    ds_plan_explain (plan, "A TokenFactor takes in the operands of another that only it uses.");
  return ds_plan_become (plan, factor, ds_plan_token_factor (plan, operands.chains, kept));
}

/* One that is left with a single user is queued, but it is the user that can now take it in. */
static gboolean
simplify_token_factor (DsPlan *plan, const DsNode *node)
{
  const DsNode *user = ds_node_has_one_use (node) ? node->uses->user : NULL;
  if (user && user->op == DS_OP_TOKEN_FACTOR && user->n_operands + node->n_operands < MAX_FLATTENED
      && simplify (plan, user))
    return TRUE;
  return simplify (plan, node);
}

/* LLVM does this only past 65,535 operands, but it records no steps. Here each step that changed
 * one operand would record them all. */
static gboolean
split_token_factor (DsPlan *plan, const DsNode *node)
{
  if (node->n_operands <= MAX_OPERANDS)
    return FALSE;
  g_autofree DsValue *chains = g_new (DsValue, node->n_operands);
  guint n_groups = 0;
  for (guint i = 0; i < node->n_operands; i++)
    chains[i] = ds_node_operand (node, i);
  for (guint first = 0; first < node->n_operands; first += GROUP_SIZE)
    chains[n_groups++] =
        ds_plan_token_factor (plan, chains + first, MIN (GROUP_SIZE, node->n_operands - first));
  return ds_plan_become (plan, node, ds_plan_token_factor (plan, chains, n_groups));
}

static const DsCombine combines[] = {
  { "split-token-factor", "A TokenFactor with hundreds of operands becomes a tree of smaller ones.",
    "getTokenFactor", "TokenFactor", split_token_factor, DS_ORDER_DEFAULT },
  { "simplify-token-factor",
    "Nested TokenFactors become one, without the chains that others already wait for.",
    "visitTokenFactor", "TokenFactor", simplify_token_factor, DS_ORDER_DEFAULT },
};

DS_DEFINE_FAMILY (token_factors, "memory/token-factors", "Token factors");
