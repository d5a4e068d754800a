#include "core/read/llvm/origin.h"

#include "core/base/intern.h"

#define MAX_NAMES_SHOWN 6

static gboolean
is_plumbing (const char *function)
{
  static const char *const names[] = { "Run",
                                       "combine",
                                       "visit",
                                       "CombineTo",
                                       "CommitTargetLoweringOpt",
                                       "DAGTypeLegalizer::run",
                                       "VectorLegalizer::Run",
                                       "function_ref",
                                       NULL };
  static const char *const starts[] = {
    "SelectionDAG::get",
    "SelectionDAG::Replace",
    "SelectionDAG::Update",
    "SelectionDAG::Remove",
    "SelectionDAG::Delete",
    "SelectionDAG::Morph",
    "SelectionDAG::SelectNodeTo",
    "SelectionDAG::Insert",
    "SelectionDAG::Add",
    "SelectionDAG::Find",
    "SelectionDAG::Combine",
    "SelectionDAG::Legalize",
    "SelectionDAG::doesNodeExist",
    "TargetLowering::DAGCombinerInfo::",
    "DAGTypeLegalizer::Replace",
    "DAGTypeLegalizer::AnalyzeNew",
    "SelectionDAGLegalize::Replace",
    "SelectionDAGISel::Replace",
    "SelectionDAGISel::MorphNode",
    "SelectionDAGISel::UpdateChains",
  };
  for (guint i = 0; i < G_N_ELEMENTS (starts); i++)
    if (g_str_has_prefix (function, starts[i]))
      return TRUE;
  return g_strv_contains (names, function);
}

/* A function that calls itself is named once. */
const DsCallStack *
ds_origin_intern (GArray *calls)
{
  DsCall *all = (DsCall *) (gpointer) calls->data;
  guint n_kept = 0;
  for (guint i = 0; i < calls->len; i++)
    {
      gboolean is_new = !is_plumbing (all[i].function);
      for (guint k = 0; k < n_kept && is_new; k++)
        is_new = strcmp (all[k].function, all[i].function) != 0;
      if (is_new)
        all[n_kept++] = all[i];
    }
  return ds_call_stack_intern (all, n_kept);
}

void
ds_origin_append (GString *out, const char *prefix, const DsCallStack *origin)
{
  for (guint i = 0; origin && i < MIN (origin->n_calls, MAX_NAMES_SHOWN); i++)
    g_string_append_printf (out, "%s%s", i == 0 ? prefix : " < ", origin->calls[i].function);
}

const char *
ds_origin_blame_loop (const DsTrace *trace, const DsEnd *end)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new ();
  for (guint i = 0; i < end->length && names->len < MAX_NAMES_SHOWN; i++)
    {
      const DsCallStack *origin = ds_trace_get_step (trace, end->first_step + i)->origin;
      if (origin && !g_ptr_array_find (names, origin->calls[0].function, NULL))
        g_ptr_array_add (names, (gpointer) origin->calls[0].function);
    }
  g_autoptr (GString) text = g_string_new (end->message);
  for (guint i = 0; i < names->len; i++)
    g_string_append_printf (text, "%s%s%s",
                            i == 0               ? " LLVM was stopped; it loops in "
                            : i + 1 < names->len ? ", "
                                                 : " and ",
                            (const char *) names->pdata[i], i + 1 == names->len ? "." : "");
  return ds_intern (text->str);
}
