// LLVM buffers the text of a module only on its way to a file, and is far slower without. It must
// not open the real output itself: it would truncate it, and end the process if a write failed.
#include "translate/print.h"

#include "cairn/base.h"

#include <llvm-c/Core.h>
#include <sys/mman.h>
#include <unistd.h>

static void copy(int file, FILE *out) {
  char buffer[64 << 10];
  for (ssize_t size; (size = read(file, buffer, sizeof buffer)) > 0;) fwrite(buffer, 1, size, out);
}

static bool print_through_memory(LLVMModuleRef module, FILE *out) {
  int file = memfd_create("module", MFD_CLOEXEC);
  if (file < 0) return false;
  char *message = nullptr;
  bool printed = !LLVMPrintModuleToFile(module, cn_format("/proc/self/fd/%d", file), &message);
  LLVMDisposeMessage(message);
  if (printed) copy(file, out);
  close(file);
  return printed;
}

void print_module(LLVMModuleRef module, FILE *out) {
  if (print_through_memory(module, out)) return;
  char *text = LLVMPrintModuleToString(module); // there is no /proc
  fputs(text, out);
  LLVMDisposeMessage(text);
}
