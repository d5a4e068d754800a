#include "core/explain/breakpoint.h"

#include "core/base/error.h"
#include "core/base/intern.h"

#define RULE_PREFIX "rule:"
#define OPCODE_PREFIX "opcode:"

static DsBreakpoint
read_breakpoint (const char *text)
{
  guint64 id = 0;
  if (g_str_has_prefix (text, RULE_PREFIX))
    return (DsBreakpoint){ DS_BREAK_RULE, ds_intern (text + strlen (RULE_PREFIX)) };
  if (g_str_has_prefix (text, OPCODE_PREFIX))
    return (DsBreakpoint){ DS_BREAK_OPCODE, ds_intern (text + strlen (OPCODE_PREFIX)) };
  if (text[0] == 't' && g_ascii_string_to_unsigned (text + 1, 10, 0, DS_MAX_ID, &id, NULL))
    return (DsBreakpoint){ DS_BREAK_NODE, .node = id };
  if (ds_effect_kind_from_name (text))
    return (DsBreakpoint){ DS_BREAK_EFFECT, .effects = ds_effect_kind_from_name (text) };
  gboolean is_opcode = ds_opcode_from_name (text) != DS_OP_UNKNOWN || strstr (text, "ISD::");
  return (DsBreakpoint){ is_opcode ? DS_BREAK_OPCODE : DS_BREAK_RULE, ds_intern (text) };
}

gboolean
ds_breakpoint_parse (const char *text, DsBreakpoint *breakpoint, GError **error)
{
  g_autofree char *word = g_strstrip (g_strdup (text));
  *breakpoint = read_breakpoint (word);
  if (!breakpoint->name || (*breakpoint->name && !strpbrk (breakpoint->name, " \t\n")))
    return TRUE;
  return ds_fail (
      error,
      "a breakpoint is one word: a rule, a function of LLVM's, an opcode, a node such as t12, or "
      "folded-load, merged-stores or moved-chain");
}

char *
ds_breakpoint_to_string (const DsBreakpoint *self)
{
  if (self->kind == DS_BREAK_NODE)
    return g_strdup_printf ("t%u", self->node);
  if (self->kind == DS_BREAK_EFFECT)
    return g_strdup (ds_effect_kind_name (self->effects));
  DsBreakpoint bare = read_breakpoint (self->name);
  if (bare.kind == self->kind && bare.name == self->name)
    return g_strdup (self->name);
  return g_strconcat (self->kind == DS_BREAK_RULE ? RULE_PREFIX : OPCODE_PREFIX, self->name, NULL);
}

static gboolean
touches_opcode (const DsDag *before, const DsStep *step, const char *name)
{
  const DsDelta *delta = step->delta;
  for (const DsChange *change = delta->changes; change < delta->changes + delta->n_changes;
       change++)
    if ((!change->before || !change->after)
        && strcmp ((change->before ? change->before : change->after)->form->name, name) == 0)
      return TRUE;
  const DsNode *visited = ds_dag_lookup (before, step->node);
  return visited && strcmp (visited->form->name, name) == 0;
}

/* "Class::name" is known by "name" too. */
static gboolean
is_function (const char *function, const char *name)
{
  return function && g_str_has_suffix (function, name)
         && (strlen (function) == strlen (name)
             || function[strlen (function) - strlen (name) - 1] == ':');
}

static gboolean
is_in_function (const DsStep *step, const char *name)
{
  for (guint i = 0; step->origin && i < step->origin->n_calls; i++)
    if (is_function (step->origin->calls[i].function, name))
      return TRUE;
  return is_function (step->llvm, name);
}

gboolean
ds_breakpoint_hits (const DsBreakpoint *self, const DsDag *before, const DsStep *step)
{
  if (self->kind == DS_BREAK_RULE)
    return g_strcmp0 (step->rule, self->name) == 0 || g_strcmp0 (step->looks_like, self->name) == 0
           || is_in_function (step, self->name);
  if (self->kind == DS_BREAK_OPCODE)
    return touches_opcode (before, step, self->name);
  if (self->kind == DS_BREAK_NODE)
    return step->node == self->node || ds_delta_find (step->delta, self->node);
  g_autoptr (DsEffect) effect = ds_effect_new (before, step);
  return (effect->kinds & self->effects) != 0;
}

gboolean
ds_trace_continue (const DsTrace *trace, const DsBreakpoint *breakpoints, guint n_breakpoints,
                   guint from, gboolean forwards, guint *position)
{
  guint end = forwards ? ds_trace_get_n_steps (trace) : 0;
  g_autoptr (DsDag) dag = ds_trace_get_dag (trace, 0);
  guint dag_position = 0;
  for (*position = from; *position != end;)
    {
      *position = forwards ? *position + 1 : *position - 1;
      if (*position == 0)
        break;
      ds_trace_seek (trace, dag, dag_position, *position - 1);
      dag_position = *position - 1;
      for (guint i = 0; i < n_breakpoints; i++)
        if (ds_breakpoint_hits (&breakpoints[i], dag, ds_trace_get_step (trace, dag_position)))
          return TRUE;
    }
  return FALSE;
}
