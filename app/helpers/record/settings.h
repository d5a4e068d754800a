/* What main.cpp and the hooks tell each other. */
#pragma once

#include <llvm/ADT/SmallString.h>
#include <llvm/ADT/StringSet.h>
#include <set>

#include "core/read/llvm/stream.h"

namespace record
{
enum class Mode
{
  STEPS,
  FIRST_DAGS, /* Just what the builder makes. */
  ASSEMBLY,
};

struct Settings
{
  Mode mode = Mode::STEPS;
  /* The symbols of the functions to record, less those that are done. NULL for all. */
  std::optional<llvm::StringSet<> > wanted;
  std::set<uint32_t> skips;
  uint32_t limit = UINT32_MAX;
};
extern Settings settings;

/* Where LLVM is to print. */
extern llvm::SmallString<0> assembly;

void start_counting ();
/* Reports a fatal error, a crash, or a step that takes more than @seconds. */
void watch_for_failures (unsigned seconds);
void note_progress ();
/* These two end the process. */
[[noreturn]] void fail (DsFailure failure, const std::string &message);
[[noreturn]] void finish ();
}
