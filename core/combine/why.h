/* Why a node is not rewritten. */
#pragma once

#include "core/combine/catalogue.h"
#include "core/trace/trace.h"

typedef struct
{
  const DsEntry *entry; /* Valid while the catalogue lives. */
  guint32 node;         /* That it starts from. */
  char *reason;         /* NULL if the combine applies. */
  guint32 blocker;      /* The node in the way, or DS_NO_ID. */
  guint guards_passed;
} DsAnswer;

/* Returns: (transfer full): a DsAnswer for each combine that applies to @node, then for each that
 * nearly does, nearest first. */
GArray *ds_why (const DsDag *dag, const DsNode *node, const DsTraceInfo *info,
                const DsCatalogue *catalogue);

typedef struct
{
  GPtrArray *remarks; /* Sentences that go first: what LLVM did, or why a load is not folded. */
  /* As from ds_why(), and among them the combines on the node's users that would take it in. */
  GArray *answers;
} DsWhyNot;

/* All that there is to say of @node in @dag, which is @trace's at @position. */
DsWhyNot *ds_why_not (const DsTrace *trace, guint position, const DsDag *dag, const DsNode *node,
                      const DsCatalogue *catalogue);
void ds_why_not_free (DsWhyNot *self);

/* Adds a sentence to @remarks for each load that the node @id is, or uses, in @trace, a selection.
 */
void ds_explain_unfolded_loads (const DsTrace *trace, guint position, guint32 id,
                                GPtrArray *remarks);

/* Returns: (nullable): the combine that makes the change of @step, a replayed one, to @before. */
const DsEntry *ds_looks_like (const DsDag *before, const DsStep *step, const DsTraceInfo *info,
                              const DsCatalogue *catalogue);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DsWhyNot, ds_why_not_free)
