#include "vm/save/outline.hpp"

#include <algorithm>

#include "vm/save/format.hpp"

namespace gsg::vm::save {

using schema::mix;

Outline::Outline(const File& file, Workspace& workspace)
    : elements_(workspace.take<Element>(file.outline.size())) {
  for (std::uint32_t index = 0; index < size(); ++index) {
    elements_[index].written = file.outline[index];
    elements_[index].parent = file.outline[index].parent();
  }
  build_tree(workspace);
}

Outline::Outline(std::span<const std::uint8_t> sections, Workspace& workspace) {
  const std::size_t most_elements = sections.size() / sizeof(fb::Element);
  const std::span<Element> room = workspace.take<Element>(most_elements);
  const Indices indices = workspace.take<std::uint32_t>(most_elements);
  ByteReader reader(sections, is_damaged_);
  while (!reader.at_end() && !workspace.has_failed() && !is_damaged_) {
    std::uint32_t index = reader.read<std::uint32_t>();
    for (ByteReader section = reader.block(); section.rest().size() >= sizeof(fb::Element);
         ++index) {
      is_damaged_ |= size() > 0 && index <= indices_in_program_.back();
      Element& element = room[size()];
      element.written = section.read<fb::Element>();
      element.parent = find(element.written.parent());
      indices[size()] = index;
      elements_ = room.first(size() + 1);
      indices_in_program_ = indices.first(size());
    }
  }
  build_tree(workspace);
}

std::uint32_t Outline::find(std::uint32_t index_in_program) const {
  const auto begin = indices_in_program_.begin();
  const auto found = std::lower_bound(begin, indices_in_program_.end(), index_in_program);
  const bool is_held = found != indices_in_program_.end() && *found == index_in_program;
  return is_held ? static_cast<std::uint32_t>(found - begin) : none;
}

/// Gives each element a part of `storage` that lists, in order, the elements that it owns.
template <typename OwnerOf>
void Outline::group(Indices storage, Indices Element::* list, OwnerOf owner_of) {
  std::fill(storage.begin(), storage.end(), 0);
  for (std::uint32_t index = 1; index < size(); ++index) {
    if (const std::uint32_t owner = owner_of(index); owner != none) {
      ++storage[owner];
    }
  }
  std::uint32_t* next = storage.data();
  for (std::uint32_t index = 0; index < size(); ++index) {
    elements_[index].*list = {next, std::size_t{0}};
    next += storage[index];
  }
  for (std::uint32_t index = 1; index < size(); ++index) {
    if (const std::uint32_t owner = owner_of(index); owner != none) {
      Indices& owned = elements_[owner].*list;
      owned = {owned.data(), owned.size() + 1};
      owned.back() = index;
    }
  }
}

void Outline::build_tree(Workspace& workspace) {
  const Indices steps = workspace.take<std::uint32_t>(size());
  const Indices names = workspace.take<std::uint32_t>(size());
  for (std::uint32_t index = 1; index < size(); ++index) {
    is_damaged_ |= elements_[index].parent >= index;
  }
  if (workspace.has_failed() || is_damaged_ || elements_.empty()) {
    elements_ = {};
    return;
  }
  elements_[0].parent = 0;
  for (std::uint32_t index = 1; index < size(); ++index) {
    Element& element = elements_[index];
    const bool is_home =
        element.kind() == fb::ElementKind::State || element.kind() == fb::ElementKind::Graph;
    element.root = element.is_member() ? index : elements_[element.parent].root;
    element.home = is_home ? index : elements_[element.parent].home;
  }
  group(steps, &Element::steps, [&](std::uint32_t index) {
    return elements_[index].is_member() ? none : elements_[index].parent;
  });
  group(names, &Element::names, [&](std::uint32_t index) { return scope(index); });
  for (std::uint32_t index = size(); index-- > 0;) {
    const Indices within = elements_[index].steps;
    std::sort(within.begin(), within.end(), [&](std::uint32_t left, std::uint32_t right) {
      return std::pair(elements_[left].written.slot(), left) <
             std::pair(elements_[right].written.slot(), right);
    });
    add_digests(elements_[index]);
  }
}

/// Its steps have theirs already.
void Outline::add_digests(Element& element) const {
  const std::uint64_t type =
      mix(static_cast<std::uint64_t>(element.kind()), element.written.type());
  std::uint64_t without_ids = mix(type, element.written.content());
  std::uint64_t whole = element.is_named() ? mix(without_ids, element.name()) : without_ids;
  std::uint64_t shape = element.kind() == fb::ElementKind::Step ? without_ids : type;
  std::uint64_t within = 0;
  for (const std::uint32_t index : element.steps) {
    const Element& step = elements_[index];
    const std::uint64_t slot = std::uint64_t{step.written.slot()} << 32;
    whole = mix(whole, slot | step.whole);
    without_ids = mix(without_ids, slot | step.without_ids);
    within = mix(within, slot | step.without_ids);
    shape = mix(shape, slot | step.shape);
  }
  element.whole = static_cast<std::uint32_t>(whole);
  element.without_ids = static_cast<std::uint32_t>(without_ids);
  element.within = static_cast<std::uint32_t>(within);
  element.shape = static_cast<std::uint32_t>(shape);
}

StampedName::StampedName(const char* written) : text(written) {
  const std::size_t sign = text.size() - schema::stamp_digits - 1;
  if (sign >= text.size() || text[sign] != schema::stamp_sign ||
      text.find_first_not_of(hex_digits, sign + 1) != std::string_view::npos) {
    return;
  }
  stamp = 0;
  for (std::size_t at = sign + 1; at < text.size(); ++at) {
    stamp = stamp * 16 + static_cast<std::uint32_t>(hex_digits.find(text[at]));
  }
  text.remove_suffix(schema::stamp_digits + 1);
}

std::span<const fb::EarlierName> earlier_names_of(const File& file, std::uint32_t element) {
  const auto [first, last] = std::equal_range(
      file.earlier_names.begin(), file.earlier_names.end(), fb::EarlierName(element, 0),
      [](const auto& left, const auto& right) { return left.element() < right.element(); });
  return file.earlier_names.subspan(first - file.earlier_names.begin(), last - first);
}

}  // namespace gsg::vm::save
