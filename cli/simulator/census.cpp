#include "cli/simulator/census.hpp"

#include <fmt/format.h>

namespace gsg::cli {

void Census::add(gsg_id id, std::uint32_t program, const std::string& given_name) {
  std::vector<gsg_id>& of_program = by_program_[program];
  of_program.push_back(id);
  names_.emplace_hint(names_.end(), id, InstanceName{program, of_program.size(), given_name});
  if (!given_name.empty()) {
    by_given_name_[given_name] = id;
  }
}

void Census::keep_remains(gsg_id id, const SharedProgram& program, const gsg_instance& instance) {
  const auto* words = static_cast<const std::uint64_t*>(instance.memory);
  const std::size_t count = program->info().instance_bytes / sizeof(std::uint64_t);
  remains_[id] = std::make_shared<Remains>(Remains{program, {words, words + count}});
}

std::optional<gsg_id> Census::find(const InstanceName& name) const {
  if (!name.given.empty()) {
    const auto found = by_given_name_.find(name.given);
    return found == by_given_name_.end() ? std::nullopt : std::optional(found->second);
  }
  const auto found = by_program_.find(name.program);
  if (found == by_program_.end() || name.ordinal > found->second.size()) {
    return std::nullopt;
  }
  return found->second[name.ordinal - 1];
}

std::string Census::label(gsg_id id, const ProgramSet& programs) const {
  const auto found = names_.find(id);
  if (found == names_.end()) {
    return id == 0 ? "none" : std::to_string(id);
  }
  const InstanceName& name = found->second;
  return name.given.empty() ? fmt::format("{}#{}", programs.short_name(name.program), name.ordinal)
                            : name.given;
}

Remains* Census::remains_of(gsg_id id) const {
  const auto found = remains_.find(id);
  return found == remains_.end() ? nullptr : found->second.get();
}

}  // namespace gsg::cli
