/* Tells source code from other input. */
#pragma once

#include <glib.h>

typedef enum
{
  DS_LANGUAGE_NONE,
  DS_LANGUAGE_C,
  DS_LANGUAGE_CPP,
  DS_LANGUAGE_IR, /* Text or bitcode. */
} DsLanguage;

/* By the extension, in any case and before that of a compressor: "F.LL.gz" is IR. */
DsLanguage ds_language_from_path (const char *path);
/* The same, or else by @head, the first bytes and a NUL: a pipe or a paste of IR has no name. */
DsLanguage ds_language_find (const char *path, const char *head);
gboolean ds_is_bitcode (const char *head);
