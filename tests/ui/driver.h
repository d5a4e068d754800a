/* Drives a model, and waits for its work. */
#pragma once

#include "tests/support/files.h"
#include "ui/model/editor.h"
#include "ui/model/marks.h"
#include "ui/model/panes.h"
#include "ui/model/tutor.h"
#include "ui/model/verdicts.h"

typedef struct
{
  DsModel *model;
  const DsSession *session;
  GString *said; /* Messages, and the names of the signals that have no text. */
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
      ds_model_do ((self)->model, __VA_ARGS__);                                                    \
      settle (self);                                                                               \
    }                                                                                              \
  while (0)
void settle (Driver *self);

void add_driven_test (const char *path, void (*test) (Driver *self, gconstpointer unused));
guint count_steps (const Driver *self);
/* Returns: (transfer none): a property of the part @name that holds an object. */
gpointer get_object (const Driver *self, const char *name, const char *property);
DsRows *get_rows (const Driver *self, const char *name);
/* Whether that part's string property has @part in it. */
gboolean tells (const Driver *self, const char *name, const char *property, const char *part);
/* Fails unless one of @rows has @part in its words. Returns: the index of the first. */
guint find_row (DsRows *rows, const char *part);
/* Does what choosing the row does. */
void follow (Driver *self, DsRows *rows, guint index);

void add_stepping_tests (void);
void add_question_tests (void);
void add_experiment_tests (void);
void add_timeline_tests (void);
void add_recording_tests (void);
