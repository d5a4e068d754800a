/* dagscope export */
#include <stdio.h>

#include "app/command.h"
#include "app/input.h"
#include "core/base/error.h"
#include "core/draw/export.h"

/* A step's layout depends on those that soon follow it, and most runs end within these. */
#define STEPS_AHEAD 1000

typedef struct
{
  char *output;
  char *beat;
  char *style;
  gboolean pair;
  gboolean chains_only;
} Arguments;

static void
clear_arguments (Arguments *self)
{
  g_free (self->output);
  g_free (self->beat);
  g_free (self->style);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Arguments, clear_arguments)

/* Leaves @index alone if @text is NULL. */
static gboolean
parse_choice (const char *option, const char *text, const char *const names[3], guint *index,
              GError **error)
{
  if (!text)
    return TRUE;
  for (*index = 0; *index < 3; (*index)++)
    if (strcmp (text, names[*index]) == 0)
      return TRUE;
  return ds_fail_usage (error, "%s takes %s, %s or %s, not '%s'", option, names[0], names[1],
                        names[2], text);
}

static gboolean
read_options (const Arguments *arguments, DsStepChoice step, DsExportOptions *options,
              GError **error)
{
  static const char *const beats[] = { "match", "result", "plain" };
  static const char *const styles[] = { "light", "dark", "print" };
  gboolean all = step == DS_STEP_ALL;
  if (!arguments->output)
    return ds_fail_usage (error, "name the file to write with -o, such as -o step.svg");
  if (arguments->pair && (all || step == DS_STEP_UNSAID || arguments->beat))
    return ds_fail_usage (error,
                          "--pair shows both beats of one step: give --step N, and no --beat");
  if (options->focus && options->whole)
    return ds_fail_usage (error, "--focus and --whole exclude each other");
  options->extent = all ? DS_EXTENT_ALL : arguments->pair ? DS_EXTENT_PAIR : DS_EXTENT_STEP;
  return ds_format_from_path (arguments->output, &options->format, error)
         && parse_choice ("--beat", arguments->beat, beats, &options->beat, error)
         && parse_choice ("--style", arguments->style, styles, &options->style, error);
}

static void
warn (const char *problem, gpointer path)
{
  fprintf (stderr, "%s: %s\n", (const char *) path, problem);
}

int
ds_command_export (int argc, char **argv)
{
  g_auto (Arguments) arguments = { 0 };
  DsExportOptions options = DS_EXPORT_OPTIONS_INIT;
  const GOptionEntry entries[] = {
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, &arguments.output,
      "The file to write: .svg, .pdf, .png, .dot or .html", "OUT" },
    { "pair", 0, 0, G_OPTION_ARG_NONE, &arguments.pair, "Draw before and after side by side" },
    { "beat", 0, 0, G_OPTION_ARG_STRING, &arguments.beat,
      "What the step matched, what it made (the default), or no highlights", "match|result|plain" },
    { "style", 0, 0, G_OPTION_ARG_STRING, &arguments.style, "The colours", "light|dark|print" },
    { "chains-only", 0, 0, G_OPTION_ARG_NONE, &arguments.chains_only, "Dim all but the chains" },
    { "focus", 0, 0, G_OPTION_ARG_NONE, &options.focus,
      "Draw just the step's nodes and their neighbours" },
    { "whole", 0, 0, G_OPTION_ARG_NONE, &options.whole, "Draw every node, even of a large DAG" },
    { "bare", 0, 0, G_OPTION_ARG_NONE, &options.bare, "Leave out the caption and the legend" },
    G_OPTION_ENTRY_NULL,
  };
  g_autoptr (GError) error = NULL;
  g_autoptr (DsInput) input = ds_input_new ();
  input->step_help = "The step to draw; 0, the default, is the first DAG";
  input->takes_all_steps = TRUE;
  input->steps_ahead = STEPS_AHEAD;
  if (!ds_input_parse (input, "FILE", "Draw a step of one run. OUT's extension picks the format.",
                       entries, argc, argv, &error)
      || !read_options (&arguments, input->step_choice, &options, &error)
      || !ds_input_open (input, &error))
    return ds_command_fail (error);

  g_autoptr (DsTrace) trace =
      ds_input_get_only_trace (input, DS_DETAIL_FULL, &options.position, &error);
  g_autoptr (DsOverlay) overlay = ds_overlay_new ();
  ds_overlay_set_chains_only (overlay, arguments.chains_only);
  options.overlay = overlay;
  options.on_problem = warn;
  options.problem_data = arguments.output;
  if (!trace || !ds_export_to_file (trace, &options, arguments.output, NULL, &error))
    return ds_command_fail (error);
  return DS_EXIT_SUCCESS;
}
