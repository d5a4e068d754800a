/* The rule language, as a user's file meets it. */
#include "tests/rules/suites.h"

#include "core/combine/rule-host.h"

#define RULE(clauses) "(rule r \"Does it.\" (order -200)\n" clauses ")"
#define GOOD RULE ("(match (sub x x)) (result 0) (example i8 (sub y y) => 0)")
#define TRUTH(test)                                                                                \
  RULE ("(match (sub (const a) (srl x (amount n)))) (when " test                                   \
        ") (result x) (example i8 (sub 0xf0 (srl x 3)) => x)")

static const struct Case
{
  const char *path;
  const char *text;
  const char *error; /* The start of the message, or NULL if the examples hold. */
} cases[] = {
  { "/language/plain", GOOD },
  { "/language/pasted", "\xef\xbb\xbfMy answer:\r\n> ```lisp\r\n> " GOOD "\r\n> ```\r\n(thanks)" },
  { "/language/prose", "Here is my rule:\n" GOOD "\nDoes it work?" },
  { "/language/curled-quotes", "(rule r “Does it.” (match (sub x x)) (result 0))" },
  { "/language/commutes",
    RULE ("(match (add (neg x) y)) (result (sub y x)) (example i8 (add a (neg b)) => (sub a b))") },
  { "/language/guards-try-both-orders",
    RULE ("(match (and x y)) (guard (is-op x mul) \"no\") (result x) (example i8 (and a (mul a b)) "
          "=> (mul a b))") },
  { "/language/choices",
    RULE ("(for (op shl srl) (other srl shl)) (match (op x y)) (when (is-op y ctpop)) (result "
          "(other x z)) (let z 1) (example i8 (srl a (ctpop b)) => (shl a 1))") },
  { "/language/macro-makes-clause",
    "(define (both) (for (op and or)))" RULE (
        "(both) (match (op x x)) (result x) (example i8 (or a a) => a)") },
  { "/language/keeps-flags",
    RULE ("(match (sub (as s (add x y)) 7)) (result (mul (keep nuw nsw s root) x y)) (example i8 "
          "(sub nuw (add nuw nsw a b) 7) => (mul nuw a b))") },
  { "/language/two-results",
    RULE ("(match (usubo x 5)) (let s (uaddo x 9)) (result s (not (second s))) (example i8 (usubo "
          "a 5) => (uaddo a 9) (not (second (uaddo a 9))))") },
  { "/language/unused-result",
    RULE ("(match (uaddo x y)) (result (add x y) _) (example i8 (uaddo a b) => (add a b) _) "
          "(refusal i8 (uaddo a b) \"second result\")") },
  { "/language/derived-type",
    RULE ("(match (ctpop x)) (result (zero_extend (the (int (/ (width x) 2) x) (truncate x)))) "
          "(example v4i32 (ctpop a) => (zero_extend (truncate:v4i16 a)))") },
  { "/language/late-is-legal", RULE ("(match (add x y)) (result (abdu x y)) (refusal i32 (target "
                                     "riscv64) late (add a b) \"no abdu\")") },
  { "/language/names-the-node",
    RULE ("(match (add (as m (mul x y)) z)) (alone m) (result z) (refusal i8 (add (shared (mul a "
          "b)) c) \"t3 has another user\")") },
  { "/numbers/wrap", TRUTH ("(= (+ a 0x20) 0x10)") },
  { "/numbers/signed",
    TRUTH ("(&& (<s a 0) (> a 0) (= (signed a) -16) (= (>>s a n) -2) (= (>> a n) 30))") },
  { "/numbers/counts", TRUTH ("(&& (= (log2 a) 7) (= (trailing-zeros a) 4) (= (leading-zeros (~ "
                              "a)) 4) (= (count-ones a) 4))") },
  { "/numbers/masks",
    TRUTH ("(&& (= a (high-bits x 4)) (low-mask (~ a)) (! (power-of-2 a)) (= (sign-bit x) 128))") },
  { "/numbers/divide-by-zero", TRUTH ("(&& (= (/ a 0) -1) (= (% a 0) a))") },
  { "/numbers/false", TRUTH ("(< n -1)"), "f:2: r does not fire" },
  { "/faults/wrong-example", RULE ("(match (sub x x)) (result 0)\n(example i8 (sub y y) => 1)"),
    "f:3: r gives another result" },
  { "/faults/no-refusal", RULE ("(match (sub x x)) (result 0) (refusal i8 (sub y y) \"a\")"),
    "f:2: r applies where" },
  { "/faults/empty", "; nothing\n", "f:1: the file holds no" },
  { "/faults/unclosed", "\n(rule a \"b\" (match (add x y))\n(rule c)", "f:2: a '(' on this line" },
  { "/faults/stray", GOOD "\n)", "f:3: this ')'" },
  { "/faults/string", "(rule a \"b\n)", "f:1: this string" },
  { "/faults/opcode", RULE ("(match (plus x y)) (result x)"), "f:2: 'plus' is not an opcode" },
  { "/faults/operands", RULE ("(match (add x)) (result x)"), "f:2: add takes 2 operands, not 1" },
  { "/faults/name", RULE ("(match (add x y))\n(result z)"),
    "f:3: the pattern gives nothing the name 'z'" },
  { "/faults/number", RULE ("(match (add x y)) (when (= y 1)) (result x)"),
    "f:2: 'y' is not a number" },
  { "/faults/types", RULE ("(match (fadd x y)) (result (add x y))"),
    "f:2: a value here would have to be both" },
  { "/faults/no-type", RULE ("(match (add x y)) (result (zero_extend (truncate x)))"),
    "f:2: nothing gives a value here its type" },
  { "/faults/load", RULE ("(match (load x)) (result x)"), "f:2: load is beyond rules" },
  { "/faults/twice", GOOD "\n" GOOD, "f:3: an earlier rule" },
  { "/faults/format", "(format 2)", "f:1: this dagscope reads rules of format 1" },
  { "/faults/endless-macro", "(define (a x) (a x))\n" RULE ("(match (a x))"),
    "f:3: macros are nested" },
  { "/faults/macro-bomb",
    "(define (a x) (add x x)) (define (b x) (a (a (a (a x))))) (define (c x) (b (b (b (b "
    "x)))))\n" RULE ("(match (c (c x)))"),
    "f:3: once expanded" },
};

static void
test_case (gconstpointer data)
{
  const struct Case *one = data;
  g_autoptr (GError) error = NULL;
  g_autoptr (DsCatalogue) catalogue = ds_catalogue_with_rules (
      ds_catalogue_get_default (), "f", one->text, strlen (one->text), &error);
  if (catalogue)
    ds_rule_check_examples (ds_catalogue_lookup (catalogue, "r"), catalogue, &error);
  g_autofree char *start =
      error ? g_strndup (error->message, one->error ? strlen (one->error) : 500) : NULL;
  g_assert_cmpstr (start, ==, one->error);
}

static void
test_nesting_limit (void)
{
  g_autofree char *text = g_strnfill (100000, '(');
  g_autoptr (GError) error = NULL;
  g_assert_null (ds_rules_read ("f", text, strlen (text), &error));
  g_assert_nonnull (strstr (error->message, "limit of 64"));
}

void
add_language_tests (void)
{
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    g_test_add_data_func (cases[i].path, &cases[i], test_case);
  g_test_add_func ("/faults/nesting", test_nesting_limit);
}
