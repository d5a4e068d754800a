/* The parts of the parity benchmark. */
#pragma once

#include "core/trace/trace.h"

typedef struct
{
  const char *name;
  const char *triple;
  const char *cpu; /* NULL for clang's default. */
} Processor;

typedef struct
{
  guint blocks;
  guint same;
  guint no_dearer;
} Score;

typedef struct
{
  gboolean verifies;
  GString *details;   /* Or NULL. */
  GHashTable *causes; /* These two count interned texts. */
  GHashTable *misnamed;
  guint shared; /* LLVM's steps that a combine of ours makes too, */
  guint named;  /* and those of them for which it names a function in the origin. */
  guint steps;
  guint endless;
  guint refuted;
} Tally;

/* @error: (nullable) */
void exit_on (const GError *error);
/* @program is a file, or the name of one of stb's headers. @cache: (nullable): a folder.
 * Returns: (transfer full): the DsTrace of each of LLVM's runs that is to be compared. */
GPtrArray *collect_runs (const char *program, const Processor *processor, const char *cache);
void compare_run (Tally *tally, const DsTrace *theirs, Score *score);
