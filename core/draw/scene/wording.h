/* What a card says: its title, its operands and its details. */
#pragma once

#include "core/draw/scene/card.h"

/* Fills in the phrases and lines of @card, which has its inlets. @operands are its DsUse. */
void ds_card_write (DsCard *card, const DsDraft *draft, const DsNode *host,
                    const GPtrArray *operands);
