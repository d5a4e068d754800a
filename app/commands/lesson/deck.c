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
#define COLUMN 440
#define TITLE_SIZE 28
#define FOOTER_SIZE 11
#define LARGEST_TEXT 20
#define SMALLEST_TEXT 15
/* Pictures are made for a slide that is 1280 pixels wide. */
#define PIXEL 0.75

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
  char *caption;
} Picture;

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
paint_picture (Deck *self, const Picture *picture)
{
  DsRect box = { 2 * MARGIN + COLUMN, BODY_TOP, WIDTH - 3 * MARGIN - COLUMN, BODY_HEIGHT };
  DsExportOptions options = picture->options;
  options.slide = TRUE;
  options.size = (DsRect){ .width = box.width / PIXEL, .height = box.height / PIXEL };
  cairo_save (self->cr);
  cairo_translate (self->cr, box.x, box.y);
  cairo_scale (self->cr, PIXEL, PIXEL);
  if (!self->error)
    ds_export_paint (picture->trace, &options, self->cr, NULL, &self->error);
  cairo_restore (self->cr);
  show_line (self, picture->caption, "color='#57606a'", FOOTER_SIZE,
             (DsRect){ box.x, HEIGHT - MARGIN + 4, box.width });
}

static void
paint_frame (Deck *self, const char *title, const Picture *picture)
{
  g_autofree char *footer = g_strdup_printf ("%u  %s", ++self->n_slides, self->lesson->title);
  show_line (self, title, "weight='bold' color='#1a5fb4'", TITLE_SIZE,
             (DsRect){ MARGIN, MARGIN - 8, WIDTH - 2 * MARGIN });
  show_line (self, footer, "color='#57606a'", FOOTER_SIZE,
             (DsRect){ MARGIN, HEIGHT - MARGIN + 4, COLUMN });
  if (picture->trace)
    paint_picture (self, picture);
}

static int
get_height (PangoLayout *layout)
{
  int height = 0;
  pango_layout_get_pixel_size (layout, NULL, &height);
  return height;
}

/* Text that is too long at the smallest size goes on over more slides. */
static void
add_slides (Deck *self, const char *title, const char *prose, const Picture *picture)
{
  g_autofree char *markup = ds_prose_render (prose, DS_PROSE_PANGO);
  int width = picture->trace ? COLUMN : WIDTH - 2 * MARGIN;
  g_autoptr (PangoLayout) layout = NULL;
  for (int size = LARGEST_TEXT;
       !layout || (size >= SMALLEST_TEXT && get_height (layout) > BODY_HEIGHT); size--)
    {
      g_clear_object (&layout);
      layout = lay_out (self, markup, size, width);
    }
  g_autoptr (PangoLayoutIter) lines = pango_layout_get_iter (layout);
  paint_frame (self, title, picture);
  int slide_top = 0;
  do
    {
      int top = 0;
      int bottom = 0;
      pango_layout_iter_get_line_yrange (lines, &top, &bottom);
      if (bottom - slide_top > BODY_HEIGHT * PANGO_SCALE)
        {
          cairo_show_page (self->cr);
          paint_frame (self, title, picture);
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

/* After the answer to a prediction, the picture shows the step. */
static void
choose_picture (Picture *self, const DsPlay *play, gboolean is_answered)
{
  if (!(self->trace = play->trace))
    return;
  DsPlay shown = *play;
  gboolean advances =
      is_answered && play->hides_steps && play->position < ds_trace_get_n_steps (play->trace);
  shown.position += advances;
  self->options = ds_figure_get_options (&shown);
  self->options.beat = advances ? DS_BEAT_RESULT : self->options.beat;
  self->caption = ds_figure_describe (&shown);
}

static void
add_page (Deck *self, const DsPlay *play, gboolean with_answers)
{
  const DsPage *page = play->page;
  g_auto (Picture) picture = { 0 };
  g_autofree char *prose = ds_figure_get_prose (play);
  choose_picture (&picture, play, FALSE);
  if (page->kind == DS_QUESTION_NONE || prose[strspn (prose, " \n")])
    add_slides (self, page->title, prose, &picture);
  if (page->kind == DS_QUESTION_NONE)
    return;

  const char *starter = page->starter.text;
  g_autofree char *question = g_strconcat (page->question, starter ? "\n```\n" : "",
                                           starter ? starter : "", starter ? "```" : "", NULL);
  add_slides (self, ds_figure_label_question (page->kind), question, &picture);
  if (!with_answers)
    return;
  g_auto (Picture) after = { 0 };
  g_autofree char *answer = ds_play_reveal (play);
  choose_picture (&after, play, TRUE);
  add_slides (self, "Answer", answer, &after);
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
  add_slides (&deck, lesson->title, lesson->summary->str, &(Picture){ 0 });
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
