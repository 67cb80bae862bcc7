#pragma once

// Short steps among pieces. The page speaks of a node's own ports, such as `Duration`, and these
// find where that is written in `{wait: 1}`.

#include <optional>
#include <string>
#include <string_view>

#include "compiler/analysis/check/short_steps.hpp"
#include "compiler/ide/edit/splice/piece.hpp"

namespace gsg::compiler::ide::edit {

/// Null for a node that has a `type`, and for anything else.
const checking::ShortStep* short_form_of(const Piece& node);

/// The type that is written, or that a short step stands for. Empty if there is none.
std::string_view type_of_node(const Piece& node);

/// The port that a key of a node stands for: `IfTrue` for `then`, and most keys for themselves.
std::string_view port_of_key(const Piece& node, std::string_view key);
/// The other way round. Empty if the node is a short step that has no key for the port.
std::string_view key_of_port(const Piece& node, std::string_view port);

/// The parts of `item in list` or of `item in from..to`.
struct LoopHead {
  std::string item;
  std::string list;
  std::string from;
  std::string to;

  std::string text() const;
};

std::optional<LoopHead> read_loop_head(std::string_view text);

/// Writes a short step as its node. The steps of a `for` still name its item afterwards.
void write_out_short_form(Piece& node);

/// Turns a new inline node into a short step, if there is one for all that it has. `item` is the
/// name for a loop to give.
void shorten(Piece& node, std::string_view item);

}  // namespace gsg::compiler::ide::edit
