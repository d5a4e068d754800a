/* Paints one node. */
#include "core/draw/paint/painter.h"
#include "core/draw/scene/label.h"

#define RADIUS 5
#define BADGE_RADIUS 7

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
get_cell_colour (const DsTheme *theme, const DsCell *cell)
{
  if (cell->edge != DS_EDGE_DATA)
    return theme->edges[cell->edge];
  return cell->kind == DS_CELL_PORT ? theme->faint_text : theme->leaf;
}

static void
paint_row (Brush *brush, const GArray *row)
{
  DsRect box = brush->node->box;
  for (guint i = 0; i < row->len; i++)
    {
      const DsCell *cell = &g_array_index (row, DsCell, i);
      DsRect place = { box.x + cell->start * box.width, brush->y,
                       (cell->end - cell->start) * box.width, DS_CARD_ROW_HEIGHT };
      if (!cell->text)
        continue;
      if (cell->start > 0)
        paint_rule (brush, (DsPoint){ place.x, place.y + 1 },
                    (DsPoint){ place.x, place.y + place.height - 1 });
      if (cell->kind == DS_CELL_STUB)
        {
          ds_paint_stub (brush->painter, ds_rect_grow (place, -2), cell->text, brush->strength);
          continue;
        }
      DsFont font = small_font (brush, get_cell_colour (brush->theme, cell), DS_ALIGN_MIDDLE);
      font.bold = cell->kind == DS_CELL_LEAF;
      brush->ink->text (brush->ink, ds_rect_centre (place), cell->text, font);
    }
  brush->y += DS_CARD_ROW_HEIGHT;
}

static void
paint_title (Brush *brush)
{
  const DsCard *card = brush->node->card;
  const DsTheme *theme = brush->theme;
  double y = brush->y + DS_CARD_TITLE_HEIGHT / 2.0;
  double left = brush->node->box.x + DS_CARD_PADDING;
  double right = left + brush->node->box.width - 2 * DS_CARD_PADDING;
  brush->ink->text (brush->ink, (DsPoint){ left, y }, card->name,
                    small_font (brush, theme->faint_text, DS_ALIGN_START));

  /* The opcode is in the middle, unless the id or the type is in its way. */
  double half = ds_label_width (card->title, DS_CARD_TITLE_SIZE) / 2 + DS_CARD_PADDING;
  double x =
      MAX ((left + right) / 2, left + ds_label_width (card->name, DS_CARD_SMALL_SIZE) + half);
  if (card->type)
    x = MIN (x, right - ds_label_width (card->type, DS_CARD_SMALL_SIZE) - half);
  brush->ink->text (brush->ink, (DsPoint){ x, y }, card->title,
                    (DsFont){ DS_CARD_TITLE_SIZE,
                              tone (brush, card->is_leaf ? theme->faint_text : theme->text),
                              DS_ALIGN_MIDDLE, !card->is_leaf });
  if (card->type)
    brush->ink->text (
        brush->ink, (DsPoint){ right, y }, card->type,
        small_font (brush, get_cell_colour (theme, ds_card_result (card, 0)), DS_ALIGN_END));
  brush->y += DS_CARD_TITLE_HEIGHT;
}

/* @lift moves them up, to share the space below the title. */
static void
paint_lines (Brush *brush, const GPtrArray *lines, DsColour colour, double lift)
{
  for (guint i = 0; i < lines->len; i++)
    {
      brush->ink->text (brush->ink,
                        (DsPoint){ ds_rect_centre (brush->node->box).x,
                                   brush->y + DS_CARD_LINE_HEIGHT / 2.0 - lift },
                        lines->pdata[i], small_font (brush, colour, DS_ALIGN_MIDDLE));
      brush->y += DS_CARD_LINE_HEIGHT;
    }
}

static void
paint_span (const Brush *brush, DsRect strip, const DsSpan *span)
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
  DsRect strip = { brush->node->box.x + DS_CARD_PADDING, brush->y + 1,
                   brush->node->box.width - 2 * DS_CARD_PADDING, DS_CARD_STRIP_HEIGHT - 1 };
  double byte = strip.width / card->strip_bytes;
  DsPen pen = { tone (brush, ds_colour_mix (brush->theme->paper, brush->theme->group, 0.5)), 1 };
  brush->ink->box (brush->ink, strip, 0, brush->theme->paper, pen);
  for (guint i = 1; i < card->strip_bytes && byte >= 4; i++)
    brush->ink->box (brush->ink, (DsRect){ strip.x + i * byte - 0.5, strip.y, 1, strip.height }, 0,
                     pen.colour, DS_NO_PEN);
  for (guint i = 0; i < card->spans->len; i++)
    paint_span (brush, strip, &g_array_index (card->spans, DsSpan, i));
}

static void
paint_note (Brush *brush)
{
  const DsCard *card = brush->node->card;
  double end = brush->y + ds_card_get_note_height (card);
  if (end <= brush->y)
    return;
  paint_rule_across (brush, brush->y);
  brush->y += 3;
  paint_lines (brush, card->note, ds_colour_mix (brush->theme->group, brush->theme->text, 0.3), 0);
  if (card->strip_bytes)
    paint_strip (brush);
  brush->y = end;
}

static void
paint_contents (Brush *brush)
{
  const DsCard *card = brush->node->card;
  if (card->has_operand_row)
    {
      paint_row (brush, card->operands);
      paint_rule_across (brush, brush->y);
    }
  paint_title (brush);
  paint_lines (brush, card->details, brush->theme->faint_text, 4);
  paint_note (brush);
  if (!card->type)
    {
      paint_rule_across (brush, brush->y);
      paint_row (brush, card->results);
    }
}

/* From afar, the opcode alone fills the card. */
static void
paint_opcode (const Brush *brush)
{
  const DsSceneNode *node = brush->node;
  int size = MIN (20, (int) ((node->box.width - 8) / ds_label_width (node->card->title, 1)));
  brush->ink->text (
      brush->ink, ds_rect_centre (node->box), node->card->title,
      (DsFont){ size,
                tone (brush, node->card->is_leaf ? brush->theme->faint_text : brush->theme->text),
                DS_ALIGN_MIDDLE });
}

void
ds_paint_outline (const DsPainter *self, DsRect box, DsRole role, DsColour fill, double strength)
{
  DsPen pen = { ds_theme_fade (self->theme, ds_theme_get_role_colour (self->theme, role), strength),
                role ? ds_painter_thicken (self, 2, 1.5) : ds_painter_thicken (self, 1, 0.6) };
  if (role == DS_ROLE_REMOVED && self->zoom >= DS_ZOOM_TEXT)
    pen = (DsPen){ pen.colour, pen.width, 7, 3 };
  self->ink->box (self->ink, box, self->zoom >= DS_ZOOM_DETAIL ? RADIUS : 0,
                  ds_theme_fade (self->theme, fill, strength), pen);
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
ds_paint_stub (const DsPainter *self, DsRect box, const char *text, double strength)
{
  const DsTheme *theme = self->theme;
  DsColour colour = ds_theme_fade (theme, theme->faint_text, strength);
  self->ink->box (self->ink, box, box.height / 2, theme->paper, (DsPen){ colour, 1, 2, 1.5 });
  self->ink->text (self->ink, ds_rect_centre (box), text,
                   (DsFont){ DS_CARD_SMALL_SIZE, colour, DS_ALIGN_MIDDLE });
}

static DsColour
get_fill (const DsPainter *self, const DsSceneNode *node)
{
  const DsTheme *theme = self->theme;
  if (node->role)
    return ds_theme_fade (theme, ds_theme_get_role_colour (theme, node->role),
                          self->zoom >= DS_ZOOM_TEXT ? 0.13 : 0.7);
  return node->card->is_leaf    ? theme->paper
         : node->card->on_chain ? theme->chain_card
                                : theme->card;
}

void
ds_paint_card (const DsPainter *self, const DsSceneNode *node, double strength)
{
  static const char *const kinds[] = { "node", "node matched", "node removed", "node made",
                                       "node changed" };
  Brush brush = {
    self, self->ink, self->theme, node, strength, get_fill (self, node), node->box.y
  };
  self->ink->begin (self->ink, kinds[node->role], node->card->line);
  ds_paint_outline (self, node->box, node->role, brush.fill, strength);
  if (self->zoom >= DS_ZOOM_DETAIL)
    paint_contents (&brush);
  else if (self->zoom >= DS_ZOOM_TEXT)
    paint_opcode (&brush);
  if (node->role && self->zoom >= DS_ZOOM_TEXT)
    ds_paint_badge (self, (DsPoint){ node->box.x - 2, node->box.y - 2 }, node->role, strength);
  if (node->hidden_users && self->zoom >= DS_ZOOM_TEXT)
    {
      g_autofree char *count = node->hidden_users > 999
                                   ? g_strdup ("999+")
                                   : g_strdup_printf ("+%u", node->hidden_users);
      ds_paint_stub (self, ds_scene_node_get_stub (node), count, strength);
    }
  self->ink->end (self->ink);
}
