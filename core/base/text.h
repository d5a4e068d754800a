/* Small text files, as people save and paste them. */
#pragma once

#include <glib.h>

#define DS_TEXT_MAX_SIZE (16U << 20)

/* Returns: (transfer full): @text as valid UTF-8 with LF line ends, and without a BOM, zero-width
 * or no-break spaces. */
char *ds_text_normalize (const char *text, gsize length);
/* The same, also without "> " quoting. If it has code fences, the lines outside them are left
 * empty. Each line keeps its number. */
char *ds_text_clean (const char *text, gsize length);
/* Returns: (transfer full): the file at @path through ds_text_normalize(), or NULL with @error set.
 */
char *ds_text_load (const char *path, GError **error);
/* Returns: (transfer full): the runs of @text between white space. */
GStrv ds_text_split_words (const char *text);
