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
// The rules at the top of gsg.h hold here too. Running an instance allocates only to word a fault.

#include "gsg/cpp/host.hpp"
#include "gsg/cpp/instance.hpp"
#include "gsg/cpp/program.hpp"
