#include "mixer.hpp"

#include <algorithm>
#include <cmath>

namespace audio {

void Voice::set(const std::vector<const Samples*>& clips, Playback playback) {
  playback_ = playback;
  playback_.pitch = std::isfinite(playback.pitch) ? std::max(playback.pitch, 0.0F) : 0;
  if (std::find(clips.begin(), clips.end(), clip_) == clips.end()) {
    clip_ = clips.empty() ? nullptr : clips[draw_ % clips.size()];
    position_ = 0;
  }
}

void Voice::process(Samples& block) {
  for (float& sample : block) {
    sample = playback_.volume * next_sample();
  }
}

bool Voice::has_sound_to_end() const {
  return clip_ != nullptr && !playback_.loop && position_ < static_cast<double>(clip_->size());
}

float Voice::next_sample() {
  if (position_ == 0 && waited_seconds_ < playback_.delay) {
    waited_seconds_ += 1.0 / sample_rate;
    return 0;
  }
  const std::size_t size = clip_ == nullptr ? 0 : clip_->size();
  if (playback_.loop && size > 0) {
    position_ = std::fmod(position_, static_cast<double>(size));
  }
  if (position_ >= static_cast<double>(size)) {
    return 0;
  }
  const auto index = static_cast<std::size_t>(position_);
  const auto between = static_cast<float>(position_ - static_cast<double>(index));
  const float next = index + 1 < size || playback_.loop ? (*clip_)[(index + 1) % size] : 0;
  position_ += playback_.pitch;
  return std::lerp((*clip_)[index], next, between);
}

void Send::process(Samples& block) {
  for (std::size_t index = 0; index < block.size(); ++index) {
    bus_->block[index] += block[index];
  }
}

const Samples* Mixer::find_clip(std::string_view name) const {
  const auto found = clips_.find(name);
  return found == clips_.end() ? nullptr : &found->second;
}

void Mixer::remove_all(Owner owner) {
  std::erase_if(links_, [owner](const auto& entry) { return entry.second.owner == owner; });
}

bool Mixer::has_sound_to_end(Owner owner) const {
  return std::any_of(links_.begin(), links_.end(), [owner](const auto& entry) {
    return entry.second.owner == owner && entry.second.unit->has_sound_to_end();
  });
}

double Mixer::tail_seconds(Owner owner) const {
  double seconds = 0;
  for (const auto& [id, link] : links_) {
    seconds += link.owner == owner ? link.unit->tail_seconds() : 0;
  }
  return seconds;
}

void Mixer::render(std::size_t count, Samples& recording) {
  for (auto& [name, bus] : buses_) {
    bus.block.assign(count, 0);
  }
  for (auto& [id, link] : links_) {
    link.block.clear();
  }
  // A sound that no bus hears plays on too, so that routing it elsewhere keeps its place.
  for (auto& [id, link] : links_) {
    output_of(link, count);
  }
  const std::size_t start = recording.size();
  recording.resize(start + count);
  for (const auto& [name, bus] : buses_) {
    for (std::size_t index = 0; index < count; ++index) {
      recording[start + index] += bus.volume * bus.block[index];
    }
  }
}

const Samples& Mixer::output_of(Link& link, std::size_t count) {
  if (link.block.empty() && count > 0) {
    link.block.assign(count, 0);
    if (const auto input = links_.find(link.input); input != links_.end()) {
      link.block = output_of(input->second, count);
    }
    link.unit->process(link.block);
  }
  return link.block;
}

}  // namespace audio
