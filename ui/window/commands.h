/* One table of commands makes the menu, the keys, the tooltips and the window of shortcuts. */
#pragma once

#include <gtk/gtk.h>

typedef struct
{
  const char *title;  /* NULL between two sections of a menu. */
  const char *action; /* With its target, if any: "dag.side-page::blocks". */
  const char *keys;   /* Accelerators, with spaces between. The menu shows the first. */
} DsMenuItem;

typedef struct
{
  const char *title;
  const DsMenuItem *items;
  guint n_items;
} DsMenu;

const DsMenu *ds_get_menus (guint *n_menus);

/* Gives each button in @root that has only an icon the title and the key of its command. No button
 * takes the focus from the picture by a click. */
void ds_commands_describe_buttons (GtkWidget *root);
/* The first two return (transfer full). */
GMenuModel *ds_commands_make_menu (void);
GtkEventController *ds_commands_make_keys (void);
GtkWindow *ds_commands_make_shortcuts_window (void);
