#pragma once

// Putting a world's reports and problems into words.

#include <array>
#include <cstdint>
#include <initializer_list>

#include "gsg/gsg.h"

namespace gsg::vm::world {

/// Pieces of text and numbers, joined. A very long one is cut between two characters.
class Words {
 public:
  Words(std::initializer_list<const char*> pieces) { add(pieces); }

  Words& add(std::initializer_list<const char*> pieces);
  Words& add_number(std::uint64_t number);
  const char* text() const { return text_.data(); }
  const std::array<char, 512>& all() const { return text_; }

 private:
  std::array<char, 512> text_{};
  std::size_t size_ = 0;
};

/// Passes on the notes of many instances, with their programs' names, and leaves out repeats.
class NoteFilter {
 public:
  explicit NoteFilter(const gsg_report* report) : report_(report) {}
  NoteFilter(const NoteFilter&) = delete;
  NoteFilter& operator=(const NoteFilter&) = delete;

  /// What to give to a function that reports on one program. It is good until the next call.
  const gsg_report* about(const char* program);

 private:
  void hear(gsg_note_kind kind, const char* name, const char* detail);

  const gsg_report* report_;
  gsg_report inner_{};
  const char* program_ = "";
  /// Digests of notes, by their low bits. One that another has pushed out is merely told again.
  std::array<std::uint64_t, 1024> heard_{};
};

std::uint64_t digest_of(const char* text, std::uint64_t start);

}  // namespace gsg::vm::world
