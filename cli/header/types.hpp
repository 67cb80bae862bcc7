#pragma once

#include <map>
#include <string>
#include <vector>

#include "gsg/gsg.h"

namespace gsg::cli::header {

std::vector<std::string> names_in(gsg_names names);

/// Spells a program's types in C++.
class Types {
 public:
  /// Defines the enums that these ports use, other than those that were defined before.
  std::string define_enums(const std::vector<gsg_ports>& groups);

  /// An enum must have been defined.
  std::string spell(const gsg_type& type) const;

 private:
  /// Each enum's identifier, by its name.
  std::map<std::string, std::string> enums_;
};

}  // namespace gsg::cli::header
