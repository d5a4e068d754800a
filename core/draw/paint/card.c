/* Paints one node. */
#include <math.h>

#include "core/draw/paint/painter.h"
#include "core/draw/scene/label.h"

#define RADIUS 5
#define BADGE_RADIUS 7
#define LEAST_LABEL_PIXELS 6.5
#define MOST_LABEL_PIXELS 12

/* A card on its way down the page. */
typedef struct
{
  const DsPainter *painter;
  DsInk *ink;
  const DsTheme *theme;
  const DsSceneNode *node;
  double strength;
  DsColour fill;
  double y;
} Brush;

static DsColour
tone (const Brush *brush, DsColour colour)
{
  return ds_theme_fade (brush->theme, colour, brush->strength);
}

static DsFont
small_font (const Brush *brush, DsColour colour, DsAlign align)
{
  return (DsFont){ DS_CARD_SMALL_SIZE, tone (brush, colour), align };
}

static void
paint_rule (const Brush *brush, DsPoint from, DsPoint to)
{
  DsColour colour =
      ds_colour_mix (brush->fill, ds_theme_get_role_colour (brush->theme, brush->node->role), 0.5);
  brush->ink->lines (brush->ink, (DsPoint[]){ from, to }, 2, DS_NO_COLOUR,
                     (DsPen){ tone (brush, colour), 1 });
}

static void
paint_rule_across (const Brush *brush, double y)
{
  DsRect box = brush->node->box;
  paint_rule (brush, (DsPoint){ box.x + 1, y }, (DsPoint){ box.x + box.width - 1, y });
}

static DsColour
get_edge_colour (const DsTheme *theme, DsEdgeKind kind, DsColour for_data)
{
  return kind == DS_EDGE_DATA ? for_data : theme->edges[kind];
}

static void
paint_results (const Brush *brush)
{
  const DsCard *card = brush->node->card;
  DsRect box = brush->node->box;
  DsRect cell = { box.x, box.y + box.height - DS_CARD_ROW_HEIGHT, box.width / card->outlets->len,
                  DS_CARD_ROW_HEIGHT };
  paint_rule_across (brush, cell.y);
  for (guint i = 0; i < card->outlets->len; i++)
    {
      cell.x = box.x + i * cell.width;
      const DsOutlet *outlet = ds_card_outlet (card, i);
      if (i > 0)
        paint_rule (brush, (DsPoint){ cell.x, cell.y },
                    (DsPoint){ cell.x, cell.y + cell.height - 1 });
      brush->ink->text (
          brush->ink, ds_rect_centre (cell), outlet->type,
          small_font (brush, get_edge_colour (brush->theme, outlet->edge, brush->theme->faint_text),
                      DS_ALIGN_MIDDLE));
    }
}

static DsColour
get_title_colour (const DsTheme *theme, const DsCard *card)
{
  if (card->is_bridge)
    return theme->faint_text;
  return card->is_machine ? theme->machine : theme->text;
}

static void
paint_phrase (const Brush *brush, const DsPhrase *phrase, DsRect place)
{
  const DsTheme *theme = brush->theme;
  DsColour colour = get_edge_colour (
      theme, phrase->edge, phrase->kind == DS_PHRASE_OPERAND ? theme->leaf : theme->faint_text);
  DsFont font = small_font (brush, colour, DS_ALIGN_MIDDLE);
  if (phrase->kind == DS_PHRASE_TITLE)
    font = (DsFont){ .size = DS_CARD_TITLE_SIZE,
                     .colour = tone (brush, get_title_colour (theme, brush->node->card)),
                     .align = DS_ALIGN_MIDDLE,
                     .bold = TRUE };
  if (phrase->kind == DS_PHRASE_STUB)
    ds_paint_stub (brush->painter, place, phrase->text, font.colour);
  else
    brush->ink->text (brush->ink, ds_rect_centre (place), phrase->text, font);
}

static void
paint_type (const Brush *brush, DsPoint end)
{
  const char *type = brush->node->card->type;
  double x = round (end.x - ds_label_width (type, DS_CARD_SMALL_SIZE) - DS_CARD_TYPE_GAP);
  paint_rule (brush, (DsPoint){ x, end.y - 6 }, (DsPoint){ x, end.y + 6 });
  brush->ink->text (brush->ink, end, type,
                    small_font (brush, brush->theme->faint_text, DS_ALIGN_END));
}

static void
paint_phrases (Brush *brush)
{
  const DsCard *card = brush->node->card;
  DsRect box = brush->node->box;
  DsColour faint = brush->theme->faint_text;
  double y = ds_rect_centre (ds_card_place_phrase (card, ds_card_phrase (card, 0), box)).y;
  brush->ink->text (brush->ink, (DsPoint){ box.x + DS_CARD_PADDING, y }, card->name,
                    small_font (brush, faint, DS_ALIGN_START));
  for (guint i = 0; i < card->phrases->len; i++)
    paint_phrase (brush, ds_card_phrase (card, i),
                  ds_card_place_phrase (card, ds_card_phrase (card, i), box));
  if (card->type)
    paint_type (brush, (DsPoint){ box.x + box.width - DS_CARD_PADDING, y });
  brush->y = y + DS_CARD_TITLE_HEIGHT / 2.0 + (card->n_lines - 1) * DS_CARD_LINE_HEIGHT;
}

static void
paint_span (const Brush *brush, DsRect strip, const DsPiece *span)
{
  const DsTheme *theme = brush->theme;
  double byte = strip.width / brush->node->card->strip_bytes;
  DsRect place = { strip.x + (double) span->offset * byte, strip.y, span->bytes * byte,
                   strip.height };
  brush->ink->box (brush->ink, place, 0, tone (brush, theme->group),
                   (DsPen){ tone (brush, theme->paper), 1 });

  char name[16];
  g_snprintf (name, sizeof name, "t%u", span->node);
  gboolean named =
      span->node != DS_NO_ID && ds_label_width (name, DS_CARD_SMALL_SIZE) < place.width;
  for (guint i = 1; i < span->bytes && byte >= 4; i++)
    brush->ink->box (brush->ink,
                     (DsRect){ place.x + i * byte - 0.5, place.y + (named ? place.height - 3 : 0),
                               1, named ? 3 : place.height },
                     0, theme->paper, DS_NO_PEN);
  if (named)
    brush->ink->text (brush->ink, ds_rect_centre (place), name,
                      small_font (brush, theme->paper, DS_ALIGN_MIDDLE));
}

static void
paint_strip (const Brush *brush)
{
  const DsCard *card = brush->node->card;
  DsRect strip = { brush->node->box.x + DS_CARD_PADDING, brush->y - 1,
                   brush->node->box.width - 2 * DS_CARD_PADDING, DS_CARD_STRIP_HEIGHT - 1 };
  double byte = strip.width / card->strip_bytes;
  DsPen pen = { tone (brush, ds_colour_mix (brush->theme->paper, brush->theme->group, 0.5)), 1 };
  brush->ink->box (brush->ink, strip, 0, brush->theme->paper, pen);
  for (guint i = 1; i < card->strip_bytes && byte >= 4; i++)
    brush->ink->box (brush->ink, (DsRect){ strip.x + i * byte - 0.5, strip.y, 1, strip.height }, 0,
                     pen.colour, DS_NO_PEN);
  for (guint i = 0; i < card->spans->len; i++)
    paint_span (brush, strip, &g_array_index (card->spans, DsPiece, i));
}

static void
paint_note (Brush *brush)
{
  const DsCard *card = brush->node->card;
  DsColour colour = ds_colour_mix (brush->theme->group, brush->theme->text, 0.3);
  DsPoint at = { ds_rect_centre (brush->node->box).x, brush->y + DS_CARD_LINE_HEIGHT / 2.0 - 2 };
  for (guint i = 0; i < card->note->len; i++)
    brush->ink->text (brush->ink, (DsPoint){ at.x, at.y + i * DS_CARD_LINE_HEIGHT },
                      card->note->pdata[i], small_font (brush, colour, DS_ALIGN_MIDDLE));
  brush->y += card->note->len * DS_CARD_LINE_HEIGHT;
  if (card->strip_bytes)
    paint_strip (brush);
}

/* From afar, the title alone fills the card. It is cut short sooner than made too small to read. */
static void
paint_label (const Brush *brush)
{
  const DsSceneNode *node = brush->node;
  const char *title = ds_card_phrase (node->card, 0)->text;
  const char *colons = strstr (title, "::");
  double room = node->box.width - 4;
  double least = ceil (LEAST_LABEL_PIXELS / brush->painter->zoom);
  double most = MIN (floor (node->box.height), ceil (MOST_LABEL_PIXELS / brush->painter->zoom));
  guint columns = (guint) (room / ds_label_width ("m", least));
  if (least > most || columns < 3)
    return;
  g_autofree char *label = ds_label_clean (colons && colons[2] ? colons + 2 : title, columns);
  DsFont font = { .size = MIN (most, floor (room / ds_label_width (label, 1))),
                  .colour = tone (brush, brush->theme->text),
                  .align = DS_ALIGN_MIDDLE };
  brush->ink->text (brush->ink, ds_rect_centre (node->box), label, font);
}

static DsColour
get_hue (const DsTheme *theme, const DsSceneNode *node)
{
  return node->role ? ds_theme_get_role_colour (theme, node->role)
                    : theme->purposes[node->card->purpose];
}

static DsColour
get_fill (const DsPainter *self, const DsSceneNode *node)
{
  double tint = self->zoom >= DS_ZOOM_DETAIL ? 0.13 : node->role ? 0.55 : 0.35;
  return ds_theme_fade (self->theme, get_hue (self->theme, node), node->card->is_bridge ? 0 : tint);
}

static DsPen
get_outline_pen (const DsPainter *self, const DsSceneNode *node)
{
  const DsTheme *theme = self->theme;
  DsPen pen = { .colour = get_hue (theme, node), .width = ds_painter_thicken (self, 2, 1.5) };
  if (!node->role)
    pen =
        (DsPen){ .colour = node->card->is_machine ? theme->machine
                                                  : ds_colour_mix (theme->border, pen.colour, 0.4),
                 .width = ds_painter_thicken (self, 1, 0.6) };
  if (node->card->is_bridge)
    return (DsPen){ .colour = pen.colour, .width = MAX (pen.width, 1.5), .dash = 2, .gap = 2.5 };
  if (node->role == DS_ROLE_REMOVED && self->zoom >= DS_ZOOM_TAGS)
    return (DsPen){ .colour = pen.colour, .width = pen.width, .dash = 7, .gap = 3 };
  return pen;
}

/* A register is round and an instruction square. A fold of several nodes is a stack of cards. */
void
ds_paint_outline (const DsPainter *self, const DsSceneNode *node, double strength)
{
  const DsCard *card = node->card;
  DsColour fill = ds_theme_fade (self->theme, get_fill (self, node), strength);
  DsPen pen = get_outline_pen (self, node);
  double radius = card->is_machine ? 0 : RADIUS;
  if (card->fold == DS_FOLD_INPUT || card->fold == DS_FOLD_OUTPUT)
    radius = MIN (node->box.height, DS_CARD_TITLE_HEIGHT) / 2;
  pen.colour = ds_theme_fade (self->theme, pen.colour, strength);
  if ((card->fold == DS_FOLD_CALL || card->fold == DS_FOLD_RETURN) && card->members->len > 0)
    self->ink->box (self->ink, ds_rect_move (node->box, (DsPoint){ 3, 3 }), radius, fill,
                    (DsPen){ .colour = pen.colour, .width = 1 });
  self->ink->box (self->ink, node->box, radius, fill, pen);
}

void
ds_paint_badge (const DsPainter *self, DsPoint centre, DsRole role, double strength)
{
  DsInk *ink = self->ink;
  DsColour paper = self->theme->paper;
  DsRect middle = { centre.x, centre.y, 0, 0 };
  ink->box (ink, ds_rect_grow (middle, BADGE_RADIUS), BADGE_RADIUS,
            ds_theme_fade (self->theme, ds_theme_get_role_colour (self->theme, role), strength),
            (DsPen){ paper, 1 });
  if (role == DS_ROLE_MATCHED)
    ink->box (ink, ds_rect_grow (middle, 2.2), 2.2, paper, DS_NO_PEN);
  else if (role == DS_ROLE_CHANGED)
    ink->lines (ink,
                (DsPoint[]){ { centre.x, centre.y - 4 },
                             { centre.x + 3.6, centre.y + 2.6 },
                             { centre.x - 3.6, centre.y + 2.6 } },
                3, paper, DS_NO_PEN);
  else
    ink->box (ink, (DsRect){ centre.x - 4, centre.y - 1, 8, 2 }, 0, paper, DS_NO_PEN);
  if (role == DS_ROLE_MADE)
    ink->box (ink, (DsRect){ centre.x - 1, centre.y - 4, 2, 8 }, 0, paper, DS_NO_PEN);
}

void
ds_paint_stub (const DsPainter *self, DsRect box, const char *text, DsColour colour)
{
  self->ink->box (self->ink, box, box.height / 2, self->theme->paper,
                  (DsPen){ .colour = colour, .width = 1, .dash = 2, .gap = 1.5 });
  self->ink->text (
      self->ink, ds_rect_centre (box), text,
      (DsFont){ .size = DS_CARD_SMALL_SIZE, .colour = colour, .align = DS_ALIGN_MIDDLE });
}

static void
paint_tabs (const Brush *brush)
{
  const DsSceneNode *node = brush->node;
  if (node->role)
    ds_paint_badge (brush->painter, (DsPoint){ node->box.x - 2, node->box.y - 2 }, node->role,
                    brush->strength);
  if (node->hidden_users == 0)
    return;
  g_autofree char *count =
      node->hidden_users > 999 ? g_strdup ("999+") : g_strdup_printf ("+%u", node->hidden_users);
  ds_paint_stub (brush->painter, ds_scene_node_get_stub (node), count,
                 tone (brush, brush->theme->faint_text));
}

/* A card is painted at the origin and moved, so that its SVG is the same wherever it stands. */
void
ds_paint_card (const DsPainter *self, const DsSceneNode *node, double strength)
{
  static const char *const kinds[] = { "node", "node matched", "node removed", "node made",
                                       "node changed" };
  DsSceneNode moved = *node;
  moved.box.x = moved.box.y = 0;
  Brush brush = { .painter = self,
                  .ink = self->ink,
                  .theme = self->theme,
                  .node = &moved,
                  .strength = strength,
                  .fill = get_fill (self, node) };
  self->ink->push (self->ink, (DsPoint){ node->box.x, node->box.y }, 1);
  self->ink->begin (self->ink, kinds[node->role], node->card->line);
  ds_paint_outline (self, &moved, strength);
  if (self->zoom >= DS_ZOOM_DETAIL)
    {
      paint_phrases (&brush);
      paint_note (&brush);
      if (node->card->has_result_row)
        paint_results (&brush);
    }
  else
    paint_label (&brush);
  if (self->zoom >= DS_ZOOM_TAGS)
    paint_tabs (&brush);
  self->ink->end (self->ink);
  self->ink->pop (self->ink);
}
