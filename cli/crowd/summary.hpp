#pragma once

// What a crowd of instances came to.

#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "cli/simulator/record.hpp"

namespace gsg::cli {

/// Of the values that one variable or output has across a crowd. One NaN makes all of it NaN.
struct Spread {
  std::uint64_t count = 0;
  double min = std::numeric_limits<double>::infinity();
  double max = -std::numeric_limits<double>::infinity();
  double sum = 0;
};

struct CrowdFault {
  std::uint64_t instance = 0;
  FaultRecord fault;
};

/// Its vectors are parallel to those of the program's description.
struct Summary {
  explicit Summary(const gsg_program_info& info);

  std::uint64_t instances = 0;
  std::uint64_t finished = 0;
  std::uint64_t faulted = 0;
  std::vector<Spread> variables;
  std::vector<Spread> outputs;
  std::vector<std::uint64_t> states;
  std::optional<CrowdFault> first_fault;
};

void add_instance(Summary& summary, const gsg_instance& instance);
/// Adds the instances that come next. Sums round, so the order matters to the last digit.
void add_summary(Summary& summary, const Summary& next);

NamedValues fields_of(const Summary& summary, const gsg_program_info& info);
/// For people. Each line ends in a newline.
std::string to_text(const Summary& summary, const gsg_program_info& info);

}  // namespace gsg::cli
