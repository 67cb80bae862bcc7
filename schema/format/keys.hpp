#pragma once

#include <string_view>

namespace gsg::schema {

/// Ends the key of the field in which a ForEach that can wait keeps its copy of the list.
inline constexpr std::string_view loop_list_suffix = "#list";

/// Ends the key of the field that holds a waiting loop's last index. Each mark within the loop
/// lists that field among its own too, so that it can only be loaded along with its loop.
inline constexpr std::string_view loop_end_suffix = "#last";

}  // namespace gsg::schema
