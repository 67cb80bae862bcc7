#pragma once

#include "bench/workload.hpp"

/// Runs a script that defines the functions `prepare`, `run` and `checksum`. It can use `host_add`,
/// and the inputs as the arrays `samples`, `picks` and `script`, which start at 1. The caller owns
/// the result.
extern "C" [[gnu::visibility("default")]] gsg::bench::Trial* gsg_make_script_trial(
    const char* script);
