/* Pictures, text and traces, to files or to the clipboard. */
#pragma once

#include "ui/model/session.h"

/* Returns: (transfer full): a name for the file of a picture, or of the trace. */
char *ds_exporter_suggest_name (DsExporter *self, gboolean is_trace);
