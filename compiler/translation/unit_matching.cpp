#include "compiler/translation/unit_matching.hpp"

#include <algorithm>
#include <cstdint>
#include <iterator>
#include <map>
#include <tuple>
#include <unordered_map>
#include <utility>

#include "compiler/translation/translation.hpp"

namespace gsg::compiler::translating {
namespace {

using LetterPairs = std::vector<std::uint16_t>;

LetterPairs letter_pairs(std::string_view text) {
  LetterPairs pairs;
  for (std::size_t i = 1; i < text.size(); ++i) {
    pairs.push_back(static_cast<std::uint16_t>(static_cast<unsigned char>(text[i - 1]) << 8 |
                                               static_cast<unsigned char>(text[i])));
  }
  std::ranges::sort(pairs);
  return pairs;
}

/// The share of their pairs of neighbouring bytes that two texts have in common.
double likeness(const LetterPairs& left, const LetterPairs& right) {
  LetterPairs common;
  std::ranges::set_intersection(left, right, std::back_inserter(common));
  return common.empty() ? 0
                        : 2.0 * static_cast<double>(common.size()) /
                              static_cast<double>(left.size() + right.size());
}

std::string_view file_name_of(std::string_view path) {
  return path.substr(path.rfind('/') + 1);
}

/// A key without its graph: `hi.Text` of `Inn.hi.Text`. It lasts when the line changes its graph.
std::string_view id_and_port_of(std::string_view key) {
  const std::size_t port = key.rfind('.');
  return port == std::string_view::npos || port == 0 ? key
                                                     : key.substr(key.rfind('.', port - 1) + 1);
}

bool has_same_speaker(const KeyedText& line, const EarlierUnit& unit) {
  return !unit.speaker || *unit.speaker == line.context.speaker;
}

/// Each pass matches the lines that the surer ones before it left over.
class UnitMatcher {
 public:
  UnitMatcher(std::span<const KeyedText> lines, std::span<const EarlierUnit> units)
      : lines_(lines), units_(units), matches_(lines.size()), is_taken_(units.size()) {
    for (std::size_t index = 0; index < units.size(); ++index) {
      const EarlierUnit& unit = units[index];
      const auto [known, is_new] = by_place_.try_emplace({unit.file, unit.key}, index);
      known->second = units[known->second].has_work ? known->second : index;
    }
  }

  std::vector<std::optional<std::size_t>> run() {
    match_each([&](const KeyedText& line) { return unchanged(line); });
    for (std::size_t index = 0; index < units_.size(); ++index) {
      const EarlierUnit& unit = units_[index];
      if (unit.has_work && !is_taken_[index]) {
        left_by_source_[unit.source].push_back(index);
        left_by_source_[unit.translated_source].push_back(index);
        left_by_file_[unit.file].push_back(index);
        left_by_key_[unit.key].push_back(index);
        if (!unit.is_obsolete) {
          left_by_id_[id_and_port_of(unit.key)].push_back(index);
        }
      }
    }
    match_each([&](const KeyedText& line) { return moved(line); });
    match_each([&](const KeyedText& line) { return under_its_key(line); });
    match_each([&](const KeyedText& line) { return under_its_id(line); });
    match_reworded();
    return std::move(matches_);
  }

 private:
  using Match = std::optional<std::size_t>;

  template <typename Find>
  void match_each(const Find& find) {
    for (std::size_t index = 0; index < lines_.size(); ++index) {
      if (const Match unit = matches_[index] ? std::nullopt : find(lines_[index])) {
        take(index, *unit);
      }
    }
  }

  void take(std::size_t line, std::size_t unit) {
    matches_[line] = unit;
    is_taken_[unit] = true;
  }

  Match at_its_place(const KeyedText& line) const {
    const auto found = by_place_.find({line.file, line.keys_in_file.front()});
    return found != by_place_.end() && !is_taken_[found->second] ? Match(found->second)
                                                                 : std::nullopt;
  }

  Match unchanged(const KeyedText& line) const {
    const Match unit = at_its_place(line);
    return unit && units_[*unit].has_work && units_[*unit].source == with_single_spaces(line.text)
               ? unit
               : std::nullopt;
  }

  /// The line has the same words under another key, or in another file.
  Match moved(const KeyedText& line) const {
    const auto found = left_by_source_.find(with_single_spaces(line.text));
    if (found == left_by_source_.end() || found->first.empty()) {
      return std::nullopt;
    }
    return std::ranges::max(found->second, {}, [&](std::size_t index) {
      const EarlierUnit& unit = units_[index];
      return std::tuple(has_same_speaker(line, unit),
                        id_and_port_of(unit.key) == id_and_port_of(line.keys_in_file.front()),
                        unit.file == line.file, std::ranges::count(line.keys_in_file, unit.key) > 0,
                        file_name_of(unit.file) == file_name_of(line.file), !is_taken_[index]);
    });
  }

  /// The line has kept its id, though its file may have been moved.
  Match under_its_key(const KeyedText& line) const {
    const Match own = at_its_place(line);
    const auto found = left_by_key_.find(line.keys_in_file.front());
    if (own || found == left_by_key_.end()) {
      return own;
    }
    const auto was_it = std::ranges::find_if(found->second, [&](std::size_t index) {
      const EarlierUnit& unit = units_[index];
      return !is_taken_[index] && unit.is_file_gone &&
             file_name_of(unit.file) == file_name_of(line.file);
    });
    return was_it != found->second.end() ? Match(*was_it) : std::nullopt;
  }

  /// The line has kept its id in another graph. Several graphs may use an id, which then says
  /// nothing.
  Match under_its_id(const KeyedText& line) const {
    const auto found = left_by_id_.find(id_and_port_of(line.keys_in_file.front()));
    const bool is_sure = found != left_by_id_.end() && found->second.size() == 1 &&
                         !is_taken_[found->second.front()];
    return is_sure ? Match(found->second.front()) : std::nullopt;
  }

  /// A line without an id gets a new key when it is reworded. If a line much like it has just gone
  /// from its file, the translator is offered that one's translation to revise.
  void match_reworded() {
    constexpr double least_likeness = 0.6;
    // The lines past this many comparisons count as new, so that a rewrite of everything is quick.
    std::size_t comparisons_left = 2'000'000;
    std::vector<LetterPairs> pairs_of_units(units_.size());
    std::vector<std::tuple<double, std::size_t, std::size_t>> candidates;
    for (std::size_t line = 0; line < lines_.size(); ++line) {
      const std::vector<std::size_t>& left = left_by_file_[lines_[line].file];
      if (matches_[line] || left.size() > comparisons_left) {
        continue;
      }
      comparisons_left -= left.size();
      const LetterPairs pairs = letter_pairs(lines_[line].text);
      for (const std::size_t index : left) {
        const EarlierUnit& unit = units_[index];
        if (is_taken_[index] || unit.is_obsolete || !has_same_speaker(lines_[line], unit)) {
          continue;
        }
        if (pairs_of_units[index].empty()) {
          pairs_of_units[index] = letter_pairs(unit.source);
        }
        if (const double alike = likeness(pairs, pairs_of_units[index]); alike >= least_likeness) {
          candidates.emplace_back(-alike, line, index);
        }
      }
    }
    std::ranges::sort(candidates);
    for (const auto& [unlikeness, line, unit] : candidates) {
      if (!matches_[line] && !is_taken_[unit]) {
        take(line, unit);
      }
    }
  }

  std::span<const KeyedText> lines_;
  std::span<const EarlierUnit> units_;
  std::vector<Match> matches_;
  std::vector<bool> is_taken_;
  std::map<std::pair<std::string_view, std::string_view>, std::size_t> by_place_;
  /// The units with work in them whose lines are not as they were.
  std::unordered_map<std::string, std::vector<std::size_t>> left_by_source_;
  std::unordered_map<std::string, std::vector<std::size_t>> left_by_file_;
  std::unordered_map<std::string, std::vector<std::size_t>> left_by_key_;
  std::unordered_map<std::string_view, std::vector<std::size_t>> left_by_id_;
};

}  // namespace

std::vector<std::optional<std::size_t>> match_units(std::span<const KeyedText> lines,
                                                    std::span<const EarlierUnit> units) {
  return UnitMatcher(lines, units).run();
}

}  // namespace gsg::compiler::translating
