/* A scrolling list of any length whose rows are known by their numbers. Only those in view exist.
 */
#pragma once

#include <adwaita.h>

typedef struct
{
  const char *name; /* For screen readers. */
  GtkWidget *(*create) (gpointer data);
  void (*fill) (gpointer data, GtkWidget *row, guint index);
  void (*choose) (gpointer data, guint index); /* The user has selected or activated it. */
  gboolean scrolls_sideways;
} DsRows;

#define DS_TYPE_ROW_LIST (ds_row_list_get_type ())
G_DECLARE_FINAL_TYPE (DsRowList, ds_row_list, DS, ROW_LIST, AdwBin)

void ds_row_list_set_up (DsRowList *self, const DsRows *rows, gpointer data);
/* Also fills the rows again. */
void ds_row_list_set_length (DsRowList *self, guint length);
/* Selects a row, or none if @index is past the end, and brings it into view. */
void ds_row_list_select (DsRowList *self, guint index);
void ds_row_list_scroll_to (DsRowList *self, guint index);
