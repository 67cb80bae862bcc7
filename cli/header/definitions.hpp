#pragma once

// The C++ for one enum or struct, under the identifier `word`.

#include <string>

#include "cli/header/types.hpp"
#include "gsg/gsg.h"

namespace gsg::cli::header {

std::string define_enum(const std::string& word, const gsg_type& type);

/// The enums and structs that it holds must have been defined.
std::string define_struct(const std::string& word, const gsg_type& type, const Types& types);

}  // namespace gsg::cli::header
