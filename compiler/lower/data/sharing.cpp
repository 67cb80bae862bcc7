#include "compiler/lower/data/sharing.hpp"

#include <algorithm>

#include "compiler/language/functions/library.hpp"

namespace gsg::compiler::data {
namespace {

/// A region is code that runs as a whole or not at all: one root, or one operand that is read
/// lazily. An expression that only one region reads is computed once there, with no bookkeeping.
struct Reads {
  std::uint32_t region = none;
  std::uint32_t count = 0;
  bool from_several_regions = false;

  void add(std::uint32_t reader) {
    from_several_regions = from_several_regions || (count > 0 && region != reader);
    region = reader;
    ++count;
  }
};

std::vector<Reads> find_reads(const std::vector<Expression>& expressions,
                              const std::vector<ExpressionId>& roots,
                              const std::vector<bool>& given) {
  std::vector<Reads> reads(expressions.size());
  std::uint32_t regions = 0;
  for (const ExpressionId root : roots) {
    reads[root].add(regions++);
  }
  for (std::size_t id = expressions.size(); id-- > 0;) {
    if (reads[id].count == 0 || given[id]) {
      continue;
    }
    const Expression& expression = expressions[id];
    // A loop is always a routine, which can't see what its reader has computed.
    const bool stands_alone =
        reads[id].from_several_regions || expression.kind == ExpressionKind::Each;
    const std::uint32_t region = stands_alone ? regions++ : reads[id].region;
    for (std::size_t i = 0; i < expression.operands.size(); ++i) {
      const ExpressionId operand = expression.operands[i];
      reads[operand].add(reads_lazily(expression, i) ? regions++ : region);
      // Each pass of a loop reads again what was written outside it.
      reads[operand].from_several_regions |=
          expression.kind != ExpressionKind::Each && expressions[operand].frame < expression.frame;
    }
  }
  return reads;
}

bool may_be_empty(const Expression& expression, const std::vector<ExpressionFacts>& facts,
                  Topology topology) {
  const auto operand_may_be = [&](ExpressionId operand) { return facts[operand].may_be_empty; };
  switch (expression.kind) {
    case ExpressionKind::Gate:
      return true;
    case ExpressionKind::HostOutput:
      return expression.frame == 0 ? topology == Topology::Dataflow
                                   : operand_may_be(expression.operands.front());
    case ExpressionKind::HostCall:
      return expression.frame != 0 && std::ranges::any_of(expression.operands, operand_may_be);
    case ExpressionKind::IsEmpty:
      return false;
    case ExpressionKind::First:
      return std::ranges::all_of(expression.operands, operand_may_be);
    default:
      return std::ranges::any_of(expression.operands, operand_may_be);
  }
}

bool can_be_inlined(const CheckedProgram& checked, const Expression& call,
                    const std::vector<ExpressionFacts>& facts) {
  const Function& function = checked.functions[call.index];
  if (function.result == none || checked.nodes[function.body].is_flow || !function.locals.empty() ||
      facts[function.result].cost > max_copied_cost || facts[function.result].needs_epoch) {
    return false;
  }
  // A host call has one place for its outputs, which a second inlined call would overwrite.
  if (function.counts_each_call) {
    return false;
  }
  // Copying an argument to its input is what finds that it doesn't fit.
  for (std::size_t i = 0; i < function.inputs.size(); ++i) {
    const Type& given = checked.expressions[call.operands[i]].type;
    Capacities room = capacities_of(checked.variables[function.inputs[i]].type);
    room.cover(capacities_of(given));
    if (with_capacities(given, room) != checked.variables[function.inputs[i]].type ||
        facts[call.operands[i]].may_be_empty) {
      return false;
    }
  }
  return true;
}

bool is_step_call(const CheckedProgram& checked, const Expression& expression) {
  return expression.kind == ExpressionKind::Call &&
         (checked.functions[expression.index].has_effects ||
          checked.functions[expression.index].result == none);
}

/// Whether computing it twice could be told from computing it once, if only by the time it takes.
bool counts_each_time(const Expression& expression, bool is_inlined) {
  if (expression.kind == ExpressionKind::Call) {
    return !is_inlined;
  }
  return expression.kind == ExpressionKind::HostCall || expression.kind == ExpressionKind::Each ||
         (expression.kind == ExpressionKind::Function && library::draws(expression));
}

}  // namespace

bool reads_lazily(const Expression& expression, std::size_t position) {
  switch (expression.kind) {
    case ExpressionKind::And:
    case ExpressionKind::Or:
    case ExpressionKind::Select:
    case ExpressionKind::Gate:
    case ExpressionKind::First:
    case ExpressionKind::Each:
      return position > 0;
    case ExpressionKind::Previous:
      return true;
    default:
      return false;
  }
}

bool faults_by_itself(const Expression& expression) {
  switch (expression.kind) {
    case ExpressionKind::Function:
      return library::can_fault(expression);
    case ExpressionKind::Construct:
    case ExpressionKind::WithField:
    case ExpressionKind::Call:
    case ExpressionKind::Each:
      return true;
    default:
      return false;
  }
}

std::uint32_t own_cost(const Expression& expression) {
  switch (expression.kind) {
    case ExpressionKind::Constant:
    case ExpressionKind::Variable:
    case ExpressionKind::NodeOutput:
    case ExpressionKind::EventField:
    case ExpressionKind::Time:
    case ExpressionKind::DeltaTime:
    case ExpressionKind::HostOutput:
    case ExpressionKind::LoopList:
    case ExpressionKind::LoopIndex:
      return 0;
    case ExpressionKind::Each:
      return max_copied_cost + 1;
    case ExpressionKind::Construct:
    case ExpressionKind::Call:
      return static_cast<std::uint32_t>(expression.operands.size()) + 1;
    case ExpressionKind::Function:
      return std::max<std::uint32_t>(library::cost(expression), 1);
    default:
      return std::max<std::uint32_t>(static_cast<std::uint32_t>(expression.operands.size() / 2), 1);
  }
}

std::vector<ExpressionFacts> analyse_sharing(const CheckedProgram& checked,
                                             const std::vector<ExpressionId>& roots,
                                             const std::vector<bool>& given) {
  const std::vector<Reads> reads = find_reads(checked.expressions, roots, given);
  std::vector<ExpressionFacts> facts(reads.size());
  std::vector<bool> must_not_be_copied(reads.size());
  for (ExpressionId id = 0; id < reads.size(); ++id) {
    const Expression& expression = checked.expressions[id];
    ExpressionFacts& own = facts[id];
    own.may_be_empty = may_be_empty(expression, facts, checked.system.topology);
    own.is_routine = expression.kind == ExpressionKind::Each;
    own.is_inlined =
        expression.kind == ExpressionKind::Call && can_be_inlined(checked, expression, facts);
    if (given[id]) {
      continue;
    }
    bool counts = counts_each_time(expression, own.is_inlined);
    own.is_harmless = !counts && !faults_by_itself(expression);
    own.cost = own_cost(expression);
    own.has_step_call = is_step_call(checked, expression);
    own.has_call = expression.kind == ExpressionKind::Call;
    if (own.is_inlined) {
      const ExpressionFacts& result = facts[checked.functions[expression.index].result];
      own.is_harmless = result.is_harmless;
      own.cost = result.cost;
    }
    for (const ExpressionId operand : expression.operands) {
      const ExpressionFacts& read = facts[operand];
      own.cost = std::min(own.cost + (read.is_memoised ? 1 : read.cost), max_copied_cost + 1);
      own.is_harmless = own.is_harmless && read.is_harmless;
      own.has_step_call = own.has_step_call || read.has_step_call;
      own.has_call = own.has_call || read.has_call;
      own.needs_epoch = own.needs_epoch || read.needs_epoch;
      counts = counts || must_not_be_copied[operand];
    }
    own.is_memoised = reads[id].from_several_regions && !own.has_step_call &&
                      (counts || own.cost > max_copied_cost);
    own.is_routine = own.is_routine || own.is_memoised;
    own.needs_epoch = own.needs_epoch || own.is_memoised;
    own.is_reread = reads[id].count > 1 && !reads[id].from_several_regions;
    must_not_be_copied[id] = counts && !own.is_memoised;
  }
  return facts;
}

}  // namespace gsg::compiler::data
