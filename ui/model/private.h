/* What the view-model's features share. */
#pragma once

#include "ui/model/jobs.h"
#include "ui/model/view-model.h"

/* Why an input is being read. */
typedef enum
{
  DS_OPEN_FRESH,
  DS_OPEN_RELOAD,
  DS_OPEN_EDIT,
  DS_OPEN_OPTIONS,
} DsOpenMode;

struct _DsViewModel
{
  GObject parent_instance;
  DsViewState state;
  DsOptions defaults;
  GSimpleActionGroup *actions;
  DsJobs *jobs;
  DsChanges unseen; /* By the features. */
  gboolean reacting;
  GAction *held; /* It waits for the answer to "confirm". */
  GVariant *held_parameter;

  DsDocument *incoming;
  DsOpenMode open_mode;
  gboolean user_chose_run;
  gboolean wants_editor;
  guint n_runs_listed;
  guint n_stages_listed;
  GPtrArray *undo;
  guint pace;

  char *problem;
  GHashTable *dismissed;

  guint n_edits;
  guint edit_line;
  guint n_saving;
  GFileMonitor *monitor;
  char *etag;
  gboolean stale; /* The file changed on disk while it had edits. */
  GStrv rule_files;
  GPtrArray *rule_monitors;

  gboolean seeking_wrong;
  gconstpointer described_check;
  DsInputs *inputs; /* What the user typed, or NULL. */
  guint source_line;
  const char *source_file; /* Interned. */
};

typedef struct
{
  const char *name;
  const char *parameter; /* A GVariant type, or NULL. */
  /* NULL, "true" or "false" for a switch, or a choice's first value. @run follows each change. */
  const char *state;
  void (*run) (DsViewModel *self, GVariant *parameter);
  gboolean (*enabled) (DsViewModel *self); /* NULL for always. */
  gboolean discards_edits;
} DsCommand;

/* One feature. Any member may be NULL. */
typedef struct
{
  const DsCommand *commands; /* Ends with an empty one. */
  void (*react) (DsViewModel *self, DsChanges changes);
  void (*init) (DsViewModel *self);
  void (*clear) (DsViewModel *self);
} DsFeature;

extern const DsFeature ds_opening_feature, ds_runs_feature, ds_showing_feature, ds_stepping_feature,
    ds_steps_feature, ds_breakpoints_feature, ds_selection_feature, ds_verdicts_feature,
    ds_details_feature, ds_search_feature, ds_listing_feature, ds_log_feature, ds_source_feature,
    ds_values_feature, ds_experiments_feature, ds_combines_feature, ds_editing_feature,
    ds_lessons_feature, ds_exporting_feature, ds_notices_feature;

/* view-model.c */
void ds_model_changed (DsViewModel *self, DsChanges changes);
void ds_model_say (DsViewModel *self, const char *format, ...) G_GNUC_PRINTF (2, 3);
/* These set an action's state without running it. */
void ds_model_set_flag (DsViewModel *self, const char *action, gboolean flag);
void ds_model_set_choice (DsViewModel *self, const char *action, const char *choice);
gboolean ds_model_chose (DsViewModel *self, const char *action, const char *choice);
/* Runs the action that waits for "confirm", if there is one and @proceed says so. */
void ds_model_release (DsViewModel *self, gboolean proceed);
void ds_model_turn_page (DsViewModel *self, GVariant *unused);

static inline gboolean
ds_model_has_trace (DsViewModel *self)
{
  return self->state.trace != NULL;
}

/* Whether there is a trace, and no question hides a part of it. */
static inline gboolean
ds_model_is_unhidden (DsViewModel *self)
{
  return self->state.trace && self->state.limit == ds_trace_get_n_steps (self->state.trace);
}

/* The position of state.dag. */
static inline guint
ds_model_get_shown (DsViewModel *self)
{
  return self->state.position - (self->state.beat == DS_BEAT_MATCH);
}

/* Returns: (nullable): the step that leads to the position. */
static inline const DsStep *
ds_model_get_step (DsViewModel *self)
{
  const DsViewState *state = &self->state;
  return state->trace && state->position ? ds_trace_get_step (state->trace, state->position - 1)
                                         : NULL;
}

/* Takes over @value, and frees what @field held. */
#define DS_REPLACE(field, value, destroy)                                                          \
  G_STMT_START                                                                                     \
  {                                                                                                \
    gpointer replacement = (value);                                                                \
    g_clear_pointer (&(field), destroy);                                                           \
    (field) = replacement;                                                                         \
  }                                                                                                \
  G_STMT_END
#define DS_REPLACE_STRING(field, value) DS_REPLACE (field, value, g_free)

/* opening.c. This takes over @document. @text: (nullable): the bytes that it was made from. */
void ds_model_load (DsViewModel *self, DsDocument *document, DsOpenMode mode, GBytes *text,
                    const char *run);
void ds_model_load_text (DsViewModel *self, const char *name, const char *text,
                         const DsOptions *options, DsOpenMode mode);
void ds_model_drop_document (DsViewModel *self);
/* Those of the newest document, even if it is still being read. */
const DsOptions *ds_model_get_options (DsViewModel *self);

/* runs.c: adds the runs that indexing has found since the last call. */
void ds_model_list_new_runs (DsViewModel *self);

/* stepping.c */
void ds_model_move (DsViewModel *self, guint position, DsBeat beat);
/* Moves with both beats. */
void ds_model_step_to (DsViewModel *self, guint position);
void ds_model_pause (DsViewModel *self);

/* breakpoints.c: whether the step at the position hits one. The beat is DS_BEAT_MATCH. */
gboolean ds_model_is_at_breakpoint (DsViewModel *self);

/* selection.c. These take over the arrays; NULL stands for an empty one. */
void ds_model_mark (DsViewModel *self, DsMarkKind kind, GArray *nodes, GArray *edges);
void ds_model_select (DsViewModel *self, guint32 id);
const DsNode *ds_model_get_selected (DsViewModel *self);

/* verdicts.c. Returns: (nullable): the verdict on the step at the position. */
const DsCheck *ds_model_get_check (DsViewModel *self);

/* experiments.c */
void ds_model_use_catalogue (DsViewModel *self, DsCatalogue *catalogue);
gboolean ds_model_can_experiment (DsViewModel *self);

/* editing.c */
void ds_model_set_file (DsViewModel *self, const char *name, const char *path, const char *text,
                        gboolean editable);
/* Takes over @diagnostics, which may be NULL. */
void ds_model_set_diagnostics (DsViewModel *self, GPtrArray *diagnostics);
void ds_text_set (DsText *self, const char *name, const char *path, const char *text);
void ds_text_clear (DsText *self);

/* lessons.c */
void ds_model_leave_lesson (DsViewModel *self);
void ds_model_grade (DsViewModel *self);
void ds_model_reload_exercise (DsViewModel *self);

/* notices.c. NULL takes the problem away. */
void ds_model_set_problem (DsViewModel *self, const char *problem);
