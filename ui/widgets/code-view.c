#include "ui/widgets/code-view.h"

#include <gtksourceview/gtksource.h>

#include "ui/widgets/pane.h"

struct _DsCodeView
{
  GtkBox parent_instance;
  GtkTextView *view;
  GtkTextBuffer *buffer;
  GtkButton *complaint;
  GtkLabel *complaint_text;
  GtkTextMark *target; /* To scroll to. */
  guint revision;
  guint line;
  GPtrArray *diagnostics;
  const DsDiagnostic *worst;
  gboolean quiet;
};

G_DEFINE_FINAL_TYPE (DsCodeView, ds_code_view, GTK_TYPE_BOX)

static GtkSourceLanguage *
find_language (const char *name)
{
  static GtkSourceLanguageManager *manager;
  if (!manager)
    {
      manager = gtk_source_language_manager_new ();
      gtk_source_language_manager_append_search_path (manager,
                                                      "resource://" DS_UI_PREFIX "languages");
    }
  static const char *const ids[][2] = {
    { ".c", "c" },          { ".h", "c" },     { ".i", "c" },    { ".ll", "llvm" },
    { ".rules", "scheme" }, { ".cpp", "cpp" }, { ".cc", "cpp" }, { ".rs", "rust" },
  };
  for (guint i = 0; name && i < G_N_ELEMENTS (ids); i++)
    if (g_str_has_suffix (name, ids[i][0]))
      return gtk_source_language_manager_get_language (manager, ids[i][1]);
  return gtk_source_language_manager_get_language (manager, "selectiondag");
}

static void
untag (DsCodeView *self, const char *tag)
{
  GtkTextIter start, end;
  gtk_text_buffer_get_bounds (self->buffer, &start, &end);
  gtk_text_buffer_remove_tag_by_name (self->buffer, tag, &start, &end);
}

static void
tag_line (DsCodeView *self, const char *tag, guint line)
{
  GtkTextIter start, end;
  gtk_text_buffer_get_iter_at_line (self->buffer, &start, line - 1);
  end = start;
  gtk_text_iter_forward_line (&end);
  gtk_text_buffer_apply_tag_by_name (self->buffer, tag, &start, &end);
}

/* A column counts bytes, and may be out of date. */
static GtkTextIter
get_place (DsCodeView *self, const DsDiagnostic *diagnostic)
{
  GtkTextIter place;
  gtk_text_buffer_get_iter_at_line (self->buffer, &place, diagnostic->line - 1);
  while (!gtk_text_iter_ends_line (&place)
         && (guint) gtk_text_iter_get_line_index (&place) + 1 < diagnostic->column)
    gtk_text_iter_forward_char (&place);
  return place;
}

static void
mark_diagnostic (DsCodeView *self, const DsDiagnostic *diagnostic)
{
  GtkTextIter start = get_place (self, diagnostic);
  GtkTextIter end = start;
  if (gtk_text_iter_ends_line (&end))
    gtk_text_iter_set_line_offset (&start, 0);
  else
    gtk_text_iter_forward_to_line_end (&end);
  gtk_text_buffer_apply_tag_by_name (self->buffer, "underline", &start, &end);
  if (diagnostic->severity == DS_SEVERITY_ERROR)
    tag_line (self, "error", diagnostic->line);
}

static gboolean
is_in_text (const DsDiagnostic *diagnostic, const char *name)
{
  return diagnostic->line > 0 && g_strcmp0 (diagnostic->file, name) == 0;
}

static void
show_diagnostics (DsCodeView *self, const DsText *text)
{
  g_clear_pointer (&self->diagnostics, g_ptr_array_unref);
  self->diagnostics = text->diagnostics ? g_ptr_array_ref (text->diagnostics) : NULL;
  self->worst = NULL;
  untag (self, "underline");
  untag (self, "error");
  for (guint i = 0; self->diagnostics && i < self->diagnostics->len; i++)
    {
      const DsDiagnostic *diagnostic = self->diagnostics->pdata[i];
      if (diagnostic->severity != DS_SEVERITY_NOTE && is_in_text (diagnostic, text->name))
        mark_diagnostic (self, diagnostic);
      if (!self->worst || diagnostic->severity > self->worst->severity)
        self->worst = diagnostic;
    }
  gtk_widget_set_visible (GTK_WIDGET (self->complaint), self->worst != NULL);
  if (!self->worst)
    return;
  g_autofree char *message =
      is_in_text (self->worst, text->name)
          ? g_strdup_printf ("Line %u: %s", self->worst->line, self->worst->message)
          : g_strdup (self->worst->message);
  ds_label_show_text (self->complaint_text, message);
  ds_widget_set_style (self->complaint,
                       self->worst->severity == DS_SEVERITY_ERROR ? "fact-error" : "fact-warning");
}

static void
scroll_to (DsCodeView *self, const GtkTextIter *place)
{
  gtk_text_buffer_move_mark (self->buffer, self->target, place);
  gtk_text_view_scroll_to_mark (self->view, self->target, 0, TRUE, 0, 0.3);
}

static void
point_at (DsCodeView *self, guint line)
{
  self->line = line;
  untag (self, "pointed");
  if (line == 0)
    return;
  tag_line (self, "pointed", line);
  GtkTextIter place;
  gtk_text_buffer_get_iter_at_line (self->buffer, &place, line - 1);
  /* The user's own place matters more, while they are at it. */
  if (!gtk_widget_has_focus (GTK_WIDGET (self->view)) || !gtk_text_view_get_editable (self->view))
    scroll_to (self, &place);
}

static void
replace_text (DsCodeView *self, const DsText *text)
{
  GtkTextIter cursor;
  guint line = ds_code_view_get_line (self);
  self->revision = text->revision;
  gtk_source_buffer_set_language (GTK_SOURCE_BUFFER (self->buffer), find_language (text->name));
  gtk_text_buffer_begin_irreversible_action (self->buffer);
  gtk_text_buffer_set_text (self->buffer, text->text ? text->text : "", -1);
  gtk_text_buffer_end_irreversible_action (self->buffer);
  gtk_text_buffer_get_iter_at_line (self->buffer, &cursor, line - 1);
  gtk_text_buffer_place_cursor (self->buffer, &cursor);
}

void
ds_code_view_show (DsCodeView *self, const DsText *text)
{
  gboolean is_new = text->revision != self->revision;
  self->quiet = TRUE;
  if (is_new)
    replace_text (self, text);
  gtk_text_view_set_editable (self->view, text->editable);
  if (is_new || text->line != self->line)
    point_at (self, text->line);
  if (is_new || text->diagnostics != self->diagnostics)
    show_diagnostics (self, text);
  self->quiet = FALSE;
}

void
ds_code_view_set_up (DsCodeView *self, const char *name, gboolean numbers_lines)
{
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->view), GTK_ACCESSIBLE_PROPERTY_LABEL, name,
                                  -1);
  gtk_source_view_set_show_line_numbers (GTK_SOURCE_VIEW (self->view), numbers_lines);
}

char *
ds_code_view_get_text (DsCodeView *self)
{
  GtkTextIter start, end;
  gtk_text_buffer_get_bounds (self->buffer, &start, &end);
  return gtk_text_buffer_get_text (self->buffer, &start, &end, TRUE);
}

guint
ds_code_view_get_line (DsCodeView *self)
{
  GtkTextIter cursor;
  gtk_text_buffer_get_iter_at_mark (self->buffer, &cursor,
                                    gtk_text_buffer_get_insert (self->buffer));
  return gtk_text_iter_get_line (&cursor) + 1;
}

static void
on_changed (DsCodeView *self)
{
  if (!self->quiet)
    g_signal_emit_by_name (self, "edited");
}

static void
on_mark_set (DsCodeView *self, const GtkTextIter *place, GtkTextMark *mark)
{
  if (!self->quiet && mark == gtk_text_buffer_get_insert (self->buffer))
    g_signal_emit_by_name (self, "line-chosen", ds_code_view_get_line (self));
}

static void
on_complaint_clicked (DsCodeView *self)
{
  if (self->worst->line == 0)
    return;
  GtkTextIter place = get_place (self, self->worst);
  gtk_text_buffer_place_cursor (self->buffer, &place);
  scroll_to (self, &place);
  gtk_widget_grab_focus (GTK_WIDGET (self->view));
}

static gboolean
on_query_tooltip (DsCodeView *self, int x, int y, gboolean by_keyboard, GtkTooltip *tooltip)
{
  GtkTextIter place;
  gtk_text_view_window_to_buffer_coords (self->view, GTK_TEXT_WINDOW_WIDGET, x, y, &x, &y);
  gtk_text_view_get_line_at_y (self->view, &place, y, NULL);
  guint line =
      by_keyboard ? ds_code_view_get_line (self) : (guint) gtk_text_iter_get_line (&place) + 1;
  for (guint i = 0; self->diagnostics && i < self->diagnostics->len; i++)
    {
      const DsDiagnostic *diagnostic = self->diagnostics->pdata[i];
      if (diagnostic->line != line)
        continue;
      g_autofree char *message = g_utf8_make_valid (diagnostic->message, -1);
      gtk_tooltip_set_text (tooltip, message);
      return TRUE;
    }
  return FALSE;
}

static void
follow_style (DsCodeView *self)
{
  gboolean dark = adw_style_manager_get_dark (adw_style_manager_get_default ());
  gtk_source_buffer_set_style_scheme (
      GTK_SOURCE_BUFFER (self->buffer),
      gtk_source_style_scheme_manager_get_scheme (gtk_source_style_scheme_manager_get_default (),
                                                  dark ? "Adwaita-dark" : "Adwaita"));
}

static gboolean
grab_focus (GtkWidget *widget)
{
  return gtk_widget_grab_focus (GTK_WIDGET (DS_CODE_VIEW (widget)->view));
}

static void
finalize (GObject *object)
{
  g_clear_pointer (&DS_CODE_VIEW (object)->diagnostics, g_ptr_array_unref);
  G_OBJECT_CLASS (ds_code_view_parent_class)->finalize (object);
}

static void
ds_code_view_class_init (DsCodeViewClass *class)
{
  G_OBJECT_CLASS (class)->finalize = finalize;
  GTK_WIDGET_CLASS (class)->grab_focus = grab_focus;
  g_signal_new ("edited", DS_TYPE_CODE_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                0);
  g_signal_new ("line-chosen", DS_TYPE_CODE_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 1, G_TYPE_UINT);
  g_type_ensure (GTK_SOURCE_TYPE_VIEW);
  gtk_widget_class_set_template_from_resource (GTK_WIDGET_CLASS (class),
                                               DS_UI_PREFIX "widgets/code-view.ui");
  DS_BIND (class, DsCodeView, view);
  DS_BIND (class, DsCodeView, complaint);
  DS_BIND (class, DsCodeView, complaint_text);
  DS_BIND_CALLBACK (class, on_complaint_clicked);
  DS_BIND_CALLBACK (class, on_query_tooltip);
}

static void
ds_code_view_init (DsCodeView *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  GtkTextBuffer *buffer = self->buffer = gtk_text_view_get_buffer (self->view);
  GtkTextIter start;
  gtk_text_buffer_get_start_iter (buffer, &start);
  self->target = gtk_text_buffer_create_mark (buffer, NULL, &start, TRUE);
  gtk_text_buffer_create_tag (buffer, "pointed", "paragraph-background", "rgba(230,159,0,0.25)",
                              NULL);
  gtk_text_buffer_create_tag (buffer, "error", "paragraph-background", "rgba(224,27,36,0.15)",
                              NULL);
  gtk_text_buffer_create_tag (buffer, "underline", "underline", PANGO_UNDERLINE_ERROR, NULL);
  g_signal_connect_object (buffer, "changed", G_CALLBACK (on_changed), self,
                           G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  g_signal_connect_object (buffer, "mark-set", G_CALLBACK (on_mark_set), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (adw_style_manager_get_default (), "notify::dark",
                           G_CALLBACK (follow_style), self, G_CONNECT_SWAPPED);
  follow_style (self);
}
