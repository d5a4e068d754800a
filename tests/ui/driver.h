/* Drives a view-model, and waits for its work. */
#pragma once

#include "tests/support/files.h"
#include "ui/model/view-model.h"

typedef struct
{
  DsViewModel *model;
  const DsViewState *state;
  GString *said; /* Messages, and "confirm" or "closed" for those signals. */
  GBytes *copied;
} Driver;

/* Runs the main loop until @condition holds. The limit only keeps a failure from hanging. */
#define WAIT_FOR(condition)                                                                        \
  for (gint64 limit = g_get_monotonic_time () + 2 * G_TIME_SPAN_MINUTE; !(condition);)             \
  spin (limit, G_STRLOC ": " #condition)
void spin (gint64 limit, const char *awaited);

#define ACT(self, ...)                                                                             \
  do                                                                                               \
    {                                                                                              \
      ds_view_model_do ((self)->model, __VA_ARGS__);                                               \
      settle (self);                                                                               \
    }                                                                                              \
  while (0)
void settle (Driver *self);

void add_driven_test (const char *path, void (*test) (Driver *self, gconstpointer unused));
guint count_steps (const Driver *self);
/* Fails unless one of @facts has @part in its title or text. Returns: that fact. */
const DsFact *find_fact (const GPtrArray *facts, const char *part);

void add_stepping_tests (void);
void add_question_tests (void);
void add_experiment_tests (void);
