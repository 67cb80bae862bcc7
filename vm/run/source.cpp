#include "vm/run/source.hpp"

#include <algorithm>

#include "schema/format/trace.hpp"
#include "vm/value/value.hpp"

namespace gsg::vm {

Origin origin_of(const gsg_program& program, std::uint32_t instruction) {
  const std::span<const fb::Source> sources = program.file.sources;
  const auto after =
      std::partition_point(sources.begin(), sources.end(),
                           [&](const fb::Source& source) { return source.first() <= instruction; });
  if (after == sources.begin()) {
    return {};
  }
  const fb::Source& source = *(after - 1);
  return {program.text(source.node()), program.text(source.file()), source.line()};
}

GSG_RARE void trace(const gsg_instance& instance, std::uint32_t place, std::uint32_t tag,
                    std::uint32_t site, FloatMode game_mode) {
  const gsg_program& program = *instance.program;
  const std::uint32_t kind = schema::kind_of_tag(tag);
  if (program.host.on_trace == nullptr || kind > GSG_TRACE_UNHEARD) {
    return;
  }
  const Place& text = program.places[place];
  const gsg_value message = view_any_value(instance, *text.type, text.offset);
  const Origin origin = origin_of(program, site);
  const gsg_trace told{.kind = static_cast<gsg_trace_kind>(kind),
                       .message = static_cast<const char*>(message.data),
                       .message_size = message.size,
                       .node = origin.node,
                       .file = origin.file,
                       .line = origin.line,
                       .point = schema::point_of_tag(tag)};
  const GameFloatScope floats(game_mode);
  program.host.on_trace(&instance, &told, program.host.user);
}

}  // namespace gsg::vm
