/* What every fuzzer does before its first input. */
#include <gio/gio.h>

#include "tests/fuzz/fuzz.h"

void __lsan_disable (void);
void __lsan_enable (void);

/* GIO loses a few bytes as it loads its types of file, which would end the run. */
int
LLVMFuzzerInitialize (int *argc, char ***argv)
{
  __lsan_disable ();
  g_free (g_content_type_guess (NULL, (const guchar *) "", 1, NULL));
  __lsan_enable ();
  return 0;
}
