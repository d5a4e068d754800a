/* Types for the nodes that a cut dump uses and never defines. */
#pragma once

#include "core/dag/dag.h"

typedef struct
{
  DsType type;
  gboolean certain; /* Else it is just one that the verifier accepts. */
} DsTypeGuess;

/* The type that @user calls for in operand @index. @types holds the types of its operands so far as
 * they are known, else DS_TYPE_NONE. */
DsTypeGuess ds_placeholder_guess (const DsRecord *user, const DsType *types, guint index);
