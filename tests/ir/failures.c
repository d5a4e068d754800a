/* An LLVM that fails, dies or never ends. A script stands in for one that loops. */
#include <glib/gstdio.h>

#include "core/read/llvm/stream.h"
#include "tests/ir/suites.h"

#define IDENTITY "define i32 @f(i32 %x) {\n  ret i32 %x\n}\n"
#define ROUNDS 3000

#define add_words(stream, kind, ...)                                                               \
  add_message (stream, kind, (const guint32[]){ __VA_ARGS__ },                                     \
               sizeof ((const guint32[]){ __VA_ARGS__ }))

static void
add_message (GByteArray *stream, guint32 kind, gconstpointer body, guint32 size)
{
  const guint32 heading[] = { kind, size };
  g_byte_array_append (stream, (const guint8 *) heading, sizeof heading);
  g_byte_array_append (stream, body, size);
  g_byte_array_append (stream, (const guint8 *) "\0\0\0", -size % 4);
}

/* A block in which, @n_steps times, an add becomes an or or that an add. */
static GByteArray *
make_stream (guint n_steps)
{
  enum
  {
    NAME = 1,
    TRIPLE,
    FACTS,
    ACTION,
    TO_OR,
    TO_ADD
  };
  enum
  {
    ENTRY = 1,
    REGISTER,
    COPY,
    ADD,
    OR
  };
  static const char *const texts[] = {
    "f", "x86_64", "release\t22", "combine", "makeOr", "makeAdd"
  };
  static const char *const forms[] = { "ch = EntryToken", "i32 = Register %0", "ch = CopyToReg",
                                       "i32 = add", "i32 = or" };
  const guint32 leaf = DS_OPERAND_IS_LEAF | REGISTER;
  GByteArray *stream = g_byte_array_new ();
  add_words (stream, DS_MESSAGE_HELLO, DS_STREAM_VERSION);
  for (guint i = 0; i < G_N_ELEMENTS (texts); i++)
    add_message (stream, DS_MESSAGE_TEXT, texts[i], strlen (texts[i]));
  for (guint i = 0; i < G_N_ELEMENTS (forms); i++)
    add_message (stream, DS_MESSAGE_FORM, forms[i], strlen (forms[i]));
  add_words (stream, DS_MESSAGE_ORIGIN, TO_OR, 0);
  add_words (stream, DS_MESSAGE_ORIGIN, TO_ADD, 0);
  DsFunctionMessage function = {
    .name = NAME, .triple = TRIPLE, .facts = FACTS, .is_recorded = TRUE
  };
  add_message (stream, DS_MESSAGE_FUNCTION, &function, sizeof function);
  add_message (stream, DS_MESSAGE_BLOCK, &(DsBlockMessage){ .name = NAME },
               sizeof (DsBlockMessage));
  add_words (stream, DS_MESSAGE_FIRST_DAG, 1, 0, 0, /**/ 0, ENTRY, 0, 0, 0, /**/ 1, COPY, 0, 0, 3,
             0, leaf, 2, /**/ 2, ADD, 0, 0, 2, leaf, leaf);
  add_words (stream, DS_MESSAGE_PASS, DS_STAGE_FIRST_COMBINE, 4);
  for (guint32 i = 0, old = 2; i < n_steps; i++, old++)
    {
      add_words (stream, DS_MESSAGE_VISITS, old);
      add_words (stream, DS_MESSAGE_STEP, ACTION, old, old + 1, 1 + i % 2, i, /**/ 1, 0, 1, old,
                 /**/ 1, COPY, 0, 0, 3, 0, leaf, old + 1,
                 /**/ old + 1, i % 2 ? ADD : OR, 0, 0, 2, leaf, leaf);
    }
  return stream;
}

/* Records with a script that writes @stream and then runs @ending. */
static DsDocument *
play_stream (const GByteArray *stream, const char *ending, GError **error)
{
  g_autofree char *data = scratch_path ("stream");
  g_assert_true (g_file_set_contents (data, (const char *) stream->data, stream->len, NULL));
  g_autofree char *text = g_strdup_printf ("#!/bin/sh\ncat '%s'\n%s\n", data, ending);
  g_autofree char *script = scratch_file ("recorder", text);
  g_chmod (script, 0700);
  return open_code ("f.ll", IDENTITY, &(DsOptions){ .engine = DS_ENGINE_LLVM, .recorder = script },
                    error);
}

/* Returns: (transfer full): the pass that @document opens at, which must be unfinished. */
static DsTrace *
get_last_pass (DsDocument *document)
{
  DsPassId id = ds_document_find_opening (document, NULL);
  g_assert_true (ds_document_get_pass (document, id).unfinished);
  return ds_document_get_pass_trace (document, id, DS_DETAIL_STEPS, NULL, NULL);
}

static void
test_loop (void)
{
  g_autoptr (GByteArray) stream = make_stream (2 * ROUNDS);
  g_autoptr (GError) error = NULL;
  g_autoptr (DsDocument) document = play_stream (stream, "exec sleep 1000", &error);
  g_assert_no_error (error);
  g_autoptr (DsTrace) trace = get_last_pass (document);
  const DsEnd *end = ds_trace_get_end (trace);
  g_assert_cmpint (end->kind, ==, DS_END_LOOP);
  g_assert_cmpuint (end->length, ==, 2);
  g_assert_cmpuint (ds_trace_get_n_steps (trace), <, ROUNDS);
  assert_contains (end->message, "loops in makeOr and makeAdd.");
}

static void
test_killed (void)
{
  g_autoptr (GByteArray) stream = make_stream (5);
  g_byte_array_set_size (stream, stream->len - 7);
  g_autoptr (DsDocument) document = play_stream (stream, "kill -KILL $$", NULL);
  g_autoptr (DsTrace) trace = get_last_pass (document);
  g_assert_cmpint (ds_trace_get_end (trace)->kind, ==, DS_END_CRASHED);
  g_assert_cmpuint (ds_trace_get_n_steps (trace), ==, 4);
}

static void
test_other_version (void)
{
  g_autoptr (GByteArray) stream = g_byte_array_new ();
  add_words (stream, DS_MESSAGE_HELLO, DS_STREAM_VERSION + 1);
  g_autoptr (GError) error = NULL;
  g_autoptr (DsDocument) document = play_stream (stream, "", &error);
  g_assert_cmpuint (ds_document_get_n_blocks (document), ==, 0);
  assert_contains (error->message, "f.ll:1: the recorder does not belong to this dagscope");
}

static void
test_cannot_select (void)
{
  const char *text =
      IDENTITY "define i32 @g(i32 %x) {\n  %y = add i32 %x, 0\n"
               "  %z = call i32 @llvm.x86.sse42.crc32.32.32(i32 %y, i32 %x)\n  ret i32 %z\n}\n";
  g_autoptr (DsDocument) document =
      open_well ("f.ll", text, &(DsOptions){ .engine = DS_ENGINE_LLVM });
  g_autoptr (DsTrace) trace = get_last_pass (document);
  g_assert_cmpstr (ds_trace_get_info (trace)->title, ==, "g:");
  g_assert_cmpint (ds_trace_get_info (trace)->pass, ==, DS_PASS_SELECT);
  g_assert_cmpint (ds_trace_get_end (trace)->kind, ==, DS_END_CRASHED);
  assert_contains (ds_trace_get_end (trace)->message,
                   "LLVM ERROR: Cannot select: intrinsic %llvm.x86.sse42");

  /* Our combiner needs no selection. */
  g_autoptr (DsDocument) ours = open_well ("f.ll", text, NULL);
  g_auto (GStrv) warnings = ds_document_get_warnings (ours);
  g_assert_cmpuint (ds_document_get_n_runs (ours), ==, 2);
  assert_contains (warnings[0], "the rest is not compiled. g: LLVM ERROR: Cannot select");
}

static void
test_bad_option (void)
{
  g_autoptr (GError) error = NULL;
  DsOptions options = { .engine = DS_ENGINE_LLVM,
                        .llc_flags = (const char *[]){ "-no-such-option", NULL } };
  g_autoptr (DsDocument) document = open_code ("f.ll", IDENTITY, &options, &error);
  g_assert_cmpuint (ds_document_get_n_blocks (document), ==, 0);
  assert_contains (error->message, "-no-such-option");
}

void
add_failure_tests (void)
{
  g_test_add_func ("/failures/loop", test_loop);
  g_test_add_func ("/failures/killed", test_killed);
  g_test_add_func ("/failures/other-version", test_other_version);
  g_test_add_func ("/failures/cannot-select", test_cannot_select);
  g_test_add_func ("/failures/bad-option", test_bad_option);
}
