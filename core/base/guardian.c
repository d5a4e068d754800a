/* The guardian is a shell that reads a socket from us. The kernel closes that when we end, also by
 * SIGKILL or a crash. Each line names all process groups that are alive, so the last one counts. */
#include "core/base/guardian.h"

#include <errno.h>
#include <ftw.h>
#include <glib/gstdio.h>
#include <signal.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "core/base/error.h"

#define SCRIPT                                                                                     \
  "trap '' HUP INT TERM; while read -r line; do groups=$line; done; "                              \
  "[ -z \"$groups\" ] || kill -s KILL -- $groups 2>/dev/null; "                                    \
  "set -- \"$1\"-*; [ ! -e \"$1\" ] || PATH=/usr/bin:/bin:$PATH rm -rf -- \"$@\""
#define MAX_OPEN_FOLDERS 16

static GMutex lock;
static GPid guardian;
static int lifeline = -1;
static char *folder_prefix;
static GSList *leaders;

/* It waits, so that all is gone by the time our parent sees us end. Safe in a signal handler. */
static void
dismiss (void)
{
  shutdown (lifeline, SHUT_WR);
  while (waitpid (guardian, NULL, 0) < 0 && errno == EINTR)
    ;
}

static void
on_fatal_signal (int number)
{
  dismiss ();
  raise (number);
}

static void
catch_fatal_signals (void)
{
  static const int numbers[] = { SIGHUP, SIGINT, SIGPIPE, SIGTERM };
  struct sigaction ours = { .sa_handler = on_fatal_signal, .sa_flags = SA_RESETHAND };
  for (guint i = 0; i < G_N_ELEMENTS (numbers); i++)
    {
      struct sigaction present;
      if (sigaction (numbers[i], NULL, &present) == 0 && present.sa_handler == SIG_DFL)
        sigaction (numbers[i], &ours, NULL);
    }
}

/* Else whatever kills our process group would kill the guardian too. */
static void
leave_session (gpointer data)
{
  setsid ();
}

gboolean
ds_guardian_start (GError **error)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&lock);
  int ends[2];
  if (guardian)
    return TRUE;
  if (socketpair (AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
    return ds_fail (error, "cannot start a process: %s", g_strerror (errno));

  g_autofree char *unique = g_uuid_string_random ();
  g_autofree char *name = g_strdup_printf ("dagscope-%.13s", unique);
  g_autofree char *folder = g_canonicalize_filename (g_get_tmp_dir (), NULL);
  g_autofree char *prefix = g_build_filename (folder, name, NULL);
  const char *argv[] = { "/bin/sh", "-c", (SCRIPT), "guardian", prefix, NULL };
  gboolean started = g_spawn_async_with_fds (
      "/", (char **) argv, NULL, G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_STDOUT_TO_DEV_NULL,
      leave_session, NULL, &guardian, ends[1], -1, -1, error);
  close (ends[1]);
  if (!started)
    {
      close (ends[0]);
      return FALSE;
    }
  lifeline = ends[0];
  folder_prefix = g_steal_pointer (&prefix);
  atexit (dismiss);
  catch_fatal_signals ();
  return TRUE;
}

static void
send_leaders (void)
{
  g_autoptr (GString) line = g_string_new (NULL);
  for (const GSList *leader = leaders; leader; leader = leader->next)
    g_string_append_printf (line, " -%d", GPOINTER_TO_INT (leader->data));
  g_string_append_c (line, '\n');
  send (lifeline, line->str, line->len, MSG_NOSIGNAL);
}

void
ds_guardian_watch (GPid leader)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&lock);
  leaders = g_slist_prepend (leaders, GINT_TO_POINTER (leader));
  send_leaders ();
}

void
ds_guardian_release (GPid leader)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&lock);
  leaders = g_slist_remove (leaders, GINT_TO_POINTER (leader));
  send_leaders ();
}

DsTemporaryFolder *
ds_temporary_folder_new (GError **error)
{
  if (!ds_guardian_start (error))
    return NULL;
  g_autofree char *path = g_strconcat (folder_prefix, "-XXXXXX", NULL);
  if (g_mkdtemp (path))
    return g_steal_pointer (&path);
  ds_fail (error, "%s: cannot make a temporary folder there: %s", g_get_tmp_dir (),
           g_strerror (errno));
  return NULL;
}

static int
remove_entry (const char *path, const struct stat *status, int kind, struct FTW *place)
{
  g_remove (path);
  return 0;
}

void
ds_temporary_folder_free (DsTemporaryFolder *self)
{
  nftw (self, remove_entry, MAX_OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
  g_free (self);
}
