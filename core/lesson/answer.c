#include "core/lesson/answer.h"

#include "core/base/text.h"

#define MAX_ANSWER_LENGTH 2000
#define MAX_DEPTH 12

/* Returns: (transfer full): the words and numbers of @text, in lower case. */
static GStrv
split (const char *text)
{
  g_autofree char *plain = ds_text_normalize (text, MIN (strlen (text), MAX_ANSWER_LENGTH));
  g_autofree char *lower = g_utf8_strdown (plain, -1);
  for (char *at = lower; *at; at++)
    if (strchr (",;:()[]<>`'\"!?", *at) || (*at == '.' && !g_ascii_isalnum (at[1])))
      *at = ' ';
  g_autoptr (GRegex) filler =
      g_regex_new ("\\b(the\\s+)?node\\s+(?=t?\\d)|^\\s*\\+(?=\\d)", 0, 0, NULL);
  g_autofree char *bare = g_regex_replace_literal (filler, lower, -1, 0, "", 0, NULL);
  return ds_text_split_words (bare ? bare : lower);
}

static gboolean
read_number (const char *word, guint bits, DsWord *number)
{
  if (!g_str_has_prefix (word, "0b") || !word[2])
    return ds_word_parse (word, strlen (word), bits, number);
  guint64 binary = 0;
  gboolean fits =
      g_ascii_string_to_unsigned (word + 2, 2, 0, (guint64) ds_word_mask (bits), &binary, NULL);
  *number = binary;
  return fits;
}

gboolean
ds_answer_equal (const char *a, const char *b)
{
  g_auto (GStrv) left = split (a);
  g_auto (GStrv) right = split (b);
  guint i = 0;
  for (DsWord x, y; left[i] && right[i]; i++)
    if (strcmp (left[i], right[i]) != 0
        && !(read_number (left[i], DS_WORD_BITS, &x) && read_number (right[i], DS_WORD_BITS, &y)
             && x == y))
      return FALSE;
  return i > 0 && !left[i] && !right[i];
}

static gboolean
is_old (DsValue value, const DsDag *before)
{
  return value.node->id != DS_NO_ID && ds_dag_lookup (before, value.node->id);
}

static gboolean
is_written (const DsNode *node, guint index)
{
  DsValue operand = ds_node_operand (node, index);
  if (node->form->memory)
    return node->form->memory->is_store && index == 1;
  return ds_value_op (operand) != DS_OP_VALUE_TYPE
         && ds_value_op (operand) != DS_OP_TARGET_CONSTANT;
}

static gboolean
matches_word (const char *word, DsValue value, const DsDag *before)
{
  DsWord number = 0;
  DsWord wanted = 0;
  char id[16];
  g_snprintf (id, sizeof id, "t%u", value.node->id);
  if (is_old (value, before))
    return strcmp (word, id) == 0;
  if (ds_value_get_splat (value, &wanted))
    return read_number (word, ds_value_bits (value), &number) && number == wanted;
  if (ds_value_op (value) != DS_OP_CONSTANT_FP)
    return g_ascii_strcasecmp (word, value.node->form->name) == 0;
  char *end = NULL;
  return ds_float_to_bits (g_ascii_strtod (word, &end), ds_value_type (value))
             == value.node->form->value
         && !*end;
}

static gboolean
has_parts (DsValue value, const DsDag *before)
{
  return !is_old (value, before) && !ds_value_get_splat (value, NULL);
}

/* Returns: the words after those that describe @value, or NULL. */
static char **
match (char **words, DsValue value, const DsDag *before, guint depth)
{
  const DsNode *node = value.node;
  if (!*words || depth > MAX_DEPTH || !matches_word (*words, value, before))
    return NULL;
  if (!has_parts (value, before))
    return words + 1;
  for (guint swapped = 0; swapped <= (ds_opcode_is (node->op, DS_TRAIT_COMMUTES) ? 1U : 0U);
       swapped++)
    {
      char **rest = words + 1;
      for (guint i = 0; i < node->n_operands && rest; i++)
        if (is_written (node, i))
          rest = match (rest, ds_node_operand (node, i ^ swapped), before, depth + 1);
      if (rest)
        return rest;
    }
  return NULL;
}

static gboolean
is_noise (const char *word)
{
  gboolean is_type = strchr ("ifv", *word) && g_ascii_isdigit (word[1]);
  return is_type || strcmp (word, "ch") == 0 || g_str_has_prefix (word, "constant")
         || strcmp (word, "valuetype") == 0 || ds_flag_from_name (word, strlen (word));
}

static GStrv
list_opcodes (const char *text)
{
  g_auto (GStrv) words = split (text);
  g_autoptr (GStrvBuilder) kept = g_strv_builder_new ();
  for (char **word = words; *word; word++)
    if (!is_noise (*word) && !g_str_has_suffix (*word, "isd"))
      g_strv_builder_add (kept, *word);
  return g_strv_builder_end (kept);
}

gboolean
ds_answer_names (const char *answer, const char *opcodes)
{
  g_auto (GStrv) given = list_opcodes (answer);
  g_auto (GStrv) wanted = list_opcodes (opcodes);
  return *given && g_strv_equal ((const char *const *) given, (const char *const *) wanted);
}

gboolean
ds_answer_describes (const char *answer, DsValue value, const DsDag *before)
{
  /* A whole line of a dump is fine too. */
  g_auto (GStrv) words = split (strchr (answer, '=') ? strchr (answer, '=') + 1 : answer);
  g_autoptr (GPtrArray) kept = g_ptr_array_new ();
  for (char **word = words; *word; word++)
    if (!is_noise (*word))
      g_ptr_array_add (kept, *word);
  g_ptr_array_add (kept, NULL);
  char **rest = match ((char **) kept->pdata, value, before, 0);
  return rest && !*rest;
}

static void
append (GString *out, DsValue value, const DsDag *before, guint depth)
{
  const DsNode *node = value.node;
  DsWord number = 0;
  if (is_old (value, before) || depth > MAX_DEPTH || out->len > MAX_ANSWER_LENGTH)
    g_string_append_printf (out, "t%u", node->id);
  else if (ds_value_get_splat (value, &number))
    ds_word_append_signed (out, number, ds_value_bits (value));
  else if (node->n_operands == 0 && node->op == DS_OP_CONSTANT_FP)
    ds_form_append_leaf (out, node->form);
  else
    {
      gboolean nested = depth > 0 && node->n_operands > 0 && node->op != DS_OP_LOAD;
      const char *separator = " ";
      g_string_append_printf (out, "%s%s", nested ? "(" : "", node->form->name);
      for (guint i = 0; i < node->n_operands; i++)
        if (is_written (node, i))
          {
            g_string_append (out, separator);
            append (out, ds_node_operand (node, i), before, depth + 1);
            separator = ", ";
          }
      g_string_append (out, nested ? ")" : "");
    }
}

char *
ds_answer_write (DsValue value, const DsDag *before)
{
  GString *out = g_string_new (NULL);
  append (out, value, before, 0);
  return g_string_free (out, FALSE);
}
