/* A plan is what one combine would do to the DAG, or why it refuses.
 *
 * A combine reads the DAG and writes only its plan, so a refusal leaves nothing to undo. The nodes
 * that it builds are drafts: they can be inspected and analysed like any other, but have no id and
 * no uses, and do not count as users. The combiner makes real those that the plan ends up using. */
#pragma once

#include "core/analysis/known-bits.h"
#include "core/dag/dag.h"

typedef struct _DsPlanState DsPlanState;

typedef struct
{
  const DsDag *dag;
  const DsTarget *target;
  gboolean late;   /* DS_LEVEL_LATE: LLVM's LegalTypes and LegalOperations. */
  gboolean asking; /* Someone wants to know why not, so reasons are kept. */
  guint guards_passed;
  DsPlanState *state;
} DsPlan;

/* Guards, for a function that has a `plan` and returns gboolean. A node that does not even have the
 * combine's shape gets a plain `return FALSE`; a guard is for one that nearly applies. The reason
 * is a printf format, written for a student. @blocker is the node in the way, or NULL. */
#define REQUIRE_OF(blocker, condition, ...)                                                        \
  do                                                                                               \
    {                                                                                              \
      if (!(condition))                                                                            \
        {                                                                                          \
          if (plan->asking)                                                                        \
            ds_plan_refuse (plan, (blocker), __VA_ARGS__);                                         \
          return FALSE;                                                                            \
        }                                                                                          \
      plan->guards_passed++;                                                                       \
    }                                                                                              \
  while (0)
#define REQUIRE(condition, ...) REQUIRE_OF (NULL, condition, __VA_ARGS__)

/* Of several refusals in one attempt, the one after the most guards is kept. */
void ds_plan_refuse (DsPlan *plan, const DsNode *blocker, const char *format, ...)
    G_GNUC_PRINTF (3, 4);

/* Early, any node may be made. Late, only a legal one. */
gboolean ds_plan_allows (const DsPlan *plan, DsOpcode op, DsType type);
gboolean ds_plan_allows_type (const DsPlan *plan, DsType type);
/* Whether a setcc may compare values of @type by @code. */
gboolean ds_plan_allows_condition (const DsPlan *plan, DsCondition code, DsType type);
/* LLVM's hasOperation: legal or custom early, legal late. */
gboolean ds_plan_has_operation (const DsPlan *plan, DsOpcode op, DsType type);

/* Leaves. Given a vector type, a constant is a splat. */
DsValue ds_plan_leaf (DsPlan *plan, const DsForm *form);
DsValue ds_plan_constant (DsPlan *plan, DsType type, DsWord word);
DsValue ds_plan_float (DsPlan *plan, DsType type, double number);
DsValue ds_plan_undef (DsPlan *plan, DsType type);
DsValue ds_plan_condition (DsPlan *plan, DsCondition code);
DsValue ds_plan_value_type (DsPlan *plan, DsType type);
/* True or false of @type, as a comparison of values of @compared writes it. */
DsValue ds_plan_boolean (DsPlan *plan, DsType type, DsType compared, gboolean truth);

/* LLVM's getNode: folds constants, puts a constant on the right, drops identities (x + 0, a cast to
 * the same type), joins casts of casts, and reuses a twin. The result may be any value. */
DsValue ds_plan_node (DsPlan *plan, const DsForm *form, DsFlags flags, const DsValue *operands,
                      guint n_operands);
/* The same with no folding, so that the result is a node of @form. */
const DsNode *ds_plan_exact (DsPlan *plan, const DsForm *form, DsFlags flags,
                             const DsValue *operands, guint n_operands);

/* Short forms of ds_plan_node(). A binary node has the type of @a. */
DsValue ds_plan_unary (DsPlan *plan, DsOpcode op, DsType type, DsValue a);
DsValue ds_plan_binary (DsPlan *plan, DsOpcode op, DsValue a, DsValue b);
DsValue ds_plan_flagged (DsPlan *plan, DsOpcode op, DsFlags flags, DsValue a, DsValue b);
/* @a with a constant of its own type, or for a shift or rotate of the target's shift type. */
DsValue ds_plan_immediate (DsPlan *plan, DsOpcode op, DsValue a, DsWord word);
DsValue ds_plan_not (DsPlan *plan, DsValue a);
DsValue ds_plan_negate (DsPlan *plan, DsValue a);
/* Extends @a with @extension, truncates it, or leaves it, to get @type. */
DsValue ds_plan_resize (DsPlan *plan, DsOpcode extension, DsType type, DsValue a);
DsValue ds_plan_sign_extend_inreg (DsPlan *plan, DsValue a, guint from_bits);
DsValue ds_plan_setcc (DsPlan *plan, DsType type, DsValue a, DsValue b, DsCondition code);
/* A select, or a vselect if @condition is a vector. */
DsValue ds_plan_select (DsPlan *plan, DsValue condition, DsValue yes, DsValue no);
/* One chain comes back as it is. */
DsValue ds_plan_token_factor (DsPlan *plan, const DsValue *chains, guint n_chains);
/* @node with one operand changed, through ds_plan_node(). */
DsValue ds_plan_with_operand (DsPlan *plan, const DsNode *node, guint index, DsValue operand);
/* Unindexed accesses. @memory says whether they extend or truncate. */
const DsNode *ds_plan_load (DsPlan *plan, DsType type, DsValue chain, DsValue pointer,
                            const DsMemory *memory);
const DsNode *ds_plan_store (DsPlan *plan, DsValue chain, DsValue value, DsValue pointer,
                             const DsMemory *memory);

/* What the plan does. Each returns TRUE, so that a combine can end with it. Replacements happen all
 * at once, and apply to drafts too: a draft that uses @from gets @to, unless @to is that draft or
 * is built on it. Nodes that are left dead are deleted. */
gboolean ds_plan_replace (DsPlan *plan, DsValue from, DsValue to);
/* Result 0 of @node. */
gboolean ds_plan_become (DsPlan *plan, const DsNode *node, DsValue to);
/* Each result of @node by the same result of @to. */
gboolean ds_plan_replace_node (DsPlan *plan, const DsNode *node, const DsNode *to);
/* In place. Clear the flags of a user whose operand now differs in bits that they speak of. */
gboolean ds_plan_set_flags (DsPlan *plan, const DsNode *node, DsFlags flags);
/* Queues @node, a draft or not, for another visit. A replacement, its users, and the operands of
 * deleted nodes are queued without being asked for. */
void ds_plan_revisit (DsPlan *plan, const DsNode *node);
/* Leaves the users of the replacements unqueued, as LLVM's CombineTo may. */
void ds_plan_skip_users (DsPlan *plan);
/* Gives the step a more exact sentence than its combine's own. @sentence is a literal. */
void ds_plan_explain (DsPlan *plan, const char *sentence);
