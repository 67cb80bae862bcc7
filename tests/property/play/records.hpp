#pragma once

#include <cstddef>
#include <string>
#include <vector>

namespace gsg::property {

using Records = std::vector<std::string>;

/// The last records up to `end`.
std::string excerpt(const Records& records, std::size_t end);

/// Empty if the two are the same.
std::string first_difference(const char* name, const Records& records, const char* other_name,
                             const Records& other_records);

}  // namespace gsg::property
