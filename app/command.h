/* The commands. Each gets the arguments from its own name on, and returns the exit status. */
#pragma once

#include "core/document/document.h"

enum
{
  DS_EXIT_SUCCESS = 0,
  DS_EXIT_REFUTED = 1,
  DS_EXIT_NOT_FOUND = 1, /* A search has nothing to show. */
  DS_EXIT_BAD_INPUT = 2,
};

/* Prints @error's message to standard error. Returns: DS_EXIT_BAD_INPUT. */
int ds_command_fail (const GError *error);

int ds_command_list (int argc, char **argv);
int ds_command_show (int argc, char **argv);
int ds_command_combine (int argc, char **argv);
int ds_command_steps (int argc, char **argv);
int ds_command_asm (int argc, char **argv);
int ds_command_why (int argc, char **argv);
int ds_command_diff (int argc, char **argv);
int ds_command_target (int argc, char **argv);
int ds_command_rules (int argc, char **argv);
int ds_command_export (int argc, char **argv);
int ds_command_verify (int argc, char **argv);
int ds_command_bisect (int argc, char **argv);
int ds_command_report (int argc, char **argv);
int ds_command_lesson (int argc, char **argv);
/* With no command name: argv[0] is the program. */
int ds_command_window (int argc, char **argv);
/* Opens the window after @position steps of @run, and returns when it is closed. */
gboolean ds_command_show_step (DsDocument *document, guint run, guint position, GError **error);
