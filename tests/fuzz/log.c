#include "tests/fuzz/fuzz.h"
#include "tests/log/exercise.h"

int
LLVMFuzzerTestOneInput (const guint8 *data, size_t size)
{
  exercise_runs ((const char *) data, size);
  return 0;
}
