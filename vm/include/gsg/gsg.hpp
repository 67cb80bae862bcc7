#pragma once

// The VM for C++17: a typed, header-only wrapper around gsg.h, which needs no exceptions or RTTI.
//
//   gsg::Host host;
//   host.bind("Distance", [&](gsg::Handle to) { return world.distance(to.bits); });
//   const gsg::Program program = *gsg::Program::load_file("guard.gsgb", host);
//   const auto speed = *program.variable<float>("speed");
//
//   gsg::Instance guard(program);
//   guard.start().check();
//   guard.set(speed, 2.5F).check();
//   if (const gsg::Status ticked = guard.tick(dt); !ticked) { log(ticked.message()); }
//
// The rules at the top of gsg.h hold here too. Running an instance allocates only to word a fault,
// to take a list of over 64 keys, or the first time that a thread gives it a nested value of over
// 2 KB.

// Xlib and Unreal define these as macros. Where they do, write gsg::Outcome and or_abort().
#pragma push_macro("Status")
#pragma push_macro("check")
#undef Status
#undef check
// These, from windows.h, would break the standard headers that we include.
#pragma push_macro("min")
#pragma push_macro("max")
#undef min
#undef max

#include <limits>  // For the defaults in a generated header.

#include "gsg/cpp/host.hpp"
#include "gsg/cpp/instance.hpp"
#include "gsg/cpp/program.hpp"

#pragma pop_macro("max")
#pragma pop_macro("min")
#pragma pop_macro("check")
#pragma pop_macro("Status")
