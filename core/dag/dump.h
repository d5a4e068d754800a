/* A whole DAG to and from LLVM's dump syntax. */
#pragma once

#include "core/dag/dag.h"

/* Appends "SelectionDAG has N nodes:" and one indented line per node, with the root last. */
void ds_dump_append (GString *out, const DsDag *dag);
/* Returns: (transfer full): the same as a string. */
char *ds_dump_to_string (const DsDag *dag);
/* The count in that heading, which includes the leaves. */
guint ds_dump_count_nodes (const DsDag *dag);

/* Gathers the lines of one dump, in any order, and makes a verified DAG of them. Its errors and
 * warnings read "name:line: cause". */
typedef struct _DsDumpReader DsDumpReader;

DsDumpReader *ds_dump_reader_new (const char *name);
void ds_dump_reader_free (DsDumpReader *self);
/* Reads one node's line. A node may be repeated, if it is the same each time. */
gboolean ds_dump_reader_add_line (DsDumpReader *self, const char *text, gsize length, guint64 line,
                                  GError **error);
/* Takes over @record. */
gboolean ds_dump_reader_add_record (DsDumpReader *self, DsRecord *record, guint64 line,
                                    GError **error);
/* Says that LLVM printed the dump. A node with the wrong types is then opaque, and no error. */
void ds_dump_reader_trust (DsDumpReader *self);
/* The root is the last node, or the first if that heads a tree, as in a "Cannot select" error. An
 * id that is never defined becomes a placeholder, and a node with the wrong number of operands
 * opaque, each with a newly allocated sentence in @warnings; if that is NULL they are errors.
 * Returns: (transfer full): the DAG, or NULL with @error set. */
DsDag *ds_dump_reader_finish (DsDumpReader *self, GPtrArray *warnings, GError **error);

/* Reads one clean dump. Lines that are not nodes are passed over.
 * Returns: (transfer full): the DAG, or NULL with @error set. */
DsDag *ds_dump_parse (const char *name, const char *text, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DsDumpReader, ds_dump_reader_free)
