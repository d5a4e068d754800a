/* Shows a DsRows, and activates the action of a row that the user chooses. Its properties:
 *   "rows"
 *   "template"  for each row: ui/rows/TEMPLATE.ui
 *   "selects"   whether the current row is highlighted
 *   "label"     for screen readers
 * It does no work until it is first on screen. */
#pragma once

#include <adwaita.h>

G_DECLARE_FINAL_TYPE (DsListView, ds_list_view, DS, LIST_VIEW, AdwBin)
