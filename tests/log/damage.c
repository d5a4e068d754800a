/* Cuts, shuffles and corrupts the samples. */
#include "tests/log/exercise.h"
#include "tests/log/suites.h"

#define ROUNDS 400

static void
damage_lines (GRand *random, GPtrArray *lines)
{
  guint at = g_rand_int_range (random, 0, lines->len);
  guint other = g_rand_int_range (random, 0, lines->len);
  char *line = lines->pdata[at];
  gsize length = strlen (line);
  switch (g_rand_int_range (random, 0, 6))
    {
    case 0:
      g_ptr_array_set_size (lines, MAX (at, other) + 1);
      break;
    case 1:
      lines->pdata[at] = lines->pdata[other];
      lines->pdata[other] = line;
      break;
    case 2:
      g_ptr_array_insert (lines, other, g_strdup (line));
      break;
    case 3:
      line[g_rand_int_range (random, 0, length + 1)] = '\0';
      break;
    case 4:
      if (length > 0)
        line[g_rand_int_range (random, 0, length)] = (char) g_rand_int_range (random, 1, 256);
      break;
    default:
      for (char *digit = line; *digit; digit++)
        if (g_ascii_isdigit (*digit) && g_rand_int_range (random, 0, 4) == 0)
          *digit = (char) g_rand_int_range (random, '0', '9' + 1);
    }
}

static void
test_damage (gconstpointer name)
{
  g_autofree char *sample = read_sample (name);
  g_autoptr (GRand) random = g_rand_new_with_seed (g_str_hash (name));
  g_auto (GStrv) clean = g_strsplit (sample, "\n", -1);
  guint n_opened = 0;
  for (guint round = 0; round < ROUNDS; round++)
    {
      g_autoptr (GPtrArray) lines = g_ptr_array_new_with_free_func (g_free);
      for (char **line = clean; *line; line++)
        g_ptr_array_add (lines, g_strdup (*line));
      for (guint edits = 1 + round % 5; edits > 0; edits--)
        damage_lines (random, lines);
      g_ptr_array_add (lines, NULL);
      g_autofree char *text = g_strjoinv ("\n", (char **) lines->pdata);
      n_opened += exercise_dumps (text, strlen (text)) + exercise_runs (text, strlen (text)) > 0;
    }
  g_assert_cmpuint (n_opened, >, ROUNDS / 10);
}

/* t4 is first a placeholder under t6, and then a new node that uses t6. */
static const char cycle_through_old_id[] =
    "  t0: ch,glue = EntryToken\n"
    "      t6: i32 = udiv t4, Constant:i32<7>\n"
    "    t8: i32 = and t6, Constant:i32<32767>\n"
    "Combining: t10: ch = CopyToReg t0, Register:i32 %2, t8\n"
    "Combining: t4: i32 = and t6, Constant:i32<32767>\n"
    "SelectionDAG has 9 nodes:\n"
    "  t0: ch,glue = EntryToken\n"
    "        t2: i32,ch = CopyFromReg t0, Register:i32 %1\n"
    "      t4: i32 = and t2, Constant:i32<65535>\n"
    "    t13: i32,i32 = umul_lohi t4, Constant:i32<613566757>\n"
    "  t10: ch = CopyToReg t0, Register:i32 %2, t13:1\n";

/* The last node is cut short, so that it reads as a leaf with two results. */
static const char chain_of_a_leaf[] =
    "Combining: t21: ch = TokenFactor t6, t20:1\n"
    "Combining: t6: ch = store<(store (s32))> t0, t2, t3, undef:i64\n"
    " ... into: t19: i32,ch = loa\n";

static void
test_stays_sound (gconstpointer text)
{
  g_assert_cmpuint (exercise_runs (text, strlen (text)), ==, 1);
}

void
add_damage_tests (void)
{
  g_test_add_data_func ("/damage/log", "log/samples/full.log", test_damage);
  g_test_add_data_func ("/damage/cycle-through-old-id", cycle_through_old_id, test_stays_sound);
  g_test_add_data_func ("/damage/chain-of-a-leaf", chain_of_a_leaf, test_stays_sound);
  g_test_add_data_func ("/damage/dump", "log/samples/dump.dag", test_damage);
}
