/* Other timelines from the one on show: another target, level or catalogue, a fork of our combiner,
 * or one combine applied by hand. */
#pragma once

#include "ui/model/session.h"

/* @name is a target's, a triple, or its first part. */
void ds_experiments_use_target (DsExperiments *self, const char *name);
void ds_experiments_use_level (DsExperiments *self, DsLevel level);
void ds_experiments_use_catalogue (DsExperiments *self, DsCatalogue *catalogue);
/* A condition for the actions of any part. */
gboolean ds_can_experiment (gpointer part);
