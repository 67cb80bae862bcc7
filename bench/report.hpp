#pragma once

#include <string>
#include <vector>

#include "bench/measure.hpp"
#include "bench/targets.hpp"

namespace gsg::bench {

/// The values of that member, in the order of their first appearance.
std::vector<std::string> distinct(const std::vector<Measurement>& measurements,
                                  std::string Measurement::* member);

/// A Markdown table with a row for each workload and a column for each contender.
std::string ratio_table(const std::vector<Measurement>& measurements);

std::string scaling_table(const std::vector<Scaling>& scalings);

std::string verdict_table(const std::vector<Verdict>& verdicts);

std::string json_report(const std::vector<Measurement>& measurements,
                        const std::vector<Scaling>& scalings, const std::vector<Verdict>& verdicts,
                        int rounds);

}  // namespace gsg::bench
