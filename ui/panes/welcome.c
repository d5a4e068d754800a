/* What the window shows with nothing open: the examples and the lessons. */
#include "core/lesson/lesson.h"
#include "ui/model/examples.h"
#include "ui/widgets/pane.h"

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
add_examples (GtkListBox *list)
{
  g_autoptr (GKeyFile) examples = ds_examples_load ();
  g_auto (GStrv) names = g_key_file_get_groups (examples, NULL);
  for (GStrv name = names; *name; name++)
    {
      g_autofree char *title = g_key_file_get_string (examples, *name, "title", NULL);
      g_autofree char *summary = g_key_file_get_string (examples, *name, "summary", NULL);
      add_row (list, title, summary, "dag.open-example", *name);
    }
}

static void
add_lessons (GtkListBox *list)
{
  g_auto (GStrv) names = ds_lesson_list ();
  for (guint i = 0; names[i]; i++)
    {
      g_autoptr (DsLesson) lesson = ds_lesson_load (names[i], NULL);
      g_autofree char *title = g_strdup_printf ("%u. %s", i + 1, lesson ? lesson->title : names[i]);
      add_row (list, title, NULL, "dag.open-lesson", names[i]);
    }
}

static void
fill (DsPane *self)
{
  g_signal_handlers_disconnect_by_func (self, fill, NULL);
  add_examples (ds_widget_find (self, "examples"));
  add_lessons (ds_widget_find (self, "lessons"));
}

void
ds_welcome_pane_set_up (DsPane *self, DsModel *model)
{
  g_signal_connect (self, "map", G_CALLBACK (fill), NULL);
}
