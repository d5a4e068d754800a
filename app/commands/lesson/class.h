/* Marks the answers that a class has handed in for one lesson. */
#pragma once

#include "core/lesson/lesson.h"

typedef enum
{
  DS_MARKS_TABLE,
  DS_MARKS_JSON,
  DS_MARKS_CSV,
} DsMarksFormat;

/* @paths are files of answers, or folders that hold them. It prints. Returns: the exit status. */
int ds_grade_class (DsLesson *lesson, char **paths, DsMarksFormat format);
