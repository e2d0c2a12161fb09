// A whole text: alias definitions, top-level ops and metadata.
#include "bytecode/reader.h"
#include "cairn/dialects/builtin.h"
#include "text/parser.h"

#include <stdlib.h>

void start_parser(CnParser *p, CnContext *ctx, CnStr text, int line) {
  CnTable table = {.on_heap = true};
  *p = (CnParser){.ctx = ctx, .default_dialect = "builtin", .expansion_left = MAX_EXPANSION};
  p->forward_names = table;
  p->own_names = (SharedNames){table, table, table};
  p->shared = &p->own_names;
  p->token = (Lexer){
      .line = line, .line_start = text.data, .base = text.data, .limit = text.data + text.size};
  lex_from(&p->token, text.data);
}

void free_parser(CnParser *p) {
  for (int i = 0; i < p->scopes.count; i++) cn_table_free(&p->scopes.items[i].blocks);
  void *arrays[] = {p->names.items,
                    p->buckets,
                    p->forward_uses.items,
                    p->blocks.items,
                    p->scopes.items,
                    p->loose_regions.items,
                    p->spellings,
                    p->pending_locs.items,
                    p->external_resources.items,
                    p->op_spellings};
  for (int i = 0; i < CN_COUNT(arrays); i++) free(arrays[i]);
  free_repeats(p);
  cn_table_free(&p->forward_names);
  cn_table_free(&p->notes);
  cn_table_free(&p->own_names.aliases);
  cn_table_free(&p->own_names.resources);
  cn_table_free(&p->own_names.distinct);
}

// --- The top level ---

// alias ::= `#name` `=` attribute | `!name` `=` type
static bool parse_alias(CnParser *p) {
  CnStr name = token_text(&p->token);
  bool is_type = at(p, TOKEN_BANG);
  if (find_alias(p, name))
    return cn_parse_error(p, "the alias %.*s is defined twice", CN_STR_ARG(name));
  if (memchr(name.data, '.', name.size))
    return cn_parse_error(p, "the name of an alias cannot have a dot");
  advance(p);
  CnScratchMark mark = cn_scratch_mark();
  CnType type = {};
  CnAttr attr = CN_NO_ATTR;
  if (!expect(p, '=', "after the name of an alias") ||
      !(is_type ? cn_parse_type(p, &type) : cn_parse_attr(p, &attr)))
    return false;
  cn_scratch_rewind(mark);
  cn_table_set(&p->shared->aliases, cn_string_attr(p->ctx, name).bits,
               is_type ? type.bits : attr.bits);
  return true;
}

typedef struct {
  CnParser parser;
  const CnParseOptions *options;
  CnStr bytecode; // if it has data, there is no text
  CnOp root;      // a module, until the text turns out to have its own
} File;

static bool parse_item(CnParser *p, CnBlockData *block) {
  if (at(p, TOKEN_HASH) || at(p, TOKEN_BANG)) return parse_alias(p);
  if (at(p, TOKEN_METADATA_OPEN)) return parse_metadata(p);
  const char *start = p->token.start;
  if (may_parse_ahead(p)) parse_ahead(p, block);
  return p->token.start != start || parse_op(p, block);
}

static bool parse_text(CnParser *p, CnBlockData *block) {
  open_scope(p);
  while (!at(p, TOKEN_END))
    if (!parse_item(p, block)) return cn_parse_error(p, "this could not be parsed");
  return check_forward_uses(p) && resolve_pending_locs(p) && close_scope(p);
}

CnBlockData *make_holder(CnParser *p, CnOp *holder) {
  CnBuilder nowhere = cn_builder_detached(p->ctx, loc_in_line(p, 0, 0));
  *holder = builtin_module(&nowhere);
  return cn_address(cn_block_append(builtin_module_body(*holder), (CnTypes){}, nowhere.loc).bits);
}

static bool choose_root(File *file, const CnBlockData *block) {
  bool is_single = block->first && block->first == block->last;
  if (file->options->no_implicit_module && !is_single)
    return error_at(&file->parser, cn_op_loc(file->root),
                    "without an implicit module, the text must be exactly one op");
  if (!is_single || (!file->options->no_implicit_module && block->first->kind != BUILTIN_MODULE))
    return true;
  CnOp wrapper = file->root;
  cn_op_detach(file->root = op_handle(block->first));
  cn_op_erase(wrapper);
  return true;
}

static bool parse_file(void *data) {
  File *file = data;
  CnParser *p = &file->parser;
  CnBlockData *body = make_holder(p, &file->root);
  bool ok = file->bytecode.data ? read_bytecode(p, file->bytecode, body) : parse_text(p, body);
  if (!ok || !choose_root(file, body)) return false;
  return file->options->skip_verification || cn_verify(file->root);
}

typedef struct {
  CnParser *parser;
  CnOp holder;
} Pieces;

void free_stand_ins(CnParser *p) {
  CN_FOR (forward, p->forward_uses)
    if (forward.stand_in) free_object(p->ctx, CN_OBJECT_VALUE, forward.stand_in, nullptr);
  p->forward_uses.count = 0;
}

// The pieces of a failed parse refer to one another, so they are gathered and erased as one.
static bool erase_pieces(void *data) {
  CnParser *p = ((Pieces *)data)->parser;
  CnRegion rest = cn_region_create(p->ctx);
  CnBuilder end =
      cn_builder_at_end(cn_block_append(rest, (CnTypes){}, CN_UNKNOWN_LOC), CN_UNKNOWN_LOC);
  cn_op_move(((Pieces *)data)->holder, &end);
  CN_FOR (name, p->blocks)
    if (!name.block->parent) link_block(name.block, cn_address(rest.bits), nullptr);
  CnOpSpec spec = {};
  cn_push(&spec.regions, rest);
  CN_FOR (region, p->loose_regions)
    if (cn_alive(region) && cn_null(cn_region_parent(region))) cn_push(&spec.regions, region);
  cn_op_erase(op_handle(
      make_op(require_info(p->ctx, BUILTIN_MODULE, (CnStr){}, __func__), &spec, CN_UNKNOWN_LOC)));
  free_stand_ins(p);
  return true;
}

// A region that a hook made and dropped can keep them alive. They then go with the context.
void discard_pieces(CnParser *p, CnOp holder) {
  Task task = {};
  run_task(&task, erase_pieces, &(Pieces){p, holder});
  free(task.misuse);
}

static int line_of(CnSource *source, const char *start) {
  if (!source->counted_to || source->counted_to > start) {
    source->counted_to = source->text.data;
    source->counted_lines = 1;
  }
  source->counted_lines += count_lines(source->counted_to, start);
  source->counted_to = start;
  return source->counted_lines;
}

// Input must never end the process. So if a dialect's hook trips over something that it should have
// checked, that is reported as an error in the input.
static bool parse_guarded(File *file) {
  CnParser *p = &file->parser;
  Task task = {};
  bool ok = run_task(&task, parse_file, file);
  if (task.misuse)
    error_at(p, at(p, TOKEN_END) ? cn_op_loc(file->root) : token_loc(p), "malformed IR: %s",
             task.misuse);
  if (!ok) discard_pieces(p, file->root);
  free(task.misuse);
  return ok;
}

CnOp cn_parse_source(CnSource *source, const CnParseOptions *options) {
  static const CnParseOptions defaults;
  if (!source) cn_misuse(nullptr, __func__, "the source is null");
  File file = {.options = options ? options : &defaults};
  CnStr text = source->text, part = file.options->part;
  if (part.data && (part.data < text.data || part.data + part.size > text.data + text.size))
    cn_misuse(source->ctx, __func__, "the part is not inside the source's text");
  CnScratchMark mark = cn_scratch_mark();
  if (cn_is_bytecode(part.data ? part : text)) {
    file.bytecode = part.data ? part : text;
    start_parser(&file.parser, source->ctx, cn_str(""), 0);
  } else {
    start_parser(&file.parser, source->ctx, part.data ? scratch_copy(part) : text,
                 part.data ? line_of(source, part.data) : 1);
  }
  file.parser.source = source;
  file.parser.will_verify = !file.options->skip_verification;
  file.parser.expansion_left += EXPANSION_PER_BYTE * (int64_t)(part.data ? part : text).size;
  file.parser.next_split = file.parser.token.base;
  source->ctx->text_bytes += (int64_t)(part.data ? part : text).size;
  bool ok = parse_guarded(&file);
  CN_FOR (entry, file.parser.external_resources) {
    entry.root = file.root;
    if (ok) cn_vec_push(&source->ctx->external_resources, entry);
  }
  free_parser(&file.parser);
  cn_scratch_rewind(mark);
  return ok ? file.root : CN_NO_OP;
}

CnOp cn_parse_text(CnContext *ctx, const char *text) {
  CnSource *source = cn_source_from_text(ctx, "<text>", cn_str(text));
  cn_source_destroy(ctx->latest_text);
  return cn_parse_source(ctx->latest_text = source, nullptr);
}

// --- One type or attribute ---

static uintptr_t if_at_end(CnParser *p, bool ok, uintptr_t node) {
  return ok && (at(p, TOKEN_END) || cn_parse_expected(p, "nothing more")) ? node : 0;
}

uintptr_t parse_alone(CnParser *p, bool is_type) {
  CnType type = {};
  CnAttr attr = CN_NO_ATTR;
  bool ok = is_type ? cn_parse_type(p, &type) : cn_parse_attr(p, &attr);
  return if_at_end(p, ok, is_type ? type.bits : attr.bits);
}

static uintptr_t node_from_text(CnContext *ctx, const char *text, bool is_type) {
  CnParser p;
  start_parser(&p, ctx, cn_str(text), 1);
  uintptr_t node = parse_alone(&p, is_type);
  free_parser(&p);
  return node;
}

CnType cn_type_from_text(CnContext *ctx, const char *text) {
  return (CnType){node_from_text(require_context(ctx, __func__), text, true)};
}

CnAttr cn_attr_from_text(CnContext *ctx, const char *text) {
  return (CnAttr){node_from_text(require_context(ctx, __func__), text, false)};
}

CnAttr parse_default_attr(CnContext *ctx, const CnField *field) {
  CnParser p;
  CnAttr attr = CN_NO_ATTR;
  start_parser(&p, ctx, cn_str(field->default_text), 1);
  bool ok = parse_field_attr(&p, field, &attr);
  ok = if_at_end(&p, ok, attr.bits);
  free_parser(&p);
  if (!ok || !attr_meets(field->constraint, attr))
    cn_misuse(ctx, nullptr, "'%s' cannot be the default of '%s'", field->default_text, field->name);
  return attr;
}
