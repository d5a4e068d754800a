/* The files under data/, which are built into the program. */
#pragma once

#include <glib.h>

#define DS_RESOURCE_PREFIX "/org/dagscope/Dagscope/"

/* Returns: (transfer full) (nullable): the file at @path below data/, with a NUL after its end. */
GBytes *ds_resource_get (const char *path);
/* Returns: (transfer full): the sorted names in @folder. Those of folders end in a slash. */
GStrv ds_resource_list (const char *folder);
