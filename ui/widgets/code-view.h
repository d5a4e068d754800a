/* Shows a DsText: highlighted, with its line pointed at and its errors in place.
 * Signals: "edited", and "line-chosen" (guint line) when the user moves the cursor. */
#pragma once

#include <gtk/gtk.h>

#include "ui/model/state.h"

#define DS_TYPE_CODE_VIEW (ds_code_view_get_type ())
G_DECLARE_FINAL_TYPE (DsCodeView, ds_code_view, DS, CODE_VIEW, GtkBox)

void ds_code_view_set_up (DsCodeView *self, const char *name, gboolean numbers_lines);
void ds_code_view_show (DsCodeView *self, const DsText *text);
/* Returns: (transfer full) */
char *ds_code_view_get_text (DsCodeView *self);
/* The cursor's, from 1. */
guint ds_code_view_get_line (DsCodeView *self);
