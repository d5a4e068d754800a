#include "core/check/survey.h"

struct _DsSurvey
{
  DsDocument *document;
};

DsSurvey *
ds_survey_new (DsDocument *document)
{
  DsSurvey *self = g_atomic_rc_box_new0 (DsSurvey);
  self->document = ds_document_ref (document);
  return self;
}

DsSurvey *
ds_survey_ref (DsSurvey *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_survey (gpointer data)
{
  DsSurvey *self = data;
  ds_document_unref (self->document);
}

void
ds_survey_unref (DsSurvey *self)
{
  g_atomic_rc_box_release_full (self, clear_survey);
}
