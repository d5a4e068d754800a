/* Structural sameness. Two nodes have the same shape, a key of 64 bits, if they are alike and their
 * operands have the same shapes. Ids, source locations and LLVM's own addresses play no part. */
#pragma once

#include "core/dag/dag.h"

typedef enum
{
  /* As they print, but for the numbers of metadata and the IR's names of pointers. */
  DS_LIKENESS_EXACT,
  /* Also whatever their flags, alignments and order of commutative operands or joined chains. */
  DS_LIKENESS_LOOSE,
} DsLikeness;

/* A node's shape, by its parts: start with its form, and add each operand in turn. */
guint64 ds_shape_start (DsLikeness likeness, const DsForm *form, DsFlags flags);
guint64 ds_shape_add (DsLikeness likeness, const DsForm *form, guint64 shape, guint index,
                      guint64 operand, guint result);

/* The shape of all that the root reaches. */
guint64 ds_dag_get_shape (const DsDag *dag, DsLikeness likeness);

/* Where two DAGs begin to differ: the nodes of @dag whose exact shape @other lacks, although it has
 * the shapes of their operands. Returns: (transfer container): operands first. */
GPtrArray *ds_dag_list_deviations (const DsDag *dag, const DsDag *other);

/* The shapes of one DAG's nodes, kept while it changes. */
typedef struct _DsShapes DsShapes;

/* @dag must outlive them. */
DsShapes *ds_shapes_new (const DsDag *dag, DsLikeness likeness);
void ds_shapes_free (DsShapes *self);
/* Tells virtual registers apart by their order among those of @first, and not by their numbers.
 * Call it before any shape is asked for. */
void ds_shapes_rank_registers (DsShapes *self, const DsDag *first);
/* Call it once the DAG has been changed by @delta. */
void ds_shapes_update (DsShapes *self, const DsDelta *delta);
guint64 ds_shapes_get (DsShapes *self, const DsNode *node);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DsShapes, ds_shapes_free)
