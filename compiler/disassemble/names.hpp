#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "program_generated.h"

namespace gsg::compiler::disassembling {

/// Puts the program's own names to its offsets and entries.
class Names {
 public:
  explicit Names(const fb::Program& program);

  /// A text of the program, with control characters escaped.
  std::string string(std::uint32_t offset) const;
  /// `speed`, `target+4`, `stack.count`, or `%40` for memory that has no name.
  std::string slot(std::uint32_t offset) const;
  /// The name of a place in the instance, or the value of a constant one.
  std::string place(std::uint32_t index) const;
  /// By instruction: what the VM begins there for.
  const std::multimap<std::uint32_t, std::string>& entries() const { return entries_; }

 private:
  struct Region {
    std::string name;
    std::uint32_t size = 0;
    /// Null if it is not one of the program's fields.
    const fb::Type* type = nullptr;
  };

  void name_memory();
  void name_entries();
  std::vector<const fb::Member*> members_of(const fb::Type& type) const;
  std::string part_at(const fb::Type* whole, std::uint32_t offset) const;
  std::string constant(const std::uint8_t* bytes, const fb::Type& type) const;

  const fb::Program* program_;
  std::map<std::uint32_t, Region> regions_;
  std::multimap<std::uint32_t, std::string> entries_;
};

}  // namespace gsg::compiler::disassembling
