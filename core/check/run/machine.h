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
  const DsTarget *target;
  DsFormula *formula;
  DsInputs *inputs;       /* Or NULL. It notes what is taken from it. */
  DsSymbolKind choices;   /* Old choices stay symbols even with inputs, */
  gboolean chooses_zeros; /* unless this is set. */
  gboolean drops_poison;  /* A value that would be poison is just its bits. */
  GArray *taken;          /* Or NULL. Gets a DsInputValue for each input that is used. */
} DsMachineSetup;

typedef struct
{
  DsScope scope; /* First, so that its callback finds the machine. */
  DsMachineSetup setup;
  DsOutcome *outcomes; /* By the index of the node. */
  GPtrArray *accesses; /* Of the open members, in the order in which they ran. */
  GPtrArray *writes;   /* Those of them that write or kill. */
  GPtrArray *barriers; /* The open ones. */
  GPtrArray *storage;
  const DsMember *current;
  guint64 choice_key;
  DsArchitecture architecture;
} DsMachine;

/* A formula that passes this many terms is given up on. */
#define DS_MACHINE_MAX_TERMS 400000

/* Returns: (transfer full): a machine that has run, unless its formula is full. */
DsMachine *ds_machine_run (const DsMachineSetup *setup);
void ds_machine_free (DsMachine *self);
gboolean ds_machine_is_full (const DsMachine *self);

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
void ds_machine_run_access (DsMachine *self, const DsMember *member);

/* Finds the accesses of a read, write or kill, which need not be open. */
const DsOutcome *ds_machine_locate (DsMachine *self, const DsMember *member);

/* The memory that one member sees. */
typedef struct
{
  DsMachine *machine;
  GPtrArray *writes; /* Oldest first. */
  guint64 key;       /* Of what lies under them. */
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
