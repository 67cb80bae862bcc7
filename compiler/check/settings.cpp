#include "compiler/check/settings.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "compiler/check/codes.hpp"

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

bool read_flag(const Tree* value, std::string_view key, Diagnostics& diagnostics) {
  if (value == nullptr) {
    return false;
  }
  const std::optional<bool> flag = value->is_scalar() ? to_bool(*value) : std::nullopt;
  if (!flag) {
    diagnostics.report(codes::bad_setting, value->span,
                       fmt::format("'{}' takes true or false", key));
  }
  return flag.value_or(false);
}

std::optional<std::int64_t> read_whole_number(const Tree* value, std::string_view key,
                                              std::int64_t least, std::int64_t most,
                                              Diagnostics& diagnostics) {
  if (value == nullptr) {
    return std::nullopt;
  }
  const std::optional<std::int64_t> number = value->is_scalar() ? to_integer(*value) : std::nullopt;
  if (!number || *number < least || *number > most) {
    diagnostics.report(codes::bad_setting, value->span,
                       fmt::format("'{}' takes a whole number from {} to {}", key, least, most));
    return std::nullopt;
  }
  return number;
}

std::string_view read_choice(const Tree* value, std::string_view key,
                             const std::vector<std::string_view>& choices,
                             Diagnostics& diagnostics) {
  if (value == nullptr) {
    return {};
  }
  if (value->is_scalar() && std::ranges::count(choices, value->text) > 0) {
    return value->text;
  }
  const std::string near = suggest(value->text, choices);
  diagnostics.report(codes::bad_setting, value->span,
                     near.empty()
                         ? fmt::format("'{}' takes one of: {}", key, fmt::join(choices, ", "))
                         : fmt::format("'{}' can't be '{}'{}", key, value->text, near));
  return {};
}

std::vector<const Entry*> named_entries(const Tree* mapping, std::string_view what,
                                        Diagnostics& diagnostics) {
  std::vector<const Entry*> entries;
  if (mapping != nullptr && expect_mapping(*mapping, what, diagnostics)) {
    for (const Entry& entry : mapping->entries) {
      if (!is_annotation(entry)) {
        entries.push_back(&entry);
      }
    }
  }
  return entries;
}

const Entry* find_entry(const Tree& mapping, std::string_view key) {
  const auto found = std::ranges::find(mapping.entries, key, &Entry::key);
  return found == mapping.entries.end() ? nullptr : &*found;
}

std::string suggest_or_list(std::string_view written,
                            const std::vector<std::string_view>& candidates) {
  constexpr std::size_t most_listed = 8;
  std::string near = suggest(written, candidates);
  if (!near.empty() || candidates.empty() || candidates.size() > most_listed) {
    return near;
  }
  return fmt::format("; it has '{}'", fmt::join(candidates, "', '"));
}

}  // namespace gsg::compiler::checking
