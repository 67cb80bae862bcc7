# Where processors disagree: NaN, signed zeros, subnormals, conversions out of range and long shifts.
system: dataflow
variables: {push: 0.0}
nodes:
  roll: {type: Random, Key: push, Min: -1.0, Max: 1.0}
  maybe_nan: {type: Sqrt, Value: roll}
outputs:
  not_a_number: maybe_nan * push
  least: min(maybe_nan, push)
  most: max(push, maybe_nan)
  zero: min(roll * 0, push * 0)
  sign_of_nan: atan2(push, maybe_nan) + sign(maybe_nan)
  subnormal: roll * 1e-38 / 1000
  too_large: int(roll * 1e10)
  int_of_nan: int(maybe_nan * 100)
  shifted: shift_left(int(roll * 1000), int(push * 40))
  rounded: round(roll * 8) + floor(push) + ceil(roll) + trunc(push * 3)
  remainder: (roll * 1000) % push
  unfused: roll * push + time
  eased: elastic_out(fract(time)) + pow(abs(roll), push)
  turned: slerp(euler(roll, push, time), euler(push, time, roll), 0.3)
