#pragma once

// A short way to write a behaviour graph, one thing to a line:
//
//   variable NAME float3:1,2,3
//   event ID FIELD=int:5
//   scene "nodes": [{}]           more members of the file's JSON
//   LABEL OP[@EXTENSION] ...      a node, with any of
//     #key=1,2                    configuration, as the JSON inside its array; #type=float3
//     a=float:1.5  a=float:       a constant, or the type's default
//     a=LABEL  a=LABEL.socket     another node's output
//     out>LABEL  out>LABEL.pin    a flow
//
// A node has no spaces within a word, so `_` in a message stands for one.

#include <string>
#include <vector>

namespace gsg::testing {

std::string gltf_from_sketch(const std::vector<std::string>& lines);

/// The same JSON in a .glb, with a binary chunk after it.
std::string glb_from_json(std::string json);

}  // namespace gsg::testing
