// What each thread carries: its scratch memory, and where a misuse of the API unwinds to.
#ifndef CAIRN_SUPPORT_THREAD_H
#define CAIRN_SUPPORT_THREAD_H

#include "cairn/context.h"
#include "support/arena.h"

#include <setjmp.h>
#include <stdarg.h>

// The first member of a context, so that this layer can reach the handler.
typedef struct {
  CnMisuseHandler *handler;
  void *data;
} MisuseHandler;

// A piece of work that a misuse ends, instead of the process.
typedef struct Task {
  const char *pass; // null outside a pipeline
  CnOp scope;       // the op that it may change; null for anything
  CnOp root;        // the outermost op around the scope
  char *misuse;     // after a misuse: its message, which the task's owner frees
  CnOp misuse_op;   // and the op that was being rewritten, or else the scope
  uint64_t marking; // numbers the stretch since flags were last cleared; 0 before its first change
  jmp_buf jump;
  int cleanup_count;
} Task;

// What a driver is doing, for messages about it.
typedef struct {
  const char *pattern; // null when no pattern or fold is running
  CnOp op;
  const void *data;
} Rewriting;

typedef struct {
  void (*run)(void *data);
  void *data;
} Cleanup;

typedef struct {
  Arena scratch;
  CN_VEC(Cleanup) cleanups;
  Task *task;
  Rewriting rewriting;
  struct CnListener *listener;
  uint64_t change_count, diagnostic_count;
  struct Notes *notes;          // of the verifier that is walking
  struct HeldDiagnostics *held; // if set, diagnostics wait here
  int worker;                   // 0 on a host thread
  bool in_parallel;
  bool frees_on_exit;
} Thread;

[[gnu::tls_model("initial-exec")]] extern thread_local Thread this_thread;

void grow_scratch(size_t size);

// cn_scratch, for the hottest callers.
static inline void *scratch_allocate(size_t size) {
  if (CN_UNLIKELY(!arena_has_room(&this_thread.scratch, size))) grow_scratch(size);
  return arena_take(&this_thread.scratch, size);
}

// Runs `work` as `task`. If it misuses the API, returns false with task->misuse set.
bool run_task(Task *task, bool (*work)(void *data), void *data);
// Passes on the misuse that ended `task`, as if the calling thread had made it.
[[noreturn]] void resume_misuse(CnContext *ctx, Task *task);

// Formats into scratch memory.
const char *format_list(const char *format, va_list arguments);

// A copy in scratch memory that ends with a zero.
CnStr scratch_copy(CnStr text);

#endif
