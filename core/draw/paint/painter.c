/* Paints a scene in layers: groups, bands, edges, cards, and then what the user has pointed at. */
#include "core/draw/paint/painter.h"

#include <math.h>

#include "core/draw/scene/label.h"

#define DIMMED 0.22
#define GROUP_MARGIN 6
#define TAG_HEIGHT 15
#define VALUE_COLUMNS 40
/* Beyond its card, a node's rings, tags and values reach this far. */
#define REACH 160

DsPainter
ds_painter (DsInk *ink, DsStyle style, const DsOverlay *overlay)
{
  return (DsPainter){ ink, ds_theme_get (style), overlay, DS_NO_ID, 1 };
}

static gboolean
is_in_view (const DsPainter *self, DsRect rect, double reach)
{
  return self->clip.width <= 0 || ds_rect_overlaps (self->clip, ds_rect_grow (rect, reach));
}

static gboolean
is_chains_only (const DsPainter *self)
{
  return self->overlay && ds_overlay_get_chains_only (self->overlay);
}

static guint32
get_selected (const DsPainter *self)
{
  return self->overlay ? ds_overlay_get_selected (self->overlay) : DS_NO_ID;
}

static double
get_node_strength (const DsPainter *self, const DsSceneNode *node)
{
  return node->strength * (is_chains_only (self) && !node->card->on_chain ? DIMMED : 1);
}

static double
get_edge_strength (const DsPainter *self, const DsSceneEdge *edge)
{
  return edge->strength * (is_chains_only (self) && edge->kind == DS_EDGE_DATA ? DIMMED : 1);
}

static gboolean
touches (const DsSceneEdge *edge, guint32 id)
{
  return !edge->former && (edge->source == id || edge->user == id);
}

static guint
get_edge_marks (const DsPainter *self, const DsSceneEdge *edge)
{
  return self->overlay && !edge->former ? ds_overlay_get_edge_marks (self->overlay, edge->ref) : 0;
}

static void
stroke (const DsPainter *self, const GArray *curve, DsPen pen)
{
  self->ink->curve (self->ink, (const DsPoint *) curve->data, curve->len, pen);
}

static void
paint_arrowhead (const DsPainter *self, const GArray *curve, DsColour colour, double width)
{
  DsPoint tip = g_array_index (curve, DsPoint, curve->len - 1);
  DsPoint back = g_array_index (curve, DsPoint, MAX (curve->len, 2) - 2);
  double distance = hypot (back.x - tip.x, back.y - tip.y);
  if (distance <= 0)
    return;
  back = ds_point_mix (tip, back, (4.5 + 1.6 * width) / distance);
  DsPoint side = { (tip.y - back.y) * 0.45, (back.x - tip.x) * 0.45 };
  DsPoint corners[] = { tip,
                        { back.x + side.x, back.y + side.y },
                        { back.x - side.x, back.y - side.y } };
  self->ink->lines (self->ink, corners, G_N_ELEMENTS (corners), colour, DS_NO_PEN);
}

void
ds_paint_edge (const DsPainter *self, const DsSceneEdge *edge, double strength, gboolean stressed)
{
  static const char *const kinds[] = { "edge data", "edge chain", "edge glue" };
  static const double widths[] = { 1.15, 1.4, 2.6 };
  DsColour colour = self->theme->edges[edge->kind];
  if (edge->kind == DS_EDGE_DATA && (stressed || edge->role))
    colour = stressed ? self->theme->selection : ds_theme_get_role_colour (self->theme, edge->role);
  double width = widths[edge->kind] + (stressed || edge->role ? 0.8 : 0);
  DsPen pen = { ds_theme_fade (self->theme, colour, strength),
                ds_painter_thicken (self, width, width / 2) };
  if (edge->former)
    pen = (DsPen){ ds_theme_fade (self->theme, self->theme->before, strength), pen.width, 1.5, 3 };
  else if (edge->kind == DS_EDGE_CHAIN)
    pen = (DsPen){ pen.colour, pen.width, ds_painter_thicken (self, 5.5, 4),
                   ds_painter_thicken (self, 3.5, 2) };

  self->ink->begin (self->ink, edge->former ? "edge former" : kinds[edge->kind], NULL);
  stroke (self, edge->curve, pen);
  if (self->zoom >= DS_ZOOM_DETAIL && !edge->former)
    paint_arrowhead (self, edge->curve, pen.colour, width);
  self->ink->end (self->ink);
}

void
ds_paint_edge_band (const DsPainter *self, const DsSceneEdge *edge, double strength)
{
  DsColour colour = ds_theme_get_role_colour (self->theme, edge->role);
  self->ink->begin (self->ink, "moved-chain", NULL);
  stroke (self, edge->curve,
          (DsPen){ ds_theme_fade (self->theme, colour, 0.32 * strength),
                   ds_painter_thicken (self, 9, 4) });
  self->ink->end (self->ink);
}

DsColour
ds_painter_get_group_tint (const DsPainter *self, double strength)
{
  return ds_theme_fade (self->theme, self->theme->group, 0.22 * strength);
}

/* A patch below each member and along each edge between them. A box around them all would take in
 * nodes that are no members. */
static void
paint_groups (const DsPainter *self, const DsScene *scene)
{
  for (guint i = 0; i < scene->edges->len; i++)
    {
      const DsSceneEdge *edge = ds_scene_edge (scene, i);
      if (edge->grouped)
        stroke (self, edge->curve,
                (DsPen){ ds_painter_get_group_tint (self, edge->strength), 2.5 * GROUP_MARGIN });
    }
  for (guint i = 0; i < scene->nodes->len; i++)
    {
      const DsSceneNode *node = ds_scene_node (scene, i);
      double margin = ds_painter_thicken (self, GROUP_MARGIN, 4);
      if (!node->group)
        continue;
      self->ink->begin (self->ink, ds_effect_kind_name (node->group), NULL);
      self->ink->box (self->ink, ds_rect_grow (node->box, margin), margin + 4,
                      ds_painter_get_group_tint (self, node->strength), DS_NO_PEN);
      self->ink->end (self->ink);
    }
}

static void
paint_bands (const DsPainter *self, const DsScene *scene)
{
  for (guint i = 0; i < scene->edges->len; i++)
    {
      const DsSceneEdge *edge = ds_scene_edge (scene, i);
      guint marks = get_edge_marks (self, edge);
      if (marks)
        stroke (self, edge->curve,
                (DsPen){ ds_theme_fade (self->theme, self->theme->marks[g_bit_nth_lsf (marks, -1)],
                                        0.35 * edge->strength),
                         ds_painter_thicken (self, 9, 4) });
      else if (edge->moved)
        ds_paint_edge_band (self, edge, edge->strength);
    }
}

/* Those that stand out go on top. */
static void
paint_edges (const DsPainter *self, const DsScene *scene, gboolean standing_out)
{
  guint32 selected = get_selected (self);
  for (guint i = 0; i < scene->edges->len; i++)
    {
      const DsSceneEdge *edge = ds_scene_edge (scene, i);
      if (!is_in_view (self, edge->bounds, GROUP_MARGIN))
        continue;
      gboolean stressed =
          touches (edge, selected) || touches (edge, self->hovered) || get_edge_marks (self, edge);
      gboolean stands_out = stressed || edge->role;
      if (stands_out == standing_out && (stands_out || !edge->latent))
        ds_paint_edge (self, edge, get_edge_strength (self, edge), stressed);
    }
}

/* Returns: the tag's width. */
static double
paint_tag (const DsPainter *self, DsPoint at, DsAlign align, const char *text, DsColour fill,
           DsColour colour)
{
  double width = ds_label_width (text, DS_CARD_SMALL_SIZE) + 8;
  DsRect box = { at.x - width * align / 2, at.y, width, TAG_HEIGHT };
  self->ink->box (self->ink, box, 4, fill, (DsPen){ colour, fill == self->theme->paper });
  self->ink->text (self->ink, ds_rect_centre (box), text,
                   (DsFont){ DS_CARD_SMALL_SIZE, colour, DS_ALIGN_MIDDLE, TRUE });
  return width;
}

static void
paint_ring (const DsPainter *self, DsRect box, double margin, DsColour colour, double width)
{
  self->ink->box (self->ink, ds_rect_grow (box, ds_painter_thicken (self, margin, margin / 2)),
                  margin + 5, DS_NO_COLOUR,
                  (DsPen){ colour, ds_painter_thicken (self, width, width * 0.8) });
}

static void
paint_marks (const DsPainter *self, const DsSceneNode *node, guint marks)
{
  static const char *const words[DS_N_MARKS] = { "blocks", "found", "source",
                                                 "path",   "visit", "differs" };
  DsPoint corner = { node->box.x + node->box.width + 5, node->box.y - TAG_HEIGHT - 2 };
  paint_ring (self, node->box, 3.5, self->theme->marks[g_bit_nth_lsf (marks, -1)], 2.5);
  for (guint kind = 0; kind < DS_N_MARKS && self->zoom >= DS_ZOOM_TAGS; kind++)
    if (marks >> kind & 1)
      corner.x -= paint_tag (self, corner, DS_ALIGN_END, words[kind], self->theme->marks[kind],
                             self->theme->paper)
                  + 2;
}

static void
paint_values (const DsPainter *self, const DsSceneNode *node)
{
  const DsTheme *theme = self->theme;
  double drop = 2;
  for (guint i = 0; i < node->card->outlets->len; i++)
    {
      const DsOutlet *outlet = ds_card_outlet (node->card, i);
      const DsValueLabel *value =
          ds_overlay_get_value (self->overlay, outlet->node, outlet->result);
      if (!value)
        continue;
      g_autofree char *marked = g_strconcat (value->differs ? "≠ " : "", value->text, NULL);
      g_autofree char *text = ds_label_clean (marked, VALUE_COLUMNS);
      DsPoint port = { ds_rect_centre (node->box).x, node->box.y + node->box.height };
      paint_tag (self, (DsPoint){ port.x, port.y + drop }, DS_ALIGN_MIDDLE, text,
                 value->differs ? theme->marks[DS_MARK_BLOCKER] : theme->paper,
                 value->differs ? theme->paper : theme->text);
      drop += TAG_HEIGHT + 1;
    }
}

/* A card has the marks of all that is folded into it. */
static guint
get_node_marks (const DsPainter *self, const DsCard *card)
{
  guint marks = self->overlay ? ds_overlay_get_node_marks (self->overlay, card->id) : 0;
  for (guint i = 0; self->overlay && i < card->members->len; i++)
    marks |= ds_overlay_get_node_marks (self->overlay, g_array_index (card->members, guint32, i));
  return marks;
}

static void
paint_overlay (const DsPainter *self, const DsSceneNode *node)
{
  guint32 id = node->card->id;
  guint marks = get_node_marks (self, node->card);
  if (id == get_selected (self))
    paint_ring (self, node->box, marks ? 7.5 : 4, self->theme->selection, 2);
  else if (id == self->hovered && !marks)
    paint_ring (self, node->box, 3, self->theme->border, 1.5);
  if (marks)
    paint_marks (self, node, marks);
  if (self->overlay && self->zoom >= DS_ZOOM_TAGS)
    paint_values (self, node);
}

void
ds_paint_scene (const DsPainter *self, const DsScene *scene)
{
  paint_groups (self, scene);
  paint_bands (self, scene);
  paint_edges (self, scene, FALSE);
  paint_edges (self, scene, TRUE);
  for (guint i = 0; i < scene->nodes->len; i++)
    if (is_in_view (self, ds_scene_node (scene, i)->box, 2 * GROUP_MARGIN))
      ds_paint_card (self, ds_scene_node (scene, i),
                     get_node_strength (self, ds_scene_node (scene, i)));
  for (guint i = 0; i < scene->nodes->len; i++)
    if (ds_scene_node (scene, i)->strength > 0.5
        && is_in_view (self, ds_scene_node (scene, i)->box, REACH))
      paint_overlay (self, ds_scene_node (scene, i));
}
