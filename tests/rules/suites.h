#pragma once

#include <glib.h>

void add_builtin_tests (void);
void add_language_tests (void);
