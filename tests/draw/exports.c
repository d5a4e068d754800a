/* Each format, read back by something other than its writer. */
#include "core/dag/dump.h"
#include "core/draw/export.h"
#include "tests/draw/suites.h"
#include "tests/draw/view.h"
#include "tests/support/program.h"
#include "tests/support/random-dag.h"

#define HOSTILE "</svg></script>&{|}"

static char *export(DsTrace *trace, DsExportOptions options, const char *name)
{
  g_autoptr (GError) error = NULL;
  char *path = scratch_path (name);
  g_assert_true (ds_format_from_path (path, &options.format, NULL));
  ds_export_to_file (trace, &options, path, NULL, &error);
  g_assert_no_error (error);
  return path;
}

static char *
run (const char *const *argv)
{
  g_autoptr (GError) error = NULL;
  char *output = NULL;
  int status = 0;
  g_spawn_sync (NULL, (char **) argv, NULL, G_SPAWN_SEARCH_PATH | G_SPAWN_STDERR_TO_DEV_NULL, NULL,
                NULL, &output, NULL, &status, &error);
  g_assert_no_error (error);
  g_assert_cmpint (status, ==, 0);
  return output;
}

static void
collect_text (GMarkupParseContext *context, const char *text, gsize length, gpointer out,
              GError **error)
{
  g_string_append_len (out, text, length);
}

/* Returns: (transfer full): the text in the well-formed @svg. */
static char *
read_svg (const char *svg)
{
  GString *text = g_string_new (NULL);
  g_autoptr (GError) error = NULL;
  static const GMarkupParser parser = { .text = collect_text };
  g_autoptr (GMarkupParseContext) context = g_markup_parse_context_new (&parser, 0, text, NULL);
  if (g_markup_parse_context_parse (context, svg, -1, &error))
    g_markup_parse_context_end_parse (context, &error);
  g_assert_no_error (error);
  return g_string_free (text, FALSE);
}

static DsTrace *
combine_hostile (void)
{
  g_autoptr (DsDag) dag =
      ds_dump_parse ("hostile",
                     "t0: ch,glue = EntryToken\n"
                     "t1: i64 = add GlobalAddress:i64<ptr @\"" HOSTILE "\"> 0, Constant:i64<0>\n"
                     "t2: ch = CopyToReg t0, Register:i64 %0, t1\n",
                     NULL);
  return combine_dag (dag, HOSTILE "\"");
}

static void
test_text_stays_text (void)
{
  g_autoptr (DsTrace) trace = combine_hostile ();
  g_autofree char *svg_path = export(trace, DS_EXPORT_OPTIONS_INIT, "hostile.svg");
  g_autofree char *svg = read_file (svg_path);
  g_autofree char *text = read_svg (svg);
  assert_contains (text, "@\"" HOSTILE);
  assert_contains (text, HOSTILE "\"");

  g_autofree char *dot_path = export(trace, DS_EXPORT_OPTIONS_INIT, "hostile.dot");
  g_autofree char *drawn = run ((const char *[]){ "dot", "-Tsvg", dot_path, NULL });
  g_autofree char *drawn_text = read_svg (strstr (drawn, "<svg"));
  assert_contains (drawn_text, HOSTILE);

  g_autofree char *pdf_path = export(trace, DS_EXPORT_OPTIONS_INIT, "hostile.pdf");
  g_autofree char *printed = run ((const char *[]){ "pdftotext", pdf_path, "-", NULL });
  assert_contains (printed, HOSTILE);
}

static void
test_styles_and_png (void)
{
  g_autoptr (DsTrace) trace = combine_example ("folded-load");
  g_autoptr (GHashTable) seen =
      g_hash_table_new_full (g_bytes_hash, g_bytes_equal, (GDestroyNotify) g_bytes_unref, NULL);
  for (guint i = 0; i < 6; i++)
    {
      DsExportOptions options = { DS_FORMAT_PNG, i / 3, 1, DS_BEAT_RESULT, i % 3 };
      GBytes *png = ds_export_to_bytes (trace, &options, NULL, NULL);
      g_assert_cmpmem (g_bytes_get_data (png, NULL), 4, "\x89PNG", 4);
      g_assert_true (g_hash_table_add (seen, png));
    }
}

static void
test_all_steps (void)
{
  g_autoptr (DsTrace) trace = combine_example ("folded-load");
  DsExportOptions options = { .extent = DS_EXTENT_ALL, .beat = DS_BEAT_RESULT };
  guint n_pages = ds_trace_get_n_steps (trace) + 1;
  g_autofree char *pdf = export(trace, options, "all.pdf");
  g_autofree char *info = run ((const char *[]){ "pdfinfo", pdf, NULL });
  g_autofree char *pages = g_strdup_printf ("Pages: +%u\n", n_pages);
  g_assert_true (g_regex_match_simple (pages, info, 0, 0));

  g_free (export(trace, options, "all.svg"));
  g_autofree char *first_box = NULL;
  for (guint i = 0; i < n_pages; i++)
    {
      g_autofree char *name = g_strdup_printf ("all-%02u.svg", i);
      g_autofree char *path = scratch_path (name);
      g_autofree char *svg = read_file (path);
      const char *box = strstr (svg, "viewBox=");
      g_assert_nonnull (box);
      first_box = first_box ? first_box : g_strndup (box, strcspn (box, ">"));
      g_assert_true (g_str_has_prefix (box, first_box));
    }
}

static void
test_step_stays (void)
{
  g_autoptr (DsTrace) trace = combine_example ("algebra");
  guint n_checked = 0;
  g_free (export(trace, (DsExportOptions){ .extent = DS_EXTENT_ALL, .beat = DS_BEAT_RESULT },
                 "stays.svg"));
  for (guint i = 0; i < ds_trace_get_n_steps (trace); i++)
    {
      const DsStep *step = ds_trace_get_step (trace, i);
      g_auto (View) before = view_page ("stays", i);
      g_auto (View) after = view_page ("stays", i + 1);
      if (step->replacement == DS_NO_ID || find_card (&before, step->replacement))
        continue;
      g_assert_cmpmem (find_card (&before, step->node), sizeof (DsPoint),
                       find_card (&after, step->replacement), sizeof (DsPoint));
      n_checked++;
    }
  g_assert_cmpuint (n_checked, >, 0);
}

static void
test_slides (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (5);
  g_autoptr (DsDag) dag = ds_random_dag (random, 25, FALSE);
  g_autoptr (DsTrace) trace = combine_dag (dag, "random");
  for (guint i = 0; i < 2; i++)
    {
      DsExportOptions options = { .extent = i ? DS_EXTENT_ALL_PAIRS : DS_EXTENT_ALL,
                                  .beat = DS_BEAT_RESULT,
                                  .slide = TRUE };
      g_free (export(trace, options, "slide.svg"));
      for (guint page = 0; page <= ds_trace_get_n_steps (trace); page++)
        {
          g_auto (View) view = view_page ("slide", page);
          g_assert_cmpfloat (view.least_text, >=, 14);
          g_assert_cmpuint (g_hash_table_size (view.cards), >, 0);
          g_assert_true (ds_rect_holds ((DsRect){ 0, 100, 1280, 560 }, view.extent));
        }
    }
}

static void
test_slide_quotes_source (void)
{
  g_autoptr (DsDag) dag = ds_dump_parse ("dump",
                                         "t0: ch,glue = EntryToken\n"
                                         "t1: i32,ch = CopyFromReg t0, Register:i32 %0\n"
                                         "t2: i32 = mul t1, Constant:i32<8>, src/f.c:2:12\n"
                                         "t3: ch = CopyToReg t0, Register:i32 %1, t2\n",
                                         NULL);
  g_autoptr (DsTrace) trace = combine_dag (dag, "f");
  DsExportOptions options = { .position = 1,
                              .beat = DS_BEAT_RESULT,
                              .slide = TRUE,
                              .source = "int f (int x) {\n  return x * 8;\n}\n",
                              .source_name = "f.c" };
  g_autofree char *pdf = export(trace, options, "slide.pdf");
  g_autofree char *text = run ((const char *[]){ "pdftotext", pdf, "-", NULL });
  g_autofree char *info = run ((const char *[]){ "pdfinfo", pdf, NULL });
  assert_contains (text, "return x * 8;");
  assert_contains (text, "Step 1 of");
  assert_contains (info, "960 x 540");
}

static void
test_parting (void)
{
  g_free (scratch_file ("f.dag", "t0: ch,glue = EntryToken\n"
                                 "t1: i32,ch = CopyFromReg t0, Register:i32 %0\n"
                                 "t2: i32 = mul t1, Constant:i32<8>\n"
                                 "t3: ch = CopyToReg t0, Register:i32 %1, t2\n"));
  g_free (expect_dagscope (0, "steps f.dag --json >on.json"));
  g_free (expect_dagscope (0, "steps f.dag --json --disable mul-by-power-of-2 >off.json"));
  g_free (expect_dagscope (0, "export on.json --against off.json -o parting.svg"));
  g_free (expect_dagscope (2, "export on.json --against f.dag -o same.svg"));
  g_autofree char *path = scratch_path ("parting.svg");
  g_autofree char *svg = read_file (path);
  assert_matches (svg, "*>on.json<*>off.json<*node made*>shl<*>mul<*Where the two part*");
}

/* Returns: (transfer full): what the page shows once @keys, a JavaScript array, have been pressed.
 */
static char *
press_in_browser (DsTrace *trace, const char *keys)
{
  g_autofree char *path = export(trace, DS_EXPORT_OPTIONS_INIT, "run.html");
  g_autofree char *html = read_file (path);
  g_assert_false (g_regex_match_simple ("(src|href)=\"(https?:)?//", html, 0, 0));
  g_autofree char *driven = g_strdup_printf (
      "%s<script>addEventListener('load', () => { for (const key of %s)"
      " document.body.dispatchEvent(new KeyboardEvent('keydown', {key, bubbles: true}));"
      " document.body.textContent = 'SHOWN:' + document.body.innerText; });</script>",
      html, keys);
  g_autofree char *driven_path = scratch_file ("driven.html", driven);
  g_autofree char *uri = g_filename_to_uri (driven_path, NULL, NULL);
  g_autofree char *dom =
      run ((const char *[]){ "chromium", "--headless", "--no-sandbox", "--disable-gpu",
                             "--disable-background-networking", "--dump-dom", uri, NULL });
  g_assert_nonnull (strstr (dom, "SHOWN:"));
  return g_strdup (strstr (dom, "SHOWN:"));
}

static void
test_html (void)
{
  g_autoptr (DsTrace) trace = combine_example ("folded-load");
  g_autofree char *shown = press_in_browser (trace, "['End', 'Home', 'ArrowRight']");
  assert_contains (shown, "Step 1 of");
  g_assert_null (strstr (shown, "Step 2 of"));
  g_autoptr (DsTrace) hostile = combine_hostile ();
  g_autofree char *text = press_in_browser (hostile, "[]");
  assert_contains (text, "&lt;/svg&gt;&lt;/script&gt;&amp;{|}");
}

void
add_export_tests (void)
{
  g_test_add_func ("/export/text-stays-text", test_text_stays_text);
  g_test_add_func ("/export/styles-and-png", test_styles_and_png);
  g_test_add_func ("/export/all-steps", test_all_steps);
  g_test_add_func ("/export/step-stays", test_step_stays);
  g_test_add_func ("/export/slides", test_slides);
  g_test_add_func ("/export/slide-quotes-source", test_slide_quotes_source);
  g_test_add_func ("/export/parting", test_parting);
  g_test_add_func ("/export/html", test_html);
}
