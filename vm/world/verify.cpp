#include "vm/world/verify.hpp"

#include <algorithm>

#include "vm/load/places.hpp"

namespace gsg::vm::world {
namespace {

bool is_kind(gsg_ports ports, std::uint32_t index, gsg_kind kind) {
  return index < ports.count && ports.at[index].type->kind == kind;
}

bool has_right_ports(fb::WorldRole role, const gsg_node_info& node) {
  const gsg_ports inputs = node.own.inputs;
  const gsg_ports outputs = node.own.outputs;
  switch (role) {
    case fb::WorldRole::Tell:
    case fb::WorldRole::Halt:
      return is_kind(inputs, 0, GSG_HANDLE);
    case fb::WorldRole::Broadcast:
      return true;
    case fb::WorldRole::Create:
      return is_kind(outputs, 0, GSG_HANDLE);
    case fb::WorldRole::WaitFinished:
      return is_kind(inputs, 0, GSG_LIST) && inputs.at[0].type->item->kind == GSG_HANDLE;
    case fb::WorldRole::IsRunning:
      return is_kind(inputs, 0, GSG_HANDLE) && is_kind(outputs, 0, GSG_BOOL);
    case fb::WorldRole::Read:
      return is_kind(inputs, 0, GSG_HANDLE) && outputs.count == 1 &&
             is_kind(inputs, 1, outputs.at[0].type->kind);
  }
  return false;
}

bool is_valid(const File& file, const fb::Shared& shared) {
  if (is_writable_place(file, shared.initial()) || !is_within(shared.was(), file.names.size()) ||
      !is_within(shared.dirties(), file.dirty_bits.size())) {
    return false;
  }
  const fb::Type& type = type_of_place(file, shared.initial());
  return shared.mirror() == 0 || (file.world_layout.mirror_state() != 0 &&
                                  fits(shared.mirror(), type.size(), file.layout.lasting_bytes()) &&
                                  shared.mirror() % alignment_of(file, type) == 0);
}

}  // namespace

const char* verify_world_tables(const gsg_program& program) {
  const File& file = program.file;
  const auto is_optional_lasting = [&](std::uint32_t offset, std::size_t size) {
    return offset == 0 || fits(offset, size, file.layout.lasting_bytes());
  };
  if (!is_optional_lasting(file.world_layout.mirror_state(), 4) ||
      !is_optional_lasting(file.world_layout.self(), 8)) {
    return "world_layout";
  }
  const gsg_node_info* node = program.info.nodes + program.info.node_count;
  for (const fb::WorldNode& described : file.world_nodes) {
    const bool waits = described.role() == fb::WorldRole::WaitFinished;
    if (!has_right_ports(described.role(), *node) || waits != (node->kind == GSG_NODE_LATENT)) {
      return "world_nodes";
    }
    ++node;
  }
  const auto is_right = [&](const fb::Shared& shared) { return is_valid(file, shared); };
  return std::all_of(file.shared.begin(), file.shared.end(), is_right) ? nullptr : "shared";
}

}  // namespace gsg::vm::world
