/* Starts a lesson's page at its top, and puts the keys where the student needs them next. */
#include "ui/model/tutor.h"
#include "ui/widgets/pane.h"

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
  g_signal_connect (self, "map", G_CALLBACK (on_turn), NULL);
}
