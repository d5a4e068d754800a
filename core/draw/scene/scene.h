/* One picture: placed cards and routed edges, with their parts in the step. The canvas and every
 * export draw a scene. It is counted, and never changes once it is handed on. */
#pragma once

#include "core/draw/geometry.h"
#include "core/draw/scene/card.h"
#include "core/draw/view.h"

typedef enum
{
  DS_ROLE_NONE,
  DS_ROLE_MATCHED, /* In the first beat: it stays. */
  DS_ROLE_REMOVED, /* In the first beat: it goes. */
  DS_ROLE_MADE,    /* In the second: it is new. */
  DS_ROLE_CHANGED, /* In the second: it was there, and was edited or took another's place. */
  DS_N_ROLES
} DsRole;

typedef struct
{
  DsCard *card;
  DsRect box;
  DsRole role;
  DsEffectKinds group; /* DS_EFFECT_FOLDED_LOAD, DS_EFFECT_MERGED_STORES or 0. */
  guint hidden_users;
  double strength; /* Below 1 while it fades in or out. */
} DsSceneNode;

typedef struct
{
  DsEdgeRef ref;
  guint32 source;
  guint result;
  DsEdgeKind kind;
  DsRole role;     /* None, DS_ROLE_MATCHED or DS_ROLE_MADE. */
  gboolean moved;  /* It is a chain that the step moves. */
  gboolean former; /* It is where such a chain was. */
  gboolean latent; /* It comes from a hub, so it is drawn only if something points at it. */
  gboolean grouped;
  GArray *curve; /* From the source down to the user. */
  DsRect bounds;
  double strength;
} DsSceneEdge;

typedef struct
{
  guint position;
  DsBeat beat;
  guint stretch; /* Scenes of one stage with the same number share a layout. */
  GArray *nodes; /* DsSceneNode, by rising id. */
  GArray *edges; /* DsSceneEdge, by user and operand; former ones come last. */
  guint32 root;
  guint n_hidden; /* The nodes that are out of the focus. */
  DsRect bounds;  /* Of what is drawn. */
  DsRect frame;   /* Of the whole stretch. */
  DsRect action;  /* Of the nodes that have a role. It may be empty. */
  char *heading;  /* "Step 3 of 12: fold-load" */
  char *sentence; /* What the step did, or NULL. */
  char *problem;  /* Why the layout is a rough one, or NULL. */
} DsScene;

DsScene *ds_scene_new (void);
DsScene *ds_scene_ref (DsScene *self);
void ds_scene_unref (DsScene *self);

/* Returns: (nullable) */
DsSceneNode *ds_scene_find (const DsScene *self, guint32 id);
/* Returns: (nullable): never a former edge. */
DsSceneEdge *ds_scene_find_edge (const DsScene *self, DsEdgeRef ref);

DsPoint ds_scene_node_get_output (const DsSceneNode *self, guint result);
DsPoint ds_scene_node_get_input (const DsSceneNode *self, guint operand);
DsRect ds_scene_node_get_cell (const DsSceneNode *self, guint operand);
/* The tab that counts its hidden users. */
DsRect ds_scene_node_get_stub (const DsSceneNode *self);

/* What is at a point. */
typedef struct
{
  const DsSceneNode *node; /* Or NULL. */
  guint32 stub;            /* The node around which a stub would open, or DS_NO_ID. */
} DsPick;

DsPick ds_scene_pick (const DsScene *self, DsPoint point);

/* Returns: (transfer full): the picture at @share of the way from @from, moved by @shift, to @to.
 */
DsScene *ds_scene_blend (const DsScene *from, DsPoint shift, const DsScene *to, double share);

static inline DsSceneNode *
ds_scene_node (const DsScene *self, guint index)
{
  return &g_array_index (self->nodes, DsSceneNode, index);
}

static inline DsSceneEdge *
ds_scene_edge (const DsScene *self, guint index)
{
  return &g_array_index (self->edges, DsSceneEdge, index);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DsScene, ds_scene_unref)
