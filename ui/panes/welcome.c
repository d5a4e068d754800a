/* What the window shows with nothing open: the examples and the lessons. */
#include "ui/model/examples.h"
#include "ui/model/tutor.h"
#include "ui/widgets/pane.h"

static AdwActionRow *
add_row (GtkListBox *list, const char *title, const char *subtitle, const char *action,
         const char *name)
{
  g_autofree char *escaped = subtitle ? g_markup_escape_text (subtitle, -1) : NULL;
  GtkWidget *row = g_object_new (ADW_TYPE_ACTION_ROW, "use-markup", FALSE, "title", title,
                                 "subtitle", escaped, "activatable", TRUE, "action-target",
                                 g_variant_new_string (name), "action-name", action, NULL);
  gtk_list_box_append (list, row);
  return ADW_ACTION_ROW (row);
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
      adw_action_row_add_suffix (add_row (list, title, summary, "dag.open-example", *name),
                                 gtk_image_new_from_icon_name ("go-next-symbolic"));
    }
}

static GtkWidget *
new_progress (const DsWorkbook *workbook, const DsLesson *lesson)
{
  if (!workbook || !ds_workbook_has_lesson (workbook, lesson->title))
    return gtk_image_new_from_icon_name ("go-next-symbolic");
  guint n_questions = 0;
  guint n_answered = 0;
  for (guint i = 0; i < lesson->pages->len; i++)
    if (((const DsPage *) lesson->pages->pdata[i])->kind != DS_QUESTION_NONE)
      {
        n_questions++;
        n_answered += ds_workbook_get_answer (workbook, lesson->title, i)
                      || ds_workbook_is_revealed (workbook, lesson->title, i);
      }
  g_autofree char *text = g_strdup_printf ("%u of %u answered", n_answered, n_questions);
  GtkWidget *label = gtk_label_new (text);
  gtk_widget_add_css_class (label, n_answered == n_questions ? "success" : "dim-label");
  gtk_widget_add_css_class (label, "small-text");
  return label;
}

static void
list_lessons (DsPane *self)
{
  GtkListBox *list = ds_widget_find (self, "lessons");
  for (GtkListBoxRow *row; (row = gtk_list_box_get_row_at_index (list, 0));)
    gtk_list_box_remove (list, GTK_WIDGET (row));
  g_autoptr (DsWorkbook) workbook = ds_tutor_load_progress (NULL);
  g_auto (GStrv) names = ds_lesson_list ();
  for (guint i = 0; names[i]; i++)
    {
      g_autoptr (DsLesson) lesson = ds_lesson_load (names[i], NULL);
      g_autofree char *title = g_strdup_printf ("%u. %s", i + 1, lesson->title);
      adw_action_row_add_suffix (add_row (list, title, NULL, "dag.open-lesson", names[i]),
                                 new_progress (workbook, lesson));
    }
}

static void
fill (DsPane *self)
{
  g_signal_handlers_disconnect_by_func (self, fill, NULL);
  add_examples (ds_widget_find (self, "examples"));
}

void
ds_welcome_pane_set_up (DsPane *self, DsModel *model)
{
  g_signal_connect (self, "map", G_CALLBACK (fill), NULL);
  g_signal_connect (self, "map", G_CALLBACK (list_lessons), NULL);
}
