/* Which of LLVM's functions are running. */
#pragma once

#include <cstdint>
#include <string>

namespace record
{
/* Return addresses, kept until forget_stacks(). */
struct Stack
{
  uint32_t start = 0;
  uint32_t length = 0;
};

/* Later captures end at the function that has this local variable. */
void set_stack_base (const void *variable);
/* Cheap enough to call for every node that LLVM makes. */
Stack capture_stack ();
/* For a signal's handler: it trusts nothing that was learnt about frames. */
Stack capture_stack_slowly ();
void forget_stacks ();
/* The number of the origin that names its functions, which is sent if it is new. */
uint32_t number_origin (Stack stack);

/* "ns::f" for a symbol of C++ or Rust. Any other comes back as it is. */
std::string get_plain_name (const std::string &symbol);
}
