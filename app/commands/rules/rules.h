/* The parts of dagscope rules. */
#pragma once

#include "core/combine/catalogue.h"

void ds_rules_print_text (const DsCatalogue *catalogue);
void ds_rules_print_json (const DsCatalogue *catalogue);
/* This is docs/catalogue.md. */
void ds_rules_print_markdown (const DsCatalogue *catalogue);

/* Checks each file of @paths, and each .rules file in its folders, alone on top of @catalogue. With
 * no paths, it checks the user's rules in @catalogue, or if there are none, all of it.
 * Returns: the exit status. */
int ds_rules_check (DsCatalogue *catalogue, const char *const *paths, gboolean json);
