/* One picture: placed cards and routed edges, with their parts in the step. The canvas and every
 * export draw a scene. It is counted, and never changes once it is handed on. */
#pragma once

#include "core/draw/layout/graph.h"
#include "core/draw/scene/card.h"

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
  guint32 origin;      /* If the step made it: the node whose place it takes. Or DS_NO_ID. */
  guint hidden_users;
  double strength; /* Below 1 while it fades in or out. */
} DsSceneNode;

typedef struct
{
  DsEdgeRef ref;
  guint32 source; /* These two are cards. */
  guint32 user;
  guint outlet;
  DsEdgeKind kind;
  DsRole role;     /* None, DS_ROLE_MATCHED or DS_ROLE_MADE. */
  gboolean moved;  /* It is a chain that the step moves. */
  gboolean former; /* It is where such a chain was. */
  gboolean latent; /* It comes from a hub, so it is drawn only if something points at it. */
  gboolean grouped;
  gboolean is_loose; /* It is one sweep between the ends of its way. */
  DsWay way;
  GArray *curve;
  DsRect bounds;
  double strength;
} DsSceneEdge;

typedef struct _DsScene DsScene;
struct _DsScene
{
  guint position;
  DsBeat beat;
  DsDirection direction;
  GArray *nodes; /* DsSceneNode, by rising id. */
  GArray *edges; /* DsSceneEdge, by their refs; former ones come last. */
  guint32 root;
  guint32 anchors[2]; /* Those of its step, or DS_NO_ID. */
  guint n_shown;      /* Nodes, folded or not. */
  guint n_hidden;     /* The nodes that are out of the focus. */
  DsScene *overview;  /* If it has a focus: the picture of the whole DAG, or NULL. */
  DsOrder *order;
  DsRect bounds;
  DsRect action;        /* Where its step is, or will be. Without one, its root. */
  const char *location; /* Interned: where the step is in the source, or NULL. */
  char *heading;        /* "Step 3 of 12: fold-load" */
  char *sentence;       /* What the step did, or NULL. */
  char *problem;        /* Why the layout is a rough one, or NULL. */
};

DsScene *ds_scene_new (void);
DsScene *ds_scene_ref (DsScene *self);
void ds_scene_unref (DsScene *self);

/* Returns: (nullable): the card with the id @id. */
DsSceneNode *ds_scene_find (const DsScene *self, guint32 id);
/* Returns: (nullable): the same, or else a card that the node @id is folded into. */
DsSceneNode *ds_scene_find_host (const DsScene *self, guint32 id);
/* Returns: (nullable): never a former edge. */
DsSceneEdge *ds_scene_find_edge (const DsScene *self, DsEdgeRef ref);
/* Gives @edge its curve and bounds, and adds it. Once all are there, sort them. */
void ds_scene_add_edge (DsScene *self, DsSceneEdge edge);
void ds_scene_sort_nodes (DsScene *self);
void ds_scene_sort_edges (DsScene *self);

/* The tab that counts its hidden users. */
DsRect ds_scene_node_get_stub (const DsSceneNode *self);

/* What is at a point. */
typedef struct
{
  const DsSceneNode *node; /* Or NULL. */
  guint32 stub;            /* The node around which a stub would open, or DS_NO_ID. */
  guint32 folded;          /* The node that is written there, or DS_NO_ID. */
} DsPick;

#define DS_NO_PICK ((DsPick){ NULL, DS_NO_ID, DS_NO_ID })

DsPick ds_scene_pick (const DsScene *self, DsPoint point);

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
