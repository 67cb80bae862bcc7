#include "compiler/analysis/check/save_keys.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <vector>

namespace gsg::compiler::checking {
namespace {

constexpr std::size_t tag_digits = 6;

void spell_content(const Tree& tree, std::string& spelling) {
  if (tree.is_list()) {
    spelling += '[';
    for (const Tree& item : tree.items) {
      spell_content(item, spelling);
    }
    spelling += ']';
    return;
  }
  if (const std::optional<double> number = to_number(tree)) {
    spelling += fmt::format("{:x};", std::bit_cast<std::uint64_t>(*number));
  } else if (const std::optional<bool> flag = to_bool(tree)) {
    spelling += *flag ? "true;" : "false;";
  } else {
    spelling += fmt::format("{}:{}", tree.text.size(), tree.text);
  }
}

}  // namespace

std::string wording_digest(std::string_view text) {
  // FNV-1a, folded to 48 bits: short enough to read, and rarely the same among a million lines.
  std::uint64_t hash = 0xcbf29ce484222325;
  for (const char byte : text) {
    hash = (hash ^ static_cast<unsigned char>(byte)) * 0x100000001b3;
  }
  return fmt::format("{:012x}", (hash ^ (hash >> 48)) & 0xffffffffffff);
}

std::string content_digest(const Tree& mapping, const PortGroup& ports) {
  std::vector<const Entry*> content;
  for (const Entry& entry : mapping.entries) {
    const bool holds_steps = std::ranges::count(ports.triggers, entry.key, &TriggerPort::name) > 0;
    const bool holds_items = std::ranges::count(ports.item_keys, entry.key) > 0;
    if (!holds_steps && !holds_items && !is_annotation(entry) && entry.key != "id" &&
        entry.key != "was") {
      content.push_back(&entry);
    }
  }
  std::ranges::sort(content, {}, &Entry::key);
  std::string spelling;
  for (const Entry* entry : content) {
    spelling += entry->key + '=';
    spell_content(entry->value, spelling);
  }
  return wording_digest(spelling);
}

std::string tag_made_from(std::string_view seed) {
  std::string tag;
  for (std::string digest(seed); !is_tag(tag);) {
    digest = wording_digest(digest);
    tag = "t" + digest.substr(digest.size() - tag_digits);
  }
  return tag;
}

/// It has both letters and digits, so that an author's `t000001` is none.
bool is_tag(std::string_view id) {
  return id.size() == 1 + tag_digits && id.front() == 't' &&
         id.find_first_not_of("0123456789abcdef", 1) == std::string_view::npos &&
         id.find_first_of("0123456789") != std::string_view::npos &&
         id.find_first_of("abcdef") != std::string_view::npos;
}

std::string twin_suffix(KeyCounts& counts, const std::string& key) {
  std::uint32_t count = ++counts[key];
  if (count == 1) {
    return "";
  }
  // An id may look like any key, so the numbered key must be reserved too.
  while (counts[fmt::format("{}~{}", key, count)]++ > 0) {
    ++count;
  }
  counts[key] = count;
  return fmt::format("~{}", count);
}

}  // namespace gsg::compiler::checking
