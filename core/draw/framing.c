#include "core/draw/framing.h"

#include "core/draw/scene/compose.h"
#include "core/draw/scene/focus.h"

/* In a picture of more cards, what is in view is mostly edges that pass by. */
#define MAX_PANNED_CARDS 60
/* More would draw the eye from the step. */
#define MAX_SLIDE_NEIGHBOURS 8
#define MAX_STRIDE 8

typedef struct
{
  const DsShot *shot;
  const DsDraft *sides;
  const DsOrder *const *orders;
  DsFocus focus;
  DsScene *scenes[2];
  guint n_focused; /* The cards of the focus that they show, or 0 while they are whole. */
} Framer;

static void
drop_scenes (Framer *self)
{
  for (guint side = 0; side < 2; side++)
    g_clear_pointer (&self->scenes[side], ds_scene_unref);
}

static void
clear_framer (Framer *self)
{
  drop_scenes (self);
  ds_focus_clear (&self->focus);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Framer, clear_framer)

static DsScene *
get_whole (Framer *self, guint side)
{
  if (self->scenes[side])
    return self->scenes[side];
  const DsOrder *order = self->orders[side];
  if (self->shot->order)
    order = side == 0 ? self->shot->order : get_whole (self, 0)->order;
  return self->scenes[side] = ds_scene_compose (&self->sides[side], NULL, order);
}

static gboolean
suits_whole (Framer *self, guint side)
{
  const DsShot *shot = self->shot;
  if (ds_folds_get_hosts (self->sides[side].folds)->len > MAX_PANNED_CARDS && shot->must_fit)
    return FALSE;
  const DsScene *scene = get_whole (self, side);
  return ds_rect_fits (scene->bounds, shot->room)
         || (!shot->must_fit && scene->nodes->len <= MAX_PANNED_CARDS
             && ds_rect_fits (ds_rect_grow (scene->action, DS_CARD_TITLE_HEIGHT), shot->room));
}

static gboolean
fits (const Framer *self, const DsScene *scene)
{
  DsRect room = self->shot->room;
  room.width -= self->orders[0] ? self->shot->map_width : 0;
  return ds_rect_fits (scene->bounds, room);
}

/* Composes both sides with the first @n_cards of the focus. On @trial it does so only if they fit.
 * Returns: whether it did. */
static gboolean
focus_on (Framer *self, guint n_cards, gboolean trial)
{
  const GArray *expanded = trial ? NULL : self->shot->expanded;
  g_autoptr (GHashTable) shown = g_hash_table_new (NULL, NULL);
  for (guint i = 0; i < n_cards; i++)
    g_hash_table_add (shown, GUINT_TO_POINTER (g_array_index (self->focus.ids, guint32, i)));
  for (guint i = 0; expanded && i < expanded->len; i++)
    ds_focus_expand (shown, self->sides, g_array_index (expanded, guint32, i));
  g_autoptr (DsScene) before = ds_scene_compose (
      &self->sides[0], shown, self->shot->order ? self->shot->order : self->orders[0]);
  if (trial && !fits (self, before))
    return FALSE;
  g_autoptr (DsScene) after = ds_scene_compose (&self->sides[1], shown, before->order);
  if (trial && !fits (self, after))
    return FALSE;
  drop_scenes (self);
  self->scenes[0] = g_steal_pointer (&before);
  self->scenes[1] = g_steal_pointer (&after);
  self->n_focused = n_cards;
  return TRUE;
}

/* Returns: the most cards that fit, from @least to @most. It tries few at first, as those are quick
 * to lay out. */
static guint
count_fitting (Framer *self, guint least, guint most)
{
  while (least < most)
    {
      guint middle = MIN ((least + most + 1) / 2, least + MAX_STRIDE);
      if (focus_on (self, middle, TRUE))
        least = middle;
      else
        most = middle - 1;
    }
  return least;
}

/* Returns: how many cards to show, or 0 if the step is too large to be helped by a focus. */
static guint
size_focus (Framer *self, DsStageScope scope)
{
  const DsFocus *focus = &self->focus;
  guint most = scope == DS_SCOPE_FOCUS ? focus->n_neighbours : focus->ids->len;
  if (self->shot->must_fit)
    most = MIN (most, focus->n_step + MAX_SLIDE_NEIGHBOURS);
  if (self->shot->room.width <= 0)
    return most;
  if (focus_on (self, focus->n_step, TRUE))
    return count_fitting (self, focus->n_step, most);
  if (self->shot->must_fit)
    return count_fitting (self, 1, focus->n_step - 1);
  return self->orders[0] && ds_folds_get_hosts (self->sides[0].folds)->len <= 2 * focus->n_step
             ? 0
             : focus->n_step;
}

/* A picture this large is only wanted for the minimap, for which a plain one will do. */
static gboolean
is_only_mapped (const DsShot *shot, const DsScene *plain)
{
  return plain && plain->nodes->len > 2 * MAX_PANNED_CARDS
         && !ds_rect_fits (plain->bounds,
                           (DsRect){ 0, 0, 2 * shot->room.width, 2 * shot->room.height });
}

DsScene *
ds_frame_shot (const DsShot *shot, DsStageScope scope, const DsDraft sides[2], const DsWhole *whole,
               guint side)
{
  g_auto (Framer) framer = { .shot = shot, .sides = sides, .orders = whole->orders };
  gboolean has_whole = whole->orders[0] && scope != DS_SCOPE_FOCUS;
  gboolean is_free = shot->room.width <= 0 || (scope == DS_SCOPE_WHOLE && !shot->must_fit);
  gboolean is_mapped = !is_free && is_only_mapped (shot, whole->plain);
  if (has_whole && !is_mapped
      && (is_free || (suits_whole (&framer, side) && suits_whole (&framer, !side))))
    return ds_scene_ref (get_whole (&framer, side));

  g_autoptr (DsScene) overview = NULL;
  if (has_whole && !shot->must_fit)
    overview = ds_scene_ref (is_mapped ? whole->plain : get_whole (&framer, side));
  framer.focus = ds_focus_rank (sides);
  guint n_cards = size_focus (&framer, scope);
  if (n_cards == 0 && has_whole)
    return ds_scene_ref (get_whole (&framer, side));
  n_cards = n_cards ? n_cards : framer.focus.n_step;
  if (n_cards != framer.n_focused || (shot->expanded && shot->expanded->len > 0))
    focus_on (&framer, n_cards, FALSE);
  framer.scenes[side]->overview = g_steal_pointer (&overview);
  return ds_scene_ref (framer.scenes[side]);
}
