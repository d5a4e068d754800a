/* Builds the DAG that a rule's example or refusal describes. */
#pragma once

#include "core/dag/dag.h"
#include "core/rules/sexp.h"

struct _DsRuleExample
{
  const DsSexp *text;
  gboolean is_refusal;
};

typedef struct
{
  DsDag *dag;
  const DsTarget *target;
  DsLevel level;
  guint32 node;       /* The outermost node. */
  const char *reason; /* Of a refusal. It lives as long as the rule. */

  /* For core/rules alone. */
  DsRuleStore *store;
  DsVariant variant;
  DsBindings bindings;
  guint32 users[2]; /* The node that takes each result, or DS_NO_ID. */
  guint32 registers[DS_RULE_MAX_VARIABLES];
} DsBuiltExample;

/* Returns: (transfer full): the example, or NULL with @error set to "file:line: cause". */
DsBuiltExample *ds_rule_example_build (const DsRule *rule, const DsRuleExample *example,
                                       GError **error);
void ds_built_example_free (DsBuiltExample *self);
/* Whether @dag, a later state of the example's, holds the values that stand after its "=>". */
gboolean ds_built_example_is_met (const DsBuiltExample *self, const DsDag *dag);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DsBuiltExample, ds_built_example_free)
