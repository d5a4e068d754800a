#pragma once

#include <glib.h>

void add_edit_tests (void);
void add_syntax_tests (void);
void add_target_tests (void);
