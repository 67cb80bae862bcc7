#pragma once

// Showing a run as its player would see it. The rules go by the types of ports alone, so they serve
// any system: inputs of type `text` are said, and the row of a `key` input is who says them.

#include <string>

#include "cli/simulator/program_set.hpp"
#include "cli/simulator/record.hpp"

namespace gsg::cli {

/// Whether some latent node of the programs has text for the player.
bool speaks_to_player(const ProgramSet& programs);

struct Speech {
  /// Empty for narration.
  std::string speaker;
  /// Empty if the call says nothing.
  std::string words;
};

Speech speech_of(const CallRecord& call, const Program& program);
/// "Mara: Good evening.", or "" if the call says nothing.
std::string spoken_line(const CallRecord& call, const Program& program);

std::string option_label(const Option& option);

/// A bracketed line for what happens without words, or "" if a player would not notice the record.
std::string stage_direction(const Record& record, const Program& program);

}  // namespace gsg::cli
