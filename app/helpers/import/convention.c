#include "app/helpers/import/convention.h"

#define EIGHT "0 1 2 3 4 5 6 7"

static const Convention conventions[] = {
  { .processor = "x86_64",
    .call = "X86ISD::CALL",
    .ret = "X86ISD::RET_GLUE",
    .integers = { "di si dx cx 8 9", "ax dx cx" },
    .floats = { EIGHT, "0 1 2 3" },
    .integer_patterns = { "$#", "$#", "$e#", "$r#" },
    .float_patterns = { "$xmm#", "$xmm#", "$xmm#" },
    .least_bits = { 32, 8 },
    .return_pops = TRUE,
    .folds_offsets = TRUE },
  { .processor = "aarch64",
    .call = "AArch64ISD::CALL",
    .ret = "AArch64ISD::RET_GLUE",
    .integers = { EIGHT, EIGHT },
    .floats = { EIGHT, EIGHT },
    .integer_patterns = { "$w#", "$w#", "$w#", "$x#" },
    .float_patterns = { "$s#", "$d#", "$q#" },
    .least_bits = { 32, 32 } },
  { .processor = "riscv64",
    .call = "RISCVISD::CALL",
    .ret = "RISCVISD::RET_GLUE",
    .integers = { "10 11 12 13 14 15 16 17", "10 11" },
    .floats = { "10 11 12 13 14 15 16 17", "10 11" },
    .integer_patterns = { "$x#", "$x#", "$x#", "$x#" },
    .float_patterns = { "$f#_f", "$f#_d", "$v#" },
    .least_bits = { 64, 64 },
    .prefers_sign_extension = TRUE },
  { .processor = "powerpc64",
    .call = "PPCISD::CALL",
    .ret = "PPCISD::RET_GLUE",
    .integers = { "3 4 5 6 7 8 9 10", "3 4 5 6" },
    .floats = { "1 2 3 4 5 6 7 8 9 10 11 12 13", "1 2 3 4 5 6 7 8" },
    .integer_patterns = { "$x#", "$x#", "$x#", "$x#" },
    .float_patterns = { "$f#", "$f#", "$v#" },
    .least_bits = { 64, 64 } },
  { .processor = "",
    .call = "TargetISD::CALL",
    .ret = "TargetISD::RET_GLUE",
    .integers = { EIGHT, "0 1" },
    .floats = { EIGHT, "0 1" },
    .integer_patterns = { "$r#", "$r#", "$r#", "$r#" },
    .float_patterns = { "$f#", "$f#", "$f#" },
    .least_bits = { 8, 8 } },
};

const Convention *
convention_get (const DsTarget *target)
{
  const char *triple = ds_target_get_triple (target);
  const Convention *convention = conventions;
  while (!g_str_has_prefix (triple ? triple : "", convention->processor))
    convention++;
  return convention;
}

static char *
fill (const char *pattern, const char *number)
{
  GString *name = g_string_new (pattern);
  g_string_replace (name, "#", number, 1);
  return g_string_free (name, FALSE);
}

/* x86 breaks its patterns for $r8d and for $al. */
static char *
name_integer (const char *pattern, const char *number, guint bytes)
{
  if (g_ascii_isdigit (*number) && strcmp (pattern, "$e#") == 0)
    return fill ("$r#d", number);
  if (bytes == 1 && g_str_has_suffix (number, "x"))
    return g_strdup_printf ("$%cl", *number);
  return fill (pattern, number);
}

char *
allocator_take (Allocator *self, DsType type)
{
  const Convention *convention = self->convention;
  gboolean is_integer = ds_type_is_scalar_integer (type) && ds_type_bits (type) <= 64;
  guint *taken = is_integer ? &self->n_integers : &self->n_floats;
  g_auto (GStrv) numbers =
      g_strsplit ((is_integer ? convention->integers : convention->floats)[self->way], " ", -1);
  if (*taken >= g_strv_length (numbers))
    return NULL;

  const char *number = numbers[(*taken)++];
  guint bytes = MAX (ds_type_bytes (type), 1);
  if (is_integer)
    return name_integer (convention->integer_patterns[g_bit_storage (bytes) - 1], number, bytes);
  return fill (convention->float_patterns[(bytes > 4) + (bytes > 8)], number);
}
