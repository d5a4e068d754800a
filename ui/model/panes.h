/* Which panes are open, and on which page. They fold away when the picture would get too narrow. */
#pragma once

#include "ui/model/session.h"

/* All are properties. */
struct _DsPanes
{
  DsPart part;
  char *title;
  char *subtitle;
  char *centre;      /* welcome, blank or picture */
  char *side_page;   /* blocks, search, combines or lesson */
  char *text_page;   /* dag, file, source, log, ir or assembly */
  char *detail_page; /* step, node, worklist or values */
  gboolean show_side;
  gboolean show_text;
  gboolean show_left; /* The column that holds those two. */
  gboolean show_details;
  gboolean show_right; /* The same, if there is anything to tell of. */
  guint width;         /* The window's, which sets it. */
  guint left_width;
  guint side_height; /* When it shares the column. */
  guint stacks;      /* 1 if it does, and 0 if the text stands beside it: a GtkOrientation. */
  guint steps_height;
  gboolean chains_only;
  gboolean whole;
  gboolean left_to_right;

  gboolean details_are_folded; /* For lack of room. */
};

/* Opens the panes for a new input. Either page may be NULL, for none. */
void ds_panes_arrange (DsPanes *self, const char *side_page, const char *text_page);
gboolean ds_panes_show_text (const DsPanes *self, const char *page);
gboolean ds_panes_show_detail (const DsPanes *self, const char *page);
