/* One table of commands makes the menu, the keys and the window of shortcuts. */
#pragma once

#include <gtk/gtk.h>

typedef struct
{
  const char *title;  /* NULL between two sections of a menu. */
  const char *action; /* With its target, if any: "dag.side-page::runs". */
  const char *keys;   /* Accelerators, with spaces between. The menu shows the first. */
} DsMenuItem;

typedef struct
{
  const char *title;
  const DsMenuItem *items;
  guint n_items;
} DsMenu;

const DsMenu *ds_get_menus (guint *n_menus);

/* The first two return (transfer full). */
GMenuModel *ds_commands_make_menu (void);
GtkEventController *ds_commands_make_keys (void);
GtkWindow *ds_commands_make_shortcuts_window (void);
