#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "compiler/ide/edit/path.hpp"
#include "compiler/ide/edit/splice/piece.hpp"
#include "gsg/tree.hpp"

namespace gsg::compiler::ide::edit {

struct Point {
  double x = 0;
  double y = 0;
};

/// The gap before one of a list's or mapping's members.
struct Slot {
  Path parent;
  std::size_t index = nowhere;
};

/// One JSON object of protocol/edits.ts. Asking for a member that is missing or has the wrong shape
/// throws a Refusal, and a member that is null counts as missing.
class Request {
 public:
  explicit Request(const Tree& object) : object_(&object) {}

  bool has(std::string_view name) const;
  Request part(std::string_view name) const;
  std::vector<Request> parts(std::string_view name) const;
  std::string text(std::string_view name) const;
  std::string text_or(std::string_view name, std::string_view otherwise) const;
  /// False if it is missing.
  bool flag(std::string_view name) const;
  double number(std::string_view name) const;
  Path path(std::string_view name) const;
  std::vector<Path> paths(std::string_view name) const;
  Slot slot(std::string_view name) const;
  std::optional<Point> point(std::string_view name) const;
  /// A `Value`, in which only `$text` is quoted. It is empty if it is missing.
  Piece value(std::string_view name) const;

 private:
  const Tree& member(std::string_view name, Tree::Kind kind) const;

  const Tree* object_;
};

}  // namespace gsg::compiler::ide::edit
