#include "compiler/ide/edit/short_forms.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "compiler/analysis/expression/tokens.hpp"
#include "compiler/ide/edit/splice/document.hpp"
#include "compiler/import/kit/expressions.hpp"
#include "compiler/syntax/scanning.hpp"

namespace gsg::compiler::ide::edit {
namespace {

using checking::ShortStep;

std::string without_outer_spaces(std::string_view text) {
  text.remove_prefix(read::skip_over(text, 0, read::whitespace));
  return std::string(text.substr(0, text.find_last_not_of(read::whitespace) + 1));
}

std::string_view short_key_of_port(const ShortStep& step, std::string_view port) {
  if (port == step.input && step.mapping != Mapping::ForStep) {
    return step.word;
  }
  for (const std::string_view key : key_names(step.mapping)) {
    if (key == port || checking::trigger_of_short_key(key) == port) {
      return key;
    }
  }
  return port == "doc" || port == "editor" ? port : "";
}

/// Gives `head` the key and value of the loop's last input, and puts any other before it.
void write_out_loop_head(Piece& node, std::size_t head) {
  const std::optional<LoopHead> loop = read_loop_head(node.members[head].text);
  if (!loop) {
    throw Refusal{"This 'for' has a mistake. Put that right first."};
  }
  set_key(node.members[head], loop->list.empty() ? "To" : "List");
  assign(node.members[head], plain(loop->list.empty() ? loop->to : loop->list));
  if (loop->list.empty() && loop->from != "0") {
    set_entry(node, "From", plain(loop->from), head);
  }
}

/// Makes the inputs of a For or ForEach one entry. False if they are not all simple.
bool shorten_loop(Piece& node, std::string_view item) {
  const LoopHead loop{
      .item = std::string(item),
      .list = std::string(node.text_of("List")),
      .from = node.find("From") != nullptr ? std::string(node.text_of("From")) : "0",
      .to = std::string(node.text_of("To"))};
  if (loop.list.empty() && (loop.from.empty() || loop.to.empty())) {
    return false;
  }
  for (const std::string_view input : {"List", "From", "To"}) {
    remove_entry(node, input);
  }
  set_entry(node, "for", plain(loop.text()), 1);
  return true;
}

}  // namespace

const ShortStep* short_form_of(const Piece& node) {
  if (!node.is_mapping() || node.find("type") != nullptr) {
    return nullptr;
  }
  for (const Piece& entry : node.members) {
    for (const ShortStep& step : checking::all_short_steps()) {
      if (step.word == entry.key) {
        return &step;
      }
    }
  }
  return nullptr;
}

std::string_view type_of_node(const Piece& node) {
  const ShortStep* step = short_form_of(node);
  if (step == nullptr) {
    return node.text_of("type");
  }
  const bool counts = checking::find_range_dots(node.text_of("for")) != std::string_view::npos;
  return counts ? "For" : step->node_type;
}

std::string_view port_of_key(const Piece& node, std::string_view key) {
  const ShortStep* step = short_form_of(node);
  if (step == nullptr) {
    return key;
  }
  if (key == step->word && step->mapping != Mapping::ForStep) {
    return step->input;
  }
  const std::string_view trigger = checking::trigger_of_short_key(key);
  return trigger.empty() ? key : trigger;
}

std::string_view key_of_port(const Piece& node, std::string_view port) {
  const ShortStep* step = short_form_of(node);
  return step == nullptr || node.find(port) != nullptr ? port : short_key_of_port(*step, port);
}

std::string LoopHead::text() const {
  return fmt::format("{} in {}", import::name_in_expression(item),
                     list.empty() ? from + ".." + to : list);
}

std::optional<LoopHead> read_loop_head(std::string_view text) {
  const expression::Token name = expression::scan_token(text, 0);
  const expression::Token word = expression::scan_token(text, name.end());
  if (name.kind != expression::TokenKind::Name || word.text != "in") {
    return std::nullopt;
  }
  text.remove_prefix(word.end());
  const std::size_t dots = checking::find_range_dots(text);
  if (dots == std::string_view::npos) {
    return LoopHead{.item = name.text, .list = without_outer_spaces(text)};
  }
  return LoopHead{.item = name.text,
                  .from = without_outer_spaces(text.substr(0, dots)),
                  .to = without_outer_spaces(text.substr(dots + 2))};
}

void write_out_short_form(Piece& node) {
  const ShortStep* step = short_form_of(node);
  const std::string type(type_of_node(node));
  const std::size_t head = node.index_of(step->word);
  for (Piece& entry : node.members) {
    if (const std::string_view trigger = checking::trigger_of_short_key(entry.key);
        !trigger.empty()) {
      set_key(entry, trigger);
    }
  }
  if (step->mapping == Mapping::ForStep) {
    write_out_loop_head(node, head);
  } else {
    set_key(node.members[head], step->input);
  }
  set_entry(node, "type", plain(type), 0);
}

void shorten(Piece& node, std::string_view item) {
  const std::string_view type = node.text_of("type") == "For" ? "ForEach" : node.text_of("type");
  const auto steps = checking::all_short_steps();
  const auto step = std::ranges::find(steps, type, &ShortStep::node_type);
  if (step == steps.end()) {
    return;
  }
  const bool is_loop = step->mapping == Mapping::ForStep;
  const auto fits = [&](const Piece& entry) {
    return entry.key == "type" || !short_key_of_port(*step, entry.key).empty() ||
           (is_loop && (entry.key == "List" || entry.key == "From" || entry.key == "To"));
  };
  if (!std::ranges::all_of(node.members, fits) ||
      !(is_loop ? shorten_loop(node, item) : node.find(step->input) != nullptr)) {
    return;
  }
  remove_entry(node, "type");
  for (Piece& entry : node.members) {
    set_key(entry, std::string(short_key_of_port(*step, entry.key)));
  }
  put(node, take(node, node.index_of(step->word)), 0);
  if (!step->steps_key.empty() && node.find(step->steps_key) == nullptr) {
    set_entry(node, step->steps_key, new_list());
  }
}

}  // namespace gsg::compiler::ide::edit
