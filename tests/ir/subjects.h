/* Functions of one block each. The test runs them natively, and imports the same file. */
#pragma once

#include <stdint.h>

#define SUBJECT_MEMORY 64

/* X (name, whether it gives the same in either byte order), in the order of subjects.c. */
/* clang-format off */
#define SUBJECTS(X) \
  X (arithmetic, 1) \
  X (narrow_arithmetic, 1) \
  X (division, 1) \
  X (division_by_constants, 1) \
  X (shifts, 1) \
  X (comparisons, 1) \
  X (choices, 1) \
  X (bit_counts, 1) \
  X (overflows, 1) \
  X (wide_product, 1) \
  X (floats, 1) \
  X (joined_bytes, 1) \
  X (scattered_bytes, 1) \
  X (aliasing, 1) \
  X (local_array, 1) \
  X (copies, 1) \
  X (fields, 0) \
  X (bit_fields, 0) \
  X (lanes, 0)
/* clang-format on */

/* @p has SUBJECT_MEMORY bytes, and is aligned to 16. */
#define SUBJECT(name) uint64_t name (uint8_t *p, uint64_t a, uint64_t b)
#define DECLARE(name, is_portable) SUBJECT (name);
SUBJECTS (DECLARE)
