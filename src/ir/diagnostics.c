// Reporting errors, and showing them with their source line.
#include "ir/node.h"
#include "support/buffer.h"

#include <stdlib.h>
#include <unistd.h>

void cn_set_diagnostic_handler(CnContext *ctx, CnDiagnosticHandler *handler, void *data) {
  require_context(ctx, __func__)->diagnostic_handler = handler;
  ctx->diagnostic_data = data;
}

static void deliver(CnContext *ctx, CnDiagnostic diagnostic) {
  this_thread.diagnostic_count++;
  if (this_thread.held) {
    size_t size = strlen(diagnostic.message) + 1;
    diagnostic.message = memcpy(cn_calloc(size, 1), diagnostic.message, size);
    cn_vec_push(&this_thread.held->list, diagnostic);
  } else if (ctx->diagnostic_handler) {
    ctx->diagnostic_handler(ctx, &diagnostic, ctx->diagnostic_data);
  } else {
    cn_print_diagnostic(ctx, &diagnostic, stderr);
  }
}

// The text of the variadic arguments that follow `format`.
#define FORMAT_ARGUMENTS(format)                                                                   \
  __extension__({                                                                                  \
    va_list arguments;                                                                             \
    va_start(arguments, format);                                                                   \
    const char *text = format_list(format, arguments);                                             \
    va_end(arguments);                                                                             \
    text;                                                                                          \
  })

void cn_report(CnContext *ctx, CnSeverity severity, CnLoc loc, const char *format, ...) {
  deliver(require_context(ctx, __func__), (CnDiagnostic){severity, loc, FORMAT_ARGUMENTS(format)});
}

bool cn_error(CnContext *ctx, CnLoc loc, const char *format, ...) {
  deliver(require_context(ctx, __func__), (CnDiagnostic){CN_ERROR, loc, FORMAT_ARGUMENTS(format)});
  return false;
}

bool cn_op_error(CnOp op, const char *format, ...) {
  const char *message = FORMAT_ARGUMENTS(format);
  return cn_error(cn_op_context(op), cn_op_loc(op), "'%s' op %s", cn_op_name(op).data, message);
}

bool cn_op_note(CnOp op, const char *format, ...) {
  deliver(cn_op_context(op), (CnDiagnostic){CN_NOTE, cn_op_loc(op), FORMAT_ARGUMENTS(format)});
  return false;
}

void release_diagnostics(CnContext *ctx, HeldDiagnostics *held, bool report) {
  CN_FOR (diagnostic, held->list) {
    if (report) deliver(ctx, diagnostic);
    free((char *)diagnostic.message);
  }
  free(held->list.items);
  *held = (HeldDiagnostics){};
}

static void drop_held(void *held) { release_diagnostics(nullptr, held, false); }

const char *capture_errors(CnContext *ctx, bool (*check)(void *data), void *data) {
  HeldDiagnostics held = {}, *outer = this_thread.held;
  cn_defer(drop_held, &held);
  this_thread.held = &held;
  const char *text = check(data) ? nullptr : "";
  this_thread.held = outer;
  for (int i = 0; text && i < held.list.count; i++) {
    CnDiagnostic d = held.list.items[i];
    text = cn_format("%s%s%s (%s)", text, i ? "; " : "", d.message, cn_loc_text(ctx, d.loc));
  }
  cn_run_deferred();
  return text;
}

// --- Spellings ---

const char *cn_loc_text(CnContext *ctx, CnLoc loc) {
  CnPosition at;
  if (cn_loc_position(ctx, loc, &at))
    return cn_format("%.*s:%u:%u", CN_STR_ARG(at.file), at.line, at.column);
  return cn_some(loc) ? cn_attr_text(cn_loc_attr(ctx, loc)) : "<unknown>:0";
}

const char *describe_op(const CnOpData *op) {
  const char *name = op->info->name.data;
  if (cn_null(op->loc)) return cn_format("'%s'", name);
  return cn_format("'%s' at %s", name, cn_loc_text(op->info->ctx, op->loc));
}

const char *cn_ints_text(CnInts ints) {
  Buffer text = {};
  for (int i = 0; i < ints.count; i++) {
    if (i) buffer_add(&text, cn_str(", "));
    if (ints.items[i] == CN_DYNAMIC)
      buffer_add_char(&text, '?');
    else
      buffer_add_signed(&text, ints.items[i]);
  }
  return cn_format("[%s]", buffer_finish(&text));
}

// --- Showing ---

static bool find_line(CnContext *ctx, CnPosition at, CnStr *line) {
  for (int i = ctx->sources.count - 1; i >= 0 && at.line; i--) {
    const CnSource *source = ctx->sources.items[i];
    if (!cn_str_equal(cn_attr_string(source->name), at.file)) continue;
    if (cn_is_bytecode(source->text)) return false;
    const char *start = source->text.data, *end = start + source->text.size;
    for (uint32_t number = 1; start && number < at.line; number++)
      if ((start = memchr(start, '\n', (size_t)(end - start)))) start++;
    if (!start) return false;
    *line = (CnStr){start, strcspn(start, "\r\n")};
    return true;
  }
  return false;
}

// Only a window of a long line is shown. Tabs are repeated under it, so that the caret lines up.
static void add_source_line(Buffer *out, CnStr line, uint32_t column, bool colour) {
  enum { WINDOW = 120 };
  size_t caret = (size_t)cn_min(column ? column - 1 : 0, (int64_t)line.size);
  size_t start = caret > WINDOW ? caret - WINDOW : 0;
  size_t end = (size_t)cn_min((int64_t)line.size, (int64_t)caret + WINDOW);
  buffer_format(out, "%s%.*s%s\n%s", start ? "..." : "", (int)(end - start), line.data + start,
                end < line.size ? "..." : "", start ? "   " : "");
  for (size_t i = start; i < caret; i++)
    if ((line.data[i] & 0xC0) != 0x80) buffer_add_char(out, line.data[i] == '\t' ? '\t' : ' ');
  buffer_add(out, cn_str(colour ? "\033[1;32m^\033[0m\n" : "^\n"));
}

void cn_print_diagnostic(CnContext *ctx, const CnDiagnostic *diagnostic, FILE *stream) {
  static const char *const names[] = {"error", "warning", "remark", "note"};
  static const int colours[] = {31, 35, 34, 36};
  CnScratchMark mark = cn_scratch_mark();
  CnSeverity severity = diagnostic->severity;
  bool colour = isatty(fileno(stream)) && !getenv("NO_COLOR");
  const char *place =
      cn_some(diagnostic->loc) ? cn_format("%s: ", cn_loc_text(ctx, diagnostic->loc)) : "";
  Buffer out = {};
  if (colour)
    buffer_format(&out, "\033[1m%s\033[%dm%s: \033[39m%s\033[0m\n", place, colours[severity],
                  names[severity], diagnostic->message);
  else
    buffer_format(&out, "%s%s: %s\n", place, names[severity], diagnostic->message);
  CnPosition at;
  CnStr line;
  if (cn_loc_position(ctx, diagnostic->loc, &at) && find_line(ctx, at, &line))
    add_source_line(&out, line, at.column, colour);
  fputs(buffer_finish(&out), stream);
  cn_scratch_rewind(mark);
}
