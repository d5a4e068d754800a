/* The steps at which to stop. */
#pragma once

#include "core/explain/effect.h"

typedef enum
{
  DS_BREAK_RULE,   /* The step has this name, looks like it, or is in this LLVM function. */
  DS_BREAK_OPCODE, /* It visits, makes or removes a node with this name. */
  DS_BREAK_NODE,   /* It visits, makes, changes or removes this node. */
  DS_BREAK_EFFECT, /* It has this kind. */
} DsBreakKind;

/* A plain value. */
typedef struct
{
  DsBreakKind kind;
  const char *name; /* Interned; for a rule or an opcode. */
  guint32 node;
  DsEffectKinds effects;
} DsBreakpoint;

/* Reads "t12", "folded-load", an opcode or else a rule. "rule:" or "opcode:" in front settles it.
 */
gboolean ds_breakpoint_parse (const char *text, DsBreakpoint *breakpoint, GError **error);
/* Returns: (transfer full): text that reads back as @self. */
char *ds_breakpoint_to_string (const DsBreakpoint *self);
gboolean ds_breakpoint_hits (const DsBreakpoint *self, const DsDag *before, const DsStep *step);

/* Looks for the nearest position past @from, in either direction, whose step hits a breakpoint.
 * Returns: whether there is one. If not, @position is set to that end of the trace. */
gboolean ds_trace_continue (const DsTrace *trace, const DsBreakpoint *breakpoints,
                            guint n_breakpoints, guint from, gboolean forwards, guint *position);
