#pragma once

#include "core/read/text/log.h"
#include "tests/support/files.h"

/* Returns: (transfer full): @text, indexed. */
DsLog *open_text (const char *text);

/* Returns: (transfer full): every DAG, step and warning of @text, or else its first error. */
char *digest_text (const char *text);
/* Returns: (transfer full): @text with each match of @pattern replaced. */
char *rewrite (const char *text, const char *pattern, const char *replacement);

void add_kind_tests (void);
void add_pairing_tests (void);
void add_raw_text_tests (void);
void add_wrapping_tests (void);
void add_replay_tests (void);
void add_paste_tests (void);
void add_damage_tests (void);
