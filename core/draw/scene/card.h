/* One node, or one fold, as it is drawn. Its first line has the id, the title with the operands,
 * and the type. Below may follow more lines, a note on what the step did, and a row of results. */
#pragma once

#include "core/draw/scene/draft.h"

#define DS_CARD_TITLE_SIZE 12.0
#define DS_CARD_SMALL_SIZE 11.0
#define DS_CARD_ROW_HEIGHT 16
#define DS_CARD_TITLE_HEIGHT 24
#define DS_CARD_LINE_HEIGHT 15
#define DS_CARD_STRIP_HEIGHT 16
#define DS_CARD_PADDING 7
#define DS_CARD_TYPE_GAP 5 /* On each side of the line before the type. */
#define DS_CARD_MAX_LINES 6

typedef enum
{
  DS_EDGE_DATA,
  DS_EDGE_CHAIN,
  DS_EDGE_GLUE,
} DsEdgeKind;

/* What a node is for. Each has its colour. */
typedef enum
{
  DS_PURPOSE_COMPUTE,
  DS_PURPOSE_REGISTER,
  DS_PURPOSE_MEMORY,
  DS_PURPOSE_CONTROL, /* Calls, branches and returns. */
  DS_PURPOSE_ORDER,   /* It only joins or starts chains. */
  DS_N_PURPOSES
} DsPurpose;

/* How an operand that has a card of its own is shown. */
typedef enum
{
  DS_TIE_EDGE,
  DS_TIE_HUB,  /* By name, as it has too many users to draw its edges. */
  DS_TIE_STUB, /* By name, as it is out of the focus. */
} DsTie;

typedef struct
{
  DsEdgeRef ref;
  DsTie tie;
  DsEdgeKind edge;
  guint32 host;   /* The card that it comes from. */
  guint32 source; /* The node there, with @result. */
  guint result;
} DsInlet;

typedef struct
{
  guint32 node;
  guint result;
  DsEdgeKind edge;
  const char *type; /* Interned. */
} DsOutlet;

typedef enum
{
  DS_PHRASE_TITLE,
  DS_PHRASE_OPERAND,
  DS_PHRASE_DETAIL,
  DS_PHRASE_STUB,
} DsPhraseKind;

typedef struct
{
  DsPhraseKind kind;
  DsEdgeKind edge;
  char *text;
  guint32 node; /* What a click on it opens, or DS_NO_ID. */
  guint line;
  double x; /* From the start of its line. */
  double width;
} DsPhrase;

typedef struct
{
  guint32 id;
  char *name;
  char *type; /* NULL if there is none to tell, or a row of results. */
  char *line; /* The node as a dump prints it. */
  const DsForm *form;
  DsFold fold;
  DsPurpose purpose;
  gboolean on_chain;
  gboolean is_machine;
  gboolean is_bridge;
  gboolean has_result_row;
  GArray *members; /* guint32: the other nodes that it shows. */
  GArray *inlets;  /* DsInlet */
  GArray *outlets; /* DsOutlet */
  GArray *phrases; /* DsPhrase; the first is the title. */
  guint n_lines;
  double line_widths[DS_CARD_MAX_LINES];
  GPtrArray *note;   /* Lines. */
  guint strip_bytes; /* 0 if it has no strip. */
  GArray *spans;     /* DsPiece, from the start of the strip. Its node may be DS_NO_ID. */
  double width;      /* The least that it needs. */
} DsCard;

typedef DsTie (*DsTieFunc) (const DsNode *host, gconstpointer data);

/* Cards are counted, and never change once they are in a scene. */
DsCard *ds_card_new (const DsDraft *draft, const DsNode *host, DsTieFunc func, gconstpointer data);
DsCard *ds_card_ref (DsCard *self);
void ds_card_unref (DsCard *self);

/* Marks the bytes that @piece, one of the old accesses, has in @group. */
void ds_card_note_piece (DsCard *self, const DsAccessGroup *group, const DsPiece *piece);
/* Says what went into the new access. */
void ds_card_note_group (DsCard *self, const DsAccessGroup *group, const DsDag *before);

double ds_card_get_note_height (const DsCard *self);
double ds_card_get_height (const DsCard *self);
/* Where @phrase is on a card that fills @box. */
DsRect ds_card_place_phrase (const DsCard *self, const DsPhrase *phrase, DsRect box);
/* Returns: the index of the outlet by which @inlet leaves. */
guint ds_card_find_outlet (const DsCard *self, const DsInlet *inlet);

static inline const DsInlet *
ds_card_inlet (const DsCard *self, guint index)
{
  return &g_array_index (self->inlets, DsInlet, index);
}

static inline const DsOutlet *
ds_card_outlet (const DsCard *self, guint index)
{
  return &g_array_index (self->outlets, DsOutlet, index);
}

static inline const DsPhrase *
ds_card_phrase (const DsCard *self, guint index)
{
  return &g_array_index (self->phrases, DsPhrase, index);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DsCard, ds_card_unref)
