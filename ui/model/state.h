/* All that the window shows. Only the view-model writes it, and only on the main thread. */
#pragma once

#include "core/check/check.h"
#include "core/document/document.h"
#include "core/draw/view.h"
#include "core/read/llvm/diagnostic.h"
#include "core/lesson/play.h"
#include "core/explain/breakpoint.h"
#include "core/explain/describe.h"
#include "ui/model/fact.h"

#define DS_NOWHERE G_MAXUINT
#define DS_MAX_HITS 1000

/* Which parts of the state have changed. */
typedef enum
{
  DS_CHANGED_DOCUMENT = 1 << 0,
  DS_CHANGED_PROGRESS = 1 << 1,
  DS_CHANGED_RUNS = 1 << 2,
  DS_CHANGED_TRACE = 1 << 3,
  DS_CHANGED_POSITION = 1 << 4, /* Also the beat, the visit or the limit. */
  DS_CHANGED_STEPS = 1 << 5,
  DS_CHANGED_SELECTION = 1 << 6,
  DS_CHANGED_MARKS = 1 << 7,
  DS_CHANGED_FACTS = 1 << 8,
  DS_CHANGED_NOTICES = 1 << 9,
  DS_CHANGED_BREAKPOINTS = 1 << 10,
  DS_CHANGED_HITS = 1 << 11,
  DS_CHANGED_LISTING = 1 << 12,
  DS_CHANGED_TEXTS = 1 << 13,
  DS_CHANGED_VERDICTS = 1 << 14,
  DS_CHANGED_VALUES = 1 << 15,
  DS_CHANGED_LESSON = 1 << 16,
  DS_CHANGED_COMBINES = 1 << 17,
  DS_CHANGED_PAGES = 1 << 18,
  DS_CHANGED_ALL = (1 << 19) - 1,
} DsChanges;

/* Where the trace on show comes from. */
typedef enum
{
  DS_ORIGIN_RUN,
  DS_ORIGIN_LESSON,
  DS_ORIGIN_FORK,
  DS_ORIGIN_HAND,
  DS_ORIGIN_EXAMPLE, /* Of a combine. */
} DsOrigin;

/* A run of the document, or a dump between its runs. */
typedef struct
{
  guint index;
  gboolean is_stage;
} DsRunRef;

typedef struct
{
  guint position;
  gboolean is_loop; /* It stands for all rounds of the loop that starts at @position. */
  gboolean in_loop;
} DsStepRow;

/* One line of the DAG as text. */
typedef struct
{
  char sign; /* ' ', '-' or '+' */
  guint32 node;
  char *text;
} DsListingLine;

typedef struct
{
  guint run; /* Or DS_NOWHERE for the trace on show. */
  guint position;
  guint32 node;
  char *title;
  char *place;
} DsSearchHit;

/* An incoming register or a byte of memory. */
typedef struct
{
  char *name;
  DsType type;
  char *text;
  char *note;
} DsField;

/* The contents of a text view. */
typedef struct
{
  char *name;
  char *path;     /* Where it is saved, or NULL. */
  char *text;     /* NULL if there is none to show. */
  guint revision; /* Rises when @text changes, unless the user's typing changed it. */
  guint line;     /* The one to point at, from 1, or 0. */
  gboolean editable;
  gboolean modified;
  GPtrArray *diagnostics; /* Or NULL. */
} DsText;

typedef enum
{
  DS_MARKING_NONE,
  DS_MARKING_WRONG,
  DS_MARKING_RIGHT,
  DS_MARKING_REVEALED,
} DsMarking;

/* No array is NULL, unless it says so. */
typedef struct
{
  DsDocument *document; /* Or NULL. */
  gboolean loading;     /* An input is being read. */
  gboolean working;     /* A trace is being made. */
  double progress;      /* Of loading: from 0 to 1, or negative if that is unknown. */
  GArray *runs;         /* DsRunRef: those that pass the filter. */
  guint runs_revision;  /* Rises when @runs changes, other than by growing. */
  DsRunRef run;

  DsTrace *trace; /* Or NULL, and so are @outline and @dag then. */
  DsCatalogue *catalogue;
  DsOrigin origin;
  GArray *outline; /* DsOutlineRow */
  GArray *steps;   /* DsStepRow: those that pass the filter. */
  guint parting;   /* Where @trace parts from the one before the last experiment, or DS_NOWHERE. */

  guint position;
  guint limit; /* The last position that the user may see. */
  DsBeat beat; /* DS_BEAT_PLAIN at a visit that changes nothing. */
  guint64 visit;
  DsDag *dag; /* The one in the picture: in DS_BEAT_MATCH, that before the step. */
  gboolean playing;
  GArray *breakpoints; /* DsBreakpoint */

  guint32 selected;
  guint32 pinned;
  GArray *marked_nodes[DS_N_MARKS]; /* guint32 */
  GArray *marked_edges[DS_N_MARKS]; /* DsEdgeRef */
  GArray *values;                   /* DsValueLabel */
  GArray *fields;                   /* DsField */
  char *values_note;

  GPtrArray *notices; /* DsFact */
  GPtrArray *details; /* DsFact: the page that "detail-page" names. */
  GPtrArray *checks;  /* The DsCheck of the first steps. */
  guint n_to_check;
  guint first_wrong; /* A position, or DS_NOWHERE. */

  GArray *hits; /* DsSearchHit */
  gboolean searching;
  GArray *listing;     /* DsListingLine */
  guint compared;      /* The position that @listing starts from, or DS_NOWHERE for the last. */
  GPtrArray *combines; /* The DsEntry of @catalogue that pass the filter. */

  DsText file;   /* The input, or in a lesson its program or the student's rules. */
  DsText source; /* Another file, which nodes' locations name. */
  DsText log;    /* The lines around the step's. */

  DsPlay *play; /* Or NULL outside a lesson. */
  guint page;
  DsMarking marking;
  char *feedback; /* Prose, or NULL. */
} DsViewState;
