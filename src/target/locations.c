// Locations as DILocations: a line and a column in a scope, and the call that was inlined there.
#include "translator.h"

#include <llvm-c/DebugInfo.h>

// LLVM walks a chain of calls by recursion, and a few aliases can spell a very long one.
enum { MOST_CALLS = 4000 };

// `location` and the calls that lead to it, innermost first.
static Nodes frames_of(LLVMMetadataRef location) {
  Nodes frames = {};
  for (; location; location = LLVMDILocationGetInlinedAt(location)) cn_push(&frames, location);
  return frames;
}

// The scopes around `location`, innermost first. The last is a subprogram.
static Nodes scopes_of(Translator *t, LLVMMetadataRef location) {
  enum { SCOPE_OPERAND = 1 };
  LLVMMetadataRef scope = LLVMDILocationGetScope(location);
  Nodes scopes = {};
  for (; LLVMGetMetadataKind(scope) != LLVMDISubprogramMetadataKind;
       scope = LLVMValueAsMetadata(
           LLVMGetOperand(LLVMMetadataAsValue(t->context, scope), SCOPE_OPERAND)))
    cn_push(&scopes, scope);
  cn_push(&scopes, scope);
  return scopes;
}

// Null if `a` and `b` lie in different subprograms.
static LLVMMetadataRef common_scope(Translator *t, LLVMMetadataRef a, LLVMMetadataRef b) {
  Nodes x = scopes_of(t, a), y = scopes_of(t, b);
  LLVMMetadataRef scope = nullptr;
  while (x.count-- && y.count-- && x.items[x.count] == y.items[y.count]) scope = x.items[x.count];
  return scope;
}

static LLVMMetadataRef file_of(LLVMMetadataRef location) {
  return LLVMDIScopeGetFile(LLVMDILocationGetScope(location));
}

// What is true of both locations, call by call from the outside. Line and column 0 mean unknown.
static LLVMMetadataRef merge(Translator *t, LLVMMetadataRef first, LLVMMetadataRef second) {
  if (!first || !second) return nullptr;
  Nodes x = frames_of(first), y = frames_of(second);
  LLVMMetadataRef merged = nullptr;
  while (x.count-- && y.count--) {
    LLVMMetadataRef a = x.items[x.count], b = y.items[y.count], scope = common_scope(t, a, b);
    if (!scope) break;
    bool same_line = file_of(a) == LLVMDIScopeGetFile(scope) && file_of(a) == file_of(b) &&
                     LLVMDILocationGetLine(a) == LLVMDILocationGetLine(b);
    bool same_column = same_line && LLVMDILocationGetColumn(a) == LLVMDILocationGetColumn(b);
    merged = LLVMDIBuilderCreateDebugLocation(t->context, same_line ? LLVMDILocationGetLine(a) : 0,
                                              same_column ? LLVMDILocationGetColumn(a) : 0, scope,
                                              merged);
  }
  if (merged) return merged;
  return LLVMDIBuilderCreateDebugLocation(t->context, 0, 0, LLVMDILocationGetScope(first), nullptr);
}

// What a location inherits from those around it. Each may be null.
typedef struct {
  LLVMMetadataRef scope, call;
} Place;

static LLVMMetadataRef convert(Translator *t, CnLoc loc, Place place);

// The callee must name its own scope. Where it does not, the call stands for it.
static LLVMMetadataRef convert_call(Translator *t, CnLoc callee, CnLoc caller, Place place) {
  LLVMMetadataRef call = convert(t, caller, place);
  if (!call) call = place.call;
  if (frames_of(call).count > MOST_CALLS)
    refuse(t, "has a location with more than %d nested calls", MOST_CALLS);
  LLVMMetadataRef inlined = call ? convert(t, callee, (Place){.call = call}) : nullptr;
  return inlined ? inlined : call;
}

static LLVMMetadataRef convert_parts(Translator *t, CnLoc loc, CnLocs parts, Place place) {
  if (cn_attr_is(cn_loc_attr(t->ctx, loc), CN_ATTR_CALL_SITE_LOC))
    return convert_call(t, parts.items[0], parts.items[1], place);
  CnAttr scope = cn_loc_metadata(loc);
  if (llvm_is_di_local_scope(scope)) place.scope = target_debug_node(t, scope);
  LLVMMetadataRef merged = convert(t, parts.items[0], place);
  CN_FOR (part, cn_slice(parts, 1, parts.count)) merged = merge(t, merged, convert(t, part, place));
  return merged;
}

static LLVMMetadataRef convert(Translator *t, CnLoc loc, Place place) {
  if (t->failed) return nullptr;
  CnLocs parts = cn_loc_parts(loc);
  CnPosition at;
  if (!parts.count)
    return place.scope && cn_loc_position(t->ctx, loc, &at)
               ? LLVMDIBuilderCreateDebugLocation(t->context, at.line, at.column, place.scope,
                                                  place.call)
               : nullptr;
  if (parts.count == 1) return convert_parts(t, loc, parts, place);
  // Locations share their parts, so each that branches is converted once.
  CnInts inputs = cn_ints((int64_t)loc.bits, (intptr_t)place.scope, (intptr_t)place.call);
  uint64_t key = target_key(t, inputs);
  if (!(*cn_table_slot(&t->located, key))++)
    remember(&t->locations, key, convert_parts(t, loc, parts, place));
  return lookup(&t->locations, key);
}

LLVMMetadataRef target_location(Translator *t, CnLoc loc, LLVMMetadataRef scope) {
  return convert(t, loc, (Place){.scope = scope});
}

void target_set_location(Translator *t, CnLoc loc) {
  LLVMMetadataRef location = target_location(t, loc, t->scope);
  if (t->debug_builder) LLVMSetCurrentDebugLocation2(t->builder, location);
}
