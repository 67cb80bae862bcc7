#include "compiler/analysis/check/lines.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "compiler/analysis/check/save_keys.hpp"
#include "compiler/analysis/check/settings.hpp"

namespace gsg::compiler::checking {
namespace {

/// Empty for an inline node that has none.
std::string written_id(const Checker& checker, NodeId id) {
  const Draft& draft = checker.drafts[id];
  const Node& node = checker.program.nodes[id];
  if (const Tree* written = draft.tree->find("id")) {
    return written->text;
  }
  return node.parent == none ? node.name.substr(draft.place.unit->name_prefix.size()) : "";
}

/// The first input that takes a table's row, if one is written for it.
const InputPort* find_speaker(const LineHolder& holder) {
  const auto found = std::ranges::find_if(holder.ports->inputs, [&](const InputPort& port) {
    return port.type && port.type->kind == TypeKind::Key && holder.tree->find(port.name) != nullptr;
  });
  return found != holder.ports->inputs.end() ? &*found : nullptr;
}

/// The first cell of the row, if that is a text.
std::string name_of_speaker(const Checker& checker, const Type& key, const std::string& row) {
  const TableDefinition& table = checker.program.system.tables[key.definition];
  const std::string column = table.columns.empty() ? "" : table.columns.front().name;
  const auto name = checker.text_keys.find(fmt::format("{}.{}.{}", table.name, row, column));
  return name != checker.text_keys.end() ? checker.program.texts[name->second].text : "";
}

/// What is written for the input that would otherwise be filled in with this one's key, or null.
const Tree* find_written_key(const LineHolder& holder, std::string_view port) {
  const auto found = std::ranges::find_if(holder.ports->inputs, [&](const InputPort& other) {
    return other.declared != nullptr && other.declared->from_input == port;
  });
  return found != holder.ports->inputs.end() ? holder.tree->find(found->name) : nullptr;
}

TextContext context_of(const Checker& checker, const LineHolder& holder) {
  TextContext context{.doc = descriptor::doc_of(*holder.tree)};
  if (context.doc.empty()) {
    context.doc = descriptor::doc_of(*checker.drafts[holder.node].tree);
  }
  if (const Tree* tags = holder.tree->find("Tags")) {
    for (const Tree& tag : tags->items) {
      context.tags.push_back(tag.text);
    }
  }
  return context;
}

}  // namespace

bool takes_translation(const Type& type, const Tree& value) {
  return type.kind == TypeKind::Text && value.is_scalar() && !value.text.empty();
}

TranslatableText describe_line(const Checker& checker, const LineHolder& holder,
                               std::string_view port, const Tree& text) {
  TranslatableText line{
      .text = text.text, .span = text.span, .context = context_of(checker, holder)};
  // A used file has no name of its own, only that by which this program uses it.
  const Blueprint& blueprint = *checker.drafts[holder.node].place.unit->blueprint;
  const std::string name = blueprint.name.empty() ? "" : fmt::format("{}.", blueprint.name);
  const std::string graph = blueprint.is_used_file ? "" : name;
  line.use = blueprint.is_used_file ? name : "";

  const std::string node = written_id(checker, holder.node);
  const std::string digest = wording_digest(text.text);
  const std::string of_item = fmt::format("{}{}.{}", graph, holder.item_id, port);
  const bool is_item = holder.tree != checker.drafts[holder.node].tree;
  if (!is_item && !node.empty()) {
    line.keys = {fmt::format("{}{}.{}", graph, node, port)};
  } else if (!holder.item_id.empty() && node.empty()) {
    line.keys = {of_item};
  } else if (!holder.item_id.empty()) {
    line.keys = {fmt::format("{}{}.{}.{}", graph, node, holder.item_id, port)};
    if (is_tag(node)) {
      line.keys.insert(line.keys.end(), {of_item + "." + digest, of_item});
    }
  }
  // Without an id a line is known by its words and its speaker, and once was by its words alone.
  if (const InputPort* speaker = find_speaker(holder)) {
    const std::string& row = holder.tree->find(speaker->name)->text;
    line.keys.push_back(fmt::format("{}{}.{}", graph, digest, row));
    line.context.speaker = row;
    line.context.speaker_name = name_of_speaker(checker, speaker->type.value_or(Type()), row);
  }
  line.keys.push_back(graph + digest);
  if (const Tree* key = find_written_key(holder, port); key != nullptr && !key->text.empty()) {
    line.use.clear();
    line.keys.insert(line.keys.begin(), key->text);
  }
  return line;
}

}  // namespace gsg::compiler::checking
