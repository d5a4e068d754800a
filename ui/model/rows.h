/* The lists that the window shows, and their items. */
#pragma once

#include "ui/model/properties.h"

/* One thing to tell the user, in plain text, and what choosing it does. Any string may be NULL.
 * All up to @action are properties. */
G_DECLARE_FINAL_TYPE (DsRow, ds_row, DS, ROW, GObject)

struct _DsRow
{
  GObject parent_instance;
  char *style; /* CSS classes: "is-heading", "is-code", "is-warning", "is-error" and so on. */
  char *group; /* A heading above the row. */
  char *icon;
  char *number;
  char *title;
  char *badge;
  char *text;
  char *code;
  char *button; /* The label of a button for @action. */
  gboolean is_link;
  gboolean is_selectable; /* Its text is, unless a click follows the link. */
  gboolean has_switch;
  gboolean can_switch;
  gboolean is_on;

  const char *action; /* Of the model, or NULL. */
  GVariant *parameter;
  DsRows *list;
  guint index;
};

/* Any thread may make rows. Returns: (transfer full) */
DsRow *ds_row_new (const char *style, const char *title, const char *text);
/* Returns: (transfer full): an empty array that owns its DsRow. */
GPtrArray *ds_row_array_new (void);
/* Returns: (transfer none): a new row at the end of @array. */
DsRow *ds_row_add (GPtrArray *array, const char *style, const char *title, const char *format, ...)
    G_GNUC_PRINTF (4, 5);
/* With no @button, the row itself is the link. @action is static; @parameter may be floating. */
void ds_row_link (DsRow *self, const char *button, const char *action, GVariant *parameter);

/* A GListModel of DsRow. Only the rows in use exist, and new contents change them in place, so a
 * view keeps its place and its focus.
 *
 * Properties: "length"; "current", the row to select, and "notable", one to bring into view; those
 * two may be DS_NOWHERE. */
G_DECLARE_FINAL_TYPE (DsRows, ds_rows, DS, ROWS, GObject)

struct _DsRows
{
  GObject parent_instance;
  guint length;
  guint current;
  guint notable;

  DsRow *(*make) (gpointer data, guint index);
  gpointer data;
  GPtrArray *array;
  GHashTable *in_use;
};

DsRows *ds_rows_new (void);
/* @make returns (transfer full) a row. It is called at any time, until the next of these calls. */
void ds_rows_make (DsRows *self, guint length, DsRow *(*make) (gpointer data, guint index),
                   gpointer data);
/* Takes over @array. NULL empties the list. */
void ds_rows_take (DsRows *self, GPtrArray *array);
