#ifndef CAIRN_TRANSLATE_PRINT_H
#define CAIRN_TRANSLATE_PRINT_H

#include <llvm-c/Types.h>
#include <stdio.h>

// A write that fails shows in ferror(out).
void print_module(LLVMModuleRef module, FILE *out);

#endif
