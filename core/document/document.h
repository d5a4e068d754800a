/* An opened input: an index of blocks and their passes, whose traces are made when they are asked
 * for.
 *
 * Every function is thread-safe. One thread may be in ds_document_index() while others already use
 * the runs that it has found. */
#pragma once

#include <gio/gio.h>

#include "core/combine/catalogue.h"
#include "core/read/reader.h"

typedef struct _DsDocument DsDocument;

/* These read nothing yet. They copy @options, which may be NULL. The @path "-" is standard input.
 * @name stands in messages, and its extension tells C and IR from the rest.
 * Returns: (transfer full) */
DsDocument *ds_document_new_for_path (const char *path, const DsOptions *options);
DsDocument *ds_document_new_for_bytes (const char *name, GBytes *bytes, const DsOptions *options);
/* The same input under other options. It shares the index where the options do not affect it, so
 * the ds_document_index() that must follow mostly returns at once. Returns: (transfer full) */
DsDocument *ds_document_with_options (DsDocument *self, const DsOptions *options);
DsDocument *ds_document_ref (DsDocument *self);
void ds_document_unref (DsDocument *self);

/* Reads the input and finds its runs; it blocks. An input with no run is an error. If it is
 * cancelled, the runs found so far stay usable. Later calls wait for the first, and repeat its
 * answer. */
gboolean ds_document_index (DsDocument *self, GCancellable *cancellable, GError **error);
/* From 0 to 1, or negative while the size is unknown. Poll it, with ds_document_get_n_runs(). */
double ds_document_get_progress (DsDocument *self);

const char *ds_document_get_name (DsDocument *self);
/* Returns: (nullable): NULL for standard input and for bytes. */
const char *ds_document_get_path (DsDocument *self);
/* Its catalogue is never NULL. */
const DsOptions *ds_document_get_options (DsDocument *self);
/* These hold once there is a run. */
DsInputKind ds_document_get_kind (DsDocument *self);
/* The lines of dumps or a log, to which runs and steps refer; other inputs have none.
 * Returns: (transfer full): up to @n_lines of them from line @first on, as valid UTF-8. */
char *ds_document_get_lines (DsDocument *self, guint64 first, guint n_lines);
guint64 ds_document_get_n_lines (DsDocument *self);
/* Returns: (transfer full) (nullable): the C or IR text, as valid UTF-8. Else NULL. */
char *ds_document_get_source (DsDocument *self);
/* Returns: (transfer none) (nullable): the same as it was read, which may be bitcode. */
GBytes *ds_document_get_code (DsDocument *self);
/* Returns: (transfer full): a reference to the compiler's DsDiagnostic, also if indexing failed. */
GPtrArray *ds_document_get_diagnostics (DsDocument *self);
/* Returns: (transfer full): sentences about the input as a whole. A trace has its own. */
GStrv ds_document_get_warnings (DsDocument *self);
/* @how: (optional): set to an interned sentence, "Target: x86_64, as the input names none.", or to
 * NULL if the options chose it. */
const DsTarget *ds_document_get_target (DsDocument *self, const char **how);
/* Returns: (nullable): an interned sentence, if the target in @info is only a guess at the
 * processor. */
const char *ds_document_describe_assumption (DsDocument *self, const DsTraceInfo *info);

/* These lists only grow, and so may the passes of the last block. */
guint ds_document_get_n_blocks (DsDocument *self);
DsBlockEntry ds_document_get_block (DsDocument *self, guint block);
DsPassEntry ds_document_get_pass (DsDocument *self, DsPassId id);
/* The runs are the passes that are combines, numbered from 0 over the whole input. */
guint ds_document_get_n_runs (DsDocument *self);
DsPassEntry ds_document_get_run (DsDocument *self, guint run);
/* Returns: how many passes stand between @run and the next run. They follow it in its block. */
guint ds_document_count_following (DsDocument *self, guint run);
/* Returns: (transfer full): the guint indexes of the runs that @choice names: a number from 1, or
 * else a title, a function or "function:block". NULL with @error set if there is none. */
GArray *ds_document_find_runs (DsDocument *self, const char *choice, GError **error);
/* Finds the pass of the kind @pass that @run is, or that comes next after it in its block. */
gboolean ds_document_find_pass (DsDocument *self, guint run, DsPass pass, DsPassId *id);

/* Makes the passes whose steps are not yet counted, so it blocks. Afterwards the entries of @block
 * have their n_steps. Returns: their sum, or DS_UNCOUNTED if it is cancelled. */
guint ds_document_count_steps (DsDocument *self, guint block, GCancellable *cancellable);
/* The pass in which the input loops or crashes, or else the start of the first block in which
 * something happens before selection. It blocks, briefly. */
DsPassId ds_document_find_opening (DsDocument *self, GCancellable *cancellable);

/* What a caller needs of a trace. Less is quicker. */
typedef enum
{
  DS_DETAIL_INITIAL, /* Just the first DAG: the trace may have no steps. */
  DS_DETAIL_STEPS,   /* The steps, but replayed ones may lack `looks_like`. */
  DS_DETAIL_FULL,
} DsDetail;

/* These block while they combine or read. The latest DS_DETAIL_FULL traces are kept, within a
 * bound. They return (transfer full), or NULL with @error set: "name:line: cause" for a bad pass,
 * which does not affect the others, or G_IO_ERROR_CANCELLED. */
DsTrace *ds_document_get_pass_trace (DsDocument *self, DsPassId id, DsDetail detail,
                                     GCancellable *cancellable, GError **error);
/* The same for a run. */
DsTrace *ds_document_get_trace (DsDocument *self, guint run, DsDetail detail,
                                GCancellable *cancellable, GError **error);
/* The same, but it may stop after @n_steps, and then its end `is_pause`. */
DsTrace *ds_document_get_first_steps (DsDocument *self, DsPassId id, DsDetail detail, guint n_steps,
                                      GCancellable *cancellable, GError **error);
/* All passes of @block. A bad one after the first has no steps, and its end tells the fault. */
DsTimeline *ds_document_get_timeline (DsDocument *self, guint block, DsDetail detail,
                                      GCancellable *cancellable, GError **error);
/* Returns: (transfer full) (nullable): what a recording adds to @block. Its assembly may be missing
 * until indexing ends. */
DsListing *ds_document_get_listing (DsDocument *self, guint block);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DsDocument, ds_document_unref)
