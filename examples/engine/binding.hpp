#pragma once

#include "gsg/gsg.hpp"
#include "mixer/mixer.hpp"

namespace audio {

/// Implements every host node of the `audio` system. The mixer must outlive the programs.
void bind_mixer(gsg::Host& host, Mixer& mixer);

}  // namespace audio
