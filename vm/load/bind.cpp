#include <array>
#include <cstring>

#include "vm/load/stages.hpp"
#include "vm/run/interpreter.hpp"
#include "vm/value/value.hpp"

namespace gsg::vm {
namespace {

using Word = std::array<char, 8>;

constexpr std::array<Word, GSG_NODE_STATE + 1> node_kind_words = {
    {{"pure"}, {"query"}, {"action"}, {"latent"}, {"process"}, {"state"}}};

constexpr std::array<Word, GSG_MAP + 1> kind_words = {
    {{"bool"}, {"int"},    {"float"}, {"double"}, {"string"}, {"text"},   {"vec2"},
     {"vec3"}, {"vec4"},   {"quat"},  {"color"},  {"mat2"},   {"mat3"},   {"mat4"},
     {"enum"}, {"handle"}, {"key"},   {"list"},   {"bytes"},  {"struct"}, {"map"}}};

/// Reads a binding's signature and compares it with a node type, both at once.
class SignatureMatcher {
 public:
  explicit SignatureMatcher(const char* signature) : rest_(signature) {}

  bool matches(const gsg_node_info& node) {
    accept(node_kind_words[node.kind].data());
    if (!accept_ports(node.own.inputs, node.kind == GSG_NODE_LATENT)) {
      return false;
    }
    if (accept("->") ? !accept_ports(node.own.outputs, false) : node.own.outputs.count != 0) {
      return false;
    }
    if (accept("[") && !accept_triggers(node.own.triggers)) {
      return false;
    }
    skip_spaces();
    return *rest_ == 0;
  }

 private:
  static bool ends_word(char c) { return std::strchr(" ,:()<>[]", c) != nullptr; }

  void skip_spaces() { rest_ += std::strspn(rest_, " "); }

  /// Moves past a whole word or a mark of punctuation, if it is next.
  bool accept(const char* token) {
    skip_spaces();
    const std::size_t length = std::strlen(token);
    if (length == 0 || std::strncmp(rest_, token, length) != 0 ||
        !(ends_word(token[length - 1]) || ends_word(rest_[length]))) {
      return false;
    }
    rest_ += length;
    return true;
  }

  bool accept_type(const gsg_type& type) {
    if (type.kind == GSG_LIST) {
      return accept("list") && accept("<") && accept_type(*type.item) && accept(">");
    }
    if (type.kind == GSG_MAP) {
      const gsg_field* entry = type.item->fields;
      return accept("map") && accept("<") && accept_type(*entry[0].type) && accept(",") &&
             accept_type(*entry[1].type) && accept(">");
    }
    if (type.kind == GSG_KEY) {
      return accept("key") && (!accept("<") || (accept(type.name) && accept(">")));
    }
    return accept(kind_words[type.kind].data()) || accept(type.name) ||
           (type.kind == GSG_TEXT && accept("string"));
  }

  bool accept_port(const gsg_port& port) {
    const char* start = rest_;
    if (!(accept(port.name) && accept(":"))) {
      rest_ = start;
    }
    return accept_type(*port.type);
  }

  /// A latent node may gain optional inputs at its end, which an older binding doesn't name.
  bool accept_ports(gsg_ports ports, bool may_end_early) {
    bool accepted = accept("(");
    for (std::uint32_t i = 0; accepted && i < ports.count; ++i) {
      skip_spaces();
      accepted = *rest_ == ')' ? may_end_early && ports.at[i].optional
                               : (i == 0 || accept(",")) && accept_port(ports.at[i]);
    }
    return accepted && accept(")");
  }

  bool accept_triggers(gsg_names triggers) {
    bool accepted = true;
    for (std::uint32_t i = 0; accepted && i < triggers.count; ++i) {
      accepted = (i == 0 || accept(",")) && accept(triggers.at[i]);
    }
    return accepted && accept("]");
  }

  const char* rest_;
};

/// A node type's full signature, for a message. A very long one is cut short.
class SignatureText {
 public:
  explicit SignatureText(const gsg_node_info& node) {
    add(node_kind_words[node.kind].data());
    add_ports(node.own.inputs);
    if (node.own.outputs.count > 0) {
      add(" -> ");
      add_ports(node.own.outputs);
    }
    for (std::uint32_t i = 0; i < node.own.triggers.count; ++i) {
      add(i == 0 ? " [" : ", ");
      add(node.own.triggers.at[i]);
    }
    add(node.own.triggers.count > 0 ? "]" : "");
  }

  const char* text() const { return text_.data(); }

 private:
  void add(const char* piece) {
    while (*piece != 0 && length_ + 1 < text_.size()) {
      text_[length_++] = *piece++;
    }
  }

  void add_type(const gsg_type& type) {
    if (!has_items(type.kind) && type.kind != GSG_KEY) {
      add(*type.name != 0 ? type.name : kind_words[type.kind].data());
      return;
    }
    add(kind_words[type.kind].data());
    add("<");
    if (type.kind == GSG_KEY) {
      add(type.name);
    } else if (type.kind == GSG_LIST) {
      add_type(*type.item);
    } else {
      add_type(*type.item->fields[0].type);
      add(", ");
      // Nothing more would be kept, and the type may be a large one.
      if (length_ + 1 < text_.size()) {
        add_type(*type.item->fields[1].type);
      }
    }
    add(">");
  }

  void add_ports(gsg_ports ports) {
    add("(");
    for (std::uint32_t i = 0; i < ports.count; ++i) {
      add(i == 0 ? "" : ", ");
      add(ports.at[i].name);
      add(": ");
      add_type(*ports.at[i].type);
    }
    add(")");
  }

  std::array<char, 1024> text_{};
  std::size_t length_ = 0;
};

gsg_binding binding_for(const gsg_host& host, const char* name) {
  for (const gsg_binding& binding : std::span(host.bindings, host.binding_count)) {
    if (std::strcmp(binding.name, name) == 0) {
      return binding;
    }
  }
  return {.function = host.fallback, .user = host.user};
}

gsg_answer ask_world(gsg_call* call, void* /*user*/) {
  return hook_of(call->memory).answer(*call);
}

}  // namespace

bool check_signature(const char* signature, const gsg_node_info& node, const gsg_report* report) {
  const bool matches = SignatureMatcher(signature).matches(node);
  if (!matches) {
    tell(report, GSG_NOTE_MISMATCHED, node.own.name, SignatureText(node).text());
  }
  return matches;
}

gsg_status bind_host_nodes(gsg_program& program, const gsg_host& host, const gsg_report* report) {
  gsg_status status = GSG_OK;
  for (const gsg_node_info& node : std::span(program.info.nodes, program.info.node_count)) {
    const gsg_binding binding = binding_for(host, node.own.name);
    if (binding.function == nullptr) {
      tell(report, GSG_NOTE_UNBOUND, node.own.name, SignatureText(node).text());
      status = GSG_ERROR_UNBOUND;
    } else if (binding.signature != nullptr && !check_signature(binding.signature, node, report)) {
      status = status == GSG_OK ? GSG_ERROR_SIGNATURE : status;
    }
  }
  for (CallSite& site : std::span(program.calls, program.file.host_calls.size())) {
    const gsg_binding binding = binding_for(host, site.type->own.name);
    site.function = is_world_call(program, site) ? ask_world : binding.function;
    site.user = binding.user;
  }
  return status;
}

}  // namespace gsg::vm
