#include "core/dag/opcode.h"

enum
{
  COMMUTES = DS_TRAIT_COMMUTES,
  ASSOCIATES = DS_TRAIT_ASSOCIATES,
  LANEWISE = DS_TRAIT_LANEWISE,
  READS = DS_TRAIT_READS,
  WRITES = DS_TRAIT_WRITES,
  SCATTERED = DS_TRAIT_SCATTERED,
  PLUMBING = DS_TRAIT_PLUMBING,
  LEAF = DS_TRAIT_LEAF,
  NUMBER = DS_TRAIT_NUMBER,
  OBJECT = DS_TRAIT_OBJECT,
  ASSERTS = DS_TRAIT_ASSERTS,
  BRANCHES = DS_TRAIT_BRANCHES,
  DIVIDES = DS_TRAIT_DIVIDES,
  GLUED = DS_TRAIT_GLUED,
  OVERFLOWS = DS_TRAIT_OVERFLOWS,
  SHIFTS = DS_TRAIT_SHIFTS,
  RESIZES = DS_TRAIT_RESIZES,
  NUMERIC = DS_TRAIT_NUMERIC,
  PARTIAL = DS_TRAIT_PARTIAL,
  OPAQUE = DS_TRAIT_OPAQUE,
};

const DsOpcodeInfo ds_opcode_infos[DS_N_OPCODES] = {
#define DS_OPCODE(constant, name, signature, traits, sentence)                                     \
  { name, signature, traits, sentence },
#include "core/dag/opcodes.def"
#undef DS_OPCODE
};

static const char *const flag_names[] = {
  "nuw", "nsw",  "exact",    "disjoint", "samesign", "inbounds",   "nneg",         "nnan",   "ninf",
  "nsz", "arcp", "contract", "afn",      "reassoc",  "nofpexcept", "noconvergent", "bridge",
};

static const char *const condition_names[] = {
  "setfalse", "setoeq",  "setogt",    "setoge",     "setolt", "setole", "setone",
  "seto",     "setuo",   "setueq",    "setugt",     "setuge", "setult", "setule",
  "setune",   "settrue", "setfalse2", "seteq",      "setgt",  "setge",  "setlt",
  "setle",    "setne",   "settrue2",  "setinvalid",
};

const char *
ds_opcode_name (DsOpcode op)
{
  return ds_opcode_infos[op].name;
}

DsOpcode
ds_opcode_from_name (const char *name)
{
  static GHashTable *by_name;
  if (g_once_init_enter (&by_name))
    {
      GHashTable *table = g_hash_table_new (g_str_hash, g_str_equal);
      for (guint op = 0; op < DS_N_OPCODES; op++)
        if (op != DS_OP_CONDITION) /* It prints as its code. */
          g_hash_table_insert (table, (gpointer) ds_opcode_infos[op].name, GUINT_TO_POINTER (op));
      g_once_init_leave (&by_name, table);
    }
  return (DsOpcode) GPOINTER_TO_UINT (g_hash_table_lookup (by_name, name));
}

DsFlags
ds_flag_from_name (const char *name, gsize length)
{
  for (guint i = 0; i < G_N_ELEMENTS (flag_names); i++)
    if (strlen (flag_names[i]) == length && memcmp (flag_names[i], name, length) == 0)
      return 1U << i;
  return 0;
}

void
ds_flags_append (GString *out, DsFlags flags)
{
  for (guint i = 0; i < G_N_ELEMENTS (flag_names); i++)
    if (flags & 1U << i)
      {
        g_string_append_c (out, ' ');
        g_string_append (out, flag_names[i]);
      }
}

const char *
ds_condition_name (DsCondition code)
{
  return condition_names[MIN (code, DS_CC_INVALID)];
}

DsCondition
ds_condition_from_name (const char *name)
{
  guint code = 0;
  while (code < DS_CC_INVALID && strcmp (name, condition_names[code]) != 0)
    code++;
  return (DsCondition) code;
}

DsCondition
ds_condition_swap (DsCondition code)
{
  return (DsCondition) ((code & ~6U) | (code & 2) << 1 | (code & 4) >> 1);
}

DsCondition
ds_condition_invert (DsCondition code, gboolean is_integer)
{
  return (DsCondition) (code ^ (is_integer || code >= DS_CC_FALSE2 ? 7 : 15));
}
