#pragma once

#include "core/read/llvm/import.h"

/* Imports @text as the file "f.c" or "f.ll". @target and @flag may be NULL. */
DsImport *import_text (DsLanguage language, const char *text, const char *target, const char *flag,
                       GPtrArray *diagnostics, GError **error);
/* Returns: (transfer full): the DsDag of each block. */
GPtrArray *read_blocks (const DsImport *import);

void add_building_tests (void);
void add_reading_tests (void);
void add_native_tests (void);
