/* What is on show: a document, one block's timeline, a place in it, and the selection. */
#pragma once

#include "core/combine/catalogue.h"
#include "core/document/document.h"
#include "core/draw/view.h"
#include "ui/model/part.h"

/* Where the timeline comes from. */
typedef enum
{
  DS_SHOWN_BLOCK,
  DS_SHOWN_LESSON,
  DS_SHOWN_FORK,
  DS_SHOWN_HAND,
  DS_SHOWN_EXAMPLE, /* Of a combine. */
} DsShown;

typedef struct
{
  DsMoment moment;
  DsBeat beat; /* DS_BEAT_PLAIN at a visit that changes nothing. */
  guint64 visit;
} DsPlace;

struct _DsSession
{
  DsPart part;
  /* Properties. */
  DsDocument *document; /* Or NULL. */
  guint block;
  DsTimeline *timeline; /* Or NULL, and so are @outlines, @trace and @dag then. */
  guint position;       /* Counts the steps of all passes. It notifies of any move of @place. */
  guint limit;          /* The last position that the user may see. */
  guint chosen;         /* The node that the user selected. */
  guint selected;       /* What stands for it at this place. */
  guint pinned;
  gboolean working; /* A timeline is being made. */
  char *problem;

  /* These change with @timeline. */
  DsShown shown;
  DsCatalogue *catalogue;
  GPtrArray *outlines; /* For each pass, its DsOutlineRow. */
  guint parting;       /* Where it parts from the one before the last experiment, or DS_NOWHERE. */
  gboolean is_preview; /* It has only the first DAG. */
  GPtrArray *undo;

  /* These change with @position. */
  DsPlace place;
  DsTrace *trace;
  DsDag *dag; /* The one in the picture: in DS_BEAT_MATCH, that before the step. */
  DsMoment chosen_at;
  DsMoment selected_at;
};

/* @document: (nullable) */
void ds_session_set_document (DsSession *self, DsDocument *document);
void ds_session_set_place (DsSession *self, DsPlace place);
/* Returns: the place just after the step that leads to @moment. */
DsPlace ds_session_find_place (const DsSession *self, DsMoment moment, DsBeat beat);
void ds_session_go_to (DsSession *self, guint position, DsBeat beat);
void ds_session_select (DsSession *self, guint32 id);
/* Selects what the node @id of @moment is now. If that is nothing, it goes to @moment. */
void ds_session_select_at (DsSession *self, DsMoment moment, guint32 id);

/* The moment of @dag. */
DsMoment ds_session_get_dag_moment (const DsSession *self);
/* These return NULL if there is none. The step is the one that leads to the place. */
const DsStep *ds_session_get_step (const DsSession *self);
const DsNode *ds_session_get_selected (const DsSession *self);
/* The selected node, or else the step's: the one whose line the texts point at. */
const DsNode *ds_session_get_subject (const DsSession *self);
/* Whether a block of a document of this kind is on show. */
gboolean ds_session_shows (const DsSession *self, DsInputKind kind);

/* Conditions for the actions of any part. */
gboolean ds_has_timeline (gpointer part);
gboolean ds_has_selection (gpointer part);
gboolean ds_has_step (gpointer part);
/* Whether there is a timeline, and no question hides a part of it. */
gboolean ds_is_unhidden (gpointer part);

/* A request to make a timeline, off the main loop, and put it on show. It owns what it points at.
 */
typedef struct _DsShowing DsShowing;

struct _DsShowing
{
  /* Runs in a thread, and sets @timeline or @error. NULL if there is a timeline already. */
  void (*make) (DsShowing *self, GCancellable *cancellable);
  DsShown shown;
  DsCatalogue *catalogue;

  /* For the maker. */
  DsDocument *document;
  guint block;
  DsTrace *base;
  guint base_position;
  DsTraceInfo info;
  const DsEntry *entry;
  guint32 node;

  DsMoment moment; /* With the position DS_NOWHERE: at a loop or a crash, else the pass's start. */
  guint limit;     /* Or DS_NOWHERE. */
  guint32 select;
  DsTimeline *rival; /* Open where the timeline parts from this one, if it does. */
  gboolean undoable; /* "undo" leads back to what is on show now. */

  DsTimeline *timeline;
  GError *error;
  GPtrArray *outlines;
  DsDag *dag;
  guint parting;
};

DsShowing *ds_showing_new (DsShown shown, DsCatalogue *catalogue);
DsShowing *ds_showing_new_for_block (DsDocument *document, guint block);
/* For a maker. Takes over @trace. */
void ds_showing_take_trace (DsShowing *self, DsTrace *trace);
/* Keeps the place and the selection that @session has now. */
void ds_showing_keep_place (DsShowing *self, const DsSession *session);
/* The same, unless the new timeline parts from the one on show. */
void ds_showing_compare (DsShowing *self, const DsSession *session);
void ds_showing_free (DsShowing *self);

/* Takes over @showing. */
void ds_session_show (DsSession *self, DsShowing *showing);
/* Goes to @moment of @block, and selects @node. */
void ds_session_show_block (DsSession *self, guint block, DsMoment moment, guint32 node);
void ds_session_show_nothing (DsSession *self, DsCatalogue *catalogue);
void ds_session_interrupt (DsSession *self);

/* Returns: (transfer full) */
DsDag *ds_get_dag_at (const DsTimeline *timeline, DsMoment moment);
/* Returns: (transfer full): for each pass, its DsOutlineRow. */
GPtrArray *ds_outline_passes (const DsTimeline *timeline);
/* Returns: (nullable): LLVM's function that made a recorded step, without its class. */
const char *ds_name_origin (const DsStep *step);
/* Returns: (transfer full): "Step 3", or among several passes "Legalize types, step 3". */
char *ds_describe_moment (const DsTimeline *timeline, DsMoment moment);
/* Returns: (transfer full): a trace with just the first @n_steps steps of @trace. */
DsTrace *ds_trace_copy_start (const DsTrace *trace, guint n_steps);
