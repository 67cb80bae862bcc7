#pragma once

// Where the strings and lists of a program come from and where they are kept.

#include <cstdint>
#include <vector>

#include "compiler/base/digraph.hpp"
#include "compiler/language/checked_program.hpp"

namespace gsg::compiler::checking {

/// A step or node that puts a value in a holder.
struct Store {
  ExpressionId value = none;
  /// One of these is `none`.
  StepListId list = none;
  NodeId node = none;
};

/// A variable, an event's field, or what a Previous node remembers.
struct Holder {
  Type* type = nullptr;
  WrittenCapacities written;
  /// What it holds before anything is stored.
  Capacities initial;
  bool is_field = false;
  std::vector<Store> stores;
};

/// A graph whose vertices are the program's expressions, by their ids, and then the holders.
struct ValueFlow {
  /// The variables come first, by their ids. They point into the program.
  std::vector<Holder> holders;
  std::uint32_t first_holder = 0;
  /// Leads from each string or list to those on which its length depends. An expression that
  /// computes it leads to its operands, and one that only reads it leads to where it is kept.
  PackedDigraph sources;
};

ValueFlow trace_value_flow(CheckedProgram& program);

}  // namespace gsg::compiler::checking
