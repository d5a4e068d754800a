/* Private to core/check: what is plain about a DAG before it runs. That is each live node's part,
 * the order that chains give, and which node of another DAG it stands for. */
#pragma once

#include "core/dag/dag.h"

typedef enum
{
  DS_PART_VALUE,
  DS_PART_OPAQUE, /* An unknown function of its operands. */
  DS_PART_TOKEN,  /* It only passes a chain on. */
  DS_PART_INPUT,
  /* The rest are events: their order can matter. */
  DS_PART_OUTPUT, /* Its operands are seen from outside. */
  DS_PART_BRANCH,
  DS_PART_READ,
  DS_PART_WRITE,
  DS_PART_KILL,    /* The end of a lifetime, which leaves poison in memory. */
  DS_PART_BARRIER, /* An output that may also read and write any memory. */
} DsPart;

/* An address, as far as the nodes that make it show. */
typedef struct
{
  DsValue base;   /* DS_NO_VALUE if it is @object itself. */
  guint64 object; /* The key of the stack slot or global that it points into, or 0. */
  guint64 offset;
  gboolean is_fixed_slot; /* LLVM knows where these lie, and they may overlap. */
} DsPlace;

typedef struct _DsMember DsMember;
struct _DsMember
{
  const DsNode *node; /* NULL for a leaf or a dead node. */
  DsPart part;
  guint32 name;            /* Its id; in a new DAG, that of its twin. */
  DsMember *twin;          /* The other DAG's node for the same value or effect, or NULL. */
  gboolean is_same;        /* The twins differ at most in their operands and in dropped flags. */
  gboolean is_open;        /* A run looks into it. Else its results are unknowns. */
  const DsMember *barrier; /* The last one before it, or NULL. */
  guint64 *earlier;        /* The slots of the events that its chains wait for, or NULL. */
  guint slot;              /* Of an event. Twins share theirs. */
  DsPlace place;           /* Of a read, write or kill. */
};

typedef struct
{
  const DsDag *dag;
  DsMember *members; /* By the index of the node. */
  GPtrArray *order;  /* The live members, operands first. */
  GPtrArray *events; /* Those of them that are events. */
  guint n_words;     /* In each set of slots. */
  guint64 *sets;
} DsRoster;

/* The order of events takes a bit for each pair of them. */
#define DS_ROSTER_MAX_EVENTS 20000

/* All members start open. Call ds_roster_order() or ds_roster_pair() next. */
DsRoster *ds_roster_new (const DsDag *dag);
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

/* A volatile or atomic access. */
gboolean ds_member_is_volatile (const DsMember *self);
/* Whether the outside sees it happen, so that the new DAG must have it too. */
gboolean ds_member_is_effect (const DsMember *self);
/* For events. A read of invariant memory is ordered with nothing. */
gboolean ds_members_are_ordered (const DsMember *a, const DsMember *b);
/* Whether @a and @b are a known distance apart. */
gboolean ds_places_share_base (const DsPlace *a, const DsPlace *b);
gboolean ds_places_are_distinct_objects (const DsPlace *a, const DsPlace *b);

/* Whether operand @index of @node carries data. */
gboolean ds_node_takes_data (const DsNode *node, guint index);
/* Whether @node is a pointer plus a constant. */
gboolean ds_node_is_offset (const DsNode *node);
/* The register of a CopyFromReg or CopyToReg: "%0", "$eax". */
const char *ds_node_name_register (const DsNode *node);
/* The same for equal text, in any run of the program. */
guint64 ds_form_get_key (const DsForm *form);
/* Returns: (transfer full) (nullable): the name of the stack slot or global that @leaf points to.
 */
char *ds_leaf_name_object (const DsForm *leaf);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DsRoster, ds_roster_free)
