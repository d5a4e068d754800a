/* What LLVM knew about a block beside its DAGs. Each kind of fact is known or hidden: a recording
 * knows them all, and a log hides most. The checker is lenient about what is hidden, and about
 * nothing else.
 *
 * Facts are written as lines, whose fields are separated by tabs. A later line replaces an earlier
 * one about the same thing. Numbers are decimal, or hexadecimal after 0x.
 *
 *   known         KIND...         floats flags objects fast-math bits aliases: no line, no fact
 *   triple        TRIPLE          also gives the next three, if core/dag/architecture.c has it
 *   family        FAMILY          "PPC"; also gives those of the next three that all of it shares
 *   byte-order    little | big
 *   pointer-bits  BITS
 *   booleans      SCALAR FLOAT VECTOR        each is low-bit, one or all-ones
 *   release       MAJOR                      of LLVM
 *   fast-math     FLAG...                    hold for each node of the function: nnan, contract
 *   object        NAME SIZE ALIGN [OFFSET]   a size of 0 is unknown; a fixed slot has an offset
 *   constant      NAME [HEX]                 never written; as many bytes as are known; -- is undef
 *   bits          NAME ZEROS ONES SIGN-BITS  of a register "%5", or of loads with a range "!7"
 *   apart         POINTER SIZE POINTER SIZE  alias analysis said so; a size of 0 is any
 *
 * An object's NAME is "@g", "FrameIndex<3>", "JumpTable<0>" or "ConstantPool<TEXT>", with TEXT as
 * in the leaf. A POINTER is that of a memory operand: "%ir.p". */
#pragma once

#include "core/dag/architecture.h"

typedef enum
{
  DS_FACT_BYTE_ORDER = 1 << 0,
  DS_FACT_POINTER_WIDTH = 1 << 1,
  DS_FACT_BOOLEANS = 1 << 2,
  DS_FACT_FLOATS = 1 << 3,  /* A ConstantFP has all of its bits. */
  DS_FACT_FLAGS = 1 << 4,   /* A step shows each flag and alignment that changes in it. */
  DS_FACT_OBJECTS = 1 << 5, /* Stack slots, globals, constant pools and jump tables. */
  DS_FACT_FAST_MATH = 1 << 6,
  DS_FACT_BITS = 1 << 7,
  DS_FACT_ALIASES = 1 << 8,
} DsFactKinds;

#define DS_FACTS_OF_TARGET (DS_FACT_BYTE_ORDER | DS_FACT_POINTER_WIDTH | DS_FACT_BOOLEANS)
#define DS_FACTS_OF_FUNCTION                                                                       \
  (DS_FACT_FLOATS | DS_FACT_FLAGS | DS_FACT_OBJECTS | DS_FACT_FAST_MATH | DS_FACT_BITS             \
   | DS_FACT_ALIASES)

typedef struct
{
  guint64 size; /* In bytes, or 0. */
  guint64 align;
  gboolean is_fixed; /* It lies at @offset from where the stack was when the function began. */
  gint64 offset;
  gboolean is_constant;
  GArray *bytes; /* Or NULL: the first bytes of a constant, as gint16, with -1 for undef. */
} DsObjectFact;

typedef struct
{
  DsWord zeros;
  DsWord ones;
  guint sign_bits;
} DsBitsFact;

/* Never changes once a trace that has it is handed on. The passes of a block may share one. */
typedef struct _DsFacts DsFacts;

/* Returns: (transfer full): facts that are all hidden. */
DsFacts *ds_facts_new_hidden (void);
DsFacts *ds_facts_ref (DsFacts *self);
void ds_facts_unref (DsFacts *self);

/* Adds one line or many. A message in @error names the line's first field, and no place. */
gboolean ds_facts_read (DsFacts *self, const char *text, GError **error);
/* Adds a line that the program itself makes, and so is well-formed. */
void ds_facts_state (DsFacts *self, const char *format, ...) G_GNUC_PRINTF (2, 3);
/* Says that there is no more to know of @kinds, which are among DS_FACTS_OF_FUNCTION. */
void ds_facts_reveal (DsFacts *self, DsFactKinds kinds);
/* States the byte order, pointer width and booleans of @architecture. */
void ds_facts_set_architecture (DsFacts *self, const DsArchitecture *architecture);
/* Returns: (transfer none): lines from which ds_facts_read() makes the same facts. */
const char *ds_facts_get_text (const DsFacts *self);

/* For the rest, @self may be NULL: the DAGs and the trace's target are all that there is to know,
 * as in a run of our combiner. */

/* Whether none of @kinds is hidden. */
gboolean ds_facts_know (const DsFacts *self, DsFactKinds kinds);
/* Returns: (nullable): the triple. */
const char *ds_facts_get_triple (const DsFacts *self);
/* Returns: the processor as far as it is known, and for the rest as @target has it. Its family is
 * "" if that is hidden. */
DsArchitecture ds_facts_get_architecture (const DsFacts *self, const DsTarget *target);
/* Returns: LLVM's major version, or 0 if it is hidden. */
guint ds_facts_get_release (const DsFacts *self);
DsFlags ds_facts_get_fast_math (const DsFacts *self);
/* These two return (transfer none) (nullable). */
const DsObjectFact *ds_facts_find_object (const DsFacts *self, const char *name);
const DsBitsFact *ds_facts_find_bits (const DsFacts *self, const char *name);
/* Whether the pointer of @memory is the name of one value or object. */
gboolean ds_memory_names_pointer (const DsMemory *memory);
/* Whether alias analysis said that the two accesses never overlap. */
gboolean ds_facts_are_apart (const DsFacts *self, const DsMemory *a, const DsMemory *b);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DsFacts, ds_facts_unref)
