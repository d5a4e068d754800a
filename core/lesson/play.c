#include "core/lesson/play.h"

#include "core/base/error.h"
#include "core/explain/breakpoint.h"
#include "core/lesson/answer.h"
#include "core/lesson/program.h"

typedef struct
{
  DsPlay public;
  /* For a prediction: the DAGs around the hidden step, and what the step makes of its node. */
  DsDag *before;
  DsDag *after;
  DsValue result;
  char *opcodes; /* Outside a combine: those of the nodes that it becomes, with commas. */
} Play;

#define FAIL(self, error, ...)                                                                     \
  ds_fail_at (error, (self)->lesson->name, (self)->page->line, __VA_ARGS__)

static void
clear_play (gpointer data)
{
  Play *self = data;
  g_clear_pointer (&self->before, ds_dag_free);
  g_clear_pointer (&self->after, ds_dag_free);
  g_free (self->opcodes);
  g_clear_pointer (&self->public.timeline, ds_timeline_unref);
  g_clear_pointer (&self->public.catalogue, ds_catalogue_unref);
  ds_lesson_unref (self->public.lesson);
}

DsPlay *
ds_play_ref (DsPlay *self)
{
  return g_atomic_rc_box_acquire (self);
}

void
ds_play_unref (DsPlay *self)
{
  g_atomic_rc_box_release_full (self, clear_play);
}

static gboolean
run_program (DsPlay *self, GCancellable *cancellable, GError **error)
{
  const DsPage *page = self->page;
  if (!(self->catalogue = ds_program_build_catalogue (self->lesson, page, error))
      || !(self->timeline =
               ds_program_build_timeline (self->lesson, page, self->catalogue, cancellable, error))
      || g_cancellable_set_error_if_cancelled (cancellable, error))
    return FALSE;
  for (guint seen = 0; self->pass < ds_timeline_get_n_passes (self->timeline); self->pass++)
    {
      self->trace = ds_timeline_get_pass (self->timeline, self->pass);
      if (ds_trace_get_info (self->trace)->pass == page->pass && seen++ == page->pass_number)
        return TRUE;
    }
  return FAIL (self, error, "this page's block has no such %s pass%s", ds_pass_name (page->pass),
               ds_program_is_recorded (page->program) ? "" : "; that needs 'Engine: llvm'");
}

/* LLVM's steps are also known by their functions, and by the id or the opcode of their nodes. */
static gboolean
is_stop (const DsPlay *self, const DsDag *before, const DsStep *step)
{
  const char *name = self->page->stop_combine;
  if (!ds_program_is_recorded (self->page->program))
    return strcmp (step->rule, name) == 0;
  const DsNode *node = ds_dag_lookup (before, step->node);
  g_autofree char *id = g_strdup_printf ("t%u", step->node);
  return ds_breakpoint_hits (&(DsBreakpoint){ .kind = DS_BREAK_RULE, .name = name }, before, step)
         || (node && (strcmp (node->form->name, name) == 0 || strcmp (id, name) == 0));
}

static gboolean
find_stop (DsPlay *self, GError **error)
{
  const DsPage *page = self->page;
  guint n_steps = ds_trace_get_n_steps (self->trace);
  if (page->stop == DS_STOP_NUMBER || page->stop == DS_STOP_END)
    {
      self->position = page->stop == DS_STOP_END ? n_steps : page->stop_number;
      return self->position <= n_steps
             || FAIL (self, error, "this page stops after step %u, but its run has %u",
                      self->position, n_steps);
    }
  g_autoptr (DsDag) dag = ds_trace_get_dag (self->trace, 0);
  for (guint i = 0; i < n_steps; i++)
    {
      self->position = i + (page->stop == DS_STOP_AFTER);
      if (is_stop (self, dag, ds_trace_get_step (self->trace, i)))
        return TRUE;
      ds_trace_seek (self->trace, dag, i, i + 1);
    }
  return FAIL (self, error, "this page stops at '%s', which never fires on its DAG",
               page->stop_combine);
}

static const DsStep *
get_hidden_step (const DsPlay *self)
{
  return ds_trace_get_step (self->trace, self->position);
}

/* An instruction's operands, and those of a node's halves, are too many to type. */
static char *
list_opcodes (const Play *play, const DsEffect *effect, guint32 id)
{
  guint n_pairs = 0;
  const DsNodePair *pairs = ds_effect_find_pairs (effect, id, &n_pairs);
  const DsNode *same = ds_dag_lookup (play->after, id);
  if (n_pairs == 0)
    return same ? g_strdup (same->form->name) : NULL;
  GString *out = g_string_new (NULL);
  for (guint i = 0; i < n_pairs; i++)
    g_string_append_printf (out, "%s%s", i > 0 ? ", " : "",
                            ds_dag_lookup (play->after, pairs[i].after)->form->name);
  return g_string_free (out, FALSE);
}

static gboolean
hide_step (Play *play, GError **error)
{
  DsPlay *self = &play->public;
  if (self->position == ds_trace_get_n_steps (self->trace)
      || get_hidden_step (self)->node == DS_NO_ID)
    return FAIL (self, error, "this page asks for a prediction, but no rewrite follows its stop");
  if (self->page->kind == DS_QUESTION_NODE)
    return TRUE;

  const DsStep *step = get_hidden_step (self);
  play->before = ds_trace_get_dag (self->trace, self->position);
  play->after = ds_trace_get_dag (self->trace, self->position + 1);
  g_autoptr (DsEffect) effect = ds_effect_new (play->before, step);
  const DsReplacement *replacement = ds_effect_find_replacement (effect, step->node);
  if (step->pass != DS_PASS_COMBINE)
    play->opcodes = list_opcodes (play, effect, step->node);
  if (replacement && replacement->to.leaf)
    play->result = ds_dag_leaf (play->after, replacement->to.leaf);
  else if (replacement)
    play->result =
        ds_node_value (ds_dag_lookup (play->after, replacement->to.id), replacement->to.result);
  return play->result.node || play->opcodes
         || FAIL (self, error,
                  "this page asks for a result, but '%s' does not replace the node that it visits",
                  step->rule);
}

static gboolean
is_prediction (const DsPage *page)
{
  return page->kind == DS_QUESTION_NODE || page->kind == DS_QUESTION_RESULT;
}

DsPlay *
ds_play_new (DsLesson *lesson, guint index, GCancellable *cancellable, GError **error)
{
  Play *play = g_atomic_rc_box_new0 (Play);
  g_autoptr (DsPlay) self = &play->public;
  self->lesson = ds_lesson_ref (lesson);
  self->page = lesson->pages->pdata[index];
  if (self->page->program
      && !(run_program (self, cancellable, error) && find_stop (self, error)
           && (!is_prediction (self->page) || hide_step (play, error))))
    return NULL;
  const DsPage *page = self->page;
  self->hides_steps =
      is_prediction (page)
      || (page->kind == DS_QUESTION_ASK && (page->hides_steps || page->stop == DS_STOP_BEFORE));
  return g_steal_pointer (&self);
}

static gboolean
is_right (const DsPlay *self, const char *answer)
{
  const Play *play = (const Play *) self;
  if (self->page->kind == DS_QUESTION_RESULT)
    return (play->opcodes && ds_answer_names (answer, play->opcodes))
           || (play->result.node && ds_answer_describes (answer, play->result, play->before));
  if (self->page->kind == DS_QUESTION_NODE)
    {
      g_autofree char *id = g_strdup_printf ("t%u", get_hidden_step (self)->node);
      return ds_answer_equal (answer, id) || ds_answer_equal (answer, id + 1);
    }
  for (guint i = 0; i < self->page->answers->len; i++)
    if (ds_answer_equal (answer, self->page->answers->pdata[i]))
      return TRUE;
  return FALSE;
}

static char *
explain (const DsPlay *self)
{
  const char *summary = is_prediction (self->page) ? get_hidden_step (self)->summary : NULL;
  return g_strdup (self->page->because ? self->page->because : summary ? summary : "");
}

static char *
give_hint (const DsPlay *self, const char *answer)
{
  const DsPage *page = self->page;
  for (guint i = 0; i < page->mistakes->len; i++)
    if (ds_answer_equal (answer, g_array_index (page->mistakes, DsMistake, i).answer))
      return g_strdup (g_array_index (page->mistakes, DsMistake, i).reply);
  const char *form = page->hint ? "" : "Read the question once more.";
  if (page->kind == DS_QUESTION_NODE)
    form = "Name one node, as in `t7`.";
  else if (((const Play *) self)->opcodes)
    form = "Opcodes alone will do; of two halves, name the low one first.";
  else if (page->kind == DS_QUESTION_RESULT)
    form = "Write each opcode before its operands, as in `xor (and t7, 12), t9`.";
  return g_strstrip (g_strconcat (page->hint ? page->hint : "", " ", form, NULL));
}

gboolean
ds_play_check (const DsPlay *self, const char *answer, char **explanation)
{
  gboolean right = is_right (self, answer);
  *explanation = right ? explain (self) : give_hint (self, answer);
  return right;
}

char *
ds_play_reveal (const DsPlay *self)
{
  const Play *play = (const Play *) self;
  const DsPage *page = self->page;
  g_autofree char *reason = explain (self);
  if (page->kind == DS_QUESTION_NONE)
    return g_steal_pointer (&reason);
  if (page->kind == DS_QUESTION_RULE)
    return g_strdup_printf ("```\n%s```\n%s", page->solution.text, reason);

  /* The teacher's spelling is the clearer, for as long as it is right. */
  g_autofree char *answer = NULL;
  if (is_right (self, page->answers->pdata[0]) || page->kind == DS_QUESTION_ASK)
    answer = g_strdup (page->answers->pdata[0]);
  else if (page->kind == DS_QUESTION_NODE)
    answer = g_strdup_printf ("t%u", get_hidden_step (self)->node);
  else
    answer =
        play->opcodes ? g_strdup (play->opcodes) : ds_answer_write (play->result, play->before);
  return g_strdup_printf ("The answer is `%s`. %s", answer, reason);
}
