#pragma once

// The enums, variables and functions of a story, whether it declares them or only uses them.

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "compiler/import/yarn/story.hpp"
#include "compiler/language/system.hpp"
#include "gsg/diagnostics.hpp"

namespace gsg::compiler::import::yarn {

struct YarnType {
  enum class Kind : std::uint8_t { Unknown, Number, String, Bool, Enum };

  Kind kind = Kind::Unknown;
  /// In `Declarations::enums`.
  std::uint32_t enumeration = none;

  bool is_known() const { return kind != Kind::Unknown; }
  bool operator==(const YarnType&) const = default;
};

inline constexpr YarnType yarn_number{YarnType::Kind::Number};
inline constexpr YarnType yarn_string{YarnType::Kind::String};
inline constexpr YarnType yarn_bool{YarnType::Kind::Bool};

struct EnumCase {
  std::string name;
  /// Its raw value, which is its position unless the enum gives others.
  double number = 0;
  std::string text;
};

struct StoryEnum {
  Written name;
  YarnType raw = yarn_number;
  std::vector<EnumCase> cases;
};

struct StoryVariable {
  Written name;
  YarnType type;
  /// Null if it is only used.
  const Statement* declaration = nullptr;
  /// It stands for its declaration's expression, and holds nothing.
  bool is_smart = false;
  /// Null unless the system has one of this name.
  const Variable* of_system = nullptr;
};

/// A function that Yarn doesn't have.
struct GameFunction {
  /// Where it is first called.
  Written name;
  std::vector<YarnType> parameters;
  /// Unknown if nothing uses it, or if the system's is only shown.
  YarnType result;
  /// Some call of it is within an expression, and not the whole of a `<<call>>`.
  bool is_read = false;
  /// What the system has of this name, if anything, and the inputs of that.
  const NodeType* node_type = nullptr;
  const Entry* function = nullptr;
  std::vector<Port> ports;

  bool is_inferred() const { return node_type == nullptr && function == nullptr; }
};

/// Things in the order that they were added, which can be found by name.
template <typename Thing>
struct Named {
  std::vector<Thing> all;
  std::map<std::string, std::uint32_t, std::less<>> indices;

  std::uint32_t index_of(std::string_view name) const {
    const auto found = indices.find(name);
    return found == indices.end() ? none : found->second;
  }
  const Thing& at(std::string_view name) const { return all.at(index_of(name)); }
  std::uint32_t add(Thing thing) {
    indices.emplace(thing.name.text, static_cast<std::uint32_t>(all.size()));
    all.push_back(std::move(thing));
    return static_cast<std::uint32_t>(all.size() - 1);
  }
};

struct Declarations {
  Named<StoryEnum> enums;
  Named<StoryVariable> variables;
  Named<GameFunction> functions;
  /// One for each of the story's terms.
  std::vector<YarnType> term_types;
};

/// Reads each `<<enum>>` and `<<declare>>`, which hold for the whole story wherever they stand. The
/// types of variables are left for `infer_types`, unless an `as` gives them.
Declarations read_declarations(const Story& story, Diagnostics& diagnostics);

/// A number, string or bool, a negative number, or an enum's case.
bool is_literal(const Story& story, TermId value);
/// The value of a number literal, with its sign.
double number_of_literal(const Story& story, TermId value);

/// Unknown if Yarn has nothing like it.
YarnType yarn_type_of(const Type& type);
/// "a number", "a string", "a bool" or "a case of Food".
std::string describe(YarnType type, const Declarations& declarations);

}  // namespace gsg::compiler::import::yarn
