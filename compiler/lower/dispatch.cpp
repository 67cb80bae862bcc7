#include "compiler/lower/dispatch.hpp"

#include <algorithm>
#include <span>

namespace gsg::compiler {
namespace {

constexpr std::size_t most_choices_to_compare = 2;

bool fits_a_table(std::int64_t lowest, std::span<const Choice> choices) {
  const auto slots = static_cast<std::size_t>(choices.back().value - lowest);
  return lowest <= choices.front().value && slots <= 4 * choices.size() + 8;
}

void dispatch_by_table(ir::Builder& builder, ir::Operand value, std::span<const Choice> choices,
                       ir::BlockId otherwise) {
  // A few unused slots are cheaper than a subtraction.
  const std::int32_t lowest = fits_a_table(0, choices) ? 0 : choices.front().value;
  std::vector<ir::BlockId> targets(choices.back().value - lowest + 2, otherwise);
  for (const Choice& choice : choices) {
    targets[choice.value - lowest] = choice.target;
  }
  if (lowest != 0) {
    value = builder.compute(ir::Op::SubI32, value, ir::i32(lowest));
  }
  builder.exit(ir::ExitKind::Switch, value, ir::Targets(targets));
}

void dispatch_sorted(ir::Builder& builder, ir::Operand value, std::span<const Choice> choices,
                     ir::BlockId otherwise) {
  if (choices.size() <= most_choices_to_compare) {
    for (const Choice& choice : choices) {
      builder.jump_if(builder.compute(ir::Op::EqualI32, value, ir::i32(choice.value)),
                      choice.target);
    }
    builder.jump(otherwise);
    return;
  }
  if (fits_a_table(choices.front().value, choices)) {
    dispatch_by_table(builder, value, choices, otherwise);
    return;
  }
  const std::size_t half = choices.size() / 2;
  const ir::BlockId lower_half = builder.new_block();
  builder.jump_if(builder.compute(ir::Op::LessI32, value, ir::i32(choices[half].value)),
                  lower_half);
  dispatch_sorted(builder, value, choices.subspan(half), otherwise);
  builder.continue_in(lower_half);
  dispatch_sorted(builder, value, choices.first(half), otherwise);
}

}  // namespace

void dispatch(ir::Builder& builder, ir::Operand value, std::vector<Choice> choices,
              ir::BlockId otherwise) {
  std::erase_if(choices, [&](const Choice& choice) { return choice.target == otherwise; });
  std::ranges::sort(choices, {}, &Choice::value);
  dispatch_sorted(builder, value, choices, otherwise);
}

}  // namespace gsg::compiler
