#include "core/base/intern.h"
#include "core/trace/trace.h"

G_LOCK_DEFINE_STATIC (stacks);
static GHashTable *stacks;

static guint
hash_stack (gconstpointer data)
{
  const DsCallStack *stack = data;
  guint hash = 0;
  for (guint i = 0; i < stack->n_calls; i++)
    hash = hash * 31 + g_direct_hash (stack->calls[i].function)
           + g_direct_hash (stack->calls[i].location);
  return hash;
}

static gboolean
stacks_equal (gconstpointer one, gconstpointer other)
{
  const DsCallStack *a = one;
  const DsCallStack *b = other;
  return a->n_calls == b->n_calls && memcmp (a->calls, b->calls, a->n_calls * sizeof (DsCall)) == 0;
}

const DsCallStack *
ds_call_stack_intern (const DsCall *calls, guint n_calls)
{
  if (n_calls == 0)
    return NULL;
  g_autofree DsCallStack *stack = g_malloc (sizeof *stack + n_calls * sizeof (DsCall));
  stack->n_calls = n_calls;
  for (guint i = 0; i < n_calls; i++)
    stack->calls[i] = (DsCall){ ds_intern (calls[i].function), ds_intern (calls[i].location) };

  G_LOCK (stacks);
  if (!stacks)
    stacks = g_hash_table_new (hash_stack, stacks_equal);
  const DsCallStack *shared = g_hash_table_lookup (stacks, stack);
  if (!shared)
    {
      shared = stack;
      g_hash_table_add (stacks, g_steal_pointer (&stack));
    }
  G_UNLOCK (stacks);
  return shared;
}
