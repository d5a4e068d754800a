#include "core/draw/scene/compose.h"

#include "core/draw/scene/label.h"
#include "core/explain/describe.h"

/* Room for rings, badges and tags around the cards. */
#define MARGIN 12
#define HEADING_COLUMNS 100
#define SENTENCE_COLUMNS 600

static int
compare_nodes (gconstpointer a, gconstpointer b)
{
  guint32 p = ((const DsSceneNode *) a)->card->id;
  guint32 q = ((const DsSceneNode *) b)->card->id;
  return (p > q) - (p < q);
}

static void
add_nodes (DsScene *self, const DsStretch *stretch, const DsDag *dag)
{
  const DsCut *cut = ds_stretch_get_cut (stretch);
  DS_FOR_EACH_NODE (node, dag)
    {
      if (!ds_stretch_shows (stretch, node->id))
        {
          self->n_hidden += !ds_node_is_leaf (node);
          continue;
        }
      DsSceneNode shown = { .card = ds_stretch_make_card (stretch, node), .strength = 1 };
      DS_FOR_EACH_USE (use, node)
        shown.hidden_users += !ds_cut_shows (cut, use->user->id);
      g_array_append_val (self->nodes, shown);
    }
  g_array_sort (self->nodes, compare_nodes);
  self->root = ds_dag_get_root (dag)->id;
}

static void
set_roles (DsScene *self, const GArray *ids, DsRole role)
{
  for (guint i = 0; i < ids->len; i++)
    {
      DsSceneNode *node = ds_scene_find (self, g_array_index (ids, guint32, i));
      if (node)
        node->role = role;
    }
}

/* Returns: (nullable): the card of the node @id. */
static DsCard *
join_group (DsScene *self, guint32 id, DsEffectKinds kind)
{
  DsSceneNode *node = ds_scene_find (self, id);
  if (!node)
    return NULL;
  node->group = kind;
  return node->card;
}

static void
mark_old_group (DsScene *self, const DsAccessGroup *group, DsEffectKinds kind)
{
  for (guint i = 0; i < group->pieces->len; i++)
    {
      const DsPiece *piece = &g_array_index (group->pieces, DsPiece, i);
      DsCard *card = join_group (self, piece->node, kind);
      if (card)
        ds_card_note_piece (card, group, piece);
    }
  for (guint i = 0; kind == DS_EFFECT_FOLDED_LOAD && i < group->absorbed->len; i++)
    join_group (self, g_array_index (group->absorbed, guint32, i), kind);
}

static void
mark_groups (DsScene *self, const GArray *groups, DsEffectKinds kind, const DsDag *before)
{
  for (guint i = 0; i < groups->len; i++)
    {
      const DsAccessGroup *group = &g_array_index (groups, DsAccessGroup, i);
      DsCard *card = NULL;
      if (self->beat == DS_BEAT_MATCH)
        mark_old_group (self, group, kind);
      else if ((card = join_group (self, group->node, kind)))
        ds_card_note_group (card, group, before);
    }
}

static void
mark_nodes (DsScene *self, const DsEffect *effect, const DsDag *before)
{
  if (self->beat == DS_BEAT_MATCH)
    {
      set_roles (self, effect->matched, DS_ROLE_MATCHED);
      set_roles (self, effect->removed, DS_ROLE_REMOVED);
    }
  else
    {
      /* A step that makes nothing shows in the users that it leaves with other operands. */
      set_roles (self, effect->results->len ? effect->results : effect->changed, DS_ROLE_CHANGED);
      set_roles (self, effect->made, DS_ROLE_MADE);
    }
  mark_groups (self, effect->loads, DS_EFFECT_FOLDED_LOAD, before);
  mark_groups (self, effect->stores, DS_EFFECT_MERGED_STORES, before);
}

static gboolean
is_rewired (const DsDelta *delta, guint32 user, guint index, const DsCell *cell)
{
  const DsChange *change = ds_delta_find (delta, user);
  if (!change || !change->before)
    return change != NULL;
  for (guint i = 0; i < change->before->n_operands; i++)
    {
      /* The operands of a TokenFactor shift along when one goes. */
      const DsOperand *old = &change->before->operands[i];
      if ((i == index || change->before->form->op == DS_OP_TOKEN_FACTOR) && !old->leaf
          && old->id == cell->source && old->result == cell->result)
        return FALSE;
    }
  return TRUE;
}

/* @delta is NULL if no step is highlighted. */
static void
add_edge (DsScene *self, const DsStretch *stretch, const DsSceneNode *user, guint index,
          const DsDelta *delta)
{
  const DsCell *cell = ds_card_operand (user->card, index);
  const DsSceneNode *source =
      cell->kind == DS_CELL_LEAF ? NULL : ds_scene_find (self, cell->source);
  if (!source)
    return;
  DsSceneEdge edge = {
    .ref = { user->card->id, index },
    .source = cell->source,
    .result = cell->result,
    .kind = cell->edge,
    .latent = cell->kind == DS_CELL_HUB,
    .grouped = user->group && user->group == source->group,
    .curve = ds_stretch_route (stretch, user->card, index,
                               ds_scene_node_get_output (source, cell->result),
                               ds_scene_node_get_input (user, index)),
    .strength = 1,
  };
  edge.bounds = ds_curve_bounds (edge.curve);
  if (delta && self->beat == DS_BEAT_MATCH)
    edge.role = user->role && source->role ? DS_ROLE_MATCHED : DS_ROLE_NONE;
  else if (delta && (!edge.latent || source->role)
           && is_rewired (delta, user->card->id, index, cell))
    edge.role = DS_ROLE_MADE;
  g_array_append_val (self->edges, edge);
}

static void
add_former_edge (DsScene *self, const DsStretch *stretch, const DsChainMove *move,
                 const DsDag *before)
{
  const DsSceneNode *source = ds_scene_find (self, move->from);
  const DsSceneNode *user = ds_scene_find (self, move->user_after);
  if (!source || !user || move->operand_after >= user->card->operands->len
      || !ds_cut_shows (ds_stretch_get_cut (stretch), move->user_before))
    return;
  g_autoptr (DsCard) old =
      ds_stretch_make_card (stretch, ds_dag_lookup (before, move->user_before));
  guint result = ds_card_operand (old, move->operand_before)->result;
  DsPoint from = ds_scene_node_get_output (source, result);
  DsPoint to = ds_scene_node_get_input (user, move->operand_after);
  /* The old route leads here only if the user kept its place. */
  gboolean same_place =
      ds_rect_contains (user->box, ds_rect_centre (ds_stretch_place_card (stretch, old)));
  DsSceneEdge edge = {
    .ref = { user->card->id, move->operand_after },
    .source = move->from,
    .result = result,
    .kind = DS_EDGE_CHAIN,
    .former = TRUE,
    .curve = same_place ? ds_stretch_route (stretch, old, move->operand_before, from, to)
                        : ds_curve_new_between (from, to),
    .strength = 1,
  };
  edge.bounds = ds_curve_bounds (edge.curve);
  g_array_append_val (self->edges, edge);
}

static void
mark_chain_moves (DsScene *self, const DsStretch *stretch, const GArray *moves, const DsDag *before)
{
  gboolean is_match = self->beat == DS_BEAT_MATCH;
  for (guint i = 0; i < moves->len; i++)
    {
      const DsChainMove *move = &g_array_index (moves, DsChainMove, i);
      DsSceneEdge *edge = ds_scene_find_edge (
          self, is_match ? (DsEdgeRef){ move->user_before, move->operand_before }
                         : (DsEdgeRef){ move->user_after, move->operand_after });
      if (edge)
        {
          edge->moved = TRUE;
          edge->role = is_match ? DS_ROLE_MATCHED : DS_ROLE_MADE;
        }
      if (!is_match)
        add_former_edge (self, stretch, move, before);
    }
}

static void
measure (DsScene *self, const DsStretch *stretch)
{
  for (guint i = 0; i < self->nodes->len; i++)
    {
      const DsSceneNode *node = ds_scene_node (self, i);
      self->bounds = ds_rect_union (self->bounds, node->box);
      if (node->role)
        self->action = ds_rect_union (self->action, node->box);
    }
  for (guint i = 0; i < self->edges->len; i++)
    if (!ds_scene_edge (self, i)->latent)
      self->bounds = ds_rect_union (self->bounds, ds_scene_edge (self, i)->bounds);
  self->bounds = ds_rect_grow (self->bounds, MARGIN);
  self->frame = ds_rect_grow (ds_stretch_get_bounds (stretch), MARGIN);
}

static char *
write_heading (const DsTrace *trace, guint position, DsBeat beat)
{
  guint n_steps = ds_trace_get_n_steps (trace);
  if (position == 0)
    return n_steps == 0   ? g_strdup ("No combine changes this DAG")
           : n_steps == 1 ? g_strdup ("Before the only step")
                          : g_strdup_printf ("Before the first of %u steps", n_steps);
  g_autofree char *rule =
      ds_label_clean (ds_trace_get_step (trace, position - 1)->rule, HEADING_COLUMNS);
  return g_strdup_printf ("%s %u of %u: %s", beat == DS_BEAT_PLAIN ? "After step" : "Step",
                          position, n_steps, rule);
}

DsScene *
ds_scene_compose (DsCursor *cursor, const DsStretch *stretch, guint position, DsBeat beat)
{
  DsScene *self = ds_scene_new ();
  self->position = position;
  self->beat = position > 0 ? beat : DS_BEAT_PLAIN;
  self->heading = write_heading (cursor->trace, position, beat);
  self->problem = g_strdup (ds_stretch_get_problem (stretch));
  add_nodes (self, stretch, ds_cursor_seek (cursor, position - (self->beat == DS_BEAT_MATCH)));

  const DsStep *step =
      self->beat == DS_BEAT_PLAIN ? NULL : ds_trace_get_step (cursor->trace, position - 1);
  g_autoptr (DsEffect) effect =
      step ? ds_effect_new (ds_cursor_seek (cursor, position - 1), step) : NULL;
  if (step)
    {
      g_autofree char *sentence = ds_describe_step (cursor->dag, step, effect);
      self->sentence = ds_label_clean (sentence, SENTENCE_COLUMNS);
      mark_nodes (self, effect, cursor->dag);
    }

  for (guint i = 0; i < self->nodes->len; i++)
    ds_scene_node (self, i)->box = ds_stretch_place_card (stretch, ds_scene_node (self, i)->card);
  for (guint i = 0; i < self->nodes->len; i++)
    for (guint j = 0; j < ds_scene_node (self, i)->card->operands->len; j++)
      add_edge (self, stretch, ds_scene_node (self, i), j, step ? step->delta : NULL);
  if (step)
    mark_chain_moves (self, stretch, effect->chain_moves, cursor->dag);
  measure (self, stretch);
  return self;
}
