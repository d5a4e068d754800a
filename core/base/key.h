/* Keys are hashes of 64 bits, which stand for what went into them. */
#pragma once

#include <glib.h>

static inline guint64
ds_key_mix (guint64 key, guint64 more)
{
  key = (key ^ key >> 31) * G_GUINT64_CONSTANT (0xbf58476d1ce4e5b9) + more + 1;
  key = (key ^ key >> 29) * G_GUINT64_CONSTANT (0x94d049bb133111eb);
  return key ^ key >> 32;
}

static inline guint64
ds_key_mix_text (guint64 key, const char *text)
{
  for (; *text; text++)
    key = ds_key_mix (key, (guchar) *text);
  return key;
}
