/* Compiles random functions with LLVM and runs them, natively or under qemu-user. Our interpreter
 * must get the same from their last DAGs before selection. */
#pragma once

#include "tests/native/random-ir.h"

#define CLANG "clang-22"

typedef struct
{
  const char *name;
  const char *triple;
  const char *features;
  const char *emulator; /* With its options, or NULL to run here, with the C library. */
  const char *syscall;  /* Inline assembly that takes a number and three arguments. */
  guint write, exit;    /* Their numbers. */
  RandomIrProfile profile;
} Processor;

typedef struct
{
  guint n_compared;    /* Functions. */
  GPtrArray *faults;   /* A report for each function that the two disagree on. */
  GHashTable *reached; /* The DsDefinition of those that were compared. */
  GHashTable *lacking; /* From the name of a node to how many functions were left out for it. */
} Findings;

/* Returns: (transfer none): the last has no name. */
const Processor *processor_list (void);
/* Returns: (transfer full) (nullable): why its programs cannot be built or run here. */
char *processor_find_obstacle (const Processor *self);

Findings findings_new (void);
void findings_clear (Findings *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Findings, findings_clear)

/* Adds to @findings. Returns: FALSE if a tool failed. */
gboolean trial_run (const Processor *processor, guint32 seed, guint n_functions, Findings *findings,
                    GError **error);
/* Returns: (transfer full): the IR that trial_run() compiles. */
char *trial_write_module (const Processor *processor, guint32 seed, guint n_functions);
