#include "core/draw/scene/focus.h"

#include "core/explain/side.h"

#define MAX_STEP_CARDS 200
#define MAX_OTHER_CARDS 40
#define MAX_FAN 6 /* The operands, and the users, that one card brings along. */
#define EXPANSION 8

/* A breadth-first search over the cards of both sides. */
typedef struct
{
  const DsDraft *sides;
  GArray *ids;
  GHashTable *seen;
  GHashTable *within; /* The ids that it may take, or NULL for any. */
  guint limit;
} Search;

static gboolean
take (Search *search, const DsNode *host)
{
  if (!host || search->ids->len >= search->limit
      || (search->within && !g_hash_table_contains (search->within, GUINT_TO_POINTER (host->id)))
      || !g_hash_table_add (search->seen, GUINT_TO_POINTER (host->id)))
    return FALSE;
  ds_ids_add (search->ids, host->id);
  return TRUE;
}

static void
take_on_both_sides (Search *search, guint32 id)
{
  for (guint side = 0; side < 2; side++)
    take (search, ds_draft_find_host (&search->sides[side], id));
}

/* The users of a much-used value have nothing to do with each other. */
static void
take_neighbours (Search *search, const DsFolds *folds, const DsNode *host, gboolean is_asked_for)
{
  g_autoptr (GPtrArray) operands = ds_folds_list_operands (folds, host);
  g_autoptr (GPtrArray) users = ds_folds_list_users (folds, host);
  guint fan = search->within ? G_MAXUINT : MAX_FAN;
  for (guint i = 0, taken = 0; i < operands->len && taken < fan; i++)
    {
      DsValue source = ds_folds_get_source (folds, operands->pdata[i]);
      taken += source.node && take (search, ds_folds_get_host (folds, source.node));
    }
  if (!is_asked_for && (users->len > fan || host->op == DS_OP_ENTRY_TOKEN))
    return;
  for (guint i = 0, taken = 0; i < users->len && taken < fan; i++)
    taken += take (search, users->pdata[i]);
}

static void
spread_from (Search *search, guint32 id, gboolean is_asked_for)
{
  for (guint side = 0; side < 2 && search->ids->len < search->limit; side++)
    {
      const DsNode *host = ds_draft_find_host (&search->sides[side], id);
      if (host)
        take_neighbours (search, search->sides[side].folds, host, is_asked_for);
    }
}

/* Returns: the ids that the step marks, and the ends of the chains that it moves. */
static GArray *
list_step_nodes (const DsAct *act)
{
  GArray *ids = ds_ids_new_list ();
  g_array_append_vals (ids, act->anchors, 2);
  for (guint side = 0; side < 2; side++)
    g_array_append_vals (ids, ds_act_get_nodes (act, side)->data,
                         MIN (ds_act_get_nodes (act, side)->len,
                              act->effect->results->len || !side ? MAX_STEP_CARDS : MAX_FAN));
  for (guint i = 0; i < MIN (act->effect->chain_moves->len, MAX_FAN); i++)
    {
      const DsChainMove *move = &g_array_index (act->effect->chain_moves, DsChainMove, i);
      ds_ids_add (ids, move->from);
      ds_ids_add (ids, move->to);
    }
  return ids;
}

/* Outwards from the anchors, so that the first few hang together. */
static void
take_step (Search *search, const DsAct *act)
{
  g_autoptr (GArray) ids = list_step_nodes (act);
  g_autoptr (GHashTable) hosts = g_hash_table_new (NULL, NULL);
  for (guint i = 0; i < 2 * ids->len; i++)
    {
      const DsNode *host = ds_draft_find_host (&search->sides[i % 2], ds_ids_get (ids, i / 2));
      if (host)
        g_hash_table_add (hosts, GUINT_TO_POINTER (host->id));
    }
  search->within = hosts;
  take_on_both_sides (search, act->anchors[0]);
  for (guint i = 1, next = 0; i < ids->len; i++)
    for (take_on_both_sides (search, ds_ids_get (ids, i)); next < search->ids->len; next++)
      spread_from (search, ds_ids_get (search->ids, next), TRUE);
  search->within = NULL;
}

DsFocus
ds_focus_rank (const DsDraft sides[2])
{
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  DsFocus focus = { .ids = ds_ids_new_list () };
  Search search = { .sides = sides, .ids = focus.ids, .seen = seen, .limit = MAX_STEP_CARDS };
  if (sides[0].act)
    take_step (&search, sides[0].act);
  if (focus.ids->len == 0)
    take_on_both_sides (&search, ds_dag_get_root (sides[0].dag)->id);
  focus.n_step = focus.ids->len;
  search.limit = focus.n_step + MAX_OTHER_CARDS;
  for (guint next = 0; next < focus.ids->len; next++)
    {
      spread_from (&search, ds_ids_get (focus.ids, next), FALSE);
      if (next < focus.n_step)
        focus.n_neighbours = focus.ids->len;
    }
  return focus;
}

void
ds_focus_expand (GHashTable *shown, const DsDraft sides[2], guint32 id)
{
  g_autoptr (GArray) ids = ds_ids_new_list ();
  Search search = { .sides = sides, .ids = ids, .seen = shown, .limit = EXPANSION };
  take_on_both_sides (&search, id);
  spread_from (&search, id, TRUE);
}
