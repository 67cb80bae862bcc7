#pragma once

#include <string_view>

namespace gsg::schema {

/// Ends the key of the field in which a ForEach that can wait keeps its copy of the list.
inline constexpr std::string_view loop_list_suffix = "#list";

/// Ends the key of the field that holds a waiting loop's last index. Each mark within the loop
/// lists that field among its own too, so that it can only be loaded along with its loop.
inline constexpr std::string_view loop_end_suffix = "#last";

/// Steps that run in parallel have a copy for each start. In all but the first, every key and part
/// ends with this and the copy's number, once for each such node that it is written in.
inline constexpr std::string_view copy_sign = "#copy";

}  // namespace gsg::schema
