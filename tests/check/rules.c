/* Each right rule stands beside a wrong twin. */
#include "tests/check/suites.h"

#include "core/check/rules/prove-rule.h"

/* clang-format off */
static const struct
{
  const char *clauses;
  DsVerdict verdict;
  const char *reason;
} rules[] = {
  { "(match (udiv (mul nuw x 2) 2)) (result x)", DS_VERDICT_PROVED },
  { "(match (udiv (mul nsw x 2) 2)) (result x)", DS_VERDICT_REFUTED, "with x:i8 = " },
  { "(match (mul x 2)) (result (shl x 1))", DS_VERDICT_PROVED },
  { "(match (mul x (const c))) (result (shl x (log2 c)))", DS_VERDICT_REFUTED, "c:i8 = " },
  { "(match (add x y)) (when (known-disjoint x y)) (result (xor x y))", DS_VERDICT_PROVED },
  { "(match (add x y)) (when (! (known-disjoint x y))) (result (xor x y))", DS_VERDICT_REFUTED },
  { "(match (add x y)) (when (one-use x)) (result (xor x y))", DS_VERDICT_REFUTED },
  { "(match (add x x)) (result (mul (keep nuw root) x 2))", DS_VERDICT_PROVED },
  { "(match (sub x (const c))) (result (add (keep nuw root) x (- c)))", DS_VERDICT_REFUTED, "poison" },
  { "(match (select c:i1 x:i1 0)) (result (and c (freeze x)))", DS_VERDICT_PROVED },
  { "(match (select c:i1 x:i1 0)) (result (and c x))", DS_VERDICT_REFUTED, "x:i1 = poison" },
  { "(match (setcc x y cc)) (result (setcc y x (swap cc)))", DS_VERDICT_PROVED },
  { "(match (setcc x y cc)) (result (setcc y x cc))", DS_VERDICT_REFUTED, "cc = set" },
  { "(match (any_extend x)) (result (zero_extend x))", DS_VERDICT_PROVED },
  { "(match (zero_extend x)) (result (any_extend x))", DS_VERDICT_REFUTED },
  { "(match (brcond chain 0 block)) (result chain)", DS_VERDICT_PROVED },
  { "(match (brcond chain 1 block)) (result chain)", DS_VERDICT_REFUTED, "another block" },
  { "(match (and x 255)) (result x)", DS_VERDICT_REFUTED, "x:i16" },
  { "(match (add x (const c))) (when (< c c)) (result x)", DS_VERDICT_UNKNOWN, "guards pass at none" },
};
/* clang-format on */

static void
test_rules (void)
{
  for (guint i = 0; i < G_N_ELEMENTS (rules); i++)
    {
      g_autofree char *text = g_strdup_printf ("(rule mine \"Mine.\" %s)", rules[i].clauses);
      g_autoptr (GError) error = NULL;
      g_autoptr (GPtrArray) read = ds_rules_read ("mine", text, strlen (text), &error);
      g_assert_no_error (error);
      g_autoptr (DsCheck) check =
          ds_check_rule (read->pdata[0], &(DsCheckOptions){ .time_limit = 60000 });
      if (!ds_check_has_solver () && check->verdict == DS_VERDICT_TESTED)
        continue;
      if (check->verdict != rules[i].verdict)
        g_test_fail_printf ("%s: %s: %s", text, ds_verdict_name (check->verdict), check->reason);
      if (rules[i].reason)
        assert_contains (check->reason, rules[i].reason);
    }
}

void
add_rule_tests (void)
{
  g_test_add_func ("/rules", test_rules);
}
