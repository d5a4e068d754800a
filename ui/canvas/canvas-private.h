#pragma once

#include "core/draw/paint/painter.h"
#include "ui/canvas/camera.h"
#include "ui/canvas/canvas.h"
#include "ui/canvas/loader.h"

/* Who steers the camera. */
typedef enum
{
  DS_STEER_AUTO, /* It fits the DAG if that can be read, and else stays close to the step. */
  DS_STEER_FIT,
  DS_STEER_USER, /* It keeps its zoom, and moves only to show the step. */
} DsSteering;

typedef struct
{
  guint tick;     /* 0 while there is no glide. */
  gint64 start;   /* In the frame clock's time, or 0 before the first frame. */
  DsScene *from;  /* NULL if only the camera moves. */
  DsPoint shift;  /* From its layout to the new one. */
  DsScene *frame; /* What is painted meanwhile, or NULL. */
  DsCamera camera;
  gboolean swaps; /* A step swaps old for new before anything moves. */
} DsGlide;

struct _DsCanvas
{
  GtkWidget parent_instance;

  DsTrace *trace;
  DsTimeline *timeline;
  DsShot shot;    /* The last that was asked for. */
  gboolean uncut; /* The user wants the whole picture, however little of it is in view. */
  guint32 pinned; /* It holds still as the next scene comes. */
  DsLoader *loader;
  gboolean busy;
  guint slow_timer;
  gboolean slow;          /* It has been busy for long enough to say so. */
  gboolean is_stale;      /* The scene has nothing to do with the next. */
  gboolean is_other_pass; /* It is from another pass than the next. */
  guint32 to_reveal;      /* Once the next scene is there. */
  gboolean has_expanded;  /* To find @to_reveal. */
  DsScene *scene;

  DsOverlay *overlay;
  gboolean show_legend;
  gboolean show_minimap;
  gboolean whole;
  gboolean left_to_right;
  DsTypesetter *typesetter;

  DsRect view; /* As it was when the camera last followed its size. */
  DsSteering steering;
  DsCamera camera;
  DsCamera goal; /* Where the camera is once any glide has ended. */
  DsGlide glide;

  guint32 hovered;
  DsPoint pointer;
  DsPoint drag; /* How far the drag has come. */
  double pinched_zoom;
  gboolean dragged;
  gboolean drags_minimap;
};

/* canvas.c */
void ds_canvas_emit_activated (DsCanvas *self, guint32 id);
void ds_canvas_emit_context_menu (DsCanvas *self, guint32 id, DsPoint point);
void ds_canvas_notify_zoom (DsCanvas *self);
/* Selects, and leaves the camera alone. */
void ds_canvas_select (DsCanvas *self, guint32 id);
/* Opens the stubs around the node @id, and then brings it into view. */
void ds_canvas_expand (DsCanvas *self, guint32 id);
/* Opens the fold of the node @id. */
void ds_canvas_open (DsCanvas *self, guint32 id);
void ds_canvas_set_uncut (DsCanvas *self, gboolean uncut);

/* motion.c */
/* Shows @scene, which may be NULL, gliding from the one before unless that is stale. */
void ds_canvas_set_scene (DsCanvas *self, DsScene *scene);
/* Puts the camera where the user wants it, at once. */
void ds_canvas_steer (DsCanvas *self, DsCamera camera);
void ds_canvas_zoom_at (DsCanvas *self, DsPoint point, double zoom);
void ds_canvas_bring_into_view (DsCanvas *self, DsRect rect);
void ds_canvas_follow_resize (DsCanvas *self);
void ds_canvas_end_glide (DsCanvas *self);

/* snapshot.c */
DsRect ds_canvas_get_view (DsCanvas *self);
void ds_canvas_snapshot (GtkWidget *widget, GtkSnapshot *snapshot);

/* guides.c: what shows the way to things out of view. */
/* The width that the minimap takes of the view, or 0 if there is no room for one. */
double ds_canvas_get_map_width (DsCanvas *self);
/* Returns: where the minimap is. It is empty if there is none. */
DsRect ds_canvas_get_minimap (DsCanvas *self);
/* Goes to the part of the DAG that is at @point in the minimap. */
void ds_canvas_follow_minimap (DsCanvas *self, DsPoint point);
/* Returns: the node that a sign at @point names, or DS_NO_ID. */
guint32 ds_canvas_pick_sign (DsCanvas *self, DsPoint point);
void ds_canvas_paint_guides (DsCanvas *self, const DsPainter *painter);

/* pointer.c and keys.c */
void ds_canvas_init_pointer (DsCanvas *self);
void ds_canvas_init_keys (DsCanvas *self);
