#include "tests/native/program.h"

#include "core/base/error.h"
#include "core/base/guardian.h"
#include "core/base/process.h"
#include "core/dag/architecture.h"

#define TIME_LIMIT 600

/* Sections of their own keep LLVM from merging the globals. */
char *
program_write_module (const Processor *processor, const char *functions)
{
  return g_strdup_printf (
      "target triple = \"%s\"\n"
      "@in = dso_local global [%u x i8] zeroinitializer, section \".data.in\", align 64\n"
      "@out = dso_local global [%u x i8] zeroinitializer, section \".data.out\", align 64\n"
      "%s"
      "attributes #0 = { noinline nounwind \"target-features\"=\"%s\" }\n",
      processor->triple, RANDOM_IR_INPUT_SIZE, RANDOM_IR_OUTPUT_SIZE, functions,
      processor->features);
}

static void
append_system_calls (GString *out, const Processor *processor)
{
  g_autofree char *word =
      g_strdup_printf ("i%u", ds_architecture_find (processor->triple)->pointer_bits);
  g_autoptr (GString) text = g_string_new (NULL);
  if (processor->emulator)
    g_string_printf (
        text,
        "define void @report() #0 {\n"
        "  call WORD asm sideeffect %s(WORD %u, WORD 1, ptr @out, WORD %u)\n  ret void\n}\n"
        "define void @_start() #0 \"stackrealign\" {\n  call i32 @main()\n"
        "  call WORD asm sideeffect %s(WORD %u, WORD 0, ptr null, WORD 0)\n  unreachable\n}\n",
        processor->syscall, processor->write, RANDOM_IR_OUTPUT_SIZE, processor->syscall,
        processor->exit);
  else
    g_string_printf (
        text,
        "declare WORD @write(i32, ptr, WORD)\n"
        "define void @report() #0 {\n  call WORD @write(i32 1, ptr @out, WORD %u)\n  ret void\n}\n",
        RANDOM_IR_OUTPUT_SIZE);
  g_string_replace (text, "WORD", word, 0);
  g_string_append (out, text->str);
}

static void
append_main (GString *out, const GPtrArray *names, const guint8 *inputs, guint n_inputs)
{
  guint size = n_inputs * RANDOM_IR_INPUT_SIZE;
  g_string_append_printf (out, "@inputs = dso_local constant [%u x i8] c\"", size);
  for (guint i = 0; i < size; i++)
    g_string_append_printf (out, "\\%02X", inputs[i]);
  g_string_append (out, "\"\ndefine void @call_all() #0 {\n");
  for (guint i = 0; i < names->len; i++)
    g_string_append_printf (out, "  call void @%s()\n  call void @report()\n",
                            (const char *) names->pdata[i]);
  g_string_append_printf (
      out,
      "  ret void\n}\n"
      "define i32 @main() #0 {\nentry:\n  br label %%copy\n"
      "copy:\n  %%i = phi i32 [0, %%entry], [%%next, %%copy], [%%next, %%full]\n"
      "  %%k = phi i32 [0, %%entry], [%%after, %%copy], [0, %%full]\n"
      "  %%from = getelementptr i8, ptr @inputs, i32 %%i\n"
      "  %%to = getelementptr i8, ptr @in, i32 %%k\n"
      "  %%byte = load volatile i8, ptr %%from\n  store volatile i8 %%byte, ptr %%to\n"
      "  %%next = add i32 %%i, 1\n  %%after = add i32 %%k, 1\n"
      "  %%is_full = icmp eq i32 %%after, %u\n  br i1 %%is_full, label %%full, label %%copy\n"
      "full:\n  call void @call_all()\n"
      "  %%is_last = icmp eq i32 %%next, %u\n  br i1 %%is_last, label %%done, label %%copy\n"
      "done:\n  ret i32 0\n}\n",
      RANDOM_IR_INPUT_SIZE, size);
}

static GBytes *
run (const char *command, const char *folder, GBytes *input, GError **error)
{
  g_auto (GStrv) argv = g_strsplit (command, " ", 0);
  g_autoptr (DsProcess) process =
      ds_process_start (&(DsLaunch){ (const char *const *) argv, .folder = folder, .input = input,
                                     .time_limit = TIME_LIMIT },
                        error);
  g_autoptr (GBytes) output = process ? ds_process_finish (process, NULL, error) : NULL;
  if (!output || ds_process_get_status (process) == 0)
    return g_steal_pointer (&output);
  g_autofree char *remarks = ds_process_get_remarks (process);
  ds_fail (error, "%s ended with %d: %.2000s", argv[0], ds_process_get_status (process), remarks);
  return NULL;
}

GBytes *
program_run (const Processor *processor, const char *functions, const GPtrArray *names,
             const guint8 *inputs, guint n_inputs, GError **error)
{
  g_autoptr (GString) text = g_string_new (functions);
  append_system_calls (text, processor);
  append_main (text, names, inputs, n_inputs);
  char *module = program_write_module (processor, text->str);
  g_autoptr (GBytes) input = g_bytes_new_take (module, strlen (module));
  g_autoptr (DsTemporaryFolder) folder = ds_temporary_folder_new (error);
  g_autofree char *build = g_strdup_printf (
      CLANG " --target=%s -w -O2 -Xclang -disable-llvm-passes -fno-pic -x ir - -o program %s",
      processor->triple, processor->emulator ? "-nostdlib -static -fuse-ld=lld" : "-no-pie -lm");
  g_autoptr (GBytes) built = folder ? run (build, folder, input, error) : NULL;
  g_autofree char *command = processor->emulator
                                 ? g_strconcat (processor->emulator, " program", NULL)
                                 : g_strdup ("env ./program");
  return built ? run (command, folder, NULL, error) : NULL;
}
