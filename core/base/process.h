/* The one way to run another program. It, and all that it starts, ends at its limits of time and
 * memory, when it is freed, and when we end.
 *
 * These functions block and need no main loop. One thread uses a process at a time. Those that wait
 * fail with G_IO_ERROR_CANCELLED, G_IO_ERROR_TIMED_OUT or, for memory, DS_ERROR_LIMIT. */
#pragma once

#include <gio/gio.h>

typedef struct _DsProcess DsProcess;

typedef struct
{
  const char *const *argv; /* The program is sought in PATH. */
  const char *title;       /* For messages: "Graphviz". The default is the program's file name. */
  const char *folder;      /* To run in, or NULL. */
  GBytes *input;           /* All of its standard input, or NULL. */
  gboolean converses;      /* Its standard input comes from ds_process_write(). */
  double time_limit;       /* In seconds, or 0. */
  guint memory_limit;      /* Resident, in MiB, or 0. */
} DsLaunch;

/* Returns: (transfer full): the path of the helper @name: in $DAGSCOPE_HELPERS if that is set, else
 * beside the running program (a build tree), else in the libexec folder of its installation. */
char *ds_helper_get_path (const char *name);

/* Returns: (transfer full): the running process, or NULL with @error set. */
DsProcess *ds_process_start (const DsLaunch *launch, GError **error);
void ds_process_free (DsProcess *self);
/* Counts @seconds from now. 0 lifts the limit. */
void ds_process_set_time_limit (DsProcess *self, double seconds);

gboolean ds_process_write (DsProcess *self, gconstpointer data, gsize size,
                           GCancellable *cancellable, GError **error);
/* Waits for output. Returns: how many bytes it read, 0 at the end, or -1 with @error set. */
gssize ds_process_read (DsProcess *self, gpointer buffer, gsize size, GCancellable *cancellable,
                        GError **error);
/* Waits until it has ended. That it failed or crashed is no error.
 * Returns: (transfer full): the output that was not read yet, or NULL with @error set. */
GBytes *ds_process_finish (DsProcess *self, GCancellable *cancellable, GError **error);

/* After ds_process_finish(). Returns: its exit status, or minus the signal that ended it. */
int ds_process_get_status (const DsProcess *self);
/* Returns: (transfer full): the first MiB of its standard error so far, as valid UTF-8. */
char *ds_process_get_remarks (const DsProcess *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DsProcess, ds_process_free)
