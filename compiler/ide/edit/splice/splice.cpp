#include "compiler/ide/edit/splice/splice.hpp"

#include <utility>

#include "compiler/ide/edit/splice/aliases.hpp"
#include "compiler/ide/edit/splice/scalars.hpp"

namespace gsg::compiler::ide::edit {
namespace {

bool reads_as(const Tree& tree, const Piece& meant) {
  if (tree.kind != meant.kind || tree.is_null()) {
    return tree.kind == meant.kind;
  }
  if (tree.is_scalar()) {
    return tree.text == meant.text && (tree.quoted == meant.quoted || !looks_typed(tree.text));
  }
  const std::size_t count = tree.items.size() + tree.entries.size();
  std::size_t index = 0;
  for (const Piece& member : meant.members) {
    if (member.is_merge_key()) {
      continue;
    }
    if (index == count || (tree.is_mapping() && tree.entries[index].key != member.key) ||
        !reads_as(tree.is_list() ? tree.items[index] : tree.entries[index].value, member)) {
      return false;
    }
    ++index;
  }
  return index == count;
}

/// Empty if the text is what was meant.
std::string find_misreading(const std::string& file, const std::string& text, const Piece& meant) {
  try {
    return reads_as(read_or_refuse(file, text), meant) ? "" : "It would mean something else.";
  } catch (Refusal& refusal) {
    return std::move(refusal.reason);
  }
}

}  // namespace

std::string write_checked(const std::string& file, Document& document) {
  settle_aliases(document.root);
  if (document.habits.is_json) {
    fit_to_json(document.root);
  }
  std::string misreading;
  for (const bool quotes_long_text : {false, true}) {
    std::string text = write_document(document, quotes_long_text);
    misreading = find_misreading(file, text, document.root);
    if (misreading.empty()) {
      return text;
    }
  }
  throw Refusal{"This change can't be written here, so make it in the text. " + misreading};
}

Spliced splice(const std::string& file, std::string_view text,
               const std::function<void(Piece& root)>& change) {
  try {
    Document document = read_document(file, text);
    if (write_document(document) != text) {
      throw Refusal{"This file is laid out in a way that can't be kept, so change it as text."};
    }
    // A comment at the top is about the file, even if it is right above the first key.
    if (document.root.spelling.style != Style::Brackets && !document.root.members.empty()) {
      Margins& first = document.root.members.front().margins;
      document.head += std::exchange(first.apart, "");
      document.head += std::exchange(first.above, "");
    }
    change(document.root);
    return {write_checked(file, document)};
  } catch (Refusal& refusal) {
    return {std::string(text), std::move(refusal.reason)};
  }
}

}  // namespace gsg::compiler::ide::edit
