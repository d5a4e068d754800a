#pragma once

#include "core/document/cache.h"
#include "core/document/contents.h"

struct _DsDocument
{
  DsContents *contents;
  DsOptions options; /* It owns the catalogue and the flags. */
  DsCache *cache;
};

static inline const DsReaders *
ds_document_get_readers (DsDocument *self)
{
  return ds_contents_get_readers (self->contents);
}

/* Sets the target in @info for the run @index of a log. Returns: as ds_document_get_target()'s
 * @how. */
const char *ds_document_choose_target (DsDocument *self, guint index, DsTraceInfo *info);
