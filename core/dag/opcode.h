/* Opcodes, node flags and condition codes. */
#pragma once

#include <glib.h>

typedef enum
{
#define DS_OPCODE(constant, name, signature, traits, sentence) DS_OP_##constant,
#include "core/dag/opcodes.def"
#undef DS_OPCODE
  DS_N_OPCODES
} DsOpcode;

typedef enum
{
  DS_TRAIT_COMMUTES = 1 << 0,   /* Its two operands can swap. */
  DS_TRAIT_ASSOCIATES = 1 << 1, /* A row of them can be bracketed in any way. */
  DS_TRAIT_LANEWISE = 1 << 2,   /* On vectors, it treats each lane alone. */
  DS_TRAIT_READS = 1 << 3,
  DS_TRAIT_WRITES = 1 << 4,
  DS_TRAIT_SCATTERED = 1 << 5, /* Each lane has an address of its own. */
  DS_TRAIT_PLUMBING = 1 << 6,  /* It orders or carries values, and computes nothing. */
  DS_TRAIT_LEAF = 1 << 7,      /* It has no operands, and is printed inside its user. */
  DS_TRAIT_NUMBER = 1 << 8,    /* A leaf that is a constant. */
  DS_TRAIT_OBJECT = 1 << 9,    /* A leaf that is the address of a stack slot or global. */
  DS_TRAIT_ASSERTS = 1 << 10,  /* It gives its operand, with a promise about it. */
  DS_TRAIT_BRANCHES = 1 << 11,
  DS_TRAIT_DIVIDES = 1 << 12,   /* It traps unless operand 1 is a proper divisor. */
  DS_TRAIT_GLUED = 1 << 13,     /* It takes or gives a carry as glue. */
  DS_TRAIT_OVERFLOWS = 1 << 14, /* Result 1 is a truth value: an overflow or a carry. */
  DS_TRAIT_SHIFTS = 1 << 15,    /* Its last operand is a number of bits to move by. */
  DS_TRAIT_RESIZES = 1 << 16,   /* It widens or truncates an integer. */
  DS_TRAIT_NUMERIC = 1 << 17,   /* It takes a float as a number, and not as bits. */
  DS_TRAIT_PARTIAL = 1 << 18,   /* On some operands it gives poison or unspecified bits. */
  DS_TRAIT_OPAQUE = 1 << 19, /* Its result is some function of its operands; we do not say which. */
} DsTrait;

typedef struct
{
  const char *name;
  const char *signature; /* See opcodes.def. */
  guint traits;
  const char *sentence;
} DsOpcodeInfo;

extern const DsOpcodeInfo ds_opcode_infos[DS_N_OPCODES];

static inline const DsOpcodeInfo *
ds_opcode_get_info (DsOpcode op)
{
  return &ds_opcode_infos[op];
}

/* Whether @op has any of @traits. */
static inline gboolean
ds_opcode_is (DsOpcode op, guint traits)
{
  return (ds_opcode_infos[op].traits & traits) != 0;
}

const char *ds_opcode_name (DsOpcode op);
/* Returns: the opcode that LLVM prints as @name, or DS_OP_UNKNOWN. */
DsOpcode ds_opcode_from_name (const char *name);

/* In the order in which LLVM prints them. */
enum
{
  DS_FLAG_NUW = 1 << 0,
  DS_FLAG_NSW = 1 << 1,
  DS_FLAG_EXACT = 1 << 2,
  DS_FLAG_DISJOINT = 1 << 3,
  DS_FLAG_SAMESIGN = 1 << 4,
  DS_FLAG_INBOUNDS = 1 << 5,
  DS_FLAG_NNEG = 1 << 6,
  DS_FLAG_NNAN = 1 << 7,
  DS_FLAG_NINF = 1 << 8,
  DS_FLAG_NSZ = 1 << 9,
  DS_FLAG_ARCP = 1 << 10,
  DS_FLAG_CONTRACT = 1 << 11,
  DS_FLAG_AFN = 1 << 12,
  DS_FLAG_REASSOC = 1 << 13,
  DS_FLAG_NOFPEXCEPT = 1 << 14,
  DS_FLAG_NOCONVERGENT = 1 << 15,
  /* Ours: it stands between a value that the type legalizer has converted and its old users. */
  DS_FLAG_BRIDGE = 1 << 16,
  DS_FLAG_DIVERGENT = 1 << 17, /* "# D:1" */
};
typedef guint32 DsFlags;

/* The flags whose broken promise makes a value poison. */
#define DS_FLAGS_POISON ((DsFlags) (DS_FLAG_NINF << 1) - 1)
#define DS_FLAGS_FAST_MATH ((DsFlags) (DS_FLAG_REASSOC << 1) - DS_FLAG_NNAN)

/* Returns: the flag, or 0. */
DsFlags ds_flag_from_name (const char *name, gsize length);
/* Appends a space and a name for each flag but DS_FLAG_DIVERGENT. */
void ds_flags_append (GString *out, DsFlags flags);

/* A code is a set of outcomes on which it is true, in LLVM's encoding: 1 equal, 2 greater, 4 less,
 * 8 unordered (on integers: unsigned), 16 the unordered case does not matter. */
typedef enum
{
  DS_CC_FALSE,
  DS_CC_OEQ,
  DS_CC_OGT,
  DS_CC_OGE,
  DS_CC_OLT,
  DS_CC_OLE,
  DS_CC_ONE,
  DS_CC_O,
  DS_CC_UO,
  DS_CC_UEQ,
  DS_CC_UGT,
  DS_CC_UGE,
  DS_CC_ULT,
  DS_CC_ULE,
  DS_CC_UNE,
  DS_CC_TRUE,
  DS_CC_FALSE2,
  DS_CC_EQ,
  DS_CC_GT,
  DS_CC_GE,
  DS_CC_LT,
  DS_CC_LE,
  DS_CC_NE,
  DS_CC_TRUE2,
  DS_CC_INVALID
} DsCondition;

/* "seteq" and so on. */
const char *ds_condition_name (DsCondition code);
DsCondition ds_condition_from_name (const char *name);
/* The code that gives the same answer once the operands have swapped. */
DsCondition ds_condition_swap (DsCondition code);
/* The code that gives the opposite answer. */
DsCondition ds_condition_invert (DsCondition code, gboolean is_integer);
