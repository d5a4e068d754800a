/* One state of a node as it is drawn. From the top: a row of operands, the title, details, a note
 * on what the step did, and a row of results. A row that would say nothing is left out. */
#pragma once

#include "core/explain/effect.h"

#define DS_CARD_TITLE_SIZE 12.0
#define DS_CARD_SMALL_SIZE 10.0
#define DS_CARD_ROW_HEIGHT 16
#define DS_CARD_TITLE_HEIGHT 24
#define DS_CARD_LINE_HEIGHT 13
#define DS_CARD_STRIP_HEIGHT 16
#define DS_CARD_PADDING 8

typedef enum
{
  DS_EDGE_DATA,
  DS_EDGE_CHAIN,
  DS_EDGE_GLUE,
} DsEdgeKind;

typedef enum
{
  DS_CELL_PORT, /* An edge ends or starts here. */
  DS_CELL_LEAF,
  DS_CELL_HUB,  /* It names a node that has too many users to draw its edges. */
  DS_CELL_STUB, /* It names a node that is out of the focus. */
} DsCellKind;

typedef struct
{
  DsCellKind kind;
  DsEdgeKind edge;
  guint32 source; /* Of an operand that is no leaf, with @result. */
  guint result;
  char *text;
  double start; /* Shares of the card's width. A cell that is not drawn has none. */
  double end;
} DsCell;

/* A run of bytes in a strip, and the access that it belongs to, or DS_NO_ID. */
typedef DsPiece DsSpan;

typedef struct
{
  guint32 id;
  char *name;
  char *title;
  char *type; /* Of its only result. NULL if there is a row of results. */
  char *line; /* The node as a dump prints it. */
  DsOpcode op;
  gboolean is_leaf;
  gboolean on_chain;
  gboolean has_operand_row;
  GArray *operands;   /* DsCell, one for each. */
  GArray *results;    /* DsCell, one for each. */
  GPtrArray *details; /* Lines. */
  GPtrArray *note;    /* Lines. */
  guint strip_bytes;  /* 0 if it has no strip. */
  GArray *spans;      /* DsSpan, from the start of the strip. */
  double width;       /* The least that it needs. */
} DsCard;

/* Says how to show an operand that is no leaf. */
typedef DsCellKind (*DsCellFunc) (DsValue operand, gconstpointer data);

/* Cards are counted, and never change once they are in a scene. */
DsCard *ds_card_new (const DsNode *node, DsCellFunc func, gconstpointer data);
DsCard *ds_card_ref (DsCard *self);
void ds_card_unref (DsCard *self);

/* Marks the bytes that @piece, one of the old accesses, has in @group. */
void ds_card_note_piece (DsCard *self, const DsAccessGroup *group, const DsPiece *piece);
/* Says what went into the new access. */
void ds_card_note_group (DsCard *self, const DsAccessGroup *group, const DsDag *before);

double ds_card_get_note_height (const DsCard *self);
double ds_card_get_height (const DsCard *self);
/* From the middle of a card of @width. */
double ds_cell_get_port (const DsCell *self, double width);

static inline const DsCell *
ds_card_operand (const DsCard *self, guint index)
{
  return &g_array_index (self->operands, DsCell, index);
}

static inline const DsCell *
ds_card_result (const DsCard *self, guint index)
{
  return &g_array_index (self->results, DsCell, MIN (index, self->results->len - 1));
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DsCard, ds_card_unref)
