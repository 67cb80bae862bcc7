#include "vm/run/shortfall.hpp"

#include <algorithm>

namespace gsg::vm {
namespace {

std::uint32_t fault_word(const gsg_instance& instance) {
  return load<std::uint32_t>(memory_of(instance) + header::fault_site);
}

/// A program with nothing to do may have no instructions, and still be given a damaged snapshot.
std::uint32_t site_count(const gsg_instance& instance) {
  return std::max(static_cast<std::uint32_t>(instance.program->file.code.size()), 1U);
}

/// How many different excesses the word has room for. With 100,000 instructions, it is 21,474.
std::uint32_t excess_count(const gsg_instance& instance, std::uint32_t outputs) {
  return UINT32_MAX / site_count(instance) / 2 / outputs;
}

}  // namespace

Shortfall shortfall_of(const gsg_type& type, const ValueView& value) {
  if (!is_sequence(type.kind)) {
    return {};
  }
  const std::size_t length = is_text(type.kind) ? value.bytes.size() : count_parts(value);
  if (length > type.capacity || is_text(type.kind)) {
    return {.excess = length - std::min<std::size_t>(length, type.capacity)};
  }
  Shortfall longest{.is_of_item = is_sequence(type.item->kind)};
  Parts parts(value);
  for (ValueView item; parts.next(item);) {
    const Shortfall of_item = shortfall_of(*type.item, item);
    longest.excess = std::max(longest.excess, of_item.is_of_item ? 0 : of_item.excess);
  }
  return longest;
}

Fault note_shortfall(const gsg_instance& instance, Shortfall shortfall, std::uint32_t outputs) {
  const std::size_t excesses = excess_count(instance, outputs);
  std::size_t quotient = 0;
  if (excesses > 1) {
    quotient = std::min(shortfall.excess, excesses - 1) * outputs + shortfall.output;
    quotient = quotient * 2 + (shortfall.is_of_item ? 1 : 0);
  }
  store(memory_of(instance) + header::fault_site,
        static_cast<std::uint32_t>(quotient * site_count(instance)));
  return Fault::Capacity;
}

Shortfall noted_shortfall(const gsg_instance& instance, std::uint32_t outputs) {
  const std::uint32_t quotient = fault_word(instance) / site_count(instance);
  const std::uint32_t excess = quotient / 2 / outputs;
  return {.excess = excess,
          .is_of_item = quotient % 2 != 0,
          .output = quotient / 2 % outputs,
          .is_cut = excess + 1 == excess_count(instance, outputs)};
}

std::uint32_t fault_site_of(const gsg_instance& instance) {
  return fault_word(instance) % site_count(instance);
}

}  // namespace gsg::vm
