/* What dagscope-record writes and core/read/llvm reads. C and C++ both include this.
 *
 * The stream is a row of messages in 32-bit words of the host's byte order: a kind, a length in
 * bytes, and a body padded to whole words. A body starts with the struct that is named for its
 * kind. Texts, forms and origins are sent once, and from then on named by their numbers, which
 * count from 1 in each of the three tables. 0 stands for none. */
#pragma once

#include <stdint.h>

/* Rises with every change here, since a user's own recorder can be older than the program. */
#define DS_STREAM_VERSION 1
#define DS_STREAM_NO_NODE UINT32_MAX
#define DS_STREAM_NO_COUNTER UINT32_MAX

typedef enum
{
  DS_MESSAGE_HELLO = 0x64616700, /* DS_STREAM_VERSION. */
  DS_MESSAGE_MODULE,             /* How many functions have code. */
  DS_MESSAGE_TEXT,               /* Bytes. */
  DS_MESSAGE_FORM,   /* Bytes: a node's line without its id and operands, "i32 = add nsw". */
  DS_MESSAGE_ORIGIN, /* For each function, innermost first, the texts of its name and place. */
  DS_MESSAGE_FUNCTION,
  DS_MESSAGE_ASSEMBLY,
  DS_MESSAGE_FAILURE,
  DS_MESSAGE_DONE, /* Empty. */

  /* A block is these, from BLOCK to END_OF_BLOCK. */
  DS_MESSAGE_BLOCK,
  DS_MESSAGE_FIRST_DAG, /* A DsChangeMessage, from no nodes to the builder's. */
  DS_MESSAGE_PASS,
  DS_MESSAGE_VISITS, /* The node of each. */
  DS_MESSAGE_STEP,
  DS_MESSAGE_WORKLIST,     /* The nodes that have joined it, up to the next to be visited. */
  DS_MESSAGE_SCHEDULE,     /* Nodes. */
  DS_MESSAGE_FACT,         /* The text of lines for core/trace/facts.h. */
  DS_MESSAGE_VARIABLE,     /* The form of a register or a stack slot, and the text of its name. */
  DS_MESSAGE_END_OF_BLOCK, /* The number of each successor. */
} DsMessageKind;

/* The function's IR follows, as selection gets it. */
typedef struct
{
  uint32_t name, triple, cpu, features, facts; /* Texts. */
  uint32_t is_big_endian;
  uint32_t is_recorded; /* Else its blocks and passes are only named. */
  uint32_t uses_fast_isel;
} DsFunctionMessage;

typedef struct
{
  uint32_t number;
  uint32_t name;                              /* A text. */
  uint32_t first_instruction, n_instructions; /* Among the function's, from 0. */
} DsBlockMessage;

typedef enum
{
  DS_STAGE_FIRST_COMBINE,
  DS_STAGE_COMBINE_AFTER_TYPES,
  DS_STAGE_COMBINE_AFTER_VECTORS,
  DS_STAGE_LAST_COMBINE,
  DS_STAGE_TYPES,
  DS_STAGE_VECTORS,
  DS_STAGE_OPERATIONS,
  DS_STAGE_SELECTION,
} DsStreamStage;

typedef struct
{
  uint32_t stage;
  uint32_t n_nodes; /* Leaves included. */
} DsPassMessage;

/* The ids of the removed nodes follow, and then each new or changed node. */
typedef struct
{
  uint32_t root, root_result;
  uint32_t n_removed;
} DsChangeMessage;

/* A word follows for each operand: a node's id, alone or with one of these bits. */
typedef struct
{
  uint32_t id;
  uint32_t form;
  uint32_t location;    /* A text. */
  uint32_t instruction; /* Among the function's, from 1. */
  uint32_t n_operands;
} DsNodeMessage;
#define DS_OPERAND_IS_LEAF 0x80000000U    /* The rest is a form, not an id. */
#define DS_OPERAND_HAS_RESULT 0x40000000U /* One more word says which. */

/* A DsChangeMessage follows. */
typedef struct
{
  uint32_t action; /* A text: "combine", "expand-result". */
  uint32_t node, replacement;
  uint32_t origin;
  uint32_t counter;
} DsStepMessage;

/* @n_spans DsSpanMessage follow, and then the next part of the assembly, to which they refer. */
typedef struct
{
  uint32_t function; /* Counts the FUNCTION messages from 1; 0 for the end of the file. */
  uint32_t n_spans;
} DsAssemblyMessage;

/* One instruction. */
typedef struct
{
  uint32_t start, end;
  uint32_t block; /* Counts the BLOCK messages from 0. */
  uint32_t node;
  uint32_t made_by; /* The text of a later pass's name. */
} DsSpanMessage;

typedef enum
{
  DS_FAILURE_ERROR,
  DS_FAILURE_CRASH,
  DS_FAILURE_HANG,
} DsFailure;

/* The last message of a compilation that does not finish. */
typedef struct
{
  uint32_t failure;
  uint32_t message; /* A text. */
  uint32_t origin;
} DsFailureMessage;
