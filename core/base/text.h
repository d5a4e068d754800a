/* Text as people save and paste it. All readers clean it with these, whole or line by line. */
#pragma once

#include <glib.h>

#define DS_TEXT_MAX_SIZE (16U << 20)

/* Returns: (transfer full): @text as valid UTF-8 with LF line ends, and without a BOM, colour
 * codes, zero-width or no-break spaces. */
char *ds_text_normalize (const char *text, gsize length);
/* The same, also without "> " quoting. If it has code fences, the lines outside them are left
 * empty. Each line keeps its number. */
char *ds_text_clean (const char *text, gsize length);
/* A quick test that @text has none of the characters that ds_text_normalize() takes out. */
gboolean ds_text_is_plain (const char *text, gsize length);
/* These two are for one line, up to @end. A fence may be quoted and indented. */
const char *ds_text_skip_quoting (const char *line, const char *end);
gboolean ds_text_is_fence (const char *line, const char *end);

/* Returns: (transfer full): the file at @path through ds_text_normalize(), or NULL with @error set.
 */
char *ds_text_load (const char *path, GError **error);
/* Returns: (transfer full): the runs of @text between white space. */
GStrv ds_text_split_words (const char *text);
