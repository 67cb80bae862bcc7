#pragma once

#include <string_view>

namespace gsg::schema {

/// Ends the key of the field in which a ForEach that can wait keeps its copy of the list.
inline constexpr std::string_view loop_list_suffix = "#list";

}  // namespace gsg::schema
