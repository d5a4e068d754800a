#pragma once

#include "core/lesson/play.h"

/* A lesson's first page, which leans on no built-in rule. It has nine lines. */
#define FIRST_PAGE                                                                                 \
  "# Title\n"                                                                                      \
  "## Page\n"                                                                                      \
  "Only: fold-constants\n"                                                                         \
  "```dag\n"                                                                                       \
  "t0: ch,glue = EntryToken\n"                                                                     \
  "t1: i8,ch = CopyFromReg t0, Register:i8 %0\n"                                                   \
  "t2: i8 = mul t1, Constant:i8<-3>\n"                                                             \
  "t3: ch = CopyToReg t0, Register:i8 %1, t2\n"                                                    \
  "```\n"
#define EXPAND_RULE                                                                                \
  "(rule expand \"Expands.\" (match (mul x -3)) (result (add (shl (xor x -1) 2) (add x 4))))\n"

DsLesson *parse_well (const char *text);
DsPlay *play_well (DsLesson *lesson, guint index);
/* @pattern is a glob. */
void assert_matches (const char *text, const char *pattern);

void add_format_tests (void);
void add_marking_tests (void);
void add_course_tests (void);
void add_command_tests (void);
