#include "ui/widgets/code-view.h"

#include <gtksourceview/gtksource.h>

#include "ui/model/buffer.h"
#include "ui/widgets/pane.h"

struct _DsCodeView
{
  GtkBox parent_instance;
  DsBuffer *buffer;
  gboolean numbers_lines;
  char *label;

  GtkTextView *view;
  GtkTextBuffer *text;
  GtkWidget *complaint;
  GtkLabel *complaint_text;
  GtkTextMark *target; /* To scroll to. */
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
    { ".rules", "scheme" }, { ".cpp", "cpp" }, { ".cc", "cpp" }, { ".cxx", "cpp" },
    { ".hpp", "cpp" },      { ".rs", "rust" },
  };
  const char *extension = name ? strrchr (name, '.') : NULL;
  for (guint i = 0; extension && i < G_N_ELEMENTS (ids); i++)
    if (g_ascii_strcasecmp (extension, ids[i][0]) == 0)
      return gtk_source_language_manager_get_language (manager, ids[i][1]);
  return gtk_source_language_manager_get_language (manager, "selectiondag");
}

static void
untag (DsCodeView *self, const char *tag)
{
  GtkTextIter start, end;
  gtk_text_buffer_get_bounds (self->text, &start, &end);
  gtk_text_buffer_remove_tag_by_name (self->text, tag, &start, &end);
}

static void
tag_line (DsCodeView *self, const char *tag, guint line)
{
  GtkTextIter start, end;
  gtk_text_buffer_get_iter_at_line (self->text, &start, line - 1);
  end = start;
  gtk_text_iter_forward_line (&end);
  gtk_text_buffer_apply_tag_by_name (self->text, tag, &start, &end);
}

/* A column counts bytes, and may be out of date. */
static GtkTextIter
get_place (DsCodeView *self, const DsDiagnostic *diagnostic)
{
  GtkTextIter place;
  gtk_text_buffer_get_iter_at_line (self->text, &place, diagnostic->line - 1);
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
  gtk_text_buffer_apply_tag_by_name (self->text, "underline", &start, &end);
  if (diagnostic->severity == DS_SEVERITY_ERROR)
    tag_line (self, "error", diagnostic->line);
}

static gboolean
is_in_text (const DsDiagnostic *diagnostic, const char *name)
{
  return diagnostic->line > 0 && g_strcmp0 (diagnostic->file, name) == 0;
}

static void
show_diagnostics (DsCodeView *self)
{
  const DsBuffer *text = self->buffer;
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
  gtk_widget_set_visible (self->complaint, self->worst != NULL);
  if (!self->worst)
    return;
  g_autofree char *message =
      is_in_text (self->worst, text->name)
          ? g_strdup_printf ("Line %u: %s", self->worst->line, self->worst->message)
          : g_strdup (self->worst->message);
  g_autofree char *valid = g_utf8_make_valid (message, -1);
  const char *style = self->worst->severity == DS_SEVERITY_ERROR ? "is-error" : "is-warning";
  gtk_label_set_text (self->complaint_text, valid);
  gtk_widget_set_css_classes (self->complaint, (const char *[]){ "complaint", style, NULL });
}

static void
scroll_to (DsCodeView *self, const GtkTextIter *place)
{
  gtk_text_buffer_move_mark (self->text, self->target, place);
  gtk_text_view_scroll_to_mark (self->view, self->target, 0, TRUE, 0, 0.3);
}

static void
point_at_line (DsCodeView *self)
{
  guint line = self->buffer->line;
  untag (self, "pointed");
  if (line == 0)
    return;
  tag_line (self, "pointed", line);
  GtkTextIter place;
  gtk_text_buffer_get_iter_at_line (self->text, &place, line - 1);
  /* The user's own place matters more, while they are at it. */
  if (!gtk_widget_has_focus (GTK_WIDGET (self->view)) || !gtk_text_view_get_editable (self->view))
    scroll_to (self, &place);
}

static char *
get_text (DsCodeView *self)
{
  GtkTextIter start, end;
  gtk_text_buffer_get_bounds (self->text, &start, &end);
  return gtk_text_buffer_get_text (self->text, &start, &end, TRUE);
}

static guint
get_line (DsCodeView *self)
{
  GtkTextIter cursor;
  gtk_text_buffer_get_iter_at_mark (self->text, &cursor, gtk_text_buffer_get_insert (self->text));
  return gtk_text_iter_get_line (&cursor) + 1;
}

static void
replace_text (DsCodeView *self, const char *text)
{
  GtkTextIter cursor;
  guint line = get_line (self);
  self->quiet = TRUE;
  gtk_text_buffer_begin_irreversible_action (self->text);
  gtk_text_buffer_set_text (self->text, text, -1);
  gtk_text_buffer_end_irreversible_action (self->text);
  gtk_text_buffer_get_iter_at_line (self->text, &cursor, line - 1);
  gtk_text_buffer_place_cursor (self->text, &cursor);
  self->quiet = FALSE;
}

/* @changed: (nullable): NULL stands for all. Out of sight it does no work. */
static void
update (DsCodeView *self, GParamSpec *changed)
{
  if (!gtk_widget_get_mapped (GTK_WIDGET (self)) || self->quiet)
    return;
  const char *wanted = self->buffer->text ? self->buffer->text : "";
  const char *property = changed ? changed->name : "text";
  g_autofree char *shown = g_str_equal (property, "text") ? get_text (self) : NULL;
  gtk_source_buffer_set_language (GTK_SOURCE_BUFFER (self->text),
                                  find_language (self->buffer->name));
  gtk_text_view_set_editable (self->view, self->buffer->editable);
  if (shown && !g_str_equal (shown, wanted))
    replace_text (self, wanted);
  if (shown || g_str_equal (property, "line"))
    point_at_line (self);
  if (shown || g_str_equal (property, "diagnostics"))
    show_diagnostics (self);
}

static void
on_buffer (DsCodeView *self)
{
  g_signal_connect_object (self->buffer, "notify", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
}

static void
on_changed (DsCodeView *self)
{
  if (self->quiet)
    return;
  g_autofree char *text = get_text (self);
  self->quiet = TRUE;
  ds_widget_do (self, "edit", g_variant_new ("(su)", text, get_line (self)));
  self->quiet = FALSE;
}

static void
on_mark_set (DsCodeView *self, const GtkTextIter *place, GtkTextMark *mark)
{
  if (!self->quiet && self->numbers_lines && mark == gtk_text_buffer_get_insert (self->text))
    ds_widget_do (self, "select-line", g_variant_new_uint32 (get_line (self)));
}

static void
on_complaint_clicked (DsCodeView *self)
{
  if (self->worst->line == 0)
    return;
  GtkTextIter place = get_place (self, self->worst);
  gtk_text_buffer_place_cursor (self->text, &place);
  scroll_to (self, &place);
  gtk_widget_grab_focus (GTK_WIDGET (self->view));
}

static gboolean
on_query_tooltip (DsCodeView *self, int x, int y, gboolean by_keyboard, GtkTooltip *tooltip)
{
  GtkTextIter place;
  gtk_text_view_window_to_buffer_coords (self->view, GTK_TEXT_WINDOW_WIDGET, x, y, &x, &y);
  gtk_text_view_get_line_at_y (self->view, &place, y, NULL);
  guint line = by_keyboard ? get_line (self) : (guint) gtk_text_iter_get_line (&place) + 1;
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
      GTK_SOURCE_BUFFER (self->text),
      gtk_source_style_scheme_manager_get_scheme (gtk_source_style_scheme_manager_get_default (),
                                                  dark ? "Adwaita-dark" : "Adwaita"));
}

static gboolean
grab_focus (GtkWidget *widget)
{
  return gtk_widget_grab_focus (GTK_WIDGET (DS_CODE_VIEW (widget)->view));
}

static void
map (GtkWidget *widget)
{
  DsCodeView *self = DS_CODE_VIEW (widget);
  GTK_WIDGET_CLASS (ds_code_view_parent_class)->map (widget);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->view), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  self->label, -1);
  update (self, NULL);
}

static const DsProperty properties[] = {
  DS_PROPERTY (DsCodeView, buffer),
  DS_PROPERTY (DsCodeView, numbers_lines),
  DS_PROPERTY (DsCodeView, label),
  { 0 },
};

static void
finalize (GObject *object)
{
  g_clear_pointer (&DS_CODE_VIEW (object)->diagnostics, g_ptr_array_unref);
  ds_properties_clear (object, properties);
  G_OBJECT_CLASS (ds_code_view_parent_class)->finalize (object);
}

static void
ds_code_view_class_init (DsCodeViewClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);
  G_OBJECT_CLASS (class)->finalize = finalize;
  widget_class->grab_focus = grab_focus;
  widget_class->map = map;
  ds_properties_install (class, properties);
  g_type_ensure (GTK_SOURCE_TYPE_VIEW);
  gtk_widget_class_set_template_from_resource (widget_class, DS_UI_PREFIX "widgets/code-view.ui");
  gtk_widget_class_bind_template_child (widget_class, DsCodeView, view);
  gtk_widget_class_bind_template_child (widget_class, DsCodeView, complaint);
  gtk_widget_class_bind_template_child (widget_class, DsCodeView, complaint_text);
  gtk_widget_class_bind_template_callback (widget_class, on_complaint_clicked);
  gtk_widget_class_bind_template_callback (widget_class, on_query_tooltip);
}

static void
ds_code_view_init (DsCodeView *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  GtkTextBuffer *buffer = self->text = gtk_text_view_get_buffer (self->view);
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
  g_signal_connect (self, "notify::buffer", G_CALLBACK (on_buffer), NULL);
  follow_style (self);
}
