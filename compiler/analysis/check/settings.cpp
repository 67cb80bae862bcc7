#include "compiler/analysis/check/settings.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "compiler/analysis/check/codes.hpp"

namespace gsg::compiler::checking {

std::string_view read_name(const Tree* value, std::string_view key, Diagnostics& diagnostics) {
  if (value == nullptr) {
    return {};
  }
  if (!value->is_scalar() || value->text.empty()) {
    diagnostics.report(codes::bad_setting, value->span, fmt::format("'{}' takes one name", key));
    return {};
  }
  return value->text;
}

bool read_flag(const Tree& mapping, std::string_view key, Diagnostics& diagnostics) {
  return descriptor::flag_setting(mapping, key, diagnostics).value_or(false);
}

const Entry* find_entry(const Tree& mapping, std::string_view key) {
  const auto found = std::ranges::find(mapping.entries, key, &Entry::key);
  return found == mapping.entries.end() ? nullptr : &*found;
}

}  // namespace gsg::compiler::checking
