// Whether a system of constraints has an integer solution. Equalities are substituted away, and
// then variables are eliminated by Fourier and Motzkin's method. Over the integers that is exact
// while one side of each pair of bounds has the coefficient 1, as it has in most loop nests. The
// other systems go to isl.
#include "cairn/constraints.h"

#include "cairn/number.h"

#include <isl/ctx.h>
#include <isl/mat.h>
#include <isl/options.h>
#include <isl/set.h>
#include <isl/space.h>
#include <isl/val.h>
#include <stdlib.h>

enum { MAX_VARIABLES = 256, MAX_ROWS = 1024, MAX_NEW_ROWS = 256, MAX_ISL_OPERATIONS = 200000 };
// A sum of two products of numbers up to this fits in 64 bits.
#define MAX_ENTRY INT32_MAX

typedef enum { UNDECIDED, EMPTY, SOLVABLE, TOO_HARD } Verdict;

// The coefficient of each variable, and then the constant.
typedef int64_t *Row;
typedef CN_LIST(Row) Rows;

typedef struct {
  int width; // the number of variables
  int row_limit;
  Rows equalities, inequalities;
  bool is_inexact; // a solution may be only a rational one
  Verdict verdict;
} Solver;

// --- Rows ---

static int64_t common_divisor(const Solver *s, const int64_t *row) {
  int64_t divisor = 0;
  for (int i = 0; i < s->width && divisor != 1; i++)
    divisor = (int64_t)cn_gcd(divisor, llabs(row[i]));
  return divisor;
}

static void check_range(Solver *s, const int64_t *row) {
  for (int i = 0; i <= s->width; i++)
    if (row[i] > MAX_ENTRY || row[i] < -MAX_ENTRY) s->verdict = TOO_HARD;
}

// Divides the row by the common factor of its coefficients. False if it has nothing more to say.
static bool normalize(Solver *s, Row row, bool is_equality) {
  if (s->verdict) return false;
  int64_t divisor = common_divisor(s, row), constant = row[s->width];
  bool fails =
      !divisor ? constant < 0 || (is_equality && constant) : is_equality && constant % divisor;
  if (fails) s->verdict = EMPTY;
  for (int i = 0; divisor > 1 && i <= s->width; i++) row[i] = cn_floor_div(row[i], divisor);
  return divisor && !fails;
}

// Of two inequalities that differ only in the constant, the tighter one is kept.
static void keep_inequality(Solver *s, Row row) {
  if (!normalize(s, row, false)) return;
  CN_FOR (other, s->inequalities) {
    if (memcmp(other, row, s->width * sizeof *row) != 0) continue;
    other[s->width] = cn_min(other[s->width], row[s->width]);
    return;
  }
  cn_push(&s->inequalities, row);
  if (s->inequalities.count > s->row_limit) s->verdict = TOO_HARD;
}

// --- Equalities ---

// Puts `x - terms` for the variable x in each of `rows`.
static void shift_variable(Solver *s, Rows rows, int x, const int64_t *terms) {
  CN_FOR (row, rows) {
    int64_t factor = row[x];
    if (!factor || s->verdict) continue;
    for (int i = 0; i <= s->width; i++) row[i] -= factor * terms[i];
    check_range(s, row);
  }
}

// As in Euclid's algorithm, each round leaves remainders of the smallest coefficient. Once that is
// 1, its variable is replaced by what it equals.
static void eliminate_equality(Solver *s, Row row) {
  Row terms = cn_scratch((s->width + 1) * sizeof *terms);
  while (normalize(s, row, true)) {
    int x = -1;
    for (int i = 0; i < s->width; i++)
      if (row[i] && (x < 0 || llabs(row[i]) < llabs(row[x]))) x = i;
    for (int i = 0; i <= s->width; i++) terms[i] = row[i] / row[x];
    if (llabs(row[x]) != 1) terms[x] = 0;
    shift_variable(s, s->equalities, x, terms);
    shift_variable(s, s->inequalities, x, terms);
  }
}

// --- Inequalities ---

// The variable that is cheapest to eliminate, among those that go exactly if there are any.
static int choose_variable(Solver *s) {
  int best = -1, best_cost = 0, inexact = MAX_ROWS * MAX_ROWS;
  for (int x = 0; x < s->width; x++) {
    int bounds[2] = {};
    bool is_scaled[2] = {};
    CN_FOR (row, s->inequalities) {
      bounds[row[x] > 0] += row[x] != 0;
      is_scaled[row[x] > 0] |= llabs(row[x]) > 1;
    }
    int cost = bounds[0] * bounds[1] + (is_scaled[0] && is_scaled[1] ? inexact : 0);
    if (bounds[0] + bounds[1] == 0 || (best >= 0 && cost >= best_cost)) continue;
    best = x;
    best_cost = cost;
    if (cost <= 1) break;
  }
  s->is_inexact |= best_cost >= inexact;
  return best;
}

static void eliminate_variable(Solver *s, int x) {
  Rows lower = {}, upper = {}, rest = {};
  CN_FOR (row, s->inequalities) cn_push(!row[x] ? &rest : row[x] > 0 ? &lower : &upper, row);
  s->inequalities = rest;
  CN_FOR (low, lower) {
    CN_FOR (high, upper) {
      if (s->verdict) return;
      Row sum = cn_scratch((s->width + 1) * sizeof *sum);
      for (int i = 0; i <= s->width; i++) sum[i] = low[x] * high[i] - high[x] * low[i];
      check_range(s, sum);
      keep_inequality(s, sum);
    }
  }
}

static Verdict eliminate_all(const CnSystem *system) {
  Solver s = {.width = system->variable_count,
              .row_limit = (int)cn_min(system->rows.count + MAX_NEW_ROWS, MAX_ROWS)};
  CN_FOR (constraint, system->rows) {
    Row row = cn_scratch((s.width + 1) * sizeof *row);
    for (int i = 0; i < s.width; i++) row[i] = cn_linear_coefficient(constraint.form, i);
    row[s.width] = constraint.form.constant;
    check_range(&s, row);
    cn_push(constraint.is_equality ? &s.equalities : &s.inequalities, row);
  }
  CN_FOR (row, s.equalities) eliminate_equality(&s, row);
  Rows given = s.inequalities;
  s.inequalities = (Rows){};
  CN_FOR (row, given) keep_inequality(&s, row);
  while (!s.verdict && s.inequalities.count) eliminate_variable(&s, choose_variable(&s));
  if (s.verdict) return s.verdict;
  return s.is_inexact ? TOO_HARD : SOLVABLE;
}

// --- isl. Nothing here can be a misuse, so there is nothing to clean up after one. ---

static isl_mat *matrix_of(isl_ctx *isl, const CnSystem *system, bool equalities) {
  int count = 0, width = system->variable_count;
  CN_FOR (row, system->rows) count += row.is_equality == equalities;
  isl_mat *matrix = isl_mat_alloc(isl, count, width + 1);
  CN_FOR (row, system->rows) {
    if (row.is_equality != equalities) continue;
    count--;
    for (int i = 0; i <= width; i++) {
      int64_t entry = i < width ? cn_linear_coefficient(row.form, i) : row.form.constant;
      matrix = isl_mat_set_element_val(matrix, count, i, isl_val_int_from_si(isl, entry));
    }
  }
  return matrix;
}

static Verdict ask_isl(const CnSystem *system) {
  isl_ctx *isl = isl_ctx_alloc();
  if (!isl) return TOO_HARD;
  isl_options_set_on_error(isl, ISL_ON_ERROR_CONTINUE);
  isl_ctx_set_max_operations(isl, MAX_ISL_OPERATIONS);
  isl_basic_set *set = isl_basic_set_from_constraint_matrices(
      isl_space_set_alloc(isl, 0, system->variable_count), matrix_of(isl, system, true),
      matrix_of(isl, system, false), isl_dim_set, isl_dim_div, isl_dim_param, isl_dim_cst);
  isl_bool is_empty = isl_basic_set_is_empty(set);
  isl_basic_set_free(set);
  isl_ctx_free(isl);
  return is_empty == isl_bool_true ? EMPTY : SOLVABLE;
}

bool cn_system_may_hold(const CnSystem *system) {
  if (system->is_vague || system->variable_count > MAX_VARIABLES) return true;
  CnScratchMark mark = cn_scratch_mark();
  Verdict verdict = eliminate_all(system);
  cn_scratch_rewind(mark);
  return (verdict == TOO_HARD ? ask_isl(system) : verdict) != EMPTY;
}
