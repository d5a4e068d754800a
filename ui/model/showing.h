/* A request to make a trace, off the main loop, and put it on show. */
#pragma once

#include "ui/model/private.h"

typedef struct _DsShowing DsShowing;
/* Runs in a thread. Returns: (transfer full): the trace, or NULL with the request's error set. */
typedef DsTrace *(*DsTraceMaker) (DsShowing *self, GCancellable *cancellable);

/* It owns what it points at. */
struct _DsShowing
{
  DsTraceMaker make; /* NULL to show @base itself. */
  DsOrigin origin;
  DsCatalogue *catalogue;

  /* For the maker. */
  DsDocument *document;
  DsRunRef run;
  DsTrace *base;
  guint base_position;
  DsTraceInfo info;
  const DsEntry *entry;
  guint32 node;

  guint position; /* DS_NOWHERE: at a loop or a crash, else at the start. */
  guint limit;    /* Or DS_NOWHERE. */
  guint32 select;
  DsTrace *rival;    /* Open where the trace parts from this one, if it does. */
  gboolean undoable; /* "undo" leads back to what is on show now. */

  DsTrace *trace;
  GError *error;
  GArray *outline;
  DsDag *dag;
  guint parting;
};

/* @base: (nullable) */
DsShowing *ds_showing_new (DsOrigin origin, DsTrace *base, DsCatalogue *catalogue);
DsShowing *ds_showing_new_for_run (DsDocument *document, DsRunRef run);
/* Keeps the position and the selection that @model has now. */
void ds_showing_keep_place (DsShowing *self, DsViewModel *model);
/* The same, unless the new trace parts from the one on show. */
void ds_showing_compare (DsShowing *self, DsViewModel *model);

/* Takes over @showing. */
void ds_model_show (DsViewModel *self, DsShowing *showing);
void ds_model_show_nothing (DsViewModel *self);

/* Returns: (transfer full): a trace with just the first @n_steps steps of @trace. */
DsTrace *ds_trace_copy_start (const DsTrace *trace, guint n_steps);
