// Attributes that become metadata.
#include "translator.h"

#include <llvm-c/DebugInfo.h>

LLVMMetadataRef target_node(Translator *t, Nodes items) {
  return LLVMMDNodeInContext2(t->context, (LLVMMetadataRef *)items.items, items.count);
}

LLVMMetadataRef target_text(Translator *t, CnStr text) {
  return LLVMMDStringInContext2(t->context, text.data, text.size);
}

LLVMMetadataRef target_number(Translator *t, int width, int64_t value) {
  return LLVMValueAsMetadata(int_constant(t, width, value));
}

// A node whose first item is the node itself, which makes it unlike any other.
static LLVMMetadataRef self_node(Translator *t, Nodes rest) {
  LLVMMetadataRef self = LLVMTemporaryMDNode(t->context, nullptr, 0);
  Nodes items = nodes(self);
  cn_append(&items, rest);
  LLVMMetadataRef node = target_node(t, items);
  LLVMMetadataReplaceAllUsesWith(self, node);
  return node;
}

// Leaves out null attributes.
static Nodes convert_all(Translator *t, CnAttrs attrs) {
  Nodes items = {};
  CN_FOR (attr, attrs)
    if (cn_some(attr)) cn_push(&items, target_metadata(t, attr));
  return items;
}

// `parts` begin with the id: a string, or else a distinct attribute.
static LLVMMetadataRef identified(Translator *t, CnAttrs parts) {
  if (cn_attr_is(parts.items[0], CN_ATTR_STRING)) return target_node(t, convert_all(t, parts));
  return self_node(t, convert_all(t, cn_slice(parts, 1, parts.count)));
}

static LLVMMetadataRef tbaa_type(Translator *t, CnAttr type) {
  Nodes items = nodes(target_text(t, llvm_tbaa_type_desc_attr_id(type)));
  CN_FOR (member, cn_attr_items(llvm_tbaa_type_desc_attr_members(type))) {
    cn_push(&items, target_metadata(t, llvm_tbaa_member_attr_type_desc(member)));
    cn_push(&items, target_number(t, 64, llvm_tbaa_member_attr_offset(member)));
  }
  return target_node(t, items);
}

static LLVMMetadataRef tbaa_tag(Translator *t, CnAttr tag) {
  Nodes items = convert_all(
      t, cn_attrs(llvm_tbaa_tag_attr_base_type(tag), llvm_tbaa_tag_attr_access_type(tag)));
  cn_push(&items, target_number(t, 64, llvm_tbaa_tag_attr_offset(tag)));
  if (llvm_tbaa_tag_attr_constant(tag)) cn_push(&items, target_number(t, 64, 1));
  return target_node(t, items);
}

static LLVMMetadataRef convert(Translator *t, CnAttr attr) {
  switch (cn_attr_kind(attr)) {
  case CN_ATTR_STRING: return target_text(t, cn_attr_string(attr));
  case CN_ATTR_INTEGER: return LLVMValueAsMetadata(target_scalar(t, attr));
  case CN_ATTR_ARRAY: return target_node(t, convert_all(t, cn_attr_items(attr)));
  case LLVM_ACCESS_GROUP_ATTR: return target_distinct_empty_node(t);
  case LLVM_ALIAS_SCOPE_DOMAIN_ATTR:
    return identified(t, cn_attrs(llvm_alias_scope_domain_attr_id(attr),
                                  llvm_alias_scope_domain_attr_description(attr)));
  case LLVM_ALIAS_SCOPE_ATTR:
    return identified(t,
                      cn_attrs(llvm_alias_scope_attr_id(attr), llvm_alias_scope_attr_domain(attr),
                               llvm_alias_scope_attr_description(attr)));
  case LLVM_TBAA_ROOT_ATTR: return identified(t, cn_attrs(llvm_tbaa_root_attr_id(attr)));
  case LLVM_TBAA_TYPE_DESC_ATTR: return tbaa_type(t, attr);
  case LLVM_TBAA_TAG_ATTR: return tbaa_tag(t, attr);
  case LLVM_LOOP_ANNOTATION_ATTR: return self_node(t, target_loop_hints(t, attr));
  default:
    refuse(t, "has %s, which has no form as metadata", cn_attr_text(attr));
    return target_node(t, (Nodes){});
  }
}

LLVMMetadataRef target_metadata(Translator *t, CnAttr attr) {
  LLVMMetadataRef node = lookup(&t->made, attr.bits);
  return node ? node : remember(&t->made, attr.bits, convert(t, attr));
}

void target_attach(Translator *t, LLVMValueRef to, const char *kind, LLVMMetadataRef node) {
  unsigned id = LLVMGetMDKindIDInContext(t->context, kind, strlen(kind));
  if (LLVMIsAFunction(to))
    LLVMGlobalSetMetadata(to, id, node);
  else
    LLVMSetMetadata(to, id, LLVMMetadataAsValue(t->context, node));
}

// --- Annotations. Many ops have them, in slots of their own, so they go by their names. ---

typedef enum {
  AS_IS,
  AS_LIST,    // nothing if it is empty
  AS_SINGLE,  // the same, but one item stands alone
  AS_ONE,     // !{i32 1}
  AS_EMPTY,   // !{}
  AS_WEIGHTS, // !{!"branch_weights", ...}
  AS_BYTES,   // !{i64 bytes}
} Form;

typedef struct {
  const char *attribute, *kind;
  Form form;
} Annotation;

static const Annotation annotations[] = {
    {"access_groups", "llvm.access.group", AS_SINGLE},
    {"alias_scopes", "alias.scope", AS_LIST},
    {"noalias_scopes", "noalias", AS_LIST},
    {"tbaa", "tbaa", AS_SINGLE},
    {"nontemporal", "nontemporal", AS_ONE},
    {"invariant", "invariant.load", AS_EMPTY},
    {"invariantGroup", "invariant.group", AS_EMPTY},
    {"dereferenceable", "dereferenceable", AS_BYTES},
    {"branch_weights", "prof", AS_WEIGHTS},
    {"loop_annotation", "llvm.loop", AS_IS},
};

// Null if there is nothing to attach.
static LLVMMetadataRef annotation_node(Translator *t, const Annotation *row, CnAttr value) {
  Nodes items = {};
  switch (row->form) {
  case AS_IS: return target_metadata(t, value);
  case AS_LIST:
  case AS_SINGLE:
    items = convert_all(t, cn_attr_items(value));
    if (items.count == 1 && row->form == AS_SINGLE) return items.items[0];
    // LLVM takes one tag, and to leave out all is safe.
    if (!items.count || cn_attr_is(cn_attr_items(value).items[0], LLVM_TBAA_TAG_ATTR))
      return nullptr;
    break;
  case AS_ONE: cn_push(&items, target_number(t, 32, 1)); break;
  case AS_EMPTY: break;
  case AS_BYTES:
    cn_push(&items, target_number(t, 64, llvm_dereferenceable_attr_bytes(value)));
    break;
  case AS_WEIGHTS:
    cn_push(&items, target_text(t, cn_str("branch_weights")));
    CN_FOR (weight, cn_attr_ints(value)) cn_push(&items, target_number(t, 32, weight));
    break;
  }
  return target_node(t, items);
}

// Null if an attribute of that name is no annotation.
static const Annotation *find_annotation(const char *name) {
  for (const Annotation *row = annotations; row < annotations + CN_COUNT(annotations); row++)
    if (!strcmp(name, row->attribute)) return row;
  return nullptr;
}

// A bit for each slot that holds an annotation. The table has the complement, which is never 0.
static uint64_t annotation_slots(Translator *t, const CnOpDef *def) {
  uint64_t *others = cn_table_slot(&t->annotated, (uintptr_t)def);
  if (*others) return ~*others;
  uint64_t slots = 0;
  for (int slot = 0; slot < def->attrs.count; slot++)
    if (find_annotation(def->attrs.items[slot].name)) slots |= (uint64_t)1 << slot;
  *others = ~slots;
  return slots;
}

static void annotate(Translator *t, LLVMValueRef instruction, const Annotation *row, CnAttr value) {
  LLVMMetadataRef node = annotation_node(t, row, value);
  bool may_be_null = row->form == AS_BYTES && llvm_dereferenceable_attr_may_be_null(value);
  if (node)
    target_attach(t, instruction, may_be_null ? "dereferenceable_or_null" : row->kind, node);
}

void target_annotate(Translator *t, LLVMValueRef instruction, CnOp op) {
  const CnOpDef *def = cn_op_def(op);
  for (uint64_t slots = annotation_slots(t, def); slots; slots &= slots - 1) {
    int slot = __builtin_ctzll(slots);
    CnAttr value = cn_op_attr(op, slot);
    if (cn_some(value))
      annotate(t, instruction, find_annotation(def->attrs.items[slot].name), value);
  }
}
