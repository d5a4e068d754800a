/* The two panels of the page on which two runs part. */
#pragma once

#include "core/draw/formats/sheet.h"
#include "core/draw/stage.h"
#include "core/trace/compare.h"

/* Sets @shot to the step that @side takes from the last shared state, or else to that state.
 * Returns: (transfer none): the pass that it is in. */
DsTrace *ds_parting_find_shot (const DsAlignment *alignment, guint side, DsBeat beat, DsShot *shot);
/* @first is the stage of the first side's pass.
 * Returns: (transfer full) (nullable): its order in the shared state, for the second side's ids. */
DsOrder *ds_parting_carry_order (const DsAlignment *alignment, DsStage *first,
                                 GCancellable *cancellable);
/* Returns: (transfer full): if they start from different DAGs, the guint32 ids at which that of
 * @side begins to differ. Else none. */
GArray *ds_parting_list_deviations (const DsAlignment *alignment, guint side);
/* Gives @sheet, which has both panels, its heading and text. */
void ds_parting_describe (const DsAlignment *alignment, DsSheet *sheet);
