/* The part of opening an input that blocks. */
#pragma once

#include "ui/model/opener.h"

typedef struct
{
  DsDocument *document;
  DsOpenMode mode;
  GBytes *bytes; /* That @document was made from, or NULL. */
  guint n_edits;
  /* The pass to open: the run that @choice names, else in a file of dumps the one at @line, else
   * @id if it still has @title, else the first with @title. */
  char *choice;
  DsPass pass; /* Unless it is a combine, the next of this kind in the block is opened. */
  guint line;
  const char *title;
  DsPassId id;

  gboolean indexed;
  GError *error; /* Nothing can be shown. */
  char *complaint;
  char *text; /* For the editor, or NULL if it cannot be edited. */
  GPtrArray *diagnostics;
} DsLoading;

void ds_loading_work (DsLoading *self, GCancellable *cancellable);
void ds_loading_clear (DsLoading *self);

/* Returns: the block with @title, which is interned: @likely, or else the first, or DS_NOWHERE. */
guint ds_find_block (DsDocument *document, const char *title, guint likely);
