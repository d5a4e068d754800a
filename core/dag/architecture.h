/* What the first part of a triple says about a processor: all that a DAG's meaning needs of it. */
#pragma once

#include "core/dag/target.h"

typedef struct
{
  const char *name;   /* As a triple starts: "aarch64_be". */
  const char *family; /* As its opcodes start, before "ISD::": "AArch64". */
  gboolean is_big_endian;
  guint pointer_bits;
  DsBooleans scalar_booleans; /* How a comparison of integers writes true, */
  DsBooleans float_booleans;  /* one of floats, */
  DsBooleans vector_booleans; /* and one of vectors. */
  gboolean is_rare;           /* Only its name shows it; opcodes of its family do not. */
  const char *target;         /* The built-in target that is for it, or NULL. */
} DsArchitecture;

/* Returns: (transfer none): all of them. Those of a family stand together, the commonest first. */
const DsArchitecture *ds_architecture_list (gsize *n_architectures);
/* @triple is whole, or its first part: "thumbv7m-none-eabi", "arm64", "i686".
 * Returns: (transfer none) (nullable) */
const DsArchitecture *ds_architecture_find (const char *triple);
/* Returns: (transfer none) (nullable): the commonest one of @family, which may be in any case. */
const DsArchitecture *ds_architecture_find_family (const char *family);
/* Returns: (transfer none) (nullable): a target called @triple, with the byte order and booleans of
 * its architecture, and for the rest as the nearest built-in target. */
const DsTarget *ds_target_for_triple (const char *triple);
/* Returns: what a DAG that is combined for @target takes of its processor. */
DsArchitecture ds_architecture_of_target (const DsTarget *target);

/* How a comparison of values of @type writes true. */
DsBooleans ds_architecture_get_booleans (const DsArchitecture *self, DsType type);
