#pragma once

// Goes through a file and those that it reads, and gives each key and scalar its slot.

#include <cstdint>
#include <functional>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "compiler/ide/names/slot.hpp"

namespace gsg::compiler::naming {

struct Visitor {
  /// `slot` is the mapping's. `known` is null for a key that the author names.
  std::function<void(const Slot& slot, const Tree& mapping, const Entry& entry, const Offer* known)>
      key;
  std::function<void(const Slot& slot, const Tree& scalar)> scalar;
};

class Walker {
 public:
  Walker(Study& study, const Reading& root);

  /// Visits the root's file, its system's files, and those of the graphs that it uses or extends.
  /// A scenario's graphs, and the graphs that are created, are roots of their own.
  void walk(Visitor visitor);

  /// The files that `walk` has visited.
  const std::set<std::uint32_t>& files() const { return files_; }
  /// The root's graph, and all that can come to be in a world with it.
  const Cast& cast() const { return cast_; }
  /// Those of a scenario's graphs that only its `reload` steps bring.
  const std::vector<const Reading*>& reloaded() const { return reloaded_; }

  /// Those of the words that have this name. It gives none of those that the checker resolves.
  const Offers& look_up(Words words, const Slot& slot, std::string_view name);

 private:
  void walk_file(const Slot& slot, std::uint32_t file);
  void follow(const Slot& slot, const Tree& path);
  void walk_value(Slot slot, const Tree& value);
  void walk_mapping(const Slot& slot, const Tree& mapping);
  void walk_steps(Slot slot, const Tree& steps);
  Slot slot_under_name(const Slot& slot, const Entry& entry);
  void take_subject(Slot& slot, const Tree& mapping);

  const Reading* read_graph(const Tree* path);
  void add_to_cast(const Reading* program);
  Slot scenario_slot(const Tree& scenario);

  using Vocabulary = std::tuple<Words, const Reading*, const checking::Unit*, std::optional<Type>,
                                const std::vector<Port>*>;

  Study* study_;
  const Reading* root_;
  Visitor visitor_;
  Cast cast_;
  std::vector<const Reading*> reloaded_;
  std::set<std::uint32_t> files_;
  std::map<Vocabulary, std::map<std::string, Offers, std::less<>>> vocabularies_;
};

}  // namespace gsg::compiler::naming
