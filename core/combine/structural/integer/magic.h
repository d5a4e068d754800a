/* The factors that turn a division by a constant into a multiplication (Granlund and Montgomery,
 * "Division by Invariant Integers using Multiplication", 1994). Widths are from 3 to 64 bits. */
#pragma once

#include "core/dag/word.h"

#define DS_MAGIC_MAX_BITS 64

/* The quotient is (x >> @before) * @factor >> (width + @after). */
typedef struct
{
  DsWord factor; /* For an unsigned division it may take one bit more than the width. */
  guint before;
  guint after;
} DsMagic;

/* @divisor is above 1. The dividend has at least @leading_zeros. */
DsMagic ds_magic_unsigned (DsWord divisor, guint bits, guint leading_zeros);
/* @divisor is not -1, 0 or 1. The factor is that of its magnitude. */
DsMagic ds_magic_signed (DsSignedWord divisor, guint bits);
/* Returns: the number that gives 1 when multiplied by @odd, at any width. */
DsWord ds_magic_inverse (DsWord odd);
