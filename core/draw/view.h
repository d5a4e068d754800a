/* What a picture shows, apart from the trace itself. The canvas and the exports share these. */
#pragma once

#include "core/draw/geometry.h"
#include "core/trace/trace.h"

/* Step N leads to position N, and is shown in two beats. Position 0 looks the same in all. */
typedef enum
{
  DS_BEAT_MATCH,  /* The DAG before the step, with what it matched. */
  DS_BEAT_RESULT, /* The DAG after the step, with what it made. */
  DS_BEAT_PLAIN,  /* The DAG after the step, with no highlights. */
} DsBeat;

typedef enum
{
  DS_STYLE_LIGHT,
  DS_STYLE_DARK,
  DS_STYLE_PRINT, /* Black and grey on white. */
} DsStyle;

/* Reasons, other than the step, to point at a node or an edge. */
typedef enum
{
  DS_MARK_BLOCKER, /* It stops a combine. */
  DS_MARK_HIT,     /* A search found it. */
  DS_MARK_SOURCE,  /* It comes from the chosen source line. */
  DS_MARK_PATH,    /* It is on the chain that orders two nodes. */
  DS_MARK_VISIT,   /* The worklist is at it. */
  DS_MARK_DIFFERS, /* Another DAG begins to differ from this one at it. */
  DS_N_MARKS
} DsMarkKind;

/* The edge that is operand @operand of the node @user. */
typedef struct
{
  guint32 user;
  guint operand;
} DsEdgeRef;

/* A value, written where result @result leaves the node @node. */
typedef struct
{
  guint32 node;
  guint result;
  const char *text;
  gboolean differs; /* It is the first difference. */
} DsValueLabel;

/* The user's selection, marks and values. Ids that a picture lacks are passed over. */
typedef struct _DsOverlay DsOverlay;

DsOverlay *ds_overlay_new (void);
void ds_overlay_free (DsOverlay *self);

/* Each setter copies what it is given, in place of what was there. DS_NO_ID selects nothing. */
void ds_overlay_set_selected (DsOverlay *self, guint32 id);
void ds_overlay_set_chains_only (DsOverlay *self, gboolean chains_only);
void ds_overlay_set_nodes (DsOverlay *self, DsMarkKind kind, const guint32 *ids, guint n_ids);
void ds_overlay_set_edges (DsOverlay *self, DsMarkKind kind, const DsEdgeRef *edges, guint n_edges);
void ds_overlay_set_values (DsOverlay *self, const DsValueLabel *values, guint n_values);

guint32 ds_overlay_get_selected (const DsOverlay *self);
gboolean ds_overlay_get_chains_only (const DsOverlay *self);
/* These two return 1 << kind for each kind of mark. */
guint ds_overlay_get_node_marks (const DsOverlay *self, guint32 id);
guint ds_overlay_get_edge_marks (const DsOverlay *self, DsEdgeRef edge);
/* Returns: (transfer none) (nullable) */
const DsValueLabel *ds_overlay_get_value (const DsOverlay *self, guint32 id, guint result);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DsOverlay, ds_overlay_free)
