/* Private to core/check: what is plain about a DAG before it runs. That is each live node's part,
 * the order that chains give, and which node of another DAG it stands for. */
#pragma once

#include "core/check/run/place.h"

/* How far LLVM's analyses of known and demanded bits look. */
#define DS_ANALYSIS_DEPTH 6

typedef enum
{
  DS_PART_VALUE,
  DS_PART_OPAQUE, /* An unknown function of its operands. */
  DS_PART_TOKEN,  /* It only passes a chain on. */
  DS_PART_INPUT,
  /* The rest are events: their order can matter. */
  DS_PART_EDGE,   /* In a slice: it stands for the events outside that wait, or are waited for. */
  DS_PART_OUTPUT, /* Its operands are seen from outside. */
  DS_PART_BRANCH,
  DS_PART_READ,
  DS_PART_WRITE,
  DS_PART_KILL,    /* The start or end of a lifetime, which spoils the bytes of an object. */
  DS_PART_BARRIER, /* An output that may also read and write any memory. */
} DsMemberPart;

typedef struct _DsMember DsMember;
struct _DsMember
{
  const DsNode *node; /* NULL for a leaf or a dead node. */
  DsMemberPart part;
  guint32 name;            /* Its id; in a new DAG, that of its twin. */
  DsMember *twin;          /* The other DAG's node for the same value or effect, or NULL. */
  gboolean is_same;        /* The twins differ at most in their operands and in dropped flags. */
  gboolean is_open;        /* A run looks into it. Else its results are unknowns. */
  const DsMember *barrier; /* The last one before it, or NULL. */
  guint64 *earlier;        /* The slots of the events that its chains wait for, or NULL. */
  guint slot;              /* Of an event. Twins share theirs. */
  DsAccessPlace place;     /* Of a read, write or kill. */
  guint distance;          /* How many values above a change it lies, once that is measured. */
  gboolean is_below;       /* Also measured: it is changed, or takes a value that is. */
  DsFlags doubtful_flags;  /* Those that the node may have lost without a log showing it. */
};

typedef struct
{
  const DsDag *dag;
  const DsPremises *premises;
  DsMember *members;   /* By the index of the node. */
  GPtrArray *order;    /* The live members, operands first. */
  GPtrArray *events;   /* Those of them that are events. */
  GHashTable *written; /* The names of the registers that a CopyToReg writes. */
  guint n_words;       /* In each set of slots. */
  guint64 *sets;
} DsRoster;

/* The order of events takes a bit for each pair of them. */
#define DS_ROSTER_MAX_EVENTS 20000

/* @premises must outlive it. All members start open. Call ds_roster_order() or ds_roster_pair()
 * next. */
DsRoster *ds_roster_new (const DsDag *dag, const DsPremises *premises);
void ds_roster_free (DsRoster *self);
/* Works out the order of events, whose slots are below @n_slots. */
void ds_roster_order (DsRoster *self, guint n_slots);
/* Finds the twins, and orders both. */
void ds_roster_pair (DsRoster *before, DsRoster *after);

/* Returns: (nullable): NULL for a leaf or a dead node. */
static inline DsMember *
ds_roster_get (const DsRoster *self, const DsNode *node)
{
  return self->members[node->index].node ? &self->members[node->index] : NULL;
}

/* Whether chains put @event before @member. */
static inline gboolean
ds_member_precedes (const DsMember *event, const DsMember *member)
{
  return member->earlier && (member->earlier[event->slot / 64] >> event->slot % 64 & 1);
}

static inline gboolean
ds_member_uses_memory (const DsMember *self)
{
  return self->part >= DS_PART_READ;
}

static inline gboolean
ds_member_is_event (const DsMember *self)
{
  return self->part >= DS_PART_EDGE;
}

/* A barrier that really does all that a barrier may: a call or a return. */
gboolean ds_member_is_call (const DsMember *self);
/* A volatile or atomic access. */
gboolean ds_member_is_volatile (const DsMember *self);
/* Whether the outside sees it happen, so that the new DAG must have it too. */
gboolean ds_member_is_effect (const DsMember *self);
/* For events. A read of invariant memory is ordered with nothing. */
gboolean ds_members_are_ordered (const DsMember *a, const DsMember *b);

/* Whether operand @index of @node carries data. */
gboolean ds_node_takes_data (const DsNode *node, guint index);
/* The register of a CopyFromReg or CopyToReg: "%0", "$eax". */
const char *ds_node_name_register (const DsNode *node);
/* The same for equal text, in any run of the program. */
guint64 ds_form_get_key (const DsForm *form);
/* In a slice, the form of a node that stands for the users of a value, or of a chain, outside. */
const DsForm *ds_form_get_outside (void);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DsRoster, ds_roster_free)
