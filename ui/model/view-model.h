/* The window without its widgets: a state to read, and actions that change it. It needs no display.
 * Each file beside this one holds one feature, and ends with the table of its actions.
 *
 * Signals:
 *   "changed" (DsChanges)
 *   "message" (const char *text)                 something to say in passing
 *   "copied"  (const char *mime_type, GBytes *)  something for the clipboard
 *   "confirm"                                    an action would lose edits. It waits for
 *                                                "discard", "keep", "save" or "save-as"
 *   "closed"                                     "close" has gone through */
#pragma once

#include "ui/model/state.h"

#define DS_TYPE_VIEW_MODEL (ds_view_model_get_type ())
G_DECLARE_FINAL_TYPE (DsViewModel, ds_view_model, DS, VIEW_MODEL, GObject)

/* @options: (nullable): those with which each input opens. They are copied. */
DsViewModel *ds_view_model_new (const DsOptions *options);
const DsViewState *ds_view_model_get_state (DsViewModel *self);
GActionGroup *ds_view_model_get_actions (DsViewModel *self);

/* Activates @action, if it is enabled. @format is that of g_variant_new(), or NULL. */
void ds_view_model_do (DsViewModel *self, const char *action, const char *format, ...);
/* The state of a switch, and that of a choice, which is valid until the next one is made. */
gboolean ds_view_model_get_flag (DsViewModel *self, const char *action);
const char *ds_view_model_get_choice (DsViewModel *self, const char *action);

/* Opens a file, "-" or a lesson file. @run: (nullable): as for --run. */
void ds_view_model_open (DsViewModel *self, const char *path, const char *run);
void ds_view_model_open_lesson (DsViewModel *self, const char *name_or_path);
/* Reads the rule files again whenever one of them changes. */
void ds_view_model_watch_rules (DsViewModel *self, const char *const *paths);
/* The user has typed: the file now reads @text, with the cursor on @line. */
void ds_view_model_edit (DsViewModel *self, const char *text, guint line);

/* How long a step shows its match before its result, in milliseconds. */
void ds_view_model_set_pace (DsViewModel *self, guint pace);
/* Whether any work or timer is outstanding. */
gboolean ds_view_model_is_busy (DsViewModel *self);
/* Cancels all work, and runs the main loop until the files being written are whole. */
void ds_view_model_stop (DsViewModel *self);

DsRun ds_view_model_get_run (DsViewModel *self, DsRunRef run);
/* These return the row of `runs`, or of `steps`, that is current; DS_NOWHERE if it is filtered out.
 */
guint ds_view_model_get_run_row (DsViewModel *self);
guint ds_view_model_get_step_row (DsViewModel *self);
/* @heading, @sentence: (out) (transfer full): the words above the picture. */
void ds_view_model_describe (DsViewModel *self, char **heading, char **sentence);
/* Returns: (transfer full): a file name for an export that ends in @extension. */
char *ds_view_model_suggest_name (DsViewModel *self, const char *extension);
