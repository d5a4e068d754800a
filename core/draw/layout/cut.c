#include "core/draw/layout/cut.h"

#include "core/explain/effect.h"

#define MAX_STEP_NODES 100 /* Of each of a step's lists, in a focus. */
#define MAX_FAN 8          /* The neighbours that one node brings along. */
#define NEIGHBOURS 48
#define EXPANSION 12

const DsDag *
ds_cursor_seek (DsCursor *self, guint position)
{
  ds_trace_seek (self->trace, self->dag, self->position, position);
  self->position = position;
  return self->dag;
}

static int
compare_ids (gconstpointer a, gconstpointer b)
{
  guint32 p = (*(const DsNode *const *) a)->id;
  guint32 q = (*(const DsNode *const *) b)->id;
  return (p > q) - (p < q);
}

/* Such a node is named in its users, which says all there is to say. */
static gboolean
is_busy_source (const DsNode *node)
{
  if (node->op != DS_OP_ENTRY_TOKEN && node->op != DS_OP_COPY_FROM_REG)
    return FALSE;
  guint n_uses = 0;
  for (const DsUse *use = node->uses; use && n_uses <= MAX_FAN; use = use->next)
    n_uses++;
  return n_uses > MAX_FAN;
}

static GPtrArray *
list_neighbours (const DsNode *node)
{
  GPtrArray *neighbours = g_ptr_array_new ();
  DS_FOR_EACH_USE (use, node)
    g_ptr_array_add (neighbours, (gpointer) use->user);
  /* The order of uses depends on how the DAG was reached. */
  g_ptr_array_sort (neighbours, compare_ids);
  for (guint i = 0; i < node->n_operands; i++)
    {
      const DsNode *operand = ds_node_operand (node, i).node;
      if (operand->id != DS_NO_ID)
        g_ptr_array_add (neighbours, (gpointer) operand);
    }
  return neighbours;
}

/* A breadth-first search from @queue, for at most @rings rings and @budget further nodes. */
static void
spread (GHashTable *focus, GPtrArray *queue, guint rings, guint budget, gboolean with_busy)
{
  for (guint next = 0; rings > 0; rings--, with_busy = FALSE)
    for (guint end = queue->len; next < end && budget > 0; next++)
      {
        g_autoptr (GPtrArray) neighbours = list_neighbours (queue->pdata[next]);
        for (guint i = 0, taken = 0; i < neighbours->len && taken < MAX_FAN && budget > 0; i++)
          {
            const DsNode *node = neighbours->pdata[i];
            if ((with_busy || !is_busy_source (node))
                && g_hash_table_add (focus, GUINT_TO_POINTER (node->id)))
              {
                g_ptr_array_add (queue, (gpointer) node);
                taken++;
                budget--;
              }
          }
      }
}

void
ds_focus_expand (GHashTable *focus, const DsDag *dag, guint32 id)
{
  const DsNode *node = ds_dag_lookup (dag, id);
  if (!node)
    return;
  g_autoptr (GPtrArray) queue = g_ptr_array_new ();
  g_ptr_array_add (queue, (gpointer) node);
  g_hash_table_add (focus, GUINT_TO_POINTER (id));
  spread (focus, queue, 3, EXPANSION, TRUE);
}

static void
append_some (GArray *ids, const GArray *more, guint limit)
{
  g_array_append_vals (ids, more->data, MIN (more->len, limit));
}

/* Returns: the ids that the step at @position must show, old and new. */
static GArray *
list_step_nodes (DsCursor *cursor, guint position)
{
  g_autoptr (DsEffect) effect = ds_effect_new (ds_cursor_seek (cursor, position),
                                               ds_trace_get_step (cursor->trace, position));
  GArray *ids = g_array_new (FALSE, FALSE, sizeof (guint32));
  append_some (ids, effect->matched, MAX_STEP_NODES);
  append_some (ids, effect->results, MAX_STEP_NODES);
  append_some (ids, effect->changed, MAX_FAN);
  for (guint i = 0; i < MIN (effect->chain_moves->len, MAX_FAN); i++)
    {
      const DsChainMove *move = &g_array_index (effect->chain_moves, DsChainMove, i);
      g_array_append_val (ids, move->from);
      g_array_append_val (ids, move->to);
    }
  return ids;
}

static GHashTable *
start_focus (DsCursor *cursor, guint position, DsCutScope scope)
{
  GHashTable *focus = g_hash_table_new (NULL, NULL);
  g_autoptr (GPtrArray) queue = g_ptr_array_new ();
  const DsDag *dag = ds_cursor_seek (cursor, position);
  if (position < ds_trace_get_n_steps (cursor->trace))
    {
      g_autoptr (GArray) ids = list_step_nodes (cursor, position);
      for (guint i = 0; i < ids->len; i++)
        {
          guint32 id = g_array_index (ids, guint32, i);
          const DsNode *node = ds_dag_lookup (dag, id);
          if (g_hash_table_add (focus, GUINT_TO_POINTER (id)) && node && !ds_node_is_leaf (node)
              && !is_busy_source (node))
            g_ptr_array_add (queue, (gpointer) node);
        }
    }
  if (queue->len == 0)
    {
      g_ptr_array_add (queue, (gpointer) ds_dag_get_root (dag));
      g_hash_table_add (focus, GUINT_TO_POINTER (ds_dag_get_root (dag)->id));
    }
  spread (focus, queue, scope == DS_SCOPE_FOCUS ? 1 : 6, NEIGHBOURS, scope == DS_SCOPE_FOCUS);
  return focus;
}

/* Takes the step at @position into @focus, if what it works on is there already. */
static gboolean
extend_focus (GHashTable *focus, DsCursor *cursor, guint position)
{
  g_autoptr (GArray) ids = list_step_nodes (cursor, position);
  const DsNode *visited =
      ds_dag_lookup (cursor->dag, ds_trace_get_step (cursor->trace, position)->node);
  if (g_hash_table_size (focus) + ids->len > 2 * NEIGHBOURS
      || (visited && !ds_node_is_leaf (visited)
          && !g_hash_table_contains (focus, GUINT_TO_POINTER (visited->id))))
    return FALSE;
  for (guint i = 0; i < ids->len; i++)
    g_hash_table_add (focus, GUINT_TO_POINTER (g_array_index (ids, guint32, i)));
  return TRUE;
}

/* Counts the places that a stretch needs. A new node mostly takes the place of one that goes. */
typedef struct
{
  guint places;
  guint size;
  guint smallest;
  GHashTable *gone;
} Tally;

/* Returns: whether the stretch can hold @delta too. */
static gboolean
tally_step (Tally *tally, const DsDelta *delta)
{
  guint made = 0;
  guint removed = 0;
  gboolean id_returns = FALSE;
  for (guint i = 0; i < delta->n_changes; i++)
    {
      const DsChange *change = &delta->changes[i];
      gpointer id = GUINT_TO_POINTER (ds_change_get_id (change));
      id_returns |= g_hash_table_contains (tally->gone, id);
      made += !change->before;
      if (!change->after)
        removed += g_hash_table_add (tally->gone, id);
    }
  tally->places += made - (made > 0 && removed > 0);
  tally->size += made - removed;
  tally->smallest = MIN (tally->smallest, tally->size);
  return !id_returns && tally->places <= tally->smallest * 1.25 + 8;
}

DsCut
ds_cut_next (DsCursor *cursor, guint first, DsCutScope scope)
{
  guint size = ds_dag_get_n_nodes (ds_cursor_seek (cursor, first));
  DsCut cut = { first, first };
  if (scope == DS_SCOPE_FOCUS || (scope == DS_SCOPE_AUTO && size > DS_FOCUS_THRESHOLD))
    cut.focus = start_focus (cursor, first, scope);

  g_autoptr (GHashTable) gone = g_hash_table_new (NULL, NULL);
  Tally tally = { size, size, size, gone };
  for (; cut.last < ds_trace_get_n_steps (cursor->trace); cut.last++)
    {
      gboolean fits = tally_step (&tally, ds_trace_get_step (cursor->trace, cut.last)->delta);
      if (cut.last > first
          && (!fits || scope == DS_SCOPE_FOCUS
              || (cut.focus && !extend_focus (cut.focus, cursor, cut.last))))
        break;
    }
  return cut;
}
