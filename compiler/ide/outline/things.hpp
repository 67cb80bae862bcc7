#pragma once

// What every thing of an outline has: its path, its span in the text, and its problems.

#include <cstdint>
#include <nlohmann/json.hpp>
#include <optional>
#include <vector>

#include "compiler/ide/edit/path.hpp"
#include "gsg/tree.hpp"

namespace gsg::compiler::outlining {

using Json = nlohmann::json;
using ide::Path;
using ide::operator/;

Json path_json(const Path& path);
Path path_from_json(const Json& steps);

/// Sets a member, unless its value is false or empty.
void set_if_any(Json& object, const char* key, Json value);

/// Moves the members of one object to another, where `Json::update` would copy all inside them.
void add_members(Json& object, Json members);

/// From the key to the end of the value.
Span span_of(Span key, const Tree& value);
/// The same, or nothing for null.
std::optional<Span> span_of(const Entry* entry);

class Things {
 public:
  /// An imported file's tree doesn't follow its text, so there `has_spans` is false.
  Things(const Sources& sources, const std::vector<Diagnostic>& diagnostics, bool has_spans);

  /// Adds the members of a `Thing`. It takes the problems within its span that no other thing has
  /// taken, so the things inside it must be finished first.
  Json finish(Json thing, const Path& path, std::optional<Span> span);

  /// All of them, each with the path of the thing that has taken it.
  Json problems() const;

 private:
  struct Problem {
    Json json;
    /// The place of a problem that is in no file sorts after all others.
    std::pair<std::uint32_t, std::uint32_t> place;
    std::optional<Path> owner;
  };

  void add_problem(const Diagnostic& diagnostic);
  Json span_json(std::uint32_t from, std::uint32_t to) const;

  const Sources* sources_;
  std::uint32_t main_file_;
  bool has_spans_;
  /// For each byte of the main file, and for its end, the offset at which the page has it.
  std::vector<std::uint32_t> page_offsets_;
  std::vector<Problem> problems_;
  /// Indexes into `problems_`, in the order of their places.
  std::vector<std::size_t> by_place_;
};

}  // namespace gsg::compiler::outlining
