#include "core/trace/listing.h"

#define CHUNK_SIZE 1024

DsListing *
ds_listing_new (void)
{
  DsListing *self = g_atomic_rc_box_new0 (DsListing);
  self->ir = g_ptr_array_new ();
  self->schedule = g_array_new (FALSE, FALSE, sizeof (guint32));
  self->assembly = g_array_new (FALSE, FALSE, sizeof (DsAssemblyLine));
  self->successors = g_ptr_array_new ();
  self->texts = g_string_chunk_new (CHUNK_SIZE);
  return self;
}

char *
ds_listing_keep (DsListing *self, const char *text)
{
  return g_string_chunk_insert (self->texts, text);
}

DsListing *
ds_listing_ref (DsListing *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_listing (gpointer data)
{
  DsListing *self = data;
  g_ptr_array_unref (self->ir);
  g_array_unref (self->schedule);
  g_array_unref (self->assembly);
  g_ptr_array_unref (self->successors);
  g_string_chunk_free (self->texts);
}

void
ds_listing_unref (DsListing *self)
{
  g_atomic_rc_box_release_full (self, clear_listing);
}
