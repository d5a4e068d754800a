#include "core/trace/timeline.h"

#include "core/base/intern.h"

struct _DsTimeline
{
  GPtrArray *passes;
  DsListing *listing;
};

DsTimeline *
ds_timeline_new (DsTrace *first)
{
  DsTimeline *self = g_atomic_rc_box_new0 (DsTimeline);
  self->passes = g_ptr_array_new_with_free_func ((GDestroyNotify) ds_trace_unref);
  ds_timeline_add_pass (self, first);
  return self;
}

void
ds_timeline_add_pass (DsTimeline *self, DsTrace *trace)
{
  g_ptr_array_add (self->passes, ds_trace_ref (trace));
}

void
ds_timeline_set_listing (DsTimeline *self, DsListing *listing)
{
  g_clear_pointer (&self->listing, ds_listing_unref);
  self->listing = listing ? ds_listing_ref (listing) : NULL;
}

DsTimeline *
ds_timeline_ref (DsTimeline *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_timeline (gpointer data)
{
  DsTimeline *self = data;
  g_ptr_array_unref (self->passes);
  g_clear_pointer (&self->listing, ds_listing_unref);
}

void
ds_timeline_unref (DsTimeline *self)
{
  g_atomic_rc_box_release_full (self, clear_timeline);
}

guint
ds_timeline_get_n_passes (const DsTimeline *self)
{
  return self->passes->len;
}

DsTrace *
ds_timeline_get_pass (const DsTimeline *self, guint index)
{
  g_assert (index < self->passes->len);
  return self->passes->pdata[index];
}

const DsListing *
ds_timeline_get_listing (const DsTimeline *self)
{
  return self->listing;
}

guint
ds_timeline_get_n_steps (const DsTimeline *self)
{
  return ds_timeline_count_steps (self, (DsMoment){ .pass = self->passes->len });
}

guint
ds_timeline_count_steps (const DsTimeline *self, DsMoment moment)
{
  guint count = moment.position;
  for (guint i = 0; i < moment.pass; i++)
    count += ds_trace_get_n_steps (ds_timeline_get_pass (self, i));
  return count;
}

DsMoment
ds_timeline_find_moment (const DsTimeline *self, guint n_steps)
{
  DsMoment moment = { .position = MIN (n_steps, ds_timeline_get_n_steps (self)) };
  while (moment.position > ds_trace_get_n_steps (self->passes->pdata[moment.pass]))
    moment.position -= ds_trace_get_n_steps (self->passes->pdata[moment.pass++]);
  return moment;
}

const char *
ds_title_get_function (const char *title)
{
  const char *colon = strrchr (title, ':');
  return colon ? ds_intern_len (title, colon - title) : ds_intern (title);
}

const char *
ds_title_get_name (const char *title)
{
  const char *colon = strrchr (title, ':');
  return ds_intern (colon ? colon + 1 : "");
}
