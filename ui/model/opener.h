/* Opens inputs. What is open stays open until the new input has something to show. */
#pragma once

#include "ui/model/session.h"

/* Why an input is being read. */
typedef enum
{
  DS_OPEN_FRESH,
  DS_OPEN_COPY, /* The same, to be edited. */
  DS_OPEN_RELOAD,
  DS_OPEN_EDIT,
  DS_OPEN_OPTIONS,
} DsOpenMode;

struct _DsOpener
{
  DsPart part;
  /* Properties. */
  gboolean loading;
  guint percent;  /* Or DS_NOWHERE. */
  guint n_blocks; /* That have been found so far. */

  DsOptions defaults;
  DsDocument *incoming;
  DsOpenMode mode;
};

static inline gboolean
ds_open_mode_is_fresh (DsOpenMode mode)
{
  return mode == DS_OPEN_FRESH || mode == DS_OPEN_COPY;
}

/* @options: (nullable) */
void ds_opener_set_defaults (DsOpener *self, const DsOptions *options);
/* Those of the newest document, even if it is still being read. */
const DsOptions *ds_opener_get_options (DsOpener *self);

/* Opens a file, "-" or a lesson file. @run and @pass: (nullable): as for --run and --pass. */
void ds_opener_open (DsOpener *self, const char *path, const char *run, const DsPass *pass);
/* Takes over @document. */
void ds_opener_load (DsOpener *self, DsDocument *document, DsOpenMode mode);
void ds_opener_load_text (DsOpener *self, const char *name, const char *text,
                          const DsOptions *options, DsOpenMode mode);
/* Stops reading, and keeps what has been found. */
void ds_opener_interrupt (DsOpener *self);
void ds_opener_drop_document (DsOpener *self);
