#include "tests/benchmarks/crossings.h"

#define N_SEGMENTS 24

typedef struct
{
  const DsSceneEdge *edge;
  DsPoint points[N_SEGMENTS + 1];
} Polyline;

static gboolean
is_left_of (const DsPoint *segment, DsPoint point)
{
  return (segment[1].x - segment[0].x) * (point.y - segment[0].y)
         > (segment[1].y - segment[0].y) * (point.x - segment[0].x);
}

static gboolean
straddles (const DsPoint *segment, const DsPoint *other)
{
  return is_left_of (other, segment[0]) != is_left_of (other, segment[1]);
}

static gboolean
cross (const Polyline *a, const Polyline *b)
{
  if (a->edge->source == b->edge->source
      || (a->edge->user == b->edge->user && a->edge->kind != DS_EDGE_DATA)
      || !ds_rect_overlaps (ds_rect_grow (a->edge->bounds, 1), ds_rect_grow (b->edge->bounds, 1)))
    return FALSE;
  for (guint i = 0; i < N_SEGMENTS; i++)
    for (guint k = 0; k < N_SEGMENTS; k++)
      if (straddles (&a->points[i], &b->points[k]) && straddles (&b->points[k], &a->points[i]))
        return TRUE;
  return FALSE;
}

guint
count_crossings (const DsScene *scene)
{
  g_autofree Polyline *lines = g_new0 (Polyline, scene->edges->len);
  guint n_lines = 0;
  guint count = 0;
  for (guint i = 0; i < scene->edges->len; i++)
    {
      const DsSceneEdge *edge = ds_scene_edge (scene, i);
      if (edge->latent || edge->former)
        continue;
      Polyline *line = &lines[n_lines++];
      line->edge = edge;
      for (guint k = 0; k <= N_SEGMENTS; k++)
        line->points[k] = ds_curve_at (edge->curve, (double) k / N_SEGMENTS);
      for (const Polyline *other = lines; other < line; other++)
        count += cross (line, other);
    }
  return count;
}
