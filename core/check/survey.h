/* What the steps of a log show of a byte order that it does not state. Thread-safe. */
#pragma once

#include "core/check/check.h"
#include "core/document/document.h"

/* It looks at @document only once a verdict depends on the byte order. Returns: (transfer full) */
DsSurvey *ds_survey_new (DsDocument *document);
DsSurvey *ds_survey_ref (DsSurvey *self);
void ds_survey_unref (DsSurvey *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DsSurvey, ds_survey_unref)
