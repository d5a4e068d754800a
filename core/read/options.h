/* How an input is to be read. */
#pragma once

#include "core/trace/trace.h"

typedef struct _DsCatalogue DsCatalogue;

/* All zero means: infer the target and the level, and combine with the built-in catalogue. Each
 * list ends with NULL, and each pointer may be NULL. */
typedef struct
{
  const DsTarget *target;
  gboolean has_level;
  DsLevel level;
  DsCatalogue *catalogue;

  /* For C, C++ and IR: */
  DsEngine engine;
  const char *triple; /* What --target said, if that is no target's name or file. */
  const char *cpu;
  const char *features;
  const char *const *clang_flags;
  const char *const *llc_flags;
  const char *const *skips; /* Counters, in decimal: LLVM leaves those visits out. */
  gboolean has_limit;
  guint64 limit;        /* It also leaves out all visits from this counter on. */
  const char *function; /* As --run names it. A recorder may leave all others out. */
  const char *recorder; /* The path of a helper built against another LLVM. */
  /* For source that the user did not write: it may read just the system's headers and, unless that
   * is NULL, the files in @own_folder. */
  gboolean is_confined;
  const char *own_folder;
} DsOptions;

/* Makes @self a copy that owns its texts, though not its catalogue. @other may be NULL. */
void ds_options_init (DsOptions *self, const DsOptions *other);
void ds_options_clear (DsOptions *self);
/* Whether source compiles to the same under both. */
gboolean ds_options_build_alike (const DsOptions *a, const DsOptions *b);
/* Whether the target is a file of the user's, which no processor overrides. */
gboolean ds_options_have_target_file (const DsOptions *self);
