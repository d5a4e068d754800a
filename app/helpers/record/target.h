/* Writes a target file (docs/targets.md) by asking LLVM's TargetLowering. */
#pragma once

#include <llvm/CodeGen/SelectionDAG.h>
#include <llvm/CodeGen/TargetLowering.h>
#include <llvm/Target/TargetMachine.h>

namespace record
{
/* @features are those that were asked for; a machine may add more. */
void print_target (llvm::TargetMachine &machine, llvm::StringRef features);

/* The rest is for target.cpp and target-preferences.cpp. */
using Types = std::vector<llvm::MVT>;

/* The scalars and the fixed vectors that ordinary code has. */
Types list_usual_types ();
/* Prints "key: i8 i16" with those of @types that pass, or nothing if none does. */
void print_types (const llvm::Twine &key, llvm::ArrayRef<llvm::MVT> types,
                  llvm::function_ref<bool (llvm::MVT)> passes);
void print_preferences (llvm::SelectionDAG &dag);
}
