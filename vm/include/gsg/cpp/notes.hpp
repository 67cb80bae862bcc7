#pragma once

// Turning what the VM says of a load, a fault or a value that is too long into a Status.

#include <cstddef>
#include <cstring>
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
    return {GSG_ERROR_FAULT, fault.description};
  }
  return {GSG_ERROR_FAULT, fault.file + (':' + std::to_string(fault.line)) + ": fault in '" +
                               fault.node + "': " + fault.description};
}

/// If the value is too long for the type, says so as a fault would. Otherwise it is a success.
inline Status explain_overflow(const std::string& what, const gsg_type& type, gsg_value value) {
  const auto compare = [&](const char* prefix, std::size_t capacity, const char* unit,
                           std::size_t wanted) {
    if (wanted <= capacity) {
      return Status();
    }
    return Status(GSG_ERROR_CAPACITY, prefix + what + " has a capacity of " +
                                          std::to_string(capacity) + unit + ", and needs " +
                                          std::to_string(wanted));
  };
  if (type.kind == GSG_STRING || type.kind == GSG_TEXT) {
    return compare("", type.capacity, " bytes", value.size);
  }
  if (type.kind != GSG_LIST && type.kind != GSG_MAP) {
    return {};
  }
  if (type.item->kind != GSG_STRING && type.item->kind != GSG_TEXT) {
    return compare("", type.capacity, " items", value.size / type.item->size);
  }
  // Each string of a list ends in a zero byte.
  std::size_t count = 0;
  std::size_t longest = 0;
  for (std::size_t at = 0; at < value.size; ++count) {
    const std::size_t length = std::strlen(static_cast<const char*>(value.data) + at);
    longest = length > longest ? length : longest;
    at += length + 1;
  }
  return count > type.capacity ? compare("", type.capacity, " items", count)
                               : compare("a string in ", type.item->capacity, " bytes", longest);
}

}  // namespace detail
}  // namespace gsg
