/* The open file's text: edits, saving, and changes on disk. */
#pragma once

#include "ui/model/buffer.h"
#include "ui/model/session.h"

struct _DsEditor
{
  DsPart part;
  /* Properties. */
  DsBuffer *file;    /* The input, or in a lesson its program or the student's rules. */
  gboolean is_stale; /* The file changed on disk while it had edits. */

  char *path; /* Where it is saved, or NULL. */
  guint n_edits;
  guint line; /* Of the last edit. */
  guint n_saving;
  GFileMonitor *monitor;
  char *etag;
};

void ds_editor_set_file (DsEditor *self, const char *name, const char *path, const char *text,
                         gboolean editable);
/* What the user has just typed will not be read. */
void ds_editor_drop_pending (DsEditor *self);
