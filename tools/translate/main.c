#include "cairn/cairn.h"
#include "cairn/target.h"
#include "common/crash.h"
#include "common/flags.h"
#include "common/output.h"

#include <llvm-c/Core.h>
#include <sys/mman.h>
#include <unistd.h>

#define TOOL "cairn-translate"
#define AT(member) offsetof(Options, member)

typedef struct {
  bool to_llvm, allow_unregistered;
  const char *output;
} Options;

static const char usage[] =
    "Usage: cairn-translate --mlir-to-llvmir [flags] [FILE]\n"
    "\n"
    "Reads MLIR in the llvm dialect from FILE or standard input, and\n"
    "prints it as LLVM IR. For example:\n"
    "\n"
    "  cairn-opt a.mlir --lower-to-llvm | cairn-translate --mlir-to-llvmir\n";

static const Flag flags[] = {
    {FLAG_HEADING, "Flags", 0, nullptr, nullptr},
    {FLAG_BOOL, "mlir-to-llvmir", AT(to_llvm), nullptr, "Translate the llvm dialect to LLVM IR"},
    {FLAG_BOOL, "allow-unregistered-dialect", AT(allow_unregistered), nullptr,
     "Let attributes of unknown dialects pass"},
    {FLAG_TEXT, "o", AT(output), "FILE", "Write to FILE, which is replaced only on success"},
    {},
};

// LLVM buffers the text of a module only on its way to a file, and is far slower without. It must
// not open the real output itself: it would truncate it, and end the process if a write failed.
static bool print_module(LLVMModuleRef module, FILE *out) {
  int file = memfd_create("module", MFD_CLOEXEC);
  char *message = nullptr, buffer[64 << 10];
  bool ok = !LLVMPrintModuleToFile(module, cn_format("/dev/fd/%d", file), &message) ||
            tool_error(TOOL, "cannot print the module: %s", message);
  for (ssize_t size; ok && (size = read(file, buffer, sizeof buffer)) > 0;)
    fwrite(buffer, 1, size, out);
  LLVMDisposeMessage(message);
  close(file);
  return ok;
}

static bool translate(CnSource *source, FILE *out) {
  CnOp op = cn_parse_source(source, nullptr);
  if (cn_null(op)) return false;
  LLVMContextRef context = LLVMContextCreate();
  LLVMModuleRef module = cn_translate_to_llvm(op, context);
  bool ok = module && print_module(module, out);
#ifdef __SANITIZE_ADDRESS__ // otherwise the end of the process frees it, and far sooner
  LLVMContextDispose(context);
#endif
  return ok;
}

static bool run(CnContext *ctx, const CommandLine *line, const Options *options) {
  if (line->others.count) return unknown_flag(line, line->others.items[0].name, (CnStrs){});
  if (!options->to_llvm) return tool_error(TOOL, "say which translation: --mlir-to-llvmir");
  cn_register_all(ctx);
  cn_allow_unregistered(ctx, options->allow_unregistered);
  report_crashes(TOOL);
  CnSource *source = cn_source_from_file(ctx, line->input);
  Output output;
  return source && open_output(&output, TOOL, options->output) &&
         close_output(&output, translate(source, output.stream));
}

int main(int argc, char **argv) {
  CommandLine line = {.tool = TOOL, .usage = usage, .flags = flags};
  Options options = {};
  if (!parse_command_line(&line, argc, argv, &options)) return 1;
  if (answer_help(&line)) return 0;
  CnContext *ctx = cn_context_create();
  bool ok = run(ctx, &line, &options);
  cn_context_destroy(ctx);
  return !ok;
}
