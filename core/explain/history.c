#include "core/explain/history.h"

#include "core/explain/effect.h"
#include "core/explain/side.h"

/* Goes through a timeline's steps, and works out only those that it is asked about. */
typedef struct
{
  const DsTimeline *timeline;
  guint pass; /* The one that @dag is in, at @position. */
  guint position;
  DsDag *dag;
  DsEffect *effect;
} Walker;

static void
clear_walker (Walker *self)
{
  g_clear_pointer (&self->dag, ds_dag_free);
  g_clear_pointer (&self->effect, ds_effect_free);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Walker, clear_walker)

/* Returns: the step that leads to @moment. */
static const DsStep *
get_step (const Walker *self, DsMoment moment)
{
  return ds_trace_get_step (ds_timeline_get_pass (self->timeline, moment.pass),
                            moment.position - 1);
}

/* Sets the DAG before the step that leads to @moment, and its effect. */
static const DsEffect *
look_at (Walker *self, DsMoment moment)
{
  const DsTrace *trace = ds_timeline_get_pass (self->timeline, moment.pass);
  if (self->dag && self->pass == moment.pass)
    ds_trace_seek (trace, self->dag, self->position, moment.position - 1);
  else
    {
      g_clear_pointer (&self->dag, ds_dag_free);
      self->dag = ds_trace_get_dag (trace, moment.position - 1);
    }
  self->pass = moment.pass;
  self->position = moment.position - 1;
  g_clear_pointer (&self->effect, ds_effect_free);
  return self->effect = ds_effect_new (self->dag, get_step (self, moment));
}

static gboolean
is_converted (const DsStep *step, guint32 id)
{
  for (guint i = 0; i < step->n_pairs; i++)
    if (step->pairs[i].before == id)
      return TRUE;
  return FALSE;
}

/* Returns: what the step that leads to @moment makes of the node @id. */
static guint32
step_forward (Walker *self, DsMoment moment, guint32 id)
{
  const DsStep *step = get_step (self, moment);
  const DsChange *change = ds_delta_find (step->delta, id);
  gboolean stays = !change || change->after;
  if (stays && !is_converted (step, id))
    return id;
  guint n_pairs = 0;
  const DsNodePair *pair = ds_effect_find_pairs (look_at (self, moment), id, &n_pairs);
  if (pair)
    return pair->after;
  return stays ? id : DS_NO_ID;
}

/* Of the nodes that went into @id, the one whose users it took is its source. */
static guint32
find_source (const DsEffect *effect, guint32 visited, guint32 id)
{
  guint32 source = DS_NO_ID;
  for (guint i = 0; i < effect->pairs->len; i++)
    {
      DsNodePair pair = g_array_index (effect->pairs, DsNodePair, i);
      if (pair.after == id && pair.before == visited)
        return visited;
      const DsReplacement *replacement = ds_effect_find_replacement (effect, pair.before);
      if (pair.after == id && (source == DS_NO_ID || (replacement && replacement->result == 0)))
        source = pair.before;
    }
  return source;
}

/* In a whole pass, a new node that is paired with none serves a new node that is. */
static guint32
find_source_above (const DsStep *step, const DsEffect *effect, guint32 id)
{
  g_autoptr (GHashTable) users = g_hash_table_new (NULL, NULL);
  for (guint i = 0; i < step->delta->n_changes; i++)
    {
      const DsRecord *user = step->delta->changes[i].after;
      for (guint k = 0; user && k < user->n_operands; k++)
        if (!user->operands[k].leaf)
          g_hash_table_insert (users, GUINT_TO_POINTER (user->operands[k].id), (gpointer) user);
    }
  for (const DsRecord *user; (user = g_hash_table_lookup (users, GUINT_TO_POINTER (id)));)
    {
      id = user->id;
      const DsRecord *before = ds_delta_find (step->delta, id)->before;
      if (before)
        return before->form != user->form ? id : DS_NO_ID;
      guint32 source = find_source (effect, DS_NO_ID, id);
      if (source != DS_NO_ID)
        return source;
    }
  return DS_NO_ID;
}

/* A node that is made again, on other operands or in another type, stems from its like. */
static guint32
find_like (const DsDag *before, const DsEffect *effect, const DsForm *form)
{
  for (guint i = 0; i < effect->removed->len; i++)
    if (strcmp (ds_dag_lookup (before, ds_ids_get (effect->removed, i))->form->name, form->name)
        == 0)
      return ds_ids_get (effect->removed, i);
  return DS_NO_ID;
}

/* Returns: the node before the step that leads to @moment from which the node @id stems. */
static guint32
step_back (Walker *self, DsMoment moment, guint32 id)
{
  const DsStep *step = get_step (self, moment);
  const DsChange *change = ds_delta_find (step->delta, id);
  if (!change || change->before)
    return id;
  const DsEffect *effect = look_at (self, moment);
  guint32 source = find_source (effect, step->node, id);
  if (source != DS_NO_ID)
    return source;
  if (!ds_dag_lookup (self->dag, step->node))
    return find_source_above (step, effect, id);
  if ((source = find_like (self->dag, effect, change->after->form)) != DS_NO_ID)
    return source;
  /* Demanded bits rewrite an operand of the visited node, and leave that in place. */
  return ds_ids_contain (effect->removed, step->node) || effect->replacements->len == 0
             ? step->node
             : g_array_index (effect->replacements, DsReplacement, 0).from;
}

guint32
ds_follow_node (const DsTimeline *timeline, DsMoment from, guint32 id, DsMoment to)
{
  g_auto (Walker) walker = { .timeline = timeline };
  guint at = ds_timeline_count_steps (timeline, from);
  guint goal = ds_timeline_count_steps (timeline, to);
  for (; at < goal && id != DS_NO_ID; at++)
    id = step_forward (&walker, ds_timeline_find_moment (timeline, at + 1), id);
  for (; at > goal && id != DS_NO_ID; at--)
    id = step_back (&walker, ds_timeline_find_moment (timeline, at), id);
  return id;
}

static void
clear_entry (gpointer entry)
{
  g_free (((DsHistoryEntry *) entry)->sentence);
}

/* Adds an entry for the step that @walker looks at. It takes over @text, and says who did it. */
static void
add_entry (GArray *history, const Walker *walker, guint32 id, GString *text)
{
  DsMoment moment = { walker->pass, walker->position + 1 };
  const DsStep *step = get_step (walker, moment);
  DsSide after = { walker->dag, step->delta };
  if (step->origin)
    g_string_append_printf (text, ", in %s.", step->origin->calls[0].function);
  else if (step->pass == DS_PASS_COMBINE)
    g_string_append_printf (text, ", by %s.", step->rule);
  else
    g_string_append_c (text, '.');
  text->str[0] = g_ascii_toupper (text->str[0]);
  DsHistoryEntry entry = {
    .moment = moment,
    .node = id,
    .name = id == DS_NO_ID ? NULL : ds_side_get_form (&after, ds_operand_for_id (id))->name,
    .sentence = g_string_free (text, FALSE),
  };
  g_array_append_val (history, entry);
}

/* Tells how @from, or else nothing, leads to @to, or else to nothing. */
static void
tell_succession (GArray *history, Walker *walker, DsMoment moment, guint32 from, guint32 to)
{
  const DsEffect *effect = look_at (walker, moment);
  DsSide before = { walker->dag, NULL };
  DsSide after = { walker->dag, get_step (walker, moment)->delta };
  GString *text = g_string_new (NULL);
  if (from == DS_NO_ID)
    {
      ds_side_append_node (text, &after, to);
      add_entry (history, walker, to, g_string_append (text, " is made"));
      return;
    }
  guint n_pairs = 0;
  const DsNodePair *pairs = ds_effect_find_pairs (effect, from, &n_pairs);
  const DsReplacement *replacement = ds_effect_find_replacement (effect, from);
  ds_side_append_node (text, &before, from);
  if (to != DS_NO_ID)
    {
      const char *verb = " becomes ";
      if (from != to && (n_pairs != 1 || pairs->after != to))
        verb = " gives rise to ";
      else if (from != to && !ds_ids_contain (effect->made, to))
        verb = get_step (walker, moment)->pass == DS_PASS_SELECT ? " is folded into "
                                                                 : " gives way to ";
      ds_side_append_node (g_string_append (text, verb), &after, to);
    }
  else if (replacement && replacement->to.leaf)
    ds_side_append_value (g_string_append (text, " becomes "), &after, replacement->to);
  else
    g_string_append (text, " is left without a use");
  add_entry (history, walker, to, text);
}

static void
tell_change (GArray *history, Walker *walker, DsMoment moment, const DsChange *change)
{
  const DsRecord *before = change->before;
  const DsRecord *after = change->after;
  if (strcmp (before->form->name, after->form->name) != 0)
    {
      tell_succession (history, walker, moment, before->id, after->id);
      return;
    }
  g_autoptr (GArray) operands = ds_ids_new_list ();
  for (guint i = 0; i < after->n_operands; i++)
    if (!after->operands[i].leaf
        && (i >= before->n_operands || !ds_operand_equal (before->operands[i], after->operands[i])))
      ds_ids_add (operands, after->operands[i].id);
  ds_ids_sort (operands);
  look_at (walker, moment);
  GString *text = g_string_new (NULL);
  ds_side_append_node (text, &(DsSide){ walker->dag, NULL }, before->id);
  g_string_append (text, operands->len > 0 ? " now uses " : " changes in place");
  if (operands->len > 0)
    ds_ids_append_words (text, operands);
  add_entry (history, walker, after->id, text);
}

static void
tell_step (GArray *history, Walker *walker, DsMoment moment, guint32 from, guint32 to)
{
  const DsChange *change = ds_delta_find (get_step (walker, moment)->delta, from);
  if (from != to)
    tell_succession (history, walker, moment, from, to);
  else if (change && change->before && change->after)
    tell_change (history, walker, moment, change);
}

static void
reverse (GArray *history)
{
  DsHistoryEntry *entries = (DsHistoryEntry *) (gpointer) history->data;
  for (guint i = 0; i < history->len / 2; i++)
    {
      DsHistoryEntry entry = entries[i];
      entries[i] = entries[history->len - 1 - i];
      entries[history->len - 1 - i] = entry;
    }
}

static void
tell_past (GArray *history, Walker *walker, guint n_steps, guint32 id)
{
  for (; n_steps > 0 && id != DS_NO_ID; n_steps--)
    {
      DsMoment moment = ds_timeline_find_moment (walker->timeline, n_steps);
      guint32 source = step_back (walker, moment, id);
      tell_step (history, walker, moment, source, id);
      id = source;
    }
  const DsNode *first =
      ds_dag_lookup (ds_trace_get_initial (ds_timeline_get_pass (walker->timeline, 0)), id);
  if (first)
    {
      DsHistoryEntry entry = {
        .node = id,
        .name = first->form->name,
        .sentence = g_strdup_printf ("The %s t%u is in the first DAG.", first->form->name, id),
      };
      g_array_append_val (history, entry);
    }
  reverse (history);
}

GArray *
ds_history_new (const DsTimeline *timeline, DsMoment moment, guint32 id)
{
  GArray *history = g_array_new (FALSE, FALSE, sizeof (DsHistoryEntry));
  g_array_set_clear_func (history, clear_entry);
  g_auto (Walker)
      walker = { .timeline = timeline, .pass = moment.pass, .position = moment.position };
  walker.dag = ds_trace_get_dag (ds_timeline_get_pass (timeline, moment.pass), moment.position);
  if (!ds_dag_lookup (walker.dag, id))
    return history;
  guint at = ds_timeline_count_steps (timeline, moment);
  tell_past (history, &walker, at, id);
  for (guint end = ds_timeline_get_n_steps (timeline); at < end && id != DS_NO_ID; at++)
    {
      DsMoment next = ds_timeline_find_moment (timeline, at + 1);
      guint32 successor = step_forward (&walker, next, id);
      tell_step (history, &walker, next, id, successor);
      id = successor;
    }
  return history;
}

char *
ds_history_summarize (const GArray *history)
{
  GString *out = g_string_new (NULL);
  const char *last = NULL;
  for (guint i = 0; i < history->len; i++)
    {
      const char *name = g_array_index (history, DsHistoryEntry, i).name;
      if (name && g_strcmp0 (name, last) != 0)
        g_string_append_printf (out, "%s%s", last ? " → " : "", name);
      last = name ? name : last;
    }
  return g_string_free (out, FALSE);
}
