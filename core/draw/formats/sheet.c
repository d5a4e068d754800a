#include "core/draw/formats/sheet.h"

#include <math.h>

#include "core/draw/paint/legend.h"
#include "core/draw/paint/wrap.h"

#define PANEL_GAP 16
#define LABEL_COLUMNS 60

void
ds_sheet_clear (DsSheet *self)
{
  for (guint i = 0; i < self->n_panels; i++)
    {
      g_clear_pointer (&self->panels[i].scene, ds_scene_unref);
      g_clear_pointer (&self->panels[i].overlay, ds_overlay_free);
      g_free (self->panels[i].label);
    }
  g_free (self->heading);
  g_free (self->text);
  g_free (self->source);
  *self = (DsSheet){ 0 };
}

void
ds_sheet_add_panel (DsSheet *self, DsScene *scene, const char *label)
{
  DsPanel *panel = &self->panels[self->n_panels++];
  *panel = (DsPanel){ .scene = scene, .frame = scene->bounds };
  self->legend |= ds_legend_for_scene (scene);
  self->bounds = panel->frame;
  if (!label)
    return;
  panel->label = ds_label_clean (label, LABEL_COLUMNS);
  DsFont font = { .size = DS_PANEL_LABEL_SIZE, .bold = TRUE, .prose = TRUE };
  double lack = ceil (MAX (ds_text_measure (panel->label, font) - panel->frame.width, 0) / 2);
  panel->frame =
      (DsRect){ panel->frame.x - lack, panel->frame.y - DS_PANEL_LABEL_HEIGHT,
                panel->frame.width + 2 * lack, panel->frame.height + DS_PANEL_LABEL_HEIGHT };
}

static void
move_panel (DsPanel *panel, DsPoint shift)
{
  panel->origin = ds_point_add (panel->origin, shift);
  panel->frame = ds_rect_move (panel->frame, shift);
}

static int
compare_doubles (gconstpointer a, gconstpointer b)
{
  return (*(const double *) a > *(const double *) b) - (*(const double *) a < *(const double *) b);
}

/* Returns: how far along the flow to move @second, so that most cards are level with their own in
 * @first. */
static double
find_level (const DsScene *first, const DsScene *second)
{
  g_autoptr (GArray) drops = g_array_new (FALSE, FALSE, sizeof (double));
  for (guint i = 0; i < second->nodes->len; i++)
    {
      const DsSceneNode *node = ds_scene_node (second, i);
      const DsSceneNode *old = ds_scene_find (first, node->card->id);
      if (!old)
        continue;
      double drop = ds_rect_turn (old->box, first->direction).y
                    - ds_rect_turn (node->box, first->direction).y;
      g_array_append_val (drops, drop);
    }
  g_array_sort (drops, compare_doubles);
  return drops->len ? g_array_index (drops, double, (drops->len - 1) / 2) : 0;
}

void
ds_sheet_arrange (DsSheet *self, DsDirection direction, gboolean compactly)
{
  if (self->n_panels < 2)
    return;
  self->direction = direction;
  DsRect first = ds_rect_turn (self->panels[0].frame, direction);
  DsRect second = ds_rect_turn (self->panels[1].frame, direction);
  double spare = first.width - second.width;
  double flush = first.x - second.x;
  DsPoint shift = { flush + round (spare / 2), first.y + first.height + PANEL_GAP - second.y };
  if (direction != self->panels[0].scene->direction)
    shift.x = find_level (self->panels[0].scene, self->panels[1].scene);
  if (compactly)
    shift.x = CLAMP (shift.x, flush + MIN (spare, 0), flush + MAX (spare, 0));
  move_panel (&self->panels[1], ds_point_turn (shift, direction));
  self->bounds = ds_rect_union (self->panels[0].frame, self->panels[1].frame);
}

void
ds_sheet_move (DsSheet *self, DsPoint shift)
{
  for (guint i = 0; i < self->n_panels; i++)
    move_panel (&self->panels[i], shift);
  self->bounds = ds_rect_move (self->bounds, shift);
}
