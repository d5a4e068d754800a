/* A node apart from any DAG, naming its operands by id: one line of a dump. */
#pragma once

#include "core/dag/node.h"

#define DS_MAX_OPERANDS 65535
#define DS_MAX_LINE_LENGTH (1U << 20)

typedef struct
{
  const DsForm *leaf; /* An inline leaf, or NULL if @id names a node. */
  guint32 id;
  guint32 result;
} DsOperand;

static inline gboolean
ds_operand_equal (DsOperand a, DsOperand b)
{
  return a.leaf == b.leaf && (a.leaf || (a.id == b.id && a.result == b.result));
}

/* One block of memory: free it with g_free(). */
typedef struct
{
  const DsForm *form;
  const char *location;
  guint32 id;
  DsFlags flags;
  guint n_operands;
  DsOperand operands[];
} DsRecord;

/* All three return (transfer full). The first leaves the operands zeroed. */
DsRecord *ds_record_new (guint32 id, const DsForm *form, guint n_operands);
DsRecord *ds_record_new_from_node (const DsNode *node);
DsRecord *ds_record_copy (const DsRecord *self);
/* NULL equals only NULL. */
gboolean ds_record_equal (const DsRecord *a, const DsRecord *b);
gboolean ds_record_is_leaf (const DsRecord *self);

/* Appends "t5: i32 = add t2, Constant:i32<1>", with no indent and no newline. */
void ds_record_append (GString *out, const DsRecord *self);
void ds_node_append (GString *out, const DsNode *node);

/* Whether @text starts, after any blanks, as a node's line does: "t5: i32 = " or "0x5a0: ch = ". */
gboolean ds_record_starts_line (const char *text, gsize length);
/* Reads one node's line, which needs no NUL at its end. An id such as 0x55d0 is numbered through
 * @addresses, a table from ds_record_new_address_table(); without one it is an error. A line break
 * in inline assembly becomes "\n". A node with too many or too few operands is opaque (opaque.h).
 * Returns: (transfer full): the record, or NULL with @error set to the cause alone. */
DsRecord *ds_record_parse (const char *text, gsize length, GHashTable *addresses, GError **error);
/* Reads what stands between a line's id and its operands: "i32 = add nsw". @text is valid UTF-8.
 * Returns: (nullable): the form, or NULL with @error set. */
const DsForm *ds_record_parse_head (const char *text, DsFlags *flags, GError **error);
GHashTable *ds_record_new_address_table (void);
/* Reads "t7" or "t7:1", and nothing else. */
gboolean ds_operand_parse (const char *text, DsOperand *operand);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DsRecord, g_free)
