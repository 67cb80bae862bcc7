// All that joins the `audio` system to a mixer. To use another mixer, rewrite this file.

#include "binding.hpp"

#include <string>
#include <string_view>
#include <vector>

#include "mixer/effects.hpp"

namespace audio {
namespace {

using Route = gsg::Handle;

/// The life of every node. Its first call adds a unit to the mixer, later calls adjust that unit,
/// and a cancel removes it. The unit's id is both the node's state and its route, so an adjustment
/// changes no output, and reruns nothing downstream.
template <typename Kind, typename... Settings>
Route keep(Mixer& mixer, gsg::Call& call, Route input, const Settings&... settings) {
  auto id = call.state<UnitId>();
  if (call.phase() == GSG_PHASE_CANCEL) {
    mixer.remove(id);
    call.set_state(no_unit);
    return {no_unit};
  }
  // After a save is loaded, the id may be of a unit that is long gone.
  const Owner owner = call.instance().user<void>();
  if (mixer.find<Kind>(id, owner) == nullptr) {
    id = mixer.add<Kind>(owner);
    call.set_state(id);
  }
  mixer.connect(input.bits, id);
  mixer.find<Kind>(id, owner)->set(settings...);
  return {id};
}

Route play(Mixer& mixer, gsg::Call& call, const std::vector<std::string_view>& names,
           Playback playback) {
  std::vector<const Samples*> clips;
  for (const std::string_view name : names) {
    clips.push_back(mixer.find_clip(name));
    if (clips.back() == nullptr) {
      call.fail();
      return {no_unit};
    }
  }
  return keep<Voice>(mixer, call, {no_unit}, clips, playback);
}

void bind_filter(gsg::Host& host, Mixer& mixer, std::string_view node, FilterShape shape) {
  host.bind(node, [&mixer, shape](gsg::Call& call, Route route, float cutoff, float q) {
    return keep<Filter>(mixer, call, route, shape, cutoff, q, 0.0F);
  });
}

void bind_equaliser(gsg::Host& host, Mixer& mixer, std::string_view node, FilterShape shape) {
  host.bind(node, [&mixer, shape](gsg::Call& call, Route route, float cutoff, float q, float gain) {
    return keep<Filter>(mixer, call, route, shape, cutoff, q, gain);
  });
}

}  // namespace

void bind_mixer(gsg::Host& host, Mixer& mixer) {
  host.bind("Sound", [&mixer](gsg::Call& call, bool /*gate*/, std::string_view clip, float volume,
                              float pitch, float delay, bool loop) {
    return play(mixer, call, {clip}, {volume, pitch, delay, loop});
  });
  host.bind("SoundPool", [&mixer](gsg::Call& call, bool /*gate*/, gsg::List<std::string_view> clips,
                                  float volume, float pitch, float delay, bool loop) {
    return play(mixer, call, {clips.begin(), clips.end()}, {volume, pitch, delay, loop});
  });

  bind_filter(host, mixer, "LowPass", FilterShape::LowPass);
  bind_filter(host, mixer, "HighPass", FilterShape::HighPass);
  bind_filter(host, mixer, "BandPass", FilterShape::BandPass);
  bind_filter(host, mixer, "Notch", FilterShape::Notch);
  bind_equaliser(host, mixer, "PeakingEQ", FilterShape::Peak);
  bind_equaliser(host, mixer, "LowShelf", FilterShape::LowShelf);
  bind_equaliser(host, mixer, "HighShelf", FilterShape::HighShelf);

  host.bind("Echo", [&mixer](gsg::Call& call, Route route, float delay, float feedback, float mix) {
    return keep<Echo>(mixer, call, route, delay, feedback, mix);
  });
  host.bind("Reverb", [&mixer](gsg::Call& call, Route route, float decay, float damp, float mix) {
    return keep<Reverb>(mixer, call, route, decay, damp, mix);
  });
  host.bind("AudioOutput", [&mixer](gsg::Call& call, Route route, const std::string& bus) {
    keep<Send>(mixer, call, route, &mixer.bus(bus));
  });
}

}  // namespace audio
