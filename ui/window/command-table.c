#include "ui/window/commands.h"

static const DsMenuItem file[] = {
  { "Open…", "win.open", "<Ctrl>o" },
  { "Paste a DAG or Log", "win.paste", "<Ctrl>v" },
  { "Reload", "dag.reload", "F5" },
  { "Stop", "dag.cancel", "<Ctrl>period" },
  { "Examples and Lessons", "dag.home", "<Alt>Home" },
  { 0 },
  { "Edit the File", "win.edit", "e" },
  { "Edit a Copy of This DAG", "dag.edit-copy", "<Shift>e" },
  { "Save", "win.save", "<Ctrl>s" },
  { "Save As…", "win.save-as", "<Ctrl><Shift>s" },
  { "Save My Answers…", "win.save-answers", "<Ctrl><Alt>s" },
  { 0 },
  { "Export a Picture…", "win.export", "<Ctrl>e" },
  { "Export Options", "win.export-options", "<Ctrl><Shift>e" },
  { "Save the Trace…", "win.save-trace", "<Ctrl>j" },
  { "Copy the DAG as Text", "dag.copy-text", "<Ctrl>c" },
  { "Copy the Picture", "dag.copy-picture", "<Ctrl><Shift>c" },
};

static const DsMenuItem go[] = {
  { "Next Step", "dag.step-forward", "Right" },
  { "Previous Step", "dag.step-back", "Left" },
  { "First DAG", "dag.first", "Home" },
  { "Last Step", "dag.last", "End" },
  { "Play or Pause", "dag.play", "space" },
  { "Before or After the Step", "dag.flip-beat", "b" },
  { "Step Through Every Visit", "dag.all-visits", "v" },
  { "Unfold the Loop", "dag.unfold-loop", "u" },
  { 0 },
  { "End of the Pass", "dag.next-pass", "period" },
  { "Start of the Pass", "dag.previous-pass", "comma" },
  { "Next Block", "dag.next-block", "bracketright <Ctrl>Page_Down" },
  { "Previous Block", "dag.previous-block", "bracketleft <Ctrl>Page_Up" },
  { "Next Page of the Lesson", "dag.next-page", "<Alt>Right" },
  { "Previous Page of the Lesson", "dag.previous-page", "<Alt>Left" },
};

static const DsMenuItem debug[] = {
  { "Continue", "dag.continue", "F8" },
  { "Continue Backwards", "dag.continue-back", "<Shift>F8" },
  { "Breakpoints…", "win.breakpoints", "<Ctrl>b" },
  { "Break on This Node", "dag.break-on-node", "F9" },
  { "Break on This Opcode", "dag.break-on-opcode", "<Shift>F9" },
  { "Break on This Rule", "dag.break-on-rule", "<Ctrl>F9" },
  { 0 },
  { "Find Nodes…", "win.search", "<Ctrl>f" },
  { "Pin This Node", "dag.pin", "p" },
  { "Compare with This Step", "dag.compare-steps", "d" },
  { 0 },
  { "Check Steps", "dag.check-steps", "k" },
  { "Find a Wrong Step", "dag.find-wrong", "w" },
};

static const DsMenuItem experiment[] = {
  { "Engine and Target", "win.engine", "<Ctrl>t" },
  { "Switch Between dagscope and LLVM", "dag.switch-engine", "<Ctrl><Shift>l" },
  { "Switch Off This Step's Combine", "dag.disable-step", "x" },
  { "Combine This with dagscope", "dag.fork", "<Ctrl>k" },
  { "Undo", "dag.undo", "<Ctrl>z" },
  { 0 },
  { "Compare With…", "win.compare", "<Ctrl><Shift>o" },
  { "Compare With LLVM", "dag.compare-engines", "<Ctrl>l" },
  { "Skip This Step", "dag.skip-step", "<Shift>x" },
  { "Go to the Parting", "dag.show-parting", "<Shift>d" },
  { "Next Block That Differs", "dag.next-difference", "n" },
  { "Stop Comparing", "dag.stop-comparing", "<Shift>Escape" },
};

static const DsMenuItem picture[] = {
  { "Zoom In", "win.zoom-in", "plus equal <Ctrl>plus <Ctrl>equal" },
  { "Zoom Out", "win.zoom-out", "minus <Ctrl>minus" },
  { "Legible Size", "win.zoom-reset", "0 <Ctrl>0" },
  { "Fit", "win.fit", "f" },
  { "Focus the Picture", "win.focus-picture", "F6" },
  { 0 },
  { "Dim All but Chains", "dag.chains-only", "c" },
  { "Node for Node", "dag.whole", "a" },
  { "Left to Right", "dag.left-to-right", "h" },
  { "Legend", "win.show-legend", "l" },
  { "Map of the Blocks", "dag.show-flow", "g" },
  { "Follow to Another Block", "dag.follow-value", "j" },
  { "Minimap", "win.show-minimap", "m" },
  { 0 },
  { "Dark Style", "win.dark", "<Ctrl>d" },
  { "Full Screen", "win.fullscreen", "F11" },
};

static const DsMenuItem panes[] = {
  { "Sidebar", "dag.show-side", "s" },
  { "Blocks", "dag.side-page::blocks", "r" },
  { "Combines", "dag.side-page::combines", "<Shift>c" },
  { 0 },
  { "Text", "dag.show-text", "t" },
  { "Source", "dag.show-source", "<Shift>s" },
  { "Log", "dag.show-log", "<Shift>l" },
  { "IR", "dag.show-ir", "<Shift>i" },
  { "Assembly", "dag.show-assembly", "<Shift>a" },
  { 0 },
  { "Steps and Details", "dag.show-details", "i" },
  { "About the Step", "dag.detail-page::step", "1" },
  { "About the Node, and Why Not", "dag.detail-page::node", "2" },
  { "Worklist", "dag.detail-page::worklist", "3" },
  { "Values", "dag.detail-page::values", "4" },
};

static const DsMenuItem general[] = {
  { "Keyboard Shortcuts", "win.shortcuts", "<Ctrl>question question" },
  { "About dagscope", "win.about", "<Shift>F1" },
  { "Quit", "dag.close", "<Ctrl>q <Ctrl>w" },
};

const DsMenu *
ds_get_menus (guint *n_menus)
{
  static const DsMenu menus[] = {
    { "File", file, G_N_ELEMENTS (file) },
    { "Go", go, G_N_ELEMENTS (go) },
    { "Debug", debug, G_N_ELEMENTS (debug) },
    { "Experiment", experiment, G_N_ELEMENTS (experiment) },
    { "Picture", picture, G_N_ELEMENTS (picture) },
    { "Panes", panes, G_N_ELEMENTS (panes) },
    { "General", general, G_N_ELEMENTS (general) },
  };
  *n_menus = G_N_ELEMENTS (menus);
  return menus;
}
