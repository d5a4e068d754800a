/* A row of buttons for one of the model's choices. Its properties are "action", and "choices":
 * "svg=SVG, all=All Steps". */
#pragma once

#include <gtk/gtk.h>

G_DECLARE_FINAL_TYPE (DsChoices, ds_choices, DS, CHOICES, GtkBox)
