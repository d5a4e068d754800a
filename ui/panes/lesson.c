/* Keeps a lesson's question and its marking in view, and puts the keys where they are needed. */
#include "ui/model/tutor.h"
#include "ui/widgets/pane.h"

/* In pixels. The prose above gets the rest. */
#define MAX_TASK_HEIGHT 430

/* A scrolled window does not ask its child how high it is at its real width. */
static gboolean
fit_task (gpointer pane)
{
  int height = 0;
  GtkWidget *box = ds_widget_find (pane, "task_box");
  int width = gtk_widget_get_width (pane);
  if (box && width > 0)
    {
      gtk_widget_measure (box, GTK_ORIENTATION_VERTICAL, width, &height, NULL, NULL, NULL);
      gtk_scrolled_window_set_min_content_height (ds_widget_find (pane, "task"),
                                                  MIN (height, MAX_TASK_HEIGHT));
    }
  return G_SOURCE_REMOVE;
}

static void
on_task_changed (DsPane *self)
{
  g_idle_add_full (G_PRIORITY_HIGH_IDLE, fit_task, g_object_ref (self), g_object_unref);
}

static gboolean
move_focus (gpointer data)
{
  DsPane *self = data;
  g_autoptr (DsModel) model = NULL;
  g_object_get (self, "model", &model, NULL);
  GtkRoot *root = gtk_widget_get_root (GTK_WIDGET (self));
  if (!root)
    return G_SOURCE_REMOVE;
  const DsTutor *tutor = model->tutor;
  gboolean is_exercise = tutor->play && tutor->play->page->kind == DS_QUESTION_RULE;
  GtkWidget *editor = ds_widget_find (root, "file");
  gtk_text_view_set_wrap_mode (ds_widget_find (editor, "view"),
                               is_exercise ? GTK_WRAP_WORD_CHAR : GTK_WRAP_NONE);
  if (is_exercise)
    gtk_widget_grab_focus (editor);
  else if (tutor->play)
    gtk_widget_grab_focus (ds_widget_find (self, tutor->prompt ? "answer" : "next"));
  return G_SOURCE_REMOVE;
}

/* The widgets are shown a moment later. */
static void
on_turn (DsPane *self)
{
  g_idle_add_full (G_PRIORITY_DEFAULT_IDLE, move_focus, g_object_ref (self), g_object_unref);
}

static void
go_to_top (GtkAdjustment *scroll)
{
  gtk_adjustment_set_value (scroll, 0);
}

void
ds_lesson_pane_set_up (DsPane *self, DsModel *model)
{
  GtkAdjustment *scroll = gtk_scrolled_window_get_vadjustment (ds_widget_find (self, "page"));
  g_signal_connect_object (model->tutor, "notify::play", G_CALLBACK (go_to_top), scroll,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (model->tutor, "notify::play", G_CALLBACK (on_turn), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (model->tutor, "notify::prompt", G_CALLBACK (on_turn), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (model->tutor, "notify", G_CALLBACK (on_task_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (gtk_scrolled_window_get_vadjustment (ds_widget_find (self, "task")),
                           "changed", G_CALLBACK (on_task_changed), self, G_CONNECT_SWAPPED);
  g_signal_connect (self, "map", G_CALLBACK (on_turn), NULL);
}
