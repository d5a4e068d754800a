/* Finds the programs that dagscope runs in processes of their own. */
#pragma once

#include <glib.h>

/* Returns: (transfer full): the path of the helper @name: in $DAGSCOPE_HELPERS if that is set, else
 * beside the running program (a build tree), else in the libexec folder of its installation. */
char *ds_helper_get_path (const char *name);
