#include "core/draw/scene/compose.h"

#include "core/draw/scene/marks.h"
#include "core/draw/scene/peers.h"

/* Room for rings, badges and tags around the cards. */
#define MARGIN 14
/* In a picture of more than HUB_PICTURE cards, one is a hub past so many users. */
#define HUB_PICTURE 40
#define SOURCE_HUB_USERS 8 /* EntryToken, or a register */
#define OTHER_HUB_USERS 32

typedef struct
{
  gboolean is_shown;
  gboolean is_hub;
  guint box;
} Entry;

typedef struct
{
  const DsDraft *draft;
  DsScene *scene;
  GPtrArray *hosts; /* Those that are shown, in the order of the boxes. */
  Entry *entries;   /* By the index of a node. */
  DsGraph *graph;
} Composer;

static void
clear_composer (Composer *self)
{
  g_clear_pointer (&self->scene, ds_scene_unref);
  g_ptr_array_unref (self->hosts);
  g_free (self->entries);
  ds_graph_free (self->graph);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Composer, clear_composer)

static void
choose_hosts (Composer *self, GHashTable *shown)
{
  const DsFolds *folds = self->draft->folds;
  const GPtrArray *hosts = ds_folds_get_hosts (folds);
  for (guint i = 0; i < hosts->len; i++)
    {
      const DsNode *host = hosts->pdata[i];
      /* Of two sides of a step, one may have none of the chosen cards. */
      if (shown && !g_hash_table_contains (shown, GUINT_TO_POINTER (host->id))
          && (self->hosts->len > 0 || i + 1 < hosts->len))
        continue;
      self->entries[host->index] = (Entry){ .is_shown = TRUE, .box = self->hosts->len };
      g_ptr_array_add (self->hosts, (gpointer) host);
    }
  DS_FOR_EACH_NODE (node, self->draft->dag)
    {
      const DsNode *host = ds_folds_get_host (folds, node);
      if (host && !self->entries[host->index].is_shown)
        self->scene->n_hidden++;
      else
        self->scene->n_shown += !ds_node_is_leaf (node);
    }
}

static DsTie
choose_tie (const DsNode *host, gconstpointer data)
{
  const Entry *entry = &((const Composer *) data)->entries[host->index];
  return !entry->is_shown ? DS_TIE_STUB : entry->is_hub ? DS_TIE_HUB : DS_TIE_EDGE;
}

/* Its operands have their cards. */
static void
add_card (Composer *self, const DsNode *host)
{
  const DsDraft *draft = self->draft;
  g_autoptr (GPtrArray) users = ds_folds_list_users (draft->folds, host);
  DsSceneNode node = {
    .card = ds_card_new (draft, host, choose_tie, self),
    .origin = ds_draft_is_after_step (draft) ? ds_act_get_origin (draft->act, host->id) : DS_NO_ID,
    .strength = 1,
  };
  for (guint i = 0; i < users->len; i++)
    node.hidden_users += !self->entries[((const DsNode *) users->pdata[i])->index].is_shown;
  gboolean is_source = host->op == DS_OP_ENTRY_TOKEN || host->op == DS_OP_COPY_FROM_REG;
  self->entries[host->index].is_hub =
      self->hosts->len > HUB_PICTURE
      && users->len - node.hidden_users > (is_source ? SOURCE_HUB_USERS : OTHER_HUB_USERS);
  g_array_append_val (self->scene->nodes, node);
}

static DsSceneNode *
get_node (const Composer *self, guint box)
{
  return ds_scene_find (self->scene, ((const DsNode *) self->hosts->pdata[box])->id);
}

static void
add_box (Composer *self, guint index)
{
  const DsSceneNode *node = get_node (self, index);
  const DsCard *card = node->card;
  DsBox box = {
    .id = card->id,
    .former_id = node->origin == DS_NO_ID ? card->id : node->origin,
    .rect = ds_rect_turn ((DsRect){ 0, 0, card->width, ds_card_get_height (card) },
                          self->draft->direction),
    .n_slots = card->has_result_row ? card->outlets->len : 0,
  };
  g_array_append_val (self->graph->boxes, box);
  for (guint i = 0; i < card->inlets->len; i++)
    {
      const DsInlet *inlet = ds_card_inlet (card, i);
      if (inlet->tie == DS_TIE_STUB)
        continue;
      DsWire wire = {
        .tail = self->entries[ds_dag_lookup (self->draft->dag, inlet->host)->index].box,
        .output = ds_card_find_outlet (ds_scene_find (self->scene, inlet->host)->card, inlet),
        .head = index,
        .is_token = inlet->edge != DS_EDGE_DATA,
        .is_loose = inlet->tie == DS_TIE_HUB,
      };
      g_array_append_val (self->graph->wires, wire);
    }
}

static Composer
start (const DsDraft *draft, GHashTable *shown)
{
  Composer self = { .draft = draft,
                    .scene = ds_scene_new (),
                    .hosts = g_ptr_array_new (),
                    .entries = g_new0 (Entry, ds_dag_get_capacity (draft->dag)),
                    .graph = ds_graph_new () };
  DsScene *scene = self.scene;
  scene->position = draft->position;
  scene->beat = draft->beat;
  scene->direction = draft->direction;
  scene->root = ds_folds_get_host (draft->folds, ds_dag_get_root (draft->dag))->id;
  if (draft->act)
    memcpy (scene->anchors, draft->act->anchors, sizeof scene->anchors);
  choose_hosts (&self, shown);
  for (guint i = 0; i < self.hosts->len; i++)
    add_card (&self, self.hosts->pdata[i]);
  ds_scene_sort_nodes (scene);
  ds_scene_mark_nodes (scene, draft);
  for (guint i = 0; i < self.hosts->len; i++)
    add_box (&self, i);
  ds_graph_bond_peers (self.graph, draft, self.hosts);
  ds_graph_assign_rows (self.graph);
  return self;
}

static DsWay
get_way (const DsGraph *graph, const DsWire *wire)
{
  if (!wire->is_loose)
    return wire->way;
  DsRect tail = ds_graph_box (graph, wire->tail)->rect;
  DsRect head = ds_graph_box (graph, wire->head)->rect;
  DsPoint from = { ds_rect_centre (tail).x, tail.y + tail.height };
  DsPoint to = { head.x + DS_CARD_PADDING, head.y };
  return ds_way (from, from.y, to.x, to.y, to);
}

static void
add_edges (Composer *self)
{
  guint n_wires = 0;
  for (guint box = 0; box < self->hosts->len; box++)
    {
      const DsCard *card = get_node (self, box)->card;
      for (guint i = 0; i < card->inlets->len; i++)
        {
          const DsInlet *inlet = ds_card_inlet (card, i);
          if (inlet->tie == DS_TIE_STUB)
            continue;
          const DsWire *wire = ds_graph_wire (self->graph, n_wires++);
          DsSceneEdge edge = {
            .ref = inlet->ref,
            .source = inlet->host,
            .user = card->id,
            .outlet = wire->output,
            .kind = inlet->edge,
            .latent = inlet->tie == DS_TIE_HUB,
            .is_loose = wire->is_loose,
            .way = ds_way_turn (get_way (self->graph, wire), self->draft->direction),
            .strength = 1,
          };
          ds_scene_add_edge (self->scene, edge);
        }
    }
  ds_scene_sort_edges (self->scene);
}

static DsScene *
finish (Composer *self, const DsOrder *order)
{
  DsScene *scene = self->scene;
  scene->order = ds_graph_place (self->graph, order);
  for (guint i = 0; i < self->hosts->len; i++)
    {
      DsRect box = ds_rect_turn (ds_graph_box (self->graph, i)->rect, scene->direction);
      get_node (self, i)->box = box;
      scene->bounds = ds_rect_union (scene->bounds, box);
    }
  add_edges (self);
  for (guint i = 0; i < scene->edges->len; i++)
    if (!ds_scene_edge (scene, i)->is_loose)
      scene->bounds = ds_rect_union (scene->bounds, ds_scene_edge (scene, i)->bounds);
  scene->bounds = ds_rect_grow (scene->bounds, MARGIN);
  ds_scene_mark_edges (scene, self->draft);
  return g_steal_pointer (&self->scene);
}

DsScene *
ds_scene_compose (const DsDraft *draft, GHashTable *shown, const DsOrder *order)
{
  g_auto (Composer) composer = start (draft, shown);
  return finish (&composer, order);
}

DsScene *
ds_scene_compose_first (const DsDraft *draft, GCancellable *cancellable, GError **error)
{
  g_auto (Composer) composer = start (draft, NULL);
  g_autoptr (GError) failure = NULL;
  g_autoptr (DsOrder) order = ds_graph_ask_graphviz (composer.graph, cancellable, &failure);
  if (g_cancellable_set_error_if_cancelled (cancellable, error))
    return NULL;
  if (failure)
    composer.scene->problem = g_strdup_printf ("This layout is a rough one: %s.", failure->message);
  return finish (&composer, order);
}
