#include "tests/draw/view.h"

#include "tests/support/files.h"

static const char *
find_attribute (const char **names, const char **values, const char *name)
{
  for (guint i = 0; names[i]; i++)
    if (g_str_equal (names[i], name))
      return values[i];
  return "";
}

static DsRect
apply_transform (DsRect outer, const char *text)
{
  char *end = NULL;
  if (!g_str_has_prefix (text, "translate("))
    return outer;
  outer.x += outer.width * g_ascii_strtod (text + strlen ("translate("), &end);
  outer.y += outer.width * g_ascii_strtod (end, &end);
  if (g_str_has_prefix (end, ") scale("))
    outer.width *= g_ascii_strtod (end + strlen (") scale("), NULL);
  return outer;
}

static void
enter_element (GMarkupParseContext *context, const char *element, const char **names,
               const char **values, gpointer data, GError **error)
{
  View *view = data;
  DsRect at = apply_transform (g_array_index (view->transforms, DsRect, view->transforms->len - 1),
                               find_attribute (names, values, "transform"));
  g_array_append_val (view->transforms, at);
  if (g_str_equal (element, "text"))
    view->least_text =
        MIN (view->least_text,
             at.width * g_ascii_strtod (find_attribute (names, values, "font-size"), NULL));
  if (g_str_has_prefix (find_attribute (names, values, "class"), "node"))
    view->card = (DsRect){ at.x, at.y };
  if (g_str_equal (element, "rect") && view->card.y > 0)
    {
      view->card.width = at.width * g_ascii_strtod (find_attribute (names, values, "width"), NULL);
      view->card.height =
          at.width * g_ascii_strtod (find_attribute (names, values, "height"), NULL);
    }
}

static void
leave_element (GMarkupParseContext *context, const char *element, gpointer data, GError **error)
{
  View *view = data;
  g_array_set_size (view->transforms, view->transforms->len - 1);
}

static void
see_text (GMarkupParseContext *context, const char *text, gsize length, gpointer data,
          GError **error)
{
  View *view = data;
  if (view->card.width <= 0 || !g_str_equal (g_markup_parse_context_get_element (context), "text"))
    return;
  DsPoint top = { ds_rect_centre (view->card).x, view->card.y };
  g_hash_table_insert (view->cards, g_strndup (text, length), g_memdup2 (&top, sizeof top));
  view->extent = ds_rect_union (view->extent, view->card);
  view->card = (DsRect){ 0 };
}

void
clear_view (View *view)
{
  g_array_unref (view->transforms);
  g_hash_table_unref (view->cards);
}

View
view_page (const char *stem, guint index)
{
  static const GMarkupParser parser = { enter_element, leave_element, see_text };
  g_autofree char *name = g_strdup_printf ("%s-%02u.svg", stem, index);
  g_autofree char *path = scratch_path (name);
  g_autofree char *svg = read_file (path);
  View view = { .transforms = g_array_new (FALSE, FALSE, sizeof (DsRect)),
                .least_text = G_MAXDOUBLE,
                .cards = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free) };
  g_array_append_vals (view.transforms, &(DsRect){ .width = 1 }, 1);
  g_autoptr (GMarkupParseContext) context = g_markup_parse_context_new (&parser, 0, &view, NULL);
  g_assert_true (g_markup_parse_context_parse (context, svg, -1, NULL));
  return view;
}

const DsPoint *
find_card (const View *view, guint32 id)
{
  g_autofree char *name = g_strdup_printf ("t%u", id);
  return g_hash_table_lookup (view->cards, name);
}
