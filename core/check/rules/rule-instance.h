/* Private to core/check: one variant of a rule, with its types and condition codes chosen, as a
 * formula over all values and constants. */
#pragma once

#include "core/check/solve/witness.h"
#include "core/rules/rule.h"

/* The nodes of one side. Each term is run once. */
typedef struct _DsRuleInstance DsRuleInstance;
typedef struct
{
  DsScope scope; /* First, so that its callback finds the side. */
  DsRuleInstance *instance;
  DsSymbolKind choices;
  GHashTable *results; /* From a DsTerm to its DsDatum, one for each result. */
} DsRuleSide;

struct _DsRuleInstance
{
  DsBindings *bindings;
  DsFormula *formula;
  DsRuleSide before;
  DsRuleSide after;
  GArray *assumptions; /* DsBits: the guards pass, and the pattern's behaviour is defined. */
  GArray *pairs;       /* A DsLanePair for each lane of each result. */
  DsBits undefined;    /* Whether the result's behaviour is. */
  const char *obscure; /* The name of an opcode that has no meaning here, or NULL. */
  DsFlags asked[DS_RULE_MAX_VARIABLES]; /* The flags that a guard or a `keep` asks about. */
  GPtrArray *storage;
  guint64 n_choices;
  DsArchitecture architecture;
};

DsRuleInstance *ds_rule_instance_new (const DsBindings *bindings);
void ds_rule_instance_free (DsRuleInstance *self);

/* The value of @term, which is no parameter. */
DsDatum ds_rule_side_run (DsRuleSide *side, const DsTerm *term);
DsDatum ds_rule_side_get_variable (DsRuleSide *side, guint variable);
/* Whether the node that @variable names has @flag. */
DsBits ds_rule_instance_has_flag (DsRuleInstance *self, guint variable, DsFlags flag);
void ds_rule_instance_assume (DsRuleInstance *self, DsBits truth);

/* The `get_unknown` of the instance's bindings. */
DsNumber ds_rule_instance_get_unknown (const DsTerm *term, gpointer instance);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DsRuleInstance, ds_rule_instance_free)
