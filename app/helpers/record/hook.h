/* The linker sends LLVM's calls of a function in symbols.txt to hook_NAME, which goes on to
 * real_NAME. A method is a function whose first parameter is its object. */
#pragma once

#include "record-symbols.h"

#define HOOK(Result, name, ...)                                                                    \
  Result real_##name (__VA_ARGS__) asm("__real_" SYMBOL_##name);                                   \
  Result hook_##name (__VA_ARGS__) asm("__wrap_" SYMBOL_##name);                                   \
  Result hook_##name (__VA_ARGS__)
