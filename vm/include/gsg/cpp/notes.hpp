#pragma once

// Turning what the VM says of a load or a fault into a Status.

#include <string>
#include <vector>

#include "gsg/cpp/status.hpp"

namespace gsg {

struct Note {
  gsg_note_kind kind;
  std::string name;
  std::string detail;
};

using Notes = std::vector<Note>;

namespace detail {

inline gsg_report report_to(Notes& notes) {
  const auto collect = [](void* user, gsg_note_kind kind, const char* name, const char* detail) {
    static_cast<Notes*>(user)->push_back({kind, name, detail});
  };
  return {collect, &notes};
}

inline Status explain(gsg_status status, const Notes& notes) {
  std::string message = gsg_status_text(status);
  for (const Note& note : notes) {
    if (note.kind != GSG_NOTE_KEPT && note.kind != GSG_NOTE_DEFAULTED &&
        note.kind != GSG_NOTE_DROPPED) {
      message += "\n  " + note.name + ": " + note.detail;
    }
  }
  return {status, message};
}

inline Status explain(const gsg_fault& fault) {
  if (fault.line == 0) {
    return {GSG_ERROR_FAULT, fault.message};
  }
  return {GSG_ERROR_FAULT, fault.file + (':' + std::to_string(fault.line)) + ": fault in '" +
                               fault.node + "': " + fault.message};
}

}  // namespace detail
}  // namespace gsg
