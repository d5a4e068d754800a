#include "core/draw/formats/page.h"

#include <math.h>

#include "core/draw/formats/parting.h"
#include "core/draw/scene/blend.h"

#define MAX_SLIDE_SCALE 1.8
/* A less plain design must show so many times the nodes to be chosen. */
#define WORTHWHILE_GAIN 1.1
#define STEP_CARD_WEIGHT 3
/* Later sheets give up their scenes, and make them again to be painted. */
#define MAX_KEPT_SHEETS 200

struct _DsPages
{
  const DsExportOptions *options;
  DsStage *stages[2]; /* Of each panel. */
  char *title;
  GArray *sheets; /* DsSheet */
  GArray *shots;  /* DsShot, two for each sheet. */
  DsSheet *restored;
  gboolean has_reported;
  DsTrim trim;
  DsRect view; /* The part of the sheets that the trim's area shows. */
};

void
ds_export_report_problem (const DsExportOptions *options, const DsScene *scene, gboolean *reported)
{
  if (*reported || !scene->problem || !options->on_problem)
    return;
  options->on_problem (scene->problem, options->problem_data);
  *reported = TRUE;
}

DsStageScope
ds_export_get_scope (const DsExportOptions *options)
{
  if (options->whole)
    return DS_SCOPE_WHOLE;
  return options->focus ? DS_SCOPE_FOCUS : DS_SCOPE_AUTO;
}

gboolean
ds_export_has_all_steps (const DsExportOptions *options)
{
  return options->extent == DS_EXTENT_ALL || options->extent == DS_EXTENT_ALL_PAIRS;
}

static DsSheet *
get_sheet (const DsPages *self, guint index)
{
  return &g_array_index (self->sheets, DsSheet, index);
}

/* Takes over @title. */
static DsPages *
new_pages (const DsExportOptions *options, char *title)
{
  DsPages *self = g_new0 (DsPages, 1);
  self->options = options;
  self->title = title;
  self->sheets = g_array_new (FALSE, TRUE, sizeof (DsSheet));
  g_array_set_clear_func (self->sheets, (GDestroyNotify) ds_sheet_clear);
  self->shots = g_array_new (FALSE, TRUE, sizeof (DsShot));
  if (options->slide)
    self->trim = ds_trim_for_slide (options, title);
  return self;
}

void
ds_pages_free (DsPages *self)
{
  for (guint i = 0; i < G_N_ELEMENTS (self->stages); i++)
    g_clear_pointer (&self->stages[i], ds_stage_unref);
  g_array_unref (self->sheets);
  g_array_unref (self->shots);
  g_free (self->title);
  g_free (self);
}

/* What a slide can show at its least scale. It is empty for a figure. */
static DsRect
get_room (const DsPages *self)
{
  return (DsRect){ 0, 0, floor (self->trim.area.width / DS_SLIDE_SCALE),
                   floor (self->trim.area.height / DS_SLIDE_SCALE) };
}

/* One way to fill a slide. */
typedef struct
{
  gboolean narrow;
  gboolean is_in_line; /* Two panels follow each other along the flow, and not side by side. */
  double share;        /* Of the room, for either of them. One is often much the smaller. */
} Design;

/* The plainest come first. A figure has the very first. */
static const Design designs[] = {
  { .share = 0.8 },
  { .share = 0.8, .narrow = TRUE },
  { .share = 0.64 },
  { .share = 0.64, .narrow = TRUE },
  { .share = 0.64, .is_in_line = TRUE },
  { .share = 0.48 },
  { .share = 0.48, .is_in_line = TRUE },
  { .share = 0.48, .narrow = TRUE },
};

/* Makes @sheet, with a panel for each label. Returns: FALSE only if it was cancelled. */
static gboolean
fill_sheet (DsPages *self, DsSheet *sheet, const Design *design, DsShot shots[2],
            const char *const labels[2], GCancellable *cancellable, GError **error)
{
  gboolean is_down = (self->options->direction == DS_DIRECTION_DOWN) == design->is_in_line;
  DsRect room = get_room (self);
  if (labels)
    room = (DsRect){ 0, 0, room.width * (is_down ? 1 : design->share),
                     room.height * (is_down ? design->share : 1) - DS_PANEL_LABEL_HEIGHT };
  ds_sheet_clear (sheet);
  for (guint i = 0; i < (labels ? 2 : 1); i++)
    {
      shots[i].room = room;
      shots[i].must_fit = self->options->slide;
      shots[i].narrow = design->narrow;
      DsScene *scene = ds_stage_get_scene (self->stages[i], &shots[i], cancellable, error);
      if (!scene)
        return FALSE;
      ds_sheet_add_panel (sheet, scene, labels ? labels[i] : NULL);
    }
  ds_sheet_arrange (sheet, is_down ? DS_DIRECTION_DOWN : DS_DIRECTION_RIGHT, self->options->slide);
  return TRUE;
}

/* Returns: how much @sheet shows, or 0 if it is too large. The step's own cards count most. */
static double
rate_slide (const DsPages *self, const DsSheet *sheet, gboolean *is_complete)
{
  double count = 0;
  *is_complete = ds_rect_fits (sheet->bounds, get_room (self));
  if (!*is_complete)
    return 0;
  for (const DsPanel *panel = sheet->panels; panel < sheet->panels + sheet->n_panels; panel++)
    {
      *is_complete &= panel->scene->n_hidden == 0;
      for (guint i = 0; i < panel->scene->nodes->len; i++)
        count += ds_scene_node (panel->scene, i)->role ? STEP_CARD_WEIGHT : 1;
    }
  return count;
}

/* Returns: NULL only if it was cancelled. */
static DsSheet *
add_sheet (DsPages *self, DsShot shots[2], const char *const labels[2], GCancellable *cancellable,
           GError **error)
{
  DsSheet *sheet =
      get_sheet (self, g_array_set_size (self->sheets, self->sheets->len + 1)->len - 1);
  guint n_designs = labels ? G_N_ELEMENTS (designs) : 2;
  guint best = self->options->slide ? n_designs - 1 : 0;
  gboolean is_complete = !self->options->slide;
  double most = 0;
  for (guint i = 0; i < n_designs && !is_complete; i++)
    {
      if (!fill_sheet (self, sheet, &designs[i], shots, labels, cancellable, error))
        return NULL;
      double rating = rate_slide (self, sheet, &is_complete);
      if (is_complete || rating > most * WORTHWHILE_GAIN)
        {
          most = rating;
          best = i;
        }
    }
  if (!fill_sheet (self, sheet, &designs[best], shots, labels, cancellable, error))
    return NULL;
  ds_export_report_problem (self->options, sheet->panels[0].scene, &self->has_reported);
  g_array_append_vals (self->shots, shots, 2);
  sheet->source = ds_caption_quote_source (sheet->panels[0].scene, self->options);
  return sheet;
}

static void
drop_scenes (DsSheet *sheet)
{
  for (guint i = 0; i < sheet->n_panels; i++)
    g_clear_pointer (&sheet->panels[i].scene, ds_scene_unref);
}

/* Holds the step where it was on @before. Failing that, the sheet goes in the middle. */
static void
follow (DsSheet *sheet, const DsSheet *before, DsRect so_far)
{
  DsPoint shift;
  if (sheet->n_panels == 1
      && ds_scene_measure_shift (before->panels[0].scene, sheet->panels[0].scene, DS_NO_ID, &shift))
    shift = ds_point_subtract (before->panels[0].origin, shift);
  else
    shift = ds_point_subtract (ds_rect_centre (so_far), ds_rect_centre (sheet->bounds));
  ds_sheet_move (sheet, (DsPoint){ round (shift.x), round (shift.y) });
}

static double
get_fitting_scale (const DsPages *self, DsRect bounds)
{
  double scale = MIN (self->trim.area.width / bounds.width, self->trim.area.height / bounds.height);
  return floor (MIN (scale, MAX_SLIDE_SCALE) * 100) / 100;
}

static double
push_inside (double start, double length, double view_start, double view_length)
{
  if (length > view_length)
    return round (view_start + (view_length - length) / 2 - start);
  return round (CLAMP (start, view_start, view_start + view_length - length) - start);
}

/* A slide cannot grow. So a step that would push the picture off it moves, as little as it must. */
static void
fit_slides (DsPages *self)
{
  double scale = get_fitting_scale (self, self->view);
  DsPoint centre = ds_rect_centre (self->view);
  if (scale < DS_SLIDE_SCALE)
    {
      scale = DS_SLIDE_SCALE;
      centre = ds_rect_centre (get_sheet (self, 0)->bounds);
    }
  DsRect view = { 0, 0, self->trim.area.width / scale, self->trim.area.height / scale };
  self->view = view = ds_rect_move (view, ds_point_subtract (centre, ds_rect_centre (view)));
  DsPoint push = { 0 };
  for (guint i = 0; i < self->sheets->len; i++)
    {
      DsRect bounds = ds_rect_move (get_sheet (self, i)->bounds, push);
      push.x += push_inside (bounds.x, bounds.width, view.x, view.width);
      push.y += push_inside (bounds.y, bounds.height, view.y, view.height);
      ds_sheet_move (get_sheet (self, i), push);
    }
}

static void
finish (DsPages *self)
{
  if (self->options->slide)
    {
      fit_slides (self);
      return;
    }
  self->trim = ds_trim_for_figure (self->options, self->title, self->view, self->sheets);
  self->view = (DsRect){ self->view.x - round ((self->trim.area.width - self->view.width) / 2),
                         self->view.y, self->trim.area.width, self->trim.area.height };
}

static gboolean
add_position (DsPages *self, guint position, GCancellable *cancellable, GError **error)
{
  static const char *const labels[] = { "Before", "After" };
  const DsExportOptions *options = self->options;
  gboolean is_pair =
      position > 0 && (options->extent == DS_EXTENT_PAIR || options->extent == DS_EXTENT_ALL_PAIRS);
  DsShot shots[] = { { .position = position, .beat = is_pair ? DS_BEAT_MATCH : options->beat },
                     { .position = position, .beat = DS_BEAT_RESULT } };
  DsSheet *sheet = add_sheet (self, shots, is_pair ? labels : NULL, cancellable, error);
  if (!sheet)
    return FALSE;
  const DsScene *scene = sheet->panels[is_pair].scene;
  sheet->heading = g_strdup (scene->heading);
  /* What a slide leaves out shows in its stubs, and a count would only distract. */
  sheet->text = options->slide ? g_strdup (scene->sentence ? scene->sentence : "")
                               : ds_caption_describe_scene (scene);
  if (self->sheets->len > 1)
    follow (sheet, sheet - 1, self->view);
  if (self->sheets->len > MAX_KEPT_SHEETS)
    drop_scenes (sheet - 1);
  self->view = ds_rect_union (self->view, sheet->bounds);
  return TRUE;
}

DsPages *
ds_pages_new (DsTrace *trace, const DsExportOptions *options, GCancellable *cancellable,
              GError **error)
{
  g_autoptr (DsPages) self = new_pages (options, ds_caption_describe_run (trace));
  gboolean has_all = ds_export_has_all_steps (options);
  self->stages[0] = ds_stage_new (trace, ds_export_get_scope (options), options->direction);
  self->stages[1] = ds_stage_ref (self->stages[0]);
  for (guint position = has_all ? 0 : options->position;
       position <= (has_all ? ds_trace_get_n_steps (trace) : options->position); position++)
    if (!add_position (self, position, cancellable, error))
      return NULL;
  finish (self);
  return g_steal_pointer (&self);
}

/* Of the user's overlay, the ids are those of one run, so only its dimming holds for both. */
static void
mark_deviations (DsPanel *panel, const GArray *ids, const DsExportOptions *options)
{
  panel->overlay = ds_overlay_new ();
  ds_overlay_set_chains_only (panel->overlay,
                              options->overlay && ds_overlay_get_chains_only (options->overlay));
  ds_overlay_set_nodes (panel->overlay, DS_MARK_DIFFERS, (gconstpointer) ids->data, ids->len);
}

DsPages *
ds_pages_new_for_parting (const DsAlignment *alignment, const char *const names[2],
                          const DsExportOptions *options, GCancellable *cancellable, GError **error)
{
  DsShot shots[2];
  DsTrace *traces[2];
  for (guint side = 0; side < 2; side++)
    traces[side] = ds_parting_find_shot (alignment, side, options->beat, &shots[side]);
  g_autoptr (DsPages) self = new_pages (options, ds_caption_describe_run (traces[0]));
  for (guint side = 0; side < 2; side++)
    self->stages[side] =
        ds_stage_new (traces[side], ds_export_get_scope (options), options->direction);
  g_autoptr (DsOrder) order = ds_parting_carry_order (alignment, self->stages[0], cancellable);
  g_autoptr (GArray) first = ds_parting_list_deviations (alignment, 0);
  g_autoptr (GArray) second = ds_parting_list_deviations (alignment, 1);
  shots[0].expanded = options->slide ? NULL : first;
  shots[1].expanded = options->slide ? NULL : second;
  shots[1].order = order;
  DsSheet *sheet = add_sheet (self, shots, names, cancellable, error);
  if (!sheet)
    return NULL;
  mark_deviations (&sheet->panels[0], first, options);
  mark_deviations (&sheet->panels[1], second, options);
  ds_parting_describe (alignment, sheet);
  self->view = sheet->bounds;
  finish (self);
  return g_steal_pointer (&self);
}

guint
ds_pages_get_length (const DsPages *self)
{
  return self->sheets->len;
}

DsRect
ds_pages_get_size (const DsPages *self)
{
  return self->trim.size;
}

const char *
ds_pages_get_title (const DsPages *self)
{
  return self->title;
}

const DsSheet *
ds_pages_get_sheet (DsPages *self, guint index)
{
  DsSheet *sheet = get_sheet (self, index);
  if (sheet->panels[0].scene)
    return sheet;
  if (self->restored)
    drop_scenes (self->restored);
  for (guint i = 0; i < sheet->n_panels; i++)
    sheet->panels[i].scene = ds_stage_get_scene (
        self->stages[i], &g_array_index (self->shots, DsShot, 2 * index + i), NULL, NULL);
  return self->restored = sheet;
}

static void
paint_labels (const DsPainter *painter, const DsSheet *sheet)
{
  DsDirection direction = sheet->direction;
  DsRect all = ds_rect_turn (sheet->bounds, direction);
  DsRect first = ds_rect_turn (sheet->panels[0].frame, direction);
  double middle =
      round ((first.y + first.height + ds_rect_turn (sheet->panels[1].frame, direction).y) / 2);
  DsFont font = { DS_PANEL_LABEL_SIZE, painter->theme->faint_text, DS_ALIGN_MIDDLE, TRUE, TRUE };
  ds_paint_rule (painter, ds_point_turn ((DsPoint){ all.x, middle }, direction),
                 ds_point_turn ((DsPoint){ all.x + all.width, middle }, direction));
  for (const DsPanel *panel = sheet->panels; panel < sheet->panels + sheet->n_panels; panel++)
    {
      DsPoint at = { ds_rect_centre (panel->frame).x, sheet->bounds.y };
      if (direction == DS_DIRECTION_DOWN)
        at = (DsPoint){ ds_rect_centre (sheet->bounds).x, panel->frame.y };
      at.y += DS_PANEL_LABEL_HEIGHT / 2.0;
      painter->ink->text (painter->ink, at, panel->label, font);
    }
}

void
ds_pages_paint (DsPages *self, guint index, DsInk *ink)
{
  DsPainter painter = ds_painter (ink, self->options->style, self->options->overlay);
  const DsSheet *sheet = ds_pages_get_sheet (self, index);
  DsRect area = self->trim.area;
  double scale = area.width / self->view.width;
  ink->box (ink, self->trim.size, 0, painter.theme->paper, DS_NO_PEN);
  /* Half a pixel puts the cards' borders on whole pixels. */
  ink->push (ink,
             (DsPoint){ round (area.x - self->view.x * scale) + 0.5,
                        round (area.y - self->view.y * scale) + 0.5 },
             scale);
  if (sheet->n_panels > 1)
    paint_labels (&painter, sheet);
  for (guint i = 0; i < sheet->n_panels; i++)
    {
      ink->push (ink, sheet->panels[i].origin, 1);
      painter.overlay =
          sheet->panels[i].overlay ? sheet->panels[i].overlay : self->options->overlay;
      ds_paint_scene (&painter, sheet->panels[i].scene);
      ink->pop (ink);
    }
  ink->pop (ink);
  ds_trim_paint (&self->trim, &painter, sheet);
}
