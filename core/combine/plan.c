/* Drafts, replacements and refusals. */
#include "core/combine/plan-private.h"

#include "core/combine/rule-host.h"

/* A twin that is further back than this is still found when the plan is applied. */
#define TWIN_SEARCH 64
/* Most plans have fewer drafts than this, and so need no table of their leaves. */
#define LEAF_SEARCH 32

static DsSlot
get_slot (gint64 number, gconstpointer facts)
{
  char name[sizeof "FrameIndex<-9223372036854775808>"];
  g_snprintf (name, sizeof name, "FrameIndex<%" G_GINT64_FORMAT ">", number);
  const DsObjectFact *slot = ds_facts_find_object (facts, name);
  return slot ? (DsSlot){ MAX (slot->align, 1), slot->is_fixed, slot->offset }
              : (DsSlot){ .align = 1 };
}

void
ds_plan_init (DsPlan *plan, const DsDag *dag, const DsTraceInfo *info)
{
  DsPlanState *state = g_new (DsPlanState, 1);
  *state = (DsPlanState){ 0 };
  ds_small_array_init (&state->drafts);
  ds_small_array_init (&state->reused);
  ds_small_array_init (&state->replacements);
  ds_small_array_init (&state->flag_changes);
  ds_small_array_init (&state->revisits);
  if (info->facts)
    state->framed = ds_target_with_frame (info->target, get_slot, info->facts);
  *plan = (DsPlan){ .dag = dag,
                    .target = state->framed ? state->framed : info->target,
                    .late = info->level == DS_LEVEL_LATE,
                    .state = state };
}

static void
reset (DsPlanState *state)
{
  while (state->drafts.length > 0)
    g_free (state->drafts.items[--state->drafts.length]);
  g_clear_pointer (&state->later_leaves, g_hash_table_unref);
  state->reused.length = state->replacements.length = 0;
  state->flag_changes.length = state->revisits.length = 0;
  g_clear_pointer (&state->reason, g_free);
  state->sentence = NULL;
  state->skips_users = state->dirty = FALSE;
}

void
ds_plan_clear (DsPlan *plan)
{
  DsPlanState *state = g_steal_pointer (&plan->state);
  if (!state)
    return;
  reset (state);
  ds_small_array_clear (&state->drafts);
  ds_small_array_clear (&state->reused);
  ds_small_array_clear (&state->replacements);
  ds_small_array_clear (&state->flag_changes);
  ds_small_array_clear (&state->revisits);
  g_free (state->framed);
  g_free (state);
}

/* Most attempts write nothing, and so need no reset. */
static DsPlanState *
edit (DsPlan *plan)
{
  plan->state->dirty = TRUE;
  return plan->state;
}

static gboolean
is_ordinary (DsType type)
{
  return !ds_type_is_scalable (type) && ds_type_lane_bits (type) <= DS_WORD_BITS;
}

gboolean
ds_plan_can_visit (const DsNode *node)
{
  for (guint i = 0; i < node->n_operands && node->op != DS_OP_TOKEN_FACTOR; i++)
    if (!is_ordinary (ds_value_type (ds_node_operand (node, i))))
      return FALSE;
  return node->n_operands > 0 && is_ordinary (ds_node_type (node));
}

static gboolean
changes_something (const DsPlanState *state)
{
  for (guint i = 0; i < state->replacements.length; i++)
    {
      const Replacement *replacement = &state->replacements.items[i];
      const Draft *draft = ds_plan_get_draft (replacement->to.node);
      if (!draft || draft->twin != replacement->from.node)
        return TRUE;
    }
  return state->replacements.length == 0 && state->flag_changes.length > 0;
}

static void
start_attempt (DsPlan *plan)
{
  if (plan->state->dirty)
    reset (plan->state);
  plan->guards_passed = 0;
}

const DsEntry *
ds_plan_try_all (DsPlan *plan, const DsCatalogue *catalogue, const DsNode *node)
{
  DsTrials trials = ds_catalogue_get_trials (catalogue, node->op);
  if (trials.count == 0 || !ds_plan_can_visit (node))
    return NULL;
  DsOutline outline = trials.has_rules ? ds_outline_of_node (node) : (DsOutline){ 0 };
  for (const DsTrial *trial = trials.items; trial < trials.items + trials.count; trial++)
    {
      if (!ds_outline_covers (outline, trial->outline))
        continue;
      start_attempt (plan);
      if ((trial->variant ? ds_rule_run_variant (trial->variant, plan, node)
                          : trial->run (plan, node))
          && changes_something (plan->state))
        return trial->entry;
    }
  return NULL;
}

gboolean
ds_plan_try (DsPlan *plan, const DsEntry *entry, const DsNode *node)
{
  start_attempt (plan);
  gboolean planned =
      entry->rule ? ds_rule_run (entry->rule, plan, node) : entry->combine.run (plan, node);
  return planned && changes_something (plan->state);
}

void
ds_plan_refuse (DsPlan *plan, const DsNode *blocker, const char *format, ...)
{
  DsPlanState *state = edit (plan);
  if (state->reason && state->reason_guards >= plan->guards_passed)
    return;
  va_list arguments;
  va_start (arguments, format);
  g_free (state->reason);
  state->reason = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  state->blocker = blocker;
  state->reason_guards = plan->guards_passed;
}

gboolean
ds_plan_allows (const DsPlan *plan, DsOpcode op, DsType type)
{
  return !plan->late || ds_target_is_legal (plan->target, op, type);
}

gboolean
ds_plan_allows_type (const DsPlan *plan, DsType type)
{
  return !plan->late || ds_target_is_type_legal (plan->target, type);
}

gboolean
ds_plan_allows_condition (const DsPlan *plan, DsCondition code, DsType type)
{
  return !plan->late || !ds_type_is_scalar_integer (type)
         || !ds_target_lists_word (plan->target, DS_PREF_LACKING_CONDITIONS,
                                   ds_condition_name (code));
}

gboolean
ds_plan_has_operation (const DsPlan *plan, DsOpcode op, DsType type)
{
  return plan->late ? ds_target_is_legal (plan->target, op, type)
                    : ds_target_supports (plan->target, op, type);
}

static Draft *
new_draft (DsPlan *plan, const DsForm *form, DsFlags flags, const DsValue *operands,
           guint n_operands)
{
  Draft *draft = g_malloc (sizeof *draft + n_operands * sizeof (DsUse));
  draft->twin = draft->real = NULL;
  draft->needed = FALSE;
  draft->node = ds_node_of_form (form, DS_NO_ID);
  draft->node.flags = flags;
  draft->node.n_operands = n_operands;
  draft->node.operands = draft->operands;
  draft->node.index = DRAFT_INDEX;
  for (guint i = 0; i < n_operands; i++)
    draft->operands[i] = (DsUse){ .value = operands[i], .user = &draft->node };
  ds_small_array_add (&edit (plan)->drafts, draft);
  return draft;
}

static const DsNode *
get_draft_leaf (DsPlan *plan, const DsForm *form)
{
  DsPlanState *state = plan->state;
  for (guint i = 0; i < MIN (state->drafts.length, LEAF_SEARCH); i++)
    if (state->drafts.items[i]->node.form == form && state->drafts.items[i]->node.n_operands == 0)
      return &state->drafts.items[i]->node;
  if (state->drafts.length < LEAF_SEARCH)
    return &new_draft (plan, form, 0, NULL, 0)->node;

  if (!state->later_leaves)
    state->later_leaves = g_hash_table_new (NULL, NULL);
  DsNode *leaf = g_hash_table_lookup (state->later_leaves, form);
  if (!leaf)
    {
      leaf = &new_draft (plan, form, 0, NULL, 0)->node;
      g_hash_table_insert (state->later_leaves, (gpointer) form, leaf);
    }
  return leaf;
}

DsValue
ds_plan_leaf (DsPlan *plan, const DsForm *form)
{
  const DsNode *leaf = ds_dag_find (plan->dag, form, NULL, 0);
  return ds_node_value (leaf ? leaf : get_draft_leaf (plan, form), 0);
}

static Draft *
find_draft (const DsPlanState *state, const DsForm *form, DsFlags flags, const DsValue *operands,
            guint n_operands)
{
  guint count = state->drafts.length;
  for (guint back = 1; back <= MIN (count, TWIN_SEARCH) && form->twin; back++)
    {
      Draft *draft = state->drafts.items[count - back];
      gboolean same = draft->node.form == form && draft->node.flags == flags
                      && draft->node.n_operands == n_operands;
      for (guint i = 0; i < n_operands && same; i++)
        same = ds_value_equal (draft->operands[i].value, operands[i]);
      if (same)
        return draft;
    }
  return NULL;
}

const DsNode *
ds_plan_exact (DsPlan *plan, const DsForm *form, DsFlags flags, const DsValue *operands,
               guint n_operands)
{
  if (n_operands == 0)
    return ds_plan_leaf (plan, form).node;
  const DsNode *twin = ds_dag_find (plan->dag, form, operands, n_operands);
  if (twin && !(twin->flags & ~flags & ~(DsFlags) DS_FLAG_DIVERGENT))
    {
      ds_small_array_add (&edit (plan)->reused, twin);
      return twin;
    }
  Draft *draft = find_draft (plan->state, form, flags, operands, n_operands);
  if (!draft)
    draft = new_draft (plan, form, flags, operands, n_operands);
  draft->twin = twin;
  return &draft->node;
}

gboolean
ds_plan_replace (DsPlan *plan, DsValue from, DsValue to)
{
  g_assert (ds_value_type (from) == ds_value_type (to));
  /* All users of an inline leaf share it, so it is never replaced as such. */
  if (!ds_value_equal (from, to) && from.node->id != DS_NO_ID)
    ds_small_array_add (&edit (plan)->replacements, (Replacement){ from, to });
  return TRUE;
}

gboolean
ds_plan_become (DsPlan *plan, const DsNode *node, DsValue to)
{
  return ds_plan_replace (plan, ds_node_value (node, 0), to);
}

gboolean
ds_plan_replace_node (DsPlan *plan, const DsNode *node, const DsNode *to)
{
  for (guint i = 0; i < node->form->n_types; i++)
    ds_plan_replace (plan, ds_node_value (node, i), ds_node_value (to, i));
  return TRUE;
}

gboolean
ds_plan_set_flags (DsPlan *plan, const DsNode *node, DsFlags flags)
{
  if (node->flags != flags && node->id != DS_NO_ID)
    ds_small_array_add (&edit (plan)->flag_changes, (FlagChange){ node, flags });
  return TRUE;
}

void
ds_plan_revisit (DsPlan *plan, const DsNode *node)
{
  ds_small_array_add (&edit (plan)->revisits, node);
}

void
ds_plan_skip_users (DsPlan *plan)
{
  edit (plan)->skips_users = TRUE;
}

void
ds_plan_explain (DsPlan *plan, const char *sentence)
{
  edit (plan)->sentence = sentence;
}
