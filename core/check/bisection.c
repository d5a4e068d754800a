#include "core/check/bisection.h"

/* Each costs a compilation, so a stretch in which LLVM cannot compile is not walked to its end. */
#define MAX_UNTESTABLE 64

typedef struct
{
  DsTrialFunc func;
  gpointer data;
  DsTurningPoint *found;
  guint n_untestable;
} Search;

static gboolean
is_open (const Search *self, guint64 cut_off)
{
  return cut_off < self->found->fails && (!self->found->has_pass || cut_off > self->found->passes);
}

static DsTrialResult
run_trial (Search *self, guint64 cut_off)
{
  DsTrialResult result = self->func (cut_off, self->data);
  self->n_untestable += result == DS_TRIAL_UNTESTABLE;
  if (result == DS_TRIAL_FAILS)
    self->found->fails = cut_off;
  if (result == DS_TRIAL_PASSES)
    {
      self->found->has_pass = TRUE;
      self->found->passes = cut_off;
    }
  return result;
}

/* Returns: the index of the middle of the longest stretch of @cut_offs that is still open, which an
 * untestable one ends. So the search steps round those, ever more finely. -1 if none is open. */
static int
choose (const Search *self, const GArray *cut_offs, const guint8 *is_untestable)
{
  int best = -1;
  guint best_length = 0;
  for (guint i = 0, length = 0; i < cut_offs->len; i++)
    {
      length = !is_untestable[i] && is_open (self, g_array_index (cut_offs, guint64, i))
                   ? length + 1
                   : 0;
      if (length > best_length)
        {
          best_length = length;
          best = (int) (i - length / 2);
        }
    }
  return best;
}

static gboolean
narrow (Search *self, const GArray *cut_offs)
{
  g_autofree guint8 *is_untestable = g_new0 (guint8, cut_offs->len + 1);
  for (int i;
       self->n_untestable < MAX_UNTESTABLE && (i = choose (self, cut_offs, is_untestable)) >= 0;)
    {
      DsTrialResult result = run_trial (self, g_array_index (cut_offs, guint64, i));
      if (result == DS_TRIAL_ABORTS)
        return FALSE;
      is_untestable[i] = result == DS_TRIAL_UNTESTABLE;
    }
  return TRUE;
}

gboolean
ds_bisect (const GArray *likely, guint64 end, DsTrialFunc func, gpointer data,
           DsTurningPoint *found)
{
  Search search = { .func = func, .data = data, .found = found };
  *found = (DsTurningPoint){ .fails = end };
  if (end > 0 && run_trial (&search, 0) == DS_TRIAL_ABORTS)
    return FALSE;

  g_autoptr (GArray) cut_offs = g_array_new (FALSE, FALSE, sizeof (guint64));
  for (guint i = 0; i < likely->len; i++)
    g_array_append_vals (cut_offs, &(guint64){ g_array_index (likely, guint64, i) + 1 }, 1);
  if (!narrow (&search, cut_offs))
    return FALSE;

  /* A visit that changes no DAG can still change the order of its nodes. */
  if (found->fails == 0 || !is_open (&search, found->fails - 1))
    return TRUE;
  DsTrialResult last = run_trial (&search, found->fails - 1);
  if (last != DS_TRIAL_FAILS)
    return last != DS_TRIAL_ABORTS;
  g_array_set_size (cut_offs, 0);
  for (guint64 cut_off = found->passes + 1; cut_off < found->fails; cut_off++)
    g_array_append_val (cut_offs, cut_off);
  return narrow (&search, cut_offs);
}
