// Each term, variable, parameter and result has a slot. A use that needs two of them to have one
// type joins their slots, and the joined slots share whatever type is found for any of them.

#include "compiler/import/yarn/infer_types.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <set>
#include <utility>

#include "compiler/import/yarn/built_ins.hpp"
#include "compiler/import/yarn/codes.hpp"
#include "compiler/language/system/declarations.hpp"

namespace gsg::compiler::import::yarn {
namespace {

/// A term's slot is its id.
using Slot = std::uint32_t;

class Slots {
 public:
  explicit Slots(std::size_t count) : parents_(count), types_(count) {
    std::iota(parents_.begin(), parents_.end(), 0);
  }

  Slot add(YarnType type) {
    parents_.push_back(static_cast<Slot>(parents_.size()));
    types_.push_back(type);
    return parents_.back();
  }

  Slot root(Slot slot) {
    while (parents_[slot] != slot) {
      slot = parents_[slot] = parents_[parents_[slot]];
    }
    return slot;
  }

  YarnType& type(Slot slot) { return types_[root(slot)]; }

  /// Fails, and changes nothing, if they have different types.
  bool join(Slot left, Slot right) {
    if (type(left).is_known() && type(right).is_known()) {
      return type(left) == type(right);
    }
    const YarnType known = type(left).is_known() ? type(left) : type(right);
    parents_[root(right)] = root(left);
    type(left) = known;
    return true;
  }

 private:
  std::vector<Slot> parents_;
  std::vector<YarnType> types_;
};

struct Argument {
  TermId value = none;
  Slot parameter = none;
  /// The parameter's type comes only from the calls.
  bool is_inferred = false;
};

struct FunctionSlots {
  std::vector<Slot> parameters;
  Slot result = none;
};

class Inference {
 public:
  Inference(const Story& story, const System& system, Declarations& declarations,
            Diagnostics& diagnostics)
      : story_(story),
        system_(system),
        declared_(declarations),
        diagnostics_(diagnostics),
        slots_(story.terms.size()) {}

  void run() {
    for (StoryVariable& variable : declared_.variables.all) {
      add_slot_of(variable);
    }
    // A declaration counts for more than a use, wherever it stands, so that the use is blamed.
    for (const bool are_smart : {false, true}) {
      for (Slot index = 0; index < variable_slots_.size(); ++index) {
        const Statement* written = declared_.variables.all[index].declaration;
        if (written != nullptr && declared_.variables.all[index].is_smart == are_smart) {
          visit_as(written->value, variable_slots_[index]);
        }
      }
    }
    for (const StoryNode& node : story_.nodes) {
      for (const Condition& condition : node.conditions) {
        visit_as(condition.test, slots_.add(yarn_bool));
      }
      for_each_statement(node.body, [&](const Statement& each) { visit_statement(each); });
    }
    settle();
    write_down();
  }

 private:
  void report(Span span, std::string message) {
    diagnostics_.report(codes::wrong_type, span, std::move(message));
  }

  void require(TermId value, Slot wanted) {
    if (!slots_.join(wanted, value)) {
      report(story_.terms[value].span,
             fmt::format("expected {}, but this is {}", describe(slots_.type(wanted), declared_),
                         describe(slots_.type(value), declared_)));
    }
  }

  void require(TermId value, YarnType wanted) { require(value, slots_.add(wanted)); }

  YarnType type_from_system(const Type& type, const Written& user) {
    const YarnType like = yarn_type_of(type);
    if (!like.is_known()) {
      diagnostics_.report(codes::untranslatable, user.span,
                          fmt::format("the system's '{}' has a type that Yarn lacks; a script can "
                                      "use numbers, strings and bools",
                                      user.text));
    }
    return like;
  }

  // Variables and functions.

  void add_slot_of(StoryVariable& variable) {
    for (const auto* own : {&system_.variables, &system_.shared, &system_.constants}) {
      const auto found = std::ranges::find(*own, variable.name.text, &Variable::name);
      if (found != own->end()) {
        variable.of_system = &*found;
        variable.type = type_from_system(found->type, variable.name);
      }
    }
    variable_slots_.push_back(slots_.add(variable.type));
  }

  Slot slot_of_variable(const Written& name) {
    std::uint32_t index = declared_.variables.index_of(name.text);
    if (index == none) {
      index = declared_.variables.add({.name = name});
      add_slot_of(declared_.variables.all.back());
    }
    return variable_slots_[index];
  }

  void find_in_system(GameFunction& function) {
    for (const NodeType& type : system_.node_types) {
      if (type.own.name == function.name.text) {
        function.node_type = &type;
        function.ports = type.own.inputs;
        const bool has_type = !type.own.outputs.empty() && !type.own.outputs.front().formula;
        function.result =
            has_type ? type_from_system(type.own.outputs.front().type, function.name) : YarnType{};
      }
    }
    const auto own = std::ranges::find(system_.functions, function.name.text, &Entry::key);
    if (own != system_.functions.end()) {
      function.function = &*own;
      if (const Tree* inputs = own->value.find("inputs")) {
        function.ports = read_ports(*inputs, Mapping::FunctionInput, system_, diagnostics_);
      }
    }
  }

  std::uint32_t find_function(const Term& call) {
    if (const std::uint32_t index = declared_.functions.index_of(call.text); index != none) {
      return index;
    }
    GameFunction function{.name = {call.text, call.span}};
    find_in_system(function);
    FunctionSlots& added = function_slots_.emplace_back();
    added.result = slots_.add(function.result);
    const std::size_t count = function.is_inferred() ? call.operands.size() : function.ports.size();
    for (std::size_t index = 0; index < count; ++index) {
      const bool is_typed = !function.is_inferred() && index < call.operands.size();
      added.parameters.push_back(
          slots_.add(is_typed ? type_from_system(function.ports[index].type, function.name)
                     : function.is_inferred() ? YarnType{}
                                              : yarn_type_of(function.ports[index].type)));
    }
    return declared_.functions.add(std::move(function));
  }

  // Statements and terms.

  void visit_statement(const Statement& statement) {
    visit_pieces(statement.line.speaker);
    visit_pieces(statement.line.text);
    if (statement.condition.test != none) {
      visit_as(statement.condition.test, slots_.add(yarn_bool));
    }
    if (statement.kind == StatementKind::Set) {
      visit_set(statement);
    } else if (statement.kind == StatementKind::Call) {
      unread_call_ = statement.value;
      visit(statement.value);
    } else if (statement.kind == StatementKind::Jump || statement.kind == StatementKind::Detour) {
      visit_as(statement.value, slots_.add(yarn_string));
    }
  }

  void visit_set(const Statement& set) {
    const Slot variable = slot_of_variable(set.name);
    if (declared_.variables.at(set.name.text).is_smart) {
      diagnostics_.report(codes::bad_declaration, set.name.span,
                          fmt::format("${} is a smart variable, which stands for its expression "
                                      "and can't be set",
                                      set.name.text));
    }
    visit_as(set.value, variable);
    if (set.detail.text == "+") {
      sums_.push_back(set.value);
    } else if (!set.detail.text.empty()) {
      require(set.value, yarn_number);
    }
  }

  void visit_pieces(const std::vector<Piece>& pieces) {
    for (const Piece& piece : pieces) {
      if (piece.value != none) {
        visit(piece.value);
        shown_.emplace_back(piece.value, piece.kind == Piece::Kind::Choice && piece.text != "select"
                                             ? yarn_number
                                             : yarn_string);
      }
      for (const Arm& arm : piece.arms) {
        visit_pieces(arm.pieces);
      }
    }
  }

  void visit_as(TermId expression, Slot wanted) {
    if (expression != none) {
      visit(expression);
      require(expression, wanted);
    }
  }

  void visit(TermId expression) {
    for (TermId id = story_.terms[expression].first; id <= expression; ++id) {
      const Term& term = story_.terms[id];
      if (term.kind == TermKind::Variable) {
        slots_.join(slot_of_variable({term.text, term.span}), id);
      } else if (term.kind == TermKind::Case) {
        visit_case(id);
      } else if (term.kind == TermKind::Call) {
        visit_call(id);
      } else if (term.kind == TermKind::Operator) {
        visit_operator(id);
      } else {
        slots_.type(id) = term.kind == TermKind::Number   ? yarn_number
                          : term.kind == TermKind::String ? yarn_string
                                                          : yarn_bool;
      }
    }
  }

  void visit_case(TermId id) {
    const Term& term = story_.terms[id];
    const std::uint32_t owner = declared_.enums.index_of(term.owner);
    if (owner != none) {
      slots_.type(id) = {YarnType::Kind::Enum, owner};
    } else if (!term.owner.empty()) {
      report(term.span, fmt::format("there is no enum {}", term.owner));
      return;
    }
    cases_.push_back(id);
  }

  void visit_operator(TermId id) {
    const Term& term = story_.terms[id];
    const std::string& sign = term.text;
    if (sign == "+" || sign == "==" || sign == "!=") {
      require(term.operands.back(), term.operands.front());
      slots_.join(sign == "+" ? term.operands.front() : slots_.add(yarn_bool), id);
      if (sign == "+") {
        sums_.push_back(id);
      }
      return;
    }
    const bool is_logic = sign == "and" || sign == "or" || sign == "xor" || sign == "not";
    for (const TermId operand : term.operands) {
      require(operand, is_logic ? yarn_bool : yarn_number);
    }
    slots_.type(id) = is_logic || sign[0] == '<' || sign[0] == '>' ? yarn_bool : yarn_number;
  }

  bool check_count(const Term& call, std::size_t count, std::string_view why) {
    if (call.operands.size() != count) {
      report(call.span,
             fmt::format("{} takes {} argument{}{}", call.text, count, count == 1 ? "" : "s", why));
    }
    return call.operands.size() == count;
  }

  void visit_built_in(TermId id, const BuiltIn& built_in) {
    const Term& call = story_.terms[id];
    slots_.type(id) = built_in.result;
    if (!check_count(call, built_in.parameters.size(), "")) {
      return;
    }
    for (std::size_t index = 0; index < call.operands.size(); ++index) {
      const char letter = built_in.parameters[index];
      if (letter == '*') {
        shown_.emplace_back(call.operands[index], yarn_string);
      } else {
        arguments_.push_back(
            {call.operands[index], slots_.add(letter == 'n' ? yarn_number : yarn_string)});
      }
    }
  }

  void visit_call(TermId id) {
    const Term& call = story_.terms[id];
    if (const BuiltIn* built_in = find_built_in(call.text)) {
      visit_built_in(id, *built_in);
      return;
    }
    const std::uint32_t index = find_function(call);
    GameFunction& function = declared_.functions.all[index];
    const FunctionSlots& own = function_slots_[index];
    function.is_read |= id != unread_call_;
    slots_.join(own.result, id);
    // The system's own inputs may have defaults, and checking the graph finds one that is missing.
    const bool may_lack = !function.is_inferred() && call.operands.size() < own.parameters.size();
    if (may_lack || check_count(call, own.parameters.size(),
                                function.is_inferred() ? " where it is first called" : "")) {
      for (std::size_t place = 0; place < call.operands.size(); ++place) {
        arguments_.push_back({call.operands[place], own.parameters[place], function.is_inferred()});
      }
    }
  }

  // What can only be settled once all uses are known.

  YarnType raw_type(YarnType type) const {
    return type.kind == YarnType::Kind::Enum ? declared_.enums.all[type.enumeration].raw : type;
  }

  /// An enum can be passed for its raw value. A function that is given cases of two enums of
  /// strings, or a case and a plain value, is taken to want that raw value.
  void pass(const Argument& argument) {
    const YarnType given = slots_.type(argument.value);
    YarnType& wanted = slots_.type(argument.parameter);
    if (given.is_known() && raw_type(given) == wanted) {
      return;
    }
    const bool shares_raw_type = given.is_known() && raw_type(given) == raw_type(wanted) &&
                                 (given == raw_type(given) || raw_type(given) == yarn_string);
    if (argument.is_inferred && given != wanted && shares_raw_type) {
      wanted = raw_type(given);
    } else if (argument.is_inferred && given.is_known() && !wanted.is_known()) {
      wanted = given;
    } else if (argument.is_inferred && !given.is_known() && wanted.is_known()) {
      slots_.type(argument.value) = wanted;
    } else {
      require(argument.value, argument.parameter);
    }
  }

  bool has_case(std::uint32_t enumeration, const Term& term) const {
    return std::ranges::count(declared_.enums.all[enumeration].cases, term.text, &EnumCase::name) >
           0;
  }

  void find_enum_of(TermId id) {
    const Term& term = story_.terms[id];
    std::vector<std::uint32_t> owners;
    for (std::uint32_t index = 0; index < declared_.enums.all.size(); ++index) {
      if (has_case(index, term)) {
        owners.push_back(index);
      }
    }
    if (owners.size() == 1) {
      slots_.type(id) = {YarnType::Kind::Enum, owners.front()};
    }
  }

  void check_case(TermId id) {
    const Term& term = story_.terms[id];
    const YarnType type = slots_.type(id);
    if (!type.is_known()) {
      report(term.span, fmt::format("not just one enum has a case {0}; declare it, or say which "
                                    "is meant, as in Name.{0}",
                                    term.text));
    } else if (type.kind != YarnType::Kind::Enum) {
      report(term.span,
             fmt::format("expected {}, but this is an enum's case", describe(type, declared_)));
    } else if (!has_case(type.enumeration, term)) {
      report(term.span, fmt::format("{} has no case {}",
                                    declared_.enums.all[type.enumeration].name.text, term.text));
    }
  }

  void settle() {
    const auto is_known = [&](const Argument& each) { return slots_.type(each.value).is_known(); };
    const auto open = std::ranges::stable_partition(arguments_, is_known);
    std::for_each(arguments_.begin(), open.begin(), [&](const Argument& each) { pass(each); });
    for (const TermId id : cases_) {
      if (!slots_.type(id).is_known()) {
        find_enum_of(id);
      }
    }
    std::ranges::for_each(open, [&](const Argument& each) { pass(each); });
    // Yarn learns of a game's functions from its code. Here, one that is only shown gives words.
    for (const auto& [id, likely] : shown_) {
      const Term& term = story_.terms[id];
      if (term.kind == TermKind::Call && !slots_.type(id).is_known() &&
          declared_.functions.at(term.text).is_inferred()) {
        slots_.type(id) = likely;
      }
    }
    std::ranges::for_each(cases_, [&](TermId id) { check_case(id); });
    for (const TermId id : sums_) {
      const YarnType type = slots_.type(id);
      if (type.is_known() && type != yarn_number && type != yarn_string) {
        report(story_.terms[id].span, fmt::format("'+' takes numbers or strings, but this is {}",
                                                  describe(type, declared_)));
      }
    }
  }

  /// Reports each set of slots that has no type just once, and only if all else is right.
  YarnType final_type(Slot slot, Span span, const std::string& advice) {
    if (!slots_.type(slot).is_known() && is_sound_ && blamed_.insert(slots_.root(slot)).second) {
      report(span, "nothing shows the type of " + advice);
    }
    return slots_.type(slot);
  }

  void write_down() {
    is_sound_ = !diagnostics_.has_errors();
    for (std::size_t index = 0; index < variable_slots_.size(); ++index) {
      StoryVariable& variable = declared_.variables.all[index];
      variable.type = final_type(
          variable_slots_[index], variable.name.span,
          fmt::format("${0}; declare it, as in <<declare ${0} = 0>>", variable.name.text));
    }
    for (std::size_t index = 0; index < function_slots_.size(); ++index) {
      GameFunction& function = declared_.functions.all[index];
      const std::string advice = fmt::format(
          "what {} takes and gives; declare it in a system, and name that with --system",
          function.name.text);
      const auto type_of = [&](Slot slot, bool is_needed) {
        return is_needed && function.is_inferred() ? final_type(slot, function.name.span, advice)
                                                   : slots_.type(slot);
      };
      function.result = type_of(function_slots_[index].result, function.is_read);
      for (const Slot parameter : function_slots_[index].parameters) {
        function.parameters.push_back(type_of(parameter, true));
      }
    }
    for (TermId id = 0; id < story_.terms.size(); ++id) {
      declared_.term_types.push_back(slots_.type(id));
    }
  }

  const Story& story_;
  const System& system_;
  Declarations& declared_;
  Diagnostics& diagnostics_;
  Slots slots_;
  std::vector<Slot> variable_slots_;
  std::vector<FunctionSlots> function_slots_;
  /// The call that is the whole of the latest `<<call>>`.
  TermId unread_call_ = none;
  std::vector<Argument> arguments_;
  std::vector<TermId> cases_;
  std::vector<TermId> sums_;
  /// Values that may be of any type, each with the type that it most likely has.
  std::vector<std::pair<TermId, YarnType>> shown_;
  bool is_sound_ = false;
  std::set<Slot> blamed_;
};

}  // namespace

void infer_types(const Story& story, const System& system, Declarations& declarations,
                 Diagnostics& diagnostics) {
  Inference(story, system, declarations, diagnostics).run();
}

}  // namespace gsg::compiler::import::yarn
