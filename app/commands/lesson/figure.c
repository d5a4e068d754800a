#include "app/commands/lesson/figure.h"

DsExportOptions
ds_figure_get_options (const DsPlay *play)
{
  return (DsExportOptions){
    .format = DS_FORMAT_SVG,
    .position = play->position,
    .beat = play->page->stop == DS_STOP_AFTER ? DS_BEAT_RESULT : DS_BEAT_PLAIN,
    .bare = TRUE,
    .whole = TRUE, /* The prose may name any node. */
  };
}

char *
ds_figure_describe (const DsPlay *play)
{
  const DsTraceInfo *info = ds_trace_get_info (play->trace);
  const char *target = play->page->program->target_name;
  const char *when =
      info->engine == DS_ENGINE_LLVM ? ds_pass_title (info->pass) : ds_level_name (info->level);
  /* That the run takes no step may be the answer. */
  if (play->position == 0 && play->page->stop == DS_STOP_END)
    return g_strdup_printf ("%s, %s", target, when);
  if (play->position == 0)
    return g_strdup_printf ("%s, %s: before the first step", target, when);
  return g_strdup_printf ("%s, %s: after step %u, %s", target, when, play->position,
                          ds_trace_get_step (play->trace, play->position - 1)->rule);
}

/* The IR is in the prose already, if the page has its own. */
char *
ds_figure_get_prose (const DsPlay *play)
{
  GString *out = g_string_new (play->page->prose->str);
  const DsListing *listing = play->timeline ? ds_timeline_get_listing (play->timeline) : NULL;
  if (!listing || play->hides_steps || g_strcmp0 (play->page->pane, "assembly") != 0)
    return g_string_free (out, FALSE);
  g_string_append (out, "\n~~~~~~\n");
  for (guint i = 0; i < listing->assembly->len; i++)
    {
      const DsAssemblyLine *line = &g_array_index (listing->assembly, DsAssemblyLine, i);
      g_autofree char *text = g_strdelimit (g_strstrip (g_strdup (line->text)), "\t", ' ');
      if (line->node != DS_NO_ID || line->late)
        g_string_append_printf (out, "%s\n", text);
    }
  return g_string_free (g_string_append (out, "~~~~~~\n"), FALSE);
}

/* The reason gets a paragraph of its own, as it often starts with a number or a node. */
char *
ds_figure_get_answer (const DsPlay *play)
{
  g_autofree char *answer = ds_play_reveal (play);
  GString *out = g_string_new (answer);
  if (play->page->kind != DS_QUESTION_RULE)
    g_string_replace (out, "`. ", "`.\n\n", 1);
  return g_string_free (out, FALSE);
}

const char *
ds_figure_label_question (DsQuestionKind kind)
{
  static const char *const labels[] = { NULL, "Question", "Predict the node", "Predict the result",
                                        "Exercise" };
  return labels[kind];
}
