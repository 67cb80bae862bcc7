// The kernels, as plain loops that the C++ compiler vectorises. This is included once for each
// instruction set, in a namespace that already has:
//
//   GSG_TARGET                 the attribute that selects the instruction set
//   set_name, most_listed      as in KernelSet
//   count_lanes(mask)          likewise
//   group_lanes                how many lanes the next three work on; it divides 64
//   true_lanes(flags)          a bit for each of the I32s or F64s, which are -1 or 0
//   lanes_equal_to(bytes, n)   a bit for each of the bytes that is n
//   blend(out, values, bits)   copies those of the I32s or I64s whose bit is set
//
// An attribute and not a compiler option selects the instruction set, so that no inline function
// that the linker might share with the rest of the game is built for it.

// A result may replace an operand, but no lane depends on another.
#if defined(__clang__)
#pragma clang diagnostic ignored "-Wpass-failed"
#define GSG_EACH_LANE _Pragma("clang loop vectorize(assume_safety)")
#define GSG_EACH_LONG_LANE GSG_EACH_LANE
#define GSG_EACH_GROUP _Pragma("nounroll")
#define GSG_FLATTEN [[gnu::flatten]]
#elif defined(__GNUC__)
#define GSG_EACH_LANE _Pragma("GCC ivdep") _Pragma("GCC unroll 8")
#define GSG_EACH_LONG_LANE _Pragma("GCC ivdep") _Pragma("GCC unroll 1")
#define GSG_EACH_GROUP _Pragma("GCC unroll 1")
#define GSG_FLATTEN [[gnu::flatten]]
#else
#define GSG_EACH_LANE __pragma(loop(ivdep))
#define GSG_EACH_LONG_LANE GSG_EACH_LANE
#define GSG_EACH_GROUP
#define GSG_FLATTEN
#endif

using GroupBits = std::conditional_t<group_lanes == 32, std::uint32_t, std::uint16_t>;
static_assert(sizeof(GroupBits) * 8 == group_lanes);

template <auto formula, std::size_t count, typename Result, typename... Operands>
GSG_TARGET GSG_INLINE void compute(void* out, std::size_t first, Operands... operands) {
  GSG_EACH_LANE
  for (std::size_t i = 0; i < count; ++i) {
    store<Result>(static_cast<std::uint8_t*>(out) + i * sizeof(Result),
                  formula(operands[first + i]...));
  }
}

template <auto formula, typename Result, typename... Operands>
struct Writes {
  GSG_TARGET static void listed(const KernelCall& step, const Frame& frame, const LaneList& list) {
    listed_with(frame[step.operands[0]], list, Operands(step, frame)...);
  }

  GSG_TARGET static void all(const KernelCall& step, const Frame& frame) {
    compute<formula, block_lanes, Result>(frame[step.operands[0]], 0, Operands(step, frame)...);
  }

  GSG_TARGET static void masked(const KernelCall& step, const Frame& frame, const Mask& mask) {
    masked_with(frame[step.operands[0]], mask, Operands(step, frame)...);
  }

  GSG_TARGET GSG_INLINE static void listed_with(std::uint8_t* out, const LaneList& list,
                                                Operands... operands) {
    for (const std::size_t lane : std::span(list.lanes.data(), list.count)) {
      store<Result>(out + lane * sizeof(Result), formula(operands[lane]...));
    }
  }

  GSG_TARGET GSG_INLINE static void masked_with(std::uint8_t* out, const Mask& mask,
                                                Operands... operands) {
    GSG_EACH_GROUP
    for (std::size_t first = 0; first < block_lanes; first += group_lanes) {
      alignas(32) IntLike<Result> values[group_lanes];
      compute<formula, group_lanes, Result>(values, first, operands...);
      blend(out + first * sizeof(Result), values,
            load<GroupBits>(reinterpret_cast<const std::uint8_t*>(&mask) + first / 8));
    }
  }
};

template <auto formula, typename Result, typename... Operands>
constexpr Kernel slow_kernel() {
  return {.listed = Writes<formula, Result, Operands...>::listed};
}

template <Op base, auto formula, typename Result, typename... Operands>
constexpr Kernel write_kernel() {
  using Loops = Writes<formula, Result, Operands...>;
  if constexpr (is_costly(base)) {
    return {.listed = Loops::listed};
  } else {
    return {.listed = Loops::listed, .all = Loops::all, .masked = Loops::masked};
  }
}

template <Op base, typename T>
GSG_INLINE FlagFor<T> flag_of(T x, T y) {
  return Formula<base>::of(x, y) != 0 ? FlagFor<T>{-1} : FlagFor<T>{0};
}

template <Op base, typename T, typename X, typename Y>
GSG_TARGET void test(const KernelCall& step, const Frame& frame, Mask& holds) {
  const X x(step, frame);
  const Y y(step, frame);
  GSG_EACH_GROUP
  for (std::size_t first = 0; first < block_lanes; first += group_lanes) {
    alignas(32) FlagFor<T> flags[group_lanes];
    compute<flag_of<base, T>, group_lanes, FlagFor<T>>(flags, first, x, y);
    store(reinterpret_cast<std::uint8_t*>(&holds) + first / 8,
          static_cast<GroupBits>(true_lanes(flags)));
  }
}

template <Op base, typename T, typename X, typename Y>
GSG_TARGET void test_listed(const KernelCall& step, const Frame& frame, const LaneList& list,
                            Mask& holds) {
  const X x(step, frame);
  const Y y(step, frame);
  holds = {};
  for (const std::size_t lane : std::span(list.lanes.data(), list.count)) {
    const std::uint64_t bit = Formula<base>::of(x[lane], y[lane]) != 0 ? 1 : 0;
    holds.words[lane / 64] |= bit << lane % 64;
  }
}

/// A loop for each lane would end at a time that the processor can't predict.
GSG_TARGET void list_lanes(const Mask& mask, LaneList& list) {
  std::uint32_t count = 0;
  for (std::uint32_t i = 0; i < Mask::word_count; ++i) {
    std::uint64_t word = mask.words[i];
    do {
      for (std::uint32_t repeat = 0; repeat < LaneList::stride; ++repeat) {
        const int position = std::countr_zero(word | Mask::bit(63));
        list.lanes[count] = static_cast<std::uint8_t>(i * 64 + position);
        count += word != 0 ? 1 : 0;
        word &= word - 1;
      }
    } while (word != 0);
  }
  list.count = count;
}

GSG_TARGET void sort_lanes(const std::uint8_t* column, std::uint32_t count, Mask* by_value) {
  alignas(32) std::uint8_t bytes[block_lanes];
  GSG_EACH_LANE
  for (std::size_t lane = 0; lane < block_lanes; ++lane) {
    const auto value = load<std::uint32_t>(column + lane * 4);
    bytes[lane] = static_cast<std::uint8_t>(value < 255 ? value : 255);
  }
  for (std::uint32_t value = 0; value < count; ++value) {
    for (std::size_t first = 0; first < block_lanes; first += group_lanes) {
      const auto bits = lanes_equal_to(bytes + first, static_cast<std::uint8_t>(value));
      store(reinterpret_cast<std::uint8_t*>(by_value + value) + first / 8,
            static_cast<GroupBits>(bits));
    }
  }
}

/// A function of quick.hpp, with `slowly` for the rare lane that it does not cover.
template <typename Quick, typename Slowly, typename... Operands>
GSG_TARGET GSG_FLATTEN void write_quickly(std::uint8_t* out, const Mask& mask, Slowly slowly,
                                          Operands... operands) {
  GSG_EACH_GROUP
  for (std::size_t first = 0; first < block_lanes; first += group_lanes) {
    const auto wanted = load<GroupBits>(reinterpret_cast<const std::uint8_t*>(&mask) + first / 8);
    if (wanted == 0) {
      continue;
    }
    alignas(32) I32 values[group_lanes];
    alignas(32) I32 is_covered[group_lanes];
    GSG_EACH_LONG_LANE
    for (std::size_t i = 0; i < group_lanes; ++i) {
      store(values + i, Quick::of(operands[first + i]...));
      is_covered[i] = Quick::covers(operands[first + i]...) ? -1 : 0;
    }
    for (std::uint32_t rest = wanted & ~true_lanes(is_covered); rest != 0; rest &= rest - 1) {
      const std::size_t i = std::countr_zero(rest);
      store(values + i, slowly(operands[first + i]...));
    }
    blend(out + first * sizeof(F32), values, wanted);
  }
}

template <Op op, typename Quick>
GSG_TARGET void masked_quick_binary(const KernelCall& step, const Frame& frame, const Mask& mask) {
  // At -O1, g++ refuses a pointer to a function that must be inlined.
  const auto slowly = [](F32 x, F32 y) { return Formula<op>::of(x, y); };
  write_quickly<Quick>(frame[step.operands[0]], mask, slowly,
                       In<F32, operand_b>(step, frame), In<F32, operand_c>(step, frame));
}

template <typename T>
using MathWrites =
    Writes<schema::apply<T>, T, Constant<schema::MathFunction, operand_c>, In<T, operand_b>>;

void masked_float_math(const KernelCall& step, const Frame& frame, const Mask& mask) {
  const auto function = static_cast<schema::MathFunction>(step.operands[operand_c]);
  const auto slowly = [=](F32 x) { return schema::apply(function, x); };
  schema::math::quick::with_unary(
      function,
      [&]<typename Quick>(Quick /*unary*/) {
        write_quickly<Quick>(frame[step.operands[0]], mask, slowly,
                             In<F32, operand_b>(step, frame));
      },
      [&] {
        LaneList list;
        list_lanes(mask, list);
        MathWrites<F32>::listed(step, frame, list);
      });
}

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types.
constexpr std::array<Kernel, schema::op_count> kernels_of_families() {
#define GSG_WRITES(base, ...) write_kernel<Op::base, Formula<Op::base>::of, __VA_ARGS__>(),
#define GSG_TESTS(base, jumps_if, ...) \
  Kernel{.test = test<Op::base, __VA_ARGS__>, .test_listed = test_listed<Op::base, __VA_ARGS__>, .sense = jumps_if},
#define GSG_OP(name, a, b, c, d, meaning) Kernel{},
#define GSG_UNARY(name, Result, T, formula) GSG_WRITES(name, Result, In<T, operand_b>)
#define GSG_BINARY(name, Result, T, formula) \
  GSG_WRITES(name, Result, In<T, operand_b>, In<T, operand_c>)
#define GSG_BINARY_K(name, base, Result, T) GSG_WRITES(base, Result, In<T, operand_d>, Constant<T>)
#define GSG_K_BINARY(name, base, Result, T) GSG_WRITES(base, Result, Constant<T>, In<T, operand_d>)
#define GSG_BRANCH(name, base, T, sense) \
  GSG_TESTS(base, sense, T, In<T, operand_b>, In<T, operand_c>)
#define GSG_BRANCH_K(name, base, T, sense) GSG_TESTS(base, sense, T, In<T, operand_d>, Constant<T>)
#define GSG_K_BRANCH(name, base, T, sense) GSG_TESTS(base, sense, T, Constant<T>, In<T, operand_d>)
#define GSG_CHAIN(name, outer, inner, T, B, C)                                                 \
  write_kernel<Op::name, chained<Op::outer, Op::inner, T>, T, In<T, operand_d>, B<T, operand_b>, \
               C<T, operand_c>>(),
  return {
#include "schema/opcodes/opcodes.inc"
  };
#undef GSG_WRITES
#undef GSG_TESTS
}
// NOLINTEND(bugprone-macro-parentheses)

template <Op op, typename T>
constexpr Kernel select_kernel() {
  return write_kernel<op, selected<T>, T, In<T, operand_b>, In<T, operand_c>, In<I32, operand_d>>();
}

constexpr std::array<Kernel, schema::op_count> kernels_of_opcodes() {
  std::array<Kernel, schema::op_count> kernels = kernels_of_families();
  const auto of = [&](Op op) -> Kernel& { return kernels[static_cast<std::size_t>(op)]; };
  using IntB = In<I32, operand_b>;
  using IntC = In<I32, operand_c>;
  of(Op::Constant32) = write_kernel<Op::Move32, Formula<Op::Move32>::of, I32, Constant<I32>>();
  of(Op::Constant64) = write_kernel<Op::Move64, Formula<Op::Move64>::of, I64, Constant<I64>>();
  of(Op::Select32) = select_kernel<Op::Select32, I32>();
  of(Op::Select64) = select_kernel<Op::Select64, I64>();
  of(Op::MathF32) = {.listed = MathWrites<F32>::listed, .masked = masked_float_math};
  of(Op::MathF64) = {.listed = MathWrites<F64>::listed};
  of(Op::Atan2F32).masked = masked_quick_binary<Op::Atan2F32, schema::math::quick::Atan2>;
  of(Op::PowF32).masked = masked_quick_binary<Op::PowF32, schema::math::quick::Pow>;
  of(Op::RandomF32) = slow_kernel<schema::random_f32, F32, Draw>();
  of(Op::RandomF64) = slow_kernel<schema::random_f64, F64, Draw>();
  of(Op::RandomI32) = slow_kernel<schema::random_i32, I32, Draw, IntB, IntC>();
  // A plan sends the lanes whose divisor is zero elsewhere first.
  of(Op::FloorDivideI32) = slow_kernel<schema::floor_divide, I32, IntB, IntC>();
  of(Op::ModuloI32) = slow_kernel<static_cast<I32 (*)(I32, I32)>(schema::modulo), I32, IntB, IntC>();
  return kernels;
}

constexpr DeadlineKernels kernels_of_deadlines() {
  using DoubleB = In<F64, operand_b>;
  using FloatC = In<F32, operand_c>;
  return {
      .tolerance = write_kernel<Op::SetTimer, tolerance_of_deadline, F32, DoubleB>(),
      .wake = write_kernel<Op::SetTimer, wake_of_deadline, F64, DoubleB, FloatC>(),
      .moment = write_kernel<Op::NextDeadline, moment_of_deadline, F64, DoubleB, FloatC,
                             In<F64, operand_d>>()};
}

constexpr KernelSet kernel_set{.name = set_name,
                               .most_listed = most_listed,
                               .of_opcode = kernels_of_opcodes(),
                               .deadline = kernels_of_deadlines(),
                               .count = count_lanes,
                               .list = list_lanes,
                               .sort = sort_lanes};

#undef GSG_EACH_GROUP
#undef GSG_EACH_LANE
#undef GSG_EACH_LONG_LANE
#undef GSG_FLATTEN
#undef GSG_TARGET
