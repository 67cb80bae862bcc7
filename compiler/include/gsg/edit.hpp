#pragma once

// The changes that a visual editor makes to a graph's text. Each keeps the comments, order, quoting
// and line endings of all else. Requests and replies are JSON, of the shapes in the page's
// protocol/edits.ts, and a reply may be a refusal with its reason. Nothing is written to disk.
//
// `reader` gives the text of `file`, and of the system and the graphs that it uses.

#include <string>
#include <string_view>
#include <vector>

#include "gsg/sources.hpp"

namespace gsg::compiler {

/// Makes all of the `edits` of an EditRequest, or none. Gives an EditReply. A rename looks for
/// uses among `project_files`.
std::string apply_edits(const std::string& file, std::string_view request,
                        const FileReader& reader = read_from_disk,
                        const std::vector<std::string>& project_files = {});

/// Gives a CopyReply: the `things` of a CopyRequest as YAML, which the edit `paste` takes.
std::string copy_things(const std::string& file, std::string_view request,
                        const FileReader& reader = read_from_disk);

/// Gives a StarterReply: the text of a new graph in `file`. `system` is a built-in system's name,
/// or a path from that file.
std::string starter_graph(const std::string& file, const std::string& system,
                          const FileReader& reader = read_from_disk);

}  // namespace gsg::compiler
