/* Private to core/check: runs the open members of a block. With inputs it computes, and without
 * it builds a formula, so the interpreter and the solver's query cannot disagree. */
#pragma once

#include "core/check/run/roster.h"
#include "core/check/run/inputs-private.h"
#include "core/meanings/node.h"

/* Bytes that a member reads or writes. A masked node has one for each lane. */
typedef struct
{
  const DsMember *member;
  DsBits address;
  DsBits origin; /* Of its address space, 64 bits wide. */
  DsBits happens;
  guint size;
  DsLane *bytes; /* What an open member reads or writes, or NULL. */
} DsAccess;

/* What is known of a member once it has run. */
typedef struct
{
  DsDatum *results;
  DsAccess *accesses;
  guint n_accesses;
  DsLane *shown; /* What an effect shows the outside. */
  guint n_shown;
  const DsBits *undefined; /* Whether its behaviour is undefined, or NULL if it never is. */
} DsOutcome;

typedef struct
{
  const DsRoster *roster;
  DsFormula *formula;
  DsInputs *inputs;         /* Or NULL. It notes what is taken from it. */
  DsSymbolKind choices;     /* Old choices stay symbols even with inputs, */
  gboolean chooses_zeros;   /* unless this is set. */
  gboolean doubts;          /* Guesses stay symbols too. The origin of each is a reason. */
  gboolean rounds_freely;   /* Fast-math flags let arithmetic near the change be reordered. */
  gboolean loads_poison;    /* What comes from memory may be poison. */
  gboolean confines_poison; /* Joined lanes are poison only if all are; the leaf is not. */
  gboolean cleans_operands; /* What lies below the change takes no poison from above it. */
  gboolean loses_flags;     /* Members run without their doubtful flags. */
  DsFlags fast_math;        /* Members run with these. */
  GArray *taken;            /* Or NULL. Gets a DsInputValue for each input that is used. */
} DsMachineSetup;

typedef struct
{
  DsScope scope; /* First, so that its callback finds the machine. */
  DsMachineSetup setup;
  DsOutcome *outcomes; /* By the index of the node. */
  GPtrArray *accesses; /* Of the open members, in the order in which they ran. */
  GPtrArray *writes;   /* Those of them that write or kill. */
  GPtrArray *barriers; /* The open ones. */
  GArray *truths;      /* DsBits that hold of what it has drawn. */
  GPtrArray *storage;
  const DsMember *current;
  guint64 choice_key;
} DsMachine;

/* A formula that passes this many terms is given up on. */
#define DS_MACHINE_MAX_TERMS 400000

/* Returns: (transfer full): a machine that has run, unless its formula is full. */
DsMachine *ds_machine_run (const DsMachineSetup *setup);
void ds_machine_free (DsMachine *self);
gboolean ds_machine_is_full (const DsMachine *self);

static inline const DsPremises *
ds_machine_get_premises (const DsMachine *self)
{
  return self->setup.roster->premises;
}

/* A type that lanes cannot hold has one lane that stands for the whole value. */
guint ds_machine_count_lanes (DsType type);
DsDatum ds_machine_get_value (DsMachine *self, DsValue value);
/* Each use of undef sees a value of its own. */
DsDatum ds_machine_get_operand (DsMachine *self, const DsMember *user, guint index);
DsOutcome *ds_machine_get_outcome (const DsMachine *self, const DsMember *member);

/* For this folder's machine-*.c. */
gpointer ds_machine_allocate (DsMachine *self, gsize count, gsize size);
DsBits ds_machine_draw (DsMachine *self, const DsSymbol *symbol, const DsBits *arguments,
                        guint n_arguments);
/* Fills @datum with inputs called @name. The users of @value, if it has a node, give hints. */
void ds_machine_draw_input (DsMachine *self, const char *name, DsSymbolKind kind, DsValue value,
                            DsDatum *datum);
/* Hints for making up @value, from its type and its users. */
void ds_symbol_add_hints (DsSymbol *symbol, DsType type, DsValue value);
/* Returns: (transfer full): "%0", "$eax after t7". Inputs with one name have one value. */
char *ds_roster_name_input (const DsRoster *self, const DsMember *input);
void ds_machine_run_input (DsMachine *self, const DsMember *member, DsDatum *results);
/* For a Register leaf that stands for its own value, as a stack pointer may. */
void ds_machine_read_register (DsMachine *self, DsDatum *datum);
/* Returns: the address of the object that @leaf points into, without the leaf's offset. */
DsBits ds_machine_find_object (DsMachine *self, const DsForm *leaf);
/* Whether @bits go against @fact. */
DsBits ds_bits_break_fact (DsBits bits, const DsBitsFact *fact);
/* As ds_lanes_regroup(). */
void ds_machine_regroup (DsMachine *self, const DsLane *from, guint n_from, DsLane *to, guint n_to,
                         guint width);
void ds_machine_run_access (DsMachine *self, const DsMember *member);

/* Bits that we cannot know: some function of @arguments. @reason is from one of the next two, which
 * return (transfer none), and NULL unless the machine doubts. */
DsBits ds_machine_guess (DsMachine *self, guint64 key, guint width, const DsBits *arguments,
                         guint n_arguments, const char *reason);
const char *ds_machine_explain (DsMachine *self, const char *format, ...) G_GNUC_PRINTF (2, 3);
const char *ds_machine_blame (DsMachine *self, const DsNode *node);
/* In a machine that doubts, these put guesses in a leaf, a computed value, and a load or input. */
void ds_machine_doubt_leaf (DsMachine *self, const DsMember *user, DsDatum *datum);
void ds_machine_doubt_value (DsMachine *self, const DsMember *member, const DsDatum *operands,
                             DsDatum *result);
void ds_machine_doubt_source (DsMachine *self, const DsMember *member, DsDatum *result);

/* Returns: (transfer full): the reason for a verdict that rests on @node, which has no meaning. */
char *ds_node_blame (const DsNode *node);
/* Returns: (transfer full) (nullable): the name of an access's !range: "!7". */
char *ds_memory_name_range (const DsMemory *memory);

/* Finds the accesses of a read, write or kill, which need not be open. */
const DsOutcome *ds_machine_locate (DsMachine *self, const DsMember *member);

/* The memory that one member sees. */
typedef struct
{
  DsMachine *machine;
  GPtrArray *writes;        /* Oldest first. */
  guint64 key;              /* Of what lies under them. */
  const DsMember *stranger; /* A barrier that may have written that, and is no call. Or NULL. */
} DsMemoryView;

/* @reader: (nullable): NULL for the end of the block. */
DsMemoryView ds_machine_view_memory (DsMachine *self, const DsMember *reader);
void ds_memory_view_clear (DsMemoryView *self);
/* The byte at the place of byte @index of @access, which may be another machine's. */
DsLane ds_memory_view_read (const DsMemoryView *self, const DsAccess *access, guint index);

DsBits ds_access_get_address (const DsAccess *self, guint index);
/* Whether byte @index of @other is among those of @self. */
DsBits ds_access_covers (const DsAccess *self, const DsAccess *other, guint index);
/* By their addresses alone, whatever objects they point into. */
DsBits ds_accesses_overlap (const DsAccess *a, const DsAccess *b);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DsMachine, ds_machine_free)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (DsMemoryView, ds_memory_view_clear)
