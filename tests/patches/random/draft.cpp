#include "tests/patches/random/draft.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace gsg::patches {
namespace {

class Writer {
 public:
  Writer(const Draft& draft, Knowledge knowledge)
      : draft_(draft), is_oracle_(knowledge == Knowledge::Oracles) {}

  Written run() {
    std::vector<std::string> removed = draft_.removed;
    for (const int identity : is_oracle_ ? draft_.deleted : std::vector<int>{}) {
      removed.push_back(fmt::format("n{}", identity));
    }
    const std::string field = declaration('N', {"type: int"});
    written_.yaml = fmt::format(
        "system: {}\nvariables: {{{}, {}}}\nevents: {{{}, {}}}\nremoved: [{}]\n{}\n",
        draft_.is_state_machine ? "state_machine" : "dialogue", declaration('A', {"type: int"}),
        declaration('B', {"type: int"}), declaration('E', {field}), declaration('F', {}),
        fmt::join(removed, ", "), slot_text(draft_.top.slots.front(), "Main"));
    return written_;
  }

 private:
  std::string declaration(char letter, std::vector<std::string> keys) const {
    const Name& name = draft_.names.at(letter);
    if (!name.earlier.empty() && (name.says_so || is_oracle_)) {
      keys.push_back("was: " + name.earlier);
    }
    return fmt::format("{}: {{{}}}", name.now, fmt::join(keys, ", "));
  }

  std::string inputs_text(const Part& part) const {
    std::string text;
    for (std::size_t at = 0; at < part.inputs.size(); ++at) {
      if (part.inputs[at] == '$') {
        text += draft_.names.at(part.inputs[++at]).now;
      } else {
        text += part.inputs[at] == '#' ? std::to_string(part.number) : part.inputs.substr(at, 1);
      }
    }
    return text;
  }

  /// `place` is what it is called if it has no id, and empty if it is written under its name.
  std::string part_text(const Part& part, const std::string& place, const std::string& owner) {
    if (part.sort == Sort::Assignment) {
      return '"' + inputs_text(part) + '"';
    }
    const std::string id = fmt::format("n{}", part.identity);
    const bool shows_id = part.sort != Sort::Transition && (part.has_id || is_oracle_);
    std::string name = shows_id || place.empty() ? id : place;
    if (part.sort == Sort::State) {
      name = owner + "/" + id;
    } else if (shows_id && part.sort == Sort::Item) {
      name = owner + "." + id;
    }
    written_.identities[name] = part.identity;
    std::vector<std::string> keys{part.type.empty() ? "" : "type: " + part.type,
                                  shows_id && !place.empty() ? "id: " + id : "",
                                  part.was.empty() ? "" : "was: " + part.was, inputs_text(part)};
    for (const Slot& slot : part.slots) {
      keys.push_back(slot_text(slot, name));
    }
    std::erase(keys, "");
    return fmt::format("{{{}}}", fmt::join(keys, ", "));
  }

  std::string slot_text(const Slot& slot, const std::string& owner) {
    const bool is_mapping = slot.key == "nodes" || slot.key == "states";
    std::vector<std::string> texts;
    texts.reserve(slot.parts.size());
    for (const Part& part : slot.parts) {
      const std::string place = fmt::format("{}.{}[{}]", owner, slot.key, texts.size());
      texts.push_back(is_mapping
                          ? fmt::format("\n  n{}: {}", part.identity, part_text(part, "", owner))
                          : part_text(part, place, owner));
    }
    if (is_mapping) {
      return texts.empty() ? "" : fmt::format("{}: {{{}}}", slot.key, fmt::join(texts, ","));
    }
    return fmt::format("{}: [{}]", slot.key, fmt::join(texts, ", "));
  }

  const Draft& draft_;
  bool is_oracle_;
  Written written_;
};

}  // namespace

Written write(const Draft& draft, Knowledge knowledge) {
  return Writer(draft, knowledge).run();
}

std::vector<Part*> parts_within(Part& part) {
  std::vector<Part*> parts{&part};
  for (std::size_t next = 0; next < parts.size(); ++next) {
    for (Slot& slot : parts[next]->slots) {
      for (Part& inner : slot.parts) {
        parts.push_back(&inner);
      }
    }
  }
  return parts;
}

}  // namespace gsg::patches
