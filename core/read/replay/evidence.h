/* What a whole run shows of each node, so that a replay can read ahead. */
#pragma once

#include "core/read/replay/events.h"

#define DS_NEVER G_MAXUINT
#define DS_TRACKED_RESULTS 4

typedef struct
{
  guint32 id;
  gboolean is_original;
  guint first_birth; /* The first and the last turn that can have made it. */
  guint birth;
  GArray *sightings; /* The times of the events that print it, or NULL. */
  /* One past the last time that it is printed or used, and that each result is used. */
  guint mentioned_until;
  guint used_until[DS_TRACKED_RESULTS];
  gboolean is_replacement; /* It is printed as another's replacement. */
  gboolean is_used;        /* It is printed as an operand. */
  const DsRecord *guess;   /* What it may be, if it is never printed. Else NULL. */
  guint index;             /* Below the number of evidence: a key for arrays. */
} DsNodeEvidence;

/* The users of one value went over to another. */
typedef struct
{
  guint time;
  DsOperand from;
  DsOperand to;
} DsTransfer;

typedef struct _DsEvidence DsEvidence;

/* @first: (nullable): the DAG that the run starts with. @events must outlive the result. */
DsEvidence *ds_evidence_new (const DsEvents *events, const DsDag *first);
void ds_evidence_free (DsEvidence *self);

guint ds_evidence_get_size (const DsEvidence *self);
/* Whether @id is in the first DAG or in an event, as the other functions require. */
gboolean ds_evidence_has (const DsEvidence *self, guint32 id);
const DsNodeEvidence *ds_evidence_get (const DsEvidence *self, guint32 id);
/* Returns: the first time from @time on that prints @id, or DS_NEVER. */
guint ds_evidence_find_sighting (const DsEvidence *self, guint32 id, guint time);
gboolean ds_evidence_is_mentioned_after (const DsEvidence *self, guint32 id, guint time);
/* Whether a line after @time shows that @value still has a user. */
gboolean ds_evidence_is_used_after (const DsEvidence *self, DsOperand value, guint time);
gboolean ds_evidence_is_born (const DsEvidence *self, DsOperand value, guint turn);

/* A round notes its transfers, and the next one reads ahead through them. @unclaimed says that no
 * user of the old value was known. */
void ds_evidence_add_transfer (DsEvidence *self, const DsTransfer *transfer, gboolean unclaimed);
void ds_evidence_next_round (DsEvidence *self);
/* Returns: what an operand that is @value at time @seen most likely was at time @then. Ids from
 * @too_new on did not exist then. */
DsOperand ds_evidence_rewind (const DsEvidence *self, DsOperand value, guint seen, guint then,
                              guint32 too_new);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DsEvidence, ds_evidence_free)
