#include "core/draw/scene/marks.h"

#include "core/explain/describe.h"
#include "core/explain/side.h"
#include "core/trace/pass.h"

#define HEADING_COLUMNS 100
#define SENTENCE_COLUMNS 600
#define MAX_NAMED_CALLS 2

/* Returns: (nullable): the card of the node @id, or of the call or return that it is part of. */
static DsSceneNode *
find_card (const DsScene *self, const DsDraft *draft, guint32 id)
{
  const DsNode *host = ds_draft_find_host (draft, id);
  return host && (host->id == id || ds_folds_get_members (draft->folds, host))
             ? ds_scene_find (self, host->id)
             : NULL;
}

/* A card whose own node stays is not removed or new, whatever becomes of its members. */
static void
set_roles (DsScene *self, const DsDraft *draft, const GArray *ids, DsRole role, gboolean own_only)
{
  for (guint i = 0; i < ids->len; i++)
    {
      DsSceneNode *node = find_card (self, draft, ds_ids_get (ids, i));
      if (node && (!own_only || node->card->id == ds_ids_get (ids, i)))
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
    join_group (self, ds_ids_get (group->absorbed, i), kind);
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

void
ds_scene_mark_nodes (DsScene *self, const DsDraft *draft)
{
  if (self->beat == DS_BEAT_PLAIN)
    return;
  const DsEffect *effect = draft->act->effect;
  gboolean after = ds_draft_is_after_step (draft);
  set_roles (self, draft, ds_act_get_nodes (draft->act, after),
             after ? DS_ROLE_CHANGED : DS_ROLE_MATCHED, FALSE);
  set_roles (self, draft, after ? effect->made : effect->removed,
             after ? DS_ROLE_MADE : DS_ROLE_REMOVED, TRUE);
  mark_groups (self, effect->loads, DS_EFFECT_FOLDED_LOAD, draft->before);
  mark_groups (self, effect->stores, DS_EFFECT_MERGED_STORES, draft->before);
}

static gboolean
is_rewired (const DsDelta *delta, DsEdgeRef ref)
{
  const DsChange *change = ds_delta_find (delta, ref.user);
  if (!change || !change->before)
    return change != NULL;
  /* Operands shift along when one goes, or when selection moves the chain to the end. */
  gboolean shifts =
      change->before->form != change->after->form || change->before->form->op == DS_OP_TOKEN_FACTOR;
  for (guint i = 0; i < change->before->n_operands; i++)
    if ((i == ref.operand || shifts)
        && ds_operand_equal (change->before->operands[i], change->after->operands[ref.operand]))
      return FALSE;
  return TRUE;
}

static void
mark_edge (const DsScene *self, DsSceneEdge *edge, const DsDelta *delta)
{
  const DsSceneNode *source = ds_scene_find (self, edge->source);
  const DsSceneNode *user = ds_scene_find (self, edge->user);
  edge->grouped = user->group && user->group == source->group;
  if (self->beat == DS_BEAT_MATCH)
    edge->role = user->role && source->role ? DS_ROLE_MATCHED : DS_ROLE_NONE;
  else if ((!edge->latent || source->role) && is_rewired (delta, edge->ref))
    edge->role = DS_ROLE_MADE;
}

/* The two often share a row now. Then it goes straight across, or over those between them. */
static DsWay
find_former_way (DsRect from, DsRect to)
{
  DsPoint start = ds_rect_centre (from);
  DsPoint end = { to.x + (start.x < ds_rect_centre (to).x ? 0.15 : 0.85) * to.width, to.y };
  start.x = from.x + (start.x < end.x ? 0.85 : 0.15) * from.width;
  start.y = from.y + from.height < to.y ? from.y + from.height : from.y;
  return ds_way (start, MIN (from.y + from.height + 7, to.y - 7), end.x, to.y - 7, end);
}

static void
add_former_edge (DsScene *self, const DsDraft *draft, const DsChainMove *move)
{
  const DsSceneNode *source = find_card (self, draft, move->from);
  const DsSceneNode *user = find_card (self, draft, move->user_after);
  if (!source || !user || source == user)
    return;
  DsWay way = find_former_way (ds_rect_turn (source->box, self->direction),
                               ds_rect_turn (user->box, self->direction));
  ds_scene_add_edge (self, (DsSceneEdge){ .ref = { move->user_after, move->operand_after },
                                          .source = source->card->id,
                                          .user = user->card->id,
                                          .kind = DS_EDGE_CHAIN,
                                          .former = TRUE,
                                          .way = ds_way_turn (way, self->direction),
                                          .strength = 1 });
}

static void
mark_chain_moves (DsScene *self, const DsDraft *draft, const GArray *moves)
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
        add_former_edge (self, draft, move);
    }
}

static void
add_to_action (DsScene *self, const DsDraft *draft, guint32 id)
{
  const DsNode *host = ds_draft_find_host (draft, id);
  const DsSceneNode *node = host ? ds_scene_find (self, host->id) : NULL;
  if (node)
    self->action = ds_rect_union (self->action, node->box);
}

static void
find_action (DsScene *self, const DsDraft *draft)
{
  gboolean after = ds_draft_is_after_step (draft);
  const GArray *ids = draft->act ? ds_act_get_nodes (draft->act, after) : NULL;
  for (guint i = 0; ids && i < ids->len; i++)
    add_to_action (self, draft, ds_ids_get (ids, i));
  if (draft->act)
    add_to_action (self, draft, draft->act->anchors[after]);
  if (self->action.width <= 0)
    add_to_action (self, draft, self->root);
  if (self->action.width <= 0)
    self->action = ds_scene_node (self, 0)->box;
}

void
ds_scene_mark_edges (DsScene *self, const DsDraft *draft)
{
  find_action (self, draft);
  if (self->beat == DS_BEAT_PLAIN)
    return;
  for (guint i = 0; i < self->edges->len; i++)
    mark_edge (self, ds_scene_edge (self, i), draft->act->step->delta);
  mark_chain_moves (self, draft, draft->act->effect->chain_moves);
}

static char *
write_heading (const DsDraft *draft)
{
  DsPass pass = ds_trace_get_info (draft->trace)->pass;
  guint n_steps = ds_trace_get_n_steps (draft->trace);
  gboolean is_counted = !ds_trace_get_end (draft->trace)->is_pause;
  if (draft->position == 0 && n_steps == 0 && is_counted)
    return g_strdup (pass == DS_PASS_COMBINE ? "No combine changes this DAG"
                                             : "This pass leaves the DAG as it is");
  if (draft->position == 0)
    return !is_counted    ? g_strdup ("Before the first step")
           : n_steps == 1 ? g_strdup ("Before the only step")
                          : g_strdup_printf ("Before the first of %u steps", n_steps);
  if (pass != DS_PASS_COMBINE && n_steps == 1 && draft->act->step->node == DS_NO_ID)
    return g_strdup_printf ("%s: the whole pass", ds_pass_title (pass));
  g_autofree char *rule = ds_label_clean (draft->act->step->rule, HEADING_COLUMNS);
  g_autofree char *total = is_counted ? g_strdup_printf (" of %u", n_steps) : g_strdup ("");
  return g_strdup_printf ("%s %u%s: %s", draft->beat == DS_BEAT_PLAIN ? "After step" : "Step",
                          draft->position, total, rule);
}

static char *
write_sentence (const DsDraft *draft)
{
  const DsStep *step = draft->act->step;
  g_autofree char *what = ds_describe_step (draft->before, step, draft->act->effect);
  g_autoptr (GString) text = g_string_new (what);
  for (guint i = 0; step->origin && i < MIN (step->origin->n_calls, MAX_NAMED_CALLS); i++)
    g_string_append_printf (text, "%s%s", i ? " < " : " In ", step->origin->calls[i].function);
  if (step->origin)
    g_string_append_c (text, '.');
  return ds_label_clean (text->str, SENTENCE_COLUMNS);
}

static const char *
find_location (const DsDraft *draft)
{
  const GArray *matched = draft->act->effect->matched;
  const DsNode *node = ds_dag_lookup (draft->before, draft->act->step->node);
  for (guint i = matched->len; i-- > 0 && !(node && node->location);)
    node = ds_dag_lookup (draft->before, ds_ids_get (matched, i));
  return node ? node->location : NULL;
}

void
ds_scene_describe (DsScene *self, const DsDraft *draft)
{
  self->heading = write_heading (draft);
  self->location = draft->act ? find_location (draft) : NULL;
  if (self->beat != DS_BEAT_PLAIN)
    self->sentence = write_sentence (draft);
}
