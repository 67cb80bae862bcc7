#pragma once

#include "compiler/analysis/check/checker.hpp"
#include "compiler/analysis/expression/scope.hpp"

namespace gsg::compiler::checking {

/// What names mean to an expression at one place in a graph.
class PlaceScope final : public expression::Scope {
 public:
  PlaceScope(Checker& checker, const Place& place) : checker_(&checker), place_(place) {}

  NodeId node() const override { return place_.node; }
  bool allows_random() const override;
  bool allows_emptiness() const override;
  expression::NameKind kind_of(std::string_view name) const override;
  bool has_port(std::string_view node, std::string_view port) const override;
  std::vector<std::string_view> names() const override;
  bool is_let_elsewhere(std::string_view name) const override {
    return checker_->let_names.contains(name);
  }
  bool has_function(std::string_view name) const override;
  std::vector<std::string_view> function_names() const override;
  Callee find_callee(std::string_view name, Span span) override;
  void note_name(const expression::Term& written, Span declaration) override;
  ExpressionId read_value(std::string_view name, Span span) override;
  ExpressionId read_port(std::string_view node, Span node_span, std::string_view port,
                         Span span) override;
  std::optional<ExpressionId> read_bare_field(std::string_view name, Span span) override;
  bool has_bare_field(std::string_view name) const override;
  ExpressionId in_state(std::string_view path, Span span) override;
  VariableId assigned_variable(std::string_view name, Span span) override;
  ExpressionId call_host(std::uint32_t node_type, const std::vector<ExpressionId>& arguments,
                         Span span) override;
  ExpressionId read_self(Span span) override;
  ExpressionId read_is_running(ExpressionId instance, Span span) override;
  ExpressionId read_variable_of(ExpressionId instance, std::string_view name, Span span) override;
  void check_argument(const Port& port, ExpressionId value, Span span) override;
  std::string_view language_at(Span span) const override;
  ExpressionId read_translated(const Type& type, const Constant& value, Span span) override;
  std::map<std::uint32_t, ExpressionId> read_cells_with_holes(std::uint32_t table,
                                                              std::uint32_t column,
                                                              std::optional<double> row) override;

  /// Says whether the value of a `Variable` port names one, and reports it if not.
  bool names_variable(const Tree& name);

 private:
  ExpressionId add(ExpressionKind kind, const Type& type, std::uint32_t index, std::uint32_t port,
                   Span span);
  ExpressionId read_output(NodeId node, std::uint32_t port, Span span);
  ExpressionId read_constant(DeclaredConstant& constant, Span span);
  VariableId variable_of(const Name& name);
  std::uint32_t find_bare_field(std::string_view name) const;
  ExpressionId read_variable(VariableId variable, Span span);
  ExpressionId read_flow_output(NodeId node, std::uint32_t port, Span span);
  ExpressionId localise(ExpressionId value);
  ExpressionId read_event_field(std::string_view field, Span span);

  Checker* checker_;
  Place place_;
};

/// Reads the `when` of a node, item or transition, which is one condition or a list of them.
ExpressionId read_when(Checker& checker, const Tree& mapping, PlaceScope& scope);

/// Adds the HostCall of a pure, query or process node whose inputs are read, and gives each of its
/// outputs a value.
void add_host_call(Checker& checker, NodeId id);

}  // namespace gsg::compiler::checking
