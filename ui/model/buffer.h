/* The contents of a text view. */
#pragma once

#include "core/read/llvm/diagnostic.h"
#include "ui/model/properties.h"

G_DECLARE_FINAL_TYPE (DsBuffer, ds_buffer, DS, BUFFER, GObject)

/* All are properties. */
struct _DsBuffer
{
  GObject parent_instance;
  const char *name; /* Interned, or NULL. */
  char *text;       /* NULL if there is none to show. */
  guint line;       /* The one to point at, from 1, or 0. */
  gboolean editable;
  gboolean modified;
  GPtrArray *diagnostics; /* Or NULL. */
};

DsBuffer *ds_buffer_new (void);
/* A text that has no edits and no diagnostics. */
void ds_buffer_set (DsBuffer *self, const char *name, const char *text);
void ds_buffer_set_name (DsBuffer *self, const char *name);
/* Takes over @diagnostics, which may be NULL. */
void ds_buffer_set_diagnostics (DsBuffer *self, GPtrArray *diagnostics);
