/* Work that takes long enough to notice, and the way to stop it. */
#include "ui/model/opener.h"
#include "ui/model/verdicts.h"

/* In milliseconds. */
#define PATIENCE 400

struct _DsProgress
{
  DsPart part;
  char *label; /* NULL while there is nothing to tell. */

  gboolean was_busy;
};

static gboolean
is_busy (DsProgress *self)
{
  const DsModel *model = self->part.model;
  return model->opener->loading || model->session->working || model->verdicts->hunt;
}

static void
tell (DsProgress *self)
{
  const DsModel *model = self->part.model;
  const DsOpener *opener = model->opener;
  const char *verb =
      opener->loading && ds_document_get_options (opener->incoming)->engine == DS_ENGINE_LLVM
          ? "Recording"
          : "Reading";
  if (!opener->loading)
    g_object_set (self, "label",
                  model->verdicts->hunt ? model->verdicts->hunt : "Making the steps…", NULL);
  else if (opener->percent < 100)
    ds_properties_printf (self, "label", "%s… %u%%", verb, opener->percent);
  else
    ds_properties_printf (self, "label", "%s…", verb);
}

static void
update (DsProgress *self)
{
  if (!is_busy (self))
    {
      ds_part_stop_waiting (self, G_CALLBACK (tell));
      g_object_set (self, "label", NULL, NULL);
    }
  else if (self->label)
    tell (self);
  else if (!self->was_busy)
    ds_part_wait (self, G_CALLBACK (tell), PATIENCE);
  self->was_busy = is_busy (self);
}

static void
cancel (DsProgress *self)
{
  DsModel *model = self->part.model;
  if (model->opener->loading)
    ds_opener_interrupt (model->opener);
  else
    ds_session_interrupt (model->session);
  ds_verdicts_stop_hunt (model->verdicts);
}

static void
start (DsProgress *self)
{
  ds_part_follow (self, G_CALLBACK (update), self->part.model->opener, "loading percent");
  ds_part_follow (self, G_CALLBACK (update), self->part.session, "working");
  ds_part_follow (self, G_CALLBACK (update), self->part.model->verdicts, "hunt");
}

static const DsProperty properties[] = { DS_PROPERTY (DsProgress, label), { 0 } };
static const DsAction actions[] = { DS_ACTION ("cancel", cancel, is_busy), { 0 } };

DS_DEFINE_PART (DsProgress, progress, properties, actions, start, NULL);
