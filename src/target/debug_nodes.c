// The #llvm.di_* attributes as metadata. LLVM's DIBuilder cannot set many of their fields, but its
// parser can. So all that a module uses are spelled as one text, with a node on each line.
#include "translator.h"

#include <inttypes.h>
#include <llvm-c/DebugInfo.h>
#include <stdlib.h>

typedef CN_LIST(char) Text;

// Nodes go by their number, which is also that of their line. 0 is none.
typedef struct {
  CnAttr attr;
  CnOp user;    // the first, where errors are reported
  Text text;    // without the bracket that closes it
  Text globals; // of a compile unit
  int scope;
} Node;

typedef struct {
  Translator *t;
  CN_VEC(Node) nodes;
  CnTable ids;  // the subprograms, by their id
  CnTable open; // the nodes that are being spelled, by their recId
} Speller;

static Node *node_at(Speller *s, int number) { return &s->nodes.items[number - 1]; }

static void put(Text *text, const char *more) {
  while (*more) cn_push(text, *more++);
}

// --- Names. By default a parameter is the field of its name, and left out if absent. ---

typedef struct {
  CnKind kind;
  const char *name;
} NodeName;

static const NodeName node_names[] = {
    {LLVM_DI_BASIC_TYPE_ATTR, "BasicType"},
    {LLVM_DI_COMMON_BLOCK_ATTR, "CommonBlock"},
    {LLVM_DI_COMPILE_UNIT_ATTR, "CompileUnit"},
    {LLVM_DI_COMPOSITE_TYPE_ATTR, "CompositeType"},
    {LLVM_DI_DERIVED_TYPE_ATTR, "DerivedType"},
    {LLVM_DI_EXPRESSION_ATTR, "Expression"},
    {LLVM_DI_FILE_ATTR, "File"},
    {LLVM_DI_GENERIC_SUBRANGE_ATTR, "GenericSubrange"},
    {LLVM_DI_GLOBAL_VARIABLE_ATTR, "GlobalVariable"},
    {LLVM_DI_GLOBAL_VARIABLE_EXPRESSION_ATTR, "GlobalVariableExpression"},
    {LLVM_DI_IMPORTED_ENTITY_ATTR, "ImportedEntity"},
    {LLVM_DI_LABEL_ATTR, "Label"},
    {LLVM_DI_LEXICAL_BLOCK_ATTR, "LexicalBlock"},
    {LLVM_DI_LEXICAL_BLOCK_FILE_ATTR, "LexicalBlockFile"},
    {LLVM_DI_LOCAL_VARIABLE_ATTR, "LocalVariable"},
    {LLVM_DI_MODULE_ATTR, "Module"},
    {LLVM_DI_NAMESPACE_ATTR, "Namespace"},
    {LLVM_DI_STRING_TYPE_ATTR, "StringType"},
    {LLVM_DI_SUBPROGRAM_ATTR, "Subprogram"},
    {LLVM_DI_SUBRANGE_ATTR, "Subrange"},
    {LLVM_DI_SUBROUTINE_TYPE_ATTR, "SubroutineType"},
};

typedef struct {
  const char *param;
  const char *name;   // null if LLVM has no such field
  const char *absent; // the value for an absent parameter, where LLVM wants one
  CnKind kind;        // 0 for any
} Field;

static const Field fields[] = {
    {.param = "id"},
    {.param = "recId"},
    {.param = "isRecSelf"},
    {"alignInBits", .name = "align"},
    {"callingConvention", .name = "cc"},
    {"compileUnit", .name = "unit"},
    {"decl", .name = "declaration"},
    {"isDefined", .name = "isDefinition"},
    {"isLocalToUnit", .name = "isLocal"},
    {"offsetInBits", .name = "offset"},
    {"sizeInBits", .name = "size"},
    {"sourceLanguage", .name = "language"},
    {"stringLengthExp", .name = "stringLengthExpression"},
    {"stringLocationExp", .name = "stringLocationExpression"},
    {"baseType", "baseType", .absent = "null"},
    {"directory", "directory", .absent = "\"\""},
    {"expr", "expr", .absent = "!DIExpression()"},
    {"file", "file", .absent = "null"},
    {"scope", "scope", .absent = "null"},
    {"subprogramFlags", "spFlags", .absent = "0"},
    {"types", "types", .absent = "!{}"},
    {"name", "filename", "\"\"", LLVM_DI_FILE_ATTR},
    {"name", "name", "\"\"", LLVM_DI_LABEL_ATTR},
    {"name", "name", "\"\"", LLVM_DI_MODULE_ATTR},
};

#define UNKNOWN_TYPE "!DIBasicType(tag: DW_TAG_unspecified_type)"

// LLVM's verifier lets these be absent, but its back end crashes without them.
static const Field needed[] = {
    {"type", "type", "!DISubroutineType(types: !{})", LLVM_DI_SUBPROGRAM_ATTR},
    {"type", "type", .absent = UNKNOWN_TYPE},
};

// Null for an attribute that is no such node.
static const char *node_name(CnAttr attr) {
  for (int i = 0; i < CN_COUNT(node_names); i++)
    if (cn_attr_is(attr, node_names[i].kind)) return node_names[i].name;
  return nullptr;
}

static const Field *find_field(const Field *rows, int count, CnKind kind, const char *param) {
  for (const Field *row = rows; row < rows + count; row++)
    if (*param == *row->param && !strcmp(param, row->param) && (!row->kind || row->kind == kind))
      return row;
  return nullptr;
}

static Field field_of(Translator *t, CnKind kind, const char *param) {
  const Field *row = t->for_back_end ? find_field(needed, CN_COUNT(needed), kind, param) : nullptr;
  if (!row) row = find_field(fields, CN_COUNT(fields), kind, param);
  return row ? *row : (Field){.param = param, .name = param};
}

// Null if `attr` has none of that name.
static CnAttr param_named(CnAttr attr, const char *name) {
  CnFields params = target_params(attr);
  for (int i = 0; i < params.count; i++)
    if (!strcmp(params.items[i].name, name)) return cn_attr_param(attr, cn_attr_kind(attr), i);
  return CN_NO_ATTR;
}

static bool is_distinct(CnAttr attr) {
  switch (cn_attr_kind(attr)) {
  case LLVM_DI_COMPILE_UNIT_ATTR:
  case LLVM_DI_GLOBAL_VARIABLE_ATTR:
  case LLVM_DI_LEXICAL_BLOCK_ATTR:
  case LLVM_DI_LEXICAL_BLOCK_FILE_ATTR: return true;
  case LLVM_DI_SUBPROGRAM_ATTR:
    CnAttr flags = llvm_di_subprogram_attr_subprogram_flags(attr);
    return cn_some(flags) && cn_attr_int(flags) & LLVM_DI_SUBPROGRAM_FLAGS_DEFINITION;
  case LLVM_DI_COMPOSITE_TYPE_ATTR:
    return cn_contains(cn_ints(LLVM_DWARF_TAG_DW_TAG_CLASS_TYPE, LLVM_DWARF_TAG_DW_TAG_UNION_TYPE,
                               LLVM_DWARF_TAG_DW_TAG_ENUMERATION_TYPE,
                               LLVM_DWARF_TAG_DW_TAG_STRUCTURE_TYPE),
                       llvm_di_composite_type_attr_tag(attr));
  default: return false;
  }
}

// --- Spelling ---

static int spell(Speller *s, CnAttr attr);

static void put_string(Text *text, CnStr string) {
  put(text, "\"");
  for (size_t i = 0; i < string.size; i++) {
    unsigned char c = string.data[i];
    if (c < ' ' || c == '"' || c == '\\')
      put(text, cn_format("\\%02X", c));
    else
      cn_push(text, (char)c);
  }
  put(text, "\"");
}

static void put_value(Speller *s, Text *text, CnAttr value, bool is_signed) {
  switch (cn_attr_kind(value)) {
  case CN_ATTR_STRING: put_string(text, cn_attr_string(value)); break;
  case CN_ATTR_INTEGER:
    if (cn_attr_bits(value).width == 1)
      put(text, cn_attr_bool(value) ? "true" : "false");
    else
      put(text, cn_format(is_signed ? "%" PRId64 : "%" PRIu64, cn_attr_int(value)));
    break;
  case CN_ATTR_ARRAY:
    put(text, "!{");
    CnAttrs items = cn_attr_items(value);
    for (int i = 0; i < items.count; i++) {
      put(text, i ? ", " : "");
      put_value(s, text, items.items[i], is_signed);
    }
    put(text, "}");
    break;
  case LLVM_DI_NULL_TYPE_ATTR: put(text, "null"); break;
  case LLVM_DI_ANNOTATION_ATTR:
    put(text, "!{!");
    put_string(text, llvm_di_annotation_attr_name(value));
    put(text, ", !");
    put_string(text, llvm_di_annotation_attr_value(value));
    put(text, "}");
    break;
  default: put(text, cn_format("!%d", spell(s, value)));
  }
}

static bool is_absent(CnAttr value) {
  return cn_null(value) || cn_attr_is(value, LLVM_DI_NULL_TYPE_ATTR) ||
         (cn_attr_is(value, CN_ATTR_STRING) && !cn_attr_string(value).size) ||
         (cn_attr_is(value, CN_ATTR_ARRAY) && !cn_attr_items(value).count);
}

// Enums are written as their numbers, which are LLVM's.
static void put_fields(Speller *s, Text *text, CnAttr attr) {
  CnKind kind = cn_attr_kind(attr);
  CnFields params = target_params(attr);
  bool is_range = kind == LLVM_DI_SUBRANGE_ATTR || kind == LLVM_DI_GENERIC_SUBRANGE_ATTR;
  for (int i = 0, start = text->count; i < params.count; i++) {
    Field field = field_of(s->t, kind, params.items[i].name);
    CnAttr value = cn_attr_param(attr, kind, i);
    if (!field.name || (is_absent(value) && !field.absent)) continue;
    put(text, text->count > start ? ", " : "");
    put(text, field.name);
    put(text, ": ");
    if (is_absent(value))
      put(text, field.absent);
    else
      put_value(s, text, value, is_range);
  }
}

static int argument_count(int64_t operation) {
  switch (operation) {
  case LLVM_DWARF_OP_DW_OP_LLVM_CONVERT:
  case LLVM_DWARF_OP_DW_OP_LLVM_FRAGMENT: return 2;
  case LLVM_DWARF_OP_DW_OP_CONSTS:
  case LLVM_DWARF_OP_DW_OP_CONSTU:
  case LLVM_DWARF_OP_DW_OP_DEREF_SIZE:
  case LLVM_DWARF_OP_DW_OP_LLVM_ARG:
  case LLVM_DWARF_OP_DW_OP_LLVM_ENTRY_VALUE:
  case LLVM_DWARF_OP_DW_OP_LLVM_TAG_OFFSET:
  case LLVM_DWARF_OP_DW_OP_PLUS_UCONST: return 1;
  default: return 0;
  }
}

// LLVM reads past the end of an expression whose last step lacks an argument.
static void put_steps(Speller *s, Text *text, CnAttr expression) {
  int start = text->count;
  CN_FOR (step, cn_attr_items(llvm_di_expression_attr_steps(expression))) {
    CnInts words = cn_attr_ints(step);
    if (!words.count || words.count != 1 + argument_count(words.items[0]))
      refuse(s->t, "has a debug expression in which a step has the wrong number of arguments");
    CN_FOR (word, words) put(text, cn_format("%s%" PRIu64, text->count > start ? ", " : "", word));
  }
}

// LLVM follows scopes outwards without checking either rule.
static void link_scope(Speller *s, int number, CnAttr attr) {
  CnAttr scope = param_named(attr, "scope");
  if (cn_null(scope)) return;
  bool is_local = cn_contains(cn_ints(LLVM_DI_LEXICAL_BLOCK_ATTR, LLVM_DI_LEXICAL_BLOCK_FILE_ATTR,
                                      LLVM_DI_LOCAL_VARIABLE_ATTR, LLVM_DI_LABEL_ATTR),
                              cn_attr_kind(attr));
  if (is_local && !llvm_is_di_local_scope(scope))
    refuse(s->t, "has a DI%s whose scope is no subprogram or lexical block", node_name(attr));
  int parent = spell(s, scope), outer = parent;
  while (outer && outer != number) outer = node_at(s, outer)->scope;
  if (outer)
    refuse(s->t, "has a DI%s that lies in its own scope", node_name(attr));
  else
    node_at(s, number)->scope = parent;
}

// Whether `type` is another name for no type at all, or a qualified one.
static bool is_void(CnAttr type) {
  if (!cn_attr_is(type, LLVM_DI_DERIVED_TYPE_ATTR)) return false;
  LlvmDwarfTag tag = llvm_di_derived_type_attr_tag(type);
  CnAttr base = llvm_di_derived_type_attr_base_type(type);
  return tag != LLVM_DWARF_TAG_DW_TAG_POINTER_TYPE && (is_absent(base) || is_void(base));
}

static bool is_importable(CnAttr entity) {
  return cn_contains(cn_ints(LLVM_DI_NAMESPACE_ATTR, LLVM_DI_MODULE_ATTR, LLVM_DI_SUBPROGRAM_ATTR,
                             LLVM_DI_GLOBAL_VARIABLE_ATTR, LLVM_DI_IMPORTED_ENTITY_ATTR,
                             LLVM_DI_BASIC_TYPE_ATTR, LLVM_DI_COMPOSITE_TYPE_ATTR,
                             LLVM_DI_DERIVED_TYPE_ATTR, LLVM_DI_STRING_TYPE_ATTR,
                             LLVM_DI_SUBROUTINE_TYPE_ATTR),
                     cn_attr_kind(entity));
}

// These too pass the verifier and crash the back end, and have no harmless repair.
static void check_for_back_end(Translator *t, CnAttr attr) {
  if (cn_attr_is(attr, LLVM_DI_LOCAL_VARIABLE_ATTR) &&
      is_void(llvm_di_local_variable_attr_type(attr)))
    refuse(t, "has a DILocalVariable whose type is void");
  if (cn_attr_is(attr, LLVM_DI_DERIVED_TYPE_ATTR) &&
      llvm_di_derived_type_attr_tag(attr) == LLVM_DWARF_TAG_DW_TAG_PTR_TO_MEMBER_TYPE &&
      is_absent(llvm_di_derived_type_attr_extra_data(attr)))
    refuse(t, "has a pointer to a member without its class in extraData");
  if (cn_attr_is(attr, LLVM_DI_IMPORTED_ENTITY_ATTR) &&
      !is_importable(llvm_di_imported_entity_attr_entity(attr)))
    refuse(t, "has a DIImportedEntity whose entity cannot be imported");
}

static void fill_node(Speller *s, int number, CnAttr attr) {
  Text text = {};
  put(&text,
      cn_format("!%d = %s!DI%s(", number, is_distinct(attr) ? "distinct " : "", node_name(attr)));
  if (s->t->for_back_end) check_for_back_end(s->t, attr);
  link_scope(s, number, attr);
  (cn_attr_is(attr, LLVM_DI_EXPRESSION_ATTR) ? put_steps : put_fields)(s, &text, attr);
  node_at(s, number)->text = text;
}

// The node around `attr` that has the same recId, or 0.
static int enclosing_node(Speller *s, CnAttr attr, CnAttr recursion) {
  int number = cn_some(recursion) ? (int)cn_table_get(&s->open, recursion.bits) : 0;
  if (number && cn_attr_kind(node_at(s, number)->attr) != cn_attr_kind(attr))
    refuse(s->t, "has a type and a subprogram with the same recId");
  CnAttr is_self = param_named(attr, "isRecSelf");
  if (!number && cn_some(is_self) && cn_attr_bool(is_self))
    refuse(s->t, "has a DI%s with isRecSelf, but none with its recId around it", node_name(attr));
  return number;
}

static int add_node(Speller *s, CnAttr attr, CnAttr recursion, CnAttr id) {
  cn_vec_push(&s->nodes, (Node){.attr = attr, .user = s->t->op});
  int number = s->nodes.count;
  if (cn_some(id)) cn_table_set(&s->ids, id.bits, number);
  if (cn_some(recursion)) cn_table_set(&s->open, recursion.bits, number);
  fill_node(s, number, attr);
  if (cn_some(recursion)) cn_table_remove(&s->open, recursion.bits);
  return number;
}

static int spell(Speller *s, CnAttr attr) {
  if (!node_name(attr)) refuse(s->t, "has %s among its debug information", cn_attr_text(attr));
  int number = (int)cn_table_get(&s->t->debug_numbers, attr.bits);
  if (number || s->t->failed) return number;
  CnAttr recursion = param_named(attr, "recId");
  CnAttr id = cn_attr_is(attr, LLVM_DI_SUBPROGRAM_ATTR) ? param_named(attr, "id") : CN_NO_ATTR;
  number = enclosing_node(s, attr, recursion);
  if (number) return number; // elsewhere it may stand for another
  if (cn_some(id)) number = (int)cn_table_get(&s->ids, id.bits);
  if (!number) number = add_node(s, attr, recursion, id);
  cn_table_set(&s->t->debug_numbers, attr.bits, number);
  return number;
}

// The number of the compile unit that lists a global variable, or 0. As in MLIR, that is found only
// from a unit, a module in one, a subprogram, or a common block in one.
static int unit_of(Speller *s, int variable) {
  int scope = node_at(s, variable)->scope;
  CnAttr attr = scope ? node_at(s, scope)->attr : CN_NO_ATTR;
  if (cn_attr_is(attr, LLVM_DI_MODULE_ATTR) || cn_attr_is(attr, LLVM_DI_COMMON_BLOCK_ATTR)) {
    scope = node_at(s, scope)->scope;
    attr = scope ? node_at(s, scope)->attr : CN_NO_ATTR;
  }
  if (cn_attr_is(attr, LLVM_DI_SUBPROGRAM_ATTR)) attr = llvm_di_subprogram_attr_compile_unit(attr);
  return cn_attr_is(attr, LLVM_DI_COMPILE_UNIT_ATTR) ? spell(s, attr) : 0;
}

static void add_use(Speller *s, DebugUse use) {
  s->t->op = use.op;
  int number = spell(s, use.attr);
  if (s->t->failed || !cn_attr_is(use.attr, LLVM_DI_GLOBAL_VARIABLE_EXPRESSION_ATTR)) return;
  int unit = unit_of(s, spell(s, llvm_di_global_variable_expression_attr_var(use.attr)));
  Text *globals = unit ? &node_at(s, unit)->globals : nullptr;
  if (globals) put(globals, cn_format("%s!%d", globals->count ? ", " : "", number));
}

// --- Parsing ---

static const char *whole_text(Speller *s) {
  Text text = {};
  CN_FOR (node, s->nodes) {
    cn_append(&text, node.text);
    if (node.globals.count)
      put(&text, cn_format(", globals: !{%.*s}", node.globals.count, node.globals.items));
    put(&text, ")\n");
  }
  put(&text, "!all = !{");
  for (int i = 1; i <= s->nodes.count; i++) put(&text, cn_format(i > 1 ? ", !%d" : "!%d", i));
  put(&text, "}");
  cn_push(&text, 0);
  return text.items;
}

// `message` begins with "text:line:column: error: ".
static void report(Speller *s, const char *message) {
  int64_t line = strtol(message + strcspn(message, "0123456789"), nullptr, 10);
  const Node *node = node_at(s, (int)cn_max(1, cn_min(line, s->nodes.count)));
  const char *mark = strstr(message, "error: "),
             *reason = mark ? mark + strlen("error: ") : message;
  s->t->op = node->user;
  refuse(s->t, "has a DI%s that LLVM does not accept: %.*s", node_name(node->attr),
         (int)strcspn(reason, "\n"), reason);
}

static void parse_nodes(Speller *s) {
  Translator *t = s->t;
  const char *message;
  LLVMModuleRef holder = target_parse(t, whole_text(s), &message);
  if (!holder) {
    report(s, message);
    return;
  }
  LLVMValueRef *made = (LLVMValueRef *)cn_scratch_zeroed(s->nodes.count, sizeof(LLVMValueRef));
  LLVMGetNamedMetadataOperands(holder, "all", made);
  for (int i = 0; i < s->nodes.count; i++) {
    cn_vec_push(&t->debug_nodes, LLVMValueAsMetadata(made[i]));
    if (cn_attr_is(s->nodes.items[i].attr, LLVM_DI_COMPILE_UNIT_ATTR))
      LLVMAddNamedMetadataOperand(t->module, "llvm.dbg.cu", made[i]);
  }
}

static void make_nodes(Translator *t) {
  Speller s = {.t = t};
  CnOp current = t->op;
  CN_FOR (use, target_debug_uses(t->root)) add_use(&s, use);
  if (!t->failed) parse_nodes(&s);
  free(s.nodes.items);
  t->op = current;
  t->debug_builder = LLVMCreateDIBuilder(t->module);
}

LLVMMetadataRef target_debug_node(Translator *t, CnAttr attr) {
  if (!t->debug_builder) make_nodes(t);
  uint64_t number = cn_table_get(&t->debug_numbers, attr.bits);
  if (!number) refuse(t, "has debug information where LLVM IR has no place for it");
  return t->failed ? nullptr : t->debug_nodes.items[number - 1];
}
