#include "core/dag/memory.h"

#include "core/base/intern.h"
#include "core/dag/legacy.h"
#include "core/dag/scan.h"
#include "core/dag/word.h"

#define MAX_ALIGN (G_GUINT64_CONSTANT (1) << 62)

static const char *const extension_names[] = { NULL, ", anyext from ", ", sext from ",
                                               ", zext from " };
static const char *const indexing_names[] = { "", ", <pre-inc>", ", <pre-dec>", ", <post-inc>",
                                              ", <post-dec>" };

static guint64
lowest_bit (guint64 number)
{
  return number & -number;
}

guint64
ds_memory_align (const DsMemory *self)
{
  return lowest_bit (MAX (self->base_align, 1) | (guint64) self->offset);
}

gboolean
ds_memory_is_simple (const DsMemory *self)
{
  return !self->is_volatile && !self->ordering;
}

DsMemory
ds_memory_slice (const DsMemory *self, gint64 offset, DsType type)
{
  DsMemory slice = *self;
  slice.narrow_type = DS_TYPE_NONE;
  slice.extension = DS_EXTENSION_NONE;
  slice.indexing = DS_INDEXING_NONE;
  slice.bits = (guint64) ds_type_bytes (type) * 8;
  slice.lanes = 0;
  slice.size = NULL;
  slice.offset = (gint64) ((guint64) self->offset + (guint64) offset);
  slice.metadata = NULL;
  slice.mode = NULL;
  return slice;
}

/* LLVM leaves out an alignment that equals this. */
static guint64
count_least_bytes (const DsMemory *self)
{
  const char *at = self->size;
  guint64 lanes = 0;
  guint64 bits = 0;
  if (at && ds_scan_skip (&at, "(<vscale x ") && ds_scan_number (&at, DS_TYPE_MAX_LANES, &lanes)
      && ds_scan_skip (&at, " x s") && ds_scan_number (&at, DS_TYPE_MAX_BITS, &bits))
    return (lanes * bits + 7) / 8;
  return (self->bits + 7) / 8;
}

/* The words before the size: "volatile load acquire ". */
static gboolean
parse_words (const char **text, DsMemory *memory)
{
  const char *at = *text;
  const char *hints = NULL;
  while (!g_str_has_prefix (at, "load ") && !g_str_has_prefix (at, "store "))
    {
      memory->is_volatile |= g_str_has_prefix (at, "volatile ");
      memory->is_non_temporal |= g_str_has_prefix (at, "non-temporal ");
      memory->is_dereferenceable |= g_str_has_prefix (at, "dereferenceable ");
      memory->is_invariant |= g_str_has_prefix (at, "invariant ");
      if (!hints && *at == '"')
        hints = at;
      at = ds_scan_to (at, " )");
      if (!at || *at++ != ' ')
        return FALSE;
    }
  if (hints)
    memory->hints = ds_intern_len (hints, at - hints);
  ds_scan_skip (&at, "load ");
  memory->is_store = ds_scan_skip (&at, "store ");

  const char *ordering = at;
  while (g_ascii_isalpha (*at) && !g_str_has_prefix (at, "unknown-size"))
    {
      at = ds_scan_to (at, " )");
      if (!at || *at++ != ' ')
        return FALSE;
    }
  if (at > ordering)
    memory->ordering = ds_intern_len (ordering, at - ordering - 1);
  *text = at;
  return TRUE;
}

static gboolean
parse_size (const char **text, DsMemory *memory)
{
  const char *at = *text;
  guint64 count = 0;
  guint64 bits = 0;
  if (ds_scan_skip (&at, "(s") && ds_scan_number (&at, G_MAXUINT32, &bits))
    memory->bits = bits;
  else if (ds_scan_skip (&at, "(<") && ds_scan_number (&at, DS_TYPE_MAX_LANES, &count)
           && ds_scan_skip (&at, " x s") && ds_scan_number (&at, DS_TYPE_MAX_BITS, &bits))
    {
      memory->bits = count * bits;
      memory->lanes = (guint) count;
    }
  else if (at == *text && ds_scan_number (&at, G_MAXUINT32, &count)) /* Bytes, before LLVM 13. */
    memory->bits = count * 8;
  at = *text;
  *text = ds_scan_to (at, " ,)");
  if (*text && *at == '(' && memory->bits == 0)
    memory->size = ds_intern_len (at, *text - at);
  return *text != NULL;
}

static gboolean
parse_pointer (const char **text, DsMemory *memory)
{
  if (!ds_scan_skip (text, " from ") && !ds_scan_skip (text, " into ")
      && !ds_scan_skip (text, " on "))
    return TRUE;
  const char *end = **text == '`' ? strchr (*text + 1, '`') : *text;
  end = end ? ds_scan_to (end, ",)") : NULL;
  if (!end)
    return FALSE;

  g_autofree char *pointer = g_strndup (*text, end - *text);
  char *space = strrchr (pointer, ' ');
  if (space && space - pointer > 2 && strchr ("+-", space[-1])
      && ds_scan_offset (space - 2, &memory->offset))
    space[-2] = '\0';
  if (strcmp (pointer, "unknown-address") != 0)
    memory->pointer = ds_intern (pointer);
  *text = end;
  return TRUE;
}

static gboolean
parse_align (const char **text, guint64 *align)
{
  return ds_scan_number (text, MAX_ALIGN, align) && ds_word_is_power_of_2 (*align);
}

/* From after the pointer to the closing parenthesis. */
static gboolean
parse_attributes (const char **text, DsMemory *memory)
{
  memory->base_align = MAX (lowest_bit (count_least_bytes (memory)), 1);
  if (ds_scan_skip (text, ", align ") && !parse_align (text, &memory->base_align))
    return FALSE;
  if (ds_scan_skip (text, ", basealign ") && !parse_align (text, &memory->base_align))
    return FALSE;

  const char *metadata = *text;
  while (*text && **text == ',' && !g_str_has_prefix (*text, ", addrspace "))
    *text = ds_scan_to (*text + 1, ",)");
  if (!*text)
    return FALSE;
  if (*text > metadata)
    memory->metadata = ds_intern_len (metadata, *text - metadata);

  guint64 space = 0;
  if (ds_scan_skip (text, ", addrspace ") && !ds_scan_number (text, G_MAXUINT32, &space))
    return FALSE;
  memory->address_space = (guint) space;
  return ds_scan_skip (text, ")");
}

/* From after the closing parenthesis to the end. */
static gboolean
parse_modes (const char *text, DsMemory *memory)
{
  for (guint i = DS_EXTENSION_ANY; i <= DS_EXTENSION_ZERO && !memory->extension; i++)
    if (ds_scan_skip (&text, extension_names[i]))
      memory->extension = (DsExtension) i;
  if (memory->extension || ds_scan_skip (&text, ", trunc to "))
    {
      gsize length = strcspn (text, ",>");
      memory->narrow_type = ds_type_parse (text, length);
      if (!memory->narrow_type || memory->is_store == (memory->extension != DS_EXTENSION_NONE))
        return FALSE;
      text += length;
    }
  for (guint i = DS_INDEXING_PRE_INC; i <= DS_INDEXING_POST_DEC; i++)
    if (ds_scan_skip (&text, indexing_names[i]))
      memory->indexing = (DsIndexing) i;

  gsize length = strcspn (text, ">");
  if (length > 0)
    memory->mode = ds_intern_len (text, length);
  return strcmp (text + length, ">") == 0 && (length == 0 || *text == ',');
}

gboolean
ds_memory_parse (const char *text, DsMemory *memory)
{
  *memory = (DsMemory){ 0 };
  if (!g_str_has_prefix (text, "<("))
    return ds_scan_skip (&text, "<") && ds_legacy_parse_access (&text, memory)
           && parse_modes (text, memory);
  return ds_scan_skip (&text, "<(") && parse_words (&text, memory) && parse_size (&text, memory)
         && parse_pointer (&text, memory) && parse_attributes (&text, memory)
         && parse_modes (text, memory);
}

static void
append_number (GString *out, const char *before, guint64 number, const char *after)
{
  g_string_append (out, before);
  ds_word_append_unsigned (out, number);
  g_string_append (out, after);
}

static void
append_place (GString *out, const DsMemory *self)
{
  if (self->bits == 0)
    g_string_append (out, self->size ? self->size : "unknown-size");
  else if (self->lanes)
    {
      append_number (out, "(<", self->lanes, " x ");
      append_number (out, "s", self->bits / self->lanes, ">)");
    }
  else
    append_number (out, "(s", self->bits, ")");

  if (self->pointer || self->offset)
    {
      g_string_append (out, self->is_store ? " into " : " from ");
      g_string_append (out, self->pointer ? self->pointer : "unknown-address");
    }
  if (self->offset > 0)
    append_number (out, " + ", self->offset, "");
  else if (self->offset < 0)
    append_number (out, " - ", -(guint64) self->offset, "");

  guint64 align = ds_memory_align (self);
  if (align != count_least_bytes (self))
    append_number (out, ", align ", align, "");
  if (align < self->base_align)
    append_number (out, ", basealign ", self->base_align, "");
}

void
ds_memory_append (GString *out, const DsMemory *self)
{
  g_string_append (out, self->is_volatile ? "<(volatile " : "<(");
  g_string_append (out, self->is_non_temporal ? "non-temporal " : "");
  g_string_append (out, self->is_dereferenceable ? "dereferenceable " : "");
  g_string_append (out, self->is_invariant ? "invariant " : "");
  g_string_append (out, self->hints ? self->hints : "");
  g_string_append (out, self->is_store ? "store " : "load ");
  if (self->ordering)
    g_string_append_printf (out, "%s ", self->ordering);
  append_place (out, self);
  g_string_append (out, self->metadata ? self->metadata : "");
  if (self->address_space)
    append_number (out, ", addrspace ", self->address_space, "");
  g_string_append_c (out, ')');

  if (self->narrow_type)
    {
      g_string_append (out, self->is_store
                                ? ", trunc to "
                                : extension_names[MAX (self->extension, DS_EXTENSION_ANY)]);
      ds_type_append (out, self->narrow_type);
    }
  g_string_append (out, indexing_names[self->indexing]);
  g_string_append (out, self->mode ? self->mode : "");
  g_string_append_c (out, '>');
}
