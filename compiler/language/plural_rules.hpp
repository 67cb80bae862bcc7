#pragma once

// The rules by which each language sorts numbers into categories such as `one` and `few`. They are
// Unicode CLDR's, read from the files in cldr/.

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace gsg::compiler {

/// Such as `i % 10 = 2..4`.
struct PluralRelation {
  /// CLDR's letter for a part of the number: `n` is all of it without its sign, `i` is the whole
  /// part, `v` and `w` count the decimals, `f` and `t` are those as a whole number, and `e` is the
  /// exponent of a form such as "1.2 million".
  char operand = 'n';
  /// Zero for none.
  double modulus = 0;
  bool is_negated = false;
  /// Each holds the whole numbers from its first to its second.
  std::vector<std::pair<double, double>> ranges;
};

struct PluralCategory {
  std::string name;
  /// A number is in it if all the relations of any one of these hold. `other` has none.
  std::vector<std::vector<PluralRelation>> alternatives;
  /// CLDR's examples of the whole numbers in it. Of a run such as 2 to 4, there is each.
  std::vector<double> whole_numbers;
  /// It has more whole numbers than those.
  bool has_more = false;
};

/// The categories of one language, in the order that they are tried. The last is `other`.
using PluralRules = std::vector<PluralCategory>;

enum class Counting : std::uint8_t { Cardinal, Ordinal };

/// Takes a tag such as `pt-BR` or `zh_Hant`, in any case, and gives a number for `plural_rules`. A
/// language that CLDR lacks gets rules that have only `other`.
std::uint32_t find_plural_rules(std::string_view language, Counting counting);
const PluralRules& plural_rules(std::uint32_t number);

bool has_plural_rules(std::string_view language);

/// In lower case, with `_` between its parts.
std::string normal_tag(std::string_view language);

}  // namespace gsg::compiler
