/* Drafts, replacements and refusals. */
#include "core/combine/plan-private.h"

#include "core/combine/rule-host.h"

/* A twin that is further back than this is still found when the plan is applied. */
#define TWIN_SEARCH 64

static guint64
get_slot_align (gint64 number, gconstpointer facts)
{
  char name[sizeof "FrameIndex<-9223372036854775808>"];
  g_snprintf (name, sizeof name, "FrameIndex<%" G_GINT64_FORMAT ">", number);
  const DsObjectFact *slot = ds_facts_find_object (facts, name);
  return slot && slot->align ? slot->align : 1;
}

void
ds_plan_init (DsPlan *plan, const DsDag *dag, const DsTraceInfo *info)
{
  DsPlanState *state = g_new0 (DsPlanState, 1);
  state->drafts = g_ptr_array_new_with_free_func (g_free);
  state->draft_leaves = g_hash_table_new (NULL, NULL);
  state->reused = g_ptr_array_new ();
  state->replacements = g_array_new (FALSE, FALSE, sizeof (Replacement));
  state->flag_changes = g_array_new (FALSE, FALSE, sizeof (FlagChange));
  state->revisits = g_ptr_array_new ();
  if (info->facts)
    state->framed = ds_target_with_frame (info->target, get_slot_align, info->facts);
  *plan = (DsPlan){ .dag = dag,
                    .target = state->framed ? state->framed : info->target,
                    .late = info->level == DS_LEVEL_LATE,
                    .state = state };
}

void
ds_plan_clear (DsPlan *plan)
{
  DsPlanState *state = g_steal_pointer (&plan->state);
  if (!state)
    return;
  g_ptr_array_unref (state->drafts);
  g_hash_table_unref (state->draft_leaves);
  g_ptr_array_unref (state->reused);
  g_array_unref (state->replacements);
  g_array_unref (state->flag_changes);
  g_ptr_array_unref (state->revisits);
  g_free (state->reason);
  g_free (state->framed);
  g_free (state);
}

static void
reset (DsPlanState *state)
{
  g_ptr_array_set_size (state->drafts, 0);
  if (g_hash_table_size (state->draft_leaves) > 0)
    g_hash_table_remove_all (state->draft_leaves);
  g_ptr_array_set_size (state->reused, 0);
  g_array_set_size (state->replacements, 0);
  g_array_set_size (state->flag_changes, 0);
  g_ptr_array_set_size (state->revisits, 0);
  g_clear_pointer (&state->reason, g_free);
  state->sentence = NULL;
  state->dirty = FALSE;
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
  for (guint i = 0; i < state->replacements->len; i++)
    {
      const Replacement *replacement = &g_array_index (state->replacements, Replacement, i);
      const Draft *draft = ds_plan_get_draft (replacement->to.node);
      if (!draft || draft->twin != replacement->from.node)
        return TRUE;
    }
  return state->replacements->len == 0 && state->flag_changes->len > 0;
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
  guint count = 0;
  const DsTrial *trials = ds_catalogue_get_trials (catalogue, node->op, &count);
  if (count == 0 || !ds_plan_can_visit (node))
    return NULL;
  DsOutline outline = ds_outline_of_node (node);
  for (const DsTrial *trial = trials; trial < trials + count; trial++)
    {
      if (!ds_outline_covers (outline, trial->outline))
        continue;
      start_attempt (plan);
      if ((trial->variant ? ds_rule_run_variant (trial->variant, plan, node)
                          : trial->entry->combine.run (plan, node))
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
  Draft *draft = g_malloc0 (sizeof *draft + n_operands * sizeof (DsUse));
  draft->node = (DsNode){ .op = form->op,
                          .flags = flags,
                          .form = form,
                          .id = DS_NO_ID,
                          .n_operands = n_operands,
                          .operands = draft->operands,
                          .index = DRAFT_INDEX };
  for (guint i = 0; i < n_operands; i++)
    draft->operands[i] = (DsUse){ .value = operands[i], .user = &draft->node };
  g_ptr_array_add (edit (plan)->drafts, draft);
  return draft;
}

DsValue
ds_plan_leaf (DsPlan *plan, const DsForm *form)
{
  const DsNode *leaf = ds_dag_find (plan->dag, form, NULL, 0);
  if (!leaf)
    leaf = g_hash_table_lookup (plan->state->draft_leaves, form);
  if (!leaf)
    {
      leaf = &new_draft (plan, form, 0, NULL, 0)->node;
      g_hash_table_insert (plan->state->draft_leaves, (gpointer) form, (gpointer) leaf);
    }
  return ds_node_value (leaf, 0);
}

static Draft *
find_draft (const DsPlanState *state, const DsForm *form, DsFlags flags, const DsValue *operands,
            guint n_operands)
{
  guint count = state->drafts->len;
  for (guint back = 1; back <= MIN (count, TWIN_SEARCH) && form->twin; back++)
    {
      Draft *draft = state->drafts->pdata[count - back];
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
      g_ptr_array_add (edit (plan)->reused, (gpointer) twin);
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
    g_array_append_vals (edit (plan)->replacements, &(Replacement){ from, to }, 1);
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
    g_array_append_vals (edit (plan)->flag_changes, &(FlagChange){ node, flags }, 1);
  return TRUE;
}

void
ds_plan_revisit (DsPlan *plan, const DsNode *node)
{
  g_ptr_array_add (edit (plan)->revisits, (gpointer) node);
}

void
ds_plan_explain (DsPlan *plan, const char *sentence)
{
  edit (plan)->sentence = sentence;
}
