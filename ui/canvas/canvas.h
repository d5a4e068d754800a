/* The picture of a trace at one position. It lays out off the main loop, glides between positions,
 * and follows the light or dark style by itself.
 *
 * Properties, all of which notify only on a change:
 *   "selected"      guint     the selected node's id, or DS_NO_ID
 *   "chains-only"   gboolean  dim all but the chains
 *   "show-legend"   gboolean  TRUE at first
 *   "show-minimap"  gboolean  TRUE at first; it appears only while part of the DAG is out of view
 *   "whole"         gboolean  node for node: every node, with nothing folded
 *   "left-to-right" gboolean  values flow to the right, and not down
 *   "zoom"          double    read-only; 1 is the natural size
 *   "busy"          gboolean  read-only; the picture asked for is not there yet
 *   "problem"       string    read-only; why the layout is a rough one, or NULL
 *
 * Signals:
 *   "node-activated" (guint id)                    a double click, or Enter
 *   "context-menu" (guint id, double x, double y)  a right click or the Menu key; id may be
 * DS_NO_ID
 *
 * A click or Enter opens a fold, and so does selecting a node in one. They close with the
 * selection. With the focus it takes Up and Down (to an operand or a user), Shift+Left and
 * Shift+Right (along a row), Ctrl+arrows (pan), Enter and Escape. Plain Left and Right are left for
 * stepping. */
#pragma once

#include <gtk/gtk.h>

#include "core/draw/view.h"
#include "core/trace/timeline.h"

#define DS_TYPE_CANVAS (ds_canvas_get_type ())
G_DECLARE_FINAL_TYPE (DsCanvas, ds_canvas, DS, CANVAS, GtkWidget)

/* Keeps a reference to @trace, which may be NULL. Another trace is fitted to the view; in the same
 * one, the view moves only as far as it must to show the step. */
void ds_canvas_show (DsCanvas *self, DsTrace *trace, guint position, DsBeat beat);
/* Keeps a reference to @timeline, which may be NULL. The picture of each of its passes follows on
 * from the one before, as that of a step does. */
void ds_canvas_set_timeline (DsCanvas *self, DsTimeline *timeline);

guint32 ds_canvas_get_selected (DsCanvas *self);
/* Also brings the node into view. */
void ds_canvas_set_selected (DsCanvas *self, guint32 id);
/* Brings the node into view, even from behind a stub. */
void ds_canvas_reveal (DsCanvas *self, guint32 id);

/* As the ds_overlay_set_*() of the same names. They stay until they are set again. */
void ds_canvas_set_nodes (DsCanvas *self, DsMarkKind kind, const guint32 *ids, guint n_ids);
void ds_canvas_set_edges (DsCanvas *self, DsMarkKind kind, const DsEdgeRef *edges, guint n_edges);
void ds_canvas_set_values (DsCanvas *self, const DsValueLabel *values, guint n_values);

void ds_canvas_zoom_in (DsCanvas *self);
void ds_canvas_zoom_out (DsCanvas *self);
/* Leaves the camera to the canvas again, which keeps all text legible. */
void ds_canvas_zoom_reset (DsCanvas *self);
void ds_canvas_fit (DsCanvas *self);

gboolean ds_canvas_get_busy (DsCanvas *self);
/* Where the card that shows the node is in the widget, once any glide has ended. Returns: whether
 * it is drawn. */
gboolean ds_canvas_get_node_bounds (DsCanvas *self, guint32 id, graphene_rect_t *bounds);
