#include "core/base/intern.h"

static GMutex lock;
static GStringChunk *strings;

const char *
ds_intern (const char *text)
{
  if (!text)
    return NULL;
  g_mutex_lock (&lock);
  if (!strings)
    strings = g_string_chunk_new (65536);
  const char *interned = g_string_chunk_insert_const (strings, text);
  g_mutex_unlock (&lock);
  return interned;
}

const char *
ds_intern_len (const char *text, gsize length)
{
  g_autofree char *copy = g_strndup (text, length);
  return ds_intern (copy);
}
