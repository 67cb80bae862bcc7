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
#include "compiler/language/system/types_and_tables.hpp"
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
  SystemAssembler(Sources& sources, Diagnostics& diagnostics)
      : sources_(sources), diagnostics_(diagnostics) {}

  /// Each pass goes over all the parts, so that the precision chosen last applies to what was
  /// declared first, and any part may use a type or table of any other.
  System assemble(const std::vector<Part>& parts) {
    read_identity(parts.back().descriptor);
    std::vector<const Tree*> files;
    for (const Part& part : parts) {
      read_options(part);
      files.push_back(&part.descriptor);
    }
    add_types_and_tables(system_, files, sources_, diagnostics_);
    for (const Part& part : parts) {
      read_members(part.descriptor);
    }
    system_.is_complete = true;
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

  void read_members(const Tree& tree) {
    for (std::string& name : names_setting(tree, "removed", diagnostics_)) {
      system_.removed.push_back(std::move(name));
    }
    read_variables(tree, "variables", Mapping::Variable, system_.variables);
    read_variables(tree, "shared", Mapping::Variable, system_.shared);
    read_variables(tree, "constants", Mapping::Constant, system_.constants);
    for (const Entry* entry :
         declarations_in(tree.find("functions"), "'functions'", diagnostics_)) {
      if (declare("function", entry->key, entry->key_span)) {
        system_.functions.push_back(*entry);
      }
    }
    if (const Tree* events = tree.find("events")) {
      declare_all("event", read_events(*events, system_, diagnostics_), system_.events);
    }
    for (const Entry* entry : declarations_in(tree.find("nodes"), "'nodes'", diagnostics_)) {
      std::optional<NodeType> node_type = read_node_type(*entry, system_, diagnostics_);
      if (node_type) {
        add_node_type(std::move(*node_type), entry->key_span);
      }
    }
  }

  void add_node_type(NodeType added, Span span) {
    const std::pair<std::string_view, std::string> key{"node type", added.own.name};
    const auto gives_way = [&](const NodeType& earlier) {
      return earlier.gives_way && earlier.own.name == added.own.name;
    };
    if (declared_.contains(key) && std::erase_if(system_.node_types, gives_way) != 0) {
      declared_.erase(key);
    }
    if (declare(key.first, key.second, span)) {
      system_.node_types.push_back(std::move(added));
    }
  }

  void read_variables(const Tree& tree, std::string_view key, Mapping role,
                      std::vector<Variable>& into) {
    const ConstantNames constants = constant_names(system_, tree);
    for (const Entry* entry : declarations_in(tree.find(key), key, diagnostics_)) {
      std::optional<Variable> variable =
          read_variable(*entry, role, system_, diagnostics_, constants);
      if (variable && declare("variable", entry->key, entry->key_span)) {
        into.push_back(std::move(*variable));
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
      report_declared_twice(what, name, span, first->second, sources_, diagnostics_);
    }
    return is_new;
  }

  Sources& sources_;
  Diagnostics& diagnostics_;
  System system_;
  std::map<std::pair<std::string_view, std::string>, Span> declared_;
};

std::optional<System> assemble_system(const std::optional<std::vector<Part>>& parts,
                                      Sources& sources, Diagnostics& diagnostics) {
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
