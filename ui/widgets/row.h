/* A row of the lists of runs, steps, search hits and combines. */
#pragma once

#include <gtk/gtk.h>

/* Plain text. Any of it may be NULL. */
typedef struct
{
  const char *group; /* A heading above the row. */
  const char *number;
  const char *title;
  const char *subtitle;
  const char *badge;
  const char *badge_style;
  const char *style;
} DsRowContent;

#define DS_TYPE_ROW (ds_row_get_type ())
G_DECLARE_FINAL_TYPE (DsRow, ds_row, DS, ROW, GtkBox)

GtkWidget *ds_row_new (gpointer unused);
void ds_row_prepend (DsRow *self, GtkWidget *widget);
void ds_row_fill (DsRow *self, const DsRowContent *content);
