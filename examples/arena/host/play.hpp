#pragma once

#include <string>

#include "session.hpp"

namespace arena {

/// Opens a window, and plays until it is closed.
void play_in_window(Session& session, const std::string& save_path);

}  // namespace arena
