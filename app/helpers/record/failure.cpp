/* Ends the stream with what went wrong, however LLVM stops. */
#include "app/helpers/record/recorder.h"

#include <csignal>
#include <sys/time.h>

using namespace llvm;

namespace record
{
/* A stack overflow needs another stack to be reported on. */
static constexpr size_t SPARE_STACK_SIZE = 1 << 20;

static volatile sig_atomic_t idle_seconds;
static unsigned max_seconds;

void
note_progress ()
{
  idle_seconds = 0;
}

/* The steps go out first, since naming functions needs a heap that may be broken. */
void
fail (DsFailure failure, const std::string &message)
{
  static bool is_failing;
  if (!std::exchange (is_failing, true))
    {
      flush_output ();
      alarm (max_seconds);
      send_visits ();
      uint32_t origin = number_origin (capture_stack_slowly ());
      send (DS_MESSAGE_FAILURE, DsFailureMessage{ failure, number_text (message), origin });
      flush_output ();
    }
  _Exit (EXIT_FAILURE);
}

/* "Cannot select" names nodes by their addresses. */
static std::string
name_nodes (StringRef text)
{
  std::string out;
  for (size_t at; state.isel && (at = text.find ("0x")) != StringRef::npos;)
    {
      StringRef digits = text.substr (at + 2).take_while (isHexDigit);
      uintptr_t address = 0;
      Node *node = digits.getAsInteger (16, address)
                       ? nullptr
                       : state.mirror.find (reinterpret_cast<SDNode *> (address));
      size_t end = at + 2 + digits.size ();
      out += node ? text.take_front (at).str () + "t" + std::to_string (node->id)
                  : text.take_front (end).str ();
      text = text.drop_front (end);
    }
  return out + text.str ();
}

static void
on_fatal_error (void *, const char *reason, bool)
{
  fail (DS_FAILURE_ERROR, "LLVM ERROR: " + name_nodes (reason));
}

static void
on_crash (int signal)
{
  flush_output ();
  fail (DS_FAILURE_CRASH, std::string ("LLVM crashed: ") + strsignal (signal));
}

/* It counts the processor's time, so neither a busy machine nor a slow reader sets it off. */
static void
on_second (int)
{
  if (!state.isel)
    note_progress ();
  idle_seconds = idle_seconds + 1;
  if (idle_seconds > static_cast<sig_atomic_t> (max_seconds))
    fail (DS_FAILURE_HANG,
          "LLVM spent more than " + std::to_string (max_seconds) + " seconds on one step");
}

void
watch_for_failures (unsigned seconds)
{
  max_seconds = seconds;
  install_fatal_error_handler (on_fatal_error);
  static char spare[SPARE_STACK_SIZE];
  stack_t stack = { .ss_sp = spare, .ss_size = sizeof spare };
  sigaltstack (&stack, nullptr);

  struct sigaction action = {};
  action.sa_handler = on_crash;
  action.sa_flags = SA_ONSTACK | SA_RESETHAND;
  for (int signal : { SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT, SIGTRAP })
    sigaction (signal, &action, nullptr);
  action.sa_handler = on_second;
  action.sa_flags = SA_RESTART;
  sigaction (SIGVTALRM, &action, nullptr);
  itimerval timer = { .it_interval = { .tv_sec = 1 }, .it_value = { .tv_sec = 1 } };
  setitimer (ITIMER_VIRTUAL, &timer, nullptr);
}
}
