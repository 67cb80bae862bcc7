// The `flow` operations that end within the call, and `debug/log`.

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <utility>

#include "compiler/import/gltf/codes.hpp"
#include "compiler/import/gltf/document.hpp"
#include "compiler/import/gltf/operations.hpp"

namespace gsg::compiler::import::gltf {
namespace {

/// The specification sorts by UTF-16 code units. That is the order of UTF-8 bytes, except that
/// U+E000 to U+FFFF, whose first bytes are EE and EF, come after all the rest.
std::vector<std::string> flows_in_socket_order(const SourceNode& node) {
  std::vector<std::string> sockets;
  sockets.reserve(node.flows.size());
  for (const auto& [socket, link] : node.flows) {
    sockets.push_back(socket);
  }
  const auto rank = [](char c) {
    const int byte = static_cast<unsigned char>(c);
    return byte == 0xEE || byte == 0xEF ? byte + 0x100 : byte;
  };
  std::ranges::sort(sockets, [&](const std::string& a, const std::string& b) {
    return std::ranges::lexicographical_compare(a, b, {}, rank, rank);
  });
  return sockets;
}

StepList run_sequence(Translation& translation, const SourceNode& node) {
  const std::vector<std::string> sockets = flows_in_socket_order(node);
  StepList steps;
  for (const std::string& socket : sockets) {
    append(steps, &socket == &sockets.back() ? translation.then(node, socket)
                                             : sealed(translation.under(node, socket)));
  }
  return steps;
}

StepList run_branch(Translation& translation, const SourceNode& node) {
  const SocketTerm condition = translation.input(node, "condition", SocketType::Bool);
  StepList if_true = translation.under(node, "true");
  return {if_node(condition.text, std::move(if_true), translation.under(node, "false"), node.span)};
}

StepList run_switch(Translation& translation, const SourceNode& node) {
  const SocketTerm selection = translation.input(node, "selection", SocketType::Int);
  std::vector<std::pair<std::int32_t, StepList>> cases;
  for (const std::int32_t number : switch_cases(node, translation.diagnostics)) {
    cases.emplace_back(number, translation.under(node, std::to_string(number)));
  }
  return {
      switch_node(selection.text, std::move(cases), translation.under(node, "default"), node.span)};
}

StepList run_while(Translation& translation, const SourceNode& node) {
  const SocketTerm condition = translation.input(node, "condition", SocketType::Bool);
  StepList steps{make_node("While", {{"Condition", condition.text}}, "Body",
                           translation.under(node, "loopBody"), node.span)};
  append(steps, translation.then(node, "completed"));
  return steps;
}

SocketTerm loop_index(Translation& translation, const SourceNode& node) {
  const std::int32_t initial = exact_int(setting(node, "initialIndex")).value_or(0);
  return translation.state(node, "index", filled(SocketType::Int, initial));
}

void declare_for(Translation& translation, const SourceNode& node) {
  translation.give(node, "index", loop_index(translation, node));
}

/// Our own `For` reads its bounds once, and this reads its end before each pass.
StepList run_for(Translation& translation, const SourceNode& node) {
  const SocketTerm index = loop_index(translation, node);
  const SocketTerm start = translation.input(node, "startIndex", SocketType::Int);
  const SocketTerm goes_on =
      fill(SocketType::Bool, "$index < $end",
           {{"index", index}, {"end", translation.input(node, "endIndex", SocketType::Int)}});
  StepList body = sealed(translation.under(node, "loopBody"));
  body.push_back(plain(index.text + " += 1", node.span));
  StepList steps{
      assignment(index.text, start.text, node.span),
      make_node("While", {{"Condition", goes_on.text}}, "Body", std::move(body), node.span)};
  append(steps, translation.then(node, "completed"));
  return steps;
}

SocketTerm times_done(Translation& translation, const SourceNode& node) {
  return translation.state(node, "count", filled(SocketType::Int, 0));
}

void declare_do_n(Translation& translation, const SourceNode& node) {
  translation.give(node, "currentCount", times_done(translation, node));
}

StepList run_do_n(Translation& translation, const SourceNode& node) {
  const SocketTerm count = times_done(translation, node);
  const SocketTerm goes_on =
      fill(SocketType::Bool, "$count < $n",
           {{"count", count}, {"n", translation.input(node, "n", SocketType::Int)}});
  StepList steps{plain(count.text + " += 1", node.span)};
  append(steps, translation.under(node, "out"));
  return {if_node(goes_on.text, std::move(steps), {}, node.span)};
}

std::optional<PinEffect> do_n_pin(Translation& translation, const SourceNode& node,
                                  const std::string& pin) {
  return in_or("reset", pin, {assignment(times_done(translation, node).text, "0", node.span)});
}

/// A list variable that starts with the numbers below a count, which are then crossed off.
struct Checklist {
  std::string name;
  Tree refill;
};

Checklist checklist_of(Translation& translation, const SourceNode& node, std::size_t count) {
  std::vector<double> numbers(count);
  std::iota(numbers.begin(), numbers.end(), 0);
  const std::string name = translation.declared.list_state(
      translation.id(node), "unused",
      list_declaration("int", count, as_list({SocketType::Int, numbers}, node.span)));
  const std::string all = count == 0 ? "[]" : fmt::format("list({})", fmt::join(numbers, ", "));
  return {name, assignment(name, all, node.span)};
}

/// A gate's `isRandom` and `isLoop` are both taken as false unless the file gives both.
bool gate_flag(const SourceNode& node, std::string_view flag) {
  return exact_bool(setting(node, "isRandom")).has_value() &&
         exact_bool(setting(node, "isLoop")).has_value() && exact_bool(setting(node, flag)) == true;
}

SocketTerm last_gate(Translation& translation, const SourceNode& node) {
  return translation.state(node, "last", filled(SocketType::Int, -1));
}

void declare_multi_gate(Translation& translation, const SourceNode& node) {
  translation.give(node, "lastIndex", last_gate(translation, node));
}

StepList run_multi_gate(Translation& translation, const SourceNode& node) {
  const std::string last = last_gate(translation, node).text;
  std::vector<std::pair<std::int32_t, StepList>> cases;
  for (const std::string& socket : flows_in_socket_order(node)) {
    cases.emplace_back(static_cast<std::int32_t>(cases.size()), translation.under(node, socket));
  }
  const std::size_t count = cases.size();
  if (count == 0) {
    return {};
  }
  StepList steps;
  StepList open{assignment(last, fmt::format("({} + 1) % {}", last, count), node.span)};
  std::string has_more = fmt::format("{} < {}", last, count - 1);
  if (gate_flag(node, "isRandom")) {
    const auto [unused, refill] = checklist_of(translation, node, count);
    has_more = fmt::format("length({}) > 0", unused);
    open = {assignment(last, fmt::format("{0}[random_int(0, length({0}))]", unused), node.span),
            assignment(unused, fmt::format("remove({}, {})", unused, last), node.span)};
    steps.push_back(if_node(has_more, {}, {refill}, node.span));
  }
  open.push_back(switch_node(last, std::move(cases), {}, node.span));
  if (!gate_flag(node, "isLoop")) {
    return {if_node(has_more, std::move(open), {}, node.span)};
  }
  append(steps, std::move(open));
  return steps;
}

std::optional<PinEffect> multi_gate_pin(Translation& translation, const SourceNode& node,
                                        const std::string& pin) {
  StepList reset{assignment(last_gate(translation, node).text, "-1", node.span)};
  if (pin == "reset" && gate_flag(node, "isRandom")) {
    reset.push_back(checklist_of(translation, node, node.flows.size()).refill);
  }
  return in_or("reset", pin, std::move(reset));
}

std::size_t awaited_flows(const SourceNode& node) {
  constexpr std::int32_t most = 64;
  const std::int32_t count = exact_int(setting(node, "inputFlows")).value_or(0);
  return count >= 0 && count <= most ? static_cast<std::size_t>(count) : 0;
}

SocketTerm remaining_inputs(Translation& translation, const SourceNode& node) {
  const Checklist unused = checklist_of(translation, node, awaited_flows(node));
  return {{fmt::format("length({})", unused.name)}, SocketType::Int};
}

void declare_wait_all(Translation& translation, const SourceNode& node) {
  translation.give(node, "remainingInputs", remaining_inputs(translation, node));
}

StepList run_wait_all(Translation& translation, const SourceNode& node) {
  StepList completed = translation.under(node, "completed");
  StepList out = translation.under(node, "out");
  return {if_node(remaining_inputs(translation, node).text + " == 0", std::move(completed),
                  std::move(out), node.span)};
}

std::optional<PinEffect> wait_all_pin(Translation& translation, const SourceNode& node,
                                      const std::string& pin) {
  const std::size_t count = awaited_flows(node);
  const auto [unused, refill] = checklist_of(translation, node, count);
  if (as_index(pin).value_or(count) < count) {
    return PinEffect{{assignment(unused, fmt::format("remove({}, {})", unused, pin), node.span)},
                     true};
  }
  return pin == "reset" ? std::optional(PinEffect{{refill}}) : std::nullopt;
}

SocketTerm throttled_for(Translation& translation, const SourceNode& node) {
  return translation.state(node, "remaining", type_default(SocketType::Float));
}

void declare_throttle(Translation& translation, const SourceNode& node) {
  translation.give(node, "lastRemainingTime", throttled_for(translation, node));
}

StepList run_throttle(Translation& translation, const SourceNode& node) {
  std::vector<SocketTerm> duration{translation.input(node, "duration", SocketType::Float)};
  StepList steps = translation.hold(duration, node.span);
  const std::string remaining = throttled_for(translation, node).text;
  const std::string passed = translation.state(node, "passed", filled(SocketType::Float, 0)).text;
  StepList pass{assignment(passed, "time", node.span)};
  append(pass, translation.under(node, "out"));
  const std::string left = fmt::format("select(is_nan({}), 0.0, TimeLeft({} + {}))", remaining,
                                       passed, duration[0].text);
  StepList valid{assignment(remaining, left, node.span),
                 if_node(remaining + " == 0", std::move(pass), {}, node.span)};
  steps.push_back(if_node(fmt::format("IsDuration({})", duration[0].text), std::move(valid),
                          translation.under(node, "err"), node.span));
  return steps;
}

std::optional<PinEffect> throttle_pin(Translation& translation, const SourceNode& node,
                                      const std::string& pin) {
  return in_or("reset", pin, {assignment(throttled_for(translation, node).text, "nan", node.span)});
}

/// Templates double their braces as our text does, so only the holes change. Gives nothing if the
/// braces don't match.
std::optional<std::string> translate_message(Translation& translation, const SourceNode& node,
                                             std::string_view message) {
  std::string text;
  Operands holes;
  for (std::size_t brace = message.find_first_of("{}"); brace != std::string_view::npos;
       brace = message.find_first_of("{}")) {
    const std::size_t next = message.find_first_of("{}", brace + 1);
    if (next == std::string_view::npos) {
      return std::nullopt;
    }
    const std::string_view socket = message.substr(brace + 1, next - brace - 1);
    if (socket.empty() && message[brace] == message[next]) {
      text += message.substr(0, next + 1);
    } else if (message[brace] == '{' && message[next] == '}' && node.inputs.contains(socket)) {
      const auto [shown, is_first] = holes.emplace(socket, translation.input(node, socket));
      // A hole that is repeated must show the same random number.
      if (is_first && shown->second.is_random) {
        shown->second = translation.declared.named(shown->second);
      }
      text += fmt::format("{}{{{}}}", message.substr(0, brace), shown->second.text);
    } else {
      return std::nullopt;
    }
    message.remove_prefix(next + 1);
  }
  return text.append(message);
}

StepList run_log(Translation& translation, const SourceNode& node) {
  const Tree* written = setting(node, "message");
  const std::string message = written != nullptr ? written->text : "";
  const std::optional<std::string> text = translate_message(translation, node, message);
  if (!text) {
    translation.diagnostics.report(codes::tolerated, written->span,
                                   "a brace in this message is neither doubled nor around the id "
                                   "of an input socket, so the message is logged as it is");
  }
  StepList steps{log_node(text.value_or(without_holes(message)), node.span)};
  append(steps, translation.then(node, "out"));
  return steps;
}

}  // namespace

std::optional<PinEffect> in_or(std::string_view other, const std::string& pin, StepList steps) {
  if (pin == other) {
    return PinEffect{std::move(steps)};
  }
  return pin == "in" ? std::optional(PinEffect{.runs = true}) : std::nullopt;
}

std::vector<FlowOperation> control_flow_operations() {
  return {
      {"flow/sequence", nullptr, run_sequence},
      {"flow/branch", nullptr, run_branch},
      {"flow/switch", nullptr, run_switch},
      {"flow/while", nullptr, run_while},
      {"flow/for", declare_for, run_for},
      {"flow/doN", declare_do_n, run_do_n, do_n_pin},
      {"flow/multiGate", declare_multi_gate, run_multi_gate, multi_gate_pin},
      {"flow/waitAll", declare_wait_all, run_wait_all, wait_all_pin},
      {"flow/throttle", declare_throttle, run_throttle, throttle_pin},
      {"debug/log", nullptr, run_log},
  };
}

}  // namespace gsg::compiler::import::gltf
