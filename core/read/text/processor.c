#include "core/read/text/processor.h"

#include "core/base/intern.h"

static const struct
{
  const char *prefix; /* Of its opcodes, before "ISD::". */
  const char *processor;
  const char *registers[8];
} processors[] = {
  { "X86", "x86_64", { "$rax", "$eax", "$rdi", "$edi", "$xmm", "$ymm", "$eflags" } },
  { "AArch64", "aarch64", { "$w0", "$xzr", "$wzr", "$nzcv" } },
  { "RISCV", "riscv64", { "$f10_" } },
  { "PPC", "powerpc64" },
  { "AMDGPU", "amdgcn", { "$vgpr", "$sgpr", "# D:" } },
};

static const char *
name_processor (const char *prefix, gsize length, const char *expected)
{
  for (guint i = 0; i < G_N_ELEMENTS (processors); i++)
    if (strlen (processors[i].prefix) == length
        && memcmp (prefix, processors[i].prefix, length) == 0)
      return g_strcmp0 (expected, processors[i].processor) == 0
                 ? expected
                 : ds_intern (processors[i].processor);
  g_autofree char *name = g_ascii_strdown (prefix, (gssize) length);
  return ds_intern (name);
}

/* Registers are slower to look for, so they count only while nothing is @expected. */
const char *
ds_statement_find_processor (const DsStatement *node, const char *expected)
{
  const char *end = node->text + node->length;
  const char *sign = memchr (node->text, '=', node->length);
  const char *name = sign && end - sign > 2 ? sign + 2 : end;
  const char *at = name;
  while (at < end && g_ascii_isalnum (*at))
    at++;
  if (at - name > 3 && at < end && memcmp (at - 3, "ISD:", 4) == 0)
    return name_processor (name, at - 3 - name, expected);

  if (expected || !(memchr (name, '$', end - name) || memchr (name, '#', end - name)))
    return NULL;
  for (guint i = 0; i < G_N_ELEMENTS (processors); i++)
    for (const char *const *word = processors[i].registers; *word; word++)
      if (ds_statement_has (node, *word))
        return ds_intern (processors[i].processor);
  return NULL;
}
