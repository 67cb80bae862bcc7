#include "cli/simulator/census.hpp"

#include <fmt/format.h>

#include <span>
#include <utility>

namespace gsg::cli {

void Census::List::add(gsg_id id, std::uint32_t program, const std::string& given_name) {
  std::vector<std::size_t>& of_program = by_program[program];
  of_program.push_back(entries.size());
  by_id.emplace_hint(by_id.end(), id, entries.size());
  if (!given_name.empty()) {
    by_given_name[given_name] = entries.size();
  }
  entries.push_back({id, {program, of_program.size(), given_name}});
}

void Census::add(gsg_id id, std::uint32_t program, const std::string& given_name) {
  if (count_ < list_->entries.size()) {
    const Entry& next = list_->entries[count_];
    if (next.id == id && next.name.program == program && next.name.given == given_name) {
      ++count_;
      return;
    }
    const auto shared = std::exchange(list_, std::make_shared<List>());
    for (const Entry& entry : std::span(shared->entries).first(count_)) {
      list_->add(entry.id, entry.name.program, entry.name.given);
    }
  }
  list_->add(id, program, given_name);
  ++count_;
}

void Census::keep_remains(gsg_id id, const SharedProgram& program, const gsg_instance& instance) {
  const auto* words = static_cast<const std::uint64_t*>(instance.memory);
  const std::size_t count = program->info().instance_bytes / sizeof(std::uint64_t);
  remains_[id] = std::make_shared<Remains>(Remains{program, {words, words + count}});
}

std::optional<gsg_id> Census::id_at(std::size_t index) const {
  return index < count_ ? std::optional(list_->entries[index].id) : std::nullopt;
}

std::optional<gsg_id> Census::find(const InstanceName& name) const {
  if (!name.given.empty()) {
    const auto found = list_->by_given_name.find(name.given);
    return found == list_->by_given_name.end() ? std::nullopt : id_at(found->second);
  }
  const auto found = list_->by_program.find(name.program);
  if (found == list_->by_program.end() || name.ordinal > found->second.size()) {
    return std::nullopt;
  }
  return id_at(found->second[name.ordinal - 1]);
}

bool Census::has(gsg_id id) const {
  const auto found = list_->by_id.find(id);
  return found != list_->by_id.end() && found->second < count_;
}

std::uint32_t Census::program_of(gsg_id id) const {
  return list_->entries[list_->by_id.at(id)].name.program;
}

std::string Census::label(gsg_id id, const ProgramSet& programs) const {
  if (!has(id)) {
    return id == 0 ? "none" : std::to_string(id);
  }
  const InstanceName& name = list_->entries[list_->by_id.at(id)].name;
  return name.given.empty() ? fmt::format("{}#{}", programs.short_name(name.program), name.ordinal)
                            : name.given;
}

Remains* Census::remains_of(gsg_id id) const {
  const auto found = remains_.find(id);
  return found == remains_.end() ? nullptr : found->second.get();
}

}  // namespace gsg::cli
