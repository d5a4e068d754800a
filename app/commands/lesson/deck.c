#include "app/commands/lesson/deck.h"

#include <cairo-pdf.h>
#include <pango/pangocairo.h>

#include "app/commands/lesson/figure.h"
#include "core/base/error.h"
#include "core/lesson/prose.h"

/* In points. */
#define WIDTH 960
#define HEIGHT 540
#define MARGIN 36
#define BODY_TOP 84
#define BODY_HEIGHT 412
#define TITLE_SIZE 28
#define FOOTER_SIZE 11
#define CAPTION_LEFT 400
#define LARGEST_TEXT 20
#define SMALLEST_TEXT 14
#define FULL_WIDTH (WIDTH - 2 * MARGIN)
/* A picture brings its own margin, and so may reach into the slide's. */
#define BLEED 16
/* Points to a pixel of the picture. */
#define LARGEST_SCALE 1.3
/* Text of this size is as easy to read as a picture at the scale of 1. */
#define EASY_TEXT 19.0
/* A question gets a slide of its own rather than make its page less legible than this. */
#define LEGIBLE 0.78

typedef struct
{
  cairo_t *cr;
  DsLesson *lesson;
  guint n_slides;
  GError *error;
} Deck;

/* What stands beside the text. */
typedef struct
{
  DsExportOptions options;
  DsTrace *trace; /* Or NULL. */
  DsRect size;
  char *caption;
} Picture;

/* How a slide is shared between its text and its picture. */
typedef struct
{
  int text_size;
  int text_width; /* At the full width, the picture goes below the text. */
  DsRect box;     /* For the picture. */
  double scale;
  double legibility; /* Of the smaller of the two; 0 if the text needs more slides. */
} Design;

static void
clear_picture (Picture *self)
{
  g_free (self->caption);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Picture, clear_picture)

static PangoLayout *
lay_out (Deck *self, const char *markup, int size, int width)
{
  PangoLayout *layout = pango_cairo_create_layout (self->cr);
  g_autoptr (PangoFontDescription) font = pango_font_description_from_string ("sans-serif");
  pango_font_description_set_absolute_size (font, size * PANGO_SCALE);
  pango_layout_set_font_description (layout, font);
  pango_layout_set_width (layout, width * PANGO_SCALE);
  pango_layout_set_wrap (layout, PANGO_WRAP_WORD_CHAR);
  pango_layout_set_markup (layout, markup, -1);
  return layout;
}

/* Code in a sentence stands out, since `and` and `or` are opcodes, and is kept on one line
 * if the narrowest column holds it. */
static char *
render (const char *prose)
{
  g_autofree char *markup = ds_prose_render (prose, DS_PROSE_PANGO);
  g_autoptr (GRegex) code = g_regex_new ("(?<!<small>)<tt>[^<]*</tt>", 0, 0, NULL);
  g_autoptr (GRegex) brief = g_regex_new ("<tt>[^<]{1,24}</tt>", 0, 0, NULL);
  g_autofree char *coloured =
      g_regex_replace (code, markup, -1, 0, "<span color='#813d9c'>\\0</span>", 0, NULL);
  return g_regex_replace (brief, coloured, -1, 0, "<span allow_breaks='false'>\\0</span>", 0, NULL);
}

/* @style: Pango's attributes of a span. */
static void
show_line (Deck *self, const char *text, const char *style, int size, DsRect place)
{
  g_autofree char *escaped = g_markup_escape_text (text, -1);
  g_autofree char *markup = g_strdup_printf ("<span %s>%s</span>", style, escaped);
  g_autoptr (PangoLayout) layout = lay_out (self, markup, size, (int) place.width);
  pango_layout_set_ellipsize (layout, PANGO_ELLIPSIZE_END);
  cairo_move_to (self->cr, place.x, place.y);
  pango_cairo_show_layout (self->cr, layout);
}

static void
paint_picture (Deck *self, const Picture *picture, const Design *design)
{
  DsPoint centre = ds_rect_centre (design->box);
  cairo_save (self->cr);
  cairo_translate (self->cr, centre.x, centre.y);
  cairo_scale (self->cr, design->scale, design->scale);
  cairo_translate (self->cr, -picture->size.width / 2, -picture->size.height / 2);
  if (!self->error)
    ds_export_paint (picture->trace, &picture->options, self->cr, NULL, &self->error);
  cairo_restore (self->cr);
  show_line (self, picture->caption, "color='#57606a'", FOOTER_SIZE,
             (DsRect){ CAPTION_LEFT, HEIGHT - MARGIN + 4, WIDTH - MARGIN - CAPTION_LEFT });
}

static void
paint_frame (Deck *self, const char *title, const Picture *picture, const Design *design)
{
  g_autofree char *footer = g_strdup_printf ("%u  %s", ++self->n_slides, self->lesson->title);
  if (picture->trace)
    paint_picture (self, picture, design);
  show_line (self, title, "weight='bold' color='#1a5fb4'", TITLE_SIZE,
             (DsRect){ MARGIN, MARGIN - 8, FULL_WIDTH });
  show_line (self, footer, "color='#57606a'", FOOTER_SIZE,
             (DsRect){ MARGIN, HEIGHT - MARGIN + 4, CAPTION_LEFT - 2 * MARGIN });
}

static int
get_height (PangoLayout *layout)
{
  int height = 0;
  pango_layout_get_pixel_size (layout, NULL, &height);
  return height;
}

/* Code and tables are the only text that is scaled. */
static gboolean
breaks_code (PangoLayout *layout)
{
  PangoAttrList *attributes = pango_layout_get_attributes (layout);
  if (!attributes)
    return FALSE;
  g_autoptr (PangoAttrIterator) spans = pango_attr_list_get_iterator (attributes);
  for (GSList *link = pango_layout_get_lines_readonly (layout); link; link = link->next)
    {
      const PangoLayoutLine *line = link->data;
      int end = 0;
      do
        pango_attr_iterator_range (spans, NULL, &end);
      while (end <= line->start_index && pango_attr_iterator_next (spans));
      if (!line->is_paragraph_start && pango_attr_iterator_get (spans, PANGO_ATTR_SCALE))
        return TRUE;
    }
  return FALSE;
}

static Design
try_design (Deck *self, const char *markup, const Picture *picture, int size, int width)
{
  g_autoptr (PangoLayout) layout = lay_out (self, markup, size, width);
  int height = get_height (layout);
  DsPoint corner = width == FULL_WIDTH ? (DsPoint){ MARGIN, BODY_TOP + height }
                                       : (DsPoint){ MARGIN + width, BODY_TOP - BLEED };
  Design design = {
    .text_size = size,
    .text_width = width,
    .box = { corner.x, corner.y, WIDTH - BLEED - corner.x, HEIGHT - MARGIN - corner.y },
    .scale = LARGEST_SCALE,
  };
  if (picture->trace)
    design.scale = MIN (design.scale, MIN (design.box.width / picture->size.width,
                                           design.box.height / picture->size.height));
  if (height <= BODY_HEIGHT)
    design.legibility = MIN (size / EASY_TEXT, design.scale) * (breaks_code (layout) ? 0.75 : 1);
  return design;
}

/* Of two designs that are about as legible, the one with the larger text is better. */
static double
rate_design (Design design)
{
  return design.legibility * (1 + design.text_size / 80.0);
}

/* The picture is scaled and never cut, since the text may name any node. */
static Design
choose_design (Deck *self, const char *markup, const Picture *picture)
{
  static const int columns[] = { 440, 380, 500, 320, 580, FULL_WIDTH };
  const int *widths = picture->trace ? columns : columns + G_N_ELEMENTS (columns) - 1;
  Design best = try_design (self, markup, picture, SMALLEST_TEXT, *widths);
  for (int size = LARGEST_TEXT; size >= SMALLEST_TEXT; size--)
    for (const int *width = widths; width < columns + G_N_ELEMENTS (columns); width++)
      {
        Design design = try_design (self, markup, picture, size, *width);
        if (rate_design (design) > rate_design (best))
          best = design;
      }
  return best;
}

/* Text that is too long at the smallest size goes on over more slides. */
static void
add_slides (Deck *self, const char *title, const char *markup, const Picture *picture)
{
  Design design = choose_design (self, markup, picture);
  g_autoptr (PangoLayout) layout = lay_out (self, markup, design.text_size, design.text_width);
  g_autoptr (PangoLayoutIter) lines = pango_layout_get_iter (layout);
  paint_frame (self, title, picture, &design);
  int slide_top = 0;
  do
    {
      int top = 0;
      int bottom = 0;
      pango_layout_iter_get_line_yrange (lines, &top, &bottom);
      if (bottom - slide_top > BODY_HEIGHT * PANGO_SCALE)
        {
          cairo_show_page (self->cr);
          paint_frame (self, title, picture, &design);
          slide_top = top;
        }
      cairo_move_to (
          self->cr, MARGIN,
          BODY_TOP + pango_units_to_double (pango_layout_iter_get_baseline (lines) - slide_top));
      pango_cairo_show_layout_line (self->cr, pango_layout_iter_get_line_readonly (lines));
    }
  while (pango_layout_iter_next_line (lines));
  cairo_show_page (self->cr);
}

static void
measure_picture (Deck *self, Picture *picture)
{
  cairo_surface_t *surface = cairo_recording_surface_create (CAIRO_CONTENT_COLOR_ALPHA, NULL);
  cairo_t *cr = cairo_create (surface);
  DsRect *size = &picture->size;
  if (self->error || !ds_export_paint (picture->trace, &picture->options, cr, NULL, &self->error))
    picture->trace = NULL;
  cairo_recording_surface_ink_extents (surface, &size->x, &size->y, &size->width, &size->height);
  cairo_destroy (cr);
  cairo_surface_destroy (surface);
}

/* Whether the next step shows the answer. If that is a node, the step would take it away. */
static gboolean
next_step_answers (const DsPlay *play)
{
  const DsPage *page = play->page;
  if (page->kind != DS_QUESTION_ASK)
    return page->kind == DS_QUESTION_RESULT;
  return page->stop == DS_STOP_BEFORE
         && !g_regex_match_simple ("^t\\d+$", page->answers->pdata[0], 0, 0);
}

static void
choose_picture (Deck *self, Picture *picture, const DsPlay *play, gboolean is_answered)
{
  if (!(picture->trace = play->trace))
    return;
  DsPlay shown = *play;
  gboolean advances = is_answered && next_step_answers (play);
  shown.position += advances;
  picture->options = ds_figure_get_options (&shown);
  picture->options.beat = advances ? DS_BEAT_RESULT : picture->options.beat;
  picture->caption = ds_figure_describe (&shown);
  measure_picture (self, picture);
}

/* Returns: the markup @before, and then @prose under a small heading. */
static char *
append_part (const char *before, const char *label, const char *prose)
{
  g_autofree char *markup = render (prose);
  return g_strdup_printf ("%s%s<span weight='bold' color='#1a5fb4'>%s</span>\n%s", before,
                          *before ? "\n\n" : "", label, markup);
}

static void
add_question (Deck *self, const DsPage *page, const char *markup, const Picture *picture)
{
  const char *label = ds_figure_label_question (page->kind);
  const char *starter = page->starter.text;
  g_autofree char *question = g_strconcat (page->question, starter ? "\n```\n" : "",
                                           starter ? starter : "", starter ? "```" : "", NULL);
  g_autofree char *both = append_part (markup, label, question);
  if (!*markup || choose_design (self, both, picture).legibility >= LEGIBLE)
    {
      add_slides (self, page->title, both, picture);
      return;
    }
  g_autofree char *alone = append_part ("", label, question);
  add_slides (self, page->title, markup, picture);
  add_slides (self, page->title, alone, picture);
}

static void
add_answer (Deck *self, const DsPlay *play)
{
  const DsPage *page = play->page;
  g_auto (Picture) picture = { 0 };
  g_autofree char *answer = ds_figure_get_answer (play);
  g_autofree char *question =
      append_part ("", ds_figure_label_question (page->kind), page->question);
  g_autofree char *markup = append_part (question, "Answer", answer);
  choose_picture (self, &picture, play, TRUE);
  add_slides (self, page->title, markup, &picture);
}

static void
add_page (Deck *self, const DsPlay *play, gboolean with_answers)
{
  const DsPage *page = play->page;
  g_auto (Picture) picture = { 0 };
  g_autofree char *prose = ds_figure_get_prose (play);
  g_autofree char *markup = render (prose);
  choose_picture (self, &picture, play, FALSE);
  if (page->kind == DS_QUESTION_NONE)
    {
      add_slides (self, page->title, markup, &picture);
      return;
    }
  add_question (self, page, markup, &picture);
  if (with_answers)
    add_answer (self, play);
}

static cairo_status_t
append_bytes (void *out, const unsigned char *data, unsigned int length)
{
  g_byte_array_append (out, data, length);
  return CAIRO_STATUS_SUCCESS;
}

GBytes *
ds_deck_render (DsLesson *lesson, gboolean with_answers, GError **error)
{
  g_autoptr (GByteArray) out = g_byte_array_new ();
  cairo_surface_t *surface = cairo_pdf_surface_create_for_stream (append_bytes, out, WIDTH, HEIGHT);
  cairo_pdf_surface_set_metadata (surface, CAIRO_PDF_METADATA_TITLE, lesson->title);
  Deck deck = { .cr = cairo_create (surface), .lesson = lesson };
  g_autofree char *summary = render (lesson->summary->str);
  add_slides (&deck, lesson->title, summary, &(Picture){ 0 });
  for (guint i = 0; i < lesson->pages->len && !deck.error; i++)
    {
      g_autoptr (DsPlay) play = ds_play_new (lesson, i, NULL, &deck.error);
      if (play)
        add_page (&deck, play, with_answers);
    }
  cairo_destroy (deck.cr);
  cairo_surface_finish (surface);
  cairo_status_t status = cairo_surface_status (surface);
  cairo_surface_destroy (surface);
  if (deck.error)
    g_propagate_error (error, deck.error);
  else if (status != CAIRO_STATUS_SUCCESS)
    ds_fail (error, "cannot draw the slides: %s", cairo_status_to_string (status));
  else
    return g_byte_array_free_to_bytes (g_steal_pointer (&out));
  return NULL;
}
