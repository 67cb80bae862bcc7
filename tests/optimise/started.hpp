#pragma once

#include <gtest/gtest.h>

#include <cstdint>
#include <memory>
#include <stdexcept>
#include <utility>
#include <vector>

#include "gsg/gsg.h"

namespace gsg::compiler {

/// One instance of a program, which has been started.
class Started {
 public:
  explicit Started(std::vector<std::uint8_t> bytecode) : bytecode_(std::move(bytecode)) {
    gsg_program* loaded = nullptr;
    const gsg_status status =
        gsg_program_load(bytecode_.data(), bytecode_.size(), nullptr, nullptr, &loaded);
    if (status != GSG_OK) {
      throw std::runtime_error(gsg_status_text(status));
    }
    program_.reset(loaded);
    memory_.resize(bytes() / 8);
    EXPECT_EQ(gsg_init(&instance_, loaded, memory_.data(), bytes(), 1), GSG_OK);
    gsg_start(&instance_, 0);
  }

  const gsg_instance* instance() const { return &instance_; }
  std::size_t bytes() const { return gsg_program_describe(program_.get())->instance_bytes; }

  std::int32_t integer(std::uint32_t variable) const {
    std::int32_t value = 0;
    EXPECT_EQ(gsg_get_int(&instance_, variable, &value), GSG_OK);
    return value;
  }

 private:
  std::vector<std::uint8_t> bytecode_;
  std::unique_ptr<gsg_program, decltype(&gsg_program_free)> program_{nullptr, gsg_program_free};
  std::vector<std::uint64_t> memory_;
  gsg_instance instance_{};
};

}  // namespace gsg::compiler
