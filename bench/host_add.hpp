#pragma once

namespace gsg::bench {

/// The game's function that every contender calls out to.
float host_add(float x, float y);

}  // namespace gsg::bench
