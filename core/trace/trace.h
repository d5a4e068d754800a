/* A trace is one pass over a block: a first DAG and the steps that change it. Readers and our
 * combiner make traces; everything else reads them. Position 0 is the first DAG, and position N
 * follows step N - 1. */
#pragma once

#include "core/dag/dag.h"
#include "core/trace/facts.h"

/* What LLVM does to a block, in the order in which each first comes. */
typedef enum
{
  DS_PASS_COMBINE,
  DS_PASS_LEGALIZE_TYPES,
  DS_PASS_LEGALIZE_VECTORS,
  DS_PASS_LEGALIZE,
  DS_PASS_SELECT,
  DS_N_PASSES
} DsPass;

/* Whose steps they are. */
typedef enum
{
  DS_ENGINE_DAGSCOPE,
  DS_ENGINE_LLVM, /* Replayed from a log, or recorded. */
} DsEngine;

/* Its strings are interned. */
typedef struct
{
  const char *function; /* "X86TargetLowering::PerformDAGCombine" */
  const char *location; /* "X86ISelLowering.cpp:1234", or NULL. */
} DsCall;

/* LLVM's functions that were running, innermost first. */
typedef struct
{
  guint n_calls;
  DsCall calls[];
} DsCallStack;

/* Interns the strings too. Thread-safe. Returns: (transfer none): NULL if @n_calls is 0. */
const DsCallStack *ds_call_stack_intern (const DsCall *calls, guint n_calls);

/* A node and what it became. A node that is split has several pairs, and so has one that several
 * were folded into. A node that keeps its id needs none. */
typedef struct
{
  guint32 before;
  guint32 after;
} DsNodePair;

/* Its strings are interned. */
typedef struct
{
  const char *rule;       /* A combine's name, or for a replayed step a name for what it did. */
  const char *summary;    /* The combine's sentence, or NULL. */
  const char *looks_like; /* In a replay: our combine that makes the same change, or NULL. */
  const char *llvm;       /* LLVM's function for @rule or @looks_like, or NULL. */
  guint64 visit;          /* Counts the run's visits from 1. */
  guint32 node;           /* The node that was visited, or DS_NO_ID. */
  guint32 replacement;    /* The node that took its place, or DS_NO_ID: a leaf, or none did. */
  gboolean inferred;      /* The log did not show all of it. */
  guint64 line;           /* Of the visit in its log, or 0. */
  DsDelta *delta;
  const DsCallStack *origin; /* In a recording: where LLVM made the change. Else NULL. */
  gboolean has_counter;
  guint64 counter;         /* Of a recorded combine: its index for -debug-counter=dagcombine=. */
  const DsNodePair *pairs; /* Outside a combine, besides @node and @replacement. */
  guint n_pairs;
  DsPass pass; /* Its trace sets this. */
} DsStep;

/* What a recording knows of a node beyond its line. */
typedef struct
{
  guint instruction;    /* Its line among the IR of the block's DsListing, from 1, or 0. */
  const char *variable; /* Interned: the source's name for its register or address, or NULL. */
} DsNodeNote;

typedef enum
{
  DS_END_FINISHED,
  DS_END_LOOP,    /* Its steps repeat for ever. */
  DS_END_GROWTH,  /* The DAG only grows. */
  DS_END_CUT,     /* The log stops in mid-run, or a limit stopped it. */
  DS_END_CRASHED, /* The log ends in an assertion or a crash. */
} DsEndKind;

typedef struct
{
  DsEndKind kind;
  const char *message; /* Interned: a sentence for the user, or NULL. */
  guint first_step;    /* Of a loop or of growth: the index of its first step. */
  guint length;        /* The steps in one round. */
  guint64 rounds;      /* How many rounds were seen; the trace may hold fewer. */
  gboolean is_pause;   /* Of a cut: only so many steps were asked for, and more may follow. */
} DsEnd;

/* Where a trace comes from. Its strings are interned. */
typedef struct
{
  const char *title;
  const DsTarget *target;   /* Never NULL. */
  gboolean target_is_guess; /* The input is for a processor that we have no target for. */
  DsLevel level;
  const char *block; /* "%bb.0", or "". */
  const char *phase; /* LLVM's heading for the first DAG, "Legalized", or "". See pass.h. */
  DsPass pass;
  DsEngine engine;
  DsFacts *facts; /* NULL if the DAGs and @target say all. A trace holds a reference. */
} DsTraceInfo;

/* Never changes once its maker has handed it on, so its readers can share it between threads. */
typedef struct _DsTrace DsTrace;

/* For makers. These take over @initial and @step->delta, and copy @step->pairs. */
DsTrace *ds_trace_new (const DsTraceInfo *info, DsDag *initial);
void ds_trace_add_step (DsTrace *self, const DsStep *step);
void ds_trace_add_warning (DsTrace *self, const char *warning);
void ds_trace_set_end (DsTrace *self, const DsEnd *end);
DsStep *ds_trace_edit_step (DsTrace *self, guint index);
/* Notes the next visit, whether or not it changes anything. @node is DS_NO_ID for a leaf. */
void ds_trace_add_visit (DsTrace *self, guint32 node);
/* Notes that @node joins LLVM's worklist, or leaves it, since the last visit began. A visit takes
 * its own node off. */
void ds_trace_add_work (DsTrace *self, guint32 node, gboolean joins);
void ds_trace_set_note (DsTrace *self, guint32 node, const DsNodeNote *note);

DsTrace *ds_trace_ref (DsTrace *self);
void ds_trace_unref (DsTrace *self);

const DsTraceInfo *ds_trace_get_info (const DsTrace *self);
const DsDag *ds_trace_get_initial (const DsTrace *self);
guint ds_trace_get_n_steps (const DsTrace *self);
const DsStep *ds_trace_get_step (const DsTrace *self, guint index);
const DsEnd *ds_trace_get_end (const DsTrace *self);
/* Returns: (transfer none): interned sentences. */
const GPtrArray *ds_trace_get_warnings (const DsTrace *self);
/* Returns: (transfer none): the node of each visit; visit N is at N - 1. */
const guint32 *ds_trace_get_visits (const DsTrace *self, gsize *n_visits);
/* Returns: all zero where nothing is known. */
DsNodeNote ds_trace_get_note (const DsTrace *self, guint32 node);
/* Returns: (transfer full): the guint32 ids that have a note, rising. */
GArray *ds_trace_list_notes (const DsTrace *self);

/* One call of ds_trace_add_work(). */
typedef struct
{
  guint32 n_visits; /* That had begun. */
  guint32 node;
  gboolean joins;
} DsWorkChange;

/* Returns: (transfer none): none unless the worklist was recorded. */
const DsWorkChange *ds_trace_get_work (const DsTrace *self, gsize *n_changes);
/* Returns: (transfer full): the guint32 ids that wait just after visit @visit, the next first, by
 * the recorded worklist. */
GArray *ds_trace_get_worklist (const DsTrace *self, guint64 visit);

/* Returns: (transfer full): the DAG at @position, which is at most the number of steps. */
DsDag *ds_trace_get_dag (const DsTrace *self, guint position);
/* Moves @dag, which is at position @from, to position @to. It costs only the steps between. */
void ds_trace_seek (const DsTrace *self, DsDag *dag, guint from, guint to);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DsTrace, ds_trace_unref)
