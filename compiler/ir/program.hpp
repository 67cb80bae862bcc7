#pragma once

// A lowered program. Its tables are those of schema/format/program.fbs, which documents them, with
// addresses in place of offsets and blocks in place of entries.

#include <cstdint>
#include <string>
#include <unordered_map>
#include <vector>

#include "compiler/ir/code.hpp"
#include "compiler/language/checked_program.hpp"

namespace gsg::compiler::ir {

/// What an instruction was made from.
struct Site {
  std::string node;
  Span span;
};

enum class Role : std::uint8_t {
  Cache,
  Variable,
  Once,
  Memory,
  Output,
  Loop,
  Turn,
  HoldingTurn,
  PingPongTurn,
  Link,
  Plain,
  Held,
};

/// Which element of the outline a saved thing belongs to.
struct Owner {
  ElementId element = none;
  std::string part;
  Role role = Role::Plain;
  std::uint32_t detail = none;
};

struct Field {
  std::string key;
  std::string was;
  Owner owner;
  Address address;
  Type type;
  /// If not zero, this is a host node's state of so many bytes, and `type` is ignored.
  std::uint32_t opaque_bytes = 0;
};

struct DirtyBits {
  Address word;
  std::uint32_t mask = 0;
};

/// A variable that the host sees. Its name is its field's key.
struct HostVariable {
  std::uint32_t field = none;
  std::vector<DirtyBits> dirties;
};

struct SharedVariable {
  /// In `System::shared`.
  std::uint32_t declaration = none;
  /// It doesn't exist if the program never uses the variable.
  Address mirror;
  bool is_written = false;
  std::vector<DirtyBits> dirties;
};

struct HostOutput {
  std::string name;
  GraphId graph = 0;
  std::uint32_t field = none;
  std::uint32_t present = none;
};

struct Markable {
  std::string name;
  BlockId entry = none;
  std::uint32_t index = 0;
};

struct EventEntry {
  std::string name;
  Owner owner;
  /// Only the offsets of their addresses count.
  std::vector<Field> fields;
  std::vector<Constant> defaults;
  BlockId entry = none;
};

struct GraphEntry {
  std::string name;
  BlockId entry = none;
};

struct MarkRef {
  std::uint32_t cursor = none;
  /// From 1.
  std::uint32_t value = 0;

  bool exists() const { return cursor != none; }
};

struct HostWait {
  /// None if the mark is no host wait.
  std::uint32_t call = none;
  BlockId resume = none;
  BlockId invoke = none;
};

struct Mark {
  std::string key;
  std::string was;
  Owner owner;
  std::string node;
  StateId state = none;
  std::vector<Field> fields;
  std::uint32_t timer = none;
  HostWait host_wait;
  MarkRef parent;
  bool needs_parent = false;
  /// If lines share it, the int that says which of them is waiting.
  Address line;
};

/// See `Line` and `LineGroup` in program.fbs.
struct Line {
  ElementId element = none;
  /// The node's name is so many bytes at the end of its element's label.
  std::size_t name_bytes = 0;
  std::uint32_t key = 0;
};

struct LineGroup {
  MarkRef mark;
  std::uint32_t first = 0;
};

enum class CursorKind : std::uint8_t { Steps, Active, History, Graph };

struct Cursor {
  CursorKind kind = CursorKind::Steps;
  Address address;
  std::vector<Mark> marks;
  std::uint32_t initial = 0;
  StateId state = none;
  Address entered_at;
};

struct StateEntry {
  std::string path;
  Owner owner;
  StateId parent = none;
  bool is_layer = false;
  bool is_leaf = false;
  MarkRef active;
};

/// Both are places. `present` may not exist.
struct Argument {
  Operand value;
  Operand present;
};

struct CallItem {
  std::string id;
  std::uint32_t multiport = 0;
  Operand offered;
  std::vector<Argument> inputs;
  std::vector<Argument> outputs;
};

/// The call reads its inputs, `offered`, `request` and `ticket`. It writes `answer`, and may change
/// its outputs and `state`. The host may read any lasting memory meanwhile. No output overlaps an
/// input. `answer`, `ticket` and `state` need not exist.
struct HostCall {
  /// In `System::node_types`. Only the types that are called reach the bytecode.
  std::uint32_t node_type = none;
  std::string node;
  std::vector<Argument> inputs;
  std::vector<Argument> outputs;
  std::vector<CallItem> items;
  Operand request;
  Operand answer;
  Operand ticket;
  Address state;
  /// As a mark's.
  Address line;
};

/// An address that doesn't exist is a part that the program has no use for.
struct Layout {
  std::uint32_t call_depth = 0;
  Address clock;
  Address delta;
  Address now;
  Address argument;
  Address random;
  Address tickets;
  Address schedule;
  std::uint32_t timer_count = 0;
  std::uint32_t delayed_capacity = 0;
  Address queue;
  std::uint32_t queue_capacity = 0;
  Address inbox;
  Address outbox;
  std::uint32_t payload_bytes = 0;
  Address mirror_state;
  Address self;
};

struct Upkeep {
  BlockId entry = none;
  Address chores;
  std::uint32_t chore_words = 0;
  bool follows_every_load = false;
};

struct Program {
  System system;
  std::vector<Table> tables;
  Outline outline;

  std::vector<Area> areas;
  /// The first bytes of lasting and constant areas; the rest are zero.
  std::unordered_map<AreaId, std::vector<std::uint8_t>> initial_bytes;
  std::vector<Block> blocks;
  std::vector<Type> types;
  /// See `Builder::name_field`.
  std::vector<std::string> field_names;
  std::vector<Site> sites;
  Layout layout;
  /// Each is `none` if there is nothing to do.
  BlockId tick = none;
  BlockId evaluate = none;
  BlockId stop = none;
  Upkeep upkeep;
  bool only_serves_deadlines = false;

  std::vector<Field> fields;
  std::vector<HostVariable> variables;
  std::uint32_t private_variables = 0;
  std::vector<SharedVariable> shared;
  std::vector<HostOutput> outputs;
  std::vector<Markable> markables;
  std::vector<EventEntry> events;
  std::vector<GraphEntry> graphs;
  std::vector<Cursor> cursors;
  std::vector<StateEntry> states;
  std::vector<HostCall> host_calls;
  std::vector<Line> lines;
  std::vector<LineGroup> line_groups;
};

/// Every block at which the VM can begin, as pointers so that a pass can redirect them.
std::vector<BlockId*> entries_of(Program& program);

/// A value's bytes as program.fbs lays them out, without the zeros that may follow.
std::vector<std::uint8_t> bytes_of(const Type& type, const Constant& value);

}  // namespace gsg::compiler::ir
