/* Keeps each TokenFactor down to the chains that it really waits for. */
#include "core/combine/structural/memory/memory.h"

#include "core/combine/structural/memory/node-set.h"

/* Each change to one operand rebuilds the whole node, so it is not allowed to grow without end. */
#define MAX_FLATTENED 64
#define MAX_OPERANDS 256
#define MAX_CHAINS (MAX_OPERANDS + MAX_FLATTENED)
#define GROUP_SIZE 64
/* How many chain edges, beyond one for each operand, are followed in search of an operand. */
#define MAX_SEARCH 192

typedef struct
{
  DsNodeSet seen; /* Starts with the nodes of @chains. */
  DsValue chains[MAX_CHAINS];
  gboolean implied[MAX_CHAINS];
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

/* The search for operands that another one already waits for. It goes breadth first from all of
 * them, and like LLVM's it stops once the paths of all but one have ended or met. */
typedef struct
{
  Operands *operands;
  struct
  {
    const DsNode *node;
    guint owner; /* The operand that it was reached from. */
  } queue[2 * MAX_CHAINS + MAX_SEARCH];
  guint length;
  guint next;
  guint waiting[MAX_CHAINS]; /* How much of the queue is each operand's. */
  int n_open;
  int budget;
} Search;

static void
enqueue (Search *self, const DsNode *node, guint owner)
{
  self->queue[self->length].node = node;
  self->queue[self->length++].owner = owner;
  self->waiting[owner]++;
}

static void
follow (Search *self, DsValue chain, guint owner)
{
  Operands *operands = self->operands;
  if (!chain.node || self->budget-- <= 0)
    return;
  int place = ds_node_set_find (&operands->seen, chain.node);
  if (place < 0)
    {
      ds_node_set_add (&operands->seen, chain.node);
      enqueue (self, chain.node, owner);
      return;
    }
  if ((guint) place >= operands->count)
    return;
  for (guint i = self->next; i < self->length; i++)
    if (self->queue[i].owner == (guint) place)
      self->queue[i].owner = owner;
  self->waiting[owner] += self->waiting[place];
  self->waiting[place] = 0;
  self->n_open--;
  if (!operands->implied[place])
    enqueue (self, chain.node, owner);
  operands->implied[place] = TRUE;
}

/* A path ends at anything else, such as a call. */
static gboolean
is_passed (const DsNode *node)
{
  return node->form->memory || node->op == DS_OP_COPY_FROM_REG || node->op == DS_OP_COPY_TO_REG
         || node->op == DS_OP_LIFETIME_START || node->op == DS_OP_LIFETIME_END;
}

static void
find_implied (Operands *operands)
{
  Search self;
  self.operands = operands;
  self.length = self.next = 0;
  self.n_open = (int) operands->count;
  self.budget = self.n_open + MAX_SEARCH;
  memset (self.waiting, 0, operands->count * sizeof *self.waiting);
  for (guint i = 0; i < operands->count; i++)
    enqueue (&self, operands->chains[i].node, i);
  while (self.next < self.length && self.n_open > 1 && self.budget > 0)
    {
      const DsNode *node = self.queue[self.next].node;
      guint owner = self.queue[self.next++].owner;
      for (guint k = 0; k < node->n_operands && node->op == DS_OP_TOKEN_FACTOR; k++)
        follow (&self, ds_node_operand (node, k), owner);
      if (is_passed (node))
        follow (&self, ds_node_chain_in (node), owner);
      /* An operand whose path reaches the start of the block may still be found from another. */
      self.n_open += (node->op == DS_OP_ENTRY_TOKEN) - (--self.waiting[owner] == 0);
    }
}

/* Returns: the one of @factor's two operands that comes straight after the other, if any. */
static DsValue
find_later_of_two (const DsNode *factor)
{
  for (guint i = 0; i < 2 && factor->n_operands == 2; i++)
    if (ds_value_equal (ds_node_chain_in (ds_node_operand (factor, i).node),
                        ds_node_operand (factor, !i)))
      return ds_node_operand (factor, i);
  return DS_NO_VALUE;
}

static gboolean
simplify (DsPlan *plan, const DsNode *factor)
{
  static const char needless[] = "A TokenFactor need not wait for the start of the block, or for a "
                                 "chain that it already waits for through another.";
  Operands operands;
  if (factor->n_operands > MAX_OPERANDS)
    return FALSE;
  DsValue later = find_later_of_two (factor);
  if (later.node)
    {
      ds_plan_explain (plan, needless);
      return ds_plan_become (plan, factor, later);
    }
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
    ds_plan_explain (plan, needless);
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
