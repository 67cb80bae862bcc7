#pragma once

#include <string>
#include <vector>

#include "bench/measure.hpp"
#include "bench/targets.hpp"

namespace gsg::bench {

/// A Markdown table with a row for each workload and a column for each contender.
std::string ratio_table(const std::vector<Measurement>& measurements);

std::string verdict_table(const std::vector<Verdict>& verdicts);

std::string json_report(const std::vector<Measurement>& measurements,
                        const std::vector<Verdict>& verdicts, int rounds);

}  // namespace gsg::bench
