/* A lesson's page: its prose, its question and the marking. */
#include "ui/panes/panes.h"

#include "core/lesson/prose.h"

struct _DsLessonPane
{
  DsPane parent_instance;
  GtkAdjustment *scroll;
  GtkLabel *lesson;
  GtkLabel *title;
  GtkLabel *prose;
  GtkWidget *question_card;
  GtkLabel *question;
  GtkWidget *answer_row;
  GtkEntry *answer;
  GtkWidget *reveal;
  GtkWidget *feedback_card;
  GtkLabel *marking;
  GtkLabel *feedback;
  GtkLabel *counter;
};

G_DEFINE_FINAL_TYPE (DsLessonPane, ds_lesson_pane, DS_TYPE_PANE)

/* The renderer escapes all that is not its own markup. */
static void
show_prose (GtkLabel *label, const char *prose)
{
  g_autofree char *markup = ds_prose_render (prose ? prose : "", DS_PROSE_PANGO);
  gtk_label_set_markup (label, g_strchomp (markup));
  gtk_widget_set_visible (GTK_WIDGET (label), *markup != '\0');
}

static void
check_answer (DsLessonPane *self)
{
  ds_pane_do (self, "answer", "s", gtk_editable_get_text (GTK_EDITABLE (self->answer)));
}

static void
show_page (DsLessonPane *self, const DsViewState *state)
{
  const DsPage *page = state->play->page;
  g_autofree char *counter =
      g_strdup_printf ("%u of %u", state->page + 1, state->play->lesson->pages->len);
  gtk_label_set_text (self->counter, counter);
  ds_label_show_text (self->lesson, state->play->lesson->title);
  ds_label_show_text (self->title, page->title);
  show_prose (self->prose, page->prose->str);
  show_prose (self->question, page->question);
  gtk_widget_set_visible (self->question_card, page->kind != DS_QUESTION_NONE);
  gtk_editable_set_text (GTK_EDITABLE (self->answer), "");
  gtk_entry_set_placeholder_text (self->answer, page->kind == DS_QUESTION_NODE
                                                    ? "Click a node, or type its id"
                                                    : "Your answer");
  gtk_adjustment_set_value (self->scroll, 0);
}

static void
show_marking (DsLessonPane *self, const DsViewState *state)
{
  static const char *const words[] = { NULL, "Not yet", "Right", "The answer" };
  static const char *const styles[] = { NULL, "fact-warning", "fact-success", "fact-text" };
  gboolean is_open = state->marking <= DS_MARKING_WRONG;
  gtk_widget_set_visible (self->answer_row, is_open && state->play->page->kind != DS_QUESTION_RULE);
  gtk_widget_set_visible (self->reveal, is_open);
  gtk_widget_set_visible (self->feedback_card, state->marking != DS_MARKING_NONE);
  ds_widget_set_style (self->feedback_card, styles[state->marking]);
  ds_label_show_text (self->marking, words[state->marking]);
  show_prose (self->feedback, state->feedback);
}

/* The marking comes last on the page, and its height is known only once it is laid out. */
static void
on_scroll_changed (DsLessonPane *self)
{
  if (gtk_widget_get_visible (self->feedback_card))
    gtk_adjustment_set_value (self->scroll, gtk_adjustment_get_upper (self->scroll));
}

static void
update (DsPane *pane, const DsViewState *state, DsChanges changes)
{
  DsLessonPane *self = DS_LESSON_PANE (pane);
  if (!state->play)
    return;
  if (changes & DS_CHANGED_LESSON && state->marking == DS_MARKING_NONE)
    show_page (self, state);
  if (changes & DS_CHANGED_LESSON)
    show_marking (self, state);
  if (changes & DS_CHANGED_SELECTION && state->selected != DS_NO_ID
      && state->play->page->kind == DS_QUESTION_NODE)
    {
      g_autofree char *name = g_strdup_printf ("t%u", state->selected);
      gtk_editable_set_text (GTK_EDITABLE (self->answer), name);
    }
}

static void
ds_lesson_pane_class_init (DsLessonPaneClass *class)
{
  ds_pane_class_set_up (class, "panes/lesson.ui", DS_CHANGED_LESSON | DS_CHANGED_SELECTION, update);
  DS_BIND (class, DsLessonPane, scroll);
  DS_BIND (class, DsLessonPane, lesson);
  DS_BIND (class, DsLessonPane, title);
  DS_BIND (class, DsLessonPane, prose);
  DS_BIND (class, DsLessonPane, question_card);
  DS_BIND (class, DsLessonPane, question);
  DS_BIND (class, DsLessonPane, answer_row);
  DS_BIND (class, DsLessonPane, answer);
  DS_BIND (class, DsLessonPane, reveal);
  DS_BIND (class, DsLessonPane, feedback_card);
  DS_BIND (class, DsLessonPane, marking);
  DS_BIND (class, DsLessonPane, feedback);
  DS_BIND (class, DsLessonPane, counter);
  DS_BIND_CALLBACK (class, check_answer);
  DS_BIND_CALLBACK (class, on_scroll_changed);
}

static void
ds_lesson_pane_init (DsLessonPane *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
