/* The difference between two states of a DAG. It can be applied and undone. */
#pragma once

#include "core/dag/record.h"

/* One node: added if @before is NULL, removed if @after is NULL, else changed. */
typedef struct
{
  DsRecord *before;
  DsRecord *after;
} DsChange;

typedef struct
{
  guint32 root_before;
  guint32 root_after;
  guint n_changes;
  DsChange changes[]; /* By rising id. */
} DsDelta;

/* Takes over the records of @changes, which may come in any order. */
DsDelta *ds_delta_new (const DsChange *changes, guint n_changes, guint32 root_before,
                       guint32 root_after);
DsDelta *ds_delta_copy (const DsDelta *self);
void ds_delta_free (DsDelta *self);
gboolean ds_delta_equal (const DsDelta *a, const DsDelta *b);
gboolean ds_delta_is_empty (const DsDelta *self);
/* Returns: (nullable): what happened to the node @id. */
const DsChange *ds_delta_find (const DsDelta *self, guint32 id);
guint32 ds_change_get_id (const DsChange *change);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DsDelta, ds_delta_free)
