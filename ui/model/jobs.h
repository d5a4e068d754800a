/* Work off the main loop, and timers. Each has a slot, in which the newest replaces the rest. */
#pragma once

#include <gio/gio.h>

typedef struct _DsViewModel DsViewModel;
typedef struct _DsJobs DsJobs;

typedef enum
{
  DS_SLOT_LOAD,
  DS_SLOT_SHOW,
  DS_SLOT_CONTINUE,
  DS_SLOT_CHECK,
  DS_SLOT_DETAILS,
  DS_SLOT_HITS,
  DS_SLOT_HIT_MARKS,
  DS_SLOT_LISTING,
  DS_SLOT_LOG,
  DS_SLOT_SOURCE,
  DS_SLOT_FIND_LINE,
  DS_SLOT_VALUES,
  DS_SLOT_LESSON,
  DS_SLOT_RULES,
  DS_SLOT_COPY,
  DS_SLOT_WRITE, /* Nothing replaces or cancels these, and they run one by one. */
  DS_N_SLOTS
} DsSlot;

typedef enum
{
  DS_TIMER_PROGRESS,
  DS_TIMER_BEAT,
  DS_TIMER_EDIT,
  DS_TIMER_RELOAD,
  DS_TIMER_RULES,
  DS_N_TIMERS
} DsTimer;

typedef struct
{
  void (*work) (gpointer data, GCancellable *cancellable); /* In a thread. */
  void (*finish) (DsViewModel *model, gpointer data); /* Unless it was replaced or cancelled. */
  void (*clear) (gpointer data);                      /* Before g_free(). */
} DsJobClass;

DsJobs *ds_jobs_new (DsViewModel *model);
void ds_jobs_free (DsJobs *self);

/* Takes over @data. */
void ds_jobs_start (DsJobs *self, DsSlot slot, const DsJobClass *class, gpointer data);
void ds_jobs_cancel (DsJobs *self, DsSlot slot);
/* Asks the work to stop early. It still finishes. */
void ds_jobs_interrupt (DsJobs *self, DsSlot slot);

/* Calls @func once. */
void ds_jobs_set_timer (DsJobs *self, DsTimer timer, guint milliseconds,
                        void (*func) (DsViewModel *model));
void ds_jobs_clear_timer (DsJobs *self, DsTimer timer);

gboolean ds_jobs_are_busy (DsJobs *self);
/* Cancels everything but writes, and runs the main loop until those are done. */
void ds_jobs_stop (DsJobs *self);
