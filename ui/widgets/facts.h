/* Widgets for the view-model's facts. */
#pragma once

#include <gtk/gtk.h>

#include "ui/model/fact.h"

/* Puts a row for each DsFact in place of what @list holds. */
void ds_list_box_show_facts (GtkListBox *list, const GPtrArray *facts);
/* Returns: a bar with @fact, its button, and one to dismiss it. */
GtkWidget *ds_notice_new (const DsFact *fact);
