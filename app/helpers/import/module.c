#include "app/helpers/import/module.h"

#include <llvm-c/Analysis.h>
#include <llvm-c/IRReader.h>
#include <llvm-c/Transforms/PassBuilder.h>

#include "config.h"
#include "core/base/error.h"
#include "core/base/text.h"
#include "core/read/llvm/diagnostic.h"

/* Variables leave the stack and short branches become selects. Nothing here simplifies arithmetic
 * or merges accesses: that is left to the combiner. */
#define TIDY_PASSES                                                                                \
  "always-inline,function(lower-expect,sroa,lower-constant-intrinsics,simplifycfg,dce)"

/* For IR that states none. LLVM's own default aligns an i64 to 4 bytes, which no 64-bit target
 * does. */
static const char *
default_layout (const DsTarget *target)
{
  return target && ds_target_is_big_endian (target) ? "E-i64:64-i128:128-n32:64"
                                                    : "e-i64:64-i128:128-n32:64";
}

static gboolean
is_bitcode (const char *data, gsize length)
{
  return length >= 4
         && (memcmp (data, "BC\xc0\xde", 4) == 0 || memcmp (data, "\xde\xc0\x17\x0b", 4) == 0);
}

/* Bitcode names its producer in the reader's message. Text may name its clang, or else give itself
 * away by syntax that later versions brought. */
static gboolean
is_newer (const char *message, const char *text)
{
  g_autoptr (GRegex) pattern = g_regex_new ("(?:Producer: 'LLVM|clang version )(\\d+)", 0, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;
  if (!g_regex_match (pattern, text ? text : message, 0, &match))
    return text
           && g_regex_match_simple ("\\b(captures\\(|icmp samesign|ptrtoaddr|dead_on_return)", text,
                                    0, 0);
  g_autofree char *version = g_match_info_fetch (match, 1);
  return g_ascii_strtoull (version, NULL, 10) > g_ascii_strtoull (DS_LLVM_VERSION, NULL, 10);
}

static void
explain_failure (const Input *input, const char *message, const char *text, GError **error)
{
  g_autoptr (GPtrArray) said = ds_diagnostics_new ();
  g_autofree char *valid = g_utf8_make_valid (message, -1);
  ds_diagnostics_parse (said, valid);
  const DsDiagnostic *first = said->len > 0 ? said->pdata[0] : NULL;
  const char *advice =
      !is_newer (valid, text) ? ""
      : input->from_c         ? ". Your clang is newer than dagscope's LLVM " DS_LLVM_VERSION
                        ": install clang-" DS_LLVM_VERSION ", or set DAGSCOPE_CLANG to its path"
                      : ". This IR is newer than dagscope's LLVM " DS_LLVM_VERSION
                        ": write it with clang-" DS_LLVM_VERSION
                        ", or build dagscope with a newer LLVM";
  /* The parser has seen one more line than the user wrote. */
  guint line = first && first->line > 1 ? first->line - 1 : 1;
  ds_fail (error, "%s:%u:%u: error: %s%s", input->name, line, first ? first->column : 0,
           first ? first->message : valid, advice);
}

static LLVMModuleRef
parse (LLVMContextRef context, const Input *input, GError **error)
{
  g_autofree char *data = NULL;
  gsize length = 0;
  if (!g_file_get_contents (input->path, &data, &length, error))
    return NULL;

  /* The parser needs the layout for alignments that are left out. The file's own comes later, and
   * wins. */
  g_autofree char *clean = is_bitcode (data, length) ? NULL : ds_text_clean (data, length);
  g_autofree char *text = clean ? g_strdup_printf ("target datalayout = \"%s\"\n%s",
                                                   default_layout (input->target), clean)
                                : NULL;
  LLVMMemoryBufferRef buffer = LLVMCreateMemoryBufferWithMemoryRangeCopy (
      text ? text : data, text ? strlen (text) : length, "ir");
  LLVMModuleRef module = NULL;
  char *message = NULL;
  if (!LLVMParseIRInContext (context, buffer, &module, &message))
    return module;
  explain_failure (input, message, text, error);
  LLVMDisposeMessage (message);
  return NULL;
}

static gboolean
verify (LLVMModuleRef module, const Input *input, GError **error)
{
  char *message = NULL;
  gboolean broken = LLVMVerifyModule (module, LLVMReturnStatusAction, &message);
  if (broken)
    ds_fail_at (error, input->name, 1, "error: the IR is not valid: %.300s",
                g_strstrip (g_strdelimit (message, "\n", ' ')));
  LLVMDisposeMessage (message);
  return !broken;
}

static gboolean
tidy (LLVMModuleRef module, const Input *input, GError **error)
{
  LLVMPassBuilderOptionsRef options = LLVMCreatePassBuilderOptions ();
  LLVMErrorRef failure = LLVMRunPasses (module, TIDY_PASSES, NULL, options);
  LLVMDisposePassBuilderOptions (options);
  if (!failure)
    return TRUE;
  char *message = LLVMGetErrorMessage (failure);
  ds_fail_at (error, input->name, 1, "error: %s", message);
  LLVMDisposeErrorMessage (message);
  return FALSE;
}

static void
infer_target (LLVMModuleRef module, Input *input)
{
  const char *triple = LLVMGetTarget (module);
  g_autofree char *processor = g_strndup (triple, strcspn (triple, "-"));
  input->target = ds_target_get (strcmp (processor, "arm64") == 0 ? "aarch64" : processor);
  input->target_is_guess = !input->target && *triple;
  if (!input->target)
    input->target =
        ds_target_get (*LLVMGetDataLayoutStr (module) == 'E' ? "powerpc64" : ds_target_list ()[0]);
}

LLVMModuleRef
module_read (LLVMContextRef context, Input *input, GError **error)
{
  LLVMModuleRef module = parse (context, input, error);
  if (!module)
    return NULL;
  if (!input->target)
    infer_target (module, input);
  if (!*LLVMGetDataLayoutStr (module))
    LLVMSetDataLayout (module, default_layout (input->target));
  if (verify (module, input, error) && (!input->raw || tidy (module, input, error)))
    return module;
  LLVMDisposeModule (module);
  return NULL;
}
