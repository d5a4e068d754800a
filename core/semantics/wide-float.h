/* Private to this folder: arithmetic in the float formats that C lacks. */
#pragma once

#include "core/semantics/bits.h"

/* ds_bits_compute() for an operation on floats of any of the widths of bits.h. */
DsWord ds_wide_float_compute (DsBitsOp op, guint width, const DsBits *operands);
