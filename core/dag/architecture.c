#include "core/dag/architecture.h"

#define LITTLE FALSE
#define BIG TRUE
#define LOW_BIT DS_BOOLEANS_LOW_BIT
#define ONE DS_BOOLEANS_ZERO_OR_ONE
#define ALL_ONES DS_BOOLEANS_ZERO_OR_ALL_ONES

static const DsArchitecture architectures[] = {
  { "x86_64", "X86", LITTLE, 64, ONE, ONE, ALL_ONES, .target = "x86_64" },
  { "i386", "X86", LITTLE, 32, ONE, ONE, ALL_ONES },
  { "aarch64", "AArch64", LITTLE, 64, ONE, ONE, ALL_ONES, .target = "aarch64" },
  { "aarch64_be", "AArch64", BIG, 64, ONE, ONE, ALL_ONES },
  { "aarch64_32", "AArch64", LITTLE, 32, ONE, ONE, ALL_ONES },
  { "arm", "ARM", LITTLE, 32, ONE, ONE, ALL_ONES },
  { "armeb", "ARM", BIG, 32, ONE, ONE, ALL_ONES },
  { "riscv64", "RISCV", LITTLE, 64, ONE, ONE, ONE, .target = "riscv64" },
  { "riscv32", "RISCV", LITTLE, 32, ONE, ONE, ONE },
  { "riscv64be", "RISCV", BIG, 64, ONE, ONE, ONE, .is_rare = TRUE },
  { "riscv32be", "RISCV", BIG, 32, ONE, ONE, ONE, .is_rare = TRUE },
  { "powerpc64", "PPC", BIG, 64, ONE, ONE, ALL_ONES, .target = "powerpc64" },
  { "powerpc64le", "PPC", LITTLE, 64, ONE, ONE, ALL_ONES },
  { "powerpc", "PPC", BIG, 32, ONE, ONE, ALL_ONES },
  { "powerpcle", "PPC", LITTLE, 32, ONE, ONE, ALL_ONES },
  { "mips", "Mips", BIG, 32, ONE, ONE, ALL_ONES },
  { "mipsel", "Mips", LITTLE, 32, ONE, ONE, ALL_ONES },
  { "mips64", "Mips", BIG, 64, ONE, ONE, ALL_ONES },
  { "mips64el", "Mips", LITTLE, 64, ONE, ONE, ALL_ONES },
  { "mipsisa32r6", "Mips", BIG, 32, ONE, ALL_ONES, ALL_ONES },
  { "mipsisa32r6el", "Mips", LITTLE, 32, ONE, ALL_ONES, ALL_ONES },
  { "mipsisa64r6", "Mips", BIG, 64, ONE, ALL_ONES, ALL_ONES },
  { "mipsisa64r6el", "Mips", LITTLE, 64, ONE, ALL_ONES, ALL_ONES },
  { "s390x", "SystemZ", BIG, 64, ONE, ONE, ALL_ONES },
  { "loongarch64", "LoongArch", LITTLE, 64, ONE, ONE, ALL_ONES },
  { "loongarch32", "LoongArch", LITTLE, 32, ONE, ONE, ALL_ONES },
  { "wasm32", "WebAssembly", LITTLE, 32, ONE, ONE, ALL_ONES },
  { "wasm64", "WebAssembly", LITTLE, 64, ONE, ONE, ALL_ONES },
  { "sparcv9", "SP", BIG, 64, ONE, ONE, ONE },
  { "sparc", "SP", BIG, 32, ONE, ONE, ONE },
  { "sparcel", "SP", LITTLE, 32, ONE, ONE, ONE },
  { "amdgcn", "AMDGPU", LITTLE, 64, ONE, ONE, ONE },
  { "r600", "AMDGPU", LITTLE, 32, ALL_ONES, ALL_ONES, ALL_ONES, .is_rare = TRUE },
  { "nvptx64", "NVPTX", LITTLE, 64, ALL_ONES, ALL_ONES, ALL_ONES },
  { "nvptx", "NVPTX", LITTLE, 32, ALL_ONES, ALL_ONES, ALL_ONES },
  { "bpfel", "BPF", LITTLE, 64, ONE, ONE, LOW_BIT },
  { "bpfeb", "BPF", BIG, 64, ONE, ONE, LOW_BIT },
  { "arc", "ARC", LITTLE, 32, ONE, ONE, ONE },
  { "avr", "AVR", LITTLE, 16, ONE, ONE, ONE },
  { "csky", "CSKY", LITTLE, 32, LOW_BIT, LOW_BIT, ALL_ONES },
  { "hexagon", "Hexagon", LITTLE, 32, LOW_BIT, LOW_BIT, LOW_BIT },
  { "lanai", "Lanai", BIG, 32, ONE, ONE, LOW_BIT },
  { "m68k", "M68k", BIG, 32, ONE, ONE, LOW_BIT },
  { "msp430", "MSP430", LITTLE, 16, ONE, ONE, ONE },
  { "ve", "VE", LITTLE, 64, ONE, ONE, ONE },
  { "xcore", "XCore", LITTLE, 32, ONE, ONE, ONE },
  { "xtensa", "Xtensa", LITTLE, 32, ONE, ONE, LOW_BIT },
};

/* Patterns for the other ways to write a name. The first that matches counts. */
static const struct
{
  const char *pattern;
  const char *name;
} spellings[] = {
  { "amd64", "x86_64" },
  { "x86_64h", "x86_64" },
  { "i?86", "i386" },
  { "x86", "i386" },
  { "arm64_32", "aarch64_32" },
  { "arm64*", "aarch64" },
  { "armebv*", "armeb" },
  { "armv*eb", "armeb" },
  { "thumbeb*", "armeb" },
  { "thumbv*eb", "armeb" },
  { "xscaleeb", "armeb" },
  { "armv*", "arm" },
  { "thumb", "arm" },
  { "thumbv*", "arm" },
  { "xscale", "arm" },
  { "riscv64*", "riscv64" },
  { "riscv32*", "riscv32" },
  { "ppc64", "powerpc64" },
  { "ppu", "powerpc64" },
  { "ppc64le", "powerpc64le" },
  { "ppc", "powerpc" },
  { "ppc32", "powerpc" },
  { "powerpcspe", "powerpc" },
  { "ppcle", "powerpcle" },
  { "ppc32le", "powerpcle" },
  { "mipseb", "mips" },
  { "mipsallegrex", "mips" },
  { "mipsallegrexel", "mipsel" },
  { "mips64eb", "mips64" },
  { "mipsn32", "mips64" },
  { "mipsn32el", "mips64el" },
  { "mipsr6", "mipsisa32r6" },
  { "mipsr6el", "mipsisa32r6el" },
  { "mips64r6", "mipsisa64r6" },
  { "mips64r6el", "mipsisa64r6el" },
  { "systemz", "s390x" },
  { "sparc64", "sparcv9" },
  { "wasm32v*", "wasm32" },
  { "bpf", "bpfel" },
  { "bpf_le", "bpfel" },
  { "bpf_be", "bpfeb" },
};

const DsArchitecture *
ds_architecture_list (gsize *n_architectures)
{
  *n_architectures = G_N_ELEMENTS (architectures);
  return architectures;
}

static const DsArchitecture *
find_by_name (const char *name)
{
  for (guint i = 0; i < G_N_ELEMENTS (architectures); i++)
    if (strcmp (architectures[i].name, name) == 0)
      return &architectures[i];
  return NULL;
}

const DsArchitecture *
ds_architecture_find (const char *triple)
{
  g_autofree char *name = g_strndup (triple, strcspn (triple, "-"));
  const DsArchitecture *found = find_by_name (name);
  for (guint i = 0; !found && i < G_N_ELEMENTS (spellings); i++)
    if (g_pattern_match_simple (spellings[i].pattern, name))
      found = find_by_name (spellings[i].name);
  return found;
}

const DsArchitecture *
ds_architecture_find_family (const char *family)
{
  for (guint i = 0; i < G_N_ELEMENTS (architectures); i++)
    if (g_ascii_strcasecmp (architectures[i].family, family) == 0)
      return &architectures[i];
  return NULL;
}

const DsTarget *
ds_target_for_triple (const char *triple)
{
  static const char *const booleans[] = {
    [LOW_BIT] = "low bit only", [ONE] = "0 or 1", [ALL_ONES] = "0 or -1"
  };
  /* C that is built for one of these finds the headers of a cross compiler. */
  static const char *const run_linux[] = { "X86",  "AArch64", "RISCV",     "PPC",
                                           "Mips", "SystemZ", "LoongArch", NULL };
  const DsArchitecture *self = strpbrk (triple, "#\n/") ? NULL : ds_architecture_find (triple);
  if (!self)
    return NULL;
  const char *relative = ds_architecture_find_family (self->family)->target;
  gboolean needs_system = !strchr (triple, '-') && g_strv_contains (run_linux, self->family);
  g_autofree char *text = g_strdup_printf (
      "based on: %s\ntriple: %s%s\n%sbyte order: %s\nscalar booleans: %s\nvector booleans: %s\n",
      relative ? relative : ds_target_list ()[0], triple, needs_system ? "-linux-gnu" : "",
      self->target ? "" : "features:\n", self->is_big_endian ? "big" : "little",
      booleans[self->scalar_booleans], booleans[self->vector_booleans]);
  return ds_target_parse (triple, text, NULL);
}

DsArchitecture
ds_architecture_of_target (const DsTarget *target)
{
  const char *triple = ds_target_get_triple (target);
  const DsArchitecture *named = triple ? ds_architecture_find (triple) : NULL;
  DsArchitecture self = named ? *named : (DsArchitecture){ "", "", .pointer_bits = 64 };
  self.is_big_endian = ds_target_is_big_endian (target);
  self.scalar_booleans = ds_target_get_booleans (target, DS_TYPE_I32);
  self.float_booleans = ds_target_get_booleans (target, DS_TYPE_F32);
  self.vector_booleans = ds_target_get_booleans (target, ds_type_vector (DS_TYPE_I32, 4));
  return self;
}

DsBooleans
ds_architecture_get_booleans (const DsArchitecture *self, DsType type)
{
  if (ds_type_is_vector (type))
    return self->vector_booleans;
  return ds_type_is_float (type) ? self->float_booleans : self->scalar_booleans;
}
