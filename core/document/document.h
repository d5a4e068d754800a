/* An opened input: an index of runs, each of whose traces is made when it is first asked for.
 *
 * Every function is thread-safe. One thread may be in ds_document_index() while others already use
 * the runs that it has found. */
#pragma once

#include <gio/gio.h>

#include "core/combine/catalogue.h"
#include "core/trace/trace.h"

/* All zero means: infer the target and the level, and use the built-in catalogue. */
typedef struct
{
  const DsTarget *target;
  gboolean has_level;
  DsLevel level;
  DsCatalogue *catalogue;
  const char *const *clang_flags; /* Ends with NULL. */
} DsOptions;

typedef enum
{
  DS_INPUT_DUMPS,  /* Dumps, as saved or pasted. Our engine combines them. */
  DS_INPUT_LOG,    /* It has `Combining:` lines, and is replayed. */
  DS_INPUT_TRACE,  /* A saved trace. */
  DS_INPUT_SOURCE, /* C or LLVM IR. Our engine combines its blocks. */
} DsInputKind;

typedef enum
{
  DS_RUN_COMBINED, /* Our engine makes its steps. */
  DS_RUN_REPLAYED, /* LLVM's steps, from a log. */
  DS_RUN_SAVED,    /* From a saved trace. */
  /* A dump between a log's runs, as one step from the dump before it. Only in the list of stages.
   */
  DS_RUN_STAGE,
} DsRunKind;

/* Its strings are interned, and "" where the input does not say. */
typedef struct
{
  DsRunKind kind;
  const char *title;
  const char *function;
  const char *block;
  const char *phase;
  guint n_nodes;
  guint64 line;        /* Where it starts in the input, or 0. */
  gboolean unfinished; /* Its log ends in it: in a loop, a crash or a cut. */
} DsRun;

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
/* Returns: (transfer full): a reference to the compiler's DsDiagnostic, also if indexing failed. */
GPtrArray *ds_document_get_diagnostics (DsDocument *self);
/* Returns: (transfer full): sentences about the input as a whole. A trace has its own. */
GStrv ds_document_get_warnings (DsDocument *self);
/* @how: (optional): set to an interned sentence, "Target: x86_64, as the input names none.", or to
 * NULL if the options chose it. */
const DsTarget *ds_document_get_target (DsDocument *self, const char **how);

/* It only grows. */
guint ds_document_get_n_runs (DsDocument *self);
DsRun ds_document_get_run (DsDocument *self, guint index);
/* Returns: (transfer full): the guint indexes of the runs that @choice names: a number from 1, or
 * else a title, a function or "function:block". NULL with @error set if there is none. */
GArray *ds_document_find_runs (DsDocument *self, const char *choice, GError **error);
/* The run to open at: the one in which a log loops or crashes, else 0. Known after indexing. */
guint ds_document_get_opening_run (DsDocument *self);

/* What a caller needs of a trace. Less is quicker. */
typedef enum
{
  DS_DETAIL_INITIAL, /* Just the first DAG: the trace may have no steps. */
  DS_DETAIL_STEPS,   /* The steps, but replayed ones may lack `looks_like`. */
  DS_DETAIL_FULL,
} DsDetail;

/* Blocks while it combines or replays. The latest DS_DETAIL_FULL traces are kept, within a bound.
 * Returns: (transfer full): the trace, or NULL with @error set: "name:line: cause" for a bad run,
 * which does not affect the others, or G_IO_ERROR_CANCELLED. */
DsTrace *ds_document_get_trace (DsDocument *self, guint index, DsDetail detail,
                                GCancellable *cancellable, GError **error);

/* A log's dumps that start no run (legalization, selection), in the order of their lines. They
 * have numbers of their own, so that those of runs count `Combining:` stretches alone. */
guint ds_document_get_n_stages (DsDocument *self);
DsRun ds_document_get_stage (DsDocument *self, guint index);
DsTrace *ds_document_get_stage_trace (DsDocument *self, guint index, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DsDocument, ds_document_unref)
