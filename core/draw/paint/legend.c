#include "core/draw/paint/legend.h"

#include "core/draw/paint/wrap.h"

#define ROW_HEIGHT 22
#define SAMPLE_WIDTH 26
#define TEXT_START (SAMPLE_WIDTH + 6)
#define GAP 16

typedef enum
{
  ENTRY_DATA, /* These three are in the order of DsEdgeKind. */
  ENTRY_CHAIN,
  ENTRY_GLUE,
  ENTRY_MATCHED, /* These four are in the order of DsRole. */
  ENTRY_REMOVED,
  ENTRY_MADE,
  ENTRY_CHANGED,
  ENTRY_FOLDED_LOAD,
  ENTRY_MERGED_STORES,
  ENTRY_BYTES,
  ENTRY_MOVING,
  ENTRY_MOVED,
  ENTRY_FORMER,
  ENTRY_MACHINE,
  ENTRY_BRIDGE,
  ENTRY_HUB,
  ENTRY_STUB,
  N_ENTRIES
} Entry;

static const char *const names[N_ENTRIES] = {
  "data",
  "chain",
  "glue",
  "matched",
  "removed",
  "new",
  "changed or reused",
  "folded load",
  "merged stores",
  "bytes accessed",
  "chain that moves",
  "moved chain",
  "where it was",
  "instruction",
  "bridge, not LLVM's",
  "much-used operand, by name",
  "hidden nodes",
};

static const DsFont font = { .size = 11, .prose = TRUE };

guint
ds_legend_for_scene (const DsScene *scene)
{
  guint legend = scene->n_hidden ? 1U << ENTRY_STUB : 0;
  for (guint i = 0; i < scene->nodes->len; i++)
    {
      const DsSceneNode *node = ds_scene_node (scene, i);
      if (node->role)
        legend |= 1U << (ENTRY_MATCHED + node->role - DS_ROLE_MATCHED);
      if (node->group)
        legend |=
            1U << (node->group == DS_EFFECT_FOLDED_LOAD ? ENTRY_FOLDED_LOAD : ENTRY_MERGED_STORES);
      legend |= node->card->is_machine << ENTRY_MACHINE | node->card->is_bridge << ENTRY_BRIDGE;
      if (node->card->strip_bytes)
        legend |= 1U << ENTRY_BYTES;
    }
  for (guint i = 0; i < scene->edges->len; i++)
    {
      const DsSceneEdge *edge = ds_scene_edge (scene, i);
      legend |= 1U << (edge->former   ? ENTRY_FORMER
                       : edge->latent ? ENTRY_HUB
                                      : ENTRY_DATA + edge->kind);
      if (edge->moved)
        legend |= 1U << (edge->role == DS_ROLE_MADE ? ENTRY_MOVED : ENTRY_MOVING);
    }
  return legend;
}

static void
paint_edge_sample (const DsPainter *painter, Entry entry, DsRect box)
{
  double y = ds_rect_centre (box).y;
  g_autoptr (GArray) curve = ds_curve_new ();
  ds_curve_line_to (curve, (DsPoint){ box.x, y });
  ds_curve_line_to (curve, (DsPoint){ box.x + box.width, y });
  DsSceneEdge edge = {
    .kind = entry <= ENTRY_GLUE ? (DsEdgeKind) entry : DS_EDGE_CHAIN,
    .role = entry == ENTRY_MOVING  ? DS_ROLE_MATCHED
            : entry == ENTRY_MOVED ? DS_ROLE_MADE
                                   : DS_ROLE_NONE,
    .former = entry == ENTRY_FORMER,
    .curve = curve,
  };
  if (edge.role)
    ds_paint_edge_band (painter, &edge, 1);
  ds_paint_edge (painter, &edge, 1, FALSE);
}

static void
paint_sample (const DsPainter *painter, Entry entry, DsRect box)
{
  DsInk *ink = painter->ink;
  const DsTheme *theme = painter->theme;
  DsCard card = { .is_machine = entry == ENTRY_MACHINE, .is_bridge = entry == ENTRY_BRIDGE };
  if (entry >= ENTRY_MATCHED && entry <= ENTRY_CHANGED)
    {
      DsSceneNode node = { .card = &card,
                           .box = { box.x + 6, box.y + 1, box.width - 7, box.height - 2 },
                           .role = DS_ROLE_MATCHED + (entry - ENTRY_MATCHED) };
      ds_paint_outline (painter, &node, 1);
      ds_paint_badge (painter, (DsPoint){ box.x + 6, ds_rect_centre (box).y }, node.role, 1);
    }
  else if (card.is_machine || card.is_bridge)
    ds_paint_outline (painter, &(DsSceneNode){ .card = &card, .box = box }, 1);
  else if (entry == ENTRY_FOLDED_LOAD || entry == ENTRY_MERGED_STORES)
    ink->box (ink, box, 5, ds_painter_get_group_tint (painter, 1), DS_NO_PEN);
  else if (entry == ENTRY_BYTES)
    for (guint i = 0; i < 3; i++)
      ink->box (ink, (DsRect){ box.x + i * 9, box.y + 2, 7, box.height - 4 }, 0,
                i < 2 ? theme->group : theme->paper, (DsPen){ theme->group, 1 });
  else if (entry == ENTRY_HUB)
    {
      ds_paint_outline (painter, &(DsSceneNode){ .card = &card, .box = box }, 1);
      ink->text (ink, ds_rect_centre (box), "t0",
                 (DsFont){ DS_CARD_SMALL_SIZE, theme->edges[DS_EDGE_CHAIN], DS_ALIGN_MIDDLE });
    }
  else if (entry == ENTRY_STUB)
    ds_paint_stub (painter, box, "+2", theme->faint_text);
  else
    paint_edge_sample (painter, entry, box);
}

/* @painter is NULL to measure. */
static DsRect
flow (const DsPainter *painter, guint legend, double width)
{
  DsRect size = { 0 };
  DsPoint at = { 0 };
  for (Entry entry = 0; entry < N_ENTRIES; entry++)
    {
      if (!(legend >> entry & 1))
        continue;
      double length = (int) (TEXT_START + ds_text_measure (names[entry], font));
      if (at.x > 0 && at.x + length > width)
        at = (DsPoint){ 0, at.y + ROW_HEIGHT };
      if (painter)
        {
          DsFont coloured = font;
          coloured.colour = painter->theme->faint_text;
          paint_sample (painter, entry, (DsRect){ at.x, at.y + 4, SAMPLE_WIDTH, ROW_HEIGHT - 8 });
          painter->ink->text (painter->ink, (DsPoint){ at.x + TEXT_START, at.y + ROW_HEIGHT / 2.0 },
                              names[entry], coloured);
        }
      size = ds_rect_union (size, (DsRect){ at.x, at.y, length, ROW_HEIGHT });
      at.x += length + GAP;
    }
  return size;
}

DsRect
ds_legend_measure (guint legend, double width)
{
  return flow (NULL, legend, width);
}

/* The first entries, the kinds of edge, are the ones to spare. */
guint
ds_legend_shorten (guint legend, double width)
{
  while (legend && ds_legend_measure (legend, G_MAXDOUBLE).width > width)
    legend &= legend - 1;
  return legend;
}

void
ds_paint_legend (const DsPainter *painter, guint legend, double width)
{
  DsPainter near = *painter;
  near.zoom = 1;
  flow (&near, legend, width);
}
