#include "compiler/ide/edit/request.hpp"

#include <fmt/format.h>

#include <cmath>

#include "compiler/ide/edit/splice/document.hpp"

namespace gsg::compiler::ide::edit {
namespace {

Refusal malformed(std::string_view name) {
  return {fmt::format("The editor asked for an edit with no proper '{}'.", name)};
}

std::size_t index_in_request(const Tree& number, std::string_view name) {
  const std::optional<std::int64_t> index = to_integer(number);
  if (!index || *index < 0) {
    throw malformed(name);
  }
  return static_cast<std::size_t>(*index);
}

Path path_in_request(const Tree& list, std::string_view name) {
  if (!list.is_list()) {
    throw malformed(name);
  }
  Path path;
  for (const Tree& step : list.items) {
    path.push_back(step.quoted ? PathStep(step.text) : PathStep(index_in_request(step, name)));
  }
  return path;
}

Piece value_in_request(const Tree& value) {
  if (const Tree* text = value.find("$text")) {
    return in_quotes(text->text);
  }
  Piece piece{.kind = value.kind, .text = value.is_scalar() ? value.text : ""};
  for (const Tree& item : value.items) {
    piece.members.push_back(value_in_request(item));
  }
  for (const Entry& entry : value.entries) {
    piece.members.push_back(value_in_request(entry.value));
    piece.members.back().key = entry.key;
  }
  return piece;
}

}  // namespace

const Tree& Request::member(std::string_view name, Tree::Kind kind) const {
  const Tree* found = object_->find(name);
  if (found == nullptr || found->kind != kind) {
    throw malformed(name);
  }
  return *found;
}

bool Request::has(std::string_view name) const {
  const Tree* found = object_->find(name);
  return found != nullptr && !found->is_null();
}

Request Request::part(std::string_view name) const {
  return Request(member(name, Tree::Kind::Mapping));
}

std::vector<Request> Request::parts(std::string_view name) const {
  const std::vector<Tree>& items = member(name, Tree::Kind::List).items;
  return {items.begin(), items.end()};
}

std::string Request::text(std::string_view name) const {
  return member(name, Tree::Kind::Scalar).text;
}

std::string Request::text_or(std::string_view name, std::string_view otherwise) const {
  return has(name) && !text(name).empty() ? text(name) : std::string(otherwise);
}

bool Request::flag(std::string_view name) const {
  return has(name) && text(name) == "true";
}

double Request::number(std::string_view name) const {
  constexpr double farthest = 1e9;
  const std::optional<double> number = to_number(member(name, Tree::Kind::Scalar));
  if (!number || std::isnan(*number) || std::abs(*number) > farthest) {
    throw malformed(name);
  }
  return *number;
}

Path Request::path(std::string_view name) const {
  return path_in_request(member(name, Tree::Kind::List), name);
}

std::vector<Path> Request::paths(std::string_view name) const {
  std::vector<Path> paths;
  for (const Tree& item : member(name, Tree::Kind::List).items) {
    paths.push_back(path_in_request(item, name));
  }
  return paths;
}

Slot Request::slot(std::string_view name) const {
  const Request gap = part(name);
  return {gap.path("parent"),
          gap.has("index") ? index_in_request(gap.member("index", Tree::Kind::Scalar), "index")
                           : nowhere};
}

std::optional<Point> Request::point(std::string_view name) const {
  if (!has(name)) {
    return std::nullopt;
  }
  return Point{part(name).number("x"), part(name).number("y")};
}

Piece Request::value(std::string_view name) const {
  return has(name) ? value_in_request(*object_->find(name)) : Piece();
}

}  // namespace gsg::compiler::ide::edit
