/* Says what an input is, when it holds no DAG. */
#pragma once

#include "core/base/source.h"

/* Whether the start of @source shows that it is not text. */
gboolean ds_foreign_is_binary (DsSource *source);
/* Sets @error to "name:line: cause". Returns: FALSE. */
gboolean ds_foreign_refuse (DsSource *source, const char *name, GError **error);
