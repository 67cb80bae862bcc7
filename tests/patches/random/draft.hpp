#pragma once

// A graph as an author holds it between releases. Every part has a true identity, which the YAML
// only shows where the author wrote an id, or when it is written for the oracle.

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace gsg::patches {

enum class Sort : std::uint8_t { Node, Item, Assignment, State, Transition };

struct Part;

/// What is written under one key, such as `Done`, `Options` or `states`.
struct Slot {
  std::string key;
  /// Of its parts. A list of steps is a list of nodes, with assignments among them.
  Sort sort = Sort::Node;
  bool may_wait = true;
  std::vector<Part> parts;
};

struct Part {
  int identity = 0;
  Sort sort = Sort::Node;
  std::string type;
  /// Its inputs as YAML, or an assignment. `#` stands for `number`, and a capital after `$` for one
  /// of the draft's names.
  std::string inputs;
  int number = 0;
  bool has_id = false;
  /// It is written as a short step.
  bool is_short = false;
  /// What a refusal has told the author to write under `was`.
  std::string was;
  std::vector<Slot> slots;
};

/// The name of a variable, an event or an event's field.
struct Name {
  std::string now;
  /// Empty unless it has been renamed.
  std::string earlier;
  /// The author remembered to write `was`.
  bool says_so = false;
};

/// The values that a variant can change.
struct Tuning {
  /// A constant, which is in the duration of each Wait.
  int pace = 1;
  /// The default of the variable A.
  int first_value = 0;
};

struct Draft {
  bool is_state_machine = false;
  /// A and B are variables, E and F are events, and N is a field of E.
  std::map<char, Name> names;
  /// If there is one, what is shipped is a file that extends the graph with these values.
  std::optional<Tuning> variant;
  /// One slot, of named nodes or of states.
  Part top;
  /// The identities of the parts that edits have deleted.
  std::vector<int> deleted;
  /// What refusals have told the author to write under `removed`.
  std::vector<std::string> removed;
};

enum class Knowledge : std::uint8_t {
  /// Only what the author wrote.
  Authors,
  /// Every id, every `was`, and every deleted id under `removed`. It has no short steps, and a
  /// variant's values are written into the graph itself.
  Oracles,
};

inline constexpr const char* extended_file = "base.yaml";

struct Written {
  std::string yaml;
  /// A file that extends that graph under the name `extended_file`, or empty.
  std::string variant;
  /// The identity of each node and item, by the name that messages give it.
  std::map<std::string, int> identities;
};

Written write(const Draft& draft, Knowledge knowledge);

bool has_short_form(const Part& part);

/// The part and all that are within it, parents first.
std::vector<Part*> parts_within(Part& part);

}  // namespace gsg::patches
