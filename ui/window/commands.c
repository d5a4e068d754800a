#include "ui/window/commands.h"

static char *
get_first_key (const DsMenuItem *item)
{
  return g_strndup (item->keys, strcspn (item->keys, " "));
}

static void
append_sections (GMenu *to, const DsMenu *menu)
{
  for (guint i = 0; i < menu->n_items; i++)
    {
      g_autoptr (GMenu) section = g_menu_new ();
      for (; i < menu->n_items && menu->items[i].title; i++)
        {
          g_autoptr (GMenuItem) item =
              g_menu_item_new (menu->items[i].title, menu->items[i].action);
          g_autofree char *key = get_first_key (&menu->items[i]);
          g_menu_item_set_attribute (item, "accel", "s", key);
          g_menu_append_item (section, item);
        }
      g_menu_append_section (to, NULL, G_MENU_MODEL (section));
    }
}

/* The last menu's items stand below the submenus. */
GMenuModel *
ds_commands_make_menu (void)
{
  guint n_menus;
  const DsMenu *menus = ds_get_menus (&n_menus);
  GMenu *top = g_menu_new ();
  for (guint i = 0; i + 1 < n_menus; i++)
    {
      g_autoptr (GMenu) submenu = g_menu_new ();
      append_sections (submenu, &menus[i]);
      g_menu_append_submenu (top, menus[i].title, G_MENU_MODEL (submenu));
    }
  append_sections (top, &menus[n_menus - 1]);
  return G_MENU_MODEL (top);
}

static void
describe_button (GtkWidget *button, const DsMenuItem *item)
{
  guint key;
  GdkModifierType modifiers;
  g_autofree char *keys = get_first_key (item);
  gtk_accelerator_parse (keys, &key, &modifiers);
  g_autofree char *label = gtk_accelerator_get_label (key, modifiers);
  g_autofree char *tooltip = g_strdup_printf ("%s (%s)", item->title, label);
  gtk_widget_set_tooltip_text (button, tooltip);
  gtk_accessible_update_property (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  item->title, -1);
}

void
ds_commands_describe_buttons (GtkWidget *root)
{
  for (GtkWidget *child = gtk_widget_get_first_child (root); child;
       child = gtk_widget_get_next_sibling (child))
    ds_commands_describe_buttons (child);
  if (!GTK_IS_BUTTON (root))
    return;
  gtk_widget_set_focus_on_click (root, FALSE);
  const char *action = gtk_actionable_get_action_name (GTK_ACTIONABLE (root));
  guint n_menus;
  const DsMenu *menus = ds_get_menus (&n_menus);
  for (guint i = 0; i < n_menus && action && !gtk_button_get_label (GTK_BUTTON (root)); i++)
    for (const DsMenuItem *item = menus[i].items; item < menus[i].items + menus[i].n_items; item++)
      if (g_strcmp0 (item->action, action) == 0)
        describe_button (root, item);
}

typedef struct
{
  const char *action;
  guint key;
  GdkModifierType modifiers;
} Key;

/* Keys are caught on their way to the focus, or lists would take the arrows for themselves. */
static gboolean
is_for_focus (const Key *key, GtkWidget *focus)
{
  gboolean is_plain = !(key->modifiers & (GDK_CONTROL_MASK | GDK_ALT_MASK))
                      && !(key->key >= GDK_KEY_F1 && key->key <= GDK_KEY_F12);
  gboolean edits = key->modifiers & GDK_CONTROL_MASK
                   && (key->key == GDK_KEY_c || key->key == GDK_KEY_v || key->key == GDK_KEY_z);
  if (gtk_widget_get_ancestor (focus, GTK_TYPE_POPOVER))
    return TRUE;
  if (GTK_IS_EDITABLE (focus) || GTK_IS_PANED (focus))
    return is_plain || edits;
  if (GTK_IS_TEXT_VIEW (focus))
    return (is_plain && gtk_text_view_get_editable (GTK_TEXT_VIEW (focus))) || edits;
  if (GTK_IS_LABEL (focus))
    return edits && gtk_label_get_selection_bounds (GTK_LABEL (focus), NULL, NULL);
  return key->key == GDK_KEY_space && (GTK_IS_BUTTON (focus) || GTK_IS_CHECK_BUTTON (focus));
}

static gboolean
on_key (GtkWidget *window, GVariant *arguments, gpointer data)
{
  const Key *key = data;
  GtkWidget *focus = gtk_window_get_focus (GTK_WINDOW (window));
  if (focus && gtk_widget_get_mapped (focus) && is_for_focus (key, focus))
    return FALSE;
  g_autofree char *name = NULL;
  g_autoptr (GVariant) target = NULL;
  g_action_parse_detailed_name (key->action, &name, &target, NULL);
  return gtk_widget_activate_action_variant (window, name, target);
}

static void
add_keys (GtkShortcutController *controller, const DsMenuItem *item)
{
  g_auto (GStrv) names = g_strsplit (item->keys, " ", -1);
  for (GStrv name = names; *name; name++)
    {
      Key *key = g_new (Key, 1);
      key->action = item->action;
      gtk_accelerator_parse (*name, &key->key, &key->modifiers);
      gtk_shortcut_controller_add_shortcut (
          controller, gtk_shortcut_new (gtk_keyval_trigger_new (key->key, key->modifiers),
                                        gtk_callback_action_new (on_key, key, g_free)));
    }
}

GtkEventController *
ds_commands_make_keys (void)
{
  guint n_menus;
  const DsMenu *menus = ds_get_menus (&n_menus);
  GtkEventController *controller = gtk_shortcut_controller_new ();
  gtk_event_controller_set_propagation_phase (controller, GTK_PHASE_CAPTURE);
  for (const DsMenu *menu = menus; menu < menus + n_menus; menu++)
    for (guint i = 0; i < menu->n_items; i++)
      if (menu->items[i].title)
        add_keys (GTK_SHORTCUT_CONTROLLER (controller), &menu->items[i]);
  return controller;
}

static void
append_shortcut (GString *xml, const char *title, const char *keys)
{
  g_autofree char *shortcut = g_markup_printf_escaped (
      "<child><object class='GtkShortcutsShortcut'><property name='title'>%s</property>"
      "<property name='accelerator'>%s</property></object></child>",
      title, keys);
  g_string_append (xml, shortcut);
}

static void
append_group (GString *xml, const DsMenu *menu, gboolean all_keys)
{
  g_string_append_printf (
      xml, "<child><object class='GtkShortcutsGroup'><property name='title'>%s</property>",
      menu->title);
  for (const DsMenuItem *item = menu->items; item < menu->items + menu->n_items; item++)
    if (item->title)
      {
        g_autofree char *key = get_first_key (item);
        append_shortcut (xml, item->title, all_keys ? item->keys : key);
      }
  g_string_append (xml, "</object></child>");
}

/* Before GTK 4.14, only GtkBuilder can fill a GtkShortcutsWindow. */
GtkWindow *
ds_commands_make_shortcuts_window (void)
{
  static const DsMenuItem canvas[] = {
    { "Select an operand or a user", NULL, "Up Down" },
    { "Select along a row", NULL, "<Shift>Left <Shift>Right" },
    { "Pan", NULL, "<Ctrl>Left <Ctrl>Right" },
    { "Ask about the node", NULL, "Return" },
    { "Select nothing", NULL, "Escape" },
    { "The node's menu", NULL, "Menu" },
  };
  guint n_menus;
  const DsMenu *menus = ds_get_menus (&n_menus);
  g_autoptr (GString) xml = g_string_new (
      "<interface><object class='GtkShortcutsWindow' id='window'>"
      "<property name='modal'>1</property><child><object class='GtkShortcutsSection'>"
      "<property name='section-name'>all</property><property name='max-height'>14</property>");
  for (guint i = 0; i < n_menus; i++)
    append_group (xml, &menus[i], FALSE);
  append_group (xml, &(DsMenu){ "In the Picture", canvas, G_N_ELEMENTS (canvas) }, TRUE);
  g_string_append (xml, "</object></child></object></interface>");
  g_autoptr (GtkBuilder) builder = gtk_builder_new_from_string (xml->str, -1);
  return GTK_WINDOW (gtk_builder_get_object (builder, "window"));
}
