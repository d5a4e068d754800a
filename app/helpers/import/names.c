/* The names of values, and source locations, as text that is safe in a dump. */
#include "app/helpers/import/builder.h"

#include "core/base/intern.h"

static gboolean
is_plain (char c)
{
  return g_ascii_isalnum (c) || (c && strchr ("_.$-", c));
}

/* As LLVM does, so that different names stay different. Letters of other scripts are kept. */
static char *
escape (const char *text, gsize length, const char *also_plain)
{
  gboolean is_utf8 = g_utf8_validate_len (text, length, NULL);
  GString *out = g_string_new (NULL);
  for (const char *at = text; at < text + length; at++)
    if (is_plain (*at) || (*at && strchr (also_plain, *at)) || (is_utf8 && (guchar) *at >= 0x80))
      g_string_append_c (out, *at);
    else
      g_string_append_printf (out, "\\%02X", (guchar) *at);
  return g_string_free (out, FALSE);
}

char *
name_for_title (LLVMValueRef value)
{
  gsize length = 0;
  const char *name = LLVMGetValueName2 (value, &length);
  return escape (name, length, "");
}

static guint
number_global (LLVMValueRef global)
{
  guint number = 0;
  gboolean is_variable = LLVMIsAGlobalVariable (global) != NULL;
  while (global && (is_variable || LLVMIsAFunction (global)))
    {
      global = is_variable ? LLVMGetPreviousGlobal (global) : LLVMGetPreviousFunction (global);
      number++;
    }
  return number;
}

char *
name_of (const Builder *self, LLVMValueRef value)
{
  g_autofree char *name = name_for_title (value);
  if (*name)
    return strchr (name, '\\') || g_ascii_isdigit (*name) ? g_strdup_printf ("\"%s\"", name)
                                                          : g_steal_pointer (&name);
  if (LLVMIsAGlobalValue (value))
    return g_strdup_printf ("%u%s", number_global (value),
                            LLVMIsAFunction (value) ? ".function" : "");
  return g_strdup_printf ("%u", GPOINTER_TO_UINT (g_hash_table_lookup (self->numbers, value)));
}

const char *
location_of (LLVMValueRef instruction)
{
  guint length = 0;
  guint line = LLVMGetDebugLocLine (instruction);
  const char *file = line > 0 ? LLVMGetDebugLocFilename (instruction, &length) : NULL;
  if (length == 0)
    return NULL;
  g_autofree char *path = escape (file, length, "/ :+=,@~#%&!'()[]");
  guint column = LLVMGetDebugLocColumn (instruction);
  g_autofree char *location = column > 0 ? g_strdup_printf ("%s:%u:%u", path, line, column)
                                         : g_strdup_printf ("%s:%u", path, line);
  return ds_intern (location);
}
