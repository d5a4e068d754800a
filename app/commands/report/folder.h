/* Writes the files of a report. */
#pragma once

#include "app/commands/report/fault.h"

/* Fails unless @path is an empty folder, or nothing. */
gboolean ds_report_folder_check (const char *path, GError **error);
/* @module: (nullable): the IR in which @fault was recorded under @options. */
gboolean ds_report_folder_write (const char *path, const DsFault *fault, GBytes *module,
                                 const DsOptions *options, const DsCheckOptions *checking,
                                 GError **error);
