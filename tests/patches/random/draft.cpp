#include "tests/patches/random/draft.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace gsg::patches {
namespace {

/// How a node's first input and its steps are written in a short step.
struct ShortForm {
  std::string input;
  std::string steps_key;
};

const std::map<std::string, ShortForm> short_forms{{"If", {"if: ", "then"}},
                                                   {"For", {"for: pass in 0..", "do"}},
                                                   {"Wait", {"wait: "}},
                                                   {"Log", {"log: "}}};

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
    const Tuning tuning = is_oracle_ ? draft_.variant.value_or(Tuning{}) : Tuning{};
    written_.yaml = fmt::format(
        "system: {}\nconstants: {{pace: {}}}\nvariables: {{{}, {}}}\nevents: {{{}, {}}}\n"
        "removed: [{}]\n{}\n",
        draft_.is_state_machine ? "state_machine" : "dialogue", tuning.pace,
        declaration('A', {"type: int", fmt::format("default: {}", tuning.first_value)}),
        declaration('B', {"type: int"}), declaration('E', {field}), declaration('F', {}),
        fmt::join(removed, ", "), slot_text(draft_.top.slots.front(), "Main"));
    if (draft_.variant && !is_oracle_) {
      written_.variant = fmt::format(
          "extends: {}\nconstants: {{pace: {}}}\nvariables: {{{}: {}}}\n", extended_file,
          draft_.variant->pace, draft_.names.at('A').now, draft_.variant->first_value);
    }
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
    const ShortForm* form = part.is_short && !is_oracle_ ? &short_forms.at(part.type) : nullptr;
    std::string inputs = inputs_text(part);
    if (form != nullptr) {
      inputs.replace(0, inputs.find(' ') + 1, form->input);
    }
    std::vector<std::string> keys{part.type.empty() || form != nullptr ? "" : "type: " + part.type,
                                  shows_id && !place.empty() ? "id: " + id : "",
                                  part.was.empty() ? "" : "was: " + part.was, inputs};
    for (const Slot& slot : part.slots) {
      keys.push_back(slot_text(slot, name));
      if (form != nullptr) {
        keys.back().replace(0, slot.key.size(), form->steps_key);
      }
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

bool has_short_form(const Part& part) {
  return short_forms.contains(part.type);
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
