/* The inside of a target, shared by its reader and its queries. */
#pragma once

#include "core/dag/target.h"

/* Each fact that lists types is a set, keyed by its kind and what it is about. */
typedef enum
{
  FACT_LEGAL_TYPE,
  FACT_MISALIGNED_ALLOWED,
  FACT_MISALIGNED_FAST,
  FACT_TRUNCATE_FREE,
  FACT_ZERO_EXTEND_FREE,
  FACT_TRUNCATING_STORE,
  FACT_LEGAL,
  FACT_CUSTOM,
  FACT_BETTER_WIDENED,
  FACT_PREFERENCE,
  FACT_INDEXED_LOAD,
  FACT_INDEXED_STORE,
  FACT_EXTENDING_LOAD, /* Plus the DsExtension. */
} FactKind;

typedef struct
{
  guint kind;
  DsType about; /* A type, an opcode, a DsIndexing or a DsPreference. */
} Fact;

typedef struct
{
  DsSignedWord low;
  DsSignedWord high;
  DsSignedWord step;
} Range;

typedef struct
{
  gint64 number; /* Also a flag. */
  GArray *ranges;
  GStrv words;
} Preference;

struct _DsTarget
{
  const char *name;
  const char *text;
  const char *triple;
  const char *cpu;
  const char *features;
  const char *base;
  gboolean big_endian;
  DsBooleans scalar_booleans;
  DsBooleans vector_booleans;
  DsType shift_type;
  DsType setcc_type;
  GHashTable *facts; /* From a Fact to its types, which end in DS_TYPE_NONE. */
  Preference preferences[DS_N_PREFERENCES];
  DsSlotFunc get_slot;
  gconstpointer frame;
};
