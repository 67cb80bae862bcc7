#include "compiler/ide/completion/expression.hpp"

#include <algorithm>
#include <iterator>
#include <optional>
#include <utility>
#include <vector>

#include "compiler/analysis/check/name_index.hpp"
#include "compiler/analysis/expression/tokens.hpp"
#include "compiler/base/limits.hpp"
#include "compiler/ide/names/holes.hpp"
#include "compiler/language/functions/easing.hpp"
#include "compiler/language/functions/typing.hpp"
#include "compiler/language/system/type_names.hpp"

namespace gsg::compiler::naming {
namespace {

using expression::Token;
using expression::TokenKind;

constexpr std::size_t nowhere = std::string_view::npos;

/// The expression of the hole that is open at the end of a text, if one is.
std::optional<std::string_view> open_hole(std::string_view text) {
  const auto runs = code_in_text(text);
  const bool is_open = !runs.empty() && runs.back().second == text.size();
  return is_open ? std::optional(text.substr(runs.back().first)) : std::nullopt;
}

/// Nothing if the text ends within a string.
std::optional<std::vector<Token>> scan_all(std::string_view text) {
  // `0..n` would be read as the numbers `0.` and `.n`.
  text.remove_prefix(text.rfind("..") == nowhere ? 0 : text.rfind("..") + 2);
  std::vector<Token> tokens;
  for (Token token = expression::scan_token(text, 0); token.kind != TokenKind::End;
       token = expression::scan_token(text, token.end())) {
    if (token.kind == TokenKind::Error &&
        (text[token.offset] == '\'' || text[token.offset] == '"')) {
      return std::nullopt;
    }
    tokens.push_back(token);
  }
  return tokens;
}

Offer value_offer(const Reading& reading, std::string name, Kind kind, const Type& type,
                  std::string doc = "") {
  return {.name = std::move(name),
          .kind = kind,
          .detail = type_name(type, reading.system()),
          .doc = std::move(doc),
          .reading = &reading,
          .type = type};
}

Offers outputs_of(const Reading& reading, NodeId node) {
  const checking::Draft& draft = reading.analysis.drafts[node];
  if (draft.form == nullptr) {
    return {};
  }
  const Offers declared =
      port_offers(reading, Kind::Field, declared_outputs(reading.program(), *draft.form));
  Offers offers;
  for (const Output& output : reading.program().nodes[node].outputs) {
    Offer& offer = offers.emplace_back(value_offer(reading, output.name, Kind::Port, output.type));
    if (const Offer* port = find_offer(declared, output.name)) {
      offer.doc = port->doc;
    } else if (const BuiltInNode* built_in = draft.form->built_in) {
      const auto found = std::ranges::find(built_in->outputs, output.name, &BuiltInPort::name);
      offer.doc = found != built_in->outputs.end() ? found->doc : "";
    }
  }
  return offers;
}

/// What can follow a value of that type and a dot.
Offers parts_of(const Reading& reading, const Type& type) {
  const System& system = reading.system();
  Offers offers;
  if (type.kind == TypeKind::Key) {
    offers = port_offers(reading, Kind::Field, &system.tables[type.definition].columns);
  } else if (is_struct(type) && type.definition != none) {
    offers = port_offers(reading, Kind::Field, &system.types[type.definition].fields);
  } else if (is_struct(type)) {
    for (const Member& member : members_of(type)) {
      offers.push_back(value_offer(reading, member.name, Kind::Field, member.type));
    }
  } else if (type == instance_type) {
    for (const Variable& variable : system.variables) {
      offers.push_back(variable_offer(reading, Kind::Variable, variable));
    }
  } else if (library::is_vector(type)) {
    const std::string_view letters = type.kind == TypeKind::Color ? "rgba" : "xyzw";
    for (const char letter : letters.substr(0, component_count(type))) {
      offers.push_back(value_offer(reading, {letter}, Kind::Field, component_type(type)));
    }
  }
  return offers;
}

Offers members_after(const Reading& reading, const Offer& owner) {
  if (owner.kind == Kind::Type) {
    return label_offers(reading, item_type(*owner.type));
  }
  if (owner.kind == Kind::Event) {
    return port_offers(reading, Kind::Field, owner.inputs);
  }
  Offers offers = owner.node != none ? outputs_of(reading, owner.node) : Offers();
  // `each.count` is a field of a ForEach's Item.
  const Offer* item = find_offer(offers, "Item");
  if (const std::optional<Type> type = item != nullptr ? item->type : owner.type) {
    append(offers, parts_of(reading, *type));
  }
  return offers;
}

Offers language_names(const Slot& slot) {
  const Reading& reading = *slot.reading;
  const Type real = reading.system().real();
  Offers offers{value_offer(reading, "time", Kind::Variable, double_type, "The clock, in seconds."),
                value_offer(reading, "dt", Kind::Variable, real, "The length of this tick."),
                value_offer(reading, "self", Kind::Variable, instance_type, "This instance."),
                value_offer(reading, "pi", Kind::Constant, real),
                value_offer(reading, "tau", Kind::Constant, real)};
  if (slot.place.state != none) {
    offers.push_back(value_offer(reading, "__stateTime", Kind::Variable, double_type,
                                 "The seconds since this state was entered."));
  }
  for (const char* word : {"true", "false", "none", "not", "and", "or"}) {
    offers.push_back({.name = word});
  }
  return offers;
}

Offers callable_names(const Slot& slot) {
  const Reading& reading = *slot.reading;
  const System& system = reading.system();
  Offers offers = reading.functions_in_sight(*slot.place.unit);
  for (const NodeType& type : system.node_types) {
    const bool gives_a_value = type.kind == NodeTypeKind::Pure ||
                               type.kind == NodeTypeKind::Query ||
                               type.kind == NodeTypeKind::Formula;
    if (gives_a_value && type.own.outputs.size() == 1 && type.world_role == WorldRole::None) {
      offers.push_back(node_type_offer(reading, type));
    }
  }
  if (system.topology == Topology::StateMachine) {
    offers.push_back({"in_state", Kind::Function, "in_state(State)", "Whether a state is active."});
  }
  offers.push_back({"is_running", Kind::Function, "is_running(Instance)",
                    "Whether an instance is still there, and has not faulted."});
  for (const library::Function& function : library::functions()) {
    if (!function.hidden && !(function.draws && system.topology == Topology::Dataflow)) {
      offers.push_back(library_offer(function));
    }
  }
  return offers;
}

/// The names that belong to this place alone, and then those of its graph.
Offers value_names(const Slot& slot) {
  const Reading& reading = *slot.reading;
  const checking::Analysis& analysis = reading.analysis;
  const checking::Place& place = slot.place;
  const bool is_in_formula = place.unit == analysis.system_unit.get() && place.node == none;
  Offers offers = port_offers(reading, Kind::Variable, is_in_formula ? slot.inputs : nullptr);
  for (NodeId let = place.let; let != none; let = analysis.drafts[let].place.let) {
    offers.push_back(
        name_offer(reading, analysis.lets.at(let).name, analysis.lets.at(let).meaning));
  }
  if (place.event != none) {
    offers.push_back(event_offer(reading, reading.program().events[place.event]));
    offers.back().name = "event";
  }
  Offers of_graph = reading.names_in_sight(*place.unit);
  for (Offer& field : place.hearer != none ? outputs_of(reading, place.hearer) : Offers()) {
    if (find_offer(of_graph, field.name) == nullptr) {
      offers.push_back(std::move(field));
    }
  }
  std::ranges::stable_partition(of_graph, [](const Offer& name) { return name.node == none; });
  append(offers, std::move(of_graph));
  return offers;
}

class HalfExpression {
 public:
  HalfExpression(const Slot& slot, std::vector<Token> tokens)
      : slot_(slot), reading_(*slot.reading), tokens_(std::move(tokens)) {
    names_ = value_names(slot);
    for (const Offer& type : type_offers(reading_)) {
      names_.push_back(type);
      append(names_,
             type.type->kind == TypeKind::Enum ? label_offers(reading_, *type.type) : Offers());
    }
    append(names_, language_names(slot));
    functions_ = callable_names(slot);
    add_loop_items();
  }

  Offers next_words() const {
    const std::size_t count = tokens_.size();
    if (count > 0 && tokens_.back().is(".")) {
      return words_after_dot();
    }
    const std::size_t open = opening_before(count);
    const bool is_in_call = open != nowhere && open > 0 && tokens_[open].is("(");
    const std::string callee = is_in_call ? tokens_[open - 1].text : "";
    if (callee == "in_state") {
      return words_of(Words::Targets, slot_);
    }
    if (slot_.takes == "steps" && count == 0) {
      return first_words_of_step();
    }
    if (count == 1 && tokens_.front().text == "let") {
      return {};
    }
    const std::optional<Type> wanted = wanted_type(open, callee);
    Offers offers = wanted ? label_offers(reading_, item_type(*wanted)) : Offers();
    for (const std::string_view curve :
         callee == "ease" ? library::ease_curves() : std::vector<std::string_view>()) {
      offers.push_back({.name = std::string(curve), .kind = Kind::Value, .detail = "curve"});
    }
    std::ranges::copy_if(names_, std::back_inserter(offers), [&](const Offer& name) {
      return name.node == none || !reading_.program().nodes[name.node].outputs.empty();
    });
    append(offers, functions_);
    return offers;
  }

 private:
  /// The bracket that is open just before that token.
  std::size_t opening_before(std::size_t end) const {
    std::size_t depth = 0;
    while (end-- > 0) {
      if (tokens_[end].is(")") || tokens_[end].is("]")) {
        ++depth;
      } else if ((tokens_[end].is("(") || tokens_[end].is("[")) && depth-- == 0) {
        return end;
      }
    }
    return nowhere;
  }

  /// What the name, call, item or member that ends just before that token stands for.
  std::optional<Offer> operand_before(std::size_t end, std::size_t depth = 0) const {
    if (end == 0 || end > tokens_.size() || depth > limits::type_depth * 2) {
      return std::nullopt;
    }
    const Token& last = tokens_[end - 1];
    const Offer* found = nullptr;
    if (last.kind == TokenKind::Name && end > 1 && tokens_[end - 2].is(".")) {
      const std::optional<Offer> owner = operand_before(end - 2, depth + 1);
      const Offers members = owner ? members_after(reading_, *owner) : Offers();
      found = find_offer(members, last.text);
      return found != nullptr ? std::optional(*found) : std::nullopt;
    }
    if (last.kind == TokenKind::Name) {
      found = find_offer(names_, last.text);
      return found != nullptr ? std::optional(*found) : std::nullopt;
    }
    const std::size_t open = last.is("]") || last.is(")") ? opening_before(end - 1) : nowhere;
    const std::optional<Type> type = open == nowhere ? std::nullopt
                                     : last.is("]")  ? type_of_item(open, depth)
                                                     : type_of_call(open, depth);
    return type ? std::optional(value_offer(reading_, "", Kind::Variable, *type)) : std::nullopt;
  }

  std::optional<Type> type_before(std::size_t end, std::size_t depth = 0) const {
    const std::optional<Offer> operand = operand_before(end, depth);
    return operand ? operand->type : std::nullopt;
  }

  std::optional<Type> type_of_item(std::size_t open, std::size_t depth) const {
    const std::optional<Type> whole = type_before(open, depth + 1);
    return !whole ? whole : is_map(*whole) ? value_type(*whole) : item_type(*whole);
  }

  const Offer* find_callee(std::string_view name) const {
    const Offer* function = find_offer(functions_, name);
    const Offer* made = find_offer(names_, name);
    return function == nullptr && made != nullptr && made->kind == Kind::Type ? made : function;
  }

  /// The token that ends the argument which begins at `start`.
  std::size_t end_of_argument(std::size_t start) const {
    std::size_t depth = 0;
    for (; start < tokens_.size(); ++start) {
      const Token& token = tokens_[start];
      const bool closes = token.is(")") || token.is("]");
      if (depth == 0 && (closes || token.is(","))) {
        break;
      }
      depth += token.is("(") || token.is("[") ? 1 : 0;
      depth -= closes ? 1 : 0;
    }
    return start;
  }

  std::optional<Type> type_of_call(std::size_t open, std::size_t depth) const {
    const std::string name = open > 0 ? tokens_[open - 1].text : "";
    if (const Offer* callee = find_callee(name); callee != nullptr && callee->type) {
      return callee->type;
    }
    // Of the library's functions, these give what they are given.
    const std::optional<Type> first = type_before(end_of_argument(open + 1), depth + 1);
    if (first && is_map(*first) && (name == "keys" || name == "values")) {
      return list_of(name == "keys" ? key_type(*first) : value_type(*first), 0);
    }
    const bool keeps_type = name == "filter" || name == "sort" || name == "rows" ||
                            name == "normalize" || name == "lerp";
    return keeps_type ? first : std::nullopt;
  }

  /// Adds the `x` of each `sum(x in xs, ...)` that the cursor is within.
  void add_loop_items() {
    std::vector<std::size_t> calls;
    for (std::size_t open = opening_before(tokens_.size()); open != nowhere;
         open = opening_before(open)) {
      calls.insert(calls.begin(), open);
    }
    for (const std::size_t open : calls) {
      const std::size_t comma = end_of_argument(open + 1);
      if (comma == tokens_.size() || open + 2 >= comma || tokens_[open + 2].text != "in") {
        continue;
      }
      const std::string& name = tokens_[open + 1].text;
      const std::optional<Type> list = type_before(comma);
      names_.insert(names_.begin(),
                    list ? value_offer(reading_, name, Kind::Variable, item_type(*list))
                         : Offer{.name = name, .kind = Kind::Variable});
    }
  }

  /// The type whose labels are likely next.
  std::optional<Type> wanted_type(std::size_t open, std::string_view callee) const {
    const std::size_t count = tokens_.size();
    if (count == 0) {
      return slot_.type;
    }
    const Token& last = tokens_.back();
    const Offer* called = find_callee(callee);
    if (called != nullptr && called->inputs != nullptr && (last.is("(") || last.is(","))) {
      std::size_t index = 0;
      for (std::size_t at = end_of_argument(open + 1); at < count; at = end_of_argument(at + 1)) {
        ++index;
      }
      return index < called->inputs->size() ? std::optional((*called->inputs)[index].type)
                                            : std::nullopt;
    }
    const std::optional<Type> left = type_before(count - 1);
    if (last.is("[")) {
      return left && is_map(*left) ? std::optional(key_type(*left)) : std::nullopt;
    }
    return last.is("==") || last.is("!=") || last.is("=") ? left : std::nullopt;
  }

  Offers words_after_dot() const {
    const std::optional<Offer> owner = operand_before(tokens_.size() - 1);
    if (!owner) {
      return {};
    }
    if (slot_.takes != "steps" || tokens_.size() != 2 || owner->node == none) {
      return members_after(reading_, *owner);
    }
    Offers pins;
    for (const std::string& pin : reading_.program().nodes[owner->node].pins) {
      pins.push_back({.name = pin, .kind = Kind::Pin, .detail = "pin of " + owner->detail});
    }
    return pins;
  }

  /// A step triggers a node, assigns a variable or calls a function.
  Offers first_words_of_step() const {
    Offers offers;
    for (const Offer& name : value_names(slot_)) {
      const bool has_pins = name.node != none && !reading_.program().nodes[name.node].pins.empty();
      if (has_pins || name.kind == Kind::Variable) {
        offers.push_back(name);
      }
    }
    append(offers, reading_.functions_in_sight(*slot_.place.unit));
    offers.push_back({.name = "let", .doc = "Names a value for the rest of this list."});
    return offers;
  }

  const Slot& slot_;
  const Reading& reading_;
  std::vector<Token> tokens_;
  /// A name hides any later one of the same spelling.
  Offers names_;
  Offers functions_;
};

}  // namespace

Offers words_in_expression(const Slot& slot, std::string_view before) {
  const bool is_in_text = slot.takes == "expression" && slot.type && is_text(*slot.type);
  const std::optional<std::string_view> code = is_in_text ? open_hole(before) : before;
  std::optional<std::vector<Token>> tokens = code ? scan_all(*code) : std::nullopt;
  if (!tokens) {
    return {};
  }
  const Slot within = is_in_text ? slot.inner("expression") : slot;
  return HalfExpression(within, std::move(*tokens)).next_words();
}

}  // namespace gsg::compiler::naming
