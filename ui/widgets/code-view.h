/* Shows a DsBuffer: highlighted, with its line pointed at and its errors in place. It reports the
 * user's typing to "edit", and the cursor's line to "select-line". Its properties are "buffer",
 * "numbers-lines", and "label" for screen readers. */
#pragma once

#include <gtk/gtk.h>

G_DECLARE_FINAL_TYPE (DsCodeView, ds_code_view, DS, CODE_VIEW, GtkBox)
