// The outline, and the owner in it of each thing that a save can hold.

#include <algorithm>
#include <utility>

#include "compiler/base/hash_map.hpp"
#include "compiler/emit/tables.hpp"
#include "schema/format/outline.hpp"

namespace gsg::compiler::emitting {
namespace {

static_assert(static_cast<int>(ElementKind::Step) == static_cast<int>(fb::ElementKind::Step),
              "the model and the format number their kinds of element alike");
static_assert(static_cast<int>(ir::Role::Held) == static_cast<int>(fb::Role::Held),
              "the IR and the format number their roles alike");

/// A section of the outline, before those that no save can need are left out.
struct DraftSection {
  ElementId first = none;
  ElementId end = none;
  bool is_always_saved = false;
  std::vector<std::uint32_t> marks;
  bool has_lines = false;
};

std::uint64_t likeness_of(const Element& element) {
  return std::uint64_t{element.type} << 32 | element.content;
}

std::uint64_t digest_outline(const Outline& outline) {
  std::uint64_t digest = 0;
  for (const Element& element : outline.elements) {
    digest = schema::mix(digest, std::uint64_t{element.parent} << 32 | element.slot);
    digest = schema::mix(digest, likeness_of(element));
    digest = schema::mix(digest, element.name);
    digest = schema::mix(digest, element.was);
  }
  for (const std::string& name : outline.removed) {
    digest = schema::mix(digest, schema::digest(name));
  }
  return digest;
}

class OutlineTableWriter {
 public:
  OutlineTableWriter(const ir::Program& program, Pools& pools)
      : program_(program),
        elements_(program.outline.elements),
        pools_(pools),
        numbers_(elements_.size(), none) {}

  OutlineTables run() {
    tables_.digest = digest_outline(program_.outline);
    copies_.reserve(elements_.size());
    for (const Element& element : elements_) {
      ++copies_[likeness_of(element)];
    }
    cut_sections();
    find_saved_sections();
    for (const DraftSection& section : sections_) {
      if (section.is_always_saved || section.has_lines || !section.marks.empty()) {
        add_section(section);
      }
    }
    add_owners();
    for (const ir::Line& line : program_.lines) {
      tables_.lines.emplace_back(numbers_[line.element], line.key);
    }
    for (const auto& [element, name] : program_.outline.earlier_names) {
      if (numbers_[element] != none) {
        tables_.earlier_names.emplace_back(numbers_[element], pools_.string(name));
      }
    }
    for (const std::string& name : program_.outline.removed) {
      tables_.removed.push_back(pools_.string(name));
    }
    return std::move(tables_);
  }

 private:
  /// Each member of a graph begins one. A used graph is part of the node that uses it.
  void cut_sections() {
    for (ElementId id = 0; id < elements_.size(); ++id) {
      const Element& element = elements_[id];
      if (element.parent == none || elements_[element.parent].kind == ElementKind::Graph) {
        sections_.push_back({.first = id});
      }
      sections_.back().end = id + 1;
      sections_.back().is_always_saved |= element.is_always_saved;
    }
  }

  DraftSection& section_of(ElementId element) {
    return *std::ranges::upper_bound(sections_, element, {}, &DraftSection::end);
  }

  void find_saved_sections() {
    for (const ir::Field& field : program_.fields) {
      if (field.owner.element != none) {
        section_of(field.owner.element).is_always_saved = true;
      }
    }
    for (const ir::Line& line : program_.lines) {
      section_of(line.element).has_lines = true;
    }
    // To see that a remembered state was renamed, a load must know which states are new.
    const bool has_history =
        std::ranges::count(program_.cursors, ir::CursorKind::History, &ir::Cursor::kind) > 0;
    std::uint32_t number = 0;
    for (const ir::Cursor& cursor : program_.cursors) {
      for (const ir::Mark& mark : cursor.marks) {
        DraftSection& section = section_of(mark.owner.element);
        section.marks.push_back(number++);
        section.is_always_saved |= has_history && mark.state != none;
      }
    }
  }

  void add_element(ElementId id) {
    const Element& element = elements_[id];
    const bool is_unique = element.content != 0 && copies_[likeness_of(element)] == 1;
    const int flags = (is_unique ? schema::element_is_unique : 0) |
                      (element.is_named ? schema::element_is_named : 0) |
                      (element.is_member ? schema::element_is_member : 0);
    numbers_[id] = count_of(tables_.outline);
    tables_.outline.emplace_back(
        element.parent == none ? none : numbers_[element.parent],
        static_cast<fb::ElementKind>(element.kind), static_cast<std::uint8_t>(flags), element.slot,
        element.type, element.content, element.words, element.was,
        static_cast<std::uint32_t>(element.name), static_cast<std::uint32_t>(element.name >> 32));
  }

  /// Neighbours that are always saved are written as one section.
  void add_section(const DraftSection& section) {
    std::uint32_t first = count_of(tables_.outline);
    for (ElementId id = section.first; id < section.end; ++id) {
      add_element(id);
    }
    std::vector<fb::Section>& written = tables_.sections;
    const std::uint32_t first_mark = count_of(tables_.section_marks);
    if (!section.is_always_saved) {
      tables_.section_marks.insert(tables_.section_marks.end(), section.marks.begin(),
                                   section.marks.end());
    } else if (!written.empty() && written.back().is_always_saved() != 0) {
      first = written.back().elements().first();
      written.pop_back();
    }
    written.emplace_back(range_since(first, tables_.outline),
                         range_since(first_mark, tables_.section_marks), section.is_always_saved);
  }

  void add_owner(const ir::Owner& owner, const std::string& key) {
    const bool has_element = owner.element != none;
    const bool names_element =
        (owner.role == ir::Role::Output || owner.role == ir::Role::Held) && owner.detail != none;
    tables_.owners.push_back({has_element ? numbers_[owner.element] : none,
                              pools_.string(has_element ? elements_[owner.element].label : key),
                              pools_.string(owner.part), static_cast<fb::Role>(owner.role),
                              names_element ? numbers_[owner.detail] : owner.detail});
  }

  void add_field_owners(const std::vector<ir::Field>& fields) {
    for (const ir::Field& field : fields) {
      add_owner(field.owner, field.key);
    }
  }

  template <typename Visit>
  void for_each_mark(Visit visit) const {
    for (const ir::Cursor& cursor : program_.cursors) {
      std::ranges::for_each(cursor.marks, visit);
    }
  }

  void add_owners() {
    add_field_owners(program_.fields);
    for_each_mark([&](const ir::Mark& mark) { add_field_owners(mark.fields); });
    for (const ir::EventEntry& event : program_.events) {
      add_field_owners(event.fields);
    }
    for_each_mark([&](const ir::Mark& mark) { add_owner(mark.owner, mark.key); });
    for (const ir::EventEntry& event : program_.events) {
      add_owner(event.owner, event.name);
    }
    for (const ir::StateEntry& state : program_.states) {
      add_owner(state.owner, state.path);
    }
  }

  const ir::Program& program_;
  const std::vector<Element>& elements_;
  Pools& pools_;
  HashMap<std::uint64_t, std::uint32_t> copies_;
  std::vector<DraftSection> sections_;
  /// Each element's index in the file, or none if it is left out.
  std::vector<std::uint32_t> numbers_;
  OutlineTables tables_;
};

}  // namespace

OutlineTables outline_tables(const ir::Program& program, Pools& pools) {
  return OutlineTableWriter(program, pools).run();
}

}  // namespace gsg::compiler::emitting
