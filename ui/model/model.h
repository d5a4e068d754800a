/* The window without its widgets, so it needs no display. It is made of parts: small objects whose
 * properties the templates bind to, and whose actions they name. The session is the one that all
 * others follow. Only the main thread may touch any of them.
 *
 * Signals:
 *   "message" (const char *text)                 something to say in passing
 *   "copied"  (const char *mime_type, GBytes *)  something for the clipboard
 *   "confirm"                                    an action would lose edits. It waits for
 *                                                "discard", "keep", "save" or "save-as"
 *   "conflict"                                   "save" would replace changes on disk. It waits for
 *                                                "overwrite", "keep" or "save-as"
 *   "closed"                                     "close" has gone through */
#pragma once

#include "core/read/options.h"
#include "ui/model/properties.h"

/* Each has a file of its name, which is also its name in templates. */
#define DS_PARTS(PART)                                                                             \
  PART (DsSession, session)                                                                        \
  PART (DsMarks, marks)                                                                            \
  PART (DsEditor, editor)                                                                          \
  PART (DsOpener, opener)                                                                          \
  PART (DsPanes, panes)                                                                            \
  PART (DsTutor, tutor)                                                                            \
  PART (DsVerdicts, verdicts)                                                                      \
  PART (DsComparer, comparer)                                                                      \
  PART (DsBlockList, blocks)                                                                       \
  PART (DsFlowPart, flow)                                                                          \
  PART (DsStepper, stepper)                                                                        \
  PART (DsStepList, steps)                                                                         \
  PART (DsCaption, caption)                                                                        \
  PART (DsBreakpointList, breakpoints)                                                             \
  PART (DsDetails, details)                                                                        \
  PART (DsFinder, finder)                                                                          \
  PART (DsDagText, dag_text)                                                                       \
  PART (DsLogExcerpt, excerpt)                                                                     \
  PART (DsSourceLink, source)                                                                      \
  PART (DsValueList, values)                                                                       \
  PART (DsExperiments, experiments)                                                                \
  PART (DsPicker, picker)                                                                          \
  PART (DsCodeLink, code)                                                                          \
  PART (DsCombineList, combines)                                                                   \
  PART (DsExporter, exporter)                                                                      \
  PART (DsNotices, notices)                                                                        \
  PART (DsProgress, progress)

#define DS_DECLARE_PART(Type, name)                                                                \
  typedef struct _##Type Type;                                                                     \
  GType ds_##name##_get_type (void);
DS_PARTS (DS_DECLARE_PART)

G_DECLARE_FINAL_TYPE (DsModel, ds_model, DS, MODEL, GObject)

struct _DsModel
{
  GObject parent_instance;
#define DS_PART_FIELD(Type, name) Type *name;
  DS_PARTS (DS_PART_FIELD)
  GHashTable *parts; /* By name. */
  GActionGroup *actions;
  GQueue jobs;
  GQueue timers;
  GAction *held; /* It waits for the answer to "confirm". */
  GVariant *held_parameter;
};

/* @options: (nullable): those with which each input opens. They are copied. */
DsModel *ds_model_new (const DsOptions *options);

/* Activates @action, if it is enabled. @format is that of g_variant_new(), or NULL. */
void ds_model_do (DsModel *self, const char *action, const char *format, ...);
/* Runs the action that waits for "confirm", if there is one and @proceed says so. */
void ds_model_release (DsModel *self, gboolean proceed);

/* Whether any work or timer is outstanding. */
gboolean ds_model_is_busy (DsModel *self);
/* Cancels all work, and runs the main loop until the files being written are whole. */
void ds_model_stop (DsModel *self);
