/* Checks the steps in the background, in order, and finds wrong ones in the whole file. */
#pragma once

#include "core/check/survey.h"
#include "ui/model/session.h"

struct _DsVerdicts
{
  DsPart part;
  /* Properties. */
  gboolean checking;
  guint n_checked;
  guint n_to_check;
  guint first_wrong; /* A position, or DS_NOWHERE. */
  char *hunt;        /* How far the search for a wrong step has come, or NULL. */

  DsSurvey *survey;  /* Of the document, or NULL. */
  GPtrArray *checks; /* The DsCheck of the first steps. */
  guint hunt_from;   /* The position past which one is sought in this block, or DS_NOWHERE. */
};

/* Returns: (nullable): the verdict on the step that leads to @position. */
const DsCheck *ds_verdicts_get (const DsVerdicts *self, guint position);
gboolean ds_verdicts_is_wrong (const DsVerdicts *self, guint position);
/* The same for the step on show. */
const DsCheck *ds_verdicts_get_current (const DsVerdicts *self);
void ds_verdicts_stop_hunt (DsVerdicts *self);
