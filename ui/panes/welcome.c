/* What the window shows with nothing open: the ways in, the examples and the lessons. */
#include "ui/panes/panes.h"

#include "ui/model/examples.h"

struct _DsWelcomePane
{
  DsPane parent_instance;
  GtkListBox *examples;
  GtkListBox *lessons;
};

G_DEFINE_FINAL_TYPE (DsWelcomePane, ds_welcome_pane, DS_TYPE_PANE)

static void
add_row (GtkListBox *list, const char *title, const char *subtitle, const char *action,
         const char *name)
{
  g_autofree char *escaped = subtitle ? g_markup_escape_text (subtitle, -1) : NULL;
  GtkWidget *row = g_object_new (ADW_TYPE_ACTION_ROW, "use-markup", FALSE, "title", title,
                                 "subtitle", escaped, "activatable", TRUE, "action-target",
                                 g_variant_new_string (name), "action-name", action, NULL);
  adw_action_row_add_suffix (ADW_ACTION_ROW (row),
                             gtk_image_new_from_icon_name ("go-next-symbolic"));
  gtk_list_box_append (list, row);
}

static void
add_examples (DsWelcomePane *self)
{
  g_autoptr (GKeyFile) examples = ds_examples_load ();
  g_auto (GStrv) names = g_key_file_get_groups (examples, NULL);
  for (GStrv name = names; *name; name++)
    {
      g_autofree char *title = g_key_file_get_string (examples, *name, "title", NULL);
      g_autofree char *summary = g_key_file_get_string (examples, *name, "summary", NULL);
      add_row (self->examples, title, summary, "dag.open-example", *name);
    }
}

static void
add_lessons (DsWelcomePane *self)
{
  g_auto (GStrv) names = ds_lesson_list ();
  for (guint i = 0; names[i]; i++)
    {
      g_autoptr (DsLesson) lesson = ds_lesson_load (names[i], NULL);
      g_autofree char *title = g_strdup_printf ("%u. %s", i + 1, lesson ? lesson->title : names[i]);
      add_row (self->lessons, title, NULL, "dag.open-lesson", names[i]);
    }
}

static void
update (DsPane *pane, const DsViewState *state, DsChanges changes)
{
  DsWelcomePane *self = DS_WELCOME_PANE (pane);
  if (gtk_list_box_get_row_at_index (self->examples, 0))
    return;
  add_examples (self);
  add_lessons (self);
}

static void
ds_welcome_pane_class_init (DsWelcomePaneClass *class)
{
  ds_pane_class_set_up (class, "panes/welcome.ui", DS_CHANGED_DOCUMENT, update);
  DS_BIND (class, DsWelcomePane, examples);
  DS_BIND (class, DsWelcomePane, lessons);
}

static void
ds_welcome_pane_init (DsWelcomePane *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
