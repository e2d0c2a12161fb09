// #llvm.loop_annotation as the items of an `llvm.loop` node.
#include "translator.h"

typedef enum {
  IF_TRUE,  // !{!"name"}, if the flag is set
  AS_FLAG,  // !{!"name", i1 flag}
  ENABLES,  // !{!"name", i1 !flag}, for a flag that disables
  SWITCHES, // !{!"name.disable"} or !{!"name.enable"}, for the same
  AS_COUNT, // !{!"name", i32 value}
  AS_HINTS, // !{!"name", the hints for a loop that the transformation makes}
} Form;

typedef struct {
  CnKind kind;
  int param;
  Form form;
  const char *name;
} Hint;

#define HINT(group, param, form, name)                                                             \
  {LLVM_LOOP_##group##_ATTR, LLVM_LOOP_##group##_ATTR_PARAM_##param, form, "llvm." name}

static const Hint hints[] = {
    HINT(ANNOTATION, DISABLE_NONFORCED, IF_TRUE, "loop.disable_nonforced"),
    HINT(ANNOTATION, MUST_PROGRESS, IF_TRUE, "loop.mustprogress"),
    HINT(ANNOTATION, IS_VECTORIZED, AS_COUNT, "loop.isvectorized"),
    HINT(VECTORIZE, DISABLE, ENABLES, "loop.vectorize.enable"),
    HINT(VECTORIZE, PREDICATE_ENABLE, AS_FLAG, "loop.vectorize.predicate.enable"),
    HINT(VECTORIZE, SCALABLE_ENABLE, AS_FLAG, "loop.vectorize.scalable.enable"),
    HINT(VECTORIZE, WIDTH, AS_COUNT, "loop.vectorize.width"),
    HINT(VECTORIZE, FOLLOWUP_VECTORIZED, AS_HINTS, "loop.vectorize.followup_vectorized"),
    HINT(VECTORIZE, FOLLOWUP_EPILOGUE, AS_HINTS, "loop.vectorize.followup_epilogue"),
    HINT(VECTORIZE, FOLLOWUP_ALL, AS_HINTS, "loop.vectorize.followup_all"),
    HINT(INTERLEAVE, COUNT, AS_COUNT, "loop.interleave.count"),
    HINT(UNROLL, DISABLE, SWITCHES, "loop.unroll"),
    HINT(UNROLL, COUNT, AS_COUNT, "loop.unroll.count"),
    HINT(UNROLL, RUNTIME_DISABLE, AS_FLAG, "loop.unroll.runtime.disable"),
    HINT(UNROLL, FULL, IF_TRUE, "loop.unroll.full"),
    HINT(UNROLL, FOLLOWUP_UNROLLED, AS_HINTS, "loop.unroll.followup_unrolled"),
    HINT(UNROLL, FOLLOWUP_REMAINDER, AS_HINTS, "loop.unroll.followup_remainder"),
    HINT(UNROLL, FOLLOWUP_ALL, AS_HINTS, "loop.unroll.followup_all"),
    HINT(UNROLL_AND_JAM, DISABLE, SWITCHES, "loop.unroll_and_jam"),
    HINT(UNROLL_AND_JAM, COUNT, AS_COUNT, "loop.unroll_and_jam.count"),
    HINT(UNROLL_AND_JAM, FOLLOWUP_OUTER, AS_HINTS, "loop.unroll_and_jam.followup_outer"),
    HINT(UNROLL_AND_JAM, FOLLOWUP_INNER, AS_HINTS, "loop.unroll_and_jam.followup_inner"),
    HINT(UNROLL_AND_JAM, FOLLOWUP_REMAINDER_OUTER, AS_HINTS,
         "loop.unroll_and_jam.followup_remainder_outer"),
    HINT(UNROLL_AND_JAM, FOLLOWUP_REMAINDER_INNER, AS_HINTS,
         "loop.unroll_and_jam.followup_remainder_inner"),
    HINT(UNROLL_AND_JAM, FOLLOWUP_ALL, AS_HINTS, "loop.unroll_and_jam.followup_all"),
    HINT(LICM, DISABLE, IF_TRUE, "licm.disable"),
    HINT(LICM, VERSIONING_DISABLE, IF_TRUE, "loop.licm_versioning.disable"),
    HINT(DISTRIBUTE, DISABLE, ENABLES, "loop.distribute.enable"),
    HINT(DISTRIBUTE, FOLLOWUP_COINCIDENT, AS_HINTS, "loop.distribute.followup_coincident"),
    HINT(DISTRIBUTE, FOLLOWUP_SEQUENTIAL, AS_HINTS, "loop.distribute.followup_sequential"),
    HINT(DISTRIBUTE, FOLLOWUP_FALLBACK, AS_HINTS, "loop.distribute.followup_fallback"),
    HINT(DISTRIBUTE, FOLLOWUP_ALL, AS_HINTS, "loop.distribute.followup_all"),
    HINT(PIPELINE, DISABLE, AS_FLAG, "loop.pipeline.disable"),
    HINT(PIPELINE, INITIATIONINTERVAL, AS_COUNT, "loop.pipeline.initiationinterval"),
    HINT(PEELED, COUNT, AS_COUNT, "loop.peeled.count"),
    HINT(UNSWITCH, PARTIAL_DISABLE, IF_TRUE, "loop.unswitch.partial.disable"),
};

bool target_is_loop_hint(CnAttr attr) {
  for (const Hint *hint = hints; hint < hints + CN_COUNT(hints); hint++)
    if (cn_attr_is(attr, hint->kind)) return true;
  return false;
}

static LLVMMetadataRef hint_node(Translator *t, const Hint *hint, CnAttr value) {
  const char *name = hint->name;
  if (hint->form == SWITCHES)
    name = cn_format("%s.%s", name, cn_attr_bool(value) ? "disable" : "enable");
  Nodes items = nodes(target_text(t, cn_str(name)));
  if (hint->form == AS_FLAG || hint->form == ENABLES)
    cn_push(&items, target_number(t, 1, cn_attr_bool(value) == (hint->form == AS_FLAG) ? -1 : 0));
  if (hint->form == AS_COUNT)
    cn_push(&items, target_number(t, 32, (int32_t)cn_int_unsigned(cn_attr_bits(value))));
  if (hint->form == AS_HINTS) cn_push(&items, target_metadata(t, value));
  return target_node(t, items);
}

// The annotation itself, or the part of it that is of `kind`. Null if it has none.
static CnAttr group_of(CnAttr annotation, CnKind kind) {
  if (kind == LLVM_LOOP_ANNOTATION_ATTR) return annotation;
  for (int param = LLVM_LOOP_ANNOTATION_ATTR_PARAM_VECTORIZE;
       param <= LLVM_LOOP_ANNOTATION_ATTR_PARAM_UNSWITCH; param++) {
    CnAttr group = cn_attr_param(annotation, LLVM_LOOP_ANNOTATION_ATTR, param);
    if (cn_attr_is(group, kind)) return group;
  }
  return CN_NO_ATTR;
}

// Where the loop begins or ends in the source. `bound` may be null.
static void add_bound(Translator *t, Nodes *items, CnAttr bound) {
  if (!cn_attr_is_loc(bound) || !llvm_is_di_local_scope(cn_loc_metadata(cn_attr_loc(bound))))
    return;
  LLVMMetadataRef location = target_location(t, cn_attr_loc(bound), nullptr);
  if (location) cn_push(items, location);
}

Nodes target_loop_hints(Translator *t, CnAttr annotation) {
  Nodes items = {};
  add_bound(t, &items, llvm_loop_annotation_attr_start_loc(annotation));
  add_bound(t, &items, llvm_loop_annotation_attr_end_loc(annotation));
  for (const Hint *hint = hints; hint < hints + CN_COUNT(hints); hint++) {
    CnAttr group = group_of(annotation, hint->kind);
    CnAttr value = cn_some(group) ? cn_attr_param(group, hint->kind, hint->param) : CN_NO_ATTR;
    if (cn_some(value) && (hint->form != IF_TRUE || cn_attr_bool(value)))
      cn_push(&items, hint_node(t, hint, value));
  }
  CnAttr groups = llvm_loop_annotation_attr_parallel_accesses(annotation);
  if (cn_null(groups) || !cn_attr_items(groups).count) return items;
  Nodes parallel = nodes(target_text(t, cn_str("llvm.loop.parallel_accesses")));
  CN_FOR (group, cn_attr_items(groups)) cn_push(&parallel, target_metadata(t, group));
  cn_push(&items, target_node(t, parallel));
  return items;
}
