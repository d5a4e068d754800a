#include "core/lesson/prose.h"

#include <md4c.h>
#include <pango/pango.h>

#define MAX_LISTS 8
#define BULLETS G_MAXUINT

typedef struct
{
  DsProseFormat format;
  GString *out;
  guint n_lists;
  guint numbers[MAX_LISTS]; /* Of the next item in each open list, or BULLETS. */
  gboolean starts_item;
  guint n_links;
  gboolean is_linked; /* The outermost link got its tag. */
  /* Pango has no tables, so their cells are kept until the widths are known. */
  GPtrArray *cells;
  GArray *widths;
  guint n_columns;
} Renderer;

static const char *const html_blocks[] = {
  [MD_BLOCK_QUOTE] = "blockquote",
  [MD_BLOCK_UL] = "ul",
  [MD_BLOCK_OL] = "ol",
  [MD_BLOCK_LI] = "li",
  [MD_BLOCK_H] = "h4",
  [MD_BLOCK_CODE] = "pre",
  [MD_BLOCK_P] = "p",
  [MD_BLOCK_TABLE] = "table",
  [MD_BLOCK_TR] = "tr",
  [MD_BLOCK_TH] = "th",
  [MD_BLOCK_TD] = "td",
};

static void
append_escaped (GString *out, const char *text, gsize length)
{
  g_autofree char *escaped = g_markup_escape_text (text, (gssize) length);
  g_string_append (out, escaped);
}

static void
enter_html (GString *out, MD_BLOCKTYPE type, const void *detail)
{
  static const char *const alignments[] = { "left", "left", "center", "right" };
  if (type == MD_BLOCK_HR)
    g_string_append (out, "<hr>\n");
  else if (type == MD_BLOCK_OL)
    g_string_append_printf (out, "<ol start=\"%u\">", ((const MD_BLOCK_OL_DETAIL *) detail)->start);
  else if (type == MD_BLOCK_TH || type == MD_BLOCK_TD)
    g_string_append_printf (out, "<%s align=\"%s\">", html_blocks[type],
                            alignments[((const MD_BLOCK_TD_DETAIL *) detail)->align]);
  else if (html_blocks[type])
    g_string_append_printf (out, "<%s>", html_blocks[type]);
}

/* Makes the text end in @count line breaks, unless it is empty or an item has just begun. */
static void
break_lines (Renderer *self, guint count)
{
  GString *out = self->out;
  if (out->len == 0 || self->starts_item)
    return;
  for (gsize end = out->len; count > 0 && end > 0 && out->str[end - 1] == '\n'; end--)
    count--;
  while (count-- > 0)
    g_string_append_c (out, '\n');
}

static void
start_item (Renderer *self)
{
  guint *number = &self->numbers[MIN (self->n_lists, MAX_LISTS) - 1];
  break_lines (self, 1);
  g_string_append_printf (self->out, "%*s", 4 * (int) (MIN (self->n_lists, MAX_LISTS) - 1), "");
  if (*number == BULLETS)
    g_string_append (self->out, "•  ");
  else
    g_string_append_printf (self->out, "%u.  ", (*number)++);
  self->starts_item = TRUE;
}

static int
enter_block (MD_BLOCKTYPE type, void *detail, void *data)
{
  Renderer *self = data;
  if (self->format == DS_PROSE_HTML)
    {
      enter_html (self->out, type, detail);
      return 0;
    }
  if (type == MD_BLOCK_TH || type == MD_BLOCK_TD)
    {
      self->n_columns += type == MD_BLOCK_TH;
      g_ptr_array_add (self->cells, g_string_new (NULL));
      g_array_set_size (self->widths, self->cells->len);
    }
  else if (type == MD_BLOCK_LI)
    start_item (self);
  else if (self->cells->len == 0)
    break_lines (self, self->n_lists > 0 ? 1 : 2);

  if ((type == MD_BLOCK_UL || type == MD_BLOCK_OL) && self->n_lists++ < MAX_LISTS)
    self->numbers[self->n_lists - 1] =
        type == MD_BLOCK_UL ? BULLETS : ((const MD_BLOCK_OL_DETAIL *) detail)->start;
  else if (type == MD_BLOCK_CODE)
    g_string_append (self->out, "<small><tt>");
  else if (type == MD_BLOCK_H)
    g_string_append (self->out, "<b>");
  else if (type == MD_BLOCK_HR)
    g_string_append (self->out, "———");
  return 0;
}

static void
append_table (Renderer *self)
{
  guint n_columns = MAX (self->n_columns, 1);
  g_autofree guint *widths = g_new0 (guint, n_columns);
  for (guint i = 0; i < self->cells->len; i++)
    widths[i % n_columns] = MAX (widths[i % n_columns], g_array_index (self->widths, guint, i));
  g_string_append (self->out, "<small><tt>");
  for (guint i = 0; i < self->cells->len; i++)
    {
      const GString *cell = self->cells->pdata[i];
      gboolean is_last = i % n_columns == n_columns - 1;
      guint gap = widths[i % n_columns] - g_array_index (self->widths, guint, i) + 2;
      g_string_append_printf (self->out, "%s%s%s%*s%s", i < n_columns ? "<b>" : "", cell->str,
                              i < n_columns ? "</b>" : "", is_last ? 0 : (int) gap, "",
                              is_last && i + 1 < self->cells->len ? "\n" : "");
    }
  g_string_append (self->out, "</tt></small>");
  g_ptr_array_set_size (self->cells, 0);
  g_array_set_size (self->widths, 0);
  self->n_columns = 0;
}

static int
leave_block (MD_BLOCKTYPE type, void *detail, void *data)
{
  Renderer *self = data;
  GString *out = self->out;
  self->starts_item = FALSE;
  if (self->format == DS_PROSE_HTML)
    {
      if (html_blocks[type])
        g_string_append_printf (out, "</%s>\n", html_blocks[type]);
    }
  else if (type == MD_BLOCK_UL || type == MD_BLOCK_OL)
    self->n_lists--;
  else if (type == MD_BLOCK_CODE)
    g_string_append (g_string_truncate (out, out->len - (out->str[out->len - 1] == '\n')),
                     "</tt></small>");
  else if (type == MD_BLOCK_H)
    g_string_append (out, "</b>");
  else if (type == MD_BLOCK_TABLE)
    append_table (self);
  return 0;
}

static GString *
get_sink (Renderer *self)
{
  return self->cells->len > 0 ? self->cells->pdata[self->cells->len - 1] : self->out;
}

static char *
get_address (MD_SPANTYPE type, const void *detail)
{
  const MD_ATTRIBUTE *address = type == MD_SPAN_A ? &((const MD_SPAN_A_DETAIL *) detail)->href
                                                  : &((const MD_SPAN_IMG_DETAIL *) detail)->src;
  return g_strndup (address->size > 0 ? address->text : "", address->size);
}

/* A handout can follow a relative link, and the window can't. */
static gboolean
can_follow (const Renderer *self, const char *address)
{
  if (self->format == DS_PROSE_PANGO)
    return FALSE;
  return g_regex_match_simple ("^(https?|mailto):", address, G_REGEX_CASELESS, 0)
         || (self->format == DS_PROSE_HTML && !strchr (address, ':'));
}

static const char *
get_span_tag (MD_SPANTYPE type)
{
  if (type == MD_SPAN_CODE)
    return "tt";
  return type == MD_SPAN_STRONG ? "b" : "i";
}

static int
enter_span (MD_SPANTYPE type, void *detail, void *data)
{
  Renderer *self = data;
  if (type != MD_SPAN_A && type != MD_SPAN_IMG)
    g_string_append_printf (get_sink (self), "<%s>", get_span_tag (type));
  else if (self->n_links++ == 0)
    {
      g_autofree char *address = get_address (type, detail);
      g_autofree char *tag = g_markup_printf_escaped ("<a href=\"%s\">", address);
      self->is_linked = can_follow (self, address);
      g_string_append (get_sink (self), self->is_linked ? tag : "");
    }
  return 0;
}

static int
append_text (MD_TEXTTYPE type, const char *text, MD_SIZE size, void *data)
{
  Renderer *self = data;
  gboolean is_html = self->format == DS_PROSE_HTML;
  g_autofree char *entity = type == MD_TEXT_ENTITY ? g_strndup (text, size) : NULL;
  gboolean is_known =
      entity && (is_html || pango_parse_markup (entity, -1, 0, NULL, NULL, NULL, NULL));
  if (type == MD_TEXT_SOFTBR)
    g_string_append_c (get_sink (self), ' ');
  else if (type == MD_TEXT_BR)
    g_string_append (get_sink (self), is_html ? "<br>" : "\n");
  else if (is_known)
    g_string_append (get_sink (self), entity);
  else
    append_escaped (get_sink (self), text, size);
  if (self->cells->len > 0)
    g_array_index (self->widths, guint, self->cells->len - 1) +=
        is_known ? 1 : g_utf8_strlen (text, size);
  self->starts_item = FALSE;
  return 0;
}

static int
leave_span (MD_SPANTYPE type, void *detail, void *data)
{
  Renderer *self = data;
  if (type != MD_SPAN_A && type != MD_SPAN_IMG)
    g_string_append_printf (get_sink (self), "</%s>", get_span_tag (type));
  else if (--self->n_links == 0 && self->is_linked)
    g_string_append (get_sink (self), "</a>");
  else if (self->n_links == 0)
    {
      g_autofree char *address = get_address (type, detail);
      g_autofree char *note = g_strdup_printf (" (%s)", address);
      append_text (MD_TEXT_NORMAL, note, strlen (note), self);
    }
  return 0;
}

static void
free_cell (gpointer cell)
{
  g_string_free (cell, TRUE);
}

char *
ds_prose_render (const char *prose, DsProseFormat format)
{
  static const MD_PARSER parser = {
    .flags = MD_FLAG_TABLES | MD_FLAG_NOHTML,
    .enter_block = enter_block,
    .leave_block = leave_block,
    .enter_span = enter_span,
    .leave_span = leave_span,
    .text = append_text,
  };
  g_autoptr (GPtrArray) cells = g_ptr_array_new_with_free_func (free_cell);
  g_autoptr (GArray) widths = g_array_new (FALSE, TRUE, sizeof (guint));
  Renderer renderer = {
    .format = format, .out = g_string_new (NULL), .cells = cells, .widths = widths
  };
  md_parse (prose, strlen (prose), &parser, &renderer);
  return g_strchomp (g_string_free (renderer.out, FALSE));
}
