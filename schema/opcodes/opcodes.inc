// Every opcode, defined once. The enum, the interpreter's dispatch, the verifier, the constant
// folder and the disassembler are all generated from this list. An opcode's number is its position,
// which released bytecode depends on: add new ones at the end.
//
// The includer defines GSG_OP, and any of the families that it treats specially. A family that it
// leaves undefined becomes a GSG_OP. Operand kinds are described in opcode.hpp.
//
//   GSG_OP(name, a, b, c, d, meaning)
//   GSG_UNARY(name, Result, Operand, formula)       a = formula of x = b
//   GSG_BINARY(name, Result, Operand, formula)      a = formula of x = b and y = c
//   GSG_BINARY_K(name, base, Result, Operand)       a = base(d, constant)
//   GSG_K_BINARY(name, base, Result, Operand)       a = base(constant, d)
//   GSG_BRANCH(name, base, Operand, sense)          go to a if base(b, c) == sense
//   GSG_BRANCH_K(name, base, Operand, sense)        go to a if base(d, constant) == sense
//   GSG_K_BRANCH(name, base, Operand, sense)        go to a if base(constant, d) == sense
//   GSG_CHAIN(name, outer, inner, T, B, C)          a = outer(inner(d, b), c), each step rounded;
//                                                   B and C say if b and c are In or Constant
//
// A constant is in b, with its high half in c; a chain can have one of 32 bits in c too. Formulas
// use the functions of arithmetic.hpp.

// clang-format off
#ifndef GSG_UNARY
#define GSG_UNARY(name, Result, Operand, formula) \
  GSG_OP(name, Out##Result, In##Operand, None, None, #formula)
#endif
#ifndef GSG_BINARY
#define GSG_BINARY(name, Result, Operand, formula) \
  GSG_OP(name, Out##Result, In##Operand, In##Operand, None, #formula)
#endif
#ifndef GSG_BINARY_K
#define GSG_BINARY_K(name, base, Result, Operand) \
  GSG_OP(name, Out##Result, Constant##Operand, None, In##Operand, #base "(d, constant)")
#endif
#ifndef GSG_K_BINARY
#define GSG_K_BINARY(name, base, Result, Operand) \
  GSG_OP(name, Out##Result, Constant##Operand, None, In##Operand, #base "(constant, d)")
#endif
#ifndef GSG_BRANCH
#define GSG_BRANCH(name, base, Operand, sense) \
  GSG_OP(name, Forward, In##Operand, In##Operand, None, #base "(b, c) is " #sense)
#endif
#ifndef GSG_BRANCH_K
#define GSG_BRANCH_K(name, base, Operand, sense) \
  GSG_OP(name, Forward, Constant##Operand, None, In##Operand, #base "(d, constant) is " #sense)
#endif
#ifndef GSG_K_BRANCH
#define GSG_K_BRANCH(name, base, Operand, sense) \
  GSG_OP(name, Forward, Constant##Operand, None, In##Operand, #base "(constant, d) is " #sense)
#endif
#ifndef GSG_CHAIN
#define GSG_CHAIN(name, outer, inner, T, B, C) \
  GSG_OP(name, Out##T, B##T, C##T, In##T, #outer "(" #inner "(d, b), c)")
#endif

// Control. Only the opcodes that cost a pass may go backward, so the budget bounds every call.
GSG_OP(Return,        None,    None,  None,  None, "go back to the caller, or end the call")
GSG_OP(Jump,          Forward, None,  None,  None, "go to a")
GSG_OP(JumpIf,        Forward, InI32, None,  None, "go to a if b is not zero")
GSG_OP(JumpIfNot,     Forward, InI32, None,  None, "go to a if b is zero")
GSG_OP(Switch,        Targets, InI32, Count, None, "go to the b-th of c targets from a, if any")
GSG_OP(Loop,          Target,  None,  None,  None, "spend a pass and go to a")
GSG_OP(Call,          Target,  None,  None,  None, "spend a pass and run a until it returns")
GSG_OP(Abandon,       Target,  None,  None,  None, "spend a pass, forget all callers and go to a")
GSG_OP(Pass,          None,    None,  None,  None, "spend a pass")
GSG_OP(Fault,         Reason,  None,  None,  None, "fault")
GSG_OP(Finish,        None,    None,  None,  None,
       "show queued events to the host, drop delayed ones, mark the instance finished and end "
       "the call")

GSG_UNARY(Move32,     I32, I32, x)
GSG_UNARY(Move64,     I64, I64, x)
GSG_OP(Constant32,    OutI32, ConstantI32, None,  None,  "a = constant")
GSG_OP(Constant64,    OutI64, ConstantI64, None,  None,  "a = constant")
GSG_OP(Select32,      OutI32, InI32,       InI32, InI32, "a = d ? b : c")
GSG_OP(Select64,      OutI64, InI64,       InI64, InI32, "a = d ? b : c")

GSG_BINARY(AddI32,        I32, I32, wrapping_add(x, y))
GSG_BINARY(SubI32,        I32, I32, wrapping_subtract(x, y))
GSG_BINARY(MulI32,        I32, I32, wrapping_multiply(x, y))
GSG_BINARY(MinI32,        I32, I32, lesser(x, y))
GSG_BINARY(MaxI32,        I32, I32, greater(x, y))
GSG_BINARY(AndI32,        I32, I32, x & y)
GSG_BINARY(OrI32,         I32, I32, x | y)
GSG_BINARY(XorI32,        I32, I32, x ^ y)
GSG_BINARY(ShiftLeftI32,  I32, I32, shift_left(x, y))
GSG_BINARY(ShiftRightI32, I32, I32, shift_right(x, y))
GSG_BINARY(EqualI32,      I32, I32, x == y)
GSG_BINARY(UnequalI32,    I32, I32, x != y)
GSG_BINARY(LessI32,       I32, I32, x < y)
GSG_BINARY(AtMostI32,     I32, I32, x <= y)
GSG_BINARY(EqualI64,      I32, I64, x == y)
GSG_UNARY(Not,            I32, I32, x == 0)
GSG_UNARY(LeadingZeros,   I32, I32, leading_zeros(x))
GSG_UNARY(TrailingZeros,  I32, I32, trailing_zeros(x))
GSG_UNARY(CountOnes,      I32, I32, count_ones(x))
GSG_OP(FloorDivideI32,    OutI32, InI32, InI32, None, "a = floor_divide(b, c); faults if c is zero")
GSG_OP(ModuloI32,         OutI32, InI32, InI32, None, "a = modulo(b, c); faults if c is zero")

#define GSG_REAL_ARITHMETIC(T) \
  GSG_BINARY(Add##T,    T,   T, x + y) \
  GSG_BINARY(Sub##T,    T,   T, x - y) \
  GSG_BINARY(Mul##T,    T,   T, x * y) \
  GSG_BINARY(Div##T,    T,   T, x / y) \
  GSG_BINARY(Modulo##T, T,   T, modulo(x, y)) \
  GSG_BINARY(Min##T,    T,   T, lesser(x, y)) \
  GSG_BINARY(Max##T,    T,   T, greater(x, y)) \
  GSG_BINARY(Pow##T,    T,   T, power(x, y)) \
  GSG_BINARY(Atan2##T,  T,   T, angle_of(x, y)) \
  GSG_BINARY(Equal##T,  I32, T, x == y) \
  GSG_BINARY(Less##T,   I32, T, x < y) \
  GSG_BINARY(AtMost##T, I32, T, x <= y) \
  GSG_BINARY(Same##T,   I32, T, same(x, y)) \
  GSG_UNARY(Negate##T,  T,   T, -x) \
  GSG_UNARY(Abs##T,     T,   T, magnitude(x)) \
  GSG_UNARY(Sqrt##T,    T,   T, square_root(x)) \
  GSG_UNARY(Floor##T,   T,   T, round_down(x)) \
  GSG_UNARY(Ceil##T,    T,   T, round_upward(x)) \
  GSG_UNARY(Round##T,   T,   T, round_half_away(x)) \
  GSG_UNARY(Trunc##T,   T,   T, round_to_zero(x)) \
  GSG_UNARY(T##ToI32,   I32, T, saturate(x)) \
  GSG_UNARY(I32To##T,   T,   I32, static_cast<T>(x)) \
  GSG_OP(Math##T,   Out##T, In##T, Function, None, "a = the function c of b") \
  GSG_OP(Random##T, Out##T, None,  None,     None, "draw a from 0 to under 1")
GSG_REAL_ARITHMETIC(F32)
GSG_REAL_ARITHMETIC(F64)
GSG_UNARY(F32ToF64, F64, F32, static_cast<F64>(x))
GSG_UNARY(F64ToF32, F32, F64, static_cast<F32>(x))
GSG_OP(RandomI32, OutI32, InI32, InI32, None, "draw a from b to under c; b if that range is empty")

// Strings and lists. Outgrowing a capacity and an index out of range are faults.
GSG_OP(Copy,       OutPlace,    InPlace, None,    None,  "a = b, which differ at most in capacity")
GSG_OP(Append,     UpdatePlace, InPlace, None,    None,
       "add the value b, as text, to the string a")
GSG_OP(Equal,      OutI32,      InPlace, InPlace, None,  "a = b == c, part by part")
GSG_OP(Same,       OutI32,      InPlace, InPlace, None,  "like Equal, by same() for floats")
GSG_OP(Find,       OutI32,      InPlace, InPlace, None,
       "a = where b first has the item, key or substring c, in items or code points; or -1")
GSG_OP(TextLength, OutI32,      InPlace, None,    None,  "a = the code points in b")
GSG_OP(Substring,  OutPlace,    InPlace, InI32,   InI32,
       "a = at most d code points of b from c, both clamped")
GSG_OP(GetItem,    OutPlace,    InPlace, InI32,   None,  "a = b[c]")
GSG_OP(SetItem,    UpdatePlace, InPlace, InI32,   None,  "a[c] = b")
GSG_OP(InsertItem, UpdatePlace, InPlace, InI32,   None,  "insert b into a before index c")
GSG_OP(RemoveItem, UpdatePlace, None,    InI32,   None,  "remove a[c] and close the gap")

// Deadlines and events.
GSG_OP(SetTimer,     Timer,  InF64, None,  None,
       "make timer a due b seconds after `now`, or on the next tick if b is not above its "
       "tolerance")
GSG_OP(StopTimer,    Timer,  None,  None,  None, "clear timer a")
GSG_OP(TimeLeft,     OutF64, Timer, None,  None, "a = the seconds from `now` until timer b is due")
GSG_OP(NextDeadline, OutI32, None,  None,  None,
       "clear the first due deadline and move `now` to it; a = its timer, or the number of "
       "timers for a delayed event, which is queued; with none due, a = -1 and `now` is the "
       "clock")
GSG_OP(SendEvent,    Event,  None,  None,  None, "queue event a with the outbox's fields")
GSG_OP(DelayEvent,   OutI32, Event, InF64, None,
       "send event b after c seconds and a = its id; at once with a = 0 unless c > 0")
GSG_OP(CancelEvent,  InI32,  None,  None,  None, "drop the delayed event whose id is a")
GSG_OP(NextEvent,    OutI32, None,  None,  None,
       "move the oldest queued event to the inbox and show it to the host if the graph sent it; "
       "a = the event, or -1")

// The host.
GSG_OP(CallHost,   HostCall, None, None, None, "make the host call a")
GSG_OP(NewTicket,  OutI32,   None, None, None, "a = a ticket that is not zero and not in use")
GSG_OP(Log,        InPlace,  None, None, None, "give the host the string a")
GSG_OP(Trace,      InPlace,  ConstantI32, None, None,
       "give the host the string a, as what happened at the tag b of trace.hpp")
GSG_OP(EnterState, State,    None, None, None, "tell the host that state a is entered")
GSG_OP(ExitState,  State,    None, None, None, "tell the host that state a is left")

// The rest only do what a sequence of the above does, faster. Instruction selection picks them.
#define GSG_CONSTANT_FORMS(T) \
  GSG_BINARY_K(Add##T##K, Add##T, T, T) \
  GSG_BINARY_K(Mul##T##K, Mul##T, T, T) \
  GSG_BINARY_K(Min##T##K, Min##T, T, T) \
  GSG_BINARY_K(Max##T##K, Max##T, T, T) \
  GSG_K_BINARY(SubK##T,   Sub##T, T, T)
GSG_CONSTANT_FORMS(I32)
GSG_CONSTANT_FORMS(F32)
GSG_CONSTANT_FORMS(F64)
GSG_BINARY_K(DivF32K, DivF32, F32, F32)
GSG_BINARY_K(DivF64K, DivF64, F64, F64)
GSG_BINARY_K(AndI32K, AndI32, I32, I32)
GSG_BINARY_K(OrI32K,  OrI32,  I32, I32)

GSG_BRANCH(IfEqualI32,      EqualI32, I32, true)
GSG_BRANCH(IfNotEqualI32,   EqualI32, I32, false)
GSG_BRANCH(IfLessI32,       LessI32,  I32, true)
GSG_BRANCH(IfNotLessI32,    LessI32,  I32, false)
GSG_BRANCH_K(IfEqualI32K,    EqualI32, I32, true)
GSG_BRANCH_K(IfNotEqualI32K, EqualI32, I32, false)
GSG_BRANCH_K(IfLessI32K,     LessI32,  I32, true)
GSG_BRANCH_K(IfNotLessI32K,  LessI32,  I32, false)

// A comparison with NaN is false either way round, so floats need both senses of each.
#define GSG_REAL_BRANCHES(base, T) \
  GSG_BRANCH(If##base##T,           base##T, T, true) \
  GSG_BRANCH(IfNot##base##T,        base##T, T, false) \
  GSG_BRANCH_K(If##base##T##K,      base##T, T, true) \
  GSG_BRANCH_K(IfNot##base##T##K,   base##T, T, false) \
  GSG_K_BRANCH(IfK##base##T,        base##T, T, true) \
  GSG_K_BRANCH(IfNotK##base##T,     base##T, T, false)
GSG_REAL_BRANCHES(Less, F32)
GSG_REAL_BRANCHES(AtMost, F32)
GSG_REAL_BRANCHES(Less, F64)
GSG_REAL_BRANCHES(AtMost, F64)

GSG_BRANCH_K(IfAnyBitsK, AndI32, I32, true)
GSG_BRANCH_K(IfNoBitsK,  AndI32, I32, false)

#define GSG_MULTIPLY_ADDS(T) \
  GSG_CHAIN(MulAdd##T,   Add##T, Mul##T, T, In,       In) \
  GSG_CHAIN(MulKAdd##T,  Add##T, Mul##T, T, Constant, In) \
  GSG_CHAIN(MulAddK##T,  Add##T, Mul##T, T, In,       Constant) \
  GSG_CHAIN(MulKAddK##T, Add##T, Mul##T, T, Constant, Constant)
GSG_MULTIPLY_ADDS(I32)
GSG_MULTIPLY_ADDS(F32)
GSG_CHAIN(MulAddF64,   AddF64, MulF64, F64, In,       In)
GSG_CHAIN(MulSubF32,   SubF32, MulF32, F32, In,       In)
GSG_CHAIN(MaxKMinKF32, MinF32, MaxF32, F32, Constant, Constant)

GSG_OP(CountUp,  Target, InI32,       InI32, OutI32,
       "if c < b: d = c + 1, spend a pass and go to a")
GSG_OP(CountUpK, Target, ConstantI32, InI32, OutI32, "CountUp with a constant for b")

GSG_OP(RaiseEvent, Event, None, None, None,
       "SendEvent, but ahead of every queued event that was not raised")

// The parts of nested values. Going past the end of the whole value is a fault. Here the constant
// in d has 24 bits.
GSG_OP(ItemOffset, OutI32,      ConstantI32, InI32, InI32,
       "a = c * constant; faults unless 0 <= c < d")
GSG_OP(ReadWord,   OutI32,      InPlace,     InI32, ConstantI32, "a = the word c + d bytes into b")
GSG_OP(WriteWord,  UpdatePlace, InI32,       InI32, ConstantI32, "the word c + d bytes into a = b")
GSG_OP(ReadPart,   OutPlace,    InPlace,     InI32, ConstantI32,
       "a = the value of its very type that is c + d bytes into b")
GSG_OP(WritePart,  UpdatePlace, InPlace,     InI32, ConstantI32,
       "the value of b's very type that is c + d bytes into a = b")

// More of lists and strings. The three that change the order work in c, a list of doubles with as
// much room as b.
GSG_OP(Slice,       OutPlace,    InPlace, InI32,    InI32,
       "a = at most d items of b from c, both clamped")
GSG_OP(Sort,        OutPlace,    InPlace, OutPlace, InPlace,
       "a = the items of b, in the stable rising order of those of d")
GSG_OP(Reverse,     OutPlace,    InPlace, OutPlace, None,  "a = the items of b, backward")
GSG_OP(Shuffle,     OutPlace,    InPlace, OutPlace, None,  "a = the items of b, in a drawn order")
GSG_OP(Split,       OutPlace,    InPlace, InPlace,  None,  "a = the pieces of b between each c")
GSG_OP(Join,        OutPlace,    InPlace, InPlace,  None,
       "a = the items of b as text, with c between them")
GSG_OP(Replace,     OutPlace,    InPlace, InPlace,  InPlace, "a = b, with d in place of each c")
GSG_OP(Trim,        OutPlace,    InPlace, None,     None,  "a = b without white space at its ends")
GSG_OP(AppendFixed, UpdatePlace, InPlace, InI32,    InI32,
       "add the float or double b to the string a, with c decimals and at least d whole digits")

// Division by a number that is known to be positive can't fault.
GSG_BINARY(DivideByPositiveI32,    I32, I32, divide_by_positive(x, y))
GSG_BINARY(ModuloByPositiveI32,    I32, I32, modulo_by_positive(x, y))
GSG_BINARY_K(DivideByPositiveI32K, DivideByPositiveI32, I32, I32)
GSG_BINARY_K(ModuloByPositiveI32K, ModuloByPositiveI32, I32, I32)
GSG_BINARY_K(ShiftRightI32K,       ShiftRightI32,       I32, I32)
GSG_BINARY_K(EqualI32K,            EqualI32,            I32, I32)

// Going through a list of strings in order, without a search for each.
GSG_OP(NextString, OutPlace, InPlace, InI32, OutI32,
       "a = the string that starts c bytes into the items of b; d = where the next one starts")

#undef GSG_MULTIPLY_ADDS
#undef GSG_REAL_ARITHMETIC
#undef GSG_CONSTANT_FORMS
#undef GSG_REAL_BRANCHES
#undef GSG_OP
#undef GSG_UNARY
#undef GSG_BINARY
#undef GSG_BINARY_K
#undef GSG_K_BINARY
#undef GSG_BRANCH
#undef GSG_BRANCH_K
#undef GSG_K_BRANCH
#undef GSG_CHAIN
// clang-format on
