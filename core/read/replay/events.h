/* What a run's lines say, in order. An event's index is its time. */
#pragma once

#include "core/dag/dag.h"
#include "core/read/text/log-private.h"

typedef enum
{
  DS_EVENT_SHOW,  /* The node is in the DAG, and looks like this. */
  DS_EVENT_VISIT, /* The same, as the combiner turns to it. It ends the turn before. */
  DS_EVENT_CREATE,
  DS_EVENT_REPLACE, /* It takes the place of @old. */
} DsEventKind;

/* Which results are replaced, and by which. */
typedef enum
{
  DS_REPLACE_NODE,     /* Each by its like. */
  DS_REPLACE_RESULTS,  /* All, though only the first one's successor is shown. */
  DS_REPLACE_VALUE,    /* One. */
  DS_REPLACE_CHAIN,    /* The chain. */
  DS_REPLACE_INDEXED,  /* Those of an access, by one that also moves its pointer. */
  DS_REPLACE_NUMBERED, /* The one in @result. */
} DsReplacedResults;

typedef struct
{
  DsEventKind kind;
  guint turn;
  DsRecord *record;
  const DsRecord *old;
  DsReplacedResults how;
  guint result;
} DsEvent;

typedef enum
{
  DS_TURN_NONE,
  DS_TURN_DEMAND,
  DS_TURN_COMBINE_TO,
  DS_TURN_REPLACE_LOAD,
  DS_TURN_REPLACE,
  DS_TURN_PROMOTE,
  DS_TURN_LEGALIZE,
} DsTurnAct;

/* A visit, or the legalizing of a node between two visits. Turn 0 is what precedes them all. */
typedef struct
{
  guint first_event;
  guint64 visit;
  guint64 line;
  const DsRecord *subject; /* NULL if there is none, or its line is broken. */
  gboolean is_visit;
  DsTurnAct act;       /* The most telling of what its lines show. */
  guint n_acts_before; /* The earlier turns that have one. */
} DsTurn;

typedef struct
{
  GArray *events;
  GArray *turns;
  guint64 n_visits;
  gboolean is_partial; /* The limit stopped the reading. */
  gboolean shows_creation;
  char *warning;
} DsEvents;

/* Reads up to @max_visits visits. @first and @last are the dumps around them, or NULL. Ids that
 * have wrapped go on from 65,536. Returns: (transfer full): NULL with @error set. */
DsEvents *ds_events_read (DsLog *log, DsSpan span, const DsDag *first, const DsDag *last,
                          guint64 max_visits, GCancellable *cancellable, GError **error);
void ds_events_free (DsEvents *self);
/* Returns: (transfer full): from each id in @first or in an event to its last printed form. */
GHashTable *ds_events_list_forms (const DsEvents *self, const DsDag *first);

static inline DsEvent *
ds_events_get (const DsEvents *self, guint time)
{
  return &g_array_index (self->events, DsEvent, time);
}

static inline DsTurn *
ds_events_get_turn (const DsEvents *self, guint turn)
{
  return &g_array_index (self->turns, DsTurn, turn);
}

/* Returns: the time after the last event of @turn. */
static inline guint
ds_events_get_turn_end (const DsEvents *self, guint turn)
{
  return turn + 1 < self->turns->len ? ds_events_get_turn (self, turn + 1)->first_event
                                     : self->events->len;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DsEvents, ds_events_free)
