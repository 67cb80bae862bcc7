#include "compiler/language/functions/library.hpp"

#include <algorithm>
#include <unordered_map>
#include <utility>

#include "compiler/base/limits.hpp"
#include "compiler/language/functions/families.hpp"

namespace gsg::compiler::library {
namespace {

using FunctionIndex = std::unordered_map<std::string_view, std::uint32_t>;

std::vector<Function> gather_families() {
  std::vector<Function> all;
  const auto add = [&all](std::string_view category, std::vector<Function> family) {
    for (Function& function : family) {
      function.category = category;
      all.push_back(std::move(function));
    }
  };
  add("Operators", operator_functions());
  add("Logic and empty values", logic_functions());
  add("Conversions and constructors", conversion_functions());
  add("Arithmetic", arithmetic_functions());
  add("Powers and logarithms", exponential_functions());
  add("Trigonometry", trigonometry_functions());
  add("Bits", bit_functions());
  add("Interpolation", interpolation_functions());
  add("Easing", easing_functions());
  add("Vectors", vector_functions());
  add("Quaternions", quaternion_functions());
  add("Matrices", matrix_functions());
  add("Strings", string_functions());
  add("Lists and maps", list_functions());
  add("Going through a list", loop_functions());
  add("Random numbers", random_functions());
  return all;
}

FunctionIndex index_functions_by(std::string_view Function::* key) {
  FunctionIndex index;
  for (std::uint32_t i = 0; i < functions().size(); ++i) {
    index.emplace(functions()[i].*key, i);
  }
  index.erase("");
  return index;
}

std::uint32_t look_up_function(const FunctionIndex& index, std::string_view key) {
  const auto found = index.find(key);
  return found == index.end() ? none : found->second;
}

}  // namespace

const std::vector<Function>& functions() {
  static const std::vector<Function> table = gather_families();
  return table;
}

std::uint32_t find_function(std::string_view name) {
  static const FunctionIndex index = index_functions_by(&Function::name);
  return look_up_function(index, name);
}

std::uint32_t find_node_type(std::string_view node_type) {
  static const FunctionIndex index = index_functions_by(&Function::node_type);
  return look_up_function(index, node_type);
}

bool draws(const Expression& call) {
  return functions()[call.index].draws;
}

bool can_fault(const Expression& call) {
  const Faults faults = functions()[call.index].faults;
  const bool may_not_fit =
      std::max(capacities_of(call.type).text, capacities_of(call.type).list) >= limits::capacity ||
      (has_items(call.type) && is_sequence(item_type(call.type)) && !is_string_list(call.type)) ||
      is_map(call.type);
  return may_not_fit || faults == Faults::Sometimes ||
         (faults == Faults::OnInts && call.type == int_type);
}

std::uint32_t cost(const Expression& call) {
  const std::uint32_t each_part = functions()[call.index].cost;
  if (is_in_memory(call.type)) {
    return each_part * (1 + static_cast<std::uint32_t>(call.operands.size()));
  }
  return each_part * component_count(call.type);
}

ir::Value lower(std::uint32_t function, ir::Builder& builder, const Type& result,
                const std::vector<ir::Value>& operands) {
  const Function& entry = functions()[function];
  if (entry.draws) {
    builder.require_random();
  }
  return entry.lowering({entry, builder, result, operands});
}

bool can_update(const Expression& call) {
  const std::string_view name = functions()[call.index].name;
  return name == "append" || name == "insert" || name == "remove" || name == "remove_at" ||
         name == "slice" || (name == "set_item" && is_list(call.type));
}

void update(std::uint32_t function, ir::Builder& builder, const std::vector<ir::Value>& operands) {
  const Function& entry = functions()[function];
  entry.lowering({entry, builder, operands.front().type, operands, true});
}

ir::Value each_component(const Call& call, Number (*formula)(In x)) {
  std::vector<Parts> operands;
  operands.reserve(call.operands.size());
  for (const ir::Value& operand : call.operands) {
    operands.push_back(parts_of(operand));
  }
  Parts result;
  for (std::size_t i = 0; i < component_count(call.result); ++i) {
    Parts inputs;
    for (const Parts& operand : operands) {
      inputs.push_back(operand[operand.size() == 1 ? 0 : i]);
    }
    result.push_back(formula(inputs));
  }
  return call.give(result);
}

}  // namespace gsg::compiler::library
