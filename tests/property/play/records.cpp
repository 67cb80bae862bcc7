#include "tests/property/play/records.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace gsg::property {

std::string excerpt(const Records& records, std::size_t end) {
  std::string text;
  for (std::size_t i = end > 12 ? end - 12 : 0; i < std::min(end, records.size()); ++i) {
    text += "  " + records[i] + "\n";
  }
  return text;
}

std::string first_difference(const char* name, const Records& records, const char* other_name,
                             const Records& other_records) {
  if (records == other_records) {
    return "";
  }
  const auto at =
      static_cast<std::size_t>(std::ranges::mismatch(records, other_records).in1 - records.begin());
  const auto next = [&](const Records& all) { return at < all.size() ? all[at] : "nothing"; };
  return fmt::format("After\n{}{}: {}\n{}: {}", excerpt(records, at), name, next(records),
                     other_name, next(other_records));
}

}  // namespace gsg::property
