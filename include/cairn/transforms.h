// What the inliner and mem2reg ask of ops, and the scalar transformations that stand alone.
#ifndef CAIRN_TRANSFORMS_H
#define CAIRN_TRANSFORMS_H

#include "cairn/dialect.h"

// --- Inlining: `implements inlining` ---

typedef struct {
  CnOp call, callee;
} CnInlineSite;

// Only a function that implements this is inlined, and only into a function, a loop, a region
// branch or an op that implements it. Any registered op may be moved unless it objects. Each method
// may be null.
typedef struct CnInlining {
  // Asked of the call, the callee and each op in the callee.
  bool (*allows)(CnOp op, CnInlineSite site);
  // Asked of the op that the call lies directly in.
  bool (*accepts)(CnOp op, CnInlineSite site);
  // Of a function: builds the branch that takes the place of a return, if it has several blocks.
  CnOp (*jump)(CnBuilder *builder, CnValues values, CnBlock to);
} CnInlining;

// For an op that only takes other code in.
extern const CnInlining cn_open_to_inlining;
// For an op that takes room on the stack until its function returns: it is not moved into a loop.
extern const CnInlining cn_stack_inlining;

bool cn_can_inline(CnInlineSite site);
// Replaces the call with a copy of the callee's body or, if `takes_body`, with the body itself.
// Returns the calls in the new code. Requires: cn_can_inline(site).
CnOps cn_inline_call(CnInlineSite site, bool takes_body);

// --- Stack slots that can become values ---

// `implements stack_slot`: the op's one result points to new memory.
typedef struct CnStackSlot {
  // The type of the one value that the memory holds; null if it is not like that.
  CnType (*content)(CnOp op);
  // Builds what a read gives before the first write.
  CnValue (*undefined)(CnBuilder *builder, CnType content);
} CnStackSlot;

typedef enum {
  CN_SLOT_ESCAPES,
  CN_SLOT_LOAD,   // the op's one result is the whole content
  CN_SLOT_STORE,  // of the whole content
  CN_SLOT_MARKER, // it can go with the slot, if all users of its results are markers too
} CnSlotUse;

// `implements slot_user`. Any other user keeps a slot in memory.
typedef struct CnSlotUser {
  CnSlotUse (*use)(CnOp op, CnValue pointer, CnType content);
  // Of a store: the value that it writes.
  CnValue (*stored)(CnOp op);
  // Builds the same bits as another type. Null if `use` admits only the content's own type.
  CnValue (*convert)(CnBuilder *builder, CnType type, CnValue value);
  // Of a marker on the slot itself; may be null. Builds what says that the content is now `value`.
  void (*announce)(CnBuilder *builder, CnOp op, CnValue value);
} CnSlotUser;

// Turns the slots inside `op` whose loads and stores lie in their own region into values.
void cn_promote_stack_slots(CnOp op);

// --- Loops ---

// Moves the pure ops whose operands do not change in `loop` before it. Returns how many.
// Requires: `loop` is a loop.
int cn_hoist_invariants(CnOp loop);

// --- Dead values ---

// What stands in where an op, or an edge that is never taken, still wants something.
typedef struct {
  CnValue (*value)(CnBuilder *builder, CnType type);
  CnOp (*terminator)(CnBuilder *builder);
} CnPlaceholders;

// Removes the ops, block arguments, and arguments and results of functions inside `root` that
// nothing needs. Dead values that region branches pass around become placeholders.
void cn_remove_dead_values(CnOp root, CnPlaceholders placeholders);

#endif
