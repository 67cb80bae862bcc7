#include "compiler/language/plural_rules.hpp"

#include <algorithm>
#include <charconv>
#include <map>
#include <nlohmann/json.hpp>
#include <optional>

#include "compiler/base/embedded_files.hpp"

namespace gsg::compiler {
namespace {

/// Leaves out the spaces around each piece, and the pieces that are empty.
std::vector<std::string_view> pieces_between(std::string_view text, std::string_view separator) {
  std::vector<std::string_view> pieces;
  for (std::size_t start = 0; start < text.size();) {
    const std::size_t end = std::min(text.find(separator, start), text.size());
    const std::string_view piece = text.substr(start, end - start);
    if (const std::size_t first = piece.find_first_not_of(' '); first != std::string_view::npos) {
      pieces.push_back(piece.substr(first, piece.find_last_not_of(' ') + 1 - first));
    }
    start = end + separator.size();
  }
  return pieces;
}

std::uint32_t leading_number(std::string_view text) {
  std::uint32_t number = 0;
  std::from_chars(text.data(), text.data() + text.size(), number);
  return number;
}

/// Reads `i = 1` or `i % 100 != 11,13..14`.
PluralRelation read_plural_relation(std::string_view text) {
  const std::vector<std::string_view> words = pieces_between(text, " ");
  PluralRelation relation{.operand = words[0][0], .is_negated = words[words.size() - 2] == "!="};
  if (words[1] == "%") {
    relation.modulus = leading_number(words[2]);
  }
  for (const std::string_view range : pieces_between(words.back(), ",")) {
    const std::vector<std::string_view> ends = pieces_between(range, "..");
    relation.ranges.emplace_back(leading_number(ends.front()), leading_number(ends.back()));
  }
  return relation;
}

/// Reads `2~4, 22~24, 1c6, …`. A `c` marks a short form such as "1M", which no hole shows.
void read_whole_examples(std::string_view text, PluralCategory& category) {
  for (const std::string_view example : pieces_between(text, ",")) {
    if (example.find_first_not_of("0123456789~") != std::string_view::npos) {
      category.has_more = true;
      continue;
    }
    const std::vector<std::string_view> ends = pieces_between(example, "~");
    for (auto n = leading_number(ends.front()); n <= leading_number(ends.back()); ++n) {
      category.whole_numbers.push_back(n);
    }
  }
}

/// A rule is a condition, and then lists of examples after `@integer` and `@decimal`.
PluralCategory read_plural_category(const std::string& key, std::string_view text) {
  // The key is like `pluralRule-count-few`.
  PluralCategory category{.name = key.substr(key.rfind('-') + 1)};
  for (const std::string_view alternative :
       pieces_between(text.substr(0, text.find('@')), " or ")) {
    std::vector<PluralRelation>& relations = category.alternatives.emplace_back();
    for (const std::string_view relation : pieces_between(alternative, " and ")) {
      relations.push_back(read_plural_relation(relation));
    }
  }
  constexpr std::string_view heading = "integer";
  for (const std::string_view examples : pieces_between(text, "@")) {
    if (examples.starts_with(heading)) {
      read_whole_examples(examples.substr(heading.size()), category);
    }
  }
  return category;
}

struct PluralTable {
  std::vector<PluralRules> rules;
  std::map<std::pair<Counting, std::string>, std::uint32_t> numbers;

  void add_file(std::string_view path, const char* section, Counting counting) {
    const auto file = nlohmann::ordered_json::parse(embedded_text(path));
    // Languages with the same rules share a number.
    std::map<std::string, std::uint32_t> known;
    for (const auto& [tag, written] : file["supplemental"][section].items()) {
      const auto [found, is_new] =
          known.try_emplace(written.dump(), static_cast<std::uint32_t>(rules.size()));
      numbers[{counting, normal_tag(tag)}] = found->second;
      if (is_new) {
        PluralRules& categories = rules.emplace_back();
        for (const auto& [key, rule] : written.items()) {
          categories.push_back(read_plural_category(key, rule.get<std::string>()));
        }
      }
    }
    // Java and Android still use these withdrawn codes.
    for (const auto& [withdrawn, current] : {std::pair{"iw", "he"}, {"in", "id"}, {"ji", "yi"}}) {
      if (const auto number = find(current, counting)) {
        numbers[{counting, withdrawn}] = *number;
      }
    }
  }

  /// A region may have rules of its own, as Portugal does.
  std::optional<std::uint32_t> find(std::string_view language, Counting counting) const {
    const std::string tag = normal_tag(language);
    const std::string base = tag.substr(0, tag.find('_'));
    for (const std::string_view part : pieces_between(tag, "_")) {
      const auto regional = numbers.find({counting, base + "_" + std::string(part)});
      if (regional != numbers.end() && part.data() != tag.data()) {
        return regional->second;
      }
    }
    const auto found = numbers.find({counting, base});
    return found != numbers.end() ? std::optional(found->second) : std::nullopt;
  }
};

const PluralTable& plural_table() {
  static const PluralTable table = [] {
    PluralTable read;
    read.add_file("language/cldr/plurals.json", "plurals-type-cardinal", Counting::Cardinal);
    read.add_file("language/cldr/ordinals.json", "plurals-type-ordinal", Counting::Ordinal);
    return read;
  }();
  return table;
}

}  // namespace

std::string normal_tag(std::string_view language) {
  std::string tag(language);
  for (char& letter : tag) {
    const bool is_capital = letter >= 'A' && letter <= 'Z';
    letter = is_capital ? static_cast<char>(letter - 'A' + 'a') : letter;
  }
  std::ranges::replace(tag, '-', '_');
  return tag;
}

std::uint32_t find_plural_rules(std::string_view language, Counting counting) {
  const PluralTable& table = plural_table();
  return table.find(language, counting).value_or(table.numbers.at({counting, "und"}));
}

const PluralRules& plural_rules(std::uint32_t number) {
  return plural_table().rules[number];
}

bool has_plural_rules(std::string_view language) {
  return plural_table().find(language, Counting::Cardinal).has_value();
}

}  // namespace gsg::compiler
