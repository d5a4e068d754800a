/* Temporary files for tests. */
#pragma once

#include <glib.h>

/* A folder that goes when the program ends. */
const char *scratch_folder (void);
/* Returns: (transfer full): a path in that folder. */
char *scratch_path (const char *name);
/* The same, for a file that now holds @text. */
char *scratch_file (const char *name, const char *text);
/* Returns: (transfer full): the contents of @path, which must exist. */
char *read_file (const char *path);
/* Returns: (transfer full): the contents of tests/@name. */
char *read_sample (const char *name);

#define assert_contains(text, part) assert_contains_at (G_STRLOC, text, part)
void assert_contains_at (const char *place, const char *text, const char *part);
