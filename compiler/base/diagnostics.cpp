#include "gsg/diagnostics.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <tuple>
#include <utility>

#include "compiler/base/utf8.hpp"

namespace gsg::compiler {
namespace {

/// How much of a line is kept on each side of the place.
constexpr std::size_t excerpt_reach_bytes = 160;
/// How much is kept of each end of a message that quotes something huge.
constexpr std::size_t message_end_bytes = 1000;
constexpr std::string_view cut_mark = "...";

std::string as_valid_utf8(std::string_view text) {
  std::string valid;
  while (!text.empty()) {
    const auto code_point = utf8::decode(text);
    const std::size_t bytes = code_point ? code_point->bytes : 1;
    valid += code_point ? text.substr(0, bytes) : utf8::replacement;
    text.remove_prefix(bytes);
  }
  return valid;
}

std::string shorten_message(std::string message) {
  if (message.size() > 2 * message_end_bytes + cut_mark.size()) {
    const std::size_t from = utf8::boundary(message, message_end_bytes);
    const std::size_t to = utf8::boundary(message, message.size() - message_end_bytes);
    message.replace(from, to - from, cut_mark);
  }
  return message;
}

void add_place(Diagnostic& diagnostic, const Sources& sources, Span span) {
  const SourceFile& file = sources.files()[span.file];
  diagnostic.file = file.path;
  diagnostic.position = sources.position(span);

  const std::string_view line = sources.line_text(span);
  const std::size_t line_start = file.line_starts[diagnostic.position.line - 1];
  const std::size_t place = std::min(span.offset - line_start, line.size());
  const std::size_t from = utf8::boundary(line, place - std::min(place, excerpt_reach_bytes));
  const std::size_t to = utf8::boundary(line, place + excerpt_reach_bytes);

  const Span end{span.file, static_cast<std::uint32_t>(line_start +
                                                       std::min(place + span.length, line.size()))};
  diagnostic.length = std::max(sources.position(end).column, diagnostic.position.column) -
                      diagnostic.position.column;
  diagnostic.source_line = as_valid_utf8(line.substr(from, to - from));
  if (from > 0) {
    diagnostic.source_line.insert(0, cut_mark);
    const std::size_t shown =
        cut_mark.size() + utf8::count_code_points(line.substr(from, place - from));
    const std::size_t before = diagnostic.position.column - 1;
    if (shown > before) {
      // What was cut is narrower than the mark that stands for it.
      diagnostic.source_line.erase(0, shown - before);
    } else {
      diagnostic.columns_cut = static_cast<std::uint32_t>(before - shown);
    }
  }
  if (to < line.size()) {
    diagnostic.source_line += cut_mark;
  }
}

}  // namespace

void Diagnostics::report(Code code, Span span, std::string message) {
  Diagnostic diagnostic{.code = code,
                        .message = as_valid_utf8(shorten_message(std::move(message)))};
  if (span.file < sources_->files().size()) {
    add_place(diagnostic, *sources_, span);
  }
  add(std::move(diagnostic));
}

void Diagnostics::absorb(const Diagnostics& other) {
  for (const Diagnostic& diagnostic : other.reports_) {
    add(diagnostic);
  }
}

void Diagnostics::add(Diagnostic diagnostic) {
  std::string key =
      fmt::format("{}:{}:{}:{}:{}", diagnostic.file, diagnostic.position.line,
                  diagnostic.position.column, diagnostic.code.number, diagnostic.message);
  if (reported_.insert(std::move(key)).second) {
    error_count_ += diagnostic.code.severity == Severity::Error ? 1 : 0;
    reports_.push_back(std::move(diagnostic));
  }
}

std::vector<Diagnostic> Diagnostics::sorted() const {
  std::vector<std::size_t> order(reports_.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](std::size_t index) {
    const Diagnostic& report = reports_[index];
    return std::tuple(std::string_view(report.file), report.position.line, report.position.column,
                      index);
  });
  std::vector<Diagnostic> result;
  result.reserve(order.size());
  for (const std::size_t index : order) {
    result.push_back(reports_[index]);
  }
  return result;
}

}  // namespace gsg::compiler
