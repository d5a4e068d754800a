#pragma once

#include "core/read/text/log.h"
#include "tests/support/files.h"

/* Returns: (transfer full): @text, indexed. */
DsLog *open_text (const char *text);

void add_replay_tests (void);
void add_paste_tests (void);
void add_damage_tests (void);
