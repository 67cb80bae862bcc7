#include "compiler/analysis/check/short_steps.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <vector>

#include "compiler/analysis/check/codes.hpp"
#include "compiler/analysis/expression/tokens.hpp"
#include "gsg/keys.hpp"

namespace gsg::compiler::checking {
namespace {

constexpr std::array<ShortStep, 5> short_steps{{
    {"if", Mapping::IfStep, "If", "Condition", "then", "{if: hp < 1, then: [...], else: [...]}"},
    {"for", Mapping::ForStep, "ForEach", "List", "do", "{for: x in xs, do: [...]}"},
    {"while", Mapping::WhileStep, "While", "Condition", "do", "{while: hp > 0, do: [...]}"},
    {"wait", Mapping::WaitStep, "Wait", "Duration", "", "{wait: 1}"},
    {"log", Mapping::LogStep, "Log", "Message", "", "{log: Hello}"},
}};

const ShortStep* find_short_step(std::string_view word) {
  const auto* found = std::ranges::find(short_steps, word, &ShortStep::word);
  return found == short_steps.end() ? nullptr : found;
}

bool has_short_word(const Entry& entry) {
  return find_short_step(entry.key) != nullptr;
}

/// What to write in place of a key that belongs to another short step; empty for any other key.
std::string advise_on_foreign_key(const ShortStep& step, std::string_view key) {
  const bool holds_steps = !trigger_of_short_key(key).empty();
  if (std::ranges::count(key_names(step.mapping), key) > 0 ||
      (!holds_steps && find_short_step(key) == nullptr)) {
    return "";
  }
  if (key == "if") {
    return "to skip it, write 'when' in place of 'if'";
  }
  if (step.steps_key.empty()) {
    return "write what follows as the next step of the list";
  }
  return fmt::format("its steps go under '{}', as in {}", step.steps_key, step.example);
}

void check_short_step_keys(Checker& checker, const Tree& written, const Entry& head) {
  const ShortStep& step = *find_short_step(head.key);
  for (const Entry& entry : written.entries) {
    if (const std::string advice = advise_on_foreign_key(step, entry.key); !advice.empty()) {
      checker.report(
          codes::bad_short_step, entry.key_span,
          fmt::format("this '{}' step has no key '{}'; {}", step.word, entry.key, advice));
      return;
    }
  }
  // Steps whose key is misspelt are also missing, and one report is enough.
  if (expect_keys(written, key_names(step.mapping), fmt::format("this '{}' step", step.word),
                  checker.diagnostics) &&
      !step.steps_key.empty() && written.find(step.steps_key) == nullptr) {
    checker.report(codes::bad_short_step, head.key_span,
                   fmt::format("'{}' needs its steps under '{}', as in {}", step.word,
                               step.steps_key, step.example));
  }
}

/// An expression within a scalar, without the spaces around it. Its text is empty if it is blank.
Tree part_of_scalar(const Sources& sources, const Tree& scalar, std::size_t start,
                    std::size_t end) {
  constexpr std::string_view spaces = " \t\r\n";
  std::string_view text = std::string_view(scalar.text).substr(0, end);
  text = text.substr(0, text.find_last_not_of(spaces) + 1);
  start = std::min(text.find_first_not_of(spaces, start), text.size());
  return {.kind = Tree::Kind::Scalar,
          .span = span_within(sources, scalar, start, text.size() - start),
          .text = std::string(text.substr(start))};
}

/// Reads `x in xs` or `i in 0..n` into the node's type and inputs. False if it is neither.
bool write_out_loop(const Sources& sources, const Entry& head, LongForm& form) {
  const Tree& loop = head.value;
  const expression::Token name = expression::scan_token(loop.text, 0);
  if (!loop.is_scalar() || name.kind != expression::TokenKind::Name) {
    return false;
  }
  form.item = name.text;
  form.item_span = span_within(sources, loop, name.offset, name.length);
  const expression::Token word = expression::scan_token(loop.text, name.end());
  if (word.kind != expression::TokenKind::Name || word.text != "in") {
    return false;
  }
  const std::size_t dots = find_range_dots(loop.text);
  const Tree first = part_of_scalar(sources, loop, word.end(), dots);
  std::vector<Entry>& entries = form.node.entries;
  if (dots == std::string_view::npos) {
    entries.push_back({"List", head.key_span, first});
    return !first.text.empty();
  }
  entries.front().value.text = "For";
  // A For is usually written without `From: 0`, and saves know a node by what is written in it.
  if (first.text != "0") {
    entries.push_back({"From", head.key_span, first});
  }
  entries.push_back(
      {"To", head.key_span, part_of_scalar(sources, loop, dots + 2, loop.text.size())});
  return !first.text.empty() && !entries.back().value.text.empty();
}

LongForm write_out_short_step(Checker& checker, const Tree& written) {
  const Entry& head = *std::ranges::find_if(written.entries, has_short_word);
  const ShortStep& step = *find_short_step(head.key);
  check_short_step_keys(checker, written, head);
  LongForm form{.written = &written, .node = {.kind = Tree::Kind::Mapping, .span = written.span}};
  const Tree type{
      .kind = Tree::Kind::Scalar, .span = head.key_span, .text = std::string(step.node_type)};
  form.node.entries.push_back({"type", head.key_span, type});
  if (step.mapping != Mapping::ForStep) {
    form.node.entries.push_back({std::string(step.input), head.key_span, head.value});
  } else if (!write_out_loop(checker.sources, head, form)) {
    form.is_broken = true;
    checker.report(codes::bad_short_step, head.value.span,
                   "'for' takes a name and what it goes through; write 'x in xs' for a list or a "
                   "map, or 'i in 0..n' to count");
  }
  for (const Entry& entry : written.entries) {
    const bool is_known = std::ranges::count(key_names(step.mapping), entry.key) > 0;
    if (is_annotation(entry) ||
        (is_known && &entry != &head && trigger_of_short_key(entry.key).empty())) {
      form.node.entries.push_back(entry);
    }
  }
  return form;
}

}  // namespace

std::span<const ShortStep> all_short_steps() {
  return short_steps;
}

std::size_t find_range_dots(std::string_view text) {
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text.substr(at).starts_with("..")) {
      return at;
    }
    if (text[at] == '\'' || text[at] == '"' || text[at] == '`') {
      at = std::max(at, expression::scan_token(text, at).end() - 1);
    }
  }
  return std::string_view::npos;
}

bool is_short_step(const Tree& node) {
  return node.find("type") == nullptr && std::ranges::any_of(node.entries, has_short_word);
}

const LongForm& long_form_of(Checker& checker, const Tree& short_step) {
  const auto [known, is_new] = checker.long_forms.try_emplace(&short_step);
  if (is_new) {
    known->second = write_out_short_step(checker, short_step);
  }
  return known->second;
}

const NodeForm* find_form_of_short_step(Checker& checker, const Unit& unit, const LongForm& step) {
  const NodeForm* form = step.is_broken ? nullptr : find_form(checker, unit, step.node);
  if (form != nullptr && form->built_in == nullptr) {
    checker.report(codes::bad_short_step, step.node.find("type")->span,
                   fmt::format("this is short for the built-in node {0}, which your own {0} hides; "
                               "write '{{type: {0}}}' for yours, or rename it",
                               form->own.name));
    return nullptr;
  }
  return form;
}

std::string_view trigger_of_short_key(std::string_view key) {
  if (key == "then" || key == "else") {
    return key == "then" ? "IfTrue" : "IfFalse";
  }
  return key == "do" ? "Body" : "";
}

std::string advise_on_short_step(const Tree& node) {
  for (const Entry& entry : node.entries) {
    if (!trigger_of_short_key(entry.key).empty()) {
      const ShortStep& step = *find_short_step(entry.key == "do" ? "for" : "if");
      return fmt::format("; for a short step, '{}' goes beside its '{}', as in {}", entry.key,
                         step.word, step.example);
    }
  }
  // The others were looked for by their steps, and `id` would pass for a misspelt `if`.
  return node.entries.empty() ? "" : suggest(node.entries.front().key, {"wait", "log"});
}

}  // namespace gsg::compiler::checking
