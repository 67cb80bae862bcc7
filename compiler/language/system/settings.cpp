#include "compiler/language/system/settings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <unordered_set>

#include "compiler/language/system/codes.hpp"
#include "gsg/keys.hpp"

namespace gsg::compiler::descriptor {
namespace {

const Tree* scalar_setting(const Tree& mapping, std::string_view key, Diagnostics& diagnostics) {
  const Tree* value = mapping.find(key);
  if (value == nullptr || !expect_scalar(*value, fmt::format("'{}'", key), diagnostics)) {
    return nullptr;
  }
  return value;
}

bool expect_name(std::string_view name, Span span, Diagnostics& diagnostics) {
  if (name.empty()) {
    diagnostics.report(codes::reserved_name, span, "a name can't be empty");
  }
  return !name.empty();
}

}  // namespace

std::optional<std::string> text_setting(const Tree& mapping, std::string_view key,
                                        Diagnostics& diagnostics) {
  const Tree* value = scalar_setting(mapping, key, diagnostics);
  return value == nullptr ? std::nullopt : std::optional(value->text);
}

std::optional<bool> flag_setting(const Tree& mapping, std::string_view key,
                                 Diagnostics& diagnostics) {
  const Tree* value = scalar_setting(mapping, key, diagnostics);
  if (value == nullptr) {
    return std::nullopt;
  }
  const std::optional<bool> flag = to_bool(*value);
  if (!flag) {
    diagnostics.report(codes::bad_literal, value->span,
                       fmt::format("'{}' must be true or false, not '{}'", key, value->text));
  }
  return flag;
}

std::optional<double> number_setting(const Tree& mapping, std::string_view key,
                                     Diagnostics& diagnostics) {
  const Tree* value = scalar_setting(mapping, key, diagnostics);
  if (value == nullptr) {
    return std::nullopt;
  }
  const std::optional<double> number = to_number(*value);
  if (!number || std::isnan(*number)) {
    diagnostics.report(codes::bad_literal, value->span,
                       fmt::format("'{}' must be a number, not '{}'", key, value->text));
    return std::nullopt;
  }
  return number;
}

std::optional<std::uint32_t> count_setting(const Tree& mapping, std::string_view key,
                                           std::uint32_t least, std::uint32_t most,
                                           Diagnostics& diagnostics) {
  const std::optional<double> count = number_setting(mapping, key, diagnostics);
  if (!count) {
    return std::nullopt;
  }
  if (*count < least || *count > most || *count != std::trunc(*count)) {
    diagnostics.report(codes::out_of_range, mapping.find(key)->span,
                       fmt::format("'{}' must be a whole number from {} to {}", key, least, most));
    return std::nullopt;
  }
  return static_cast<std::uint32_t>(*count);
}

std::optional<std::uint32_t> capacity_setting(const Tree& mapping, std::string_view key,
                                              std::uint32_t most, Diagnostics& diagnostics) {
  const Tree* value = mapping.find(key);
  if (value == nullptr || !value->is_mapping() || value->entries.empty()) {
    return count_setting(mapping, key, 1, most, diagnostics);
  }
  expect_keys(*value, key_names(Mapping::Capacity), fmt::format("'{}'", key), diagnostics);
  return count_setting(*value, "at_least", 1, most, diagnostics);
}

bool is_fixed_capacity(const Tree& mapping, std::string_view key) {
  const Tree* value = mapping.find(key);
  return value != nullptr && value->is_scalar();
}

std::optional<std::size_t> word_setting(const Tree& mapping, std::string_view key,
                                        std::span<const std::string_view> words,
                                        Diagnostics& diagnostics) {
  const Tree* value = scalar_setting(mapping, key, diagnostics);
  if (value == nullptr) {
    return std::nullopt;
  }
  const auto found = std::ranges::find(words, value->text);
  if (found == words.end()) {
    diagnostics.report(codes::unknown_word, value->span,
                       fmt::format("there is no {} '{}'{}", key, value->text,
                                   offer_choices(value->text, {words.begin(), words.end()})));
    return std::nullopt;
  }
  return found - words.begin();
}

std::vector<std::string> names_setting(const Tree& mapping, std::string_view key,
                                       Diagnostics& diagnostics) {
  const Tree* value = mapping.find(key);
  if (value == nullptr) {
    return {};
  }
  if (value->is_scalar() && !value->text.empty()) {
    return {value->text};
  }
  std::vector<std::string> names;
  for (const Tree* name : names_in(value, fmt::format("'{}'", key), diagnostics)) {
    names.push_back(name->text);
  }
  return names;
}

std::string doc_of(const Tree& mapping) {
  const Tree* doc = mapping.find("doc");
  return doc != nullptr && doc->is_scalar() ? doc->text : "";
}

std::vector<const Entry*> declarations_in(const Tree* mapping, std::string_view what,
                                          Diagnostics& diagnostics) {
  std::vector<const Entry*> declarations;
  if (mapping != nullptr && expect_mapping(*mapping, what, diagnostics)) {
    for (const Entry& entry : mapping->entries) {
      if (!is_annotation(entry) && expect_name(entry.key, entry.key_span, diagnostics)) {
        declarations.push_back(&entry);
      }
    }
  }
  return declarations;
}

std::vector<const Tree*> names_in(const Tree* list, std::string_view what,
                                  Diagnostics& diagnostics) {
  std::vector<const Tree*> names;
  if (list == nullptr || !expect_list(*list, what, diagnostics)) {
    return names;
  }
  std::unordered_set<std::string_view> seen;
  for (const Tree& item : list->items) {
    if (!expect_scalar(item, fmt::format("each item of {}", what), diagnostics) ||
        !expect_name(item.text, item.span, diagnostics)) {
      continue;
    }
    if (seen.insert(item.text).second) {
      names.push_back(&item);
    } else {
      diagnostics.report(codes::declared_twice, item.span,
                         fmt::format("'{}' is in {} twice; remove one", item.text, what));
    }
  }
  return names;
}

std::string offer_choices(std::string_view written, const std::vector<std::string_view>& choices) {
  constexpr std::size_t most_choices_listed = 40;
  std::string advice = suggest(written, choices);
  if (advice.empty() && !choices.empty() && choices.size() <= most_choices_listed) {
    advice = fmt::format("; choose from {}", fmt::join(choices, ", "));
  }
  return advice;
}

}  // namespace gsg::compiler::descriptor
