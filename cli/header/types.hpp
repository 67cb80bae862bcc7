#pragma once

#include <map>
#include <string>
#include <vector>

#include "gsg/gsg.h"

namespace gsg::cli::header {

std::vector<std::string> names_in(gsg_names names);

/// Defines a program's enums and structs in C++, and spells its types.
///
/// Each definition has a namespace of its own, named by a hash of its text, and a header only gives
/// it a short name. So headers share a type exactly when they agree on it, whichever system or
/// graph declared it, and two types that only have the same name never clash.
class Types {
 public:
  /// Defines the enums and structs in these ports that are not defined yet, and gives the contents
  /// of the namespaces `enums` and `structs` that name them.
  struct ShortNames {
    std::string enums;
    std::string structs;
  };
  ShortNames define(const std::vector<gsg_ports>& groups);

  /// All that `define` has defined, to go before any use, outside every namespace.
  const std::string& definitions() const { return definitions_; }

  /// The type of a port, by short names. What it holds must have been defined.
  std::string spell(const gsg_type& type) const;

  /// The type of a struct's field, which owns its contents, by full names.
  std::string spell_owned(const gsg_type& type) const;

 private:
  struct Definition {
    std::string full_name;
    std::string short_name;
  };

  /// Adds what it defines to `added`, each after those that it holds.
  void define_within(const gsg_type& type, std::vector<const gsg_type*>& added);
  std::string give_short_names(const std::vector<const gsg_type*>& added, gsg_kind kind);

  /// By the name in the graph.
  std::map<std::string, Definition> defined_;
  std::map<gsg_kind, std::vector<std::string>> short_names_;
  std::string definitions_;
};

}  // namespace gsg::cli::header
