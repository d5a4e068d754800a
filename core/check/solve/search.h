/* Private to core/check: looks for inputs that break a goal, by tests and with the solver. */
#pragma once

#include <gio/gio.h>

#include "core/check/run/inputs-private.h"
#include "core/check/solve/witness.h"

typedef enum
{
  DS_GOAL_OPEN, /* No test has broken it. */
  DS_GOAL_HOLDS,
  DS_GOAL_BROKEN,  /* Whatever the old DAG chooses. */
  DS_GOAL_DOUBTED, /* It breaks for each way of choosing that was tried. */
} DsGoalState;

typedef struct
{
  DsBits broken;
  GArray *pairs; /* The DsLanePair that @broken compares, or NULL. */
  DsGoalState state;
} DsGoal;

typedef struct
{
  GArray *assumptions; /* DsBits that hold whenever the old DAG's behaviour is defined. */
  GArray *constants;   /* See ds_inputs_new_for_test(). */
  gint64 deadline;     /* For the solver. 0 does without it. */
  GCancellable *cancellable;
  DsInputs *found; /* The inputs that broke a goal first, or NULL. */
  GHashTable *frozen;
} DsSearch;

/* Whether @after fails to refine @before. */
DsBits ds_lane_pair_broken (const DsLanePair *pair);

void ds_search_init (DsSearch *self, GArray *constants, GCancellable *cancellable);
void ds_search_clear (DsSearch *self);
/* Starts on other goals of the same formula. */
void ds_search_restart (DsSearch *self, GArray *assumptions);
/* Tries the open ones of @goals on about @n_trials inputs; on fewer if they are large.
 * Returns: whether any broke. */
gboolean ds_search_test (DsSearch *self, DsGoal *const *goals, guint n_goals, guint n_trials);
/* Leaves @goal open if it cannot tell. */
void ds_search_prove (DsSearch *self, DsGoal *goal);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (DsSearch, ds_search_clear)
