// Parses the functions of a large module on several threads.
//
// Where an op ends is known only once it is parsed, so the text is cut on a guess: before a line
// that is indented like the first op and begins like one. Each chunk is parsed on its own, and
// counts only if the chunk before it ended exactly where it begins, and if it neither failed nor
// shares a value with its surroundings. All else is thrown away and left to the ordinary parser,
// which therefore reports every error, and the result never depends on the guesses.
#include "text/parser.h"

#include <stdlib.h>

enum {
  CHUNK_SIZE = 32 << 10,     // at least
  WORTH_THREADS = 128 << 10, // of text that is left
  LONGEST_FIRST = 8 << 20,   // a first op that is longer is better split inside
};

typedef struct {
  const char *start, *end; // of lines; `end` is where the next chunk starts
  int line;
  CnOp holder; // a module with its ops; null if it failed
  Lexer after; // the token after its last op
  PendingLocs pending_locs;
  int64_t expansion;
} Chunk;

typedef struct {
  const CnParser *main;
  size_t indent;
  pthread_mutex_t lock; // also over the tables that the parsers share
  CN_VEC(Chunk *) chunks;
  Chunk *first;     // cut, but not yet taken
  const char *next; // where the next chunk starts; null when there are no more
  int next_line;
} Split;

// --- Cutting ---

static bool may_begin_op(const char *line, size_t indent) {
  for (size_t i = 0; i < indent; i++)
    if (line[i] != ' ' && line[i] != '\t') return false;
  return char_is(line[indent], CHAR_LETTER) || line[indent] == '"';
}

// In a text without indentation, loops and returns must not pass for functions.
static bool may_begin_chunk(const char *line, size_t indent) {
  if (!may_begin_op(line, indent)) return false;
  line += indent;
  return indent || *line == '"' || line[strcspn(line, "@\n")] == '@' || !strncmp(line, "module", 6);
}

// Null if the chunk would be longer than `longest`.
static Chunk *cut_chunk(Split *split, size_t longest) {
  const char *start = split->next, *limit = split->main->token.limit;
  const char *bound = (size_t)(limit - start) > longest ? start + longest : limit;
  const char *c = start + cn_min(CHUNK_SIZE, bound - start);
  while ((c = memchr(c, '\n', (size_t)(bound - c))) && !may_begin_chunk(++c, split->indent))
    continue;
  bool is_last = !c;
  if (is_last && bound < limit) return nullptr;
  Chunk *chunk = cn_calloc(1, sizeof *chunk);
  *chunk = (Chunk){.start = start, .end = is_last ? limit : c, .line = split->next_line};
  cn_vec_push(&split->chunks, chunk);
  split->next = is_last ? nullptr : c;
  if (!is_last) split->next_line += count_lines(start, c);
  return chunk;
}

// After a chunk that did not reach its end, those behind it cannot count.
static Chunk *take_chunk(Split *split, bool goes_on) {
  pthread_mutex_lock(&split->lock);
  if (!goes_on) split->next = nullptr;
  Chunk *chunk = split->first ? split->first : split->next ? cut_chunk(split, SIZE_MAX) : nullptr;
  split->first = nullptr;
  pthread_mutex_unlock(&split->lock);
  return chunk;
}

// --- Parsing chunks ---

typedef struct {
  CnParser parser;
  Chunk *chunk;
} Worker;

// What is inside a nested module may have to agree with the attributes of the real one around it.
static bool can_verify_early(const CnParser *p, const CnOpData *op) {
  uint64_t traits = op->info->traits;
  return p->will_verify && op->region_count && traits & CN_TRAIT_ISOLATED &&
         !p->forward_names.count && (!p->depth || !(traits & CN_TRAIT_SYMBOL_TABLE));
}

static bool parse_chunk(void *data) {
  CnParser *p = &((Worker *)data)->parser;
  Chunk *chunk = ((Worker *)data)->chunk;
  p->token.line = chunk->line;
  p->token.line_start = chunk->start;
  lex_from(&p->token, chunk->start);
  CnBlockData *block = make_holder(p, &chunk->holder);
  while (p->token.start < chunk->end && (at(p, TOKEN_WORD) || at(p, TOKEN_STRING))) {
    if (!parse_op(p, block)) return false;
    if (can_verify_early(p, block->last)) verify_early(block->last);
  }
  // What a dialect notes has to be checked against the whole text, in order.
  return !p->forward_names.count && !p->blocks.count && !p->notes.count;
}

static bool reached_end(const Chunk *chunk) {
  return cn_some(chunk->holder) && chunk->after.line_start == chunk->end &&
         chunk->after.previous_end <= chunk->end;
}

static void start_worker(CnParser *p, Split *split) {
  const CnParser *main = split->main;
  start_parser(p, main->ctx, cn_str(""), 1);
  p->token = main->token;
  p->source = main->source;
  p->depth = main->depth;
  p->will_verify = main->will_verify;
  p->expansion_left = main->expansion_left;
  p->default_dialect = main->default_dialect;
  p->shared = main->shared;
  p->shared_lock = &split->lock;
  open_scope(p);
}

static bool work(void *data, int index) {
  Split *split = data;
  Worker worker;
  CnParser *p = &worker.parser;
  HeldDiagnostics held = {}, *outer = this_thread.held;
  this_thread.held = &held;
  start_worker(p, split);
  for (bool goes_on = true; (worker.chunk = take_chunk(split, goes_on));) {
    Chunk *chunk = worker.chunk;
    Task task = {};
    int64_t expansion_left = p->expansion_left;
    if (!run_task(&task, parse_chunk, &worker) || held.list.count) {
      discard_pieces(p, chunk->holder);
      chunk->holder = CN_NO_OP;
    }
    free(task.misuse);
    chunk->after = p->token;
    chunk->expansion = expansion_left - p->expansion_left;
    chunk->pending_locs = p->pending_locs;
    p->pending_locs = (PendingLocs){};
    p->forward_uses.count = 0;
    goes_on = reached_end(chunk);
  }
  free_parser(p);
  release_diagnostics(p->ctx, &held, false);
  this_thread.held = outer;
  return true;
}

// --- Joining ---

static void adopt(CnParser *p, const Chunk *chunk, CnBlockData *block) {
  const CnBlockData *from = cn_regions_data(CN_OP_DATA(chunk->holder))[0]->first;
  if (from->first) p->token = chunk->after;
  p->expansion_left -= chunk->expansion;
  for (CnOpData *op; (op = from->first);) {
    unlink_op(op);
    link_op(op, block, nullptr);
  }
  CN_FOR (pending, chunk->pending_locs) cn_vec_push(&p->pending_locs, pending);
}

static void join_chunks(CnParser *p, Split *split, CnBlockData *block) {
  bool counts = true;
  CN_FOR (chunk, split->chunks) {
    counts = counts && chunk->expansion <= p->expansion_left;
    if (counts && cn_some(chunk->holder)) adopt(p, chunk, block);
    counts = counts && reached_end(chunk);
    if (cn_some(chunk->holder)) cn_op_erase(chunk->holder);
    free(chunk->pending_locs.items);
    free(chunk);
  }
  free(split->chunks.items);
}

void parse_ahead(CnParser *p, CnBlockData *block) {
  const char *start = p->token.start, *line = p->token.line_start;
  if (p->token.limit - start < WORTH_THREADS || !threads_pay(p->ctx)) {
    p->next_split = nullptr;
    return;
  }
  Split split = {p, (size_t)(start - line), PTHREAD_MUTEX_INITIALIZER, .next = line,
                 .next_line = p->token.line};
  if (p->names.count || p->forward_names.count || !may_begin_op(line, split.indent)) return;
  split.first = cut_chunk(&split, LONGEST_FIRST);
  if (split.first && split.next) cn_parallel_for(p->ctx, p->ctx->thread_count, work, &split);
  join_chunks(p, &split, block);
  pthread_mutex_destroy(&split.lock);
  // Tries that gain little get rarer and rarer, so that they cost little in all.
  bool gained = p->token.start - start >= 4 * CHUNK_SIZE;
  if (gained) p->split_pause = 0;
  p->next_split = p->token.start + cn_min(p->split_pause, p->token.limit - p->token.start);
  if (!gained) p->split_pause = 4 * p->split_pause + 4 * CHUNK_SIZE;
}
