#include "compiler/ide/outline/things.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <utility>

#include "compiler/base/utf8.hpp"
#include "compiler/language/type.hpp"

namespace gsg::compiler::outlining {
namespace {

/// The page counts UTF-16 units, and takes CRLF for one.
std::vector<std::uint32_t> find_page_offsets(std::string_view text) {
  std::vector<std::uint32_t> offsets(text.size() + 1);
  for (std::size_t at = 0; at < text.size(); ++at) {
    const bool is_uncounted =
        utf8::is_continuation(text[at]) || (text[at] == '\r' && text.substr(at, 2) == "\r\n");
    const bool starts_pair = static_cast<unsigned char>(text[at]) >= 0xF0;
    offsets[at + 1] = offsets[at] + (is_uncounted ? 0 : 1) + (starts_pair ? 1 : 0);
  }
  return offsets;
}

/// It searches by halves, since a whole file may be one line.
std::uint32_t offset_at(const Sources& sources, std::uint32_t file, Position wanted) {
  const SourceFile& source = sources.files()[file];
  std::uint32_t low = source.line_starts[wanted.line - 1];
  auto high = static_cast<std::uint32_t>(source.text.size());
  while (low < high) {
    const std::uint32_t middle = low + (high - low + 1) / 2;
    const Position found = sources.position({file, middle});
    if (found.line == wanted.line && found.column <= wanted.column) {
      low = middle;
    } else {
      high = middle - 1;
    }
  }
  return low;
}

}  // namespace

Json path_json(const Path& path) {
  Json::array_t steps;
  steps.reserve(path.size());
  for (const ide::PathStep& step : path) {
    std::visit([&](const auto& key) { steps.emplace_back(key); }, step);
  }
  return steps;
}

Path path_from_json(const Json& steps) {
  Path path;
  for (const Json& step : steps) {
    path.push_back(step.is_string() ? ide::PathStep(step.get<std::string>())
                                    : ide::PathStep(step.get<std::size_t>()));
  }
  return path;
}

void set_if_any(Json& object, const char* key, Json value) {
  const bool is_nothing = value.is_string()    ? value.get_ref<const std::string&>().empty()
                          : value.is_boolean() ? !value.get<bool>()
                                               : value.empty();
  if (!is_nothing) {
    object[key] = std::move(value);
  }
}

void add_members(Json& object, Json members) {
  for (auto& [key, value] : members.get_ref<Json::object_t&>()) {
    object[key] = std::move(value);
  }
}

Span span_of(Span key, const Tree& value) {
  // The value of an alias lies back at its anchor.
  const std::uint32_t end =
      std::max(key.offset + key.length, value.span.offset + value.span.length);
  return {key.file, key.offset, end - key.offset};
}

std::optional<Span> span_of(const Entry* entry) {
  return entry != nullptr ? std::optional(span_of(entry->key_span, entry->value)) : std::nullopt;
}

Things::Things(const Sources& sources, const std::vector<Diagnostic>& diagnostics, bool has_spans)
    : sources_(&sources), main_file_(sources.main_file()), has_spans_(has_spans) {
  if (!sources.files().empty()) {
    page_offsets_ = find_page_offsets(sources.files()[main_file_].text);
  }
  for (const Diagnostic& diagnostic : diagnostics) {
    add_problem(diagnostic);
  }
  by_place_.resize(problems_.size());
  std::iota(by_place_.begin(), by_place_.end(), 0);
  std::ranges::sort(by_place_, {},
                    [&](std::size_t index) { return std::pair(problems_[index].place, index); });
}

void Things::add_problem(const Diagnostic& diagnostic) {
  const Position start = diagnostic.position;
  Problem& problem = problems_.emplace_back(Problem{.place = {none, none}});
  problem.json = {{"severity", diagnostic.code.severity == Severity::Error ? "error" : "warning"},
                  {"code", fmt::format("G{:03}", diagnostic.code.number)},
                  {"message", diagnostic.message},
                  {"file", diagnostic.file},
                  {"line", std::max(start.line, 1U)},
                  {"column", std::max(start.column, 1U)}};
  const auto& files = sources_->files();
  const auto source = std::ranges::find(files, diagnostic.file, &SourceFile::path);
  if (source == files.end() || start.line == 0 || start.line > source->line_starts.size()) {
    return;
  }
  const auto file = static_cast<std::uint32_t>(source - files.begin());
  problem.place = {file, offset_at(*sources_, file, start)};
  if (file == main_file_) {
    const Position end{start.line, start.column + diagnostic.length};
    problem.json["span"] = span_json(problem.place.second, offset_at(*sources_, file, end));
  }
}

Json Things::span_json(std::uint32_t from, std::uint32_t to) const {
  const std::size_t last = page_offsets_.size() - 1;
  Json span;
  span["from"] = page_offsets_[std::min<std::size_t>(from, last)];
  span["to"] = page_offsets_[std::min<std::size_t>(to, last)];
  return span;
}

Json Things::finish(Json thing, const Path& path, std::optional<Span> span) {
  thing["path"] = path_json(path);
  if (!span || !has_spans_) {
    return thing;
  }
  const std::uint32_t end = span->offset + span->length;
  if (span->file == main_file_) {
    thing["span"] = span_json(span->offset, end);
  }
  const auto place_of = [&](std::size_t index) { return problems_[index].place; };
  for (auto at =
           std::ranges::lower_bound(by_place_, std::pair(span->file, span->offset), {}, place_of);
       at != by_place_.end() && place_of(*at) < std::pair(span->file, end); ++at) {
    Problem& problem = problems_[*at];
    if (!problem.owner && span->file == main_file_) {
      problem.json["path"] = path_json(path);
    }
    problem.owner = problem.owner.value_or(path);
    // A variable is both a card and a row of the panel, and each shows its problems.
    if (problem.owner == path) {
      thing["problems"].push_back(problem.json);
    }
  }
  return thing;
}

Json Things::problems() const {
  Json all = Json::array();
  for (const Problem& problem : problems_) {
    all.push_back(problem.json);
  }
  return all;
}

}  // namespace gsg::compiler::outlining
