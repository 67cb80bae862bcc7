#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace gsg::compiler {

/// A run of bytes in one of the files of a `Sources`.
struct Span {
  std::uint32_t file = 0;
  std::uint32_t offset = 0;
  std::uint32_t length = 0;
};

/// Both count from 1, and a column counts code points.
struct Position {
  std::uint32_t line = 0;
  std::uint32_t column = 0;
};

/// Gives a file's bytes, or nothing if it can't be read. An editor passes its own, to compile
/// text that is not saved.
using FileReader = std::function<std::optional<std::string>(const std::string& path)>;

/// Stops a little past the limit on a file's size, which is enough to refuse the file.
std::optional<std::string> read_from_disk(const std::string& path);

/// Whether these are the contents of a `.gsgb` file, going by its identifier alone.
inline bool looks_like_bytecode(std::string_view contents) {
  return contents.size() >= 8 && contents.substr(4, 4) == "GSGB";
}

struct SourceFile {
  std::string path;
  /// Without a byte order mark.
  std::string text;
  std::vector<std::uint32_t> line_starts;
  /// The count of code points before each block of bytes, so that a column is quick to find even
  /// where the whole file is one line.
  std::vector<std::uint32_t> code_points_before_block;
  /// It is over the limit on a file's size, and `text` is empty.
  bool too_large = false;
  /// Compiled into gsgc, and so no dependency of the output.
  bool built_in = false;
};

/// Every file that one compilation has read.
class Sources {
 public:
  explicit Sources(FileReader reader = read_from_disk);

  /// Reads a file, or finds it if it was read before. Gives its index.
  std::optional<std::uint32_t> open(const std::string& path);
  /// Finds the built-in file of that name, or adds it.
  std::uint32_t add_built_in(std::string name, std::string text);

  const std::deque<SourceFile>& files() const { return files_; }
  /// The first that is not built in, which is the one that is being compiled.
  std::uint32_t main_file() const;
  Position position(Span span) const;
  /// The line on which the span starts, without its line ending.
  std::string_view line_text(Span span) const;
  /// Resolves a path that is written in the file of `where`.
  std::string resolve(Span where, std::string_view relative_path) const;

 private:
  std::uint32_t add(std::string path, std::string text);

  FileReader reader_;
  std::deque<SourceFile> files_;
  std::unordered_map<std::string, std::uint32_t> by_normal_path_;
};

}  // namespace gsg::compiler
