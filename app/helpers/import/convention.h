/* The registers in which each target passes arguments and results. */
#pragma once

#include "core/dag/target.h"

typedef enum
{
  WAY_ARGUMENT,
  WAY_RESULT,
} Way;

typedef struct
{
  const char *processor;
  const char *call;
  const char *ret;
  /* For each Way, the registers' numbers, with spaces. A name is a number put into a pattern. */
  const char *integers[2];
  const char *floats[2];
  const char *integer_patterns[4]; /* By size: 1, 2, 4 and 8 bytes. '#' stands for the number. */
  const char *float_patterns[3];   /* 4, 8 and more bytes. */
  guint least_bits[2];             /* To which a narrow integer is extended, for each Way. */
  gboolean return_pops;            /* Its return node says how many bytes to pop. */
  gboolean folds_offsets;          /* A global's address takes a constant offset in. */
  gboolean prefers_sign_extension; /* From i32 to i64. */
} Convention;

/* Hands out the registers for one list of arguments or results. */
typedef struct
{
  const Convention *convention;
  Way way;
  guint n_integers;
  guint n_floats;
  guint n_slots; /* On the stack. */
} Allocator;

/* By the target's triple. One that we do not know gets a plain convention. */
const Convention *convention_get (const DsTarget *target);
/* Returns: (transfer full) (nullable): the next register for @type, as "$eax", or NULL if none is
 * left. */
char *allocator_take (Allocator *self, DsType type);
