#include "app/helpers/record/output.h"

#include <cerrno>
#include <llvm/ADT/StringMap.h>
#include <unistd.h>

using namespace llvm;

namespace record
{
static constexpr size_t FLUSH_SIZE = 32 << 10;

static int descriptor;
static std::string buffer;
/* The bytes of @buffer that are whole messages. A signal's handler goes on from there. */
static size_t n_whole;

void
open_output ()
{
  descriptor = dup (STDOUT_FILENO);
  dup2 (STDERR_FILENO, STDOUT_FILENO);
}

void
flush_output ()
{
  for (size_t done = 0; done < n_whole;)
    {
      ssize_t written = write (descriptor, buffer.data () + done, n_whole - done);
      if (written < 0 && errno != EINTR)
        _exit (EXIT_FAILURE);
      done += std::max<ssize_t> (written, 0);
    }
  n_whole = 0;
}

void
send_parts (DsMessageKind kind, StringRef head, ArrayRef<uint32_t> words, StringRef bytes)
{
  size_t length = head.size () + words.size () * sizeof (uint32_t) + bytes.size ();
  uint32_t heading[] = { kind, static_cast<uint32_t> (length) };
  buffer.resize (n_whole);
  buffer.append (reinterpret_cast<const char *> (heading), sizeof heading);
  buffer.append (head);
  buffer.append (reinterpret_cast<const char *> (words.data ()), words.size () * sizeof (uint32_t));
  if (!bytes.empty ())
    buffer.append (bytes).append (-length % sizeof (uint32_t), '\0');
  n_whole = buffer.size ();
  if (n_whole >= FLUSH_SIZE)
    flush_output ();
}

static uint32_t
number (StringMap<uint32_t> &table, DsMessageKind kind, StringRef text)
{
  auto [entry, is_new] = table.try_emplace (text, table.size () + 1);
  if (is_new)
    send_parts (kind, {}, {}, text);
  return entry->second;
}

uint32_t
number_text (StringRef text)
{
  static StringMap<uint32_t> texts;
  return number (texts, DS_MESSAGE_TEXT, text);
}

uint32_t
number_form (StringRef text)
{
  static StringMap<uint32_t> forms;
  return number (forms, DS_MESSAGE_FORM, text);
}
}
