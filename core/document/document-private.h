#pragma once

#include "core/document/cache.h"
#include "core/document/contents.h"
#include "core/document/document.h"

struct _DsDocument
{
  DsContents *contents;
  DsOptions options; /* It holds a reference to the catalogue. */
  DsCache *cache;
};

/* Returns: (nullable): never NULL once there is a pass. */
static inline DsReader *
ds_document_get_reader (DsDocument *self)
{
  return ds_contents_get_reader (self->contents);
}
