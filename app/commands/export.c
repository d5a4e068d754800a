/* dagscope export */
#include <stdio.h>

#include "app/command.h"
#include "app/input.h"
#include "core/base/error.h"
#include "core/document/diff.h"
#include "core/draw/export.h"

/* The caption counts the steps of a run that ends within these, as most do. */
#define STEPS_AHEAD 1000

typedef struct
{
  char *output;
  char *beat;
  char *style;
  char *direction;
  char *against;
  gboolean pair;
  gboolean chains_only;
} Arguments;

static void
clear_arguments (Arguments *self)
{
  g_free (self->output);
  g_free (self->beat);
  g_free (self->style);
  g_free (self->direction);
  g_free (self->against);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Arguments, clear_arguments)

/* Leaves @index alone if @text is NULL. */
static gboolean
parse_choice (const char *option, const char *text, const char *const *names, guint *index,
              GError **error)
{
  if (!text)
    return TRUE;
  for (*index = 0; names[*index]; (*index)++)
    if (strcmp (text, names[*index]) == 0)
      return TRUE;
  g_autoptr (GString) cause = g_string_new (option);
  for (guint i = 0; names[i]; i++)
    g_string_append_printf (cause, "%s %s",
                            i == 0         ? " takes"
                            : names[i + 1] ? ","
                                           : " or",
                            names[i]);
  g_string_append_printf (cause, ", not '%s'", text);
  return ds_fail_usage (error, "%s", cause->str);
}

static gboolean
read_options (const Arguments *arguments, DsStepChoice step, DsExportOptions *options,
              GError **error)
{
  static const char *const beats[] = { "match", "result", "plain", NULL };
  static const char *const styles[] = { "light", "dark", "print", NULL };
  static const char *const directions[] = { "down", "right", NULL };
  gboolean all = step == DS_STEP_ALL;
  if (!arguments->output)
    return ds_fail_usage (error, "name the file to write with -o, such as -o step.svg");
  if (arguments->against && (arguments->pair || step != DS_STEP_UNSAID))
    return ds_fail_usage (error, "--against finds the step by itself: drop --step and --pair");
  if (arguments->pair && (step == DS_STEP_UNSAID || arguments->beat))
    return ds_fail_usage (error, "--pair shows both beats of a step: give --step N, and no --beat");
  if (options->focus && options->whole)
    return ds_fail_usage (error, "--focus and --whole exclude each other");
  if (all)
    options->extent = arguments->pair ? DS_EXTENT_ALL_PAIRS : DS_EXTENT_ALL;
  else
    options->extent = arguments->pair ? DS_EXTENT_PAIR : DS_EXTENT_STEP;
  if (!ds_format_from_path (arguments->output, &options->format, error))
    return FALSE;
  if (options->slide && (options->format == DS_FORMAT_DOT || options->format == DS_FORMAT_HTML))
    return ds_fail_usage (error, "a slide is written as .svg, .pdf or .png");
  return parse_choice ("--beat", arguments->beat, beats, &options->beat, error)
         && parse_choice ("--style", arguments->style, styles, &options->style, error)
         && parse_choice ("--direction", arguments->direction, directions, &options->direction,
                          error);
}

static void
warn (const char *problem, gpointer path)
{
  fprintf (stderr, "%s: %s\n", (const char *) path, problem);
}

static gboolean
is_chosen (const DsInput *input, guint block)
{
  for (guint i = 0; i < input->passes->len; i++)
    if (g_array_index (input->passes, DsPassId, i).block == block)
      return TRUE;
  return FALSE;
}

static gboolean
export_parting (DsInput *input, const Arguments *arguments, const DsExportOptions *options,
                GError **error)
{
  if (input->has_pass)
    return ds_fail_usage (error, "--against compares all passes, so drop --pass");
  g_autoptr (DsDocument) other = ds_input_open_other (input, arguments->against, error);
  if (!other)
    return FALSE;
  const char *names[] = { ds_document_get_name (input->document), ds_document_get_name (other) };
  g_autoptr (DsDiff) diff = ds_diff_new (input->document, other);
  for (guint pair = 0; pair < ds_diff_get_n_pairs (diff); pair++)
    {
      if (!is_chosen (input, ds_diff_get_block (diff, pair, 0)))
        continue;
      g_autoptr (DsBlockDiff) block = ds_diff_compare (diff, pair, NULL);
      if (block->error)
        return ds_fail (error, "%s", block->error->message);
      if (block->alignment && ds_block_diff_differs (block))
        return ds_export_parting_to_file (block->alignment, names, options, arguments->output, NULL,
                                          error);
    }
  return ds_fail (error, "%s and %s do not part in any %sblock that both have", names[0], names[1],
                  input->run ? "chosen " : "");
}

static gboolean
export_steps (DsInput *input, const Arguments *arguments, DsExportOptions *options, GError **error)
{
  g_autoptr (DsTrace) trace =
      ds_input_get_only_trace (input, DS_DETAIL_FULL, &options->position, error);
  return trace && ds_export_to_file (trace, options, arguments->output, NULL, error);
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
    { "against", 0, 0, G_OPTION_ARG_FILENAME, &arguments.against,
      "Draw where FILE and OTHER first part", "OTHER" },
    { "beat", 0, 0, G_OPTION_ARG_STRING, &arguments.beat,
      "What the step matched, what it made (the default), or no highlights", "match|result|plain" },
    { "style", 0, 0, G_OPTION_ARG_STRING, &arguments.style, "The colours", "light|dark|print" },
    { "chains-only", 0, 0, G_OPTION_ARG_NONE, &arguments.chains_only, "Dim all but the chains" },
    { "focus", 0, 0, G_OPTION_ARG_NONE, &options.focus,
      "Draw just the step's nodes and their neighbours" },
    { "whole", 0, 0, G_OPTION_ARG_NONE, &options.whole, "Draw every node, with nothing folded" },
    { "direction", 0, 0, G_OPTION_ARG_STRING, &arguments.direction, "The way in which values flow",
      "down|right" },
    { "slide", 0, 0, G_OPTION_ARG_NONE, &options.slide,
      "Draw a 16:9 page that can be read from afar" },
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

  g_autoptr (DsOverlay) overlay = ds_overlay_new ();
  ds_overlay_set_chains_only (overlay, arguments.chains_only);
  g_autofree char *source = ds_document_get_source (input->document);
  options.source = source;
  options.source_name = ds_document_get_name (input->document);
  options.overlay = overlay;
  options.on_problem = warn;
  options.problem_data = arguments.output;
  if (!(arguments.against ? export_parting (input, &arguments, &options, &error)
                          : export_steps (input, &arguments, &options, &error)))
    return ds_command_fail (error);
  return DS_EXIT_SUCCESS;
}
