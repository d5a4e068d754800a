/* The side of a plan that the combiner sees. */
#pragma once

#include "core/base/small-array.h"
#include "core/combine/catalogue.h"
#include "core/combine/worklist.h"
#include "core/trace/trace.h"

#define DRAFT_INDEX G_MAXUINT

typedef struct
{
  DsNode node;
  const DsNode *twin; /* A node of the DAG that differs only in having more flags, or NULL. */
  const DsNode *real;
  gboolean needed;
  DsUse operands[];
} Draft;

typedef struct
{
  DsValue from;
  DsValue to;
} Replacement;

typedef struct
{
  const DsNode *node;
  DsFlags flags;
} FlagChange;

struct _DsPlanState
{
  DS_SMALL_ARRAY (Draft *, 16) drafts; /* Operands before users. */
  GHashTable *later_leaves; /* The leaves past the first few drafts, by form. NULL if none. */
  DS_SMALL_ARRAY (const DsNode *, 16) reused; /* Nodes of the DAG that were asked for as drafts. */
  DS_SMALL_ARRAY (Replacement, 8) replacements;
  DS_SMALL_ARRAY (FlagChange, 8) flag_changes;
  DS_SMALL_ARRAY (const DsNode *, 8) revisits;
  const char *sentence;
  gboolean skips_users;
  gboolean dirty;
  DsTarget *framed; /* The plan's target, where the facts tell of stack slots. */

  char *reason;
  const DsNode *blocker;
  guint reason_guards;
};

static inline Draft *
ds_plan_get_draft (const DsNode *node)
{
  return node->index == DRAFT_INDEX ? (Draft *) node : NULL;
}

void ds_plan_init (DsPlan *plan, const DsDag *dag, const DsTraceInfo *info);
void ds_plan_clear (DsPlan *plan);
/* Whether any combine may be tried on @node. */
gboolean ds_plan_can_visit (const DsNode *node);
/* Forgets the last attempt and runs @entry. Returns: whether it has a rewrite that changes
 * something. */
gboolean ds_plan_try (DsPlan *plan, const DsEntry *entry, const DsNode *node);
/* Returns: (nullable): the first combine for which ds_plan_try() would say yes. */
const DsEntry *ds_plan_try_all (DsPlan *plan, const DsCatalogue *catalogue, const DsNode *node);
/* Carries out what ds_plan_try() planned on @dag, the plan's own, and fills in all of @step but its
 * visit.
 * @worklist: (nullable): gets the nodes that deserve another visit. */
void ds_plan_apply (DsPlan *plan, DsDag *dag, const DsEntry *entry, const DsNode *node,
                    DsWorklist *worklist, DsStep *step);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (DsPlan, ds_plan_clear)
