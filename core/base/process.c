#include "core/base/process.h"

#include <errno.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "config.h"
#include "core/base/error.h"
#include "core/base/guardian.h"

#define MAX_REMARKS (1U << 20)
#define BUFFER_SIZE 65536
/* How often a process is looked at, in milliseconds. */
#define LOOK_INTERVAL 50

struct _DsProcess
{
  char *title;
  GPid pid;  /* It leads a process group. It is reaped last, so no other gets its number. */
  int input; /* These three are -1 once closed. */
  int output;
  int errors;
  GString *remarks;
  double time_limit;
  gint64 deadline;
  guint memory_limit;
  gint64 next_look;
  gboolean has_ended;
  int status;
};

char *
ds_helper_get_path (const char *name)
{
  const char *folder = g_getenv ("DAGSCOPE_HELPERS");
  if (folder)
    return g_build_filename (folder, name, NULL);

  g_autofree char *program = g_file_read_link ("/proc/self/exe", NULL);
  g_autofree char *beside = g_path_get_dirname (program ? program : "/");
  g_autofree char *path = g_build_filename (beside, name, NULL);
  if (g_file_test (path, G_FILE_TEST_IS_EXECUTABLE))
    return g_steal_pointer (&path);
  return g_build_filename (DS_HELPER_DIR, name, NULL);
}

static void
close_end (int *fd)
{
  if (*fd >= 0)
    close (*fd);
  *fd = -1;
}

/* A file or a socket, since writing to the pipe of a process that has died would raise SIGPIPE. */
static gboolean
make_input (const DsLaunch *launch, int ends[2])
{
  if (launch->converses)
    return socketpair (AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) == 0;
  gsize size = 0;
  gconstpointer data = launch->input ? g_bytes_get_data (launch->input, &size) : NULL;
  ends[1] = memfd_create ("input", MFD_CLOEXEC);
  return ends[1] >= 0 && (size == 0 || pwrite (ends[1], data, size, 0) == (gssize) size);
}

static void
lead_group (gpointer data)
{
  setpgid (0, 0);
}

DsProcess *
ds_process_start (const DsLaunch *launch, GError **error)
{
  g_autoptr (DsProcess) self = g_new (DsProcess, 1);
  *self = (DsProcess){
    .title = launch->title ? g_strdup (launch->title) : g_path_get_basename (launch->argv[0]),
    .output = -1,
    .errors = -1,
    .remarks = g_string_new (NULL),
    .memory_limit = launch->memory_limit,
  };
  int ends[2] = { -1, -1 };
  gboolean started =
      (make_input (launch, ends)
       || ds_fail (error, "cannot start %s: %s", self->title, g_strerror (errno)))
      && ds_guardian_start (error)
      && g_spawn_async_with_pipes_and_fds (
          launch->folder, launch->argv, NULL,
          G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_SEARCH_PATH | G_SPAWN_CLOEXEC_PIPES, lead_group, NULL,
          ends[1], -1, -1, NULL, NULL, 0, &self->pid, NULL, &self->output, &self->errors, error);
  self->input = ends[0];
  close_end (&ends[1]);
  if (!started)
    return NULL;
  ds_guardian_watch (self->pid);
  ds_process_set_time_limit (self, launch->time_limit);
  return g_steal_pointer (&self);
}

void
ds_process_free (DsProcess *self)
{
  if (self->pid)
    {
      kill (-self->pid, SIGKILL);
      ds_guardian_release (self->pid);
      while (waitpid (self->pid, NULL, 0) < 0 && errno == EINTR)
        ;
    }
  close_end (&self->input);
  close_end (&self->output);
  close_end (&self->errors);
  g_string_free (self->remarks, TRUE);
  g_free (self->title);
  g_free (self);
}

void
ds_process_set_time_limit (DsProcess *self, double seconds)
{
  self->time_limit = seconds;
  self->deadline =
      seconds > 0 ? g_get_monotonic_time () + (gint64) (seconds * G_USEC_PER_SEC) : G_MAXINT64;
}

/* What it has left running would keep its pipes open, so that goes too. */
static void
notice_end (DsProcess *self)
{
  siginfo_t info = { 0 };
  if (self->has_ended
      || (waitid (P_PID, self->pid, &info, WEXITED | WNOHANG | WNOWAIT) == 0 && info.si_pid == 0))
    return;
  self->has_ended = TRUE;
  self->status = info.si_code == CLD_EXITED ? info.si_status : -info.si_status;
  kill (-self->pid, SIGKILL);
}

/* A limit on its address space would be simpler, but sanitizers reserve terabytes of that. */
static guint64
get_resident_megabytes (const DsProcess *self)
{
  g_autofree char *path = g_strdup_printf ("/proc/%d/statm", self->pid);
  g_autofree char *sizes = NULL;
  const char *resident =
      g_file_get_contents (path, &sizes, NULL, NULL) ? strchr (sizes, ' ') : NULL;
  return resident ? g_ascii_strtoull (resident, NULL, 10) * sysconf (_SC_PAGESIZE) >> 20 : 0;
}

static gboolean
is_within_limits (DsProcess *self, GError **error)
{
  gint64 now = g_get_monotonic_time ();
  if (now >= self->deadline)
    {
      g_set_error (error, G_IO_ERROR, G_IO_ERROR_TIMED_OUT, "%s took more than %g s", self->title,
                   self->time_limit);
      return FALSE;
    }
  if (now < self->next_look)
    return TRUE;
  self->next_look = now + LOOK_INTERVAL * 1000;
  notice_end (self);
  if (self->memory_limit == 0 || get_resident_megabytes (self) <= self->memory_limit)
    return TRUE;
  g_set_error (error, DS_ERROR, DS_ERROR_LIMIT, "%s took more than %u MiB of memory", self->title,
               self->memory_limit);
  return FALSE;
}

static void
read_remarks (DsProcess *self)
{
  char buffer[4096];
  gssize size = read (self->errors, buffer, sizeof buffer);
  if (size > 0 && self->remarks->len < MAX_REMARKS)
    g_string_append_len (self->remarks, buffer, size);
  else if (size == 0 || (size < 0 && errno != EINTR))
    close_end (&self->errors);
}

/* Waits a little for @awaited, which may have no file, and keeps the limits meanwhile. */
static gboolean
attend (DsProcess *self, GPollFD *awaited, int milliseconds, GCancellable *cancellable,
        GError **error)
{
  if (g_cancellable_set_error_if_cancelled (cancellable, error) || !is_within_limits (self, error))
    {
      kill (-self->pid, SIGKILL);
      return FALSE;
    }
  GPollFD fds[] = { { awaited->fd, awaited->events }, { self->errors, G_IO_IN }, { -1 } };
  gint64 left = (self->deadline - g_get_monotonic_time ()) / 1000 + 1;
  gboolean polls_cancellable = g_cancellable_make_pollfd (cancellable, &fds[2]);
  g_poll (fds, G_N_ELEMENTS (fds), (int) CLAMP (left, 0, milliseconds));
  if (polls_cancellable)
    g_cancellable_release_fd (cancellable);
  if (fds[1].revents)
    read_remarks (self);
  awaited->revents = fds[0].revents;
  return TRUE;
}

gboolean
ds_process_write (DsProcess *self, gconstpointer data, gsize size, GCancellable *cancellable,
                  GError **error)
{
  for (gsize done = 0; done < size;)
    {
      GPollFD writable = { self->input, G_IO_OUT };
      if (!attend (self, &writable, LOOK_INTERVAL, cancellable, error))
        return FALSE;
      gssize sent =
          send (self->input, (const char *) data + done, size - done, MSG_NOSIGNAL | MSG_DONTWAIT);
      if (sent < 0 && errno != EAGAIN && errno != EINTR)
        return ds_fail (error, "%s stopped before it was done", self->title);
      done += MAX (sent, 0);
    }
  return TRUE;
}

gssize
ds_process_read (DsProcess *self, gpointer buffer, gsize size, GCancellable *cancellable,
                 GError **error)
{
  while (self->output >= 0)
    {
      GPollFD readable = { self->output, G_IO_IN };
      if (!attend (self, &readable, LOOK_INTERVAL, cancellable, error))
        return -1;
      if (!readable.revents)
        continue;
      gssize length = read (self->output, buffer, size);
      if (length > 0)
        return length;
      if (length == 0 || errno != EINTR)
        close_end (&self->output);
    }
  return 0;
}

GBytes *
ds_process_finish (DsProcess *self, GCancellable *cancellable, GError **error)
{
  g_autoptr (GByteArray) output = g_byte_array_new ();
  g_autofree guint8 *buffer = g_malloc (BUFFER_SIZE);
  gssize length = 0;
  close_end (&self->input);
  while ((length = ds_process_read (self, buffer, BUFFER_SIZE, cancellable, error)) > 0)
    g_byte_array_append (output, buffer, (guint) length);
  if (length < 0)
    return NULL;

  /* Its pipes close just before it ends, as a rule, so the first pauses are short. */
  for (int pause = 1; notice_end (self), !self->has_ended || self->errors >= 0;
       pause = MIN (pause + 1, LOOK_INTERVAL))
    if (!attend (self, &(GPollFD){ -1 }, pause, cancellable, error))
      return NULL;
  return g_byte_array_free_to_bytes (g_steal_pointer (&output));
}

int
ds_process_get_status (const DsProcess *self)
{
  return self->status;
}

char *
ds_process_get_remarks (const DsProcess *self)
{
  return g_utf8_make_valid (self->remarks->str, (gssize) self->remarks->len);
}
