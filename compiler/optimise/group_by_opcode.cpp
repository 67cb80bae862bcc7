#include <algorithm>
#include <deque>
#include <map>
#include <span>
#include <unordered_map>

#include "compiler/optimise/cells.hpp"
#include "compiler/optimise/passes.hpp"

namespace gsg::compiler::optimising {
namespace {

/// Reordering keeps more temporaries alive at once. Short stretches gain too little to be worth a
/// larger instance, and long ones are cut up so that the growth has a bound.
constexpr std::ptrdiff_t shortest_reordered = 32;
constexpr std::ptrdiff_t longest_reordered = 2048;

struct Precedence {
  std::vector<std::uint32_t> followers;
  std::uint32_t waiting_for = 0;
};

/// Two instructions keep their order if one writes a cell that the other touches.
std::vector<Precedence> find_precedence(const ir::Program& program, const Cells& cells,
                                        std::span<const ir::Instruction> stretch) {
  struct Users {
    std::uint32_t writer = none;
    std::vector<std::uint32_t> readers;
  };
  std::unordered_map<Cell, Users> users_of;
  std::vector<Precedence> precedence(stretch.size());
  for (std::uint32_t i = 0; i < stretch.size(); ++i) {
    const auto follow = [&](std::uint32_t earlier) {
      if (earlier != none && earlier != i) {
        precedence[earlier].followers.push_back(i);
        ++precedence[i].waiting_for;
      }
    };
    ir::for_each_access(program, stretch[i], [&](const ir::Access& access) {
      cells.for_each(access.address, access.size, [&](Cell cell) {
        Users& users = users_of[cell];
        follow(users.writer);
        if (access.writes) {
          std::ranges::for_each(users.readers, follow);
          users = {i};
        } else {
          users.readers.push_back(i);
        }
      });
    });
  }
  return precedence;
}

/// Takes the opcode with the most instructions ready, and stays with it for as long as any is.
void reorder(std::span<ir::Instruction> stretch, std::vector<Precedence> precedence) {
  const std::vector<ir::Instruction> original(stretch.begin(), stretch.end());
  std::map<ir::Op, std::deque<std::uint32_t>> ready;
  for (std::uint32_t i = 0; i < original.size(); ++i) {
    if (precedence[i].waiting_for == 0) {
      ready[original[i].op].push_back(i);
    }
  }
  auto next = stretch.begin();
  while (next != stretch.end()) {
    const auto count = [](const auto& entry) { return entry.second.size(); };
    std::deque<std::uint32_t>& run = std::ranges::max_element(ready, {}, count)->second;
    for (; !run.empty(); run.pop_front()) {
      *next++ = original[run.front()];
      for (const std::uint32_t follower : precedence[run.front()].followers) {
        if (--precedence[follower].waiting_for == 0) {
          ready[original[follower].op].push_back(follower);
        }
      }
    }
  }
}

}  // namespace

void group_by_opcode(ir::Program& program) {
  const Cells cells(program);
  for (ir::Block& block : program.blocks) {
    std::vector<ir::Instruction>& instructions = block.instructions;
    auto first = instructions.begin();
    while (instructions.end() - first >= shortest_reordered) {
      const auto limit = first + std::min(instructions.end() - first, longest_reordered);
      const std::span stretch(
          first, std::ranges::find_if_not(first, limit, ir::is_pure, &ir::Instruction::op));
      if (std::ssize(stretch) >= shortest_reordered) {
        reorder(stretch, find_precedence(program, cells, stretch));
      }
      first += std::max<std::ptrdiff_t>(std::ssize(stretch), 1);
    }
  }
}

}  // namespace gsg::compiler::optimising
