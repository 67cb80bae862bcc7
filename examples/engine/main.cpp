// Renders a short drive: the engine starts, revs, backfires, is heard from indoors, and stops.
// Usage: engine engine.gsgb backfire.gsgb drive.wav

#include <sndfile.h>

#include <cmath>
#include <cstdio>
#include <cstdlib>

#include "binding.hpp"
#include "event_pool.hpp"
#include "mixer/clips.hpp"

namespace {

constexpr int frames_per_second = 60;

audio::Samples drive(audio::Mixer& mixer, const gsg::Program& engine,
                     const gsg::Program& backfire) {
  const auto rpm = *engine.variable<float>("rpm");
  const auto indoors = *engine.variable<bool>("indoors");
  audio::EventPool engines(engine, mixer, 4);
  audio::EventPool backfires(backfire, mixer, 4);

  const audio::Event car = *engines.acquire();
  engines.fire(car).check();
  audio::Samples recording;
  for (int frame = 0; engines.is_playing(car); ++frame) {
    const float seconds = static_cast<float>(frame) / frames_per_second;
    const float throttle = seconds < 1 ? 0 : std::abs(std::sin((seconds - 1) * 1.05F));
    engines.set(car, rpm, 900 + 4500 * throttle).check();
    engines.set(car, indoors, seconds > 4.5F && seconds < 6.5F).check();
    if (frame == 3 * frames_per_second) {
      backfires.fire_and_forget(*backfires.acquire()).check();
    }
    if (frame == 7 * frames_per_second) {
      engines.finish(car).check();
    }
    engines.update(1.0 / frames_per_second).check();
    backfires.update(1.0 / frames_per_second).check();
    mixer.render(audio::sample_rate / frames_per_second, recording);
  }
  engines.release(car).check();
  return recording;
}

bool write_wav(const char* path, const audio::Samples& samples) {
  SF_INFO format{};
  format.samplerate = audio::sample_rate;
  format.channels = 1;
  format.format = SF_FORMAT_WAV | SF_FORMAT_PCM_16;
  SNDFILE* file = sf_open(path, SFM_WRITE, &format);
  if (file == nullptr) {
    return false;
  }
  sf_command(file, SFC_SET_CLIPPING, nullptr, SF_TRUE);
  const auto count = static_cast<sf_count_t>(samples.size());
  const bool is_whole = sf_write_float(file, samples.data(), count) == count;
  return sf_close(file) == 0 && is_whole;
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 4) {
    std::fputs("Usage: engine engine.gsgb backfire.gsgb drive.wav\n", stderr);
    return EXIT_FAILURE;
  }
  audio::Mixer mixer(audio::synthesise_clips());
  gsg::Host host;
  audio::bind_mixer(host, mixer);
  const gsg::Result<gsg::Program> engine = gsg::Program::load_file(argv[1], host);
  const gsg::Result<gsg::Program> backfire = gsg::Program::load_file(argv[2], host);
  if (!engine || !backfire) {
    std::fprintf(stderr, "%s\n", (engine ? backfire : engine).message());
    return EXIT_FAILURE;
  }
  const audio::Samples recording = drive(mixer, *engine, *backfire);
  if (!write_wav(argv[3], recording)) {
    std::fprintf(stderr, "Can't write %s: %s\n", argv[3], sf_strerror(nullptr));
    return EXIT_FAILURE;
  }
  std::printf("%s: %.2f seconds\n", argv[3],
              static_cast<double>(recording.size()) / audio::sample_rate);
}
