#include "ui/model/panes.h"

#include "ui/model/comparer.h"
#include "ui/model/editor.h"
#include "ui/model/opener.h"
#include "ui/model/tutor.h"

/* In pixels. The frame's template has the same width for the details. */
#define DEFAULT_WIDTH 1280
#define BLOCKS_WIDTH 200
#define LIST_WIDTH 280
#define TEXT_WIDTH 370
#define DETAILS_WIDTH 264
#define MIN_PICTURE_WIDTH 520
/* Above the short page on a step, and above the longer ones. */
#define STEPS_HEIGHT 330
#define FEW_STEPS_HEIGHT 190
#define LIST_HEIGHT 230
#define EXERCISE_WIDTH 480
#define LISTING_WIDTH 290
/* Of the window's width: what the picture keeps unless the user opens more. */
#define PICTURE_SHARE 0.62

gboolean
ds_panes_show_text (const DsPanes *self, const char *page)
{
  return self->show_text && g_str_equal (self->text_page, page);
}

gboolean
ds_panes_show_detail (const DsPanes *self, const char *page)
{
  return self->show_details && g_str_equal (self->detail_page, page);
}

/* A lesson's page needs the whole height, for its question and its marking. */
static gboolean
has_two_columns (const DsPanes *self)
{
  return self->show_text && self->show_side && g_str_equal (self->side_page, "lesson");
}

static int
get_left_width (const DsPanes *self)
{
  if (has_two_columns (self))
    return TEXT_WIDTH + (g_str_equal (self->text_page, "file") ? EXERCISE_WIDTH : LISTING_WIDTH);
  if (!self->show_text && !self->show_side)
    return 0;
  if (self->show_text || g_str_equal (self->side_page, "lesson"))
    return TEXT_WIDTH;
  return g_str_equal (self->side_page, "blocks") ? BLOCKS_WIDTH : LIST_WIDTH;
}

static gboolean
has_room_for_both (const DsPanes *self, double picture_width)
{
  int left_width = get_left_width (self);
  return left_width == 0 || (int) self->width - left_width - DETAILS_WIDTH >= picture_width;
}

static void
lay_out (DsPanes *self)
{
  gboolean compares = self->part.model->comparer->name != NULL;
  if (self->show_details && !has_room_for_both (self, MIN_PICTURE_WIDTH))
    self->details_are_folded = TRUE;
  else if (self->details_are_folded && !compares
           && has_room_for_both (self, PICTURE_SHARE * self->width))
    {
      self->details_are_folded = FALSE;
      g_object_set (self, "show-details", TRUE, NULL);
    }
  g_object_set (self, "show-left", self->show_side || self->show_text, "left-width",
                MAX (get_left_width (self), BLOCKS_WIDTH), "side-height",
                has_two_columns (self) ? TEXT_WIDTH : LIST_HEIGHT, "stacks",
                !has_two_columns (self), "show-details",
                self->show_details && !self->details_are_folded, NULL);
  g_object_set (self, "show-right", self->show_details && ds_has_timeline (self), "steps-height",
                g_str_equal (self->detail_page, "step") ? STEPS_HEIGHT : FEW_STEPS_HEIGHT, NULL);
}

void
ds_panes_arrange (DsPanes *self, const char *side_page, const char *text_page)
{
  g_object_set (self, "show-side", side_page != NULL, "side-page", side_page ? side_page : "blocks",
                "show-text", text_page != NULL, "text-page", text_page ? text_page : "dag",
                "detail-page", "step", "show-details", FALSE, NULL);
  self->details_are_folded = TRUE;
  lay_out (self);
}

static void
switch_details (DsPanes *self, GVariant *on)
{
  self->details_are_folded = FALSE;
  g_object_set (self, "show-details", !on || g_variant_get_boolean (on), NULL);
  if (self->show_details && !has_room_for_both (self, MIN_PICTURE_WIDTH))
    g_object_set (self, "show-side", FALSE, "show-text", FALSE, NULL);
}

static void
turn_details (DsPanes *self, GVariant *page)
{
  g_object_set (self, "detail-page", g_variant_get_string (page, NULL), NULL);
  switch_details (self, NULL);
}

static void
turn_side (DsPanes *self, GVariant *page)
{
  g_object_set (self, "side-page", g_variant_get_string (page, NULL), "show-side", TRUE, NULL);
}

static void
turn_text (DsPanes *self, GVariant *page)
{
  g_object_set (self, "text-page", g_variant_get_string (page, NULL), "show-text", TRUE, NULL);
}

static void
switch_side (DsPanes *self, GVariant *on)
{
  if (!self->part.session->document && g_str_equal (self->side_page, "blocks"))
    g_object_set (self, "side-page", self->part.model->tutor->play ? "lesson" : "combines", NULL);
  g_object_set (self, "show-side", g_variant_get_boolean (on), NULL);
}

static gboolean
has_text (DsPanes *self)
{
  return ds_has_timeline (self) || self->part.model->editor->file->text;
}

static void
on_comparing (DsPanes *self)
{
  self->details_are_folded |= self->show_details && self->part.model->comparer->name;
  lay_out (self);
}

static void
on_chosen (DsPanes *self)
{
  gboolean has_node = self->part.session->chosen != DS_NO_ID;
  if (g_str_equal (self->detail_page, has_node ? "step" : "node"))
    g_object_set (self, "detail-page", has_node ? "node" : "step", NULL);
}

static char *
name_block (const DsTrace *trace)
{
  const DsTraceInfo *info = ds_trace_get_info (trace);
  const char *function = ds_title_get_function (info->title);
  const char *name =
      *ds_title_get_name (info->title) ? ds_title_get_name (info->title) : info->block;
  return g_strconcat (function, *function && *name ? " · " : "", name, NULL);
}

static void
update_titles (DsPanes *self)
{
  const DsModel *model = self->part.model;
  const DsSession *session = model->session;
  const DsBuffer *file = model->editor->file;
  const DsPlay *play = model->tutor->play;
  g_autofree char *name = file->name ? g_filename_display_basename (file->name) : NULL;
  ds_properties_printf (self, "title", "%s%s", file->modified ? "• " : "",
                        play   ? play->lesson->title
                        : name ? name
                               : "dagscope");
  gboolean is_empty = !session->document && !play && !file->text && !model->opener->loading;
  g_autofree char *subtitle = session->trace && !play ? name_block (session->trace) : g_strdup ("");
  g_object_set (self, "subtitle", subtitle, "centre",
                session->timeline ? "picture"
                : is_empty        ? "welcome"
                                  : "blank",
                NULL);
}

static void
start (DsPanes *self)
{
  DsModel *model = self->part.model;
  self->width = DEFAULT_WIDTH;
  g_object_set (self, "centre", "blank", "title", "", "subtitle", "", NULL);
  ds_panes_arrange (self, NULL, NULL);
  ds_part_follow (self, G_CALLBACK (lay_out), self,
                  "width show-side show-text side-page text-page show-details detail-page");
  ds_part_follow (self, G_CALLBACK (lay_out), model->session, "timeline");
  ds_part_follow (self, G_CALLBACK (on_comparing), model->comparer, "name");
  g_signal_connect_swapped (model->session, "notify::chosen", G_CALLBACK (on_chosen), self);
  ds_part_follow (self, G_CALLBACK (update_titles), model->session, "document timeline");
  ds_part_follow (self, G_CALLBACK (update_titles), model->editor->file, "name text modified");
  ds_part_follow (self, G_CALLBACK (update_titles), model->opener, "loading");
  ds_part_follow (self, G_CALLBACK (update_titles), model->tutor, "play");
}

static const DsProperty properties[] = {
  DS_PROPERTY (DsPanes, title),         DS_PROPERTY (DsPanes, subtitle),
  DS_PROPERTY (DsPanes, centre),        DS_PROPERTY (DsPanes, side_page),
  DS_PROPERTY (DsPanes, text_page),     DS_PROPERTY (DsPanes, detail_page),
  DS_PROPERTY (DsPanes, show_side),     DS_PROPERTY (DsPanes, show_text),
  DS_PROPERTY (DsPanes, show_left),     DS_PROPERTY (DsPanes, show_details),
  DS_PROPERTY (DsPanes, width),         DS_PROPERTY (DsPanes, left_width),
  DS_PROPERTY (DsPanes, side_height),   DS_PROPERTY (DsPanes, chains_only),
  DS_PROPERTY (DsPanes, whole),         DS_PROPERTY (DsPanes, steps_height),
  DS_PROPERTY (DsPanes, left_to_right), DS_PROPERTY (DsPanes, stacks),
  DS_PROPERTY (DsPanes, show_right),    { 0 },
};

static const DsAction actions[] = {
  DS_ACTION ("side-page", turn_side, NULL, "s", "side-page"),
  DS_ACTION ("text-page", turn_text, NULL, "s", "text-page"),
  DS_ACTION ("detail-page", turn_details, NULL, "s", "detail-page"),
  DS_ACTION ("show-side", switch_side, NULL, .property = "show-side"),
  DS_ACTION ("show-text", NULL, has_text, .property = "show-text"),
  DS_ACTION ("show-details", switch_details, ds_has_timeline, .property = "show-details"),
  DS_ACTION ("chains-only", NULL, NULL, .property = "chains-only"),
  DS_ACTION ("whole", NULL, NULL, .property = "whole"),
  DS_ACTION ("left-to-right", NULL, NULL, .property = "left-to-right"),
  { 0 },
};

DS_DEFINE_PART (DsPanes, panes, properties, actions, start, NULL);
