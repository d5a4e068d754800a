/* dagscope [FILE]: opens the window. */
#include "app/command.h"
#include "app/input.h"
#include "config.h"
#include "core/base/error.h"
#include "ui/model/examples.h"
#include "ui/model/opener.h"
#include "ui/model/tutor.h"
#include "ui/window/window.h"

#define POLL_INTERVAL 10

typedef struct
{
  gboolean wants_example;
  char *lesson;
} Options;

/* Returns: (transfer full): the example's name, or NULL with @error set. */
static char *
find_example (const char *name, GError **error)
{
  g_autoptr (GKeyFile) examples = ds_examples_load ();
  if (!name)
    return g_key_file_get_start_group (examples);
  if (g_key_file_has_group (examples, name))
    return g_strdup (name);
  g_auto (GStrv) names = g_key_file_get_groups (examples, NULL);
  g_autofree char *list = g_strjoinv (", ", names);
  g_set_error (error, DS_ERROR, DS_ERROR_USAGE, "dagscope: there is no example '%s'; try %s", name,
               list);
  return NULL;
}

/* A mistake that shows at once belongs on the terminal, which also catches a misspelt command. */
static gboolean
check_file (const char *path, GError **error)
{
  if (g_str_equal (path, "-") || g_file_test (path, G_FILE_TEST_EXISTS))
    return TRUE;
  return ds_fail (error, "%s: there is no such file or command; try 'dagscope --help'", path);
}

static gboolean
open_input (DsModel *model, const DsInput *input, const Options *options, GError **error)
{
  const char *argument = input->arguments[0];
  if (options->lesson)
    {
      if (argument || options->wants_example)
        return ds_fail (error, "dagscope: --lesson takes no FILE and no --example");
      g_autoptr (DsLesson) lesson = ds_lesson_load (options->lesson, error);
      if (lesson)
        ds_tutor_open (model->tutor, options->lesson);
      return lesson != NULL;
    }
  if (options->wants_example)
    {
      g_autofree char *name = find_example (argument, error);
      if (name)
        ds_model_do (model, "open-example", "s", name);
      return name != NULL;
    }
  if (argument && !check_file (argument, error))
    return FALSE;
  if (argument)
    ds_opener_open (model->opener, argument, input->run, input->has_pass ? &input->pass : NULL);
  return TRUE;
}

static gboolean
run_window (DsModel *model, GError **error)
{
  /* Wayland finds the desktop file, and so the icon, by this name. */
  g_set_prgname (DS_APPLICATION_ID);
  g_set_application_name ("dagscope");
  if (!ds_ui_init ())
    {
      g_set_error (error, DS_ERROR, DS_ERROR_UNAVAILABLE,
                   "dagscope: there is no display for the window. 'dagscope --help' lists the "
                   "commands that need none.");
      return FALSE;
    }
  g_autoptr (GMainLoop) loop = g_main_loop_new (NULL, FALSE);
  gtk_window_present (GTK_WINDOW (ds_window_new (model)));
  g_signal_connect_swapped (model, "closed", G_CALLBACK (g_main_loop_quit), loop);
  g_main_loop_run (loop);
  g_signal_handlers_disconnect_by_data (model, loop);
  return TRUE;
}

typedef struct
{
  DsModel *model;
  DsPassId id;
  guint position;
} Destination;

static gboolean
go_when_open (gpointer data)
{
  const Destination *to = data;
  if (to->model->opener->loading)
    return G_SOURCE_CONTINUE;
  ds_session_show_block (to->model->session, to->id.block, (DsMoment){ to->id.pass, to->position },
                         DS_NO_ID);
  return G_SOURCE_REMOVE;
}

gboolean
ds_command_show_step (DsDocument *document, guint run, guint position, GError **error)
{
  g_autoptr (DsModel) model = ds_model_new (ds_document_get_options (document));
  Destination to = { model, ds_document_get_run (document, run).id, position };
  ds_opener_load (model->opener, ds_document_ref (document), DS_OPEN_FRESH);
  g_timeout_add (POLL_INTERVAL, go_when_open, &to);
  gboolean ok = run_window (model, error);
  g_source_remove_by_user_data (&to);
  ds_model_stop (model);
  return ok;
}

int
ds_command_window (int argc, char **argv)
{
  Options options = { 0 };
  const GOptionEntry entries[] = {
    { "example", 0, 0, G_OPTION_ARG_NONE, &options.wants_example,
      "Open the built-in example that the argument names, or the first" },
    { "lesson", 0, 0, G_OPTION_ARG_FILENAME, &options.lesson, "Open a lesson", "NAME|FILE" },
    G_OPTION_ENTRY_NULL,
  };
  g_autoptr (GError) error = NULL;
  g_autoptr (DsInput) input = ds_input_new ();
  gboolean ok = ds_input_parse (input, "[FILE]", "Open the window.", entries, argc, argv, &error);
  if (ok)
    {
      /* The input is read while the toolkit starts. */
      g_autoptr (DsModel) model = ds_model_new (&input->options);
      if (input->rule_files)
        ds_model_do (model, "watch-rules", "^aay", input->rule_files);
      ok = open_input (model, input, &options, &error) && run_window (model, &error);
      ds_model_stop (model);
    }
  g_free (options.lesson);
  return ok ? DS_EXIT_SUCCESS : ds_command_fail (error);
}
