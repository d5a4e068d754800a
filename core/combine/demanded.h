/* Simplifies a value of which only some bits matter. */
#pragma once

#include "core/combine/plan.h"

/* SimplifyDemandedBits: looks for one rewrite at or below @value that leaves the @demanded bits as
 * they are. The caller vouches for the user that it came from; a value with several users keeps all
 * its bits. Returns: TRUE if @plan now holds that rewrite. */
gboolean ds_demanded_simplify (DsPlan *plan, DsValue value, DsWord demanded);
/* SimplifyMultipleUseDemandedBits. Returns: a simpler value with the same @demanded bits, which one
 * user may take instead, or DS_NO_VALUE. */
DsValue ds_demanded_bypass (DsPlan *plan, DsValue value, DsWord demanded);
