/* Seeded random functions in LLVM IR whose behaviour is defined for every input.
 *
 * Each takes no argument, reads from @in, and writes one value to @out. One that branches goes to
 * the block `yes`, which sets the byte at RANDOM_IR_TAKEN in @out, or to `no`, which clears it. */
#pragma once

#include "core/dag/type.h"

#define RANDOM_IR_INPUT_SIZE 1280
#define RANDOM_IR_TAKEN 128
#define RANDOM_IR_OUTPUT_SIZE 144

/* What a processor can be given. */
typedef struct
{
  const char *family; /* For its intrinsics: "sse", "avx", "neon", "vp" or "". */
  const char *floats; /* "f32 f64" */
  guint vector_bits;  /* Of its widest vectors, or 0 for scalars only. */
  gboolean is_scalable;
} RandomIrProfile;

/* @result: set to the type that it writes. Returns: (transfer full): the function `@name`, with the
 * attributes #0. */
char *random_ir_make_function (GRand *dice, const RandomIrProfile *profile, const char *name,
                               DsType *result);
/* Fills RANDOM_IR_INPUT_SIZE bytes with edge cases and random values. */
void random_ir_make_input (GRand *dice, gboolean is_big_endian, guint8 *bytes);
