/* The inputs in data/examples. */
#pragma once

#include <glib.h>

/* Returns: (transfer full): a group for each example, with the keys file, title and summary. */
GKeyFile *ds_examples_load (void);
