#pragma once

#include <memory>

#include "vm/world/world.hpp"

namespace gsg::vm::world {

struct FreeWorld {
  void operator()(World* world) const;
};

using OwnedWorld = std::unique_ptr<World, FreeWorld>;

/// Makes an empty world, in which each program has found those that it creates.
gsg_status build_world(const gsg_world_options& options, const gsg_report* report,
                       OwnedWorld& made);

/// The pool of the program that has that name, or had it before; or null.
Pool* find_pool(const World& world, const char* name);

}  // namespace gsg::vm::world
