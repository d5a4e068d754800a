/* Starts the search of core/combine/demanded from a visited node. */
#include "core/combine/combine.h"

#include "core/combine/demanded.h"

static gboolean
simplify_demanded_bits (DsPlan *plan, const DsNode *node)
{
  return ds_demanded_simplify (plan, ds_node_value (node, 0), ~(DsWord) 0);
}

static const DsCombine combines[] = {
  { "simplify-demanded-bits", "Work on bits that are known, or that no user needs, is dropped.",
    "SimplifyDemandedBits GetDemandedBits",
    "add mul and or xor shl srl sra rotl rotr fshl fshr smin smax umin umax mulhu "
    "sign_extend_inreg truncate",
    simplify_demanded_bits, DS_ORDER_DEMANDED },
};

DS_DEFINE_FAMILY (demanded, "general/demanded", "Demanded bits");
