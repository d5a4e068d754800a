/* dagscope export */
#include <stdio.h>

#include "app/command.h"
#include "app/input.h"
#include "core/base/error.h"
#include "core/draw/export.h"

typedef struct
{
  char *output;
  char *step;
  char *beat;
  char *style;
  gboolean pair;
  gboolean chains_only;
} Arguments;

static void
clear_arguments (Arguments *self)
{
  g_free (self->output);
  g_free (self->step);
  g_free (self->beat);
  g_free (self->style);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Arguments, clear_arguments)

static gboolean
refuse (GError **error, const char *cause)
{
  g_set_error (error, DS_ERROR, DS_ERROR_USAGE, "%s: %s", g_get_prgname (), cause);
  return FALSE;
}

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
  g_autofree char *cause = g_strdup_printf ("%s takes %s, %s or %s, not '%s'", option, names[0],
                                            names[1], names[2], text);
  return refuse (error, cause);
}

static gboolean
read_options (const Arguments *arguments, DsExportOptions *options, GError **error)
{
  static const char *const beats[] = { "match", "result", "plain" };
  static const char *const styles[] = { "light", "dark", "print" };
  gboolean all = g_strcmp0 (arguments->step, "all") == 0;
  if (!arguments->output)
    return refuse (error, "name the file to write with -o, such as -o step.svg");
  if (arguments->pair && (all || !arguments->step || arguments->beat))
    return refuse (error, "--pair shows both beats of one step: give --step N, and no --beat");
  if (options->focus && options->whole)
    return refuse (error, "--focus and --whole exclude each other");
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
    { "step", 0, 0, G_OPTION_ARG_STRING, &arguments.step,
      "The step to draw; 0, the default, is the first DAG", "N|last|all" },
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
  if (!ds_input_parse (input, "FILE", "Draw a step of one run. OUT's extension picks the format.",
                       entries, argc, argv, &error)
      || !read_options (&arguments, &options, &error) || !ds_input_open (input, &error))
    return ds_command_fail (error);

  g_autoptr (DsTrace) trace = ds_input_get_only_trace (input, DS_DETAIL_FULL, &error);
  g_autoptr (DsOverlay) overlay = ds_overlay_new ();
  ds_overlay_set_chains_only (overlay, arguments.chains_only);
  options.overlay = overlay;
  options.on_problem = warn;
  options.problem_data = arguments.output;
  if (!trace
      || (options.extent != DS_EXTENT_ALL
          && !ds_input_parse_step (arguments.step, trace, &options.position, &error))
      || !ds_export_to_file (trace, &options, arguments.output, NULL, &error))
    return ds_command_fail (error);
  return DS_EXIT_SUCCESS;
}
