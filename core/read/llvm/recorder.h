/* Runs the helper dagscope-record. These functions block, and any thread may call them. They fail
 * with DS_ERROR_INPUT as "file:line: cause", DS_ERROR_UNAVAILABLE with what to install, or
 * G_IO_ERROR_CANCELLED. */
#pragma once

#include "core/read/llvm/recording.h"
#include "core/read/llvm/workshop.h"

#define DS_MAX_CODE_SIZE (256U << 20)

/* Returns: (transfer full): the path of the recorder that @options choose, or NULL with @error set.
 * @name is the input that needs it. */
char *ds_recorder_find (const DsOptions *options, const char *name, GError **error);

/* Compiles the source of @workshop, which is not open yet, and starts the recorder on it.
 * Returns: (transfer full): the recorder, or NULL with @error set. */
DsProcess *ds_recorder_start (DsWorkshop *workshop, DsRecordMode mode, GError **error);
/* Feeds @recording until the recorder ends, or is caught in a loop. That LLVM fails once it has
 * begun to compile is no error here: see ds_recording_get_failure(). */
gboolean ds_recorder_run (DsWorkshop *workshop, DsProcess *recorder, DsRecording *recording,
                          GError **error);

/* @diagnostics: (optional): gets the compilers' DsDiagnostic.
 * Returns: (transfer full): what `llc -O2` prints for the C, C++ or IR @code, or NULL with @error
 * set. */
GBytes *ds_llvm_assemble (const char *name, GBytes *code, const DsOptions *options,
                          GPtrArray *diagnostics, GCancellable *cancellable, GError **error);

/* Reads the file at @path, or for "-" standard input, for ds_llvm_assemble().
 * Returns: (transfer full): NULL with @error set, also if it is not C, C++ or IR. */
GBytes *ds_llvm_load_code (const char *path, const char *name, GError **error);

/* Its strings are interned. */
typedef struct
{
  const char *name; /* As a triple starts: "aarch64_be". */
  const char *description;
} DsLlvmTarget;

/* Returns: (transfer full): the DsLlvmTarget that the recorder's LLVM has, by name, or NULL with
 * @error set. */
GArray *ds_llvm_list_targets (const DsOptions *options, GCancellable *cancellable, GError **error);
