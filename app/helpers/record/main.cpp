/* dagscope-record [OPTION...] FILE
 *
 * Compiles IR as `llc -O2` does, and writes the stream of core/read/llvm/stream.h. It takes llc's
 * options for code generation, and its own, which start with -ds-. */
#include <llvm-c/Transforms/PassBuilder.h>
#include <llvm/Analysis/RuntimeLibcallInfo.h>
#include <llvm/Analysis/TargetLibraryInfo.h>
#include <llvm/CodeGen/CommandFlags.h>
#include <llvm/CodeGen/LinkAllAsmWriterComponents.h>
#include <llvm/CodeGen/LinkAllCodegenComponents.h>
#include <llvm/CodeGen/MachineModuleInfo.h>
#include <llvm/IR/DiagnosticInfo.h>
#include <llvm/IR/DiagnosticPrinter.h>
#include <llvm/IR/LegacyPassManager.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/Verifier.h>
#include <llvm/IRReader/IRReader.h>
#include <llvm/InitializePasses.h>
#include <llvm/MC/MCSubtargetInfo.h>
#include <llvm/MC/TargetRegistry.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/Support/SourceMgr.h>
#include <llvm/Support/TargetSelect.h>
#include <llvm/Target/TargetLoweringObjectFile.h>
#include <llvm/Target/TargetMachine.h>

#include "app/helpers/record/origin.h"
#include "app/helpers/record/output.h"
#include "app/helpers/record/settings.h"
#include "app/helpers/record/target.h"

using namespace llvm;
using namespace record;

/* Variables leave the stack and short branches become selects. Nothing here simplifies arithmetic
 * or merges accesses: that is left to the combiner. */
static constexpr char TIDY_PASSES[] =
    "always-inline,function(lower-expect,sroa,lower-constant-intrinsics,simplifycfg,dce)";

static codegen::RegisterCodeGenFlags code_generation_flags;
static cl::opt<std::string> path (cl::Positional, cl::desc ("<IR>"));
static cl::opt<std::string> chosen_triple ("mtriple", cl::desc ("Overrides the module's triple"));
static cl::opt<char> level ("O", cl::desc ("-O0 to -O3"), cl::Prefix, cl::init ('2'));
static cl::opt<bool> is_verbose ("asm-verbose", cl::desc ("Comments the assembly"),
                                 cl::init (true));

static cl::opt<Mode, true>
    mode ("ds-mode", cl::desc ("What to send"), cl::location (settings.mode),
          cl::values (clEnumValN (Mode::STEPS, "steps", "Every step, and the assembly"),
                      clEnumValN (Mode::FIRST_DAGS, "first-dags", "Each block's first DAG"),
                      clEnumValN (Mode::ASSEMBLY, "assembly", "The assembly")));
static cl::opt<std::string> name ("ds-name", cl::desc ("The file's name in messages"));
static cl::opt<std::string>
    architecture ("ds-architecture", cl::desc ("The triple, unless the module's is of its kind"));
static cl::opt<std::string> target_triple ("ds-triple",
                                           cl::desc ("The triple, unless -mtriple is given"));
static cl::opt<std::string> only ("ds-only", cl::desc ("Records just this FUNCTION[:BLOCK]"));
static cl::list<unsigned> skips ("ds-skip", cl::desc ("Leaves this visit out"));
static cl::opt<unsigned, true> limit ("ds-limit", cl::desc ("Leaves out the visits from this on"),
                                      cl::location (settings.limit));
static cl::opt<bool> tidies ("ds-tidy", cl::desc ("Tidies IR that clang did not optimize"));
static cl::opt<unsigned> seconds ("ds-seconds", cl::desc ("The limit for one step"), cl::init (60));
static cl::opt<bool> prints_module ("ds-print-module",
                                    cl::desc ("Sends the IR in place of the assembly"));
static cl::opt<bool> lists_targets ("ds-list-targets", cl::desc ("Prints LLVM's targets"));
static cl::opt<bool> prints_target ("ds-print-target",
                                    cl::desc ("Prints the target file for -mtriple"));

[[noreturn]] static void
refuse (const Twine &cause)
{
  errs () << name << ":1: error: " << cause << "\n";
  _Exit (EXIT_FAILURE);
}

static void
initialize_llvm ()
{
  InitializeAllTargets ();
  InitializeAllTargetMCs ();
  InitializeAllAsmPrinters ();
  InitializeAllAsmParsers ();
  for (auto initialize : { initializeCore, initializeCodeGen, initializeScalarOpts,
                           initializeVectorization, initializeTransformUtils })
    initialize (*PassRegistry::getPassRegistry ());
}

static void
list_targets ()
{
  std::map<StringRef, StringRef> descriptions;
  for (const Target &target : TargetRegistry::targets ())
    if (Triple::ArchType arch = Triple::getArchTypeForLLVMName (target.getName ()))
      descriptions.try_emplace (Triple::getArchTypeName (arch), target.getShortDescription ());
  for (auto [arch, description] : descriptions)
    outs () << arch << '\t' << description << '\n';
}

/* IR that names no triple is for the first built-in target of its byte order. */
static Triple
choose_triple (StringRef own, StringRef layout)
{
  if (!chosen_triple.empty () || !target_triple.empty ())
    return Triple (Triple::normalize (chosen_triple.empty () ? target_triple : chosen_triple));
  Triple wanted (Triple::normalize (architecture));
  bool fits = Triple (own).getArch () == wanted.getArch ()
              && (!wanted.getSubArch () || wanted.getSubArch () == Triple (own).getSubArch ());
  if (!architecture.empty () && (own.empty () || !fits))
    return wanted;
  if (!own.empty ())
    return Triple (own);
  return Triple (layout.starts_with ("E") ? "powerpc64-unknown-linux-gnu" : "x86_64-pc-linux-gnu");
}

static std::unique_ptr<TargetMachine>
make_machine (Triple triple)
{
  std::string error;
  const Target *target = TargetRegistry::lookupTarget (codegen::getMArch (), triple, error);
  std::optional<CodeGenOptLevel> effort = CodeGenOpt::parseLevel (level);
  if (!target)
    refuse ("this LLVM has no target for " + triple.str ());
  if (!effort)
    refuse ("llc's level must be one of -O0 to -O3");
  TargetOptions options = codegen::InitTargetOptionsFromCodeGenFlags (triple);
  options.MCOptions.AsmVerbose = is_verbose;
  options.MCOptions.PreserveAsmComments = true;
  options.MCOptions.MCUseDwarfDirectory = MCTargetOptions::DefaultDwarfDirectory;
  std::unique_ptr<TargetMachine> machine (target->createTargetMachine (
      triple, codegen::getCPUStr (), codegen::getFeaturesStr (), options,
      codegen::getExplicitRelocModel (), codegen::getExplicitCodeModel (), *effort));
  if (!machine)
    refuse ("this LLVM cannot compile for " + triple.str ());
  return machine;
}

/* llc lets a function's own processor stand, even where it is of another architecture. */
static void
set_processor (Module &module, const Triple &triple)
{
  Triple own = module.getTargetTriple ();
  bool is_foreign =
      !own.empty () && own.getArch () != triple.getArch ()
      && own.get64BitArchVariant ().getArch () != triple.get64BitArchVariant ().getArch ();
  for (Function &function : module)
    {
      if (is_foreign)
        function.removeFnAttr ("target-features");
      if (is_foreign || !codegen::getCPUStr ().empty ())
        {
          function.removeFnAttr ("target-cpu");
          function.removeFnAttr ("tune-cpu");
        }
    }
  /* As in llc, a module that names no triple stays so, and can count on no library. */
  if (!chosen_triple.empty () || !target_triple.empty () || !architecture.empty ())
    module.setTargetTriple (triple);
  codegen::setFunctionAttributes (codegen::getCPUStr (), codegen::getFeaturesStr (), module);
}

static std::unique_ptr<Module>
read_module (LLVMContext &context, std::unique_ptr<TargetMachine> &machine)
{
  auto file = MemoryBuffer::getFile (path);
  if (!file)
    refuse (file.getError ().message ());
  auto get_layout = [&] (StringRef triple, StringRef layout) -> std::optional<std::string> {
    machine = make_machine (choose_triple (triple, layout));
    return machine->createDataLayout ().getStringRepresentation ();
  };
  SMDiagnostic error;
  std::unique_ptr<Module> module = parseIR (MemoryBufferRef ((*file)->getBuffer (), name), error,
                                            context, ParserCallbacks (get_layout));
  if (!module)
    {
      errs () << name << ':' << std::max (error.getLineNo (), 1) << ':' << error.getColumnNo () + 1
              << ": error: " << error.getMessage () << '\n';
      _Exit (EXIT_FAILURE);
    }
  std::string faults;
  raw_string_ostream out (faults);
  if (verifyModule (*module, &out))
    {
      std::replace (faults.begin (), faults.end (), '\n', ' ');
      refuse ("the IR is not valid: " + StringRef (faults).take_front (300).trim ());
    }

  if (!codegen::getExplicitCodeModel () && module->getCodeModel ())
    machine->setCodeModel (*module->getCodeModel ());
  if (std::optional<uint64_t> threshold = codegen::getExplicitLargeDataThreshold ())
    machine->setLargeDataThreshold (*threshold);
  set_processor (*module, machine->getTargetTriple ());
  return module;
}

static void
tidy (Module &module)
{
  if (LLVMErrorRef failure =
          LLVMRunPasses (wrap (&module), TIDY_PASSES, nullptr, LLVMCreatePassBuilderOptions ()))
    refuse (LLVMGetErrorMessage (failure));
}

static bool
is_named (const std::string &function)
{
  StringRef rest = only;
  return rest.consume_front (function) && (rest.empty () || rest.starts_with (":"));
}

/* Returns: how many functions have code. */
static uint32_t
choose_functions (const Module &module)
{
  uint32_t count = 0;
  for (const Function &function : module)
    {
      if (function.isDeclarationForLinker ())
        continue;
      count++;
      if (only.empty () || !is_named (get_plain_name (function.getName ().str ())))
        continue;
      if (!settings.wanted)
        settings.wanted.emplace ();
      settings.wanted->insert (function.getName ());
    }
  return count;
}

/* LLVM goes on after an error such as bad inline assembly, and llc fails only in the end. */
static void
on_diagnostic (const DiagnosticInfo *info, void *first_error)
{
  if (info->getSeverity () != DS_Error && info->getSeverity () != DS_Warning)
    return;
  std::string text;
  raw_string_ostream out (text);
  DiagnosticPrinterRawOStream printer (out);
  info->print (printer);
  StringRef line = StringRef (text).split ('\n').first;
  if (info->getSeverity () == DS_Warning)
    errs () << name << ":1: warning: " << line << '\n';
  else if (auto &error = *static_cast<std::string *> (first_error); error.empty ())
    error = "LLVM ERROR: " + line.str ();
}

[[noreturn]] static void
compile (Module &module, TargetMachine &machine)
{
  const TargetOptions &options = machine.Options;
  const Triple &triple = module.getTargetTriple ();
  std::string error;
  module.getContext ().setDiagnosticHandlerCallBack (on_diagnostic, &error);
  legacy::PassManager passes;
  passes.add (new TargetLibraryInfoWrapperPass (TargetLibraryInfoImpl (triple, options.VecLib)));
  passes.add (new RuntimeLibraryInfoWrapper (triple, options.ExceptionModel, options.FloatABIType,
                                             options.EABIVersion, options.MCOptions.ABIName,
                                             options.VecLib));
  auto *code = new MachineModuleInfoWrapperPass (&machine);
  raw_svector_ostream out (assembly);
  CodeGenFileType type =
      settings.mode == Mode::FIRST_DAGS ? CodeGenFileType::Null : CodeGenFileType::AssemblyFile;
  if (machine.addPassesToEmitFile (passes, out, nullptr, type, true, code))
    refuse ("this LLVM cannot write assembly for " + machine.getTargetTriple ().str ());
  machine.getObjFileLowering ()->Initialize (code->getMMI ().getContext (), machine);
  passes.run (module);
  if (!error.empty ())
    fail (DS_FAILURE_ERROR, error);
  finish ();
}

int
main (int argc, char **argv)
{
  initialize_llvm ();
  cl::ParseCommandLineOptions (argc, argv,
                               "dagscope runs this. Try 'dagscope steps FILE.ll --engine llvm'.\n");
  if (lists_targets)
    {
      list_targets ();
      return EXIT_SUCCESS;
    }
  if (prints_target)
    {
      std::unique_ptr<TargetMachine> machine =
          make_machine (Triple (Triple::normalize (chosen_triple)));
      if (!codegen::getCPUStr ().empty ()
          && !machine->getMCSubtargetInfo ()->isCPUStringValid (codegen::getCPUStr ()))
        refuse ("this LLVM knows no processor '" + codegen::getCPUStr () + "' for it");
      print_target (*machine, codegen::getFeaturesStr ());
      return EXIT_SUCCESS;
    }
  if (path.empty ())
    {
      errs () << "dagscope runs this program itself. Try 'dagscope steps FILE.ll --engine llvm'.\n";
      return EXIT_FAILURE;
    }

  open_output ();
  send_words (DS_MESSAGE_HELLO, DS_STREAM_VERSION);
  flush_output ();
  watch_for_failures (seconds);
  start_counting ();
  settings.skips.insert (skips.begin (), skips.end ());
  LLVMContext context;
  std::unique_ptr<TargetMachine> machine;
  std::unique_ptr<Module> module = read_module (context, machine);
  if (tidies)
    tidy (*module);
  send_words (DS_MESSAGE_MODULE, choose_functions (*module));
  if (prints_module)
    {
      raw_svector_ostream out (assembly);
      module->print (out, nullptr);
      finish ();
    }
  compile (*module, *machine);
}
