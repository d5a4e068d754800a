/* What the parts of the recorder share. LLVM calls the hooks on one thread, and passes them nothing
 * of ours, so the state is global. */
#pragma once

#include <llvm/CodeGen/SelectionDAGISel.h>
#include <llvm/IR/ModuleSlotTracker.h>

#include "app/helpers/record/hook.h"
#include "app/helpers/record/mirror.h"
#include "app/helpers/record/settings.h"

namespace record
{
struct State
{
  llvm::SelectionDAGISel *isel = nullptr; /* While a function is selected. */
  bool is_wanted = false;                 /* Its DAGs are sent. */
  uint32_t n_functions = 0;
  uint32_t n_blocks = 0;
  std::optional<DsStreamStage> stage; /* While a pass's steps are recorded. */
  const llvm::HandleSDNode *root_handle = nullptr;
  Mirror mirror;
};
extern State state;

/* steps.cpp */

/* Records a pass while it lives. */
class RecordedPass
{
public:
  explicit RecordedPass (DsStreamStage stage);
  ~RecordedPass ();
};
void begin_pass (DsStreamStage stage, const void *stack_base);
void end_pass ();

/* The step takes in all that changes until it is finished. */
void begin_step (Node *node, const char *action, uint32_t counter = DS_STREAM_NO_COUNTER);
/* Says that in this step @to takes the place of @from, and was made where @maker was. */
void note_replacement (Node *from, Node *to, const Node *maker);
bool has_replaced (const Node *node);
/* Returns: whether a step was begun and changed the DAG, and so was sent. */
bool finish_step ();
/* Sends a step of the changes that the mirror already has. */
bool send_step (DsStepMessage step, Node *node, Node *replacement);
/* Follows the root through the handle in which a pass has put it. */
void find_root_handle ();

/* changes.cpp passes these on, each in its own stage. */

void note_new_node (Node *node);
void note_change ();
/* Returns: whether the deletion is only a signal of our own. */
bool combiner_deletes (llvm::SDNode *real);
void types_replace (llvm::SDValue from, llvm::SDValue to);
void vectors_update (llvm::SDNode *real, llvm::ArrayRef<llvm::SDValue> operands);
void vectors_make_node ();
void vectors_finish ();
void operations_update (llvm::SDNode *real);
void operations_finish (llvm::SDNode *real);

/* Listens to a DAG while it lives. */
std::unique_ptr<llvm::SelectionDAG::DAGUpdateListener> listen (llvm::SelectionDAG &dag);

/* combine.cpp */

void send_visits ();

/* forms.cpp */

llvm::ModuleSlotTracker &get_slots ();
/* Differs if the node's form may differ. */
uint64_t get_signature (const llvm::SDNode *real);
uint32_t describe_node (const llvm::SDNode *real, const llvm::SelectionDAG &dag);
uint32_t describe_location (const llvm::SDNode *real);

template <typename Printer>
std::string
print_to_string (Printer print)
{
  std::string text;
  llvm::raw_string_ostream out (text);
  print (out);
  return text;
}

/* facts.cpp */

void send_function (const llvm::MachineFunction &function, llvm::StringRef ir);
void note_leaf (const llvm::SDNode *real, uint32_t form);
void note_range (const llvm::LoadSDNode *load);
void finish_facts ();

/* code.cpp */

std::string begin_function_code (const llvm::Function &function);
void note_instruction_order (const llvm::SDNode *real);
uint32_t find_instruction (const llvm::SDNode *real);
void begin_block_code (DsBlockMessage &message);
void finish_block_code ();
}
