#pragma once

// What the edits need to know of a file's system: the ports of its node types, and its
// declarations.

#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "compiler/analysis/check/analysis.hpp"
#include "compiler/ide/edit/splice/piece.hpp"
#include "gsg/sources.hpp"

namespace gsg::compiler::ide::edit {

struct InputFacts {
  std::string_view name;
  /// That of an input that the language doesn't define is Any.
  PortForm form = PortForm::Any;
  /// Nothing if it follows from what is connected, or the input only names something.
  std::optional<Type> type;
  bool is_required = false;
  /// It takes a list of sources.
  bool is_multi = false;
  const Port* declared = nullptr;
};

/// The ports of a node type, or of each item of one of its lists.
struct Ports {
  std::string_view name;
  std::vector<InputFacts> inputs;
  std::vector<std::string_view> triggers;
  std::vector<Ports> lists;
  const checking::NodeForm* form = nullptr;

  const InputFacts* find_input(std::string_view key) const;
  const Ports* find_list(std::string_view key) const;
  bool has_trigger(std::string_view key) const;
};

/// The file may have mistakes, or be no graph at all. What can't be known is then null.
class Vocabulary {
 public:
  /// It knows the node types that are named anywhere in `samples`.
  Vocabulary(const std::string& file, const FileReader& reader,
             const std::vector<const Piece*>& samples);
  Vocabulary(const Vocabulary&) = delete;
  Vocabulary& operator=(const Vocabulary&) = delete;

  /// Of a node, a short step, or a state that has a type.
  const Ports* ports_of(const Piece& node);
  bool has_system() const { return analysis_.has_value(); }
  /// With the types and tables of the file. It is empty if it can't be loaded.
  const System& system() const;
  std::vector<std::string_view> events() const;
  std::set<std::string, std::less<>> fields_of(std::string_view event) const;
  /// The variables, constants and inputs that a graph sees. `graph` is its name in its container.
  std::vector<const Variable*> values_in(std::string_view graph) const;
  std::set<std::string, std::less<>> constants_in(std::string_view graph) const;
  /// The other names that an expression may use: types, tables, their labels, and events' fields.
  std::set<std::string, std::less<>> other_names() const;

 private:
  /// The graph of that name, if the file has one, and then the file.
  std::vector<const checking::Blueprint*> blueprints_around(std::string_view graph) const;

  Sources sources_;
  Tree probe_;
  std::optional<checking::Analysis> analysis_;
  /// By type and event.
  std::map<std::pair<std::string, std::string>, std::optional<Ports>> ports_;
};

}  // namespace gsg::compiler::ide::edit
