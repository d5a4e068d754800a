/* The combiner: its visits, its counter and its worklist.
 *
 * The debug counter is asked before each visit, but is not told which node is visited, and by then
 * that node has left the worklist. There is one moment just before: the combiner deletes the dead
 * among the nodes that it was last told of. So it is told of a dead node of ours, the signal, and
 * when it comes to delete that, the next node is on top of the worklist. */
#include "app/helpers/record/recorder.h"

#include <llvm/Support/DebugCounter.h>

using namespace llvm;

namespace record
{
/* A run is endless if it has this many visits for each node: in a row with no change, or, where
 * changes are not recorded, in all. */
static constexpr uint64_t MAX_IDLE_VISITS = 50;
static constexpr uint64_t MAX_VISITS = 2000;
static constexpr uint64_t SPARE_NODES = 500;
/* How far into the combiner's object its worklist may be, in words. */
static constexpr size_t MAX_WORKLIST_OFFSET = 64;

namespace
{
struct Signal : SDNode
{
  Signal () : SDNode (ISD::UNDEF, 0, DebugLoc (), getSDVTList (MVT::Other)) {}
};

struct Run
{
  SelectionDAG::DAGUpdateListener *outer_listener = nullptr;
  SelectionDAG::DAGUpdateListener *inserter = nullptr;
  const SmallVectorImpl<SDNode *> *worklist = nullptr;
  SDNode *next = nullptr;
  size_t next_place = 0;
  size_t n_kept = 0; /* The entries that have stayed since the worklist was last sent. */
  bool has_begun = false;
  uint64_t n_nodes = 0;
  uint64_t n_idle = 0;
} run;

const DebugCounter::CounterInfo *combine_counter;
uint32_t n_counted;
std::vector<uint32_t> visits;
}

static SDNode *
get_signal ()
{
  static Signal *signal = new Signal;
  return signal;
}

static SelectionDAG::DAGUpdateListener *
get_last_listener (SelectionDAG &dag)
{
  return SelectionDAG::DAGUpdateListener (dag).Next;
}

/* The combiner's class is private. Its first listener holds a reference to it, and its worklist is
 * the small vector there whose own storage starts with the entry node. */
static void
find_worklist ()
{
  SelectionDAG &dag = *state.isel->CurDAG;
  run.inserter = get_last_listener (dag);
  while (run.inserter->Next != run.outer_listener)
    run.inserter = run.inserter->Next;
  void **combiner = *reinterpret_cast<void ***> (run.inserter + 1);
  void **storage =
      std::find (combiner, combiner + MAX_WORKLIST_OFFSET, dag.getEntryNode ().getNode ());
  if (storage == combiner + MAX_WORKLIST_OFFSET)
    fail (DS_FAILURE_ERROR, "dagscope cannot find the worklist of this LLVM's combiner");
  run.worklist = reinterpret_cast<SmallVectorImpl<SDNode *> *> (storage) - 1;
  find_root_handle ();
}

static void
ask_for_signal ()
{
  if (!run.worklist)
    find_worklist ();
  run.inserter->NodeInserted (get_signal ());
}

bool
combiner_deletes (SDNode *real)
{
  if (real != get_signal ())
    {
      ask_for_signal ();
      return false;
    }
  size_t size = run.worklist->size ();
  while (size > 0 && !(*run.worklist)[size - 1])
    size--;
  run.next = size > 0 ? (*run.worklist)[size - 1] : nullptr;
  run.next_place = size > 0 ? size - 1 : 0;
  run.n_kept = std::min (run.n_kept, run.next_place);
  return true;
}

static void
send_worklist ()
{
  SmallVector<uint32_t, 64> words;
  for (size_t i = run.n_kept; i < run.next_place; i++)
    words.push_back (get_sent_id (state.mirror.find ((*run.worklist)[i])));
  words.push_back (get_sent_id (state.mirror.find (run.next)));
  send_words (DS_MESSAGE_WORKLIST, words);
  run.n_kept = run.next_place;
}

void
send_visits ()
{
  if (!visits.empty ())
    send_words (DS_MESSAGE_VISITS, visits);
  visits.clear ();
}

/* Returns: the node that the combiner turns to. */
static Node *
turn_to_next ()
{
  ask_for_signal ();
  if (finish_step () || !run.has_begun)
    {
      send_worklist ();
      run.n_idle = 0;
      run.n_nodes = state.mirror.get_n_shown ();
    }
  run.has_begun = true;
  return state.mirror.find (run.next);
}

static bool
is_endless ()
{
  return ++run.n_idle > (state.stage ? MAX_IDLE_VISITS : MAX_VISITS) * (run.n_nodes + SPARE_NODES);
}

HOOK (bool, count, DebugCounter::CounterInfo &counter)
{
  bool executes = real_count (counter);
  if (&counter != combine_counter || !state.isel)
    return executes;
  uint32_t count = n_counted++;
  note_progress ();
  if (state.stage)
    {
      Node *node = turn_to_next ();
      visits.push_back (get_sent_id (node));
      begin_step (node, "combine", count);
    }
  if (is_endless ())
    {
      /* The later blocks' first DAGs are still worth having. */
      if (settings.mode == Mode::FIRST_DAGS)
        return false;
      fail (DS_FAILURE_HANG,
            state.stage ? "LLVM's combiner visits the same nodes for ever, and changes nothing"
                        : "LLVM's combiner does not end");
    }
  return executes && count < settings.limit && settings.skips.count (count) == 0;
}

/* The last run legalizes each node before it visits it. */
HOOK (bool, legalize_node, SelectionDAG *dag, SDNode *real, void *updated)
{
  if (state.stage == DS_STAGE_LAST_COMBINE)
    begin_step (turn_to_next (), "legalize");
  return real_legalize_node (dag, real, updated);
}

HOOK (void, combine, SelectionDAG *dag, CombineLevel level, void *aliases, CodeGenOptLevel effort)
{
  static constexpr DsStreamStage stages[] = { DS_STAGE_FIRST_COMBINE, DS_STAGE_COMBINE_AFTER_TYPES,
                                              DS_STAGE_COMBINE_AFTER_VECTORS,
                                              DS_STAGE_LAST_COMBINE };
  RecordedPass pass (stages[level]);
  run = {};
  run.outer_listener = get_last_listener (*dag);
  run.n_nodes = dag->allnodes_size ();
  run.next = &*std::prev (dag->allnodes_end ());
  run.next_place = run.n_nodes - 1;
  real_combine (dag, level, aliases, effort);
}

void
start_counting ()
{
  DebugCounter &counters = DebugCounter::instance ();
  DebugCounter::CounterInfo *counter = counters.getCounterInfo ("dagcombine");
  if (!counter)
    fail (DS_FAILURE_ERROR, "this LLVM has no debug counter named dagcombine");
  if (!DebugCounter::isCounterSet (*counter))
    counters.push_back ("dagcombine=0-" + std::to_string (INT64_MAX));
  combine_counter = counter;
}
}
