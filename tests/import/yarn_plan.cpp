#include "tests/import/yarn_plan.hpp"

#include <algorithm>
#include <cctype>
#include <cstdint>
#include <deque>
#include <memory>
#include <stdexcept>
#include <string_view>
#include <utility>

#include "gsg/compiler.hpp"
#include "gsg/gsg.h"

namespace gsg::testing {

const char* const yarn_suite_system = R"(
extends: dialogue
nodes:
  assert: {kind: query, inputs: {Holds: bool}, outputs: {Result: bool}}
  add_three_operands: {kind: formula, inputs: {A: int, B: int, C: int}, outputs: {Result: A + B + C}}
  set_objective_complete: {kind: formula, inputs: {Name: string}, outputs: {Result: "true"}}
  is_objective_active: {kind: formula, inputs: {Name: string}, outputs: {Result: "true"}}
  get_quest_status: {kind: formula, inputs: {Name: string}, outputs: {Result: "'InProgress'"}}
)";

namespace {

void require(bool holds, const std::string& otherwise) {
  if (!holds) {
    throw std::runtime_error(otherwise);
  }
}

/// A text keeps its opening backtick, so that it is never taken for a word.
std::deque<std::string> words_of_plan(std::string_view plan) {
  std::deque<std::string> words;
  for (std::size_t at = 0; at < plan.size();) {
    const std::string_view ends = plan[at] == '#' ? "\n" : plan[at] == '`' ? "`" : " \t\r\n#`";
    const std::size_t end = std::min(plan.find_first_of(ends, at + 1), plan.size());
    if (std::isspace(static_cast<unsigned char>(plan[at])) != 0) {
      ++at;
      continue;
    }
    if (plan[at] != '#') {
      words.emplace_back(plan.substr(at, end - at));
    }
    at = end + (plan[at] == '`' ? 1 : 0);
  }
  return words;
}

std::string text_of(gsg_value value) {
  return value.data == nullptr ? "" : std::string(static_cast<const char*>(value.data), value.size);
}

std::string input_of(const gsg_call* call, const char* name) {
  gsg_value value{};
  gsg_input(call, gsg_find_port(gsg_call_type(call)->own.inputs, name), &value);
  return text_of(value);
}

gsg_answer answer_call(gsg_call* call, void* /*user*/) {
  const std::string_view type = gsg_call_type(call)->own.name;
  bool holds = true;
  if (type == "assert") {
    gsg_input_bool(call, 0, &holds);
  }
  if (!holds) {
    gsg_call_fail(call);
  } else if (type == "assert" || type == "dummy_bool") {
    gsg_output_bool(call, 0, true);
  } else if (type == "dummy_number") {
    gsg_output_float(call, 0, 1);
  } else if (type == "dummy_string") {
    gsg_output(call, 0, {.kind = GSG_STRING, .data = "string", .size = 6});
  }
  return gsg_call_type(call)->kind == GSG_NODE_LATENT ? GSG_WAITING : GSG_DONE;
}

/// What the story is waiting at, in the words of a plan.
struct Delivery {
  std::string words = "stop";
  gsg_ticket ticket = 0;
};

void describe_wait(const gsg_call* call, void* user) {
  Delivery& delivery = *static_cast<Delivery*>(user);
  delivery.ticket = gsg_call_ticket(call);
  const std::string_view type = gsg_call_type(call)->own.name;
  if (type == "Command") {
    delivery.words = "command: " + input_of(call, "Text");
  } else if (type == "Text") {
    const std::string speaker = input_of(call, "SpeakerName");
    delivery.words = "line: " + speaker + (speaker.empty() ? "" : ": ") + input_of(call, "Text");
  } else {
    delivery.words.clear();
  }
  for (std::uint32_t index = 0; index < gsg_item_count(call); ++index) {
    gsg_item item{};
    gsg_value text{};
    gsg_get_item(call, index, &item);
    gsg_item_input(call, index, 0, &text);
    delivery.words += "option: " + text_of(text) + (item.offered ? "\n" : " [disabled]\n");
  }
}

struct StoryProgram {
  std::vector<std::uint8_t> bytecode;
  std::shared_ptr<gsg_program> loaded;
};

StoryProgram load_story(const std::string& path, const std::string& system) {
  compiler::Compilation compiled = compiler::compile_file(path, {.system = system});
  std::string reports;
  for (const compiler::Diagnostic& diagnostic : compiled.diagnostics) {
    reports += compiler::render(diagnostic, false);
  }
  require(compiled.succeeded, reports);
  StoryProgram story{std::move(compiled.bytecode)};
  const gsg_host host{.fallback = answer_call};
  gsg_program* loaded = nullptr;
  const gsg_status status =
      gsg_program_load(story.bytecode.data(), story.bytecode.size(), &host, nullptr, &loaded);
  require(status == GSG_OK, gsg_status_text(status));
  story.loaded.reset(loaded, gsg_program_free);
  return story;
}

class PlanPlayer {
 public:
  PlanPlayer(std::vector<StoryProgram> stories, std::deque<std::string> words)
      : stories_(std::move(stories)), words_(std::move(words)) {
    make_instance();
  }

  void play() {
    while (!words_.empty()) {
      perform(next_word());
    }
  }

 private:
  std::string next_word() {
    require(!words_.empty(), "the plan ends in the middle of a step");
    std::string word = std::move(words_.front());
    words_.pop_front();
    return word;
  }

  void check(gsg_status status) const {
    require(status == GSG_OK, status == GSG_ERROR_FAULT ? gsg_get_fault(&instance_).description
                                                        : gsg_status_text(status));
  }

  void make_instance() {
    const gsg_program* program = stories_[turn_++ % stories_.size()].loaded.get();
    const std::size_t size = gsg_program_describe(program)->instance_bytes;
    memory_.assign(size / sizeof(std::uint64_t) + 1, 0);
    check(gsg_init(&instance_, program, memory_.data(), size, 0));
  }

  void save_and_load() {
    std::size_t size = 0;
    gsg_save(&instance_, nullptr, 0, &size);
    std::vector<std::uint8_t> save(size);
    check(gsg_save(&instance_, save.data(), size, &size));
    make_instance();
    check(gsg_load_save(&instance_, save.data(), size, nullptr));
  }

  /// A run starts, and a line ends, only when the plan asks what comes next.
  void expect_next(const std::string& words) {
    if (!node_to_start_.empty()) {
      const std::string node = std::exchange(node_to_start_, "");
      check(gsg_start(&instance_, gsg_find_graph(instance_.program, node.c_str())));
    } else {
      check(gsg_resume(&instance_, delivery_.ticket, chosen_, GSG_NONE, nullptr, 0));
    }
    save_and_load();
    delivery_ = {};
    chosen_ = GSG_NONE;
    check(gsg_list_waits(&instance_, describe_wait, &delivery_));
    require(delivery_.words == words,
            "expected '" + words + "', and got '" + delivery_.words + "'");
    require((gsg_get_status(&instance_) == GSG_INSTANCE_FINISHED) == (words == "stop"),
            "the story has not ended");
  }

  void set_variable() {
    const std::uint32_t variable = gsg_find_variable(instance_.program, next_word().c_str() + 1);
    next_word();
    const std::string value = next_word();
    check(value == "true" || value == "false"
              ? gsg_set_bool(&instance_, variable, value == "true")
              : gsg_set_float(&instance_, variable, std::stof(value)));
  }

  void set_saliency(const std::string& name) {
    const std::uint32_t variable = gsg_find_variable(instance_.program, "saliency");
    require(variable != GSG_NONE, "the story has no strategy to set");
    const gsg_type& type = *gsg_program_describe(instance_.program)->variables.at[variable].type;
    const std::uint32_t value = gsg_find_name(type.values, name.c_str());
    check(gsg_set(&instance_, variable, {.kind = GSG_ENUM, .data = &value, .size = sizeof value}));
  }

  /// A menu with nothing on offer is passed over, so whatever follows it is the check.
  void select(std::uint32_t number) {
    const std::string options = std::exchange(options_, "");
    if (number > 0) {
      expect_next(options);
      chosen_ = number - 1;
    }
  }

  void perform(const std::string& step) {
    if (step == "line:" || step == "command:") {
      expect_next(step + " " + next_word().substr(1));
    } else if (step == "option:") {
      options_ += "option: " + next_word().substr(1);
      options_ += !words_.empty() && words_.front() == "[disabled]" ? " " + next_word() : "";
      options_ += "\n";
    } else if (step == "select:") {
      select(static_cast<std::uint32_t>(std::stoul(next_word())));
    } else if (step == "stop") {
      expect_next(step);
    } else if (step == "set:") {
      set_variable();
    } else if (step == "saliency:") {
      set_saliency(next_word());
    } else {
      require(step == "---" || step == "node:", "the plan has an unknown step: " + step);
      node_to_start_ = step == "---" ? "Start" : next_word();
    }
  }

  std::vector<StoryProgram> stories_;
  std::deque<std::string> words_;
  std::size_t turn_ = 0;
  std::vector<std::uint64_t> memory_;
  gsg_instance instance_{};
  std::string node_to_start_ = "Start";
  Delivery delivery_;
  std::uint32_t chosen_ = GSG_NONE;
  std::string options_;
};

}  // namespace

std::string play_yarn_plan(const std::string& plan, const std::vector<std::string>& graphs,
                           const std::string& system) {
  try {
    std::vector<StoryProgram> stories;
    stories.reserve(graphs.size());
    for (const std::string& graph : graphs) {
      stories.push_back(load_story(graph, system));
    }
    PlanPlayer(std::move(stories), words_of_plan(plan)).play();
  } catch (const std::runtime_error& error) {
    return error.what();
  }
  return "";
}

}  // namespace gsg::testing
