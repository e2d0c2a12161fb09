// Optimizing LLVM IR and generating an object file from it.
#include "program.h"

#include <llvm-c/Transforms/PassBuilder.h>
#include <stdlib.h>

bool target_check(CnProgram *program, LLVMErrorRef error) {
  if (!error) return true;
  char *message = LLVMGetErrorMessage(error);
  program_error(program, "%s", message);
  LLVMDisposeErrorMessage(message);
  return false;
}

Values target_symbols(LLVMModuleRef module) {
  Values symbols = {};
  for (LLVMValueRef f = LLVMGetFirstFunction(module); f; f = LLVMGetNextFunction(f))
    cn_push(&symbols, f);
  for (LLVMValueRef g = LLVMGetFirstGlobal(module); g; g = LLVMGetNextGlobal(g))
    cn_push(&symbols, g);
  return symbols;
}

static void on_diagnostic(LLVMDiagnosticInfoRef info, void *data) {
  CnProgram *program = data;
  if (LLVMGetDiagInfoSeverity(info) != LLVMDSError) return;
  program->failed = true;
  program_error(program, "%s", target_take_message(LLVMGetDiagInfoDescription(info)));
}

static bool create_machine(CnProgram *program, const CnTargetOptions *options) {
  LLVMInitializeNativeTarget();
  LLVMInitializeNativeAsmPrinter();
  LLVMInitializeNativeAsmParser();
  const char *triple = target_take_message(LLVMGetDefaultTargetTriple());
  LLVMTargetRef target;
  char *message;
  if (LLVMGetTargetFromTriple(triple, &target, &message))
    return program_error(program, "%s", target_take_message(message));
  const char *cpu = options->cpu ? options->cpu : target_take_message(LLVMGetHostCPUName());
  const char *features = options->cpu ? "" : target_take_message(LLVMGetHostCPUFeatures());
  if (options->features)
    features = cn_format("%s%s%s", features, *features ? "," : "", options->features);
  program->machine = LLVMCreateTargetMachine(target, triple, cpu, features, options->level,
                                             LLVMRelocPIC, LLVMCodeModelDefault);
  LLVMTargetDataRef layout = LLVMCreateTargetDataLayout(program->machine);
  LLVMSetModuleDataLayout(program->module, layout);
  LLVMDisposeTargetData(layout);
  LLVMSetTarget(program->module, triple);
  return true;
}

CnProgram *cn_program_create(CnOp module, const CnTargetOptions *options) {
  CnProgram *program = cn_calloc(1, sizeof *program);
  *program = (CnProgram){
      .ctx = cn_op_context(module), .context = LLVMContextCreate(), .level = options->level};
  LLVMContextSetDiagnosticHandler(program->context, on_diagnostic, program);
  program->module = LLVMModuleCreateWithNameInContext("program", program->context);
  if (create_machine(program, options) && target_translate(module, program->module, true))
    return program;
  cn_program_destroy(program);
  return nullptr;
}

void cn_program_destroy(CnProgram *program) {
  if (!program) return;
  if (program->jit) target_check(program, LLVMOrcDisposeLLJIT(program->jit));
  if (program->object) LLVMDisposeMemoryBuffer(program->object);
  if (program->machine) LLVMDisposeTargetMachine(program->machine);
  LLVMContextDispose(program->context); // and the module with it
  free(program);
}

LLVMModuleRef cn_program_module(const CnProgram *program) { return program->module; }

bool target_run_passes(CnProgram *program, const char *passes) {
  LLVMPassBuilderOptionsRef options = LLVMCreatePassBuilderOptions();
  LLVMPassBuilderOptionsSetLoopVectorization(options, program->level >= 2);
  LLVMPassBuilderOptionsSetSLPVectorization(options, program->level >= 2);
  LLVMErrorRef error = LLVMRunPasses(program->module, passes, program->machine, options);
  LLVMDisposePassBuilderOptions(options);
  return target_check(program, error) && !program->failed;
}

bool cn_program_optimize(CnProgram *program) {
  // No back end knows the matrix intrinsics, and the default pipelines leave them.
  return target_run_passes(
      program,
      cn_format("function(lower-matrix-intrinsics<minimal>),default<O%d>", program->level));
}

bool cn_program_object(CnProgram *program, CnStr *object) {
  char *message;
  if (!program->object &&
      LLVMTargetMachineEmitToMemoryBuffer(program->machine, program->module, LLVMObjectFile,
                                          &message, &program->object))
    return program_error(program, "%s", target_take_message(message));
  *object = (CnStr){LLVMGetBufferStart(program->object), LLVMGetBufferSize(program->object)};
  return !program->failed;
}
