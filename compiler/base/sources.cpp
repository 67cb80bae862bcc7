#include "gsg/sources.hpp"

#include <algorithm>
#include <array>
#include <filesystem>
#include <fstream>
#include <utility>

#include "compiler/base/limits.hpp"
#include "compiler/base/utf8.hpp"

namespace gsg::compiler {
namespace {

constexpr std::size_t column_block_bytes = 256;
constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

void index_positions(SourceFile& file) {
  const std::string_view text = file.text;
  file.line_starts.push_back(0);
  for (auto at = text.find('\n'); at != std::string_view::npos; at = text.find('\n', at + 1)) {
    file.line_starts.push_back(static_cast<std::uint32_t>(at + 1));
  }
  std::size_t count = 0;
  for (std::size_t at = 0; at <= text.size(); at += column_block_bytes) {
    file.code_points_before_block.push_back(static_cast<std::uint32_t>(count));
    count += utf8::count_code_points(text.substr(at, column_block_bytes));
  }
}

std::size_t code_points_before(const SourceFile& file, std::size_t offset) {
  const std::size_t block = offset / column_block_bytes;
  const std::string_view rest =
      std::string_view(file.text).substr(block * column_block_bytes, offset % column_block_bytes);
  return file.code_points_before_block[block] + utf8::count_code_points(rest);
}

/// Counts from 1.
std::size_t line_number(const SourceFile& file, std::size_t offset) {
  return std::ranges::upper_bound(file.line_starts, offset) - file.line_starts.begin();
}

}  // namespace

std::optional<std::string> read_from_disk(const std::string& path) {
  std::ifstream stream(path, std::ios::binary);
  std::string bytes;
  std::array<char, 1 << 16> buffer{};
  while (stream && bytes.size() <= limits::file_bytes) {
    stream.read(buffer.data(), buffer.size());
    bytes.append(buffer.data(), static_cast<std::size_t>(stream.gcount()));
  }
  if (!stream.is_open() || stream.bad()) {
    return std::nullopt;
  }
  return bytes;
}

Sources::Sources(FileReader reader) : reader_(std::move(reader)) {}

std::optional<std::uint32_t> Sources::open(const std::string& path) {
  const std::string normal = std::filesystem::path(path).lexically_normal().generic_string();
  if (const auto found = by_normal_path_.find(normal); found != by_normal_path_.end()) {
    return found->second;
  }
  std::optional<std::string> text = reader_(path);
  if (!text) {
    return std::nullopt;
  }
  return by_normal_path_[normal] = add(path, std::move(*text));
}

std::uint32_t Sources::add_built_in(std::string name, std::string text) {
  for (std::uint32_t i = 0; i < files_.size(); ++i) {
    if (files_[i].built_in && files_[i].path == name && files_[i].text == text) {
      return i;
    }
  }
  const std::uint32_t index = add(std::move(name), std::move(text));
  files_[index].built_in = true;
  return index;
}

std::uint32_t Sources::add(std::string path, std::string text) {
  SourceFile& file = files_.emplace_back();
  file.path = std::move(path);
  file.too_large = text.size() > limits::file_bytes;
  if (!file.too_large) {
    // A tool that adds a mark without looking leaves more than one.
    std::size_t start = 0;
    while (std::string_view(text).substr(start).starts_with(byte_order_mark)) {
      start += byte_order_mark.size();
    }
    file.text = std::move(text.erase(0, start));
  }
  index_positions(file);
  return static_cast<std::uint32_t>(files_.size() - 1);
}

std::uint32_t Sources::main_file() const {
  const auto main = std::ranges::find(files_, false, &SourceFile::built_in);
  return main == files_.end() ? 0 : static_cast<std::uint32_t>(main - files_.begin());
}

Position Sources::position(Span span) const {
  const SourceFile& file = files_[span.file];
  const std::size_t offset = std::min<std::size_t>(span.offset, file.text.size());
  const std::size_t line = line_number(file, offset);
  const std::size_t column =
      code_points_before(file, offset) - code_points_before(file, file.line_starts[line - 1]) + 1;
  return {static_cast<std::uint32_t>(line), static_cast<std::uint32_t>(column)};
}

std::string_view Sources::line_text(Span span) const {
  const SourceFile& file = files_[span.file];
  const std::size_t line = line_number(file, span.offset);
  const std::size_t start = file.line_starts[line - 1];
  const std::size_t end =
      line < file.line_starts.size() ? file.line_starts[line] - 1 : file.text.size();
  std::string_view text = std::string_view(file.text).substr(start, end - start);
  if (text.ends_with('\r')) {
    text.remove_suffix(1);
  }
  return text;
}

std::string Sources::resolve(Span where, std::string_view relative_path) const {
  // A graph that was written on Windows must find the same files everywhere.
  std::string portable(relative_path);
  std::ranges::replace(portable, '\\', '/');
  const std::filesystem::path folder = std::filesystem::path(files_[where.file].path).parent_path();
  return (folder / portable).lexically_normal().generic_string();
}

}  // namespace gsg::compiler
