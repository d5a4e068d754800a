/* The part of opening an input that blocks. */
#pragma once

#include "ui/model/private.h"

typedef struct
{
  DsDocument *document;
  DsOpenMode mode;
  GBytes *bytes; /* That @document was made from, or NULL. */
  guint n_edits;
  /* The run to open: the one that @choice names, else in a file of dumps the one at @line, else
   * @run if it still has @title, else the first with @title. */
  char *choice;
  guint line;
  const char *title;
  guint run;

  gboolean indexed;
  GError *error; /* Nothing can be shown. */
  char *complaint;
  char *text; /* For the editor, or NULL if it cannot be edited. */
  GPtrArray *diagnostics;
} DsLoading;

void ds_loading_work (gpointer loading, GCancellable *cancellable);
void ds_loading_clear (gpointer loading);
