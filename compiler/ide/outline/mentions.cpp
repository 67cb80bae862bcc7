// The names within an expression, which the page colours, and which are the graph's data wires.

#include <algorithm>
#include <set>
#include <utility>

#include "compiler/base/utf8.hpp"
#include "compiler/ide/diagram/written.hpp"
#include "compiler/ide/outline/outliner.hpp"

namespace gsg::compiler::outlining {
namespace {

using checking::Meaning;
using expression::Term;
using expression::TermKind;

/// The path of a declaration, which is the graph's own if it lies within the graph's text.
Path declared_at(const Outliner& outliner, Span declaration, const char* section,
                 const std::string& name) {
  const Span graph = outliner.body.span;
  const bool is_own = declaration.file == graph.file && declaration.offset >= graph.offset &&
                      declaration.offset < graph.offset + graph.length;
  return (is_own ? outliner.path : Path()) / section / name;
}

std::optional<NameMention> mention_of_function(const Outliner& outliner, const std::string& name) {
  const checking::Analysis& analysis = outliner.meanings.analysis;
  for (const checking::Unit* unit : std::initializer_list<const checking::Unit*>{
           &outliner.unit, analysis.container_unit.get(), analysis.system_unit.get()}) {
    if (const auto found = unit->functions.find(name); found != unit->functions.end()) {
      return NameMention{
          .kind = "function",
          .thing = declared_at(outliner, found->second->entry->key_span, "functions", name)};
    }
  }
  return std::nullopt;
}

NameMention mention_of_node(const Outliner& outliner, NodeId id, const Term* member) {
  const std::vector<Output>& outputs = outliner.meanings.program.nodes[id].outputs;
  NameMention mention{.kind = "node", .thing = outliner.meanings.path_of_node(id)};
  // In `node.x`, the member may be a component of the only output.
  if (member != nullptr && std::ranges::count(outputs, member->text, &Output::name) > 0) {
    mention.output = member->text;
    mention.to = member->span.offset + member->span.length;
  } else if (!outputs.empty()) {
    mention.output = outputs.front().name;
  }
  return mention;
}

std::optional<NameMention> mention_of_name(const Outliner& outliner, const std::string& name,
                                           const Term* member, const Place& place) {
  const CheckedProgram& program = outliner.meanings.program;
  const checking::Name* found = outliner.meanings.analysis.find_name(place, name);
  if (found == nullptr) {
    const bool is_event_field =
        place.hearer != none &&
        std::ranges::count(program.nodes[place.hearer].outputs, name, &Output::name) > 0;
    return is_event_field ? std::optional(NameMention{.kind = "local"}) : std::nullopt;
  }
  const auto declared = [&](std::string_view kind, const char* section) {
    return NameMention{.kind = kind,
                       .thing = declared_at(outliner, found->declaration, section, name)};
  };
  switch (found->meaning) {
    case Meaning::Node:
      return mention_of_node(outliner, found->index, member);
    case Meaning::Variable:
      return program.variables[found->index].keeping == Keeping::Local
                 ? NameMention{.kind = "local"}
                 : declared("variable", "variables");
    case Meaning::Input:
    case Meaning::ConnectedInput:
      return declared("variable", "inputs");
    case Meaning::Constant:
      return declared("constant", "constants");
    case Meaning::Let:
    case Meaning::LoopItem:
      return NameMention{.kind = "local"};
    case Meaning::Broken:
      break;
  }
  return NameMention{.kind = "variable"};
}

std::size_t utf16_length(std::string_view text) {
  const auto starts_pair = [](char byte) { return static_cast<unsigned char>(byte) >= 0xF0; };
  return utf8::count_code_points(text) + std::ranges::count_if(text, starts_pair);
}

}  // namespace

Tree detach_scalar(const Outliner& outliner, const Tree& scalar) {
  return {.kind = Tree::Kind::Scalar,
          .span = {outliner.file.sources.main_file(), 0,
                   static_cast<std::uint32_t>(scalar.text.size())},
          .text = scalar.text};
}

void find_mentions(const Outliner& outliner, const expression::Parsed& parsed, std::size_t offset,
                   const Place& place, std::vector<NameMention>& mentions) {
  std::vector<const Term*> members(parsed.terms.size());
  for (const Term& term : parsed.terms) {
    if (term.kind == TermKind::Member) {
      members[term.operands.front()] = &term;
    }
  }
  const std::vector<bool> is_bound = drawing::find_bound_names(parsed);
  for (std::size_t id = 0; id < parsed.terms.size(); ++id) {
    const Term& term = parsed.terms[id];
    std::optional<NameMention> mention;
    if (term.kind == TermKind::Name) {
      mention = is_bound[id] ? NameMention{.kind = "local"}
                             : mention_of_name(outliner, term.text, members[id], place);
    } else if (term.kind == TermKind::Call) {
      mention = mention_of_function(outliner, term.text);
    }
    if (mention) {
      mention->from = offset + term.head.offset;
      mention->to =
          offset + std::max<std::size_t>(mention->to, term.head.offset + term.head.length);
      mentions.push_back(std::move(*mention));
    }
  }
}

void wire_mentions(Outliner& outliner, const std::vector<NameMention>& mentions,
                   const Path& reader) {
  std::set<std::pair<Path, std::string>> wired;
  for (const NameMention& mention : mentions) {
    // Elsewhere variables are written as well as read, and wires for them would hide the flow.
    const bool is_value = mention.kind == "variable" || mention.kind == "constant";
    const bool has_card = is_value ? outliner.is_dataflow() : !mention.output.empty();
    if (!has_card || mention.thing.empty() ||
        !wired.emplace(mention.thing, mention.output).second) {
      continue;
    }
    outliner.add_wire("data", mention.thing, reader, mention.output);
    if (is_value) {
      outliner.wired_values.insert(mention.thing);
    }
  }
}

Json mentions_json(std::vector<NameMention> mentions, std::string_view text) {
  std::ranges::sort(mentions, {}, &NameMention::from);
  Json all = Json::array();
  std::size_t bytes = 0;
  std::size_t units = 0;
  const auto advance_to = [&](std::size_t offset) {
    offset = std::clamp(offset, bytes, text.size());
    units += utf16_length(text.substr(bytes, offset - bytes));
    bytes = offset;
    return units;
  };
  for (const NameMention& mention : mentions) {
    Json& json = all.emplace_back();
    json["from"] = advance_to(mention.from);
    json["to"] = advance_to(mention.to);
    json["kind"] = mention.kind;
    set_if_any(json, "thing", path_json(mention.thing));
  }
  return all;
}

}  // namespace gsg::compiler::outlining
