#include "tests/native/trial.h"

#define ARM64_CALL "\"svc 0\", \"={x0},{x8},0,{x1},{x2},~{memory}\"", 64, 93
#define RISCV_CALL "\"ecall\", \"={x10},{x17},0,{x11},{x12},~{memory}\"", 64, 93

/* Under each emulator, vscale is 2. */
static const Processor processors[] = {
  { "x86_64", "x86_64-linux-gnu", "", .profile = { "sse", "f16 f32 f64 f80 f128", 128 } },
  { "x86_64-avx2",
    "x86_64-linux-gnu",
    "+avx2,+fma,+bmi,+bmi2,+f16c,+lzcnt,+popcnt",
    "qemu-x86_64 -cpu max",
    "\"syscall\", \"={ax},0,{di},{si},{dx},~{cx},~{r11},~{memory}\"",
    1,
    60,
    { "sse avx", "f16 f32 f64", 256 } },
  { "i686",
    "i686-linux-gnu",
    "+sse4.1,+cmov",
    "qemu-i386 -cpu max",
    "\"int $$0x80\", \"={ax},0,{bx},{cx},{dx},~{memory}\"",
    4,
    1,
    { "sse", "f32 f64 f80", 128 } },
  { "aarch64",
    "aarch64-linux-gnu",
    "+neon",
    "qemu-aarch64",
    ARM64_CALL,
    { "neon", "f16 f32 f64", 128 } },
  { "aarch64_be",
    "aarch64_be-linux-gnu",
    "+neon",
    "qemu-aarch64_be",
    ARM64_CALL,
    { "", "f32 f64", 128 } },
  { "aarch64-sve",
    "aarch64-linux-gnu",
    "+neon,+sve",
    "qemu-aarch64 -cpu max,sve-default-vector-length=32",
    ARM64_CALL,
    { "", "f32 f64", 128, TRUE } },
  { "armv7",
    "armv7-linux-gnueabihf",
    "+neon,+vfp4,+hwdiv-arm",
    "qemu-arm",
    "\"svc 0\", \"={r0},{r7},0,{r1},{r2},~{memory}\"",
    4,
    1,
    { "", "f32 f64", 128 } },
  { "riscv64", "riscv64-linux-gnu", "+m,+f,+d", "qemu-riscv64", RISCV_CALL, { "", "f32 f64" } },
  { "riscv64-zbb",
    "riscv64-linux-gnu",
    "+m,+f,+d,+zba,+zbb,+zfh",
    "qemu-riscv64 -cpu rv64,Zfh=true",
    RISCV_CALL,
    { "", "f16 f32 f64" } },
  { "riscv64-v",
    "riscv64-linux-gnu",
    "+m,+f,+d,+v",
    "qemu-riscv64 -cpu rv64,v=true,vlen=128,vext_spec=v1.0",
    RISCV_CALL,
    { "vp", "f32 f64", 128 } },
  { "riscv32", "riscv32-linux-gnu", "+m,+f,+d", "qemu-riscv32", RISCV_CALL, { "", "f32 f64" } },
  { NULL },
};

const Processor *
processor_list (void)
{
  return processors;
}

char *
processor_find_obstacle (const Processor *self)
{
#ifndef __x86_64__
  if (!self->emulator)
    return g_strdup ("this is no x86_64");
#endif
  g_autofree char *emulator =
      self->emulator ? g_strndup (self->emulator, strcspn (self->emulator, " ")) : NULL;
  const char *const tools[] = { CLANG, emulator, "ld.lld" };
  for (guint i = 0; i < G_N_ELEMENTS (tools) && tools[i]; i++)
    {
      g_autofree char *path = g_find_program_in_path (tools[i]);
      if (!path)
        return g_strconcat (tools[i], " is not installed", NULL);
    }
  return NULL;
}
