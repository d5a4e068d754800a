/* The memory operand of a load or store: what LLVM prints between its angle brackets. */
#pragma once

#include "core/dag/type.h"

typedef enum
{
  DS_EXTENSION_NONE,
  DS_EXTENSION_ANY,
  DS_EXTENSION_SIGN,
  DS_EXTENSION_ZERO,
} DsExtension;

typedef enum
{
  DS_INDEXING_NONE,
  DS_INDEXING_PRE_INC,
  DS_INDEXING_PRE_DEC,
  DS_INDEXING_POST_INC,
  DS_INDEXING_POST_DEC,
} DsIndexing;

/* A plain value: copy it, change it and make a new form from it. Its strings are interned. */
typedef struct
{
  gboolean is_store;
  /* The type in memory where it differs from the value's: an extending load or a truncating store.
   * Else DS_TYPE_NONE. ds_node_memory_type() answers in both cases. */
  DsType narrow_type;
  DsExtension extension;
  DsIndexing indexing;
  guint64 bits;        /* The size of the access, or 0 if it is unknown. */
  guint lanes;         /* 0 unless the size prints as a vector. */
  const char *size;    /* As printed, if those two cannot say it: "(<vscale x 4 x s32>)". */
  guint64 base_align;  /* Of @pointer, in bytes. */
  const char *pointer; /* "%ir.p", "%stack.0", or NULL if it is unknown. */
  gint64 offset;       /* From @pointer. */
  guint address_space;
  gboolean is_volatile;
  gboolean is_non_temporal;
  gboolean is_dereferenceable;
  gboolean is_invariant;
  const char *hints;    /* The target's own, each in quotes and with a space after it, or NULL. */
  const char *ordering; /* "acquire", with any syncscope, if it is atomic. Else NULL. */
  const char *metadata; /* ", !tbaa !5", or NULL. */
  const char *mode;     /* ", expanding", ", signed scaled offset", or NULL. */
} DsMemory;

/* The alignment of the access itself, in bytes. */
guint64 ds_memory_align (const DsMemory *self);
/* Neither volatile nor atomic. */
gboolean ds_memory_is_simple (const DsMemory *self);
/* A plain access of @type, @offset bytes after @self: no extension, indexing or metadata. */
DsMemory ds_memory_slice (const DsMemory *self, gint64 offset, DsType type);

/* @text includes the angle brackets. */
gboolean ds_memory_parse (const char *text, DsMemory *memory);
void ds_memory_append (GString *out, const DsMemory *self);
