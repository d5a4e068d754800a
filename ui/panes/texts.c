/* The texts beside the picture: the DAG, the open file, its source and the log. */
#include "ui/panes/panes.h"

#include "ui/widgets/code-view.h"

struct _DsTextsPane
{
  DsPane parent_instance;
  GtkStack *pages;
  GtkWidget *file_tab;
  GtkWidget *source_tab;
  GtkWidget *log_tab;
  GtkWidget *save;
  GtkLabel *caption;
  DsCodeView *file;
  DsCodeView *source;
  DsCodeView *log;
};

G_DEFINE_FINAL_TYPE (DsTextsPane, ds_texts_pane, DS_TYPE_PANE)

static void
on_edited (DsTextsPane *self)
{
  g_autofree char *text = ds_code_view_get_text (self->file);
  ds_view_model_edit (ds_pane_get_model (self), text, ds_code_view_get_line (self->file));
}

static void
on_line_chosen (DsTextsPane *self, guint line)
{
  ds_pane_do (self, "select-line", "u", line);
}

static char *
get_caption (const DsViewState *state, const char *page)
{
  if (g_str_equal (page, "source") && state->source.name && !state->source.text)
    return g_strdup_printf ("Cannot read %s", state->source.name);
  if (g_str_equal (page, "source"))
    return g_strdup (state->source.name);
  return g_strdup (g_str_equal (page, "file") && state->play ? state->file.path : NULL);
}

static void
update (DsPane *pane, const DsViewState *state, DsChanges changes)
{
  DsTextsPane *self = DS_TEXTS_PANE (pane);
  const char *page = ds_view_model_get_choice (ds_pane_get_model (self), "text-page");
  if (g_str_equal (page, "none"))
    return;
  gtk_widget_set_visible (self->file_tab, state->file.text != NULL);
  gtk_widget_set_visible (self->source_tab, state->source.name != NULL);
  gtk_widget_set_visible (
      self->log_tab, state->document && ds_document_get_kind (state->document) == DS_INPUT_LOG);
  gtk_widget_set_visible (self->save, state->file.modified);
  gtk_stack_set_visible_child_name (self->pages, page);
  g_autofree char *caption = get_caption (state, page);
  ds_label_show_text (self->caption, caption);

  if (g_str_equal (page, "file"))
    ds_code_view_show (self->file, &state->file);
  else if (g_str_equal (page, "source"))
    ds_code_view_show (self->source, &state->source);
  else if (g_str_equal (page, "log"))
    ds_code_view_show (self->log, &state->log);
}

void
ds_texts_pane_focus (DsTextsPane *self)
{
  gtk_widget_grab_focus (gtk_stack_get_visible_child (self->pages));
}

static void
ds_texts_pane_class_init (DsTextsPaneClass *class)
{
  ds_pane_class_set_up (class, "panes/texts.ui",
                        DS_CHANGED_TEXTS | DS_CHANGED_PAGES | DS_CHANGED_DOCUMENT, update);
  DS_BIND (class, DsTextsPane, pages);
  DS_BIND (class, DsTextsPane, file_tab);
  DS_BIND (class, DsTextsPane, source_tab);
  DS_BIND (class, DsTextsPane, log_tab);
  DS_BIND (class, DsTextsPane, save);
  DS_BIND (class, DsTextsPane, caption);
  DS_BIND (class, DsTextsPane, file);
  DS_BIND (class, DsTextsPane, source);
  DS_BIND (class, DsTextsPane, log);
  DS_BIND_CALLBACK (class, on_edited);
  DS_BIND_CALLBACK (class, on_line_chosen);
}

static void
ds_texts_pane_init (DsTextsPane *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  ds_code_view_set_up (self->file, "The open file", TRUE);
  ds_code_view_set_up (self->source, "Source", TRUE);
  ds_code_view_set_up (self->log, "The log", FALSE);
}
