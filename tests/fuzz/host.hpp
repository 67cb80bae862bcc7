#pragma once

// A host that binds any program, reads every byte that the VM shows it so that the sanitizers check
// them, and gives answers that are right and wrong.

#include <array>
#include <cstdint>
#include <vector>

#include "gsg/gsg.h"

namespace gsg::fuzz {

/// The source of every choice, so that an input always does the same thing.
class Dice {
 public:
  explicit Dice(std::uint64_t seed) : state_(seed) {}

  std::uint32_t below(std::size_t count) {
    state_ = state_ * 6364136223846793005 + 1442695040888963407;
    return static_cast<std::uint32_t>((state_ >> 32) * count >> 32);
  }

 private:
  std::uint64_t state_;
};

/// Values for a list of ports, with the memory that they point into.
class Values {
 public:
  Values(gsg_ports ports, Dice& dice);
  Values(const Values&) = delete;
  Values& operator=(const Values&) = delete;

  const gsg_value* data() const { return values_.data(); }
  std::size_t size() const { return values_.size(); }

 private:
  std::vector<std::vector<std::uint8_t>> storage_;
  std::vector<gsg_value> values_;
};

/// Gives a checksum of the text.
std::uint64_t read_text(const char* text);
/// Reads the value, and each of its parts as the port's type describes them.
void read_value(const gsg_port& port, const gsg_value& value);
void read_call(const gsg_call* call);

/// Its answers depend only on the call and its instance, so a batch gets the same ones.
gsg_host make_host();

gsg_report make_report();

}  // namespace gsg::fuzz
