#include "ui/widgets/facts.h"

#define MAX_NOTICE_LINES 3
/* A node may have thousands of operands. */
#define MAX_TEXT_LENGTH 1500

static const char *const styles[] = { "fact-heading", "fact-text", "fact-code", "fact-warning",
                                      "fact-error" };

static GtkWidget *
new_label (const char *text, const char *style)
{
  g_autofree char *start =
      g_utf8_substring (text, 0, MIN (g_utf8_strlen (text, -1), MAX_TEXT_LENGTH));
  g_autofree char *shown = g_strconcat (start, strlen (start) < strlen (text) ? "…" : "", NULL);
  g_autoptr (PangoAttrList) attributes = pango_attr_list_new ();
  pango_attr_list_insert (attributes, pango_attr_insert_hyphens_new (FALSE));
  GtkWidget *label =
      g_object_new (GTK_TYPE_LABEL, "label", shown, "xalign", 0.0, "hexpand", TRUE, "wrap", TRUE,
                    "wrap-mode", PANGO_WRAP_WORD_CHAR, "attributes", attributes, NULL);
  gtk_widget_add_css_class (label, style);
  return label;
}

static void
link_to_action (gpointer actionable, const char *action, GVariant *parameter)
{
  g_autofree char *name = g_strconcat ("dag.", action, NULL);
  gtk_actionable_set_action_target_value (actionable, parameter);
  gtk_actionable_set_action_name (actionable, name);
}

static GtkWidget *
new_button (const DsFact *fact)
{
  GtkWidget *button = gtk_button_new_with_label (fact->button);
  gtk_widget_set_valign (button, GTK_ALIGN_CENTER);
  gtk_widget_add_css_class (button, "small");
  link_to_action (button, fact->action, fact->parameter);
  return button;
}

static GtkWidget *
new_row (const DsFact *fact)
{
  gboolean is_link = fact->action && !fact->button;
  GtkWidget *words = gtk_box_new (GTK_ORIENTATION_VERTICAL, 1);
  gtk_widget_set_valign (words, GTK_ALIGN_CENTER);
  if (fact->title)
    gtk_box_append (GTK_BOX (words), new_label (fact->title, "fact-title"));
  GtkWidget *body = new_label (fact->text, "fact-body");
  gtk_box_append (GTK_BOX (words), body);
  if (!is_link && fact->style != DS_FACT_HEADING)
    g_object_set (body, "selectable", TRUE, "focusable", FALSE, NULL);

  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6);
  gtk_box_append (GTK_BOX (box), words);
  if (fact->button)
    gtk_box_append (GTK_BOX (box), new_button (fact));
  if (is_link)
    gtk_box_append (GTK_BOX (box), gtk_image_new_from_icon_name ("go-next-symbolic"));

  GtkWidget *row = g_object_new (GTK_TYPE_LIST_BOX_ROW, "child", box, "activatable", is_link, NULL);
  gtk_widget_add_css_class (row, styles[fact->style]);
  if (is_link)
    link_to_action (row, fact->action, fact->parameter);
  return row;
}

void
ds_list_box_show_facts (GtkListBox *list, const GPtrArray *facts)
{
  GtkWidget *focused = gtk_widget_get_focus_child (GTK_WIDGET (list));
  int focus = focused ? gtk_list_box_row_get_index (GTK_LIST_BOX_ROW (focused)) : -1;
  for (GtkListBoxRow *row; (row = gtk_list_box_get_row_at_index (list, 0));)
    gtk_list_box_remove (list, GTK_WIDGET (row));
  for (guint i = 0; i < facts->len; i++)
    gtk_list_box_append (list, new_row (facts->pdata[i]));
  if (focus >= 0 && facts->len > 0)
    gtk_widget_grab_focus (
        GTK_WIDGET (gtk_list_box_get_row_at_index (list, MIN (focus, (int) facts->len - 1))));
}

GtkWidget *
ds_notice_new (const DsFact *fact)
{
  const char *icon = fact->style == DS_FACT_ERROR     ? "dialog-error-symbolic"
                     : fact->style == DS_FACT_WARNING ? "dialog-warning-symbolic"
                                                      : "dialog-information-symbolic";
  GtkBox *bar =
      g_object_new (GTK_TYPE_BOX, "spacing", 8, "accessible-role", GTK_ACCESSIBLE_ROLE_ALERT, NULL);
  gtk_widget_add_css_class (GTK_WIDGET (bar), "notice");
  gtk_widget_add_css_class (GTK_WIDGET (bar), styles[fact->style]);
  gtk_box_append (bar, gtk_image_new_from_icon_name (icon));

  g_autofree char *line = g_strdelimit (g_strdup (fact->text), "\n", ' ');
  GtkWidget *label = new_label (line, "fact-body");
  g_object_set (label, "selectable", TRUE, "focusable", FALSE, "lines", MAX_NOTICE_LINES,
                "ellipsize", PANGO_ELLIPSIZE_END, NULL);
  gtk_widget_set_tooltip_text (label, gtk_label_get_text (GTK_LABEL (label)));
  gtk_box_append (bar, label);
  if (fact->button)
    gtk_box_append (bar, new_button (fact));

  GtkWidget *close =
      g_object_new (GTK_TYPE_BUTTON, "icon-name", "window-close-symbolic", "has-frame", FALSE,
                    "valign", GTK_ALIGN_CENTER, "tooltip-text", "Dismiss", NULL);
  gtk_widget_add_css_class (close, "small");
  link_to_action (close, "dismiss", g_variant_new_string (fact->text));
  gtk_box_append (bar, close);
  return GTK_WIDGET (bar);
}
