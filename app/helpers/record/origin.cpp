#include "app/helpers/record/origin.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/StringMap.h>
#include <llvm/DebugInfo/Symbolize/Symbolize.h>
#include <llvm/Demangle/Demangle.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/Path.h>
#include <link.h>
#include <sys/auxv.h>
#include <unwind.h>

#include "app/helpers/record/output.h"
#include "record-symbols.h"

using namespace llvm;

namespace record
{
static constexpr unsigned MAX_FRAMES = 48;
static constexpr char OWN_PATH[] = "/proc/self/exe";

/* The unwinder takes a microsecond for each frame. But nearly every function's frame has a fixed
 * size, so one answer of the unwinder serves for all later calls from the same place. */
struct Frame
{
  uint32_t size;        /* 0 if it varies. */
  uint32_t return_slot; /* Where in it the return address is. */
};

struct Call
{
  uintptr_t address;
  uintptr_t stack;
};

static DenseMap<uintptr_t, Frame> frames;
static std::vector<uintptr_t> addresses;
static uintptr_t base = UINTPTR_MAX;

void
set_stack_base (const void *variable)
{
  base = variable ? reinterpret_cast<uintptr_t> (variable) : UINTPTR_MAX;
}

void
forget_stacks ()
{
  addresses.clear ();
}

static uintptr_t
read_word (uintptr_t address)
{
  return *reinterpret_cast<const uintptr_t *> (address);
}

static SmallVector<Call, MAX_FRAMES>
unwind ()
{
  SmallVector<Call, MAX_FRAMES> calls;
  _Unwind_Backtrace (
      [] (_Unwind_Context *context, void *data) {
        auto &found = *static_cast<SmallVector<Call, MAX_FRAMES> *> (data);
        found.push_back ({ _Unwind_GetIP (context), _Unwind_GetCFA (context) });
        return found.size () < MAX_FRAMES + 4 && found.back ().stack <= base ? _URC_NO_REASON
                                                                             : _URC_END_OF_STACK;
      },
      &calls);
  return calls;
}

static void
learn_frame (Call call, Call caller)
{
  Frame frame = { static_cast<uint32_t> (caller.stack - call.stack), 0 };
  uintptr_t slot = caller.stack - sizeof (uintptr_t);
  while (slot >= call.stack && read_word (slot) != caller.address)
    slot -= sizeof (uintptr_t);
  frame.return_slot = slot - call.stack;
  Frame &known = frames.try_emplace (call.address, frame).first->second;
  if (slot < call.stack || known.size != frame.size || known.return_slot != frame.return_slot)
    known.size = 0;
}

static Stack
keep (ArrayRef<Call> calls)
{
  Stack stack = { static_cast<uint32_t> (addresses.size ()) };
  for (Call call : calls)
    if (call.stack <= base && call.address)
      addresses.push_back (call.address);
  stack.length = addresses.size () - stack.start;
  return stack;
}

Stack
capture_stack_slowly ()
{
  return keep (unwind ());
}

__attribute__ ((noinline)) Stack
capture_stack ()
{
  Call first = { reinterpret_cast<uintptr_t> (__builtin_return_address (0)),
                 reinterpret_cast<uintptr_t> (__builtin_dwarf_cfa ()) };
  Stack stack = { static_cast<uint32_t> (addresses.size ()) };
  for (Call call = first;;)
    {
      auto known = frames.find (call.address);
      if (known == frames.end () || known->second.size == 0)
        break;
      addresses.push_back (call.address);
      if (++stack.length == MAX_FRAMES || call.stack + known->second.size > base)
        return stack;
      call = { read_word (call.stack + known->second.return_slot),
               call.stack + known->second.size };
    }

  addresses.resize (stack.start);
  auto all = unwind ();
  auto calls = ArrayRef (all).drop_while ([&] (Call call) { return call.stack < first.stack; });
  for (size_t i = 0; i + 1 < calls.size (); i++)
    learn_frame (calls[i], calls[i + 1]);
  return keep (calls);
}

/* The program's own table of symbols. */
class Symbols
{
public:
  Symbols ();
  /* The texts of name and place of the functions at @address: more than one only if debug
   * information tells of inlining. */
  SmallVector<uint32_t, 2> name (uintptr_t address);

private:
  std::unique_ptr<MemoryBuffer> file;
  DenseMap<uintptr_t, const char *> functions;
  uintptr_t bias = 0;
  std::unique_ptr<symbolize::LLVMSymbolizer> lines;
};

/* LLVM's own reader checks each symbol, and takes longer than compiling a small file. */
Symbols::Symbols ()
{
  auto opened = MemoryBuffer::getFile (OWN_PATH, false, false);
  if (!opened)
    return;
  file = std::move (*opened);
  const char *start = file->getBufferStart ();
  auto *header = reinterpret_cast<const ElfW (Ehdr) *> (start);
  ArrayRef sections (reinterpret_cast<const ElfW (Shdr) *> (start + header->e_shoff),
                     header->e_shnum);
  bias = getauxval (AT_ENTRY) - header->e_entry;
  for (const ElfW (Shdr) & section : sections)
    if (section.sh_type == SHT_SYMTAB)
      {
        ArrayRef symbols (reinterpret_cast<const ElfW (Sym) *> (start + section.sh_offset),
                          section.sh_size / sizeof (ElfW (Sym)));
        functions.reserve (symbols.size () / 2);
        for (const ElfW (Sym) & symbol : symbols)
          if (ELF64_ST_TYPE (symbol.st_info) == STT_FUNC && symbol.st_shndx != SHN_UNDEF)
            functions.try_emplace (symbol.st_value,
                                   start + sections[section.sh_link].sh_offset + symbol.st_name);
      }
  if (LLVM_HAS_LINES)
    {
      symbolize::LLVMSymbolizer::Options options;
      options.Demangle = false;
      lines = std::make_unique<symbolize::LLVMSymbolizer> (options);
    }
}

/* Returns: "" for what is not LLVM's: the hooks, and the libraries of C and C++. */
static std::string
name_function (StringRef symbol)
{
  std::string name = get_plain_name (symbol.split ('.').first.str ());
  if (!symbol.starts_with ("_Z") || StringRef (name).starts_with ("std::")
      || StringRef (name).starts_with ("record::"))
    return "";
  for (StringRef noise : { "llvm::", "DAGCombiner::" })
    if (StringRef (name).starts_with (noise))
      name.erase (0, noise.size ());
  /* A lambda counts as the function that holds it. */
  return name.substr (0, name.find_first_of ("(<["));
}

SmallVector<uint32_t, 2>
Symbols::name (uintptr_t address)
{
  uintptr_t call = address - 1;
  void *start = _Unwind_FindEnclosingFunction (reinterpret_cast<void *> (call));
  auto found = functions.find (reinterpret_cast<uintptr_t> (start) - bias);
  std::string outer = found == functions.end () ? "" : name_function (found->second);
  if (outer.empty ())
    return {};

  SmallVector<uint32_t, 2> names;
  auto inlined = lines ? expectedToOptional (lines->symbolizeInlinedCode (
                     OWN_PATH, { call - bias, object::SectionedAddress::UndefSection }))
                       : std::nullopt;
  for (unsigned i = 0; inlined && i < inlined->getNumberOfFrames (); i++)
    {
      const DILineInfo &frame = inlined->getFrame (i);
      std::string inner = i + 1 == inlined->getNumberOfFrames () ? outer
                          : StringRef (frame.FunctionName).starts_with ("_Z")
                              ? name_function (frame.FunctionName)
                              : frame.FunctionName;
      if (frame.Line > 0 && !inner.empty ())
        names.append (
            { number_text (inner), number_text (sys::path::filename (frame.FileName).str () + ":"
                                                + std::to_string (frame.Line)) });
    }
  if (names.empty ())
    names = { number_text (outer), 0 };
  return names;
}

static ArrayRef<uint32_t>
number_functions (uintptr_t address)
{
  static Symbols symbols;
  static DenseMap<uintptr_t, SmallVector<uint32_t, 2> > known;
  auto [entry, is_new] = known.try_emplace (address);
  if (is_new)
    entry->second = symbols.name (address);
  return entry->second;
}

uint32_t
number_origin (Stack stack)
{
  static StringMap<uint32_t> origins;
  if (stack.length == 0)
    return 0;
  ArrayRef<uintptr_t> calls (addresses.data () + stack.start, stack.length);
  StringRef key (reinterpret_cast<const char *> (calls.data ()), calls.size () * sizeof calls[0]);
  auto [entry, is_new] = origins.try_emplace (key, origins.size () + 1);
  if (is_new)
    {
      SmallVector<uint32_t, MAX_FRAMES> names;
      for (uintptr_t address : calls)
        append_range (names, number_functions (address));
      send_words (DS_MESSAGE_ORIGIN, names);
    }
  return entry->second;
}

/* Rust's older symbols are C++'s, with a hash at the end and escapes for other characters. */
static void
tidy_rust_name (std::string &name)
{
  static constexpr size_t HASH_LENGTH = sizeof "::h0123456789abcdef" - 1;
  static constexpr std::pair<StringRef, StringRef> escapes[] = {
    { "_$LT$", "<" }, { "$LT$", "<" },  { "$GT$", ">" },   { "$RF$", "&" },
    { "$BP$", "*" },  { "$LP$", "(" },  { "$RP$", ")" },   { "$C$", "," },
    { "..", "::" },   { "$u20$", " " }, { "_$u7b$", "{" }, { "$u7b$", "{" },
    { "$u7d$", "}" }, { "$u5b$", "[" }, { "$u5d$", "]" },  { "$u3b$", ";" }
  };
  StringRef hash = StringRef (name).take_back (HASH_LENGTH);
  if (hash.size () < HASH_LENGTH || !hash.consume_front ("::h") || !all_of (hash, isHexDigit))
    return;
  name.resize (name.size () - HASH_LENGTH);
  for (auto [from, to] : escapes)
    for (size_t at; (at = name.find (from)) != std::string::npos;)
      name.replace (at, from.size (), to);
}

std::string
get_plain_name (const std::string &symbol)
{
  static constexpr StringRef anonymous = "(anonymous namespace)::";
  ItaniumPartialDemangler demangler;
  std::string name;
  if (StringRef (symbol).starts_with ("_Z") && !demangler.partialDemangle (symbol.c_str ())
      && demangler.isFunction ())
    {
      char *found = demangler.getFunctionName (nullptr, nullptr);
      name = found;
      free (found);
    }
  else
    name = demangle (symbol);
  for (size_t at; (at = name.find (anonymous)) != std::string::npos;)
    name.erase (at, anonymous.size ());
  tidy_rust_name (name);
  return name;
}
}
