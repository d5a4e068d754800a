/* Writes the stream of core/read/llvm/stream.h. */
#pragma once

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/StringRef.h>

#include "core/read/llvm/stream.h"

namespace record
{
/* Takes standard output for the stream. What LLVM prints there goes to standard error. */
void open_output ();
void flush_output ();

/* Sends a message. Its body is @head, then @words, then @bytes. */
void send_parts (DsMessageKind kind, llvm::StringRef head, llvm::ArrayRef<uint32_t> words,
                 llvm::StringRef bytes);

inline void
send_words (DsMessageKind kind, llvm::ArrayRef<uint32_t> words)
{
  send_parts (kind, {}, words, {});
}

template <typename Head>
void
send (DsMessageKind kind, const Head &head, llvm::ArrayRef<uint32_t> words = {},
      llvm::StringRef bytes = {})
{
  send_parts (kind, { reinterpret_cast<const char *> (&head), sizeof head }, words, bytes);
}

/* The number of a text or a form, which is sent if it is new. */
uint32_t number_text (llvm::StringRef text);
uint32_t number_form (llvm::StringRef text);
}
