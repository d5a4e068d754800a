/* One slider for a block's whole timeline, with a segment for each pass that has steps. Wrong steps
 * and the parting are marked on it. Its property is "model". */
#pragma once

#include <gtk/gtk.h>

G_DECLARE_FINAL_TYPE (DsSlider, ds_slider, DS, SLIDER, GtkWidget)
