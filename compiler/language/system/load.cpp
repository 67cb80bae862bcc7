#include "compiler/language/system/load.hpp"

#include <fmt/format.h>

#include <array>
#include <filesystem>
#include <map>
#include <string>
#include <utility>

#include "compiler/language/system/codes.hpp"
#include "compiler/language/system/declarations.hpp"
#include "compiler/language/system/node_types.hpp"
#include "compiler/language/system/parts.hpp"
#include "compiler/language/system/settings.hpp"
#include "compiler/language/system/type_names.hpp"
#include "gsg/keys.hpp"

namespace gsg::compiler {
namespace descriptor {
namespace {

/// In the order of Topology.
constexpr std::array<std::string_view, 3> topology_words{"flow", "dataflow", "state_machine"};
constexpr std::array<std::string_view, 2> precision_words{"single", "double"};

constexpr std::array<std::pair<std::string_view, bool Features::*>, 6> feature_keys{{
    {"variables", &Features::variables},
    {"loops", &Features::loops},
    {"fan_out", &Features::fan_out},
    {"hierarchical_states", &Features::hierarchical_states},
    {"parallel_layers", &Features::parallel_layers},
    {"transition_conditions", &Features::transition_conditions},
}};

class SystemAssembler {
 public:
  SystemAssembler(const Sources& sources, Diagnostics& diagnostics)
      : sources_(sources), diagnostics_(diagnostics) {}

  /// Each pass goes over all the parts, so that the precision chosen last applies to what was
  /// declared first, and any part may use a type or table of any other.
  System assemble(const std::vector<Part>& parts) {
    read_identity(parts.back().descriptor);
    for (const Part& part : parts) {
      read_options(part);
      read_types(part.descriptor);
      name_tables(part.descriptor);
    }
    for (std::size_t i = 0; i < table_columns_.size(); ++i) {
      system_.tables[i].columns =
          read_ports(*table_columns_[i], Mapping::Column, system_, diagnostics_);
    }
    for (const Part& part : parts) {
      read_members(part.descriptor);
    }
    return std::move(system_);
  }

 private:
  void read_identity(const Tree& tree) {
    const std::filesystem::path path = sources_.files()[tree.span.file].path;
    system_.id = text_setting(tree, "id", diagnostics_).value_or(path.stem().string());
    system_.name = text_setting(tree, "name", diagnostics_).value_or(system_.id);
    system_.doc = doc_of(tree);
  }

  void read_options(const Part& part) {
    const Tree& tree = part.descriptor;
    expect_keys(tree, key_names(Mapping::System), "a system", diagnostics_);
    if (part.included) {
      return;
    }
    read_topology(tree);
    if (const auto precision = word_setting(tree, "precision", precision_words, diagnostics_)) {
      system_.wide = precision_words[*precision] == "double";
    }
    if (const Tree* features = tree.find("features")) {
      read_features(*features);
    }
  }

  void read_topology(const Tree& tree) {
    const bool extends = tree.find("extends") != nullptr;
    if (!extends && tree.find("topology") == nullptr) {
      diagnostics_.report(codes::missing_key, tree.span,
                          "a system needs 'extends', as in 'extends: flow', or a 'topology'");
    }
    const auto word = word_setting(tree, "topology", topology_words, diagnostics_);
    const Topology topology = word ? static_cast<Topology>(*word) : system_.topology;
    if (extends && topology != system_.topology) {
      diagnostics_.report(codes::conflicting_keys, tree.find("topology")->span,
                          fmt::format("the system that this extends has topology '{}'; remove "
                                      "'topology' or 'extends'",
                                      topology_name(system_.topology)));
    }
    system_.topology = topology;
  }

  void read_features(const Tree& features) {
    expect_mapping(features, "'features'", diagnostics_);
    for (const auto& [key, member] : feature_keys) {
      bool& feature = system_.features.*member;
      feature = flag_setting(features, key, diagnostics_).value_or(feature);
    }
    expect_keys(features, key_names(Mapping::Features), "'features'", diagnostics_);
  }

  void read_types(const Tree& tree) {
    for (const Entry* entry : declarations_in(tree.find("types"), "'types'", diagnostics_)) {
      if (find_type(entry->key, System{}) || entry->key.find('<') != std::string::npos) {
        diagnostics_.report(codes::reserved_name, entry->key_span,
                            fmt::format("'{}' names a built-in type; rename it", entry->key));
      } else if (declare("type", entry->key, entry->key_span)) {
        system_.types.push_back(read_type_definition(*entry));
      }
    }
  }

  TypeDefinition read_type_definition(const Entry& entry) {
    TypeDefinition definition{.name = entry.key};
    const Tree* values = entry.value.find("enum");
    if (entry.value.is_scalar() && entry.value.text == "handle") {
      return definition;
    }
    if (values == nullptr || values->items.empty()) {
      diagnostics_.report(codes::unknown_type, entry.value.span,
                          "a system's type is 'handle', or an enum such as {enum: [calm, angry]}");
      return definition;
    }
    expect_keys(entry.value, key_names(Mapping::EnumType), fmt::format("type '{}'", entry.key),
                diagnostics_);
    definition.kind = TypeKind::Enum;
    for (const Tree* value : names_in(values, "'enum'", diagnostics_)) {
      definition.values.push_back(value->text);
    }
    return definition;
  }

  void name_tables(const Tree& tree) {
    for (const Entry* entry : declarations_in(tree.find("tables"), "'tables'", diagnostics_)) {
      if (declare("table", entry->key, entry->key_span)) {
        system_.tables.push_back({.name = entry->key, .span = entry->key_span});
        table_columns_.push_back(&entry->value);
      }
    }
  }

  void read_members(const Tree& tree) {
    for (std::string& name : names_setting(tree, "removed", diagnostics_)) {
      system_.removed.push_back(std::move(name));
    }
    if (const Tree* variables = tree.find("variables")) {
      declare_all("variable", read_variables(*variables, system_, diagnostics_), system_.variables);
    }
    if (const Tree* events = tree.find("events")) {
      declare_all("event", read_events(*events, system_, diagnostics_), system_.events);
    }
    for (const Entry* entry : declarations_in(tree.find("nodes"), "'nodes'", diagnostics_)) {
      std::optional<NodeType> node_type = read_node_type(*entry, system_, diagnostics_);
      if (node_type && declare("node type", entry->key, entry->key_span)) {
        system_.node_types.push_back(std::move(*node_type));
      }
    }
  }

  template <typename Member>
  void declare_all(std::string_view what, std::vector<Member> members, std::vector<Member>& into) {
    for (Member& member : members) {
      if (declare(what, member.name, member.span)) {
        into.push_back(std::move(member));
      }
    }
  }

  /// Says whether the name was free.
  bool declare(std::string_view what, const std::string& name, Span span) {
    const auto [first, is_new] = declared_.try_emplace({what, name}, span);
    if (!is_new) {
      diagnostics_.report(codes::declared_twice, span,
                          fmt::format("{} '{}' is already declared at {}:{}; rename or remove one",
                                      what, name, sources_.files()[first->second.file].path,
                                      sources_.position(first->second).line));
    }
    return is_new;
  }

  const Sources& sources_;
  Diagnostics& diagnostics_;
  System system_;
  /// For each of the system's tables.
  std::vector<const Tree*> table_columns_;
  std::map<std::pair<std::string_view, std::string>, Span> declared_;
};

std::optional<System> assemble_system(const std::optional<std::vector<Part>>& parts,
                                      const Sources& sources, Diagnostics& diagnostics) {
  if (!parts) {
    return std::nullopt;
  }
  // Several graphs may load one bad system, and only the first would raise the count of errors.
  Diagnostics found(sources);
  System system = SystemAssembler(sources, found).assemble(*parts);
  diagnostics.absorb(found);
  return found.has_errors() ? std::nullopt : std::optional(std::move(system));
}

}  // namespace
}  // namespace descriptor

std::optional<System> load_system(const Tree& reference, Sources& sources,
                                  Diagnostics& diagnostics) {
  return descriptor::assemble_system(descriptor::gather_parts(reference, sources, diagnostics),
                                     sources, diagnostics);
}

std::optional<System> load_system_file(std::uint32_t file, Sources& sources,
                                       Diagnostics& diagnostics) {
  return descriptor::assemble_system(descriptor::gather_parts_of_file(file, sources, diagnostics),
                                     sources, diagnostics);
}

std::optional<System> load_built_in_system(std::string_view name, Sources& sources,
                                           Diagnostics& diagnostics) {
  const std::optional<std::uint32_t> file = descriptor::open_built_in(name, sources);
  return file ? load_system_file(*file, sources, diagnostics) : std::nullopt;
}

std::string_view topology_name(Topology topology) {
  return descriptor::topology_words[static_cast<std::size_t>(topology)];
}

}  // namespace gsg::compiler
