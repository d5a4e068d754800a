#include "core/lesson/play.h"

#include "core/base/error.h"
#include "core/base/intern.h"
#include "core/combine/combiner.h"
#include "core/lesson/answer.h"
#include "core/lesson/program.h"
#include "core/explain/effect.h"

typedef struct
{
  DsPlay public;
  /* For a prediction: the DAGs around the hidden step, and what the step makes of its node. */
  DsDag *before;
  DsDag *after;
  DsValue result;
} Play;

#define FAIL(self, error, ...)                                                                     \
  ds_fail_at (error, (self)->lesson->name, (self)->page->line, __VA_ARGS__)

static void
clear_play (gpointer data)
{
  Play *self = data;
  g_clear_pointer (&self->before, ds_dag_free);
  g_clear_pointer (&self->after, ds_dag_free);
  g_clear_pointer (&self->public.trace, ds_trace_unref);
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
  const DsProgram *program = self->page->program;
  self->catalogue = ds_program_build_catalogue (self->lesson, self->page, error);
  g_autoptr (DsDag) dag =
      self->catalogue ? ds_program_build_dag (self->lesson, program, cancellable, error) : NULL;
  if (!dag)
    return FALSE;
  DsTraceInfo info = { .title = ds_intern (self->page->title),
                       .target = program->target,
                       .level = program->level };
  self->trace = ds_combine (dag, &info, self->catalogue, cancellable);
  self->limit = ds_trace_get_n_steps (self->trace);
  return !g_cancellable_set_error_if_cancelled (cancellable, error);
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
  for (guint i = 0; i < n_steps; i++)
    if (strcmp (ds_trace_get_step (self->trace, i)->rule, page->stop_combine) == 0)
      {
        self->position = i + (page->stop == DS_STOP_AFTER);
        return TRUE;
      }
  return FAIL (self, error, "this page stops at '%s', which never fires on its DAG",
               page->stop_combine);
}

static const DsStep *
get_hidden_step (const DsPlay *self)
{
  return ds_trace_get_step (self->trace, self->position);
}

static gboolean
hide_step (Play *play, GError **error)
{
  DsPlay *self = &play->public;
  if (self->position == self->limit || get_hidden_step (self)->node == DS_NO_ID)
    return FAIL (self, error, "this page asks for a prediction, but no rewrite follows its stop");
  self->limit = self->position;
  if (self->page->kind == DS_QUESTION_NODE)
    return TRUE;

  const DsStep *step = get_hidden_step (self);
  play->before = ds_trace_get_dag (self->trace, self->position);
  play->after = ds_trace_get_dag (self->trace, self->position + 1);
  g_autoptr (DsEffect) effect = ds_effect_new (play->before, step);
  const DsReplacement *replacement = ds_effect_find_replacement (effect, step->node);
  if (replacement && replacement->to.leaf)
    play->result = ds_dag_leaf (play->after, replacement->to.leaf);
  else if (replacement)
    play->result =
        ds_node_value (ds_dag_lookup (play->after, replacement->to.id), replacement->to.result);
  return play->result.node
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
  return g_steal_pointer (&self);
}

static gboolean
is_right (const DsPlay *self, const char *answer)
{
  const Play *play = (const Play *) self;
  if (self->page->kind == DS_QUESTION_RESULT)
    return ds_answer_describes (answer, play->result, play->before);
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
give_hint (const DsPage *page, const char *answer)
{
  for (guint i = 0; i < page->mistakes->len; i++)
    if (ds_answer_equal (answer, g_array_index (page->mistakes, DsMistake, i).answer))
      return g_strdup (g_array_index (page->mistakes, DsMistake, i).reply);
  const char *form = page->kind == DS_QUESTION_NODE ? "Name one node, as in `t7`."
                     : page->kind == DS_QUESTION_RESULT
                         ? "Write each opcode before its operands, as in `xor (and t7, 12), t9`."
                     : page->hint ? ""
                                  : "Read the question once more.";
  return g_strstrip (g_strconcat (page->hint ? page->hint : "", " ", form, NULL));
}

gboolean
ds_play_check (const DsPlay *self, const char *answer, char **explanation)
{
  gboolean right = is_right (self, answer);
  *explanation = right ? explain (self) : give_hint (self->page, answer);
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
  g_autofree char *answer =
      is_right (self, page->answers->pdata[0]) || page->kind == DS_QUESTION_ASK
          ? g_strdup (page->answers->pdata[0])
      : page->kind == DS_QUESTION_NODE ? g_strdup_printf ("t%u", get_hidden_step (self)->node)
                                       : ds_answer_write (play->result, play->before);
  return g_strdup_printf ("The answer is `%s`. %s", answer, reason);
}
