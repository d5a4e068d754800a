/* The one way to write a user's file. Thread-safe. */
#pragma once

#include <glib.h>

/* Notes that @path is an input, so that no output will take its place. "-" is standard input. */
void ds_output_protect (const char *path);
/* Fails if @path is an input, under whatever name. For refusing before the work is done. */
gboolean ds_output_check (const char *path, GError **error);

/* Replaces the file that @path leads to, all at once or not at all, and keeps its mode. It refuses
 * an input. A @length of -1 means up to the NUL. A message starts with @path. */
gboolean ds_output_write (const char *path, const char *contents, gssize length, GError **error);
/* The same for an editor, which means to replace its input. */
gboolean ds_output_save (const char *path, const char *contents, gssize length, GError **error);
