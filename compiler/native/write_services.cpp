// The common cases of the opcodes on deadlines and events, and calls of the host.

#include <algorithm>

#include "compiler/native/writer.hpp"
#include "schema/native/run.hpp"

namespace gsg::compiler::native {
namespace {

void write_next_deadline(Writer& out) {
  const fb::Layout& layout = out.bytecode.layout();
  const std::string clock =
      layout.clock() != 0 ? fmt::format("load<F64>(m + {})", layout.clock()) : "0.0";
  out.add("if (I32 timer = 0; next_timer({}, {}, {}, m + {}, timer)) ", deadlines_of(layout),
          layout.timer_count(), clock, layout.now());
  out.add("{}", out.give(0, "timer"));
  out.add("else {}", out.step_instead());
}

void write_next_event(Writer& out) {
  out.add("if (load<U32>(m + {}) == 0) ",
          out.bytecode.layout().queue() + schema::native::queue_count_offset);
  out.add("{}", out.give(0, "-1"));
  out.add("else {}", out.step_instead());
  out.statement.calls_host = true;
}

class HostCallWriter {
 public:
  explicit HostCallWriter(Writer& out)
      : out_(out),
        program_(out.bytecode.program()),
        call_(*program_.host_calls()->Get(out.number(0))),
        node_(*program_.host_nodes()->Get(call_.host_node())) {}

  void write() {
    out_.statement.calls_host = true;
    if (can_be_direct()) {
      write_direct();
      return;
    }
    note_arguments(call_.arguments(), node_.own());
    for (std::uint32_t i = 0; i < call_.items().count(); ++i) {
      const fb::CallItem& item = *program_.call_items()->Get(call_.items().first() + i);
      note_arguments(item.arguments(),
                     *program_.multiports()->Get(node_.multiports().first() + item.multiport()));
      note_place(item.offered(), false);
    }
    note_place(call_.request(), false);
    for (const std::uint32_t place : {call_.answer(), call_.ticket(), call_.state()}) {
      note_place(place, true);
    }
    out_.statement.text = out_.step();
  }

 private:
  const fb::Argument& argument(std::uint32_t index) const {
    return *program_.arguments()->Get(call_.arguments().first() + index);
  }

  void note_place(std::uint32_t index, bool is_changed) {
    if (index == schema::none) {
      return;
    }
    const Place place = out_.bytecode.place(index);
    out_.inspect(place);
    if (is_changed) {
      out_.change(place);
    }
  }

  void note_arguments(const fb::Range& range, const fb::PortSet& ports) {
    for (std::uint32_t i = 0; i < range.count(); ++i) {
      const fb::Argument& given = *program_.arguments()->Get(range.first() + i);
      note_place(given.value(), i >= ports.inputs().count());
      note_place(given.present(), i >= ports.inputs().count());
    }
  }

  /// The C++ type in which a direct function takes or gives a value. Empty if it can't.
  static std::string_view passed_as(const fb::Type& type, bool is_output) {
    switch (type.kind()) {
      case fb::TypeKind::Bool:
        return "bool";
      case fb::TypeKind::Int:
        return "I32";
      case fb::TypeKind::Enum:
      case fb::TypeKind::Key:
        return is_output ? "" : "I32";
      case fb::TypeKind::Float:
        return "F32";
      case fb::TypeKind::Double:
        return "F64";
      case fb::TypeKind::Handle:
        return "U64";
      default:
        return has_components(type) && !is_output ? "const void*" : "";
    }
  }

  static bool has_components(const fb::Type& type) {
    return type.kind() >= fb::TypeKind::Vec2 && type.kind() <= fb::TypeKind::Mat4;
  }

  /// The rule is that of gsg_direct_binding.
  bool can_be_direct() const {
    const std::uint32_t world_nodes =
        program_.world_nodes() != nullptr ? program_.world_nodes()->size() : 0;
    const fb::Range& inputs = node_.own().inputs();
    for (std::uint32_t i = 0; i < call_.arguments().count(); ++i) {
      const bool is_output = i >= inputs.count();
      if (argument(i).present() != schema::none ||
          (!is_output && program_.ports()->Get(inputs.first() + i)->optional() != 0) ||
          passed_as(*out_.bytecode.place(argument(i).value()).type, is_output).empty()) {
        return false;
      }
    }
    return call_.host_node() + world_nodes < program_.host_nodes()->size() &&
           program_.topology() != fb::Topology::Dataflow && node_.kind() <= fb::HostKind::Action &&
           node_.multiports().count() == 0 && node_.state_bytes() == 0 &&
           node_.pins().count() <= 1 && node_.own().outputs().count() <= 1;
  }

  Part only_part(const Place& place) const { return out_.bytecode.parts_of(*place.type).front(); }

  std::string direct_call(std::string_view result_type) {
    std::string types(result_type);
    std::string values;
    for (std::uint32_t i = 0; i < node_.own().inputs().count(); ++i) {
      const Place input = out_.bytecode.place(argument(i).value());
      const std::string_view type = passed_as(*input.type, false);
      types += fmt::format(", {}", type);
      values += fmt::format(
          ", static_cast<{}>({})", type,
          has_components(*input.type) ? out_.inspect(input) : out_.read(input, only_part(input)));
    }
    return fmt::format("call_direct<{}>(run, *direct{})", types, values);
  }

  void write_direct() {
    out_.add("if (const Direct* direct = direct_for(run, {})) {{ ", call_.host_node());
    if (node_.own().outputs().count() == 0) {
      out_.add("{}; ", direct_call("void"));
    } else {
      const Place output = out_.bytecode.place(argument(node_.own().inputs().count()).value());
      const Part part = only_part(output);
      const std::string call = direct_call(passed_as(*output.type, true));
      out_.add("{}", out_.write(output, part,
                                fmt::format("static_cast<{}>({})", name_of(part.type), call)));
      // An action's other function need not set its output, which must then be as it was.
      if (node_.kind() == fb::HostKind::Action) {
        out_.read(output, part);
      }
    }
    if (call_.answer() != schema::none) {
      const Place answer = out_.bytecode.place(call_.answer());
      out_.add("{}", out_.write(answer, only_part(answer), "direct->answer"));
    }
    note_place(call_.request(), false);
    out_.add("}} else {}", out_.step_instead());
    // A send from the function may have overflowed the queue.
    out_.statement.after =
        fmt::format("if (m[fault_offset] != 0) return stop(run, {}); ", out_.site);
  }

  Writer& out_;
  const fb::Program& program_;
  const fb::HostCall& call_;
  const fb::HostNode& node_;
};

}  // namespace

std::string deadlines_of(const fb::Layout& layout) {
  return fmt::format("Deadlines(m + {}, {})", layout.schedule(),
                     layout.timer_count() + layout.delayed_capacity());
}

bool write_services(Writer& out) {
  const fb::Layout& layout = out.bytecode.layout();
  switch (out.op) {
    case Op::SetTimer:
      out.add("if (!set_timer({}, {}, m + {}, {})) ", deadlines_of(layout), out.number(0),
              layout.now(), out.value(1));
      out.add("{}", out.step_instead());
      return true;
    case Op::StopTimer:
      out.add("if ({}.is_in_use({})) {}", deadlines_of(layout), out.number(0), out.step_instead());
      return true;
    case Op::NextDeadline:
      write_next_deadline(out);
      return true;
    case Op::NextEvent:
      write_next_event(out);
      return true;
    case Op::EnterState:
    case Op::ExitState:
      out.add("if (run.linked->hears_states) {}", out.step_instead());
      out.statement.calls_host = true;
      return true;
    case Op::CallHost:
      HostCallWriter(out).write();
      return true;
    default:
      return false;
  }
}

}  // namespace gsg::compiler::native
